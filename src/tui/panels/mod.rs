//! The panels that open over the board and take the keyboard while they do.

mod card;
mod census;
mod chooser;
mod completion;
mod discover;
mod field;
mod help;
mod layout;
mod paste_box;
mod picker;
mod prompt;
mod settings;
mod text_panel;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::state::AppState;
pub use card::IdentifyCard;
use census::CensusPanel;
pub use chooser::Chooser;
pub use discover::DiscoverPanel;
pub use paste_box::PasteBox;
pub use picker::Picker;
pub use prompt::{Confirmation, Dialog, Prompt, PromptPurpose};
pub use settings::SettingsPanel;
pub use text_panel::{TextPanel, TextTopic};

/// A panel that is open over the board.
pub enum Panel {
    Picker(Picker),
    Chooser(Chooser),
    Dialog(Dialog),
    Text(TextPanel),
    Settings(SettingsPanel),
    Discover(DiscoverPanel),
    Census(CensusPanel),
}

impl Panel {
    /// Takes a key, and returns the panel that is open afterwards.
    pub fn press(self, key: &str, state: &mut AppState) -> Option<Self> {
        match self {
            _ if key == "Escape" => None,
            Self::Picker(picker) => picker.press(key, state).map(Self::Picker),
            Self::Chooser(chooser) => chooser.press(key, state).map(Self::Chooser),
            Self::Dialog(dialog) => dialog.press(key, state).map(Self::Dialog),
            Self::Text(panel) if key == "i" && panel.card().is_some_and(|card| card.can_look_further) => {
                Some(Self::Dialog(Dialog::Prompt(Prompt::new(PromptPurpose::Identify, state))))
            }
            Self::Text(panel) if key == "I" && panel.card().is_some() && has_outlines(state) => None,
            Self::Text(panel) => match panel.card().and_then(|card| card.request_for(key)) {
                Some(request) => {
                    state.ask(request);
                    None
                }
                None => panel.press(key, state).map(Self::Text),
            },
            Self::Settings(settings) => settings.press(key, state).map(Self::Settings),
            Self::Discover(discover) => discover.press(key, state),
            Self::Census(census) => census.press(key, state).map(Self::Census),
        }
    }

    /// Returns a copy of the dialog, if this key hands in what was typed there.
    pub fn submitted_by(&self, key: &str) -> Option<Dialog> {
        match (self, key) {
            (Self::Dialog(Dialog::Prompt(prompt)), "Enter") => Some(Dialog::Prompt(prompt.clone())),
            (Self::Dialog(Dialog::PasteBox(paste_box)), paste_box::DONE) => {
                Some(Dialog::PasteBox(paste_box.clone()))
            }
            _ => None,
        }
    }

    /// Pastes text into the panel's field, and says whether it has one.
    pub fn paste(&mut self, text: &str) -> bool {
        match self {
            Self::Picker(picker) => picker.query(),
            Self::Chooser(chooser) => chooser.query(),
            Self::Dialog(Dialog::Prompt(prompt)) => &mut prompt.field,
            Self::Settings(settings) => settings.draft.get_or_insert_default(),
            Self::Dialog(Dialog::PasteBox(paste_box)) => {
                paste_box.insert(text);
                return true;
            }
            Self::Dialog(Dialog::Confirmation(_)) | Self::Text(_) | Self::Discover(_) | Self::Census(_) => {
                return false;
            }
        }
        .insert(text.trim());
        true
    }

    pub fn draw(&self, state: &AppState, room: Rect, buffer: &mut Buffer) {
        match self {
            Self::Picker(picker) => picker.draw(state, room, buffer),
            Self::Chooser(chooser) => chooser.draw(room, buffer),
            Self::Dialog(Dialog::Prompt(prompt)) => prompt.draw(room, buffer),
            Self::Dialog(Dialog::PasteBox(paste_box)) => paste_box.draw(room, buffer),
            Self::Dialog(Dialog::Confirmation(question)) => question.draw(room, buffer),
            Self::Text(panel) => panel.draw(state, room, buffer),
            Self::Settings(settings) => settings.draw(state, room, buffer),
            Self::Discover(discover) => discover.draw(state, room, buffer),
            Self::Census(census) => census.draw(room, buffer),
        }
    }
}

fn has_outlines(state: &AppState) -> bool {
    state.picture.as_ref().is_some_and(|picture| picture.frame.outlines.is_some())
}
