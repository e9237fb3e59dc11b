//! Golly's macrocell format: a quadtree, one square a line, in which equal squares are written once.
//!
//! Lines become nodes and nodes become lines. Nothing here lists cells, as a small file can hold 2^2000.

mod squares;
#[cfg(test)]
mod tests;
mod writer;

use num_bigint::BigInt;

pub use writer::write;

use super::text::{number, span_from_signature, split_tag};
use super::{Document, FoundPattern, Loaded, ReadOptions, TextLine};
use crate::Result;
use crate::base::limits::NUMBER_DIGITS;
use squares::NumberedSquares;

const SIGNATURE: &str = "[M2]";
/// The last line of a file that gol wrote. The first line announces it, so that a file which was cut short is noticed.
const END: &str = "#END";

/// Returns the top-left cell of a root. Golly's y axis points up inside, which leaves the tree one row lower.
fn corner(level: u32) -> (BigInt, BigInt) {
    let x = -(BigInt::from(1) << (level - 1));
    (x.clone(), x + 1)
}

pub fn is_signature(line: &TextLine) -> bool {
    line.text.trim_ascii_start().starts_with(SIGNATURE)
}

/// Reads a macrocell file. The signature may be anywhere: prose above it is skipped.
pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let span = span_from_signature(lines, is_signature)?;
    Some(parse(&lines[span.clone()], reading).map(|loaded| FoundPattern::new(loaded, span)))
}

/// Reads lines of which the first has the signature.
fn parse(lines: &[TextLine], reading: ReadOptions) -> Result<Loaded> {
    let last = lines.iter().rfind(|line| !line.is_blank()).unwrap_or(&lines[0]);
    let cut_short = |sign: &str| last.fault(format!("the file was cut short: {sign}"));
    if lines[0].text.contains(END) && !lines.iter().any(|line| line.text.trim_ascii() == END) {
        return Err(cut_short("it lacks the line #END that its first line promises"));
    } else if is_signature(last) {
        return Err(cut_short("nothing follows its first line"));
    }
    let (count, lines) = (lines.len(), &lines[1..]);
    let lines = || lines.iter().map(|line| TextLine { text: line.text.trim_ascii(), ..*line });
    let mut remarks = MacrocellRemarks::default();
    lines().filter(|line| line.text.starts_with('#')).try_for_each(|line| remarks.add(line))?;
    let MacrocellRemarks { document, rule, has_frames } = remarks;
    let mut loaded = Loaded { document, positioned: true, has_rule: rule.is_some(), ..Loaded::default() };
    loaded.set_rule(reading.rule(rule)?);

    let mut squares = NumberedSquares::new(&loaded.document.moment.rule);
    reading.memory.less(count * squares.bytes_each())?;
    for line in lines().filter(|line| !line.text.is_empty() && !line.text.starts_with('#')) {
        squares.add(line.text).map_err(|error| error.at_line(line.number))?;
    }
    if has_frames {
        loaded.warnings.push("the file holds a timeline, of which one frame is read".into());
        loaded.left_out.push("the other frames of its timeline".into());
    } else if squares.has_unused() {
        return Err(cut_short("some of its squares are part of no larger one"));
    }
    loaded.document.moment.cells = squares.root();
    Ok(loaded)
}

/// What the `#` lines of a macrocell file say.
#[derive(Default)]
struct MacrocellRemarks<'a> {
    document: Document,
    rule: Option<TextLine<'a>>,
    has_frames: bool,
}

impl<'a> MacrocellRemarks<'a> {
    fn add(&mut self, line: TextLine<'a>) -> Result<()> {
        let remark = &line.text[1..];
        let (tag, text) = split_tag(remark);
        match (tag, remark.split_at_checked(1)) {
            ("FRAME" | "FRAMES", _) => self.has_frames = true,
            _ if line.text == END => {}
            ("R", _) if text.is_empty() => {}
            // Golly needs no space after `#R` or `#G`.
            (_, Some(("R", rule))) => self.rule = Some(TextLine { text: rule.trim(), ..line }),
            (_, Some(("G", count))) if tag == "G" || count.starts_with(|c: char| c.is_ascii_digit()) => {
                let fault =
                    || format!("#G needs a whole number from 0 up, of at most {NUMBER_DIGITS} digits");
                let generation = number(&count.replace(',', ""));
                self.document.moment.generation = generation.ok_or_else(|| line.fault(fault()))?;
            }
            _ => self.document.add_note(remark),
        }
        Ok(())
    }
}
