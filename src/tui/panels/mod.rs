//! The panels that open over the board and take the keyboard while they do.

mod help;
mod picker;
mod prompt;
mod reader;
mod settings;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::app::App;
use super::{ink, status, words};
use crate::text::printable;
pub use picker::Picker;
pub use prompt::{Prompt, Purpose, Question};
pub use reader::{Reader, Topic};
pub use settings::SettingsPanel;

/// Room for any path or MAP rule.
const LONGEST_FIELD: usize = 4096;
/// The columns and rows that a panel's frame takes.
const FRAME: (u16, u16) = (4, 2);

pub enum Panel {
    Picker(Picker),
    Prompt(Prompt),
    Question(Question),
    Reader(Reader),
    Settings(SettingsPanel),
}

impl Panel {
    /// Returns the panel that is open afterwards.
    pub fn press(self, key: &str, app: &mut App) -> Option<Self> {
        match self {
            _ if key == "Escape" => None,
            Self::Picker(picker) => picker.press(key, app).map(Self::Picker),
            Self::Prompt(prompt) => prompt.press(key, app),
            Self::Question(question) => question.press(key, app),
            Self::Reader(reader) => reader.press(key, app),
            Self::Settings(settings) => settings.press(key, app).map(Self::Settings),
        }
    }

    /// Says whether the panel has a field that took the text.
    pub fn paste(&mut self, text: &str) -> bool {
        match self {
            Self::Picker(picker) => picker.query(),
            Self::Prompt(prompt) => &mut prompt.field,
            Self::Settings(settings) => settings.draft.get_or_insert_default(),
            Self::Question(_) | Self::Reader(_) => return false,
        }
        .insert(text.trim());
        true
    }

    pub fn draw(&self, app: &App, room: Rect, buffer: &mut Buffer) {
        match self {
            Self::Picker(picker) => picker.draw(app, room, buffer),
            Self::Prompt(prompt) => prompt.draw(room, buffer),
            Self::Question(question) => question.draw(room, buffer),
            Self::Reader(reader) => reader.draw(app, room, buffer),
            Self::Settings(settings) => settings.draw(app, room, buffer),
        }
    }
}

/// Draws a frame in the middle of `room` around a space of this size, or as much as fits, and returns the space.
fn frame(title: &str, hints: &[(&str, &str)], size: (u16, u16), room: Rect, buffer: &mut Buffer) -> Rect {
    let [width, height] = [size.0 + FRAME.0, size.1.saturating_add(FRAME.1)].map(Constraint::Length);
    let area = room.centered(width, height);
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().fg(ink::LINE))
        .style(ink::SURFACE)
        .padding(Padding::horizontal(1))
        .title(format!(" {title} ").fg(ink::ACCENT).bold())
        .title_bottom(status::key_line(hints.iter().map(|&(key, does)| (key.into(), does))).right_aligned());
    let inside = block.inner(area).intersection(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

fn write<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

fn paragraph(text: &str, width: u16, style: impl Into<Style>) -> Vec<Line<'static>> {
    let style = style.into();
    words::wrap(text, width.into()).into_iter().map(|line| Line::styled(line, style)).collect()
}

/// The place in a list after a key that moves through it, or `None` for any other key.
fn moved(key: &str, from: usize, last: usize, page: usize) -> Option<usize> {
    let to = match key {
        "ArrowUp" => from.min(last).saturating_sub(1),
        "ArrowDown" => from + 1,
        "PageUp" => from.saturating_sub(page),
        "PageDown" => from + page,
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    Some(to.min(last))
}

/// One line of text being typed.
#[derive(Default)]
pub struct Field {
    text: String,
    /// The text is only a suggestion, which typing replaces.
    is_offer: bool,
}

impl Field {
    fn offering(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_offer: true }
    }

    fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_offer) {
            self.text.clear();
        }
        let room = LONGEST_FIELD.saturating_sub(self.text.len());
        self.text += &printable(&text.chars().take(room).collect::<String>());
    }

    /// Says whether the key was one for typing.
    fn press(&mut self, key: &str) -> bool {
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

    /// As much of the text's end as fits, and a caret.
    fn spans(&self, width: u16) -> [Span<'static>; 2] {
        let mut text = printable(&self.text);
        while !text.is_empty() && words::width(&text) >= width.into() {
            text.remove(0);
        }
        let style = if self.is_offer { ink::chip(ink::KEY) } else { Style::new().fg(ink::TEXT) };
        [Span::styled(text, style), Span::styled(" ", ink::chip(ink::TEXT))]
    }
}
