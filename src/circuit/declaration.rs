//! The comments by which a pattern file says that it is a part. `docs/circuits.md` has their layout.

use super::part::{LONGEST_PERIOD, Part, PlacedPart};
use super::signal::Signal;
use crate::base::text::printable;
use crate::cells::Point;
use crate::format::{self, Document};
use crate::rule::Rule;
use crate::shape::{self, Extent};
use crate::{Error, Result};

const MOST_CELLS: u64 = 10_000;
/// The furthest that a cell or a port may be from a part's corner, and the latest that an output may come.
const MOST_DISTANCE: i32 = 4096;
const LONGEST_DELAY: i64 = 50_000;
/// The most cells times generations that it may take to run a signal through a part.
const MOST_WORK: i64 = 50_000_000;
const EXAMPLE: &str = "bo$2bo$3o! at (-6, -6)";

/// Whether a document's comments state no input, or the same ports as those of a part.
pub(super) fn agrees_with(document: &Document, part: &Part) -> bool {
    let stated = ["In", "Out"].map(|label| {
        lines(document, label).filter(|it| it.contains('!')).map(move |it| format!("{label}: {it}"))
    });
    let stated = Vec::from_iter(stated.into_iter().flatten());
    stated.is_empty() || stated == declaration(&part.unmoved())
}

/// Returns the text of each comment that opens with a label, whatever its case.
fn lines<'a>(document: &'a Document, label: &'a str) -> impl Iterator<Item = &'a str> {
    document.comments.iter().filter_map(move |comment| {
        comment
            .split_once(':')
            .filter(|(own, _)| own.trim().eq_ignore_ascii_case(label))
            .map(|(_, text)| text.trim())
    })
}

fn numbers(text: &str) -> impl Iterator<Item = i64> {
    text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-')
        .filter_map(|digits| digits.parse().ok())
}

/// Reads the RLE and the place of a port, and then the generation if it is an output. Other words are ignored.
fn port(text: &str, is_output: bool) -> Result<Signal> {
    let example =
        if is_output { format!("Out: {EXAMPLE}, at generation 45") } else { format!("In: {EXAMPLE}") };
    let malformed = || Error::invalid(format!("the port `{}` is not like `{example}`", Error::excerpt(text)));
    let (before, after) = text.split_once('!').ok_or_else(malformed)?;
    let rle = format!("{}!", before.rsplit([' ', ',']).next().unwrap_or_default());
    let (x, y, generation) = match Vec::from_iter(numbers(after))[..] {
        [x, y] if !is_output => (x, y, 0),
        [x, y, generation] if is_output => (x, y, generation),
        _ => return Err(malformed()),
    };
    if x.unsigned_abs().max(y.unsigned_abs()) > MOST_DISTANCE as u64
        || !(0..=LONGEST_DELAY).contains(&generation)
    {
        return Err(Error::limit(format!(
            "a port lies within {MOST_DISTANCE} cells of its part's corner, in a generation from 0 to {LONGEST_DELAY}"
        )));
    }
    let cells = format::read(rle.as_bytes()).map_err(|_| malformed())?.document.moment.cells;
    let cells = shape::list_up_to(100, &cells.moved_to(&x.into(), &y.into()), &Default::default());
    cells.and_then(|cells| Signal::of(&cells, generation)).ok_or_else(|| {
        Error::invalid(format!("`{}` is neither a glider nor a Herschel", Error::excerpt(&rle)))
    })
}

