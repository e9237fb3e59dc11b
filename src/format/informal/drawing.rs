//! From the rows of a grid to its cells.

use super::alphabet::{Alphabet, PLAINTEXT_LIVE, quoted};
use super::row::{Row, Split, Symbol, is_same};
use crate::format::collector::CellCollector;
use crate::format::{Loaded, Reading};
use crate::{Error, Result};

pub struct Picture<'a> {
    /// From the top, each with the number of its line.
    pub rows: Vec<(usize, &'a Row<'a>)>,
    pub alphabet: Alphabet<'a>,
}

impl Picture<'_> {
    fn drawn(&self) -> impl Iterator<Item = (usize, &Row<'_>)> {
        self.rows.iter().copied().filter(|(_, row)| row.width > 0)
    }

    /// A program writes every row whole, so anything else is worth a word.
    pub fn doubt_about_shape(&self) -> Option<String> {
        let (first, &Row { width, .. }) = self.drawn().next().filter(|_| !self.alphabet.is_single())?;
        match self.drawn().find(|(_, row)| row.width != width) {
            Some((number, row)) => Some(format!(
                "line {number} has {} cells and line {first} has {width}; the missing ones are read as dead",
                row.width
            )),
            None => (width == 1).then(|| "the cells are read as a single column".into()),
        }
    }

    pub fn draw(&self, asked: Option<Symbol>, reading: Reading) -> Result<Loaded> {
        let [dead, live] = self.alphabet.meaning(asked)?;
        // With one symbol, the blanks are the dead cells. With two, they only lay the picture out.
        let counts_blanks = self.alphabet.is_single() && live.chars().count() == 1;
        if !self.alphabet.is_single() {
            self.check_blanks(dead)?;
        }
        let as_drawn = |row: &Row<'_>| match row.split {
            Split::Spaced if counts_blanks => Split::Packed,
            split => split,
        };
        let margin = self.drawn().map(|(_, row)| row.indent()).min().unwrap_or(0);
        let (is_spaced_out, is_doubled) =
            (counts_blanks && self.is_spaced_out(margin), self.is_doubled(margin));
        // A terminal's characters are twice as tall as wide. Plaintext has one to a cell, whatever it looks like.
        let pitch = if is_spaced_out || is_doubled && !live.starts_with(PLAINTEXT_LIVE) { 2 } else { 1 };
        let mut collector = CellCollector::new(reading.memory);
        for (y, &(number, row)) in (0..).zip(&self.rows).filter(|(_, (_, row))| row.width > 0) {
            let left = match as_drawn(row) {
                Split::Spaced => 0,
                Split::Packed if !counts_blanks => row.indent(),
                _ => margin,
            };
            let row = Row { split: as_drawn(row), ..*row };
            add_row(&mut collector, y, &row, live, left, pitch).map_err(|error| error.at_line(number))?;
        }
        let mut loaded = Loaded::bare(collector.finish()?);
        let has_blanks =
            || self.drawn().any(|(_, row)| row.indent() > margin || row.text.trim().contains([' ', '\t']));
        if is_doubled {
            let cells = if pitch == 2 { "a pair is read as one cell" } else { "each is read as a cell" };
            loaded.notes.push(format!("every symbol comes twice in a row, and {cells}"));
        }
        if is_spaced_out {
            loaded.notes.push(format!("{} is read as live, with a space between cells", quoted(live)));
        } else if asked.is_none() && (!self.alphabet.is_standard() || counts_blanks && has_blanks()) {
            loaded.notes.push(format!("{} is read as live and {} as dead", quoted(live), quoted(dead)));
        }
        Ok(loaded)
    }

    /// Whether every cell is in an even column, as in `* * *`.
    fn is_spaced_out(&self, margin: usize) -> bool {
        let is_even = |row: &Row| row.text.chars().skip(margin + 1).step_by(2).all(|c| c == ' ');
        self.drawn().all(|(_, row)| !matches!(row.split, Split::Fields(_)) && is_even(row))
            && self.drawn().any(|(_, row)| row.split == Split::Spaced)
    }

    /// Whether the symbols come in pairs across but not down, as in `..##..`.
    fn is_doubled(&self, margin: usize) -> bool {
        let is_paired = |row: &Row| {
            let mut symbols = row.text.chars().skip(margin);
            !matches!(row.split, Split::Fields(_))
                && std::iter::from_fn(|| Some(symbols.next()? == symbols.next().unwrap_or(' ')))
                    .all(|is_pair| is_pair)
        };
        let is_unlike_next = |pair: &[(usize, &Row)]| pair[0].1.text != pair[1].1.text;
        self.drawn().all(|(_, row)| is_paired(row))
            && self.drawn().any(|(_, row)| row.width >= 6)
            && (0..2).all(|skip| self.rows[skip.min(self.rows.len())..].chunks_exact(2).any(is_unlike_next))
    }

    /// Blanks are dropped, which is safe only if they cannot stand for dead cells.
    fn check_blanks(&self, dead: Symbol) -> Result<()> {
        let rows = || self.drawn().filter(|(_, row)| !matches!(row.split, Split::Fields(_)));
        let Some((_, first)) = rows().next() else { return Ok(()) };
        let is_rectangle = rows().all(|(_, row)| row.width == first.width);
        let fault = rows().find_map(|(number, row)| match row.split {
            Split::Packed if row.text.trim().contains(' ') => {
                Some((number, "a space stands among the cells"))
            }
            _ if !is_rectangle && row.indent() != first.indent() => {
                Some((number, "the rows are indented unevenly"))
            }
            _ => None,
        });
        fault.map_or(Ok(()), |(number, fault)| {
            Err(Error::invalid(format!("{fault}; write a dead cell as {}", quoted(dead))).at_line(number))
        })
    }
}

/// Column `left` is the first of the pattern, and every `pitch`th from there is a cell.
fn add_row(
    collector: &mut CellCollector,
    y: i64,
    row: &Row,
    live: Symbol,
    left: usize,
    pitch: usize,
) -> Result<()> {
    if let (Split::Packed, &[live], 1, true) = (row.split, live.as_bytes(), pitch, row.text.is_ascii()) {
        return collector.add_row(0, y, &row.text.as_bytes()[left..], |&cell| cell == live);
    }
    let mut cells = Vec::new();
    row.for_each_cell(|x, cell| {
        cells.resize(x.saturating_sub(left) / pitch, false);
        cells.push(is_same(cell, live));
    });
    collector.add_row(0, y, &cells, |&is_live| is_live)
}
