//! A box that takes every key as text, for terminals that pass a paste on as keys, as those of Windows do.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::layout::{frame, write};
use crate::base::text::printable;
use crate::player::wire::Request;
use crate::tui::colours;
use crate::tui::state::AppState;

/// The key that hands in the text. No pasted text holds it.
pub const DONE: &str = "Ctrl+d";
const SIZE: (u16, u16) = (72, 10);

/// A panel in which a pattern of many lines is typed or pasted.
#[derive(Clone, Default)]
pub struct PasteBox {
    text: String,
}

impl PasteBox {
    pub fn insert(&mut self, text: &str) {
        self.text += text;
    }

    /// Takes a key, and returns the box if it is still open.
    pub fn press(mut self, key: &str, state: &mut AppState) -> Option<Self> {
        match key {
            DONE => {
                state.ask(Request::Paste { text: self.text });
                return None;
            }
            "Enter" => self.insert("\n"),
            "Space" => self.insert(" "),
            "Tab" => self.insert("\t"),
            "Backspace" => _ = self.text.pop(),
            "Ctrl+u" => self.text.clear(),
            _ if key.chars().count() == 1 => self.insert(key),
            _ => {}
        }
        Some(self)
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let hints = [(DONE, "done"), ("Ctrl+u", "clear"), ("Esc", "cancel")];
        let inside = frame("Paste or type a pattern", &hints, SIZE, room, buffer);
        let visible = |line: &str| printable(&line.chars().take(inside.width.into()).collect::<String>());
        let mut lines: Vec<Line> =
            self.text.rsplit('\n').take(inside.height.into()).map(|line| visible(line).into()).collect();
        lines
            .iter_mut()
            .take(1)
            .for_each(|last| last.push_span(Span::styled(" ", colours::chip(colours::TEXT))));
        write(lines.into_iter().rev(), inside, buffer);
    }
}
