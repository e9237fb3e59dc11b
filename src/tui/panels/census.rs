//! A soup search's finds, which are counted for as long as their panel is open.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::layout::{frame, moved, write};
use crate::player::Command;
use crate::player::wire::{CensusTable, Find, Request};
use crate::tui::colours;
use crate::tui::state::AppState;
use crate::tui::words::count;

const SIZE: (u16, u16) = (66, 20);
/// The prefix of the soups' names. A fixed one lets a search go on where it was closed.
const PREFIX: &str = "terminal";

/// The panel "Search soups".
pub struct CensusPanel {
    pub census: Option<Box<CensusTable>>,
    /// The id of the chosen find, which keeps the choice while others are added before it.
    chosen: String,
}

impl CensusPanel {
    /// Starts the search of the board's rule, or goes on with it.
    pub fn start(state: &mut AppState) -> Self {
        let rule = state.status().map(|status| status.rule.clone()).unwrap_or_default();
        state.ask(Request::Search { rule, symmetry: "C1".into(), prefix: PREFIX.into() });
        Self { census: None, chosen: String::new() }
    }

    fn finds(&self) -> Vec<&Find> {
        self.census.iter().flat_map(|census| &census.groups).flat_map(|group| &group.finds).collect()
    }

    fn place(&self) -> usize {
        self.finds().iter().position(|find| find.id == self.chosen).unwrap_or(0)
    }

    /// Takes a key, and returns the panel if it stays open.
    pub fn press(self, key: &str, state: &mut AppState) -> Option<Self> {
        let finds = self.finds();
        let place =
            moved(key, self.place(), finds.len().saturating_sub(1), SIZE.1.into()).unwrap_or(self.place());
        let Some(find) = finds.get(place) else { return Some(self) };
        if key != "Enter" {
            return Some(Self { chosen: find.id.clone(), ..self });
        }
        state.ask(Request::OpenSoup { soup: find.soup.clone() });
        state.ask(Request::Command { command: Command::Identify });
        None
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer) {
        let hints = [("↑↓", "find"), ("Enter", "open its soup"), ("Esc", "stop")];
        let inside = frame("Search soups", &hints, SIZE, room, buffer);
        let Some(CensusTable { soups, rule, objects, kinds, groups, .. }) = self.census.as_deref() else {
            return;
        };
        let totals =
            format!("{} soups in {rule} left {} objects of {kinds} kinds.", count(soups), count(objects));
        let (mut lines, mut chosen_line) = (Vec::new(), 0);
        let chosen = self.finds().get(self.place()).map(|find| &find.id);
        for group in groups.iter().filter(|group| !group.finds.is_empty()) {
            lines.push(Line::from(group.title.fg(colours::ACCENT).bold()));
            for Find { id, label, figure, .. } in &group.finds {
                let is_chosen = Some(id) == chosen;
                chosen_line = if is_chosen { lines.len() } else { chosen_line };
                let style =
                    if is_chosen { colours::chip(colours::ACCENT) } else { Style::new().fg(colours::TEXT) };
                lines.push(Line::styled(format!(" {label:44.44} {figure}"), style));
            }
        }
        let hidden = (chosen_line + 2).saturating_sub(inside.height.into());
        write(
            [Line::styled(totals, colours::MUTED)].into_iter().chain(lines.into_iter().skip(hidden)),
            inside,
            buffer,
        );
    }
}
