//! The panels that open over the board and take the keyboard while they do.

mod card;
mod completion;
mod field;
mod help;
mod layout;
mod paste_box;
mod picker;
mod prompt;
mod reader;
mod settings;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::state::State;
pub use card::Card;
pub use paste_box::PasteBox;
pub use picker::Picker;
pub use prompt::{Dialog, Prompt, Purpose, Question};
pub use reader::{Reader, Topic};
pub use settings::SettingsPanel;

pub enum Panel {
    Picker(Picker),
    Dialog(Dialog),
    Reader(Reader),
    Settings(SettingsPanel),
}

impl Panel {
    /// Returns the panel that is open afterwards.
    pub fn press(self, key: &str, state: &mut State) -> Option<Self> {
        match self {
            _ if key == "Escape" => None,
            Self::Picker(picker) => picker.press(key, state).map(Self::Picker),
            Self::Dialog(dialog) => dialog.press(key, state).map(Self::Dialog),
            Self::Reader(reader) if key == "i" && reader.card().is_some_and(|card| card.can_look_further) => {
                Some(Self::Dialog(Dialog::Prompt(Prompt::new(Purpose::Identify, state))))
            }
            Self::Reader(reader) if key == "I" && reader.card().is_some() && has_outlines(state) => None,
            Self::Reader(reader) => match reader.card().and_then(|card| card.request_for(key)) {
                Some(request) => {
                    state.ask(request);
                    None
                }
                None => reader.press(key, state).map(Self::Reader),
            },
            Self::Settings(settings) => settings.press(key, state).map(Self::Settings),
        }
    }

    /// A copy of the dialog, if this key hands in what was typed there.
    pub fn submitted_by(&self, key: &str) -> Option<Dialog> {
        match (self, key) {
            (Self::Dialog(Dialog::Prompt(prompt)), "Enter") => Some(Dialog::Prompt(prompt.clone())),
            (Self::Dialog(Dialog::PasteBox(paste_box)), paste_box::DONE) => {
                Some(Dialog::PasteBox(paste_box.clone()))
            }
            _ => None,
        }
    }

    /// Says whether the panel has a field that took the text.
    pub fn paste(&mut self, text: &str) -> bool {
        match self {
            Self::Picker(picker) => picker.query(),
            Self::Dialog(Dialog::Prompt(prompt)) => &mut prompt.field,
            Self::Settings(settings) => settings.draft.get_or_insert_default(),
            Self::Dialog(Dialog::PasteBox(paste_box)) => {
                paste_box.insert(text);
                return true;
            }
            Self::Dialog(Dialog::Question(_)) | Self::Reader(_) => return false,
        }
        .insert(text.trim());
        true
    }

    pub fn draw(&self, state: &State, room: Rect, buffer: &mut Buffer) {
        match self {
            Self::Picker(picker) => picker.draw(state, room, buffer),
            Self::Dialog(Dialog::Prompt(prompt)) => prompt.draw(room, buffer),
            Self::Dialog(Dialog::PasteBox(paste_box)) => paste_box.draw(room, buffer),
            Self::Dialog(Dialog::Question(question)) => question.draw(room, buffer),
            Self::Reader(reader) => reader.draw(state, room, buffer),
            Self::Settings(settings) => settings.draw(state, room, buffer),
        }
    }
}

fn has_outlines(state: &State) -> bool {
    state.picture.as_ref().is_some_and(|picture| picture.frame.outlines.is_some())
}
