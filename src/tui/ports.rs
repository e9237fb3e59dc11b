//! The ports of a held part and of the board: a word for each, and a dashed line along a glider's lane.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::colours;
use super::outlines::blank_place;
use crate::player::CHARACTER;
use crate::player::wire::{PortMark, PortRole};

/// The most rows of a lane that are searched for a free place for its word.
const LABEL_ROWS: i32 = 6;

pub fn paint(ports: &[PortMark], room: Rect, buffer: &mut Buffer) {
    for is_word in [true, false] {
        for PortMark { area, role, heading: (dx, dy), has_lane, is_held } in ports {
            let colour = if *is_held && *role != PortRole::Spare { colours::KEY } else { colours::MUTED };
            let (x, y) = (area.x + area.width / 2.0, area.y + area.height / 2.0);
            let outwards = if *role == PortRole::In { -CHARACTER.1 } else { CHARACTER.1 };
            let along = |rows: i32| {
                let [across, down] = [dx, dy].map(|step| f64::from(*step) * f64::from(rows) * outwards);
                (((x + across) / CHARACTER.0).floor() as i32, ((y + down) / CHARACTER.1).floor() as i32)
            };
            if is_word {
                let word = word_for(*role, (*dx, *dy));
                let free = |(column, row): (i32, i32)| -> Option<Vec<_>> {
                    (0..word.chars().count() as i32)
                        .map(|at| blank_place(room, buffer, column - 1 + at, row))
                        .collect()
                };
                for (place, letter) in
                    (0..LABEL_ROWS).map(along).find_map(free).into_iter().flatten().zip(word.chars())
                {
                    buffer[place].set_char(letter).set_fg(colour);
                }
            } else if *has_lane {
                for (column, row) in (0..room.height.into()).map(along) {
                    if let Some(place) = blank_place(room, buffer, column, row) {
                        buffer[place].set_char(if dx == dy { '\\' } else { '/' }).set_fg(colour);
                    }
                }
            }
        }
    }
}

/// Returns a port's word, with the heading of its signal.
fn word_for(role: PortRole, (dx, dy): (i8, i8)) -> String {
    let word = match role {
        PortRole::In => "in",
        PortRole::Out => "out",
        PortRole::Spare => "spare",
        PortRole::Signal => return String::new(),
    };
    let point = |step: i8, letters: [&'static str; 3]| letters[(step + 1) as usize];
    format!("{word}:{}{}", point(dy, ["N", "", "S"]), point(dx, ["W", "", "E"]))
}
