//! The piece in the user's hand, which floats over the board until it is placed.

use num_bigint::BigUint;

use super::piece::Piece;
use super::selection::Selection;
use crate::cells::Rect;
use crate::player::camera::{Cell, spot};
use crate::player::opening::Incoming;

pub struct Held {
    pub piece: Piece,
    pub source: Source,
    /// The cell that the pointer last took it to. Until the pointer leaves that cell, nudges hold.
    pub pointed: Option<Cell>,
    /// Where the arrows lined up its centre, until it is placed there or elsewhere.
    pub nudged_to: Option<Cell>,
    /// Where its centre was when the pointer last rested.
    pub rested_at: Option<Cell>,
    /// After a jump, the pointer may go to the piece to click on it. It takes the piece along once it leaves this area.
    pub pinned_within: Option<Rect>,
}

pub enum Source {
    /// It was lifted off the board, as a draft of the workbench. Placing it ends the move.
    Board { selection: Box<Selection>, generation: BigUint },
    /// A copy, which stamps again and again.
    Clipboard,
    /// The same, of a pattern that could be opened instead.
    Pattern(Box<Incoming>),
}

impl Held {
    pub fn new(piece: Piece, source: Source, pointed: Option<Cell>) -> Self {
        Self { piece, source, pointed, nudged_to: None, rested_at: None, pinned_within: None }
    }

    /// The generation in which it was lifted off the board, if it was.
    pub fn lifted_at(&self) -> Option<&BigUint> {
        if let Source::Board { generation, .. } = &self.source { Some(generation) } else { None }
    }

    pub fn pattern(&self) -> Option<&Incoming> {
        if let Source::Pattern(incoming) = &self.source { Some(incoming) } else { None }
    }

    pub fn follow(&mut self, cell: &Cell, is_pressed: bool) {
        if let Some(area) = &self.pinned_within {
            let is_inside = area.encloses(&spot(cell));
            if is_inside {
                return self.pointed = Some(cell.clone());
            }
            // A pointer that comes from a button has yet to get there. A click on the way places it as it shows.
            if self.pointed.is_none() {
                if is_pressed {
                    (self.pinned_within, self.pointed) =
                        (Some(spot(cell).grown(&1u8.into())), Some(cell.clone()));
                }
                return;
            }
        }
        if self.pointed.replace(cell.clone()).as_ref() != Some(cell) {
            self.piece.centre_on(cell);
            self.pinned_within = None;
        }
    }
}
