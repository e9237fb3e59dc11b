//! Asking for a line of text, or for yes or no.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::completion::{complete, path_of};
use super::field::TextField;
use super::layout::{FRAME, frame, paragraph, write};
use super::paste_box::PasteBox;
use crate::format::Format;
use crate::player::Command;
use crate::player::wire::Request;
use crate::storage;
use crate::tui::colours;
use crate::tui::play_plan::PlayEnding;
use crate::tui::player_thread::HostOrder;
use crate::tui::state::{AppState, CurrentFile};

const WIDTH: u16 = 58;
const MOST_CANDIDATE_LINES: usize = 8;

/// A panel that asks the user for something. One dialog may lead to another, as when a save would replace a file.
pub enum Dialog {
    Prompt(Prompt),
    PasteBox(PasteBox),
    Confirmation(Confirmation),
}

impl Dialog {
    /// Takes a key, and returns the dialog that is open afterwards.
    pub fn press(self, key: &str, state: &mut AppState) -> Option<Self> {
        match self {
            Self::Prompt(prompt) => prompt.press(key, state),
            Self::PasteBox(paste_box) => paste_box.press(key, state).map(Self::PasteBox),
            Self::Confirmation(question) => question.press(key, state),
        }
    }
}

/// What a prompt's text is for.
#[derive(Clone, Copy)]
pub enum PromptPurpose {
    GoTo,
    GoToCell,
    Compare,
    Identify,
    Message,
    Oscillator,
    Ship,
    BuildOscillator,
    BuildGun,
    CloseLoop,
    TestPeriod,
    Open,
    Save { then_quit: bool },
}

/// A dialog that asks for one line of text.
#[derive(Clone)]
pub struct Prompt {
    purpose: PromptPurpose,
    pub field: TextField,
    /// The names that Tab last found, unless it found just one.
    candidates: Option<Vec<String>>,
}

impl Prompt {
    pub fn new(purpose: PromptPurpose, state: &AppState) -> Self {
        let offer = match (purpose, &state.file) {
            (PromptPurpose::Oscillator, _) => "3".into(),
            (PromptPurpose::Ship, _) => "2c/4".into(),
            (PromptPurpose::Identify, _) => "1e6".into(),
            (PromptPurpose::Compare, _) => "1000".into(),
            (PromptPurpose::Save { .. }, Some(CurrentFile { path, .. })) => {
                // A board may come from an image, or another file of a kind that gol does not write.
                let is_written =
                    storage::format_extension(path).is_none_or(|it| Format::from_extension(&it).is_some());
                if is_written { path.clone() } else { path.with_extension("rle") }.display().to_string()
            }
            (PromptPurpose::Save { .. }, None) => "pattern.rle".into(),
            _ => String::new(),
        };
        Self { purpose, field: TextField::offering(offer), candidates: None }
    }

    fn takes_path(&self) -> bool {
        matches!(self.purpose, PromptPurpose::Open | PromptPurpose::Save { .. })
    }

