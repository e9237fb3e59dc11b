//! Asking for a line of text, or for yes or no.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::field::Field;
use super::layout::{FRAME, frame, paragraph, write};
use crate::player::wire::Request;
use crate::tui::ink;
use crate::tui::programme::Ending;
use crate::tui::state::State;
use crate::tui::worker::Order;

const WIDTH: u16 = 58;

/// Either may lead to the other, as when a save would replace a file.
pub enum Dialog {
    Prompt(Prompt),
    Question(Question),
}

impl Dialog {
    /// Returns the dialog that is open afterwards.
    pub fn press(self, key: &str, state: &mut State) -> Option<Self> {
        match self {
            Self::Prompt(prompt) => prompt.press(key, state),
            Self::Question(question) => question.press(key, state),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Purpose {
    GoTo,
    Compare,
    Identify,
    Open,
    Save { then_quit: bool },
}

pub struct Prompt {
    purpose: Purpose,
    pub field: Field,
}

impl Prompt {
    pub fn new(purpose: Purpose, state: &State) -> Self {
        let offer = match (purpose, &state.file) {
            (Purpose::GoTo | Purpose::Open, _) => String::new(),
            (Purpose::Identify, _) => "1e6".into(),
            (Purpose::Compare, _) => "1000".into(),
            (Purpose::Save { .. }, Some((path, _))) => path.display().to_string(),
            (Purpose::Save { .. }, None) => "pattern.rle".into(),
        };
        Self { purpose, field: Field::offering(offer) }
    }

    fn press(mut self, key: &str, state: &mut State) -> Option<Dialog> {
        let text = self.field.text.trim().to_owned();
        if key != "Enter" || text.is_empty() {
            self.field.press(key);
            return Some(Dialog::Prompt(self));
        }
        match self.purpose {
            Purpose::GoTo => state.ask(Request::GoTo { generation: text }),
            Purpose::Compare => state.ask(Request::Compare { generations: text }),
            Purpose::Identify => state.ask(Request::Identify { budget: text }),
            Purpose::Open => state.orders.push(Order::Open(path_of(&text))),
            Purpose::Save { then_quit } => {
                let path = path_of(&text);
                if path.is_file() && state.file != Some((path.clone(), true)) {
                    return Some(Dialog::Question(Question::Replace { path, then_quit }));
                }
                save(path, then_quit, state);
            }
        }
        None
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let (title, verb, advice) = match self.purpose {
            Purpose::GoTo => ("Go to generation", "go", "Forwards or back: 300, 1e12 or 2^100."),
            Purpose::Compare => {
                ("Compare engines", "start", "Every engine runs this many generations from here.")
            }
            Purpose::Identify => {
                ("Identify", "start", "Follows the pattern for up to this many generations.")
            }
            Purpose::Open => ("Open", "open", "The path of a pattern file."),
            Purpose::Save { .. } => ("Save", "save", "The extension picks the format: .rle, .cells or .mc."),
        };
        let inside = frame(title, &[("Enter", verb), ("Esc", "cancel")], (WIDTH, 2), room, buffer);
        write(
            [Line::from_iter(self.field.spans(inside.width)), Line::styled(advice, ink::MUTED)],
            inside,
            buffer,
        );
    }
}

/// There is no shell here to expand `~`.
fn path_of(text: &str) -> PathBuf {
    let in_home = Path::new(text).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

fn save(path: PathBuf, then_quit: bool, state: &mut State) {
    state.orders.push(Order::Save(path));
    if then_quit {
        // If the save fails, the edits are still unsaved and the question comes back.
        state.quit();
    }
}

pub enum Question {
    Quit,
    QuitOverReplaced,
    Replace { path: PathBuf, then_quit: bool },
}

impl Question {
    fn press(self, key: &str, state: &mut State) -> Option<Dialog> {
        match (self, key.to_lowercase().as_str()) {
            (Self::Quit | Self::QuitOverReplaced, "y") => {
                (state.unsaved, state.ending) = (None, Some(Ending::Finished))
            }
            (Self::Quit, "s") => {
                return Some(Dialog::Prompt(Prompt::new(Purpose::Save { then_quit: true }, state)));
            }
            (Self::Quit | Self::QuitOverReplaced, "n") => {}
            (Self::Replace { path, then_quit }, "y") => save(path, then_quit, state),
            (Self::Replace { then_quit, .. }, "n") => {
                return Some(Dialog::Prompt(Prompt::new(Purpose::Save { then_quit }, state)));
            }
            (question, _) => return Some(Dialog::Question(question)),
        }
        None
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let (title, text, hints): (_, _, &[_]) = match self {
            Self::Quit => (
                "Unsaved edits",
                "Quit without saving?".into(),
                &[("y", "quit"), ("s", "save first"), ("n", "stay")],
            ),
            Self::QuitOverReplaced => (
                "Unsaved edits",
                "This board replaced a drawing that is not saved. Undo brings it back. Quit anyway?".into(),
                &[("y", "quit"), ("n", "stay")],
            ),
            Self::Replace { path, .. } => (
                "Save",
                format!("{} exists. Replace it?", path.display()),
                &[("y", "replace"), ("n", "rename")],
            ),
        };
        let lines = paragraph(&text, WIDTH.min(room.width.saturating_sub(FRAME.0)), ink::TEXT);
        let inside = frame(title, hints, (WIDTH, lines.len() as u16), room, buffer);
        write(lines, inside, buffer);
    }
}
