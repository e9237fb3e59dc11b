//! The panel in which the rule, the board, the engine, the theme and the speed are changed while the game runs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::field::TextField;
use super::layout::{frame, moved, paragraph, write};
use crate::picture::Theme;
use crate::player::wire::{Catalogue, Choice, Request, Status};
use crate::tui::colours;
use crate::tui::state::AppState;
use crate::tui::words::parse_speed;

const WIDTH: u16 = 58;
const LABEL_WIDTH: usize = 14;
const ADVICE_ROWS: u16 = 3;

/// A setting, which has one row of the panel.
#[derive(Clone, Copy, PartialEq)]
enum SettingsRow {
    Rule,
    Size,
    Edges,
    Engine,
    Theme,
    Speed,
    Density,
    AutoStop,
}

/// Each row with its label, and what to say when its value is not one of the catalogue's.
const ROWS: [(SettingsRow, &str, &str); 8] = [
    (SettingsRow::Rule, "Rule", "Type a rule, such as B36/S23, or choose a named one."),
    (SettingsRow::Size, "Size", "Type a size, such as 30 or 80x40. On an infinite plane it is the window."),
    (SettingsRow::Edges, "Edges", "What lies beyond the board."),
    (SettingsRow::Engine, "Engine", "The algorithm. All give the same cells."),
    (SettingsRow::Theme, "Theme", "How cells are coloured."),
    (SettingsRow::Speed, "Speed", "Type the generations a second, or max."),
    (SettingsRow::Density, "Random fill", "Type the percentage of cells that Randomize brings to life."),
    (SettingsRow::AutoStop, "Auto-stop", "Pause when the board dies or freezes."),
];

impl SettingsRow {
    fn choices(self, catalogue: &Catalogue) -> Vec<Choice> {
        let plain = |id: &str| Choice { id: id.into(), name: id.into(), summary: String::new() };
        match self {
            Self::Rule => catalogue.rules.clone(),
            Self::Edges => catalogue.edges.clone(),
            Self::Engine => catalogue.engines.clone(),
            Self::Theme => catalogue.themes.clone(),
            Self::AutoStop => vec![plain("off"), plain("on")],
            Self::Size | Self::Speed | Self::Density => Vec::new(),
        }
    }

    fn is_typed(self) -> bool {
        matches!(self, Self::Rule | Self::Size | Self::Speed | Self::Density)
    }

    fn value(self, status: &Status) -> String {
        match self {
            Self::Rule => status.rule.clone(),
            Self::Size => format!("{}x{}", status.width, status.height),
            Self::Edges => status.edge.clone(),
            Self::Engine => status.engine_choice.into(),
            Self::Theme => Theme::ALL[status.theme as usize].1.into(),
            Self::Speed => status.speed.map_or("max".into(), |speed| speed.to_string()),
            Self::Density => format!("{}%", status.density),
            Self::AutoStop => if status.auto_stop { "on" } else { "off" }.into(),
        }
    }

    fn request(self, text: &str, status: &Status) -> Result<Request, &'static str> {
        Ok(match self {
            Self::Rule => Request::Rule { text: text.into() },
            Self::Size => {
                let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
                let side = |side: &str| side.trim().parse().or(Err("expected a size such as 30 or 80x40"));
                Request::Board { width: side(width)?, height: side(height)?, edge: status.edge.clone() }
            }
            Self::Edges => Request::Board { width: status.width, height: status.height, edge: text.into() },
            Self::Engine => Request::Engine { id: text.into() },
            Self::Theme => {
                let (theme, ..) =
                    Theme::ALL.into_iter().find(|(_, id, ..)| *id == text).ok_or("unknown theme")?;
                Request::Look { theme, dark: true, reduced_motion: false }
            }
            Self::Speed => Request::Speed { rate: (text != "max").then(|| parse_speed(text)).transpose()? },
            Self::Density => Request::Density {
                percent: text.trim_end_matches('%').parse().or(Err("expected a percentage from 0 to 100"))?,
            },
            Self::AutoStop => Request::AutoStop { on: text == "on" },
        })
    }
}

