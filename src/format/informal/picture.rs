//! Turns the rows of a grid into its cells.

use super::alphabet::{Alphabet, SymbolMeaning, quoted};
use super::row::{Symbol, TextRow, is_same};
use crate::format::collector::CellCollector;
use crate::format::{Loaded, ReadOptions};
use crate::{Error, Result};

/// The fewest cells that do not all lie in even columns by chance.
const SURE_CELLS: usize = 5;

/// The rows of one board in a text, and how they are laid out.
pub struct GridPicture<'a> {
    /// The rows, from the top.
    pub rows: Vec<TextRow<'a>>,
    /// The number of each row's line.
    line_numbers: Vec<usize>,
    alphabet: Alphabet<'a>,
    /// The blank columns to the left of all rows.
    pub margin: usize,
    /// The characters that a cell takes: two where a terminal was meant to show it square.
    pitch: usize,
    pub width: usize,
    /// Whether dead cells are blanks, as a blank before some live cell shows.
    pub has_blanks: bool,
    /// Whether a cell may take two characters, though the picture does not confirm it.
    pub may_be_stretched: bool,
}

impl<'a> GridPicture<'a> {
    /// Works out how some rows are laid out. `sizes` are the widths and heights that the file may state.
    pub fn new(
        line_numbers: Vec<usize>,
        mut rows: Vec<TextRow<'a>>,
        alphabet: Alphabet<'a>,
        sizes: &[[i64; 2]],
    ) -> Self {
        let has_fields = rows.iter().any(TextRow::has_fields);
        let is_spaced = rows.iter().any(|row| row.separator == Some(' '));
        // In a grid of one symbol, spaces are the dead cells. In a grid of two, they only lay the picture out.
        let counts_spaces = !has_fields && alphabet.only().is_some_and(|symbol| symbol.chars().count() == 1);
        if counts_spaces {
            rows.iter_mut().for_each(|row| *row = TextRow::parted_by(row.text, None));
        }
        let drawn = || rows.iter().filter(|row| row.width > 0);
        let is_sparse = has_fields && alphabet.only().is_some();
        let margin = drawn().map(|row| row.start).min().filter(|_| !is_sparse).unwrap_or(0);
        let is_even = |row: &TextRow| row.cells().all(|(x, _)| (x - margin).is_multiple_of(2));
        let fills = |size: &[i64; 2]| drawn().all(|row| row.text.chars().count() as i64 == size[0]);
        let is_spaced_out = counts_spaces && is_spaced && drawn().all(is_even) && !sizes.iter().any(fills);
        let pitch =
            if is_spaced_out && drawn().flat_map(TextRow::cells).count() >= SURE_CELLS { 2 } else { 1 };
        let is_doubled = |symbol: &str| {
            let pair = symbol.repeat(2);
            !symbol.is_ascii() && drawn().all(|row| !row.text.replace(&pair, "").contains(symbol))
        };
        let may_be_stretched = is_spaced_out && pitch == 1 || alphabet.only().is_some_and(is_doubled);
        let end = |row: &TextRow| match (is_sparse, has_fields || counts_spaces) {
            (true, _) => row.field_count(),
            (_, true) => (row.start + row.width - margin).div_ceil(pitch),
            _ => row.width,
        };
        let width = drawn().map(end).max().unwrap_or(0);
        let is_full =
            |row: &TextRow| row.cells().zip((margin..).step_by(pitch)).all(|((x, _), next)| x == next);
        let has_blanks = alphabet.only().is_some() && !drawn().all(is_full);
        Self { rows, line_numbers, alphabet, margin, pitch, width, has_blanks, may_be_stretched }
    }

    /// Returns the number of each line that has cells, with how many it spells out. An empty field is a cell.
    fn lengths(&self) -> impl Iterator<Item = (usize, usize)> {
        let length = |row: &TextRow| {
            if row.has_fields() { row.field_count() - self.margin } else { row.width.div_ceil(self.pitch) }
        };
        let drawn = self.line_numbers.iter().zip(&self.rows).filter(|(_, row)| row.width > 0);
        drawn.map(move |(&number, row)| (number, length(row)))
    }

    /// Returns the number of the first line that spells out fewer cells than the widest row.
    pub fn short_row(&self) -> Option<usize> {
        self.lengths().find(|&(_, length)| length < self.width).map(|(number, _)| number)
    }

    /// Returns the number of the one line that is longer than the rest, if those are several and all equally long.
    pub fn long_row(&self) -> Option<usize> {
        let shortest = self.lengths().map(|(_, length)| length).min()?;
        let mut longer = self.lengths().filter(|&(_, length)| length > shortest);
        let (number, _) = longer.next()?;
        (longer.next().is_none() && self.lengths().count() > 2).then_some(number)
    }

    /// Reads the picture's cells. `asked` is the live symbol, if the user or the file names it.
    pub fn draw(&self, asked: Option<Symbol>, reading: ReadOptions) -> Result<Loaded> {
        let SymbolMeaning { dead, live } = self.alphabet.meaning(asked, self.has_blanks)?;
        let (mut collector, mut states) = (CellCollector::new(reading.memory), Vec::new());
        for (y, row) in self.rows.iter().enumerate().filter(|(_, row)| row.width > 0) {
            // Beside a dead symbol, spaces are dropped, which is safe only if they cannot stand for cells.
            let drops_spaces = row.separator.is_none() && self.alphabet.only().is_none();
            if drops_spaces && (row.has_gap || row.start > self.margin && row.width < self.width) {
                let fault = format!("a space stands for a cell; write a dead cell as {}", quoted(dead));
                return Err(Error::invalid(fault).at_line(self.line_numbers[y]));
            }
            states.clear();
            for (x, cell) in row.cells() {
                states.resize((x - if drops_spaces { row.start } else { self.margin }) / self.pitch, 0);
                states.push(self.alphabet.state(cell).unwrap_or_else(|| is_same(cell, live).into()));
            }
            collector.add_states(y as i64, &states).map_err(|error| error.at_line(self.line_numbers[y]))?;
        }
        let mut loaded = Loaded::of_grid(collector.finish()?, self.width, self.rows.len());
        if self.pitch == 2 && !live.is_empty() {
            loaded.notes.push(format!("{} is read as live, with a space between cells", quoted(live)));
        } else if asked.is_none() && (!self.alphabet.is_standard() || self.has_blanks) {
            loaded.notes.push(format!("{} is read as live and {} as dead", quoted(live), quoted(dead)));
        }
        Ok(loaded)
    }
}
