//! An array of rows of 0 and 1, anywhere in JSON or JavaScript. The code is searched, never run.

use std::io;

use super::collector::CellCollector;
use super::rows::Rows;
use super::{Document, Line, Loaded, losses, put};
use crate::{Error, Result};

/// Source without its spaces, comments and the contents of its strings.
struct Code {
    symbols: Vec<u8>,
    /// Where in `symbols` each line starts, with its number.
    lines: Vec<(usize, usize)>,
}

impl Code {
    fn new(lines: &[Line]) -> Self {
        let symbols = Vec::with_capacity(lines.iter().map(|line| line.text.len()).sum());
        let mut code = Self { symbols, lines: Vec::with_capacity(lines.len()) };
        let mut in_comment = false;
        // Comments of the other formats may hold brackets too.
        for line in lines.iter().filter(|line| !line.text.trim_start().starts_with(['#', '!'])) {
            code.lines.push((code.symbols.len(), line.number));
            let mut rest = line.text.as_bytes();
            loop {
                rest = match (in_comment, rest) {
                    (_, []) | (false, [b'/', b'/', ..]) => break,
                    (true, [b'*', b'/', rest @ ..]) | (false, [b'/', b'*', rest @ ..]) => {
                        in_comment = !in_comment;
                        rest
                    }
                    (true, [_, rest @ ..]) | (false, [b' ' | b'\t', rest @ ..]) => rest,
                    // Numeric libraries write 1 as 1.0.
                    (false, [digit @ (b'0' | b'1'), b'.', b'0', rest @ ..]) => {
                        code.symbols.push(*digit);
                        rest
                    }
                    (false, [symbol, rest @ ..]) => {
                        code.symbols.push(*symbol);
                        if b"\"'".contains(symbol) { after_string(rest, *symbol) } else { rest }
                    }
                };
            }
        }
        code
    }

    fn candidates(&self) -> impl Iterator<Item = usize> {
        self.symbols.windows(2).enumerate().filter(|(_, pair)| pair == b"[[").map(|(at, _)| at)
    }

    /// Visits the rows of the matrix that opens at `start`, as in `0,1,0`, or fails with the offset at fault.
    fn visit_rows(&self, start: usize, mut visit: impl FnMut(&[u8])) -> Result<usize, usize> {
        self.list(start, |row| {
            let end = self.list(row, |at| match self.symbols.get(at) {
                Some(b'0' | b'1') => Ok(at + 1),
                _ => Err(at),
            })?;
            visit(&self.symbols[row + 1..end - 1]);
            Ok(end)
        })
    }

    /// Steps over `[item, item]` and gives the offset after it, as `item` does for one item.
    fn list(
        &self,
        start: usize,
        mut item: impl FnMut(usize) -> Result<usize, usize>,
    ) -> Result<usize, usize> {
        if self.symbols.get(start) != Some(&b'[') {
            return Err(start);
        }
        let mut at = start + 1;
        while self.symbols.get(at) != Some(&b']') {
            at = item(at)?;
            match self.symbols.get(at) {
                Some(b',') => at += 1,
                Some(b']') => {}
                _ => return Err(at),
            }
        }
        Ok(at + 1)
    }

    fn line_of(&self, offset: usize) -> usize {
        let offset = offset.min(self.symbols.len().saturating_sub(1));
        self.lines.iter().rfind(|(start, _)| *start <= offset).map_or(1, |(_, number)| *number)
    }
}

fn after_string(mut rest: &[u8], quote: u8) -> &[u8] {
    loop {
        rest = match rest {
            [] => return rest,
            [end, rest @ ..] if *end == quote => return rest,
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
}

fn has_brackets(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains('['))
}

pub fn read(lines: &[Line]) -> Option<Result<Loaded>> {
    let code = has_brackets(lines).then(|| Code::new(lines))?;
    let start = code.candidates().find(|&start| {
        let mut has_cells = false;
        code.visit_rows(start, |row| has_cells |= !row.is_empty()).is_ok() && has_cells
    })?;
    let (mut collector, mut y, mut outcome) = (CellCollector::default(), 0, Ok(()));
    let draw = |row: &[u8]| {
        if outcome.is_ok() {
            outcome = add_row(&mut collector, y, row);
        }
        y += 1;
    };
    code.visit_rows(start, draw).ok()?;
    Some(outcome.map(|()| Loaded::bare(collector.finish())))
}

fn add_row(collector: &mut CellCollector, y: i64, row: &[u8]) -> Result<()> {
    // Digits and commas alternate.
    (0..).step_by(64).zip(row.chunks(128)).try_for_each(|(x, cells)| {
        let bits = cells.iter().step_by(2).rfold(0, |bits, &cell| bits << 1 | u64::from(cell == b'1'));
        collector.add_bits(x, y, bits)
    })
}

/// Says why something that looks like code holds no matrix.
pub fn explain_damage(lines: &[Line]) -> Option<Result<Loaded>> {
    let code = has_brackets(lines).then(|| Code::new(lines))?;
    let error = Error::invalid(
        "found no literal matrix of 0 and 1, such as [[0,1,0],[0,0,1],[1,1,1]]; code is never run",
    );
    if let Some(fault) = code.candidates().find_map(|start| code.visit_rows(start, |_| ()).err()) {
        return Some(Err(error.at_line(code.line_of(fault))));
    }
    let symbols = &code.symbols;
    let is_code = matches!(symbols.last(), Some(b';' | b']' | b'}')) || symbols.contains(&b'=');
    is_code.then_some(Err(error))
}

/// Writes JSON, a row a line.
pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let mut opening = "[\n  [";
    Rows::new(&document.moment.pattern, "a matrix")?.spell([b",0", b",1"], |row| {
        put(out, std::mem::replace(&mut opening, "],\n  [").as_bytes())?;
        put(out, &row[1..])
    })?;
    put(out, b"]\n]\n")?;
    Ok(losses::warnings(document, "a matrix", &[]))
}
