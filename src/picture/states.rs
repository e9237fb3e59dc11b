//! Cells in the colours of their rule, where it has some. A shade then stands for a state, whatever the theme.

use super::{Colour, shade};
use crate::cells::{PixelGrid, Rect};
use crate::moment::Moment;
use crate::rule::Rule;

/// The marks of the teaching view and of a stamp, which must stand out among any rule's colours.
const MARKS: [(u8, Colour); 3] = [
    (shade::ABOUT_TO_BE_BORN, [70, 205, 230]),
    (shade::ABOUT_TO_DIE, [236, 90, 200]),
    (shade::STAMP, [196, 161, 255]),
];

/// Returns the shade of a state. State 1 has the strongest shade, and the dead states of History those of trails, so
/// that a front which cannot show all of them knows which matter. The last five of 256 states share one shade.
pub fn shade_of(rule: &Rule, state: u8) -> u8 {
    match state {
        0 => shade::DEAD,
        _ if !rule.is_live(state) => shade::TRAIL.start() + state / 2,
        1..=221 => state.wrapping_neg(),
        _ => 253 - state.min(251),
    }
}

/// Returns the state that a shade stands for, or 0 if it stands for none. `is_marked` is for History and Super rules.
pub fn state_of(shade: u8, is_marked: bool) -> u8 {
    match shade {
        shade::DEAD | shade::ABOUT_TO_BE_BORN..=shade::STAMP => 0,
        ..shade::ABOUT_TO_BE_BORN if is_marked => 2 * (shade - shade::TRAIL.start()),
        ..shade::ABOUT_TO_BE_BORN => 253 - shade,
        _ => shade.wrapping_neg(),
    }
}

/// Returns the colour of every shade, if the rule has colours of its own.
pub fn palette(rule: &Rule) -> Option<[Colour; 256]> {
    let colours = rule.colours()?;
    let mut palette = [colours[0]; 256];
    (0..=rule.last_state())
        .rev()
        .for_each(|state| palette[usize::from(shade_of(rule, state))] = colours[usize::from(state)]);
    MARKS.into_iter().for_each(|(shade, colour)| palette[usize::from(shade)] = colour);
    Some(palette)
}

/// Returns the shades of a moment's states. A pixel of many cells shows state 1, or in History any live state, if it
/// has such a cell. Otherwise it shows the commonest other state in view.
pub fn shades(Moment { cells, rule, .. }: &Moment, grid: &PixelGrid) -> Vec<u8> {
    let by_state: [u8; 256] =
        std::array::from_fn(|state| shade_of(rule, (state as u8).min(rule.last_state())));
    if grid.shrink == 0 {
        return cells.state_raster(grid).into_iter().map(|state| by_state[usize::from(state)]).collect();
    }
    let [width, height] =
        [grid.width, grid.height].map(|pixels| num_bigint::BigUint::from(pixels) << grid.shrink);
    let cells = cells.cropped(&Rect::new(grid.x.clone(), grid.y.clone(), width, height));
    let is_first = |state: u8| state == 1 || rule.is_marked() && rule.is_live(state);
    let others = cells.state_counts().into_iter().filter(|(state, _)| !is_first(*state));
    let other = others.max_by(|a, b| a.1.cmp(&b.1)).map_or(1, |(state, _)| usize::from(state));
    let first = if rule.is_marked() { cells.in_odd_states() } else { cells.in_state(1) };
    let pixel = |(any, first): (u8, u8)| by_state[if first > 0 { 1 } else { other * usize::from(any > 0) }];
    cells.raster(grid).into_iter().zip(first.raster(grid)).map(pixel).collect()
}
