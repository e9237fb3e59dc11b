//! Run-length encoding: `#` lines, a header, then runs such as `bo$2bo$3o!`.

mod body;
mod header;
mod remarks;
mod writer;

use std::ops::Range;

use num_bigint::BigInt;

pub use body::RleBody;
pub use writer::{check_size, write};

use super::states::StateNumbering;
use super::{FoundPattern, InputFormat, Loaded, ReadOptions, TextLine};
use crate::base::text::{counted, printable};
use crate::cells::Rect;
use crate::topology::Topology;
use crate::{Error, Result};
use header::RleHeader;
use remarks::RleRemarks;

/// The most places in one line at which a header is looked for.
const JOINED_ATTEMPTS: usize = 100;

/// Whether a line begins with `#`.
pub fn is_remark(line: &TextLine) -> bool {
    line.text.trim_ascii_start().starts_with('#')
}

/// Turns a line of text after the `!` into a comment.
pub fn closing_note(line: &TextLine) -> String {
    printable(line.text.strip_prefix("#C ").unwrap_or(line.text).trim_end())
}

pub fn has_header(lines: &[TextLine]) -> bool {
    lines.iter().any(|line| RleHeader::parse(*line).is_some())
}

/// Refuses the RLE3 files of Golly's 3D.lua, whose header would pass for that of RLE.
pub fn refuse_three_dimensions(lines: &[TextLine], _: ReadOptions) -> Option<Result<FoundPattern>> {
    let first = lines.iter().find(|line| !is_remark(line) && !line.is_blank())?;
    let refusal = || Error::unsupported("this is a pattern in three dimensions, which gol does not run");
    first.text.trim_start().starts_with("3D version=").then(|| Err(refusal().at_line(first.number)))
}

/// Reads RLE that has a header. The header may be anywhere: prose above it is skipped.
pub fn read_with_header(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let (at, header) =
        lines.iter().enumerate().find_map(|(at, line)| Some((at, RleHeader::parse(*line)?)))?;
    Some(parse(lines, at..at + 1, &header, reading))
}

/// Reads a file whose line ends have become spaces, as in `#N Glider x = 3, y = 3 bo$2bo$3o!`.
pub fn read_joined(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let line = lines.first().filter(|_| lines[1..].iter().all(TextLine::is_blank))?;
    let from = |at: usize| TextLine { text: &line.text[at..], ..*line };
    let mut starts = line.text.match_indices(" x").map(|(at, _)| at).take(JOINED_ATTEMPTS);
    let header =
        starts.find(|&at| RleHeader::parse(from(at)).is_some_and(|it| it.body.text.contains('!')))?;
    let starts = line.text[..header].match_indices(" #").map(|(at, _)| at);
    let cuts = Vec::from_iter([0].into_iter().chain(starts).chain([header, line.text.len()]));
    let parted =
        Vec::from_iter(cuts.windows(2).map(|cut| TextLine { text: &line.text[cut[0]..cut[1]], ..*line }));
    Some(read_with_header(&parted, reading)?.map(|FoundPattern { mut loaded, span, .. }| {
        if span.start > 0 {
            loaded.leave_out_text(line.number);
        }
        FoundPattern::new(loaded, 0..1)
    }))
}

/// Reads runs that have no header. They are judged more strictly than those below a header, so that neither words nor
/// the rows of a picture are taken for runs.
pub fn read_without_header(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let is_asked = reading.from == Some(InputFormat::Rle);
    let is_text = |line: &TextLine| !is_remark(line) && !line.is_blank();
    // One line of capitals would pass for a word, but for the rule or the format that was chosen.
    let expects_states = is_asked || reading.rules.chosen.as_ref().is_some_and(|rule| rule.states() > 2);
    if expects_states && matches!(lines, [line] if is_runs_of_states(line.text.trim())) {
        return Some(parse(lines, 0..0, &RleHeader::absent(lines[0].number), reading));
    }
    let at = lines.iter().position(|line| is_text(line) && begins_runs(line))?;
    let (mut marks, mut has_live_cells, mut is_closed) = (0, false, false);
    // A row may end in the next line, so the evidence is in all the lines of runs up to the `!`.
    for line in lines[at..].iter().filter(|line| is_text(line) && !line.text.trim_start().starts_with("! ")) {
        let (runs, rest) =
            line.text.split_once('!').map_or((line.text, None), |(runs, rest)| (runs, Some(rest)));
        marks += runs.matches('$').take(2).count();
        has_live_cells |= runs.contains(['o', 'A']);
        is_closed =
            rest.is_some_and(|rest| !runs.trim().is_empty() || rest.trim().is_empty()) && is_all_runs(runs);
        if is_closed || marks > 1 && has_live_cells || !is_all_runs(runs) {
            break;
        }
    }
    let first_runs = lines[at].text.split('!').next()?.as_bytes();
    let has_count = first_runs.windows(2).any(|pair| matches!(pair, [b'1'..=b'9', b'b' | b'o' | b'A']));
    let mut prose = lines[..at].iter().filter(|line| is_text(line));
    let is_runs = match prose.clone().count() {
        0 => marks > 0 || is_closed || has_count,
        // Skipping a damaged first line would lose its cells.
        _ => (marks > 1 || is_closed && (marks > 0 || has_count)) && !prose.next_back()?.text.contains('$'),
    };
    (is_runs && has_live_cells || is_asked)
        .then(|| parse(lines, at..at, &RleHeader::absent(lines[at].number), reading))
}

