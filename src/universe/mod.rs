//! A pattern with its rule, grid and generation, and the engine that advances it.

mod forecast;
mod recall;
mod skipping;
mod slot;
mod switching;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Result;
use crate::cells::{CellTotals, Cells};
use crate::engine::{Engine, EngineKind, Fuel, PopulationLog, Setup};
use crate::kernel::Vectors;
use crate::moment::Moment;
use crate::rule::Rule;
use crate::topology::Topology;
use crate::work::machine::{ASSUMED_MEMORY, cores};

/// The engine and the resources that a run uses. None of them changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The engine to use, or `None` for `auto`.
    pub engine: Option<EngineKind>,
    pub threads: usize,
    /// The most bytes that the engine may hold.
    pub memory: usize,
    pub vectors: Vectors,
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: None, threads: cores(), memory: ASSUMED_MEMORY, vectors: Vectors::default() }
    }
}

impl Settings {
    pub fn setup(&self, rule: &Rule, topology: Topology, generation: &BigUint) -> Setup {
        let Self { threads, memory, vectors, .. } = *self;
        Setup { rule: rule.clone(), topology, odd: generation.bit(0), threads, memory, vectors }
    }
}

/// A moment that is loaded into an engine, and so can be advanced.
pub struct Universe {
    rule: Rule,
    topology: Topology,
    generation: BigUint,
    settings: Settings,
    engine: Box<dyn Engine>,
    /// The cells of the current generation, if they have been asked for.
    snapshot: Option<Cells>,
}

impl Universe {
    pub fn new(start: &Moment, settings: Settings) -> Result<Self> {
        let Moment { cells, rule, topology, generation } = start.clone();
        rule.check_grid(topology)?;
        topology.check_fit(&cells)?;
        debug_assert!(
            cells.above_state(rule.last_state()).is_empty(),
            "a cell is in a state that the rule lacks"
        );
        let setup = settings.setup(&rule, topology, &generation);
        let mut engine = match settings.engine {
            Some(kind) => kind.start(&cells, &setup)?,
            // Where HashLife cannot run, `auto` has nothing to choose among.
            None if EngineKind::HashLife.implementation(&rule).is_err() => {
                EngineKind::Tiles.start(&cells, &setup)?
            }
            None => Box::new(switching::Switching::new(&cells, &setup)?),
        };
        // On the plane, HashLife's own memory makes a cycle cheap. On a board the length of its steps is limited.
        if !topology.is_plane() && settings.engine.is_none_or(|kind| kind == EngineKind::HashLife) {
            engine = Box::new(skipping::Skipping::new(engine, &cells, &setup));
        }
        Ok(Self { rule, topology, generation, settings, engine, snapshot: Some(cells) })
    }

    /// Does one slice of the work of reaching generation `target`, and returns the fuel spent.
    /// A failure leaves the last whole generation.
    pub fn advance_toward(&mut self, target: &BigUint, fuel: Fuel) -> Result<u64> {
        self.work_toward(target, fuel, None)
    }

    /// Works like [`Self::advance_toward`], and appends the population of each new generation to a list. It stops
    /// before a population could pass 2^64, so it makes no headway unless [`Self::can_record`].
    pub fn record_toward(&mut self, target: &BigUint, fuel: Fuel, populations: &mut Vec<u64>) -> Result<u64> {
        let safe = self.countable_generations() + &self.generation;
        self.work_toward(target.min(&safe), fuel, Some(populations))
    }

    pub fn can_record(&mut self) -> bool {
        self.countable_generations() > 0
    }

    /// Returns for how many more generations the population is sure to stay below 2^64. In n generations a cell can
    /// fill no more than a square of side 2n + 1.
    fn countable_generations(&mut self) -> u64 {
        let population = self.population().to_u64().unwrap_or(u64::MAX);
        ((u64::MAX / population.max(1)).isqrt() - 1) / 2
    }

    fn work_toward(&mut self, target: &BigUint, mut fuel: Fuel, log: PopulationLog) -> Result<u64> {
        if *target <= self.generation {
            return Ok(0);
        }
        let mut remaining = target - &self.generation;
        let outcome = self.engine.advance(&mut remaining, &mut fuel, log);
        let reached = target - remaining;
        debug_assert!(reached >= self.generation, "an engine only counts down");
        debug_assert!(
            outcome.is_err() || reached == *target || fuel.is_spent(),
            "it stopped with work and fuel left"
        );
        if reached != self.generation {
            (self.generation, self.snapshot) = (reached, None);
        }
        outcome.map(|()| fuel.spent())
    }

    /// Returns what a start has become at a generation, for runs too short to need slices.
    pub fn cells_at(start: &Moment, generation: &BigUint, settings: Settings) -> Result<Cells> {
        let mut universe = Self::new(start, settings)?;
        universe.advance_to(generation)?;
        Ok(universe.cells())
    }

    pub fn advance_to(&mut self, target: &BigUint) -> Result<()> {
        while self.generation < *target {
            self.advance_toward(target, Fuel::millis(1000))?;
        }
        Ok(())
    }

    /// Replaces the cells. A failure changes nothing.
    pub fn set_cells(&mut self, cells: Cells) -> Result<()> {
        *self = Self::new(&self.with_cells(cells), self.settings)?;
        Ok(())
    }

    /// Returns the current generation as a moment.
    pub fn moment(&mut self) -> Moment {
        let cells = self.cells();
        self.with_cells(cells)
    }

    fn with_cells(&self, cells: Cells) -> Moment {
        let (rule, generation) = (self.rule.clone(), self.generation.clone());
        Moment { cells, rule, topology: self.topology, generation }
    }

    pub fn cells(&mut self) -> Cells {
        let snapshot = || {
            let cells = self.engine.snapshot();
            debug_assert!(self.topology.holds(&cells), "{} let cells off the grid", self.engine.kind());
            cells
        };
        self.snapshot.get_or_insert_with(snapshot).clone()
    }

    /// Gives up the copy of the cells that is kept beside the engine's own, and counts against no limit.
    pub fn drop_snapshot(&mut self) {
        self.snapshot = None;
        crate::engine::return_freed_memory();
    }

    pub fn population(&mut self) -> BigUint {
        let counted = self.snapshot.as_ref().filter(|_| !self.rule.is_marked());
        counted.map_or_else(|| self.engine.population(), Cells::population)
    }

    /// Returns the totals of the current generation, if the engine can give them without a snapshot.
    pub fn quick_totals(&mut self) -> Option<CellTotals> {
        self.engine.totals()
    }

    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// Returns the bytes that the engine holds.
    pub fn memory(&self) -> usize {
        self.engine.memory()
    }
}
