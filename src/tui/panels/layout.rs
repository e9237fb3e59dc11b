//! Laying out a panel, and moving through its lines.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use crate::tui::{colours, status, words};

/// The columns and rows that a panel's frame takes.
pub const FRAME: (u16, u16) = (4, 2);

/// Draws a frame in the middle of `room` around a space of this size, or as much as fits, and returns the space.
pub fn frame(title: &str, hints: &[(&str, &str)], size: (u16, u16), room: Rect, buffer: &mut Buffer) -> Rect {
    let [width, height] = [size.0 + FRAME.0, size.1.saturating_add(FRAME.1)].map(Constraint::Length);
    let area = room.centered(width, height);
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().fg(colours::LINE))
        .style(colours::SURFACE)
        .padding(Padding::horizontal(1))
        .title(format!(" {title} ").fg(colours::ACCENT).bold())
        .title_bottom(status::key_line(hints.iter().map(|&(key, does)| (key.into(), does))).right_aligned());
    let inside = block.inner(area).intersection(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

pub fn write<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

pub fn paragraph(text: &str, width: u16, style: impl Into<Style>) -> Vec<Line<'static>> {
    let style = style.into();
    words::wrap(text, width.into()).into_iter().map(|line| Line::styled(line, style)).collect()
}

/// Returns the place in a list after a key that moves through it, or `None` for any other key.
pub fn moved(key: &str, from: usize, last: usize, page: usize) -> Option<usize> {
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
