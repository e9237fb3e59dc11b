//! A universe in play: how fast it runs, when it ends and which part is watched.

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::canvas::centred_on;
use super::pace::Pace;
use crate::Result;
use crate::engine::Fuel;
use crate::pattern::{Pattern, Rect, View};
use crate::universe::Universe;

/// The smallest area watched on the open plane, and the room left around a pattern there.
const SMALLEST_AREA: u32 = 30;
const MARGIN: u32 = 2;

pub struct Playback {
    pub title: String,
    /// The rule, the board and whatever else a viewer needs in order to repeat the run.
    pub details: String,
    pub(super) pace: Pace,
    pub(super) paused: bool,
    pub(super) last_generation: Option<BigUint>,
    pub(super) universe: Universe,
    /// The generation that is due. A slow engine may need several slices to reach it.
    target: BigUint,
    /// The board or window. Without one, the view goes where the cells are.
    window: Option<Rect>,
    watched: Rect,
}

/// Pixels of the current generation, and the view that they fill.
pub struct Picture {
    pub view: View,
    pub pixels: Vec<u8>,
}

impl Playback {
    /// Plays `generations` further generations, or for ever, at `speed` a second.
    pub fn new(
        mut universe: Universe,
        window: Option<Rect>,
        generations: Option<BigUint>,
        speed: f64,
    ) -> Self {
        Self {
            title: String::new(),
            details: String::new(),
            pace: Pace::new(speed, Instant::now()),
            paused: false,
            last_generation: generations.map(|count| universe.generation() + count),
            target: universe.generation().clone(),
            watched: window.clone().unwrap_or_else(|| area_around(&universe.pattern())),
            window,
            universe,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.last_generation.as_ref() == Some(self.universe.generation())
    }

    pub(super) fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// How long there is nothing to compute, up to `longest`.
    pub(super) fn rest(&self, longest: Duration) -> Duration {
        if self.is_behind() {
            Duration::ZERO
        } else if self.paused {
            longest
        } else {
            self.pace.wait(Instant::now(), longest)
        }
    }

    /// Works for one slice on at most `most` of the generations that are due. Says whether one has passed.
    pub(super) fn advance(&mut self, most: u64) -> Result<bool> {
        if !self.paused && !self.is_behind() {
            let due = self.pace.take(Instant::now(), most);
            self.owe(due);
        }
        if !self.is_behind() {
            return Ok(false);
        }
        let before = self.universe.generation().clone();
        self.universe.advance_toward(&self.target, Fuel::millis(20))?;
        Ok(*self.universe.generation() != before)
    }

    pub(super) fn toggle_pause(&mut self) {
        self.paused = !self.paused;
        self.target = self.universe.generation().clone();
    }

    pub(super) fn pause_or_step(&mut self) {
        if self.paused { self.owe(1) } else { self.toggle_pause() }
    }

    /// Draws the current generation in the view that `fit` chooses for the watched area.
    pub(super) fn picture(&mut self, mut fit: impl FnMut(&Rect) -> View) -> Picture {
        let pattern = self.universe.pattern();
        let mut draw = |area: &Rect| {
            let view = fit(area);
            Picture { pixels: pattern.raster(&view), view }
        };
        let picture = draw(&self.watched);
        if self.has_window() || pattern.is_empty() || picture.pixels.iter().any(|&pixel| pixel != 0) {
            return picture;
        }
        self.watched = area_around(&pattern);
        draw(&self.watched)
    }

    fn is_behind(&self) -> bool {
        *self.universe.generation() < self.target
    }

    fn owe(&mut self, generations: u64) {
        self.target += generations;
        if let Some(last) = self.last_generation.as_ref().filter(|&last| *last < self.target) {
            self.target = last.clone();
        }
    }
}

fn area_around(pattern: &Pattern) -> Rect {
    let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0u8, 0u8));
    let widen = |side: &BigUint| (side + 2 * MARGIN).max(SMALLEST_AREA.into());
    centred_on(&bounds, widen(&bounds.width), widen(&bounds.height))
}
