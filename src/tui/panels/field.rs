//! A line of text being typed.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::base::text::printable;
use crate::tui::{colours, words};

/// The most bytes in a field, which is room for any path or MAP rule.
const LONGEST_FIELD: usize = 4096;

/// A line of text that the user can type in.
#[derive(Clone, Default)]
pub struct TextField {
    pub text: String,
    /// Whether the text is only a suggestion, which typing replaces.
    pub is_offer: bool,
}

impl TextField {
    pub fn offering(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_offer: true }
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_offer) {
            self.text.clear();
        }
        let room = LONGEST_FIELD.saturating_sub(self.text.len());
        self.text += &printable(&text.chars().take(room).collect::<String>());
    }

    /// Takes a key, and says whether it was one for typing.
    pub fn press(&mut self, key: &str) -> bool {
        match key {
            "Backspace" => _ = self.text.pop(),
            "Ctrl+u" => self.text.clear(),
            "Space" => self.insert(" "),
            _ if key.chars().count() == 1 => self.insert(key),
            _ => return false,
        }
        self.is_offer = false;
        true
    }

    /// Returns as much of the text's end as fits, and a caret.
    pub fn spans(&self, width: u16) -> [Span<'static>; 2] {
        let mut text = printable(&self.text);
        while !text.is_empty() && words::width(&text) >= width.into() {
            text.remove(0);
        }
        let style = if self.is_offer { colours::chip(colours::KEY) } else { Style::new().fg(colours::TEXT) };
        [Span::styled(text, style), Span::styled(" ", colours::chip(colours::TEXT))]
    }
}
