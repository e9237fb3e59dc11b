//! Short tasks for a newcomer, each with a board to start from, a hint and a solution.

mod judge;

use super::opening::Incoming;
use super::wire::ChallengeText;
use super::workbench::Round;
use crate::analysis::job::Job;
use crate::format::{self, Document, Loaded};
use crate::pattern::{Pattern, Rect};
use crate::universe::Settings;
use crate::{Error, Result};
use judge::Goal;
pub use judge::Verdict;

/// Cells as RLE, and where their top left corner goes.
type Piece = (&'static str, i32, i32);

pub struct Challenge {
    /// Links and stored progress hold the id, so it never changes.
    pub text: ChallengeText,
    goal: Goal,
    given: Option<Piece>,
    /// What is added to the given cells.
    solution: Piece,
    /// The width and height of the room that it needs.
    room: (u8, u8),
}

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

const fn on_empty_board(text: ChallengeText, goal: Goal, solution: Piece) -> Challenge {
    Challenge { text, goal, given: None, solution, room: (11, 9) }
}

static ALL: [Challenge; 8] = [
    on_empty_board(
        ChallengeText {
            id: "still",
            title: "Never changes",
            task: "Draw something that stays exactly as it is.",
            hint: "Each live cell needs two or three live neighbours. Four cells are enough.",
        },
        Goal::Still,
        ("2o$2o!", -1, -1),
    ),
    on_empty_board(
        ChallengeText {
            id: "blink",
            title: "Blinks",
            task: "Draw something that changes, and then comes back as it was.",
            hint: "Three cells are enough. Try a straight line.",
        },
        Goal::Blinks,
        ("3o!", -1, 0),
    ),
    on_empty_board(
        ChallengeText {
            id: "fade",
            title: "Fades away",
            task: "Draw five cells that die out, but take at least three generations to do it.",
            hint: "A slanting line loses a cell from each end in every generation.",
        },
        Goal::Fades { cells: 5, generations: 3 },
        ("o$bo$2bo$3bo$4bo!", -2, -2),
    ),
    on_empty_board(
        ChallengeText {
            id: "grow",
            title: "Four into twelve",
            task: "Draw four cells that end up as twelve.",
            hint: "Try the shapes of Tetris. One of them is a letter.",
        },
        Goal::Grows { cells: 4, into: 12 },
        ("3o$bo!", -1, -1),
    ),
    on_empty_board(
        ChallengeText {
            id: "travel",
            title: "Travels",
            task: "Draw something that moves across the board and keeps its shape.",
            hint: "Five cells in a 3×3 square: the bottom row, one above its end, and one in the top row.",
        },
        Goal::Travels,
        ("bo$2bo$3o!", -1, -1),
    ),
    on_empty_board(
        ChallengeText {
            id: "last",
            title: "A long life",
            task: "Draw five cells that last 100 generations before they settle or repeat.",
            hint: "Keep them joined side to side in a 3×3 square, and make them lopsided.",
        },
        Goal::Lasts { cells: 5, generations: 100 },
        ("b2o$2o$bo!", -1, -1),
    ),
    Challenge {
        text: ChallengeText {
            id: "crash",
            title: "Leave no trace",
            task: "Put something in this glider's way, so that nothing is left of either.",
            hint: "Try a 2×2 block down and to the right. If bits remain, Reset and move it by one cell.",
        },
        goal: Goal::Vanishes,
        given: Some(("bo$2bo$3o!", -5, -5)),
        solution: ("2o$2o!", 2, 3),
        room: (15, 13),
    },
    Challenge {
        text: ChallengeText {
            id: "gun",
            title: "Stop the stream",
            task: "Stop this gun's gliders from getting away, without breaking the gun.",
            hint: "Run it to see their path, then stamp an Eater from Patterns on it. One cell off is too far.",
        },
        goal: Goal::StopsGun,
        given: Some((GUN, -19, -12)),
        solution: ("2o$obo$2bo$2b2o!", 14, 7),
        room: (42, 28),
    },
];

pub fn texts() -> Vec<ChallengeText> {
    ALL.iter().map(|challenge| challenge.text).collect()
}

pub fn find(id: &str) -> Result<&'static Challenge> {
    let unknown = || Error::invalid(format!("there is no challenge \"{}\"", Error::excerpt(id)));
    ALL.iter().find(|challenge| challenge.text.id == id).ok_or_else(unknown)
}

fn cells_of<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Result<Pattern> {
    pieces.into_iter().try_fold(Pattern::default(), |all, &(rle, x, y)| {
        Ok(all.union(&format::read(rle.as_bytes())?.document.moment.pattern.moved_to(&x.into(), &y.into())))
    })
}

impl Challenge {
    /// It is in Life on the infinite plane, whatever the user has chosen.
    pub fn board(&self, is_solution: bool) -> Result<Incoming> {
        let cells = cells_of(self.given.iter().chain(is_solution.then_some(&self.solution)))?;
        let name = format!("{}{}", self.text.title, if is_solution { ": a solution" } else { "" });
        let document = Document { name: Some(name), ..Document::untitled(cells) };
        Ok(Incoming::file(Loaded { document, positioned: true, ..Loaded::default() }))
    }

    pub fn stage(&self) -> Rect {
        Rect::centred(self.room.0, self.room.1)
    }

    pub fn judge(&self, round: &Round, settings: Settings) -> Result<Job<Result<Verdict>>> {
        judge::judge(self.goal, cells_of(&self.given)?, round, settings)
    }
}
