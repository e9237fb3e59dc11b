//! The list of things that the player can be asked to find.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::Panel;
use super::census::CensusPanel;
use super::layout::{frame, moved, paragraph, write};
use super::prompt::{Dialog, Prompt, PromptPurpose};
use crate::player::Command;
use crate::player::wire::Request;
use crate::tui::colours;
use crate::tui::state::AppState;

const WIDTH: u16 = 58;
const ADVICE_ROWS: u16 = 3;

/// What choosing a row does.
#[derive(Clone, Copy)]
enum DiscoverAction {
    Run(Command),
    Ask(PromptPurpose),
    SearchSoups,
}

/// A row of the panel.
struct DiscoverRow {
    label: &'static str,
    advice: &'static str,
    action: DiscoverAction,
    needs_selection: bool,
}

const fn row(
    label: &'static str,
    advice: &'static str,
    action: DiscoverAction,
    needs_selection: bool,
) -> DiscoverRow {
    DiscoverRow { label, advice, action, needs_selection }
}

const ROWS: [DiscoverRow; 11] = {
    use DiscoverAction::*;
    [
        row(
            "Write a message",
            "Gives cells that look like noise, and soon become your words.",
            Ask(PromptPurpose::Message),
            false,
        ),
        row(
            "Find a parent",
            "Runs Life backwards: finds cells that become this board.",
            Run(Command::FindParent),
            false,
        ),
        row(
            "Complete the selection to a still life",
            "Keeps the selected live cells, and adds a few that hold them still.",
            Run(Command::CompleteStillLife),
            true,
        ),
        row(
            "Fill the selection with an oscillator",
            "Finds one of a period that you choose.",
            Ask(PromptPurpose::Oscillator),
            true,
        ),
        row(
            "Fill the selection with a spaceship",
            "Finds one of a speed that you choose.",
            Ask(PromptPurpose::Ship),
            true,
        ),
        row(
            "Find a catalyst for the selection",
            "Finds a still life that tames the selected cells, and recovers.",
            Run(Command::FindCatalyst),
            true,
        ),
        row("Build an oscillator", "Makes one of any period.", Ask(PromptPurpose::BuildOscillator), false),
        row(
            "Build a gun",
            "Makes a glider gun of any period from 78 up.",
            Ask(PromptPurpose::BuildGun),
            false,
        ),
        row(
            "Close the loop",
            "Adds reflectors and gliders to the parts on the board, for a period that you choose.",
            Ask(PromptPurpose::CloseLoop),
            false,
        ),
        row(
            "Test a period",
            "Proves it, however long it is, or goes to where the pattern breaks.",
            Ask(PromptPurpose::TestPeriod),
            false,
        ),
        row(
            "Search soups",
            "Runs random patches of cells in this rule, and counts what they leave.",
            SearchSoups,
            false,
        ),
    ]
};
const SELECT_FIRST: &str = "Select an area first: hold Shift and use the arrows, or press s and drag.";

/// The panel "Discover", with its chosen row.
#[derive(Default)]
pub struct DiscoverPanel {
    chosen: usize,
}

impl DiscoverRow {
    fn is_ready(&self, state: &AppState) -> bool {
        !self.needs_selection
            || state.picture.as_ref().is_some_and(|picture| picture.frame.selection.is_some())
    }
}

impl DiscoverPanel {
    /// Takes a key, and returns the panel that is open afterwards.
    pub fn press(self, key: &str, state: &mut AppState) -> Option<Panel> {
        let row = &ROWS[self.chosen];
        match row.action {
            _ if key != "Enter" || !row.is_ready(state) => {
                let chosen = moved(key, self.chosen, ROWS.len() - 1, ROWS.len()).unwrap_or(self.chosen);
                Some(Panel::Discover(Self { chosen }))
            }
            DiscoverAction::Run(command) => {
                state.ask(Request::Command { command });
                None
            }
            DiscoverAction::Ask(purpose) => Some(Panel::Dialog(Dialog::Prompt(Prompt::new(purpose, state)))),
            DiscoverAction::SearchSoups => Some(Panel::Census(CensusPanel::start(state))),
        }
    }

    pub fn draw(&self, state: &AppState, room: Rect, buffer: &mut Buffer) {
        let hints = [("↑↓", "row"), ("Enter", "choose"), ("Esc", "close")];
        let inside = frame("Discover", &hints, (WIDTH, ROWS.len() as u16 + ADVICE_ROWS), room, buffer);
        let lines = ROWS.iter().enumerate().map(|(index, row)| {
            let colour = if row.is_ready(state) { colours::TEXT } else { colours::MUTED };
            let style =
                if index == self.chosen { colours::chip(colours::ACCENT) } else { Style::new().fg(colour) };
            Line::styled(format!(" {} ", row.label), style)
        });
        let chosen = &ROWS[self.chosen];
        let advice = paragraph(
            if chosen.is_ready(state) { chosen.advice } else { SELECT_FIRST },
            inside.width,
            colours::MUTED,
        );
        let hidden = (self.chosen + 1).saturating_sub(inside.height.into());
        write(lines.chain([Line::default()]).chain(advice).skip(hidden), inside, buffer);
    }
}
