//! Run-length encoding: `#` lines, a header, then runs such as `bo$2bo$3o!`.

mod body;
mod header;
mod remarks;
mod writer;

use num_bigint::BigInt;

pub use body::Body;
#[cfg(any(has_front, test))]
pub use writer::check_size;
pub use writer::write;

use super::states::States;
use super::{Line, Loaded};
use crate::Result;
use crate::rule::RuleString;
use crate::topology::Topology;
use header::Header;
use remarks::Remarks;

fn is_remark(line: &Line) -> bool {
    line.text.trim_ascii_start().starts_with('#')
}

/// The header may be anywhere: prose above it is skipped.
pub fn read_with_header(lines: &[Line]) -> Option<Result<Loaded>> {
    let (at, header) = lines.iter().enumerate().find_map(|(at, line)| Some((at, Header::parse(*line)?)))?;
    Some(parse(&lines[..at], &header, &lines[at + 1..]))
}

/// Stricter than the body itself, so that words are not taken for runs.
pub fn read_without_header(lines: &[Line]) -> Option<Result<Loaded>> {
    let at = lines.iter().position(|line| !is_remark(line) && !line.is_blank())?;
    let first = lines[at].text.split('!').next()?;
    let any_line_has = |symbols: &[char]| lines[at..].iter().any(|line| line.text.contains(symbols));
    let has_rows = first.contains('$');
    let is_item = |c: char| matches!(c, '0'..='9' | 'b' | 'o' | '.' | 'A' | '$' | ' ' | '\t');
    let is_runs = first.chars().all(|c| is_item(c) || has_rows && matches!(c, 'B'..='X' | 'x' | 'y'))
        && first.contains(['b', 'o', 'A', '$'])
        && any_line_has(&['o', 'A'])
        && (any_line_has(&['$', '!']) || first.contains(|c: char| c.is_ascii_digit()));
    is_runs.then(|| parse(&lines[..at], &Header::absent(lines[at].number), &lines[at..]))
}

/// Points at a line that was meant as a header.
pub fn explain_damage(lines: &[Line]) -> Option<Result<Loaded>> {
    let line =
        lines.iter().find(|line| header::value_of("x", line.text).is_some() && !line.text.contains('['))?;
    Some(Err(line.fault("the RLE header should read like \"x = 3, y = 3, rule = B3/S23\"")))
}

fn parse(above: &[Line], header: &Header, below: &[Line]) -> Result<Loaded> {
    let mut remarks = Remarks::default();
    above.iter().filter(|line| is_remark(line)).try_for_each(|line| remarks.add(*line))?;
    let mut lines = std::iter::once(&header.body).chain(below).peekable();
    // A `#r` line may also stand between the header and the first run.
    while let Some(line) = lines.next_if(|line| is_remark(line) || line.is_blank()) {
        remarks.add(*line)?;
    }
    let stated = header.rule.or(remarks.rule);
    let parse_rule = |line: Line| line.text.parse::<RuleString>().map_err(|error| error.at_line(line.number));
    let RuleString { rule, markers, grid } = stated.map(parse_rule).transpose()?.unwrap_or_default();

    let mut body = Body::new(States::new(markers));
    while let Some(line) = lines.next_if(|_| !body.is_closed()) {
        if is_remark(line) { remarks.add(*line)? } else { body.add(*line)? }
    }
    // Viewer scripts follow the `!`. Anything else there may belong to a second pattern.
    for line in lines.filter(|line| !line.is_blank()).take_while(|line| line.text.starts_with("#C ")) {
        remarks.add(*line)?;
    }
    let (pattern, warnings) = body.finish()?;

    let Remarks { mut document, position, .. } = remarks;
    document.moment.rule = rule;
    document.moment.topology = grid.unwrap_or_default();
    let positioned = position.is_some();
    let (x, y) = position.unwrap_or_else(|| default_corner(header.size, &document.moment.topology));
    document.moment.pattern = pattern.translated(&x, &y);
    Ok(Loaded { document, warnings, positioned, view: None })
}

/// Golly centres the declared box on a bounded grid that it fits, and otherwise starts at the grid's corner.
fn default_corner((width, height): (i64, i64), grid: &Topology) -> (BigInt, BigInt) {
    let fits = |size: i64, side: Option<u32>| size > 0 && side.is_none_or(|side| size <= side.into());
    if !grid.is_plane() && fits(width, grid.width()) && fits(height, grid.height()) {
        ((-(width / 2)).into(), (-(height / 2)).into())
    } else {
        (grid.left().into(), grid.top().into())
    }
}
