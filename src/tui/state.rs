//! The state that the bars, the panels and the mouse all work on.

use std::path::PathBuf;

use crossterm::event::Event;
use ratatui::layout::Size;

use super::colours::TerminalAbilities;
use super::picture::BoardPicture;
use super::play_plan::{PlayEnding, PlayPlan};
use super::player_thread::HostOrder;
use crate::format::input_file::FileVersion;
use crate::player::UnsavedEdit;
use crate::player::wire::{Catalogue, Request, Status};

/// A line of news or an error, which is shown over the board.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// The file that the board was last opened from or saved in.
pub struct CurrentFile {
    pub path: PathBuf,
    /// The generation that was saved in the file. Saving that generation again replaces the file unasked.
    pub saved_generation: Option<String>,
    /// The version of the file as the last save left it, since another program may change it.
    pub saved_version: Option<FileVersion>,
}

impl CurrentFile {
    pub fn opened(path: PathBuf) -> Self {
        Self { path, saved_generation: None, saved_version: None }
    }
}

/// What the player last said, and what the main loop is to do next.
#[derive(Default)]
pub struct AppState {
    pub abilities: TerminalAbilities,
    pub size: Size,
    pub catalogue: Option<Box<Catalogue>>,
    pub picture: Option<BoardPicture>,
    /// The notices, which are shown until the next key or click.
    pub notices: Vec<Notice>,
    /// The generation at which the program ends by itself, until the user takes over.
    pub last_generation: Option<String>,
    pub file: Option<CurrentFile>,
    pub unsaved: Option<UnsavedEdit>,
    /// The input that has come while quitting waits to learn of unsaved edits.
    pub input_while_quitting: Option<Vec<Event>>,

    // The remaining fields say what the main loop is to do next.
    pub orders: Vec<HostOrder>,
    pub clipboard: Option<Vec<u8>>,
    pub needs_frame: bool,
    pub wants_suspending: bool,
    pub wants_redrawing: bool,
    pub ending: Option<PlayEnding>,
}

impl AppState {
    pub fn new(plan: &PlayPlan, abilities: TerminalAbilities) -> Self {
        let last_generation = plan.last_generation.as_ref().map(ToString::to_string);
        let file = plan.file.clone().map(CurrentFile::opened);
        Self { abilities, last_generation, file, needs_frame: true, ..Self::default() }
    }

    pub fn status(&self) -> Option<&Status> {
        self.picture.as_ref().map(|picture| &picture.frame.status)
    }

    pub fn ask(&mut self, request: Request) {
        self.orders.push(HostOrder::Request(request));
    }

    pub fn show_notice(&mut self, text: &str) {
        self.notices.push(Notice { text: text.into(), is_error: false });
    }

    pub fn show_error(&mut self, text: &str) {
        self.notices.push(Notice { text: text.into(), is_error: true });
    }

    /// Ends the program, or asks first, once the player has said whether the keys so far left anything unsaved.
    pub fn quit(&mut self) {
        self.input_while_quitting = Some(Vec::new());
        self.orders.push(HostOrder::CatchUp);
    }

    /// Stops the program from ending by itself, since the user has taken over.
    pub fn play_on(&mut self) {
        if self.last_generation.take().is_some() {
            self.orders.push(HostOrder::PlayOn);
        }
    }
}
