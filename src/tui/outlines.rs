//! Boxes and names round the objects on the board. Neither ever hides a live cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::colours;
use super::picture::{CharacterBox, border_at, characters};
use crate::player::wire::ScreenOutline;

/// Returns the place of a character of the board, if nothing is drawn there.
pub fn blank_place(room: Rect, buffer: &Buffer, column: i32, row: i32) -> Option<Position> {
    let place = Position::new(
        room.x.checked_add(column.try_into().ok()?)?,
        room.y.checked_add(row.try_into().ok()?)?,
    );
    (room.contains(place) && matches!(buffer[place].symbol(), " " | "·")).then_some(place)
}

pub fn paint(outlines: &[ScreenOutline], room: Rect, buffer: &mut Buffer) {
    let blank = |buffer: &Buffer, column: i32, row: i32| blank_place(room, buffer, column, row);
    // Names come first, since a box with a gap in it still reads as a box.
    for ScreenOutline { area, label } in outlines {
        let CharacterBox { left, top, right, bottom } = characters(*area);
        let length = label.chars().count() as i32;
        let first = (left + right - length).div_euclid(2).min(i32::from(room.width) - length).max(0);
        let is_apart = |row| {
            let mut sides = [first - 1, first + length]
                .into_iter()
                .filter(|&column| (0..room.width.into()).contains(&column));
            sides.all(|column| blank(buffer, column, row).is_some())
        };
        let places = [top - 1, bottom].into_iter().filter(|&row| is_apart(row)).find_map(|row| {
            (first..first + length).map(|column| blank(buffer, column, row)).collect::<Option<Vec<_>>>()
        });
        for (place, letter) in places.into_iter().flatten().zip(label.chars()) {
            // A plain space would count as blank.
            buffer[place].set_char(if letter == ' ' { '\u{a0}' } else { letter }).set_fg(colours::KEY);
        }
    }
    for sides in outlines.iter().map(|outline| characters(outline.area)) {
        for row in (sides.top - 1).max(0)..=sides.bottom.min(room.height.into()) {
            for column in (sides.left - 1).max(0)..=sides.right.min(room.width.into()) {
                if let Some((piece, place)) = border_at(sides, column, row).zip(blank(buffer, column, row)) {
                    buffer[place].set_char(piece).set_fg(colours::MUTED);
                }
            }
        }
    }
}