/// Makes the part that a document's comments state, without running it. Returns `None` if they state no input.
pub(super) fn stated(document: &Document, id: Option<&'static str>) -> Result<Option<Part>> {
    let input = match Vec::from_iter(lines(document, "In").filter(|text| text.contains('!')))[..] {
        [] => return Ok(None),
        [only] => port(only, false)?,
        _ => return Err(Error::unsupported("a part has one input, but this has several `In:` lines")),
    };
    if document.moment.rule.unmarked() != Rule::LIFE {
        return Err(Error::unsupported("a part must be a pattern of Life"));
    }
    let outputs = lines(document, "Out").filter(|text| !text.to_lowercase().starts_with("nothing"));
    let outputs = outputs.map(|text| port(text, true)).collect::<Result<Vec<_>>>()?;
    let repeat_time = lines(document, "Repeat time").next().map(|text| {
        let time = numbers(text).next().filter(|time| (1..=LONGEST_DELAY).contains(time));
        time.ok_or_else(|| Error::invalid(format!("`Repeat time:` takes a number from 1 to {LONGEST_DELAY}")))
    });
    let live = document.moment.live_cells();
    let mut cells = shape::list_up_to(MOST_CELLS, &live, &live.corner())
        .filter(|cells| cells.iter().all(|cell| cell.length() <= MOST_DISTANCE))
        .ok_or_else(|| {
            Error::limit(format!(
                "a part has at most {MOST_CELLS} cells, and is at most {MOST_DISTANCE} across"
            ))
        })?;
    // A chain is saved with its signal in it.
    let signal = input.points();
    if signal.iter().all(|cell| cells.contains(cell)) {
        cells.retain(|cell| !signal.contains(cell));
    }
    let span = cells.iter().map(|cell| i64::from(cell.length())).max().unwrap_or(0);
    let generations =
        outputs.iter().chain([&input]).map(|port| port.generation + 4 * span).max().unwrap_or(0);
    if cells.len() as i64 * generations > MOST_WORK {
        return Err(Error::limit(
            "this part is too large and slow to check: use its pieces as parts instead",
        ));
    }
    let name = document.name.as_deref().map_or("part".into(), printable);
    let part = Part::new(name, id, &cells, input, outputs, repeat_time.transpose()?);
    part.map(Some).ok_or_else(|| {
        Error::invalid(format!(
            "alone, a part must be still, or an oscillator of a period up to {LONGEST_PERIOD}"
        ))
    })
}

/// Makes the part that a document's comments state, and runs it to check them. Returns `None` if they state no input.
pub fn checked(document: &Document) -> Result<Option<Part>> {
    let Some(part) = stated(document, None)? else { return Ok(None) };
    if part.passage().is_none() {
        return Err(Error::invalid(
            "it does not do what its `In:` and `Out:` lines say: each output must be there alone in its generation, \
             and the part whole afterwards. Places count from the top left of the live cells",
        ));
    }
    if let Some(&glider) =
        part.unmoved().spare_gliders().first().filter(|_| lines(document, "Out").next().is_none())
    {
        return Err(Error::invalid(format!(
            "a glider comes out of it, so it needs the comment `{}`",
            output_line(glider)
        )));
    }
    match part.stated_repeat_time().filter(|&time| !part.takes_gap(time)) {
        Some(time) => Err(Error::invalid(format!("it fails at its stated repeat time of {time}"))),
        None => Ok(Some(part)),
    }
}

/// Writes the comments that state a part's ports, for a file whose live cells start at the origin.
pub fn declaration(part: &PlacedPart) -> Vec<String> {
    let input = format!("In: {} from the top left.", port_in_words(part.input()));
    let has_only_spares = part.first_output().is_none() && !part.spare_gliders().is_empty();
    let outputs =
        part.outputs().into_iter().map(output_line).chain(has_only_spares.then(|| "Out: nothing.".into()));
    [input].into_iter().chain(outputs).collect()
}

fn output_line(output: Signal) -> String {
    format!("Out: {}, at generation {}.", port_in_words(output), output.generation)
}

fn port_in_words(signal: Signal) -> String {
    let Point { x, y } = Extent::of(&signal.points()).first;
    format!("{signal}, {} at ({x}, {y})", signal.rle())
}

impl Signal {
    /// Returns the signal's shape as RLE, without a header.
    pub fn rle(&self) -> String {
        let cells = shape::to_cells(&shape::at_origin(&self.points()), &Default::default());
        let text = format::exact_text(&Document::untitled(cells)).unwrap_or_default();
        text.lines().last().unwrap_or_default().into()
    }
}
