//! Advancing a universe in slices, with a progress bar, until an interrupt or a limit stops it.

use num_bigint::BigUint;

use super::progress;
use crate::Result;
use crate::api::resources::{RECORDED_SLICE, SLICE};
use crate::base::numbers::as_float;
use crate::base::text::grouped;
use crate::universe::Universe;
use crate::work::control::Control;

/// A universe on its way to a target generation. Wherever the run stops, the universe is at a whole generation.
pub struct Runner<'a> {
    pub universe: &'a mut Universe,
    control: Control,
    first: BigUint,
    /// The generations from the first to the target.
    length: f64,
    /// The result of the latest slice.
    outcome: Result<u64>,
}

impl<'a> Runner<'a> {
    pub fn new(universe: &'a mut Universe, target: &BigUint, control: &Control) -> Self {
        let (first, control) = (universe.generation().clone(), progress::with_bar(control));
        Self { length: as_float(&(target - &first)), first, universe, control, outcome: Ok(0) }
    }

    fn report(&self) {
        let now = self.universe.generation();
        let share = as_float(&(now - &self.first)) / self.length;
        self.control.report(Some(share), &|| format!("generation {}", grouped(now)));
    }

    pub fn may_go_on(&self) -> bool {
        self.outcome.is_ok() && !self.control.is_stopped()
    }

    pub fn run_to(&mut self, stop: &BigUint) {
        while self.universe.generation() < stop && self.may_go_on() {
            self.outcome = self.universe.advance_toward(stop, SLICE);
            self.report();
        }
    }

    /// Takes one slice, and adds the population of each new generation to a list.
    pub fn record_slice(&mut self, stop: &BigUint, populations: &mut Vec<u64>) {
        self.outcome = self.universe.record_toward(stop, RECORDED_SLICE, populations);
        self.report();
    }

    /// Ends the run, and fails if a limit stopped it.
    pub fn finish(self) -> Result<()> {
        self.outcome.map(drop)
    }
}
