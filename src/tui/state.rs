//! What the player last said, and what is to be done next. The bars, the panels and the mouse all work on this.

use std::path::PathBuf;

use crossterm::event::Event;
use ratatui::layout::Size;

use super::ink::Abilities;
use super::picture::Picture;
use super::programme::{Ending, Programme};
use super::worker::Order;
use crate::format::input_file::FileStamp;
use crate::player::Edit;
use crate::player::wire::{Catalogue, Request, Status};

pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// The file that the board was last opened from or saved in.
pub struct CurrentFile {
    pub path: PathBuf,
    /// The generation that was saved in the file. Saving that generation again replaces the file unasked.
    pub saved_generation: Option<String>,
    /// The stamp of the file as the last save left it, since another program may change it.
    pub saved_stamp: Option<FileStamp>,
}

impl CurrentFile {
    pub fn opened(path: PathBuf) -> Self {
        Self { path, saved_generation: None, saved_stamp: None }
    }
}

#[derive(Default)]
pub struct State {
    pub abilities: Abilities,
    pub size: Size,
    pub catalogue: Option<Box<Catalogue>>,
    pub picture: Option<Picture>,
    /// Shown until the next key or click.
    pub notices: Vec<Notice>,
    /// Where the program ends by itself, until the user takes over.
    pub last_generation: Option<String>,
    pub file: Option<CurrentFile>,
    pub unsaved: Option<Edit>,
    /// While quitting waits to learn of unsaved edits: the input that has come since.
    pub held: Option<Vec<Event>>,

    // What the loop around the app is to do next.
    pub orders: Vec<Order>,
    pub clipboard: Option<Vec<u8>>,
    pub needs_frame: bool,
    pub wants_suspending: bool,
    pub wants_redrawing: bool,
    pub ending: Option<Ending>,
}

impl State {
    pub fn new(programme: &Programme, abilities: Abilities) -> Self {
        let last_generation = programme.last_generation.as_ref().map(ToString::to_string);
        let file = programme.file.clone().map(CurrentFile::opened);
        Self { abilities, last_generation, file, needs_frame: true, ..Self::default() }
    }

    pub fn status(&self) -> Option<&Status> {
        self.picture.as_ref().map(|picture| &picture.frame.status)
    }

    pub fn ask(&mut self, request: Request) {
        self.orders.push(Order::Request(request));
    }

    pub fn tell(&mut self, text: &str) {
        self.notices.push(Notice { text: text.into(), is_error: false });
    }

    pub fn complain(&mut self, text: &str) {
        self.notices.push(Notice { text: text.into(), is_error: true });
    }

    /// Ends, or asks first, once the player has said whether the keys so far left anything unsaved.
    pub fn quit(&mut self) {
        self.held = Some(Vec::new());
        self.orders.push(Order::CatchUp);
    }

    /// From now on the program no longer ends by itself.
    pub fn take_over(&mut self) {
        if self.last_generation.take().is_some() {
            self.orders.push(Order::PlayOn);
        }
    }
}
