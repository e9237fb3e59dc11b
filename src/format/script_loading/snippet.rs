//! The cells that a script pastes, and the ways in which they mix with the board.

use crate::cells::{Cells, Rect};
use crate::{Error, Result};

/// The names of the paste modes, by number. A mode's bits, from the lowest, say whether a cell lives if it is alive in
/// both the snippet and the board, in the snippet alone, on the board alone, and in neither.
pub const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "COPY", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX", "1101",
    "NAND", "ONE",
];
const COPY: usize = 3;
pub const OR: usize = 7;

/// Some cells that a script pastes, and the box that their RLE spells out.
#[derive(Clone)]
pub struct Snippet {
    pub cells: Cells,
    /// Cells that span the box, so that it turns and moves just as the others do.
    pub corners: Cells,
}

impl Snippet {
    pub fn new(cells: Cells, [width, height]: [u64; 2]) -> Self {
        let last = |side: u64| side.saturating_sub(1) as i64;
        Self { cells, corners: Cells::from_coordinates([(0, 0), (last(width), last(height))]) }
    }

    pub fn map(&self, change: impl Fn(&Cells) -> Cells) -> Self {
        Self { cells: change(&self.cells), corners: change(&self.corners) }
    }

    /// Returns a board with the snippet on it. `filled` makes an area full of live cells, which some modes need.
    pub fn pasted_on(
        &self,
        board: &Cells,
        mode: usize,
        filled: impl FnOnce(&Rect) -> Result<Cells>,
    ) -> Result<Cells> {
        let Self { cells, corners } = self;
        board.check_joinable(corners)?;
        if mode == OR {
            return Ok(board.difference(cells).union(cells));
        }
        let area = corners.bounds().expect("a box has corners");
        let under = board.cropped(&area);
        let mut result = board.difference(&under);
        if mode == COPY {
            return Ok(result.union(cells));
        }
        if under.plane_count() + cells.plane_count() > 0 {
            let name = MODES[mode];
            return Err(Error::unsupported(format!(
                "the script's PASTEMODE {name} needs cells of two states, unlike OR and COPY"
            )));
        }
        if mode & 8 != 0 {
            result = result.union(&filled(&area)?.difference(&under).difference(cells));
        }
        let parts = [under.intersection(cells), cells.difference(&under), under.difference(cells)];
        Ok((0..3).filter(|bit| mode >> bit & 1 == 1).fold(result, |result, bit| result.union(&parts[bit])))
    }
}
