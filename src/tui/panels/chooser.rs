//! The choice among the patterns of one file or paste.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::field::TextField;
use super::layout::{frame, moved, write};
use crate::player::wire::Request;
use crate::tui::colours;
use crate::tui::state::AppState;

const SIZE: (u16, u16) = (72, 22);
const PAGE: usize = 10;

/// The panel that lists a file's patterns by number and name.
pub struct Chooser {
    names: Vec<String>,
    query: TextField,
    chosen: usize,
}

impl Chooser {
    pub fn new(names: Vec<String>) -> Self {
        Self { names, query: TextField::default(), chosen: 0 }
    }

    /// Returns the search field so that it can be changed, and goes back to the first match.
    pub fn query(&mut self) -> &mut TextField {
        self.chosen = 0;
        &mut self.query
    }

    /// Returns the number and the name of each pattern that has the typed number, or the typed text in its name.
    fn matches(&self) -> Vec<(usize, &String)> {
        let wanted = self.query.text.trim().to_lowercase();
        let is_wanted = |(number, name): &(usize, &String)| {
            number.to_string() == wanted || name.to_lowercase().contains(&wanted)
        };
        (1..).zip(&self.names).filter(is_wanted).collect()
    }

    pub fn press(mut self, key: &str, state: &mut AppState) -> Option<Self> {
        let found = self.matches();
        if let ("Enter", Some((number, _))) = (key, found.get(self.chosen)) {
            state.file = None;
            state.ask(Request::Choose { wanted: number.to_string() });
            return None;
        }
        let place = moved(key, self.chosen, found.len().saturating_sub(1), PAGE);
        self.chosen = place.unwrap_or(if self.query.press(key) { 0 } else { self.chosen });
        Some(self)
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let hints = [("↑↓", "choose"), ("Enter", "take"), ("Esc", "close")];
        let title = format!("Which of these {} patterns?", self.names.len());
        let size = (SIZE.0, (self.names.len() + 6).min(SIZE.1.into()) as u16);
        let (inside, found, label) = (frame(&title, &hints, size, room, buffer), self.matches(), "Search ");
        let typed = self.query.spans(inside.width.saturating_sub(label.len() as u16));
        let search = [label.fg(colours::MUTED)].into_iter().chain(typed).collect();
        let rows = usize::from(inside.height).saturating_sub(2);
        let first = self.chosen.saturating_sub(rows / 2).min(found.len().saturating_sub(rows));
        let digits = self.names.len().to_string().len();
        let names = found.iter().enumerate().skip(first).take(rows).map(|(index, (number, name))| {
            let style = if index == self.chosen { colours::chip(colours::ACCENT) } else { Style::new() };
            Line::styled(format!(" {number:>digits$}  {name}"), style)
        });
        let rule = Line::styled("─".repeat(inside.width.into()), colours::LINE);
        write([search, rule].into_iter().chain(names), inside, buffer);
    }
}