fn is_runs_of_states(text: &str) -> bool {
    let is_item = |c: char| matches!(c, '0'..='9' | '.' | 'A'..='X' | 'p'..='y' | '$');
    text.strip_suffix('!').is_some_and(|runs| runs.chars().all(is_item) && runs.contains(char::is_uppercase))
}

fn is_all_runs(text: &str) -> bool {
    let has_rows = text.contains('$');
    let is_item = |c: char| matches!(c, '0'..='9' | 'b' | 'o' | '.' | 'A' | '$' | ' ' | '\t');
    text.chars().all(|c| is_item(c) || has_rows && matches!(c, 'B'..='X' | 'x'..='z'))
}

/// Whether a line is nothing but runs, up to any `!`.
pub fn begins_runs(line: &TextLine) -> bool {
    let runs = line.text.split('!').next().unwrap_or_default();
    ['o', 'b', '$', 'A'].into_iter().any(|item| runs.contains(item)) && is_all_runs(runs)
}

/// Points at a line that was meant as a header.
pub fn explain_damage(lines: &[TextLine]) -> Option<Error> {
    let line =
        lines.iter().find(|line| header::value_of("x", line.text).is_some() && !line.text.contains('['))?;
    Some(line.fault("the RLE header should read like \"x = 3, y = 3, rule = B3/S23\""))
}

/// Reads a pattern whose header, if it has one, takes up the lines at `place`.
fn parse(
    all: &[TextLine],
    place: Range<usize>,
    header: &RleHeader,
    reading: ReadOptions,
) -> Result<FoundPattern> {
    let (above, below) = (&all[..place.start], &all[place.end..]);
    let mut remarks = RleRemarks::default();
    above.iter().filter(|line| is_remark(line)).try_for_each(|line| remarks.add(*line))?;
    let mut lines = std::iter::once(&header.body).chain(below).peekable();
    // A `#r` line may also stand between the header and the first run.
    while let Some(line) = lines.next_if(|line| is_remark(line) || line.is_blank()) {
        remarks.add(*line)?;
    }
    let stated = header.rule.or(remarks.rule);
    let rule = reading.rule(stated)?;

    let mut body = RleBody::new(StateNumbering::of(&rule.rule), reading.memory);
    let mut last = &header.body;
    while let Some(line) = lines.next_if(|_| !body.is_closed()) {
        if is_remark(line) {
            remarks.add(*line)?
        } else {
            body.add(*line)?
        }
        last = line;
    }
    let notes = above.iter().rev().take_while(|line| is_remark(line) || line.is_blank()).count();
    // Viewer scripts follow the `!`. Anything else there may belong to a second pattern.
    let mut scripts = lines.clone().take_while(|line| line.is_blank() || line.text.starts_with("#C "));
    let span = place.start - notes..all.len() - lines.count() + scripts.clone().count();
    let (is_closed, rows, (width, height)) = (body.is_closed(), body.rows(), header.size);
    let cells = body.finish()?;
    if !is_closed && rows < height.max(0) as u64 {
        let sign = format!("it ends with no '!' after {} of {height}", counted(rows, "row"));
        return Err(last.fault(format!("the file was cut short: {sign}")));
    }

    let mut loaded = Loaded { has_rule: stated.is_some(), ..Loaded::default() };
    if !is_closed {
        loaded.warnings.push("the RLE data has no closing '!', so it may have been cut short".into());
    }
    let rest = TextLine {
        text: last.text.split_once('!').filter(|_| is_closed).unwrap_or_default().1.trim(),
        ..*last
    };
    if RleHeader::parse(rest).is_some() || rest.text.contains('!') && begins_runs(&rest) {
        loaded.leave_out_pattern(rest.number);
    } else if !rest.is_blank() {
        remarks.document.comments.push(closing_note(&rest));
    }
    scripts.try_for_each(|line| remarks.add(*line))?;
    (loaded.document, loaded.positioned) = (remarks.document, remarks.position.is_some());
    loaded.set_rule(rule);
    let (x, y) =
        remarks.position.unwrap_or_else(|| default_corner(header.size, &loaded.document.moment.topology));
    loaded.document.moment.cells = cells.translated(&x, &y);
    loaded.header_box = (width.min(height) > 0).then(|| Rect::new(x, y, width as u64, height as u64));
    Ok(FoundPattern { loaded, span, notes_may_follow: true })
}

/// Returns the top-left corner of a pattern that gives no position. Golly centres the declared box on a bounded grid
/// that it fits, and otherwise starts at the grid's corner.
fn default_corner((width, height): (i64, i64), grid: &Topology) -> (BigInt, BigInt) {
    let fits = |size: i64, side: Option<u32>| size > 0 && side.is_none_or(|side| size <= side.into());
    if !grid.is_plane() && fits(width, grid.width()) && fits(height, grid.height()) {
        ((-(width / 2)).into(), (-(height / 2)).into())
    } else {
        (grid.left().into(), grid.top().into())
    }
}
