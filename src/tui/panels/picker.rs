//! The library of patterns: a search, a list and a preview.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::field::TextField;
use super::layout::{frame, moved, paragraph, write};
use crate::base::text::name_key;
use crate::player::wire::{GalleryEntry, Request, Sketch};
use crate::tui::colours;
use crate::tui::picture::{braille, half_block};
use crate::tui::state::AppState;

const SIZE: (u16, u16) = (92, 28);
const LIST_WIDTH: u16 = 26;
const PAGE: usize = 10;

/// The panel in which a pattern is looked for and chosen.
#[derive(Default)]
pub struct Picker {
    query: TextField,
    chosen: usize,
}

impl Picker {
    /// Returns the search field so that it can be changed, and goes back to the first match.
    pub fn query(&mut self) -> &mut TextField {
        self.chosen = 0;
        &mut self.query
    }

    /// Returns the patterns that mention every word: first any that is called just so, then those with the words in a
    /// name.
    fn matches<'a>(&self, state: &'a AppState) -> Vec<&'a GalleryEntry> {
        let (whole, words) = (name_key(&self.query.text), self.query.text.split_whitespace().map(name_key));
        let words: Vec<String> = words.collect();
        let mentions = |text: &str| words.iter().all(|word| text.contains(word));
        let rank = |entry: &GalleryEntry| {
            let names: Vec<String> =
                [&entry.name].into_iter().chain(&entry.other_names).map(|name| name_key(name)).collect();
            let about = entry.summary.split(' ').map(name_key).collect::<Vec<_>>().join(" ");
            let all_names = names.join(" ");
            let category = name_key(&entry.category);
            let parts = if entry.is_part { "parts" } else { "" };
            let everything = format!("{all_names} {category}s {parts} {about}");
            [names.contains(&whole), mentions(&all_names), mentions(&everything)]
                .iter()
                .position(|&holds| holds)
        };
        let all = state.catalogue.iter().flat_map(|catalogue| &catalogue.patterns);
        let mut found: Vec<_> = all.filter_map(|entry| Some((rank(entry)?, entry))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    pub fn press(mut self, key: &str, state: &mut AppState) -> Option<Self> {
        let found = self.matches(state);
        match (key, found.get(self.chosen).map(|entry| entry.id.to_owned())) {
            ("Enter", Some(id)) => {
                state.file = None;
                state.ask(Request::Open { id });
            }
            ("Tab", Some(id)) => state.ask(Request::Stamp { id }),
            _ => {
                let place = moved(key, self.chosen, found.len().saturating_sub(1), PAGE);
                self.chosen = place.unwrap_or(if self.query.press(key) { 0 } else { self.chosen });
                return Some(self);
            }
        }
        None
    }

    pub fn draw(&self, state: &AppState, room: Rect, buffer: &mut Buffer) {
        let hints = [("↑↓", "choose"), ("Enter", "open"), ("Tab", "add to the board"), ("Esc", "close")];
        let inside = frame("Patterns", &hints, SIZE, room, buffer);
        let [list, preview] = inside
            .layout(&Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)]).spacing(2));
        let found = self.matches(state);
        let label = "Search ";
        let typed = self.query.spans(list.width.saturating_sub(label.len() as u16));
        let search = [label.fg(colours::MUTED)].into_iter().chain(typed).collect();
        let rows = usize::from(list.height).saturating_sub(2);
        let first = self.chosen.saturating_sub(rows / 2).min(found.len().saturating_sub(rows));
        let names = found.iter().enumerate().skip(first).map(|(index, entry)| {
            let style = if index == self.chosen { colours::chip(colours::ACCENT) } else { Style::new() };
            Line::styled(format!(" {}", entry.name), style)
        });
        let rule = Line::styled("─".repeat(list.width.into()), colours::LINE);
        write([search, rule].into_iter().chain(names), list, buffer);

        let Some(entry) = found.get(self.chosen) else {
            return write([Line::styled("No pattern matches.", colours::MUTED)], preview, buffer);
        };
        let category = format!("  {}", entry.category).fg(colours::MUTED);
        let mut text = vec![Line::from(vec![entry.name.as_str().bold(), category])];
        text.extend(paragraph(&entry.summary, preview.width, colours::MUTED));
        let [words, picture] = preview.layout(
            &Layout::vertical([Constraint::Length(text.len() as u16), Constraint::Fill(1)]).spacing(1),
        );
        write(text, words, buffer);
        let rows = sketch(&entry.thumbnail, picture.as_size(), state.abilities.ascii);
        let middle = picture.centered_vertically(Constraint::Length(rows.len() as u16));
        write(rows.into_iter().map(|row| Line::styled(row, colours::ACCENT).centered()), middle, buffer);
    }
}

/// Draws a sketch in the largest glyphs that fit.
fn sketch(Sketch { rows, .. }: &Sketch, room: Size, ascii: bool) -> Vec<String> {
    let (width, height) = (rows.first().map_or(0, String::len), rows.len());
    let (columns, lines) = (usize::from(room.width.max(1)), usize::from(room.height.max(1)));
    let alive = |x: usize, y: usize| {
        rows.get(y).and_then(|row| row.as_bytes().get(x)).is_some_and(|&cell| cell != b'.')
    };
    let draw = |columns: usize, lines: usize, glyph: &dyn Fn(usize, usize) -> char| {
        (0..lines).map(|y| (0..columns).map(|x| glyph(x, y)).collect()).collect()
    };
    if width * 2 <= columns && height <= lines {
        return draw(width * 2, height, &|x, y| if alive(x / 2, y) { '█' } else { ' ' });
    }
    if width <= columns && height <= lines * 2 {
        return draw(width, height.div_ceil(2), &|x, y| {
            half_block(alive(x, 2 * y), alive(x, 2 * y + 1), ascii)
        });
    }
    let side = width.div_ceil(columns * 2).max(height.div_ceil(lines * 4));
    let dot = |x: usize, y: usize| {
        (0..side * side).any(|cell| alive(x * side + cell % side, y * side + cell / side))
    };
    draw(width.div_ceil(2 * side), height.div_ceil(4 * side), &|x, y| {
        braille(|dx, dy| dot(2 * x + dx, 4 * y + dy))
    })
}
