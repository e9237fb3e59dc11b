//! A picture in which some cells are given and the others are to be found.

use std::fmt;
use std::str::FromStr;

use crate::base::limits::SOLVED_CELLS;
use crate::base::text::{counted, grouped};
use crate::shape::{Extent, Point};
use crate::{Error, Result};

/// A box of cells, each of which is dead, alive or to be found.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub size: Point,
    /// The cells in reading order. `None` is one to be found.
    cells: Vec<Option<bool>>,
}

impl Template {
    pub fn from_fn(size: Point, cell: impl Fn(Point) -> Option<bool>) -> Self {
        Self { size, cells: Extent::of_size(size).points().map(cell).collect() }
    }

    /// Lists the cells that are given, each with whether it is alive.
    pub fn givens(&self) -> impl Iterator<Item = (Point, bool)> {
        Extent::of_size(self.size)
            .points()
            .zip(&self.cells)
            .filter_map(|(place, cell)| Some((place, (*cell)?)))
    }
}

/// Reads rows of `O`, `.` and `?`, as in a plaintext pattern. There, too, a row may leave out the dead cells at its end.
impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_comment = |line: &str| line.trim_start().starts_with(['!', '#']);
        // A zero with no ones about it may be a mistyped O.
        let is_binary = text.lines().any(|line| !is_comment(line) && line.contains('1'));
        let cell = |symbol: char| match symbol {
            '?' => Ok(None),
            'O' | 'o' | '*' | '1' | 'X' | 'x' => Ok(Some(true)),
            '.' | 'b' | '_' | '-' => Ok(Some(false)),
            '0' if is_binary => Ok(Some(false)),
            '0' => Err(Error::invalid(
                "the digit 0 could mean either: write the letter O for alive, or . for dead",
            )),
            _ => {
                let symbol = symbol.escape_debug();
                Err(Error::invalid(format!(
                    "`{symbol}` is not a cell: write O for alive, . for dead and ? for unknown"
                )))
            }
        };
        let mut rows: Vec<Vec<Option<bool>>> = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_comment(line)) {
            let symbols = line.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
            let row: Vec<_> =
                symbols.map(cell).collect::<Result<_>>().map_err(|error| error.at_line(number))?;
            rows.extend(Some(row).filter(|row| !row.is_empty() || !rows.is_empty()));
        }
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        if width as u64 * height as u64 > SOLVED_CELLS {
            let (rows, most) = (counted(height, "row"), grouped(SOLVED_CELLS));
            return Err(Error::limit(format!(
                "the picture has {rows} of {width}, but at most {most} cells are taken"
            )));
        }
        if !rows.iter().flatten().any(Option::is_none) {
            return Err(Error::invalid("the picture has no ? for a cell that is to be found"));
        }
        let size = Point { x: width as i32, y: height as i32 };
        Ok(Self::from_fn(size, |Point { x, y }| {
            rows[y as usize].get(x as usize).copied().unwrap_or(Some(false))
        }))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell: &Option<bool>| cell.map_or('?', |is_alive| if is_alive { 'O' } else { '.' });
        let mut rows = self.cells.chunks(self.size.x as usize);
        rows.try_for_each(|row| writeln!(f, "{}", row.iter().map(symbol).collect::<String>()))
    }
}
