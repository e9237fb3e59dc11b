//! Plaintext (`.cells`): a picture with a character for each cell, and comments behind `!`. A picture that departs from
//! this standard is left to the informal reader.

use std::io;

use super::collector::CellCollector;
use super::rows::{self, StateRows};
use super::{
    Document, FoundPattern, Loaded, ReadOptions, TextLine, extended, note_lines, put, stated_rule, text,
};
use crate::Result;
use crate::base::text::printable;
use crate::rule::Rule;

/// The symbols of a live cell. A dead one is a dot.
pub const LIVE: &str = "Oo*X#";

pub fn comment<'a>(line: &TextLine<'a>) -> Option<&'a str> {
    line.text.trim_ascii_start().strip_prefix('!').map(str::trim_end)
}

/// Returns the name that a comment gives.
fn name(comment: &str) -> Option<&str> {
    text::strip_word(comment.trim_start(), "Name:").map(str::trim)
}

/// Whether a line names a picture, and so ends any above it.
pub fn is_name(line: &TextLine) -> bool {
    comment(line).and_then(name).is_some()
}

pub fn add_comment(document: &mut Document, comment: &str) {
    match name(comment) {
        Some(name) if document.name.is_none() => document.name = Some(printable(name)),
        _ => document.comments.push(printable(comment.strip_prefix(' ').unwrap_or(comment))),
    }
}

pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let is_drawn = |line: &TextLine| !line.is_blank() && comment(line).is_none();
    let first = lines.iter().position(is_drawn)?;
    let next_name = lines[first..].iter().position(is_name).map(|at| first + at);
    let end = next_name.filter(|&at| lines[at..].iter().any(is_drawn)).unwrap_or(lines.len());
    let picture = &lines[first..=lines[..end].iter().rposition(is_drawn)?];
    let indent = lines[first].text.len() - lines[first].text.trim_ascii_start().len();
    let mut is_used = [false; 256];
    for line in picture.iter().filter(|line| is_drawn(line)) {
        let cells = line.text.trim_ascii_end().as_bytes().get(indent..)?;
        cells.iter().for_each(|&symbol| is_used[usize::from(symbol)] = true);
        let is_cell = |symbol: &u8| *symbol == b'.' || LIVE.as_bytes().contains(symbol);
        (line.text.trim_ascii().len() == cells.len() && is_cell(&cells[0])).then_some(())?;
    }
    let has = |symbol: u8| is_used[usize::from(symbol)];
    let (used, live) =
        (is_used.iter().filter(|&&is_used| is_used).count(), LIVE.bytes().filter(|&it| has(it)).count());
    // One of two live symbols is meant as dead if there is no dot, and as a frame if it fills the first row.
    let is_framed = live > 1 && lines[first].text.trim_matches(['#', ' ', '\t']).is_empty();
    let is_standard = if has(b'.') { used == live + 1 && !is_framed } else { (used, live) == (1, 1) };
    let asked = reading.live.map(|symbol| symbol.bytes().next().filter(|&it| symbol.len() == 1 && has(it)));
    (is_standard && asked != Some(None)).then(|| {
        let mut loaded = draw(picture, indent, asked.flatten(), reading)?;
        let is_mixed = live > 1 && asked.is_none();
        loaded.notes.extend(is_mixed.then(|| "every symbol but '.' is read as live".into()));
        let mut corner = None;
        for (line, text) in lines[..end].iter().filter_map(|line| Some((line, comment(line)?))) {
            let document = &mut loaded.document;
            match text.strip_prefix(extended::TAG) {
                Some(text) => {
                    extended::read(TextLine { text, ..*line }, &mut corner, &mut document.moment.generation)?
                }
                None => add_comment(document, text),
            }
        }
        if let Some((x, y)) = corner {
            loaded.document.moment.cells = loaded.document.moment.cells.translated(&x, &y);
            (loaded.document.frame, loaded.positioned) = (None, true);
        }
        Ok(FoundPattern::new(loaded, 0..end))
    })
}

/// Reads the cells of a picture. `asked` is the one live symbol, if the user names one.
fn draw(picture: &[TextLine], indent: usize, asked: Option<u8>, reading: ReadOptions) -> Result<Loaded> {
    let lines = || picture.iter().filter(|line| comment(line).is_none());
    let (mut collector, mut width, mut height) = (CellCollector::new(reading.memory), 0, 0);
    for line in lines() {
        let cells = line.text.trim_ascii_end().as_bytes().get(indent..).unwrap_or_default();
        let is_live = |&cell: &u8| asked.map_or(cell != b'.', |live| cell == live);
        collector.add_row(0, height as i64, cells, is_live).map_err(|error| error.at_line(line.number))?;
        (width, height) = (cells.len().max(width), height + 1);
    }
    Ok(Loaded::of_grid(collector.finish()?, width, height))
}

/// Writes plaintext, with the rule, the position and the generation only where the future depends on them.
pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let (rows, moment) = (StateRows::new(document, "plaintext")?, &document.moment);
    let notes = note_lines(document, "!Name: ", "! ");
    let lines = Vec::from_iter(notes.lines().map(|text| TextLine { number: 0, text }));
    // The first rule that is stated counts, and a comment may state another.
    let states_other_rule = !matches!(stated_rule::find(&lines, ReadOptions::SMALL_MEMORY), Ok(None));
    if moment.rule != Rule::LIFE || !moment.topology.is_plane() || states_other_rule {
        let is_placed = moment.topology.is_plane() || rows::whole_board(document).is_some();
        let corner = (!is_placed).then_some((&rows.area.x, &rows.area.y));
        put(out, extended::rule_lines(moment, '!', "Rule:", corner).as_bytes())?;
    }
    put(out, notes.as_bytes())?;
    rows.for_each(|row| {
        put(out, &Vec::from_iter(row.iter().map(|&state| if state == 0 { b'.' } else { b'O' })))?;
        put(out, b"\n")
    })?;
    Ok(Vec::new())
}
