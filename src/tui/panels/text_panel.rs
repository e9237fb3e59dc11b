//! Text to read and scroll: the help, a pattern's notes, and the player's longer answers.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::card::IdentifyCard;
use super::help;
use super::layout::{FRAME, frame, moved, paragraph, write};
use crate::player::wire::{ComparisonRow, ComparisonTable, Status};
use crate::tui::colours;
use crate::tui::regions::Regions;
use crate::tui::state::AppState;
use crate::tui::words::{amount, count};

const WIDTH: u16 = 74;
/// The width of the help, which has room for three columns of keys.
const HELP_WIDTH: u16 = 112;

/// What a text panel is about.
pub enum TextTopic {
    Help,
    About,
    Identity(IdentifyCard),
    Comparison(ComparisonTable),
}

/// A panel of text that scrolls.
pub struct TextPanel {
    topic: TextTopic,
    first_line: usize,
}

/// The text of a panel, laid out for the room that there is.
struct PanelContent {
    title: &'static str,
    width: u16,
    lines: Vec<Line<'static>>,
}

impl TextPanel {
    pub fn new(topic: TextTopic) -> Self {
        Self { topic, first_line: 0 }
    }

    fn content(&self, state: &AppState, room: Rect) -> PanelContent {
        let widest = if matches!(self.topic, TextTopic::Help) { HELP_WIDTH } else { WIDTH };
        let width = widest.min(room.width.saturating_sub(FRAME.0));
        let (title, lines) = match &self.topic {
            TextTopic::Help => {
                ("Help", state.catalogue.as_ref().map(|catalogue| help::lines(&catalogue.lessons, width)))
            }
            TextTopic::About => ("About the pattern", state.status().map(|status| about(status, width))),
            TextTopic::Identity(card) => ("What it does", Some(card.lines(width))),
            TextTopic::Comparison(comparison) => ("Engines compared", Some(compared(comparison, width))),
        };
        PanelContent { title, width, lines: lines.unwrap_or_default() }
    }

    pub fn press(mut self, key: &str, state: &AppState) -> Option<Self> {
        let room = Regions::of(state.size).board;
        let page = usize::from(room.height.saturating_sub(FRAME.1));
        let last = self.content(state, room).lines.len().saturating_sub(page);
        let key = if key == "Space" { "PageDown" } else { key };
        self.first_line = moved(key, self.first_line, last, page).unwrap_or(self.first_line);
        (!matches!(key, "Enter" | "q" | "?")).then_some(self)
    }

    pub fn card(&self) -> Option<&IdentifyCard> {
        if let TextTopic::Identity(card) = &self.topic { Some(card) } else { None }
    }

    pub fn draw(&self, state: &AppState, room: Rect, buffer: &mut Buffer) {
        let PanelContent { title, width, lines } = self.content(state, room);
        let hidden = lines.len().saturating_sub(room.height.saturating_sub(FRAME.1).into());
        let scrolling =
            (hidden > 0).then_some(("↑↓ Space", if self.first_line < hidden { "more" } else { "scroll" }));
        let own = self.card().into_iter().flat_map(IdentifyCard::hints);
        let hints: Vec<_> = scrolling.into_iter().chain(own).chain([("Esc", "close")]).collect();
        let height = lines.len().try_into().unwrap_or(u16::MAX);
        let inside = frame(title, &hints, (width, height), room, buffer);
        write(lines.into_iter().skip(self.first_line.min(hidden)), inside, buffer);
    }
}

/// Returns the pattern's notes, with the counts and the rule in full, since the status bar may have shortened them.
fn about(status: &Status, width: u16) -> Vec<Line<'static>> {
    let mut lines = paragraph(status.name.as_deref().unwrap_or("Untitled"), width, Style::new().bold());
    lines.extend(status.comments.iter().flat_map(|comment| paragraph(comment, width, colours::TEXT)));
    lines.push(Line::default());
    for (label, value) in
        [("Rule", &status.rule), ("Generation", &status.generation), ("Population", &status.population)]
    {
        lines.extend(paragraph(&format!("{label} {value}"), width, colours::MUTED));
    }
    lines
}

fn compared(comparison: &ComparisonTable, width: u16) -> Vec<Line<'static>> {
    let columns = |[engine, generations, seconds, rate, memory]: [&str; 5]| {
        format!("{engine:<16}{generations:>20}{seconds:>10}{rate:>16}{memory:>12}")
    };
    let mut lines = vec![Line::styled(
        columns(["Engine", "Generations", "Seconds", "A second", "Memory"]),
        colours::MUTED,
    )];
    for row in &comparison.rows {
        let memory = format!("{} KiB", amount((row.bytes as f64 / 1024.0).ceil()));
        let seconds = format!("{:.4}", row.seconds);
        lines.push(
            columns([&row.title, &count(&row.generations), &seconds, &amount(row.rate), &memory]).into(),
        );
        lines.extend(remark(row).iter().flat_map(|remark| paragraph(remark, width, colours::WARNING)));
    }
    lines.push(Line::default());
    lines.push(match comparison.rows.iter().any(|row| row.agrees.is_some()) {
        _ if !comparison.agree => Line::styled("The engines do not agree.", colours::ERROR),
        true => Line::styled("The engines that could be checked agree, cell for cell.", colours::ACCENT),
        false => Line::styled("No two engines got far enough to be checked.", colours::WARNING),
    });
    lines
}

fn remark(row: &ComparisonRow) -> Option<String> {
    let remark = match &row.refusal {
        Some(refusal) => refusal,
        None if row.agrees == Some(false) => "its cells differ",
        None if !row.finished => "ran out of time",
        None => return None,
    };
    Some(format!("  {remark}"))
}
