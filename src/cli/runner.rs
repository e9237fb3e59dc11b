//! Advancing a universe in slices, with a progress bar, until an interrupt or a limit stops it.

use num_bigint::BigUint;

use super::interrupt::Interrupt;
use super::progress::Progress;
use crate::Result;
use crate::api::resources::SLICE;
use crate::engine::Fuel;
use crate::universe::Universe;

/// Shorter than other slices, since all its populations are held at once.
const RECORDED_SLICE: Fuel = Fuel::millis(2);

/// Wherever it stops, the universe is at a whole generation.
pub struct Runner<'a> {
    pub universe: &'a mut Universe,
    interrupt: &'a Interrupt,
    progress: Progress,
    outcome: Result<u64>,
}

impl<'a> Runner<'a> {
    pub fn new(universe: &'a mut Universe, target: &BigUint, interrupt: &'a Interrupt) -> Self {
        Self { progress: Progress::new(universe.generation(), target), universe, interrupt, outcome: Ok(0) }
    }

    pub fn may_go_on(&self) -> bool {
        self.outcome.is_ok() && !self.interrupt.has_arrived()
    }

    pub fn run_to(&mut self, stop: &BigUint) {
        while self.universe.generation() < stop && self.may_go_on() {
            self.outcome = self.universe.advance_toward(stop, SLICE);
            self.progress.show(self.universe.generation());
        }
    }

    /// Takes one slice, and adds the population of each new generation to a list.
    pub fn record_slice(&mut self, stop: &BigUint, populations: &mut Vec<u64>) {
        self.outcome = self.universe.record_toward(stop, RECORDED_SLICE, populations);
        self.progress.show(self.universe.generation());
    }

    /// Fails if a limit stopped it.
    pub fn finish(self) -> Result<()> {
        self.outcome.map(drop)
    }
}
