//! How the screen is shared out.

use ratatui::layout::{Constraint, Layout, Rect, Size};

/// The areas of the board and of each bar. A short terminal gives up its bars one by one, and the board last.
pub struct Regions {
    pub title: Rect,
    pub board: Rect,
    pub counts: Rect,
    pub details: Rect,
    pub hints: Rect,
}

impl Regions {
    pub fn of(size: Size) -> Self {
        let from = |height: u16| Constraint::Length((size.height >= height).into());
        let rows = Layout::vertical([from(14), Constraint::Fill(1), from(2), from(11), from(8)]);
        let [title, board, counts, details, hints] = Rect::from(size).layout(&rows);
        Self { title, board, counts, details, hints }
    }
}
