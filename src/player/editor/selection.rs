//! The selected part of the board.

use super::piece::BoardPiece;
use crate::cells::{Cells, Rect};

/// A selected rectangle of the board.
#[derive(Clone)]
pub struct BoardSelection {
    pub outline: Rect,
    landing: Option<Landing>,
}

/// A piece that was moved or turned, kept apart from what it lies on for as long as the board stays as it is.
#[derive(Clone)]
struct Landing {
    cells: Cells,
    beneath: Cells,
    /// The piece's cells and those beneath it together.
    board: Cells,
}

impl BoardSelection {
    pub fn new(outline: Rect) -> Self {
        Self { outline, landing: None }
    }

    /// Selects a piece that has been put on the cells `beneath`, which made this `board`.
    pub fn landed(BoardPiece { cells, outline }: BoardPiece, beneath: Cells, board: Cells) -> Self {
        Self { outline, landing: Some(Landing { cells, beneath, board }) }
    }

    /// Returns the selected piece, and the board without it.
    pub fn split(&self, board: &Cells) -> (BoardPiece, Cells) {
        let outline = self.outline.clone();
        match self.landing.as_ref().filter(|landing| landing.board.is_same_as(board)).cloned() {
            Some(Landing { cells, beneath, .. }) => (BoardPiece { cells, outline }, beneath),
            None => {
                let cells = board.cropped(&outline);
                let rest = board.difference(&cells);
                (BoardPiece { cells, outline }, rest)
            }
        }
    }
}

/// An edit that moved or turned the selection, with the round's edition before and after it.
pub struct SelectionMove {
    pub old_edition: u32,
    pub from: BoardSelection,
    pub new_edition: u32,
    pub to: BoardSelection,
}

/// The latest edits that moved or turned the selection, so that undo and redo can take it along.
#[derive(Default)]
pub struct SelectionMoves(Vec<SelectionMove>);

impl SelectionMoves {
    const MOST: usize = 100;

    pub fn note(&mut self, edit: SelectionMove) {
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
        self.0.push(edit);
    }

    /// Returns the selection after going from one edition to another, if a move lies between them either way.
    pub fn across(&self, old: u32, new: u32) -> Option<BoardSelection> {
        let edit =
            self.0.iter().find(|it| [(old, new), (new, old)].contains(&(it.old_edition, it.new_edition)))?;
        Some(if edit.old_edition == old { &edit.to } else { &edit.from }.clone())
    }
}
