//! The editor's own state: what the player last said, the open panel, and where each key goes.

use std::path::PathBuf;

use crossterm::event::{Event, KeyModifiers};
use ratatui::layout::Size;

use super::ink::Abilities;
use super::keys::{self, Action};
use super::mouse::Mouse;
use super::panels::{Panel, Picker, Prompt, Purpose, Question, Reader, SettingsPanel, Topic};
use super::picture::Picture;
use super::screen::Regions;
use super::worker::{Order, Report};
use super::{Ending, Programme};
use crate::player::wire::{Catalogue, Reply, Request, Status, Viewport};
use crate::player::{CHARACTER, Command, Edit, Message};

pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub abilities: Abilities,
    pub size: Size,
    pub catalogue: Option<Box<Catalogue>>,
    pub picture: Option<Picture>,
    pub panel: Option<Panel>,
    /// Shown until the next key or click.
    pub notices: Vec<Notice>,
    pub mouse: Mouse,
    /// Where the program ends by itself, until the user takes over.
    pub last_generation: Option<String>,
    /// The file last opened or saved, and whether it was saved, so that it may be replaced unasked.
    pub file: Option<(PathBuf, bool)>,
    pub unsaved: Option<Edit>,
    /// While quitting waits to learn of unsaved edits: the input that has come since.
    held: Option<Vec<Event>>,

    // What the loop around the app is to do next.
    pub orders: Vec<Order>,
    pub clipboard: Option<Vec<u8>>,
    pub needs_frame: bool,
    pub wants_suspending: bool,
    pub wants_redrawing: bool,
    pub ending: Option<Ending>,
}

