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
        match self.landing.clone().filter(|landing| landing.board.same_cells(board)) {
            Some(Landing { cells, beneath, .. }) => (Piece { cells, outline }, beneath),
            None => {
                let cells = board.cropped(&outline);
                let rest = board.difference(&cells);
                (Piece { cells, outline }, rest)
            }
        }
    }
}

/// The edits that moved or turned the selection, so that undo and redo can take it along.
#[derive(Default)]
pub struct Moves(Vec<[(u32, Selection); 2]>);

impl Moves {
    const MOST: usize = 100;

    /// Each selection comes with the edition of the round that it was made on.
    pub fn note(&mut self, before: (u32, Selection), after: (u32, Selection)) {
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
        self.0.push([before, after]);
    }

    /// The selection after going from one edition to another, if a move lies between them.
    pub fn across(&self, editions: (u32, u32)) -> Option<Selection> {
        let mut both_ways = self.0.iter().flat_map(|[before, after]| [(before, after), (after, before)]);
        both_ways.find(|(from, to)| (from.0, to.0) == editions).map(|(_, to)| to.1.clone())
    }
}
