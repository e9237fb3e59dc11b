//! The teaching view: what each cell will do next, and why.

mod many_states;
mod two_states;

use super::camera::CellPosition;
use super::wire::{CellReport, ScreenArea};
use crate::cells::PixelGrid;
use crate::moment::Moment;
use crate::picture::shade;

/// Gives the cells about to be born or to die their own shades. The view must show single cells.
pub fn mark_changes(shades: &mut [u8], now: &Moment, pixel_grid: &PixelGrid) {
    match now.rule.bits() {
        Some(rule) => two_states::mark_changes(shades, now, rule, pixel_grid),
        None => many_states::mark_changes(shades, now, pixel_grid),
    }
}

fn mark_change(shade: &mut u8, is_alive: bool, will_live: bool) {
    if is_alive != will_live {
        *shade = if will_live { shade::ABOUT_TO_BE_BORN } else { shade::ABOUT_TO_DIE };
    }
}

/// Returns what the teaching view says about a cell, which covers `area` of the screen.
pub fn explain(now: &Moment, cell: &CellPosition, area: ScreenArea) -> Option<CellReport> {
    match now.rule.bits() {
        Some(rule) => two_states::explain(now, rule, cell, area),
        None => many_states::explain(now, cell, area),
    }
}

/// Returns a sentence on which generations are drawn inverted, or nothing unless the rule has B0.
fn note_on_drawing(Moment { rule, generation, .. }: &Moment) -> &'static str {
    let is_odd = generation.bit(0);
    match [is_odd, !is_odd].map(|is_odd| rule.is_inverted(is_odd)) {
        [false, false] => "",
        [true, true] => " This rule is drawn inverted.",
        [true, false] => " This generation is drawn inverted.",
        [false, true] => " The next generation is drawn inverted.",
    }
}