impl App {
    pub fn new(programme: &Programme, abilities: Abilities) -> Self {
        Self {
            abilities,
            size: Size::ZERO,
            catalogue: None,
            picture: None,
            panel: None,
            notices: Vec::new(),
            mouse: Mouse::default(),
            last_generation: programme.last_generation.as_ref().map(ToString::to_string),
            file: programme.file.clone().map(|path| (path, false)),
            unsaved: None,
            held: None,
            orders: Vec::new(),
            clipboard: None,
            needs_frame: true,
            wants_suspending: false,
            wants_redrawing: false,
            ending: None,
        }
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

    /// Says whether the size is new.
    pub fn resize(&mut self, size: Size) -> bool {
        let is_new = std::mem::replace(&mut self.size, size) != size;
        if is_new {
            let board = Regions::of(size).board;
            let dots = |characters: u16, each: f64| u32::from(characters) * each as u32;
            let (width, height) = (dots(board.width, CHARACTER.0), dots(board.height, CHARACTER.1));
            self.ask(Request::Viewport(Viewport { width, height, density: 1.0 }));
        }
        is_new
    }

    pub fn hear(&mut self, report: Report) {
        match report {
            // Edits that were given up stay given up.
            _ if self.ending == Some(Ending::Finished) => {}
            Report::Message(message) => self.read(message),
            Report::Unsaved(edit) => self.unsaved = edit,
            Report::Opened(path) => self.file = Some((path, false)),
            Report::Saved(path) => self.file = Some((path, true)),
            Report::CaughtUp => {
                let held = self.held.take().unwrap_or_default();
                match &self.unsaved {
                    _ if self.ending.is_some() => {}
                    Some(edit) if edit.is_on_board => self.panel = Some(Panel::Question(Question::Quit)),
                    Some(_) => self.panel = Some(Panel::Question(Question::QuitOverReplaced)),
                    None => self.ending = Some(Ending::Finished),
                }
                held.into_iter().for_each(|event| self.handle(event));
            }
        }
    }

    fn read(&mut self, Message { reply, payload }: Message) {
        match reply {
            Reply::Catalogue(catalogue) => self.catalogue = Some(catalogue),
            Reply::Frame(frame) => {
                if self.last_generation.as_ref() == Some(&frame.status.generation) {
                    self.ending.get_or_insert(Ending::Finished);
                }
                (self.picture, self.needs_frame) = (Some(Picture::new(*frame, payload)), true);
            }
            Reply::Notice { text, is_error } => self.notices.push(Notice { text, is_error }),
            Reply::Copied => {
                self.clipboard = Some(payload);
                self.tell(&format!(
                    "Copied. {} pastes it here.",
                    keys::key_for(Action::Player(Command::Paste))
                ));
            }
            Reply::Comparison(comparison) => self.show(Topic::Comparison(comparison)),
            Reply::Identified { text, is_unknown } => self.show(Topic::Identity { text, is_unknown }),
            // Answers to requests that only the page makes.
            _ => {}
        }
    }

    pub fn handle(&mut self, event: Event) {
        let key = event.as_key_event().and_then(keys::name);
        if self.ending.is_some() {
            return;
        }
        if key.as_deref().and_then(keys::action_of) == Some(Action::Interrupt) {
            return self.act(Action::Interrupt);
        }
        if let Some(held) = &mut self.held {
            return held.push(event);
        }
        match (event, key) {
            (Event::Key(event), Some(key)) => {
                // That is how a key arrives when it follows Esc closely.
                if event.modifiers & (KeyModifiers::ALT | KeyModifiers::CONTROL) == KeyModifiers::ALT {
                    self.press("Escape");
                }
                self.press(&key);
            }
            (Event::Mouse(event), _) => self.point(event),
            (Event::Paste(text), _) => self.paste(&text),
            _ => {}
        }
    }

    pub fn press(&mut self, key: &str) {
        self.notices.clear();
        if let Some(panel) = self.panel.take() {
            self.panel = panel.press(key, self);
        } else if let Some(action) = keys::action_of(key) {
            self.act(action);
        }
    }

    fn paste(&mut self, text: &str) {
        self.notices.clear();
        if !self.panel.as_mut().is_some_and(|panel| panel.paste(text)) {
            self.panel = None;
            self.take_over();
            // Terminals turn line ends into carriage returns.
            self.ask(Request::Paste { text: text.replace("\r\n", "\n").replace('\r', "\n") });
        }
    }

    fn act(&mut self, action: Action) {
        if !only_watches(action) {
            self.take_over();
        }
        match action {
            Action::Player(Command::ShowPatterns) => self.panel = Some(Panel::Picker(Picker::default())),
            Action::Player(Command::ShowSettings) => {
                self.panel = Some(Panel::Settings(SettingsPanel::default()))
            }
            Action::Player(Command::ShowGoTo) => self.prompt(Purpose::GoTo),
            Action::Player(Command::ShowHelp) => self.show(Topic::Help),
            Action::Player(command) => self.ask(Request::Command { command }),
            Action::Open => self.prompt(Purpose::Open),
            Action::Save => self.prompt(Purpose::Save { then_quit: false }),
            Action::Compare => self.prompt(Purpose::Compare),
            Action::About => self.show(Topic::About),
            Action::FullSpeed => self.ask(Request::Speed { rate: None }),
            Action::Redraw => self.wants_redrawing = true,
            Action::Suspend => self.wants_suspending = true,
            Action::Quit => self.quit(),
            Action::Interrupt => self.ending = Some(Ending::Interrupted),
        }
    }

    fn prompt(&mut self, purpose: Purpose) {
        self.panel = Some(Panel::Prompt(Prompt::new(purpose, self)));
    }

    fn show(&mut self, topic: Topic) {
        self.panel = Some(Panel::Reader(Reader::new(topic)));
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

/// Whether it changes no more than the view or the speed.
fn only_watches(action: Action) -> bool {
    use Command::{
        Down, Faster, Fit, KeepFitting, Left, NextTheme, Right, Slower, Teach, Up, ZoomIn, ZoomOut,
    };
    matches!(
        action,
        Action::Player(
            Faster
                | Slower
                | ZoomIn
                | ZoomOut
                | Left
                | Right
                | Up
                | Down
                | Fit
                | KeepFitting
                | Teach
                | NextTheme
        ) | Action::FullSpeed
            | Action::Redraw
            | Action::Suspend
            | Action::Quit
            | Action::Interrupt
    )
}
