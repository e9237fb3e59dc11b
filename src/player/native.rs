//! What a front in the same process may ask for besides requests.

use num_bigint::BigUint;

use super::Player;
use crate::format::Document;

impl Player {
    /// The viewport counts braille dots, [`super::CHARACTER`] to a character.
    pub fn use_characters(&mut self) {
        self.sight.camera.is_stepwise = true;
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

    /// If cells were changed by hand in this round: a number for the latest change, which undo and redo
    /// bring back too, and the board as the user left it, before it ran on.
    pub fn last_edit(&mut self) -> Option<(u32, Document)> {
        let round = self.simulation.round();
        let moment = round.timeline.edits().last().unwrap_or(&round.timeline.start);
        Some((round.last_edit?, round.document_at(moment)))
    }
}