/// The panel of settings, with its chosen row.
#[derive(Default)]
pub struct SettingsPanel {
    chosen: usize,
    /// The chosen row's next value. It waits for Enter, since the values on the way to it could cut off cells.
    pub draft: Option<TextField>,
}

impl SettingsPanel {
    pub fn press(mut self, key: &str, state: &mut AppState) -> Option<Self> {
        let (row, ..) = ROWS[self.chosen];
        let (Some(catalogue), Some(status)) = (&state.catalogue, state.status()) else { return Some(self) };
        let place =
            moved(if key == "Tab" { "ArrowDown" } else { key }, self.chosen, ROWS.len() - 1, ROWS.len());
        if key == "Enter" || place.is_some() {
            match self.draft.take().map(|draft| row.request(draft.text.trim(), status)) {
                Some(Ok(request)) => state.ask(request),
                Some(Err(advice)) => state.show_error(advice),
                None if key == "Enter" => return None,
                None => {}
            }
            self.chosen = place.unwrap_or(self.chosen);
            return Some(self);
        }
        let had_draft = self.draft.is_some();
        let mut draft = self.draft.take().unwrap_or_else(|| TextField::offering(row.value(status)));
        let choices = row.choices(catalogue);
        let at = choices.iter().position(|choice| choice.id == draft.text);
        let next = match key {
            "ArrowRight" => choices.get(at.map_or(0, |at| (at + 1) % choices.len())),
            "ArrowLeft" => choices[..at.unwrap_or(0)].last().or(choices.last()),
            _ => None,
        };
        self.draft = match next {
            Some(choice) => Some(TextField::offering(&choice.id)),
            None => (row.is_typed() && draft.press(key) || had_draft).then_some(draft),
        };
        Some(self)
    }

    pub fn draw(&self, state: &AppState, room: Rect, buffer: &mut Buffer) {
        let (Some(catalogue), Some(status)) = (&state.catalogue, state.status()) else { return };
        let hints = [("↑↓", "row"), ("←→", "or type: change"), ("Enter", "apply"), ("Esc", "close")];
        let inside = frame("Settings", &hints, (WIDTH, ROWS.len() as u16 + ADVICE_ROWS), room, buffer);
        let (mut lines, mut advice) = (Vec::new(), Vec::new());
        for (index, (row, label, usual_advice)) in ROWS.into_iter().enumerate() {
            let is_chosen = index == self.chosen;
            let draft = self.draft.as_ref().filter(|_| is_chosen);
            let value = draft.map_or_else(|| row.value(status), |draft| draft.text.clone());
            let choices = row.choices(catalogue);
            let choice = choices.iter().find(|choice| choice.id == value);
            let style =
                if is_chosen { colours::chip(colours::ACCENT) } else { Style::new().fg(colours::MUTED) };
            let mut line =
                Line::from(vec![Span::styled(format!(" {label:0$}", LABEL_WIDTH - 2), style), " ".into()]);
            let has_arrows = is_chosen && !choices.is_empty();
            line.push_span(if has_arrows { "‹ " } else { "  " }.fg(colours::KEY));
            let colour = if draft.is_some() { colours::WARNING } else { colours::TEXT };
            match (draft, choice) {
                (Some(draft), _) if !draft.is_offer => {
                    line.extend(draft.spans(inside.width.saturating_sub(LABEL_WIDTH as u16 + 4)));
                }
                (_, Some(choice)) if row == SettingsRow::Rule && choice.name != value => {
                    line.push_span(format!("{value}  {}", choice.name).fg(colour))
                }
                (_, Some(choice)) => line.push_span(choice.name.clone().fg(colour)),
                (_, None) => line.push_span(value.fg(colour)),
            }
            line.push_span(if has_arrows { " ›" } else { "" }.fg(colours::KEY));
            lines.push(line);
            if is_chosen {
                let summary =
                    choice.map(|choice| choice.summary.as_str()).filter(|summary| !summary.is_empty());
                advice = paragraph(summary.unwrap_or(usual_advice), inside.width, colours::MUTED);
            }
        }
        let hidden = (self.chosen + 1).saturating_sub(inside.height.into());
        write(lines.into_iter().chain([Line::default()]).chain(advice).skip(hidden), inside, buffer);
    }
}
