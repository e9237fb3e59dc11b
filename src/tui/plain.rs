//! Every generation as plain text, for pipes and files.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::play_plan::{PlayEnding, PlayPlan};
use super::signals::LONGEST_WAIT;
use super::words::letter_of;
use crate::api::resources::SLICE;
use crate::cells::{Cells, PixelGrid, Rect};
use crate::player::Launch;
use crate::universe::Universe;
use crate::work::control::Control;

/// Larger boards are scaled down, to keep a frame under a megabyte or so.
const LARGEST_SIDE: usize = 1024;
/// The least side of the area that is watched on the open plane.
const SMALLEST_AREA: u32 = 30;
/// The room that is left round a pattern on the open plane.
const MARGIN: u32 = 2;

pub fn play(launch: Launch, plan: &PlayPlan, control: &Control) -> Result<PlayEnding> {
    let follows = launch.window.is_none();
    let mut universe = Universe::new(&launch.document.moment, launch.settings)?;
    let mut watched = launch.window.unwrap_or_else(|| area_around(&universe.cells()));
    drop(launch.document);
    let (began, mut due) = (Instant::now(), 0.0);
    loop {
        let now = universe.moment();
        // Marks are left out, but other states are the pattern itself.
        let cells = if now.rule.is_marked() { now.live_cells() } else { now.cells };
        if follows && !cells.is_empty() && cells.cropped(&watched).is_empty() {
            watched = area_around(&cells);
        }
        write_frame(&cells, universe.generation(), &watched, now.rule.unmarked().states() > 2)?;
        if plan.last_generation.as_ref() == Some(universe.generation()) {
            return Ok(PlayEnding::Finished);
        }
        // After a stall, play goes on from where it was instead of racing to catch up.
        due = began.elapsed().as_secs_f64().max(due + 1.0 / plan.speed);
        let next = universe.generation() + 1u8;
        while *universe.generation() < next {
            if control.is_stopped() {
                return Ok(PlayEnding::Interrupted);
            }
            let early = due - began.elapsed().as_secs_f64();
            if early > 0.0 {
                std::thread::sleep(LONGEST_WAIT.mul_f64((early / LONGEST_WAIT.as_secs_f64()).min(1.0)));
            } else {
                universe.advance_toward(&next, SLICE)?;
            }
        }
    }
}

fn write_frame(cells: &Cells, generation: &BigUint, watched: &Rect, has_states: bool) -> io::Result<()> {
    let pixel_grid = pixel_grid_of(watched);
    let mut frame = format!("Generation {generation}, population {}", cells.population());
    if pixel_grid.shrink > 0 {
        frame += &format!(", scale 1:{}", BigUint::from(1u8) << pixel_grid.shrink);
    }
    let has_letters = has_states && pixel_grid.shrink == 0;
    let pixels = if has_letters { cells.state_raster(&pixel_grid) } else { cells.raster(&pixel_grid) };
    let symbol = |pixel: u8| if has_letters { letter_of(pixel) } else { 'O' };
    for row in pixels.chunks(pixel_grid.width) {
        frame.push('\n');
        frame.extend(row.iter().map(|&pixel| if pixel == 0 { '.' } else { symbol(pixel) }));
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{frame}\n")?;
    out.flush()
}

/// Returns the most detailed view of `area` that takes at most [`LARGEST_SIDE`] pixels a side.
fn pixel_grid_of(area: &Rect) -> PixelGrid {
    let pixels = |side: &BigUint, shrink: u32| {
        ((side - 1u8) >> shrink).to_usize().map_or(usize::MAX, |last| last.saturating_add(1))
    };
    let mut shrink = 0;
    while pixels(&area.width, shrink).max(pixels(&area.height, shrink)) > LARGEST_SIDE {
        shrink += 1;
    }
    let (width, height) = (pixels(&area.width, shrink), pixels(&area.height, shrink));
    PixelGrid { x: area.x.clone(), y: area.y.clone(), shrink, width, height }
}

fn area_around(cells: &Cells) -> Rect {
    let bounds = cells.bounds().unwrap_or_else(|| Rect::new(0, 0, 0u8, 0u8));
    let widen = |side: &BigUint| (side + 2 * MARGIN).max(SMALLEST_AREA.into());
    bounds.resized(widen(&bounds.width), widen(&bounds.height))
}
