//! The piece that the user holds, which floats over the board until it is placed.

use num_bigint::BigUint;

use super::piece::BoardPiece;
use super::selection::BoardSelection;
use crate::cells::{Cells, Rect};
use crate::player::camera::{CellPosition, cell_area};
use crate::player::opening::IncomingPattern;

/// A piece that the user holds, with what decides how it follows the pointer.
pub struct HeldPiece {
    pub piece: BoardPiece,
    pub source: HeldFrom,
    /// The cell that the pointer last took the piece to. Until the pointer leaves that cell, nudges hold.
    pub pointed: Option<CellPosition>,
    /// The cell to which the arrows moved the piece's centre, until the piece is placed there or elsewhere.
    pub nudged_to: Option<CellPosition>,
    /// The cell where the piece's centre was when the pointer last rested.
    pub rested_at: Option<CellPosition>,
    /// The area in which the pointer may go to a piece that has jumped, to click on it. The piece follows again once
    /// the pointer leaves the area.
    pub pinned_within: Option<Rect>,
    /// Whether the user has turned or flipped the piece.
    pub is_turned: bool,
    /// The piece as it was before a series of jumps, and then as each jump has left it.
    pub jumps: Vec<Cells>,
}

/// Where a held piece came from.
pub enum HeldFrom {
    /// The piece was lifted off the board, as a draft of the workbench. Placing it ends the move.
    Board { selection: Box<BoardSelection>, generation: BigUint },
    /// The piece is a copy, which stamps again and again.
    Clipboard,
    /// The piece is a pattern that stamps again and again, and that could be opened instead.
    Pattern(Box<IncomingPattern>),
}

impl HeldPiece {
    pub fn new(piece: BoardPiece, source: HeldFrom, pointed: Option<CellPosition>) -> Self {
        let (nudged_to, rested_at, pinned_within, is_turned, jumps) = Default::default();
        Self { piece, source, pointed, nudged_to, rested_at, pinned_within, is_turned, jumps }
    }

    /// Returns the generation in which the piece was lifted off the board, if it was.
    pub fn lifted_at(&self) -> Option<&BigUint> {
        if let HeldFrom::Board { generation, .. } = &self.source { Some(generation) } else { None }
    }

    pub fn pattern(&self) -> Option<&IncomingPattern> {
        if let HeldFrom::Pattern(incoming) = &self.source { Some(incoming) } else { None }
    }

    /// Takes the piece along with the pointer. Returns whether it has moved.
    pub fn follow(&mut self, cell: &CellPosition, is_pressed: bool) -> bool {
        if let Some(area) = &self.pinned_within {
            let is_inside = area.encloses(&cell_area(cell));
            if is_inside {
                self.pointed = Some(cell.clone());
                return false;
            }
            // A pointer that comes from a button has yet to reach the area. A click on the way places the piece where
            // it shows.
            if self.pointed.is_none() {
                if is_pressed {
                    (self.pinned_within, self.pointed) =
                        (Some(cell_area(cell).grown(&1u8.into())), Some(cell.clone()));
                }
                return false;
            }
        }
        let has_moved = self.pointed.replace(cell.clone()).as_ref() != Some(cell);
        if has_moved {
            self.piece.centre_on(cell);
            self.pinned_within = None;
        }
        has_moved
    }
}
