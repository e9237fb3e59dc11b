//! What the player shows: the framed board above its status lines.

use num_bigint::BigUint;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::canvas::{Glyphs, view_within, widened};
use super::playback::Playback;
use crate::text::{grouped, printable};

const KEYS: [(&str, &str); 4] = [("Enter", "run/pause"), ("Space", "step"), ("+ -", "speed"), ("q", "quit")];
const STATUS_ROWS: u16 = 3;
const BORDERS: u16 = 2;

pub fn draw(frame: &mut Frame, playback: &mut Playback) {
    let keys = KEYS.iter().flat_map(|(key, action)| [format!(" {key} ").cyan(), format!("{action} ").dim()]);
    compose(playback, Some(keys.collect()), frame.area(), frame.buffer_mut());
}

/// The screen without its keys or blank rows, to be left behind for good.
pub fn last_board(playback: &mut Playback, size: Size) -> Buffer {
    let area = Area::from(size);
    let mut screen = Buffer::empty(area);
    let used = compose(playback, None, area, &mut screen);
    let row = |y: u16| usize::from(y) * usize::from(area.width);
    Buffer { area: used, content: screen.content[row(used.top())..row(used.bottom())].to_vec() }
}

/// Returns the rows that it used. They leave one free, for the keys or the shell's prompt.
fn compose(playback: &mut Playback, keys: Option<Line>, area: Area, buffer: &mut Buffer) -> Area {
    let room =
        Size::new(area.width.saturating_sub(BORDERS), area.height.saturating_sub(BORDERS + STATUS_ROWS));
    let has_window = playback.has_window();
    let mut glyphs = Glyphs::Blocks;
    let picture = playback.picture(|watched| {
        glyphs = Glyphs::for_area(watched, room);
        let (width, height) = glyphs.pixels_in(room);
        let view = view_within(watched, width, height);
        if has_window { view } else { widened(view, width, height) }
    });
    let size = glyphs.size_of(&picture.view);
    let heights = [size.height + BORDERS, 1, 1, 1];
    let [board_rows, counts_row, details_row, keys_row] =
        area.centered_vertically(Constraint::Length(heights.iter().sum())).layout(&Layout::vertical(heights));

    let board = board_rows.centered_horizontally(Constraint::Length(size.width + BORDERS));
    let border = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Style::new().dim())
        .title(format!(" {} ", printable(&playback.title)).bold().not_dim());
    glyphs.paint(&picture, border.inner(board).intersection(board), buffer);
    border.render(board, buffer);

    counts(playback, keys.is_some()).centered().render(counts_row, buffer);
    details(playback, picture.view.shrink).centered().render(details_row, buffer);
    keys.map(Line::centered).render(keys_row, buffer);
    Area { y: board_rows.y, height: keys_row.y - board_rows.y, ..area }
}

fn counts(playback: &mut Playback, is_live: bool) -> Line<'static> {
    let last = playback.last_generation.as_ref().map(|last| format!(" of {}", grouped(last)));
    let mut line = Line::from(vec![
        "Generation ".into(),
        grouped(playback.universe.generation()).bold(),
        last.unwrap_or_default().dim(),
        "   Population ".into(),
        grouped(playback.universe.population()).bold(),
    ]);
    if is_live && playback.paused {
        line.push_span("   paused".yellow());
    } else if is_live {
        line.push_span(format!("   {}/s", playback.pace.speed()).dim());
    }
    line
}

fn details(playback: &Playback, shrink: u32) -> Line<'static> {
    let scale = (shrink > 0).then(|| format!(", scale 1:{}", grouped(BigUint::from(1u8) << shrink)));
    let engine = playback.universe.engine();
    format!("{}, {engine} engine{}", playback.details, scale.unwrap_or_default()).dim().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::{Pattern, Rect};
    use crate::rule::Rule;
    use crate::topology::Topology;
    use crate::universe::{Settings, Universe};

    fn glider_in(window: Option<Rect>) -> Playback {
        let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let universe = Universe::new(glider, Rule::LIFE, Topology::PLANE, BigUint::ZERO, Settings::default());
        Playback::new(universe.unwrap(), window, None, 1.0)
    }

    fn rows(playback: &mut Playback, width: u16, height: u16) -> Vec<String> {
        let board = last_board(playback, Size::new(width, height));
        let text = |row: Area| row.positions().map(|place| board[place].symbol()).collect::<String>();
        board.area.rows().map(|row| text(row).trim().to_owned()).collect()
    }

    #[test]
    fn cells_shrink_until_the_board_fits() {
        let mut playback = glider_in(Some(Rect::new(0, 0, 4u8, 4u8)));
        assert_eq!(rows(&mut playback, 40, 9)[1..4], ["│  ██    │", "│    ██  │", "│██████  │"]);
        assert_eq!(
            rows(&mut playback, 40, 7)[1..5],
            ["│ ▀▄ │", "│▀▀▀ │", "╰────╯", "Generation 0   Population 5"]
        );
        assert_eq!(rows(&mut playback, 40, 6)[1], "│⠬⠆│");
    }

    #[test]
    fn any_terminal_size_is_survived() {
        for window in [None, Some(Rect::centred(30u8, 30u8)), Some(Rect::centred(u32::MAX, 1u8))] {
            let mut playback = glider_in(window);
            for (width, height) in (0..8).flat_map(|width| (0..8).map(move |height| (width, height))) {
                assert!(rows(&mut playback, width, height).len() <= height.into());
            }
        }
    }

    #[test]
    fn a_title_cannot_send_commands_to_the_terminal() {
        let mut playback = glider_in(None);
        playback.title = "a\x1b[2Jb".into();
        assert!(rows(&mut playback, 40, 20)[0].starts_with("╭ a[2Jb ─"));
    }
}
