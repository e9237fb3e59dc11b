//! What the steps of identifying a pattern share.

use std::sync::{Arc, Mutex};

use super::report::Identification;
use crate::analysis::job::Meter;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::universe::Settings;

/// Each generation of the budget pays for this many live cells. Larger patterns use it up faster.
const CELLS_PER_GENERATION: u64 = 10_000;
/// A start with more cells may be mostly repetition, such as a gun after aeons, which HashLife follows cheaply.
const FEW_CELLS: u64 = 1 << 20;
/// It is then charged this many cells for each different square in it.
const CELLS_PER_SQUARE: u64 = 100;

/// What would be the answer if the work ended now.
#[derive(Clone, Default)]
pub struct Interim(Arc<Mutex<Identification>>);

impl Interim {
    pub fn set(&self, report: Identification) {
        if let Ok(mut held) = self.0.lock() {
            *held = report;
        }
    }

    pub fn get(&self) -> Identification {
        self.0.lock().map(|report| report.clone()).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct IdentifyTask<'a> {
    pub context: &'a Meter,
    pub start: &'a Moment,
    pub budget: u64,
    pub settings: Settings,
    pub partial: &'a Interim,
    /// Otherwise a start that settles is only said to.
    pub wants_ash: bool,
}

/// The budget of a run on the plane, in generations of a small pattern.
pub struct GenerationBudget {
    pub budget: u64,
    pub spent: u64,
    /// For a large start, the most cells that are charged for.
    ceiling: Option<u64>,
}

impl GenerationBudget {
    pub fn new(IdentifyTask { start, budget, .. }: IdentifyTask) -> Self {
        let is_large = start.cells.root().population() > FEW_CELLS;
        Self { budget, spent: 0, ceiling: is_large.then(|| ceiling(&start.cells)) }
    }

    /// What was repetition may have turned to chaos since.
    pub fn reassess(&mut self, pattern: impl FnOnce() -> Cells) {
        self.ceiling = self.ceiling.map(|_| ceiling(&pattern()));
    }

    /// Of one generation.
    pub fn cost(&self, population: u64) -> u64 {
        cost(population.min(self.ceiling.unwrap_or(u64::MAX)))
    }

    pub fn left(&self) -> u64 {
        self.budget.saturating_sub(self.spent)
    }

    pub fn pay(&mut self, generations: u64, cost: u64) {
        self.spent = self.spent.saturating_add(generations.saturating_mul(cost));
    }
}

fn ceiling(cells: &Cells) -> u64 {
    cells.variety() as u64 * CELLS_PER_SQUARE
}

/// Of one generation with so many cells.
pub fn cost(population: u64) -> u64 {
    population.div_ceil(CELLS_PER_GENERATION).max(1)
}

/// The generations to count next, after so many. HashLife reuses its work only if they are the same power of two.
pub fn next_run_length(followed: u64) -> u64 {
    1 << (followed / 8).clamp(16, 1 << 16).ilog2()
}
