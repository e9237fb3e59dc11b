//! The selected part of the board.

use super::piece::Piece;
use crate::cells::{Cells, Rect};

#[derive(Clone)]
pub struct Selection {
    pub outline: Rect,
    landing: Option<Landing>,
}

/// A piece that was moved or turned stays apart from what it lies on, for as long as the board stays as it is.
#[derive(Clone)]
struct Landing {
    cells: Cells,
    beneath: Cells,
    /// Both together.
    board: Cells,
}

impl Selection {
    pub fn new(outline: Rect) -> Self {
        Self { outline, landing: None }
    }

    /// A piece that has been put on the cells `beneath`, which made this `board`.
    pub fn landed(Piece { cells, outline }: Piece, beneath: Cells, board: Cells) -> Self {
        Self { outline, landing: Some(Landing { cells, beneath, board }) }
    }

    /// What is selected, and the board without it.
    pub fn split(&self, board: &Cells) -> (Piece, Cells) {
        let outline = self.outline.clone();
        match self.landing.as_ref().filter(|landing| landing.board.same_cells(board)).cloned() {
            Some(Landing { cells, beneath, .. }) => (Piece { cells, outline }, beneath),
            None => {
                let cells = board.cropped(&outline);
                let rest = board.difference(&cells);
                (Piece { cells, outline }, rest)
            }
        }
    }
}

/// An edit that moved or turned the selection, with the round's edition before and after it.
pub struct SelectionMove {
    pub old_edition: u32,
    pub from: Selection,
    pub new_edition: u32,
    pub to: Selection,
}

/// The latest edits that moved or turned the selection, so that undo and redo can take it along.
#[derive(Default)]
pub struct Moves(Vec<SelectionMove>);

impl Moves {
    const MOST: usize = 100;

    pub fn note(&mut self, edit: SelectionMove) {
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
        self.0.push(edit);
    }

    /// Returns the selection after going from one edition to another, if a move lies between them either way.
    pub fn across(&self, old: u32, new: u32) -> Option<Selection> {
        let edit =
            self.0.iter().find(|it| [(old, new), (new, old)].contains(&(it.old_edition, it.new_edition)))?;
        Some(if edit.old_edition == old { &edit.to } else { &edit.from }.clone())
    }
}