    fn press(mut self, key: &str, state: &mut AppState) -> Option<Dialog> {
        let text = self.field.text.trim().to_owned();
        self.candidates = None;
        if key == "Tab" && self.takes_path() {
            let (completed, names) = complete(&self.field.text);
            (self.field, self.candidates) = (
                TextField { text: completed, is_offer: false },
                Some(names).filter(|names| names.len() != 1),
            );
        }
        if key != "Enter" || text.is_empty() {
            self.field.press(key);
            return Some(Dialog::Prompt(self));
        }
        match self.purpose {
            PromptPurpose::GoTo => state.ask(Request::GoTo { generation: text }),
            PromptPurpose::Compare => state.ask(Request::Compare { generations: text }),
            PromptPurpose::Identify => state.ask(Request::Identify { budget: text }),
            PromptPurpose::Message => state.ask(Request::WriteMessage { words: text }),
            PromptPurpose::Oscillator => state.ask(Request::FillWithOscillator { period: text }),
            PromptPurpose::Ship => state.ask(Request::FillWithShip { speed: text }),
            PromptPurpose::GoToCell => state.ask(Request::GoToCell { place: text }),
            PromptPurpose::BuildOscillator => state.ask(Request::BuildOscillator { period: text }),
            PromptPurpose::BuildGun => state.ask(Request::BuildGun { period: text }),
            PromptPurpose::CloseLoop => state.ask(Request::CloseLoop { period: text }),
            PromptPurpose::TestPeriod => state.ask(Request::TestPeriod { period: text }),
            PromptPurpose::Open => state.orders.push(HostOrder::Open(path_of(&text))),
            PromptPurpose::Save { then_quit } => {
                let path = path_of(&text);
                let generation = match &state.unsaved {
                    Some(edit) if then_quit => edit.document.moment.generation.to_string(),
                    _ => state.status().map(|status| status.generation.clone()).unwrap_or_default(),
                };
                // A trial run must not silently take the place of the design that it began from.
                let is_own = state.file.as_ref().is_some_and(|file| {
                    (&file.path, file.saved_generation.as_ref()) == (&path, Some(&generation))
                        && file.saved_version == storage::file_version(&path)
                });
                if path.is_file() && !is_own {
                    return Some(Dialog::Confirmation(Confirmation::Replace { path, generation, then_quit }));
                }
                save(path, then_quit, false, state);
            }
        }
        None
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let (title, verb, advice) = match self.purpose {
            PromptPurpose::GoTo => ("Go to generation", "go", "Forwards or back: 300, 1e12 or 2^100."),
            PromptPurpose::Compare => {
                ("Compare engines", "start", "Every engine runs this many generations from here.")
            }
            PromptPurpose::Identify => {
                ("Identify", "start", "Follows the pattern for up to this many generations.")
            }
            PromptPurpose::Message => {
                ("Write a message", "hide it", "A word or two, for the cells to become.")
            }
            PromptPurpose::Oscillator => ("Find an oscillator", "find", "Its period. Up to 5 is quick."),
            PromptPurpose::Ship => {
                ("Find a spaceship", "find", "Its speed, such as 2c/4, c/3 or c/4 diagonal.")
            }
            PromptPurpose::GoToCell => ("Go to a cell", "go", "Its x and its y, such as 40, -26."),
            PromptPurpose::BuildOscillator => {
                ("Build an oscillator", "build", "Its period, such as 19 or 2027.")
            }
            PromptPurpose::BuildGun => ("Build a gun", "build", "Its period, from 78 up."),
            PromptPurpose::CloseLoop => ("Close the loop", "close it", "Its period, from 43 up."),
            PromptPurpose::TestPeriod => {
                ("Test a period", "test", "The period that the pattern should have.")
            }
            PromptPurpose::Open => ("Open", "open", "The path of a pattern file."),
            PromptPurpose::Save { then_quit: true } => {
                ("Save", "save", "Saves the board as it was at your last edit.")
            }
            PromptPurpose::Save { .. } => {
                ("Save", "save", "The extension picks the format: .rle, .cells or .mc.")
            }
        };
        let width = WIDTH.min(room.width.saturating_sub(FRAME.0));
        let mut below = match &self.candidates {
            None => vec![Line::styled(advice, colours::MUTED)],
            Some(names) if names.is_empty() => vec![Line::styled("No file begins so.", colours::MUTED)],
            Some(names) => paragraph(&names.join("  "), width, colours::KEY),
        };
        if below.len() > MOST_CANDIDATE_LINES {
            below.splice(MOST_CANDIDATE_LINES - 1.., [Line::styled("and more", colours::MUTED)]);
        }
        let hints = [("Tab", "complete"), ("Enter", verb), ("Esc", "cancel")];
        let size = (WIDTH, 1 + below.len() as u16);
        let inside = frame(title, &hints[usize::from(!self.takes_path())..], size, room, buffer);
        write([Line::from_iter(self.field.spans(inside.width))].into_iter().chain(below), inside, buffer);
    }
}

fn save(path: PathBuf, then_quit: bool, force: bool, state: &mut AppState) {
    state.orders.push(HostOrder::Save { path, at_last_edit: then_quit, force });
    if then_quit {
        // If the save fails, the edits are still unsaved and the question comes back.
        state.quit();
    }
}

/// A dialog that is answered with one key.
pub enum Confirmation {
    Quit,
    QuitOverReplaced,
    Replace {
        path: PathBuf,
        generation: String,
        then_quit: bool,
    },
    /// Whether to save although that destroys something.
    Force {
        path: PathBuf,
        then_quit: bool,
        objection: String,
    },
    /// The player's question about a paste.
    Stamp {
        text: String,
        anyway: &'static str,
    },
}

impl Confirmation {
    fn press(self, key: &str, state: &mut AppState) -> Option<Dialog> {
        match (self, key.to_lowercase().as_str()) {
            (Self::Quit | Self::QuitOverReplaced, "y") => {
                (state.unsaved, state.ending) = (None, Some(PlayEnding::Finished))
            }
            (Self::Quit, "s") => {
                return Some(Dialog::Prompt(Prompt::new(PromptPurpose::Save { then_quit: true }, state)));
            }
            (Self::Quit | Self::QuitOverReplaced, "n") => {}
            (Self::Replace { path, then_quit, .. }, "y") => save(path, then_quit, false, state),
            (Self::Force { path, then_quit, .. }, "f") => save(path, then_quit, true, state),
            (Self::Replace { then_quit, .. } | Self::Force { then_quit, .. }, "n") => {
                return Some(Dialog::Prompt(Prompt::new(PromptPurpose::Save { then_quit }, state)));
            }
            (Self::Stamp { .. }, "s") => state.ask(Request::Command { command: Command::StampAnyway }),
            (Self::Stamp { .. }, "o") => state.ask(Request::Command { command: Command::OpenInstead }),
            (question, _) => return Some(Dialog::Confirmation(question)),
        }
        None
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let anyway =
            if let Self::Stamp { anyway, .. } = self { anyway.to_lowercase() } else { String::new() };
        let (title, text, hints): (_, _, &[_]) = match self {
            Self::Stamp { text, .. } => (
                "Add this pattern?",
                text.clone(),
                &[("s", &*anyway), ("o", "open instead"), ("Esc", "cancel")],
            ),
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
            Self::Force { objection, .. } => {
                ("Save", format!("{objection}."), &[("f", "force it"), ("n", "rename")])
            }
            Self::Replace { path, generation, .. } => (
                "Save",
                format!("{} exists. Replace it with generation {generation}?", path.display()),
                &[("y", "replace"), ("n", "rename")],
            ),
        };
        let lines = paragraph(&text, WIDTH.min(room.width.saturating_sub(FRAME.0)), colours::TEXT);
        let inside = frame(title, hints, (WIDTH, lines.len() as u16), room, buffer);
        write(lines, inside, buffer);
    }
}
