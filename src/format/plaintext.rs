//! Plaintext (`.cells`): a picture with a character for each cell, and comments behind `!`.

use std::io;

use num_traits::{ToPrimitive, Zero};

use super::{Document, Line, Loaded, notes, put, text};
use crate::limits::PLAINTEXT_CELLS;
use crate::pattern::{PatternBuilder, Rect};
use crate::rule::Rule;
use crate::text::printable;
use crate::{Error, Result};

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
    let mut builder = PatternBuilder::default();
    let rows = lines.iter().filter(|line| comment(line).is_none()).skip_while(|line| line.is_blank());
    for (y, row) in (0..).zip(rows) {
        for (x, cells) in (0..).step_by(64).zip(row.text.trim().as_bytes().chunks(64)) {
            let bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell != b'.'));
            builder.add_bits(x, y, bits).map_err(|error| error.at_line(row.number))?;
        }
    }
    document.pattern = builder.build();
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
    let bounds = document.pattern.bounds();
    let width = bounds.as_ref().map_or(Ok(1), checked_width)?;
    put(out, notes(document, "!Name: ", "! ").as_bytes())?;
    let mut row = vec![b'.'; width + 1];
    row[width] = b'\n';
    let mut rows_written = 0;
    document.pattern.for_each_run(|x, y, length| {
        while rows_written < y {
            put(out, &row)?;
            row[..width].fill(b'.');
            rows_written += 1;
        }
        row[x as usize..(x + length) as usize].fill(b'O');
        Ok(())
    })?;
    put(out, &row)?;
    Ok(losses(document, bounds).into_iter().collect())
}

fn checked_width(bounds: &Rect) -> Result<usize> {
    let Rect { width, height, .. } = bounds;
    width.to_usize().filter(|_| width * height <= PLAINTEXT_CELLS.into()).ok_or_else(|| {
        Error::limit(format!(
            "a {width}x{height} pattern is too large for plaintext, which holds {PLAINTEXT_CELLS} cells; \
             save it as RLE"
        ))
    })
}

fn losses(document: &Document, bounds: Option<Rect>) -> Option<String> {
    let lost = [
        ("rule", document.rule != Rule::LIFE),
        ("board", !document.topology.is_plane()),
        ("position", bounds.is_some_and(|bounds| !bounds.x.is_zero() || !bounds.y.is_zero())),
        ("generation", !document.generation.is_zero()),
    ];
    let lost: Vec<_> = lost.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect();
    (!lost.is_empty()).then(|| format!("plaintext does not keep the {}; RLE does", lost.join(" or the ")))
}
