//! What following a pattern on the plane costs, counted in generations of a small pattern.

use crate::cells::Cells;

/// Each generation of the budget pays for this many live cells. Larger patterns use it up faster.
const CELLS_PER_GENERATION: u64 = 10_000;
/// A start with more cells may be mostly repetition, such as a gun after aeons, which HashLife follows cheaply.
const FEW_CELLS: u64 = 1 << 20;
/// Such a start is charged at most this many cells for each different square in it.
const CELLS_PER_SQUARE: u64 = 100;

/// The budget of a run on the plane, and how much of it is spent.
pub struct GenerationBudget {
    pub total: u64,
    pub spent: u64,
    /// The most cells that are charged for, if the start is large.
    most_charged: Option<u64>,
}

impl GenerationBudget {
    pub fn new(total: u64, start: &Cells) -> Self {
        let is_large = start.root().population() > FEW_CELLS;
        Self {
            total,
            spent: 0,
            most_charged: is_large.then(|| start.distinct_squares() as u64 * CELLS_PER_SQUARE),
        }
    }

    /// Looks at a large pattern again, since what was repetition may have turned to chaos.
    pub fn reassess(&mut self, cells: impl FnOnce() -> Cells) {
        self.most_charged = self.most_charged.map(|_| cells().distinct_squares() as u64 * CELLS_PER_SQUARE);
    }

    /// The [`cost`] of one generation of this pattern, which is less if it is mostly repetition.
    pub fn cost(&self, population: u64) -> u64 {
        cost(population.min(self.most_charged.unwrap_or(u64::MAX)))
    }

    pub fn left(&self) -> u64 {
        self.total.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, generations: u64, cost_of_each: u64) {
        self.spent = self.spent.saturating_add(generations.saturating_mul(cost_of_each));
    }
}

/// The cost of one generation with so many cells.
pub fn cost(population: u64) -> u64 {
    population.div_ceil(CELLS_PER_GENERATION).max(1)
}

/// The generations to count next, after so many. HashLife reuses its work only if they are the same power of two.
pub fn next_run_length(followed: u64) -> u64 {
    1 << (followed / 8).clamp(16, 1 << 16).ilog2()
}
