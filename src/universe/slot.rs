//! The place of the one engine that `auto` is running, and how another takes it.

use num_bigint::BigUint;

use crate::Result;
use crate::base::sorting;
use crate::cells::Cells;
use crate::engine::{Engine, EngineKind, Fuel, PopulationLog, Setup, Workload, return_freed_memory};
use crate::rule::Rule;

/// The engine that `auto` is running, with what it takes to start another in its place.
pub struct EngineSlot {
    /// The setup, whose `odd` follows the current generation.
    pub setup: Setup,
    pub engine: Box<dyn Engine>,
    /// The engines that have run out of memory.
    too_small: Vec<EngineKind>,
}

/// An engine, and the fuel that a generation would take on it.
#[derive(Clone, Copy)]
pub struct EngineCost {
    pub kind: EngineKind,
    pub cost: f64,
}

/// Returns the estimates for those of dense and tiles that are worth running, the cheaper first.
pub fn engine_costs(work: &Workload, setup: &Setup) -> Vec<EngineCost> {
    // On the plane, dense is never far ahead of tiles.
    let kinds =
        [EngineKind::Tiles].into_iter().chain((!setup.topology.is_plane()).then_some(EngineKind::Dense));
    let estimate = |kind: EngineKind| Some(EngineCost { kind, cost: kind.estimate(work, setup)? });
    let mut engines: Vec<_> = kinds.filter_map(estimate).collect();
    sorting::sort_by(&mut engines, |a, b| a.cost.total_cmp(&b.cost));
    engines
}

impl EngineSlot {
    pub fn new(engine: Box<dyn Engine>, setup: &Setup) -> Self {
        Self { setup: setup.clone(), engine, too_small: Vec::new() }
    }

    pub fn may_use(&self, kind: EngineKind) -> bool {
        !self.too_small.contains(&kind)
    }

    /// Moves to the first of these engines that can hold the pattern, and says whether there was one.
    pub fn switch(&mut self, kinds: impl IntoIterator<Item = EngineKind>, cells: &Cells) -> bool {
        let kinds: Vec<_> = kinds.into_iter().filter(|kind| self.may_use(*kind)).collect();
        let (fitting, too_small): (Vec<_>, Vec<_>) =
            kinds.into_iter().partition(|kind| kind.suits(cells, &self.setup));
        self.too_small.extend(too_small);
        if fitting.is_empty() {
            return false;
        }
        // The old engine goes first, so that the two never hold memory together.
        let old = self.engine.kind();
        self.engine = Box::new(NoEngine { cells: cells.clone(), kind: old, rule: self.setup.rule.clone() });
        for kind in fitting {
            if let Ok(engine) = kind.start(cells, &self.setup) {
                self.engine = engine;
                return true;
            }
            self.too_small.push(kind);
        }
        // The old engine held these cells a moment ago, but a fresh load may round up differently.
        let memory = self.setup.memory.saturating_add(self.setup.memory / 8);
        if let Ok(engine) = old.start(cells, &Setup { memory, ..self.setup.clone() }) {
            self.engine = engine;
        }
        false
    }

    /// Gives freed memory back to the system, if the engine is large. Snapshots leave it with the allocator, where it
    /// counts against the limit.
    pub fn tidy(&self) {
        if self.engine.memory() > self.setup.memory / 16 {
            return_freed_memory();
        }
    }

    /// Tries the other engines after a failure, and says whether one of them took the cells.
    pub fn recover(&mut self) -> bool {
        self.too_small.push(self.engine.kind());
        let cells = self.engine.snapshot();
        let costs = engine_costs(&self.setup.guess_workload(&cells), &self.setup);
        let kinds = costs.iter().map(|engine| engine.kind).chain([EngineKind::HashLife]);
        let has_switched = self.switch(kinds, &cells);
        drop(cells);
        return_freed_memory();
        has_switched
    }
}

/// A stand-in that holds the cells between one engine and the next, and for good if neither can take them.
struct NoEngine {
    cells: Cells,
    /// The engine that held the cells last.
    kind: EngineKind,
    rule: Rule,
}

impl Engine for NoEngine {
    fn advance(&mut self, _: &mut BigUint, _: &mut Fuel, _: PopulationLog) -> Result<()> {
        Err(crate::Error::limit("the pattern does not fit in the memory allowed"))
    }

    fn snapshot(&mut self) -> Cells {
        self.cells.clone()
    }

    fn population(&mut self) -> BigUint {
        self.rule.live_cells(&self.cells).population()
    }

    fn kind(&self) -> EngineKind {
        self.kind
    }

    fn memory(&self) -> usize {
        0
    }
}
