//! Whether cells lie on a board, and which part of a rectangle does.

use super::Topology;
use crate::cells::{Cells, Rect};
use crate::{Error, Result};

impl Topology {
    /// Returns the rectangle of the board. Along an endless axis it reaches as far as `otherwise` does.
    pub(crate) fn area(&self, mut otherwise: Rect) -> Rect {
        if let Some(width) = self.width() {
            (otherwise.x, otherwise.width) = (self.left().into(), width.into());
        }
        if let Some(height) = self.height() {
            (otherwise.y, otherwise.height) = (self.top().into(), height.into());
        }
        otherwise
    }

    /// Returns the part of a rectangle that is on the board, or the whole board if no part is.
    pub(crate) fn clipped(&self, rect: &Rect) -> Rect {
        let board = self.area(rect.clone());
        board.overlap(rect).unwrap_or(board)
    }

    /// Whether an area would be a speck in a view of the whole board.
    pub(crate) fn is_far_larger_than(&self, area: &Rect) -> bool {
        let board = self.area(area.clone());
        self.is_vast() && (&area.width).max(&area.height) * 4u8 < board.width.max(board.height)
    }

    /// Whether every live cell is on the board.
    pub(crate) fn holds(&self, cells: &Cells) -> bool {
        self.is_plane() || cells.bounds().is_none_or(|live| self.area(live.clone()).encloses(&live))
    }

    /// Whether the board would hold the cells if they were centred on it.
    pub(crate) fn has_room_for(&self, cells: &Cells) -> bool {
        self.holds(&cells.centred())
    }

    /// Fails unless every cell is on the board.
    pub(crate) fn check_fit(&self, cells: &Cells) -> Result<()> {
        let Some(live) = (!self.holds(cells)).then(|| cells.bounds()).flatten() else { return Ok(()) };
        let side = |size: Option<u32>| size.map_or("endless".into(), |size| size.to_string());
        let board = format!("{}x{}", side(self.width()), side(self.height()));
        Err(Error::invalid(if self.has_room_for(cells) {
            format!(
                "the pattern, with its corner at ({}, {}), lies outside its {board} board, whose middle is (0, 0)",
                live.x, live.y
            )
        } else {
            format!("the pattern is {}x{}, larger than its {board} board", live.width, live.height)
        }))
    }
}
