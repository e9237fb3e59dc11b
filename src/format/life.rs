//! Life 1.05, which places blocks of `.` and `*`, and Life 1.06, which lists coordinates.
//!
//! Files mislabel themselves, so one reader takes both kinds of line, as Golly does.

use std::io;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::collector::CellCollector;
use super::text::{span_from_signature, split_tag, strip_word, symbol_at};
use super::{Document, FoundPattern, Loaded, ReadOptions, TextLine, cannot_write, extended, put};
use crate::base::limits::{COORDINATE, LISTED_PAIRS};
use crate::cells::Rect;
use crate::rule::Rule;
use crate::{Error, Result};

pub fn version(line: &TextLine) -> Option<&'static str> {
    let version = strip_word(line.text.trim(), "#Life")?.trim_start();
    ["1.05", "1.06"].into_iter().find(|known| version.starts_with(known))
}

/// Returns what follows the `#P` that begins a block.
fn block_corner<'a>(line: &TextLine<'a>) -> Option<&'a str> {
    line.text.trim().strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Reads a file with a `#Life` signature. The signature may be anywhere: prose above it is skipped.
pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let span = span_from_signature(lines, |line| version(line).is_some())?;
    Some(parse(lines, span.start + 1..span.end, version(&lines[span.start]) == Some("1.05"), reading))
}

/// Reads Life 1.05 that is marked only by a `#P` line, unless the runs of RLE follow that line.
pub fn read_without_signature(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let at = lines.iter().position(|line| !line.text.trim_start().starts_with('#') && !line.is_blank())?;
    let has_block = lines[..at].iter().any(|line| block_corner(line).is_some());
    (has_block && !lines[at].text.contains(['$', '!', 'b']))
        .then(|| parse(lines, 0..lines.len(), true, reading))
}

fn parse(
    lines: &[TextLine],
    span: Range<usize>,
    has_blocks: bool,
    reading: ReadOptions,
) -> Result<FoundPattern> {
    let collector = CellCollector::new(reading.memory);
    let mut reader =
        LifeReader { next_row: has_blocks.then_some((0, 0)), collector, ..LifeReader::default() };
    for line in lines[span.clone()].iter().filter(|line| !line.is_blank()) {
        reader.add(line, reading).map_err(|error| error.at_line(line.number))?;
    }
    let LifeReader { mut loaded, collector, .. } = reader;
    (loaded.document.moment.cells, loaded.positioned) = (collector.finish()?, true);
    Ok(FoundPattern::new(loaded, span.start.saturating_sub(1)..span.end))
}

/// A parser that takes Life 1.05 or 1.06 a line at a time.
#[derive(Default)]
struct LifeReader {
    loaded: Loaded,
    collector: CellCollector,
    /// Where the next row of a block starts, if there is a block.
    next_row: Option<(i64, i64)>,
}

impl LifeReader {
    fn add(&mut self, line: &TextLine, reading: ReadOptions) -> Result<()> {
        let text = line.text.trim();
        if let Some(corner) = block_corner(line) {
            self.next_row = Some(if corner.is_empty() { (0, 0) } else { pair(corner, "#P")? });
            return Ok(());
        }
        if let Some(remark) = text.strip_prefix('#') {
            return self.add_remark(TextLine { text: remark, ..*line }, reading);
        }
        let is_pair = text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
        let Some((x, y)) = self.next_row.filter(|_| !is_pair) else {
            let (x, y) = pair(text, "a cell")?;
            return self.collector.add_bits(x, y, 1);
        };
        if let Some(at) = text.find(|c| !matches!(c, '.' | '*' | 'O' | 'o')) {
            return Err(Error::invalid(format!(
                "unexpected {} in a Life 1.05 block; '.' is dead and '*' is live",
                symbol_at(text, at)
            )));
        }
        self.next_row = Some((x, y + 1));
        self.collector.add_row(x, y, text.as_bytes(), |&cell| cell != b'.')
    }

    fn add_remark(&mut self, remark: TextLine, reading: ReadOptions) -> Result<()> {
        let (tag, text) = split_tag(remark.text);
        let document = &mut self.loaded.document;
        let rule = match remark.text.strip_prefix(['R', 'r']) {
            // Golly needs no space after the letter.
            Some(rule) if tag.len() == 1 || tag.contains('/') => {
                reading.rule(Some(TextLine { text: rule.trim(), ..remark }))?
            }
            _ if remark.text == "N" => Rule::LIFE.into(),
            _ if tag == extended::TAG => {
                return extended::read(
                    TextLine { text, ..remark },
                    &mut None,
                    &mut document.moment.generation,
                );
            }
            _ => {
                document.add_note(remark.text);
                return Ok(());
            }
        };
        self.loaded.set_rule(rule);
        self.loaded.has_rule = true;
        Ok(())
    }
}

pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a word that [`is_integer`].
pub fn coordinate(word: &str) -> Result<i64> {
    word.parse().ok().filter(|value: &i64| value.unsigned_abs() <= COORDINATE).ok_or_else(|| {
        Error::limit(format!(
            "the coordinate {} is beyond 2^61; a pattern this wide needs the macrocell format",
            Error::excerpt(word)
        ))
    })
}

pub fn not_a_pair(what: &str, text: &str) -> Error {
    Error::invalid(format!("{what} needs two whole numbers, not \"{}\"", Error::excerpt(text)))
}

fn pair(text: &str, what: &str) -> Result<(i64, i64)> {
    let mut words = text.split_whitespace();
    match [words.next(), words.next(), words.next()] {
        [Some(x), Some(y), None] if is_integer(x) && is_integer(y) => Ok((coordinate(x)?, coordinate(y)?)),
        _ => Err(not_a_pair(what, text)),
    }
}

/// Writes Life 1.06. Strict readers take no `#` line but the first, so there are others only where the future depends
/// on them.
pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let population = document.moment.cells.population();
    if population > LISTED_PAIRS.into() {
        return Err(Error::limit(format!(
            "the pattern has {population} live cells, and Life 1.06 is written for at most {LISTED_PAIRS}; \
             try RLE, or macrocell (.mc), which holds any size"
        )));
    }
    let [left, top, right, bottom] = document.moment.cells.bounds().map_or(Ok([0; 4]), extremes)?;
    put(out, b"#Life 1.06\n")?;
    if document.moment.rule != Rule::LIFE || !document.moment.topology.is_plane() {
        put(out, extended::rule_lines(&document.moment, '#', "R", None).as_bytes())?;
    }
    document.moment.cells.for_each_run(|x, y, length| {
        let (start, y) = (left + x as i64, top + y as i64);
        (start..start + length as i64).try_for_each(|x| writeln!(out, "{x} {y}")).map_err(cannot_write)
    })?;
    let is_far = [left, top, right, bottom].into_iter().any(|extreme| i32::try_from(extreme).is_err());
    let warning = is_far.then(|| "most programs misread coordinates beyond 2^31; macrocell is safer".into());
    Ok(Vec::from_iter(warning))
}

/// Returns the first column and row of the bounds, and then the last.
fn extremes(bounds: Rect) -> Result<[i64; 4]> {
    let coordinate = |value: BigInt| {
        value.to_i64().filter(|value| value.unsigned_abs() < COORDINATE).ok_or_else(|| {
            Error::limit("the pattern reaches 2^61 cells from the origin; save it as macrocell (.mc)")
        })
    };
    let (right, bottom) = (coordinate(bounds.right() - 1)?, coordinate(bounds.bottom() - 1)?);
    Ok([coordinate(bounds.x)?, coordinate(bounds.y)?, right, bottom])
}
