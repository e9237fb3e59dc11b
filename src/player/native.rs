//! What a front in the same process may ask for besides requests.

use num_bigint::BigUint;

use super::Player;
use crate::format::Document;

pub struct Edit {
    /// Tells it from every other. Undo and redo bring it back too.
    pub number: u32,
    /// The board as the user left it, before it ran on.
    pub document: Document,
    /// False once another round has taken its place.
    pub is_on_board: bool,
}

impl Player {
    /// The viewport counts braille dots, [`super::CHARACTER`] to a character.
    pub fn use_characters(&mut self) {
        self.view.camera.is_stepwise = true;
    }

    /// Starts to run at `speed` generations a second, and does not stop for a board that has settled.
    pub fn autoplay(&mut self, speed: f64) {
        self.start();
        self.play.pace.begin_at(speed, (self.clock)());
        self.play.runs_on = true;
    }

    /// Makes a run stop at a generation that is not behind the board, or go on for ever.
    pub fn stop_at(&mut self, generation: Option<BigUint>) {
        self.play.last_generation = generation;
    }

    pub fn document(&mut self) -> Document {
        self.simulation.round().document()
    }

    /// The latest change of cells by hand, in this round or in one that undo can bring back.
    pub fn last_edit(&mut self) -> Option<Edit> {
        let current = self.simulation.round();
        let round = [current].into_iter().chain(self.undo.past()).find(|round| round.last_edit.is_some())?;
        let moment = round.timeline.edits().last().unwrap_or(&round.timeline.start);
        Some(Edit {
            number: round.last_edit?,
            document: round.document_at(moment),
            is_on_board: current.last_edit.is_some(),
        })
    }
}
