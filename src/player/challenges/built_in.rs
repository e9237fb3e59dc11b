//! Short tasks for a newcomer, each with a board to start from, a hint and a solution.

use super::judge::Goal;
use crate::cells::{Cells, Rect};
use crate::format;
use crate::player::wire::ChallengeText;
use crate::{Error, Result};

/// Cells as RLE, and where their top left corner goes.
type Piece = (&'static str, i32, i32);

/// A challenge that comes with gol. It is in Life on the infinite plane.
pub struct BuiltIn {
    /// Links and stored progress hold the id, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub task: &'static str,
    pub hint: &'static str,
    pub goal: Goal,
    given: Option<Piece>,
    /// What is added to the given cells.
    solution: Piece,
    /// The width and height of the room that it needs.
    room: (u8, u8),
}

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

const ON_EMPTY_BOARD: BuiltIn = BuiltIn {
    id: "",
    title: "",
    task: "",
    hint: "",
    goal: Goal::Still,
    given: None,
    solution: ("!", 0, 0),
    room: (11, 9),
};

static ALL: [BuiltIn; 8] = [
    BuiltIn {
        id: "still",
        title: "Never changes",
        task: "Draw something that stays exactly as it is.",
        hint: "Each live cell needs two or three live neighbours. Four cells are enough.",
        goal: Goal::Still,
        solution: ("2o$2o!", -1, -1),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "blink",
        title: "Blinks",
        task: "Draw something that changes, and then comes back as it was.",
        hint: "Three cells are enough. Try a straight line.",
        goal: Goal::Blinks,
        solution: ("3o!", -1, 0),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "fade",
        title: "Fades away",
        task: "Draw five cells that die out, but take at least three generations to do it.",
        hint: "A slanting line loses a cell from each end in every generation.",
        goal: Goal::Fades { cells: 5, generations: 3 },
        solution: ("o$bo$2bo$3bo$4bo!", -2, -2),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "grow",
        title: "Four into twelve",
        task: "Draw four cells that end up as twelve.",
        hint: "Try the shapes of Tetris. One of them is a letter.",
        goal: Goal::Grows { cells: 4, into: 12 },
        solution: ("3o$bo!", -1, -1),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "travel",
        title: "Travels",
        task: "Draw something that moves across the board and keeps its shape.",
        hint: "Five cells in a 3×3 square: the bottom row, one above its end, and one in the top row.",
        goal: Goal::Travels,
        solution: ("bo$2bo$3o!", -1, -1),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "last",
        title: "A long life",
        task: "Draw five cells that last 100 generations before they settle or repeat.",
        hint: "Keep them joined side to side in a 3×3 square, and make them lopsided.",
        goal: Goal::Lasts { cells: 5, generations: 100 },
        solution: ("b2o$2o$bo!", -1, -1),
        ..ON_EMPTY_BOARD
    },
    BuiltIn {
        id: "crash",
        title: "Leave no trace",
        task: "Put something in this glider's way, so that nothing is left of either.",
        hint: "Try a 2×2 block down and to the right. If bits remain, Reset and move it by one cell.",
        goal: Goal::Vanishes,
        given: Some(("bo$2bo$3o!", -5, -5)),
        solution: ("2o$2o!", 2, 3),
        room: (15, 13),
    },
    BuiltIn {
        id: "gun",
        title: "Stop the stream",
        task: "Stop this gun's gliders from getting away, without breaking the gun.",
        hint: "Stamp an Eater from Patterns in their path. It must be exactly in line, as at x 16, y 9.",
        goal: Goal::StopsGun,
        given: Some((GUN, -19, -12)),
        solution: ("2o$obo$2bo$2b2o!", 14, 7),
        room: (42, 28),
    },
];

pub fn texts() -> Vec<ChallengeText> {
    ALL.iter().map(|&BuiltIn { id, title, task, .. }| ChallengeText { id, title, task }).collect()
}

pub fn find(id: &str) -> Result<&'static BuiltIn> {
    let unknown = || Error::invalid(format!("there is no challenge \"{}\"", Error::excerpt(id)));
    ALL.iter().find(|challenge| challenge.id == id).ok_or_else(unknown)
}

fn cells_of<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Result<Cells> {
    pieces.into_iter().try_fold(Cells::default(), |all, &(rle, x, y)| {
        Ok(all.union(&format::read(rle.as_bytes())?.document.moment.cells.moved_to(&x.into(), &y.into())))
    })
}

impl BuiltIn {
    pub fn has_given_cells(&self) -> bool {
        self.given.is_some()
    }

    /// The given cells, and those of the solution if that is asked for.
    pub fn cells(&self, is_solution: bool) -> Result<Cells> {
        cells_of(self.given.iter().chain(is_solution.then_some(&self.solution)))
    }

    pub fn stage(&self) -> Rect {
        Rect::centred(self.room.0, self.room.1)
    }
}
