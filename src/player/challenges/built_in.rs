//! Short tasks for a newcomer, each with a board to start from, a hint and a solution.

use std::sync::Arc;

use super::judge::Goal;
use super::{Challenge, ChallengeDefinition};
use crate::cells::{Cells, Rect};
use crate::format;
use crate::player::wire::ChallengeText;
use crate::{Error, Result};

/// Cells as RLE, and the place of their top left corner.
pub struct PlacedRle {
    rle: &'static str,
    x: i32,
    y: i32,
}

/// A challenge that comes with gol. It is in Life on the infinite plane.
pub struct BuiltInChallenge {
    /// The id, which never changes, since links and stored progress hold it.
    pub id: &'static str,
    title: &'static str,
    task: &'static str,
    pub hint: &'static str,
    goal: Goal,
    given: Option<PlacedRle>,
    /// The cells that solve the challenge when they are added to the given ones.
    pub solution: PlacedRle,
    /// The width and height of the area that an attempt needs.
    room: (u8, u8),
}

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

const ON_EMPTY_BOARD: BuiltInChallenge = BuiltInChallenge {
    id: "",
    title: "",
    task: "",
    hint: "",
    goal: Goal::Still,
    given: None,
    solution: PlacedRle { rle: "!", x: 0, y: 0 },
    room: (11, 9),
};

static ALL: [BuiltInChallenge; 8] = [
    BuiltInChallenge {
        id: "still",
        title: "Never changes",
        task: "Draw something that stays exactly as it is.",
        hint: "Each live cell needs two or three live neighbours. Four cells are enough.",
        goal: Goal::Still,
        solution: PlacedRle { rle: "2o$2o!", x: -1, y: -1 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "blink",
        title: "Blinks",
        task: "Draw something that changes, and then comes back as it was.",
        hint: "Three cells are enough. Try a straight line.",
        goal: Goal::Blinks,
        solution: PlacedRle { rle: "3o!", x: -1, y: 0 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "fade",
        title: "Fades away",
        task: "Draw five cells that die out, but take at least three generations to do it.",
        hint: "A slanting line loses a cell from each end in every generation.",
        goal: Goal::Fades { cells: 5, generations: 3 },
        solution: PlacedRle { rle: "o$bo$2bo$3bo$4bo!", x: -2, y: -2 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "grow",
        title: "Four into twelve",
        task: "Draw four cells that end up as twelve.",
        hint: "Try the shapes of Tetris. One of them is a letter.",
        goal: Goal::Grows { cells: 4, into: 12 },
        solution: PlacedRle { rle: "3o$bo!", x: -1, y: -1 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "travel",
        title: "Travels",
        task: "Draw something that moves across the board and keeps its shape.",
        hint: "Five cells in a 3×3 square: the bottom row, one above its end, and one in the top row.",
        goal: Goal::Travels,
        solution: PlacedRle { rle: "bo$2bo$3o!", x: -1, y: -1 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "last",
        title: "A long life",
        task: "Draw five cells that last 100 generations before they settle or repeat.",
        hint: "Keep them joined side to side in a 3×3 square, and make them lopsided.",
        goal: Goal::Lasts { cells: 5, generations: 100 },
        solution: PlacedRle { rle: "b2o$2o$bo!", x: -1, y: -1 },
        ..ON_EMPTY_BOARD
    },
    BuiltInChallenge {
        id: "crash",
        title: "Leave no trace",
        task: "Put something in this glider's way, so that nothing is left of either.",
        hint: "Try a 2×2 block down and to the right. If bits remain, Reset and move it by one cell.",
        goal: Goal::Vanishes,
        given: Some(PlacedRle { rle: "bo$2bo$3o!", x: -5, y: -5 }),
        solution: PlacedRle { rle: "2o$2o!", x: 2, y: 3 },
        room: (15, 13),
    },
    BuiltInChallenge {
        id: "gun",
        title: "Stop the stream",
        task: "Stop this gun's gliders from getting away, without breaking the gun.",
        hint: "Stamp an Eater from Patterns in their path. It must be exactly in line, as at x 16, y 9.",
        goal: Goal::StopsGun,
        given: Some(PlacedRle { rle: GUN, x: -19, y: -12 }),
        solution: PlacedRle { rle: "2o$obo$2bo$2b2o!", x: 14, y: 7 },
        room: (42, 28),
    },
];

pub fn texts() -> Vec<ChallengeText> {
    ALL.iter().map(|&BuiltInChallenge { id, title, task, .. }| ChallengeText { id, title, task }).collect()
}

impl PlacedRle {
    pub fn cells(&self) -> Result<Cells> {
        Ok(format::read(self.rle.as_bytes())?.document.moment.cells.moved_to(&self.x.into(), &self.y.into()))
    }
}

impl Challenge {
    pub fn built_in(id: &str) -> Result<Arc<Self>> {
        let unknown = || Error::invalid(format!("there is no challenge \"{}\"", Error::excerpt(id)));
        let built_in = ALL.iter().find(|challenge| challenge.id == id).ok_or_else(unknown)?;
        Ok(Arc::new(Self {
            title: built_in.title.into(),
            task: built_in.task.into(),
            goal: built_in.goal.clone(),
            given: built_in.given.as_ref().map(PlacedRle::cells).transpose()?.unwrap_or_default().into(),
            drawing_area: Rect::centred(built_in.room.0, built_in.room.1),
            target: None,
            definition: ChallengeDefinition::BuiltIn(built_in),
        }))
    }
}
