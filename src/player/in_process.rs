//! What a front in the same process may ask for besides requests.

use super::Player;
use super::opening::IncomingPattern;
use crate::Result;
use crate::format::{self, Document};

/// A drawing that is in no file, as the user left it before it ran on.
pub struct UnsavedEdit {
    pub document: Document,
    /// Whether the drawing is still the board's round.
    pub is_on_board: bool,
}

impl Player {
    /// Returns the rules and the memory with which the front is to read a file.
    pub fn reading(&self) -> format::ReadOptions<'_> {
        self.bench.reading()
    }

    /// Starts a new round from a file that the front has read.
    pub fn open_loaded(&mut self, loaded: format::Loaded) -> Result<()> {
        self.end_drafts();
        self.open(IncomingPattern::file(loaded)).map(|replies| self.send(Ok(replies)))
    }

    /// Offers the patterns of a file that the front has read.
    pub fn offer_choice(&mut self, choice: super::PatternChoice) {
        let offer = self.offer(choice);
        self.send(Ok(vec![offer]));
    }

    /// Makes the viewport count braille dots, [`super::CHARACTER`] to a character. No script then makes a run loop.
    pub fn use_characters(&mut self) {
        self.playback.may_loop = false;
        self.view.use_characters();
    }

    /// Starts to run at `speed` generations a second, and does not stop for a board that has settled.
    pub fn autoplay(&mut self, speed: f64) {
        self.playback.start_at(speed, self.bench.generation());
        self.playback.auto_stop = false;
    }

    /// Makes a run stop at a generation that is not behind the board, or go on for ever.
    pub fn stop_at(&mut self, generation: Option<num_bigint::BigUint>) {
        self.playback.last_generation = generation;
    }

    /// Returns the board as it is or as it was at its last edit, and its edition if that board holds all the edits.
    pub fn document_to_save(&mut self, at_last_edit: bool) -> (Document, Option<u32>) {
        let round = self.bench.finished_round();
        let round = if at_last_edit { &round.at_last_edit() } else { round };
        (round.document(), (!round.has_edit_ahead()).then_some(round.edition))
    }

    /// Returns the latest drawing, on the board or within reach of undo, whose edition is not among the `saved` ones.
    pub fn unsaved_edit(&mut self, saved: &[u32]) -> Option<UnsavedEdit> {
        let on_board = self.bench.finished_round().id;
        let round = self.bench.drawings().find(|round| !saved.contains(&round.edition))?;
        Some(UnsavedEdit { document: round.at_last_edit().document(), is_on_board: round.id == on_board })
    }
}
