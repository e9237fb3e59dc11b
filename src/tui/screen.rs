//! The whole screen: a title bar, the board, the status, and over them any panel and notices.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::app::App;
use super::regions::Regions;
use super::status::BarText;
use super::{colours, outlines, ports, status, words};

const MOST_NOTICE_ROWS: usize = 5;

pub fn draw(app: &App) -> Buffer {
    let screen = Rect::from(app.state.size);
    let mut buffer = Buffer::empty(screen);
    let Some(picture) = &app.state.picture else { return buffer };
    let Regions { title, board, counts, details, hints } = Regions::of(app.state.size);
    buffer.set_style(screen, colours::SURFACE);
    picture.paint(board, app.state.abilities, &mut buffer);
    outlines::paint(picture.frame.outlines.as_deref().unwrap_or_default(), board, &mut buffer);
    ports::paint(&picture.frame.ports, board, &mut buffer);
    bar(status::title(&app.state, &picture.frame), title, &mut buffer);
    bar(status::counts(&app.state, &picture.frame, counts.width), counts, &mut buffer);
    let setup = status::details(&picture.frame);
    (&setup).render(details, &mut buffer);
    buffer.set_style(hints, Style::new().bg(colours::BACKDROP));
    if app.panel.is_none() {
        bar(status::hints(&app.state, picture), hints, &mut buffer);
    }
    if let Some(fate) = &picture.frame.status.fate {
        let text = Span::styled(format!(" {} ", fate.text), colours::chip(colours::WARNING));
        let has_room = !details.is_empty() && setup.width() + text.width() < details.width.into();
        let row = if has_room { details } else { board.rows().next_back().unwrap_or_default() };
        Line::from(text).right_aligned().render(row, &mut buffer);
    }
    if let Some(panel) = &app.panel {
        panel.draw(&app.state, board, &mut buffer);
    }
    // Over the board's last rows, the notices would hide part of a panel.
    notices(app, if app.panel.is_some() { screen } else { board }, &mut buffer);
    app.state.abilities.adapt(&mut buffer);
    buffer
}

/// Draws text at each end of a row. The right end is left out if both do not fit.
fn bar(BarText { left, right }: BarText, row: Rect, buffer: &mut Buffer) {
    if left.width() + right.width() < row.width.into() {
        right.right_aligned().render(row, buffer);
    }
    left.render(row, buffer);
}

fn notices(app: &App, room: Rect, buffer: &mut Buffer) {
    let lines = app.state.notices.iter().flat_map(|notice| {
        let style = colours::chip(if notice.is_error { colours::ERROR } else { colours::KEY });
        let text = if notice.is_error { format!("Error: {}", notice.text) } else { notice.text.clone() };
        words::wrap(&text, room.width.saturating_sub(2).into()).into_iter().map(move |line| (line, style))
    });
    let lines: Vec<_> = lines.take(MOST_NOTICE_ROWS.min(room.height.into())).collect();
    for ((text, style), row) in lines.into_iter().rev().zip(room.rows().rev()) {
        Clear.render(row, buffer);
        Line::styled(format!(" {text}"), style).render(row, buffer);
    }
}

/// Draws the board and its counts, to be left in the terminal when gol ends.
pub fn last_board(app: &App) -> Buffer {
    let Some(picture) = &app.state.picture else { return Buffer::default() };
    let room = Regions::of(app.state.size).board;
    let mut painted = Buffer::empty(room);
    picture.paint(room, app.state.abilities, &mut painted);
    let extent = picture.extent(room);
    let mut buffer = Buffer::empty(Rect::new(0, 0, room.width, extent.height + 1));
    for place in extent.positions() {
        buffer[(place.x - extent.x, place.y - extent.y)] = painted[place].clone();
    }
    let status = &picture.frame.status;
    let [generation, population] =
        [&status.generation, &status.population].map(|digits| words::count(digits).bold());
    let counts = Line::from(vec!["Generation ".into(), generation, "   Population ".into(), population]);
    buffer.set_line(0, extent.height, &counts, room.width);
    app.state.abilities.adapt(&mut buffer);
    buffer
}
