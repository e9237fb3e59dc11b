//! Plaintext (`.cells`): a picture with a character for each cell, and comments behind `!`.

use std::io;

use super::collector::CellCollector;
use super::losses::{self, Detail};
use super::rows::Rows;
use super::{Document, Line, Loaded, notes, put, text};
use crate::Result;
use crate::text::printable;

fn is_cell(symbol: char) -> bool {
    matches!(symbol, '.' | 'O' | 'o' | '*' | 'X' | '#')
}

fn comment<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.text.trim().strip_prefix('!')
}

fn is_row(line: &Line) -> bool {
    line.text.trim().chars().all(is_cell)
}

/// The lines that are neither comments nor blank.
fn drawn<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = &'a Line<'a>> {
    lines.iter().filter(|line| comment(line).is_none() && !line.is_blank())
}

pub fn read(lines: &[Line]) -> Option<Result<Loaded>> {
    let first = drawn(lines).next()?;
    drawn(lines).all(is_row).then(|| {
        check_alignment(lines, first)?;
        parse(lines)
    })
}

/// Indentation is dropped, which is safe only if it cannot stand for dead cells.
fn check_alignment(lines: &[Line], first: &Line) -> Result<()> {
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let is_rectangle = drawn(lines).all(|line| line.text.trim().len() == first.text.trim().len())
        && drawn(lines).any(|line| line.text.contains('.'));
    match drawn(lines).find(|line| indent(line) != indent(first)) {
        Some(line) if !is_rectangle => {
            Err(line.fault("the rows are indented unevenly; write a dead cell as '.'"))
        }
        _ => Ok(()),
    }
}

fn parse(lines: &[Line]) -> Result<Loaded> {
    let mut document = Document::default();
    for note in lines.iter().filter_map(comment) {
        match text::strip_word(note.trim_start(), "Name:") {
            Some(name) if document.name.is_none() => document.name = Some(printable(name.trim())),
            _ => document.comments.push(printable(note.strip_prefix(' ').unwrap_or(note))),
        }
    }
    let mut collector = CellCollector::default();
    let rows = lines.iter().filter(|line| comment(line).is_none()).skip_while(|line| line.is_blank());
    for (y, row) in (0..).zip(rows) {
        collector.add_row(0, y, row.text.trim()).map_err(|error| error.at_line(row.number))?;
    }
    document.moment.pattern = collector.finish();
    Ok(Loaded { document, ..Loaded::default() })
}

/// Points at the stray character in what is mostly a picture.
pub fn explain_damage(lines: &[Line]) -> Option<Result<Loaded>> {
    let rows = drawn(lines).filter(|line| is_row(line)).count();
    if comment(&lines[0]).is_none() && rows * 2 < drawn(lines).count() {
        return None;
    }
    let line = drawn(lines).find(|line| !is_row(line))?;
    let row = line.text.trim();
    let symbol = text::symbol_at(row, row.find(|symbol| !is_cell(symbol))?);
    Some(Err(line.fault(format!("unexpected {symbol} in a plaintext picture; '.' is dead and 'O' is live"))))
}

pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let rows = Rows::new(&document.moment.pattern, "plaintext")?;
    put(out, notes(document, "!Name: ", "! ").as_bytes())?;
    rows.spell([b".", b"O"], |row| put(out, row).and_then(|()| put(out, b"\n")))?;
    Ok(losses::warnings(document, "plaintext", &[Detail::Notes]))
}
