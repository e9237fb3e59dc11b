//! A board at one generation, as a plain value.

use num_bigint::BigUint;

use crate::cells::{CellTotals, Cells};
use crate::rule::{Rule, WALL};
use crate::topology::Topology;

/// A board at one generation, with all that its future depends on: the cells, the rule and the edges.
#[derive(Clone, Default)]
pub struct Moment {
    pub cells: Cells,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: BigUint,
}

impl Moment {
    /// The places of the cells that count as alive: in History and Super the odd states, and otherwise all but 0.
    pub fn live_cells(&self) -> Cells {
        self.rule.live_cells(&self.cells)
    }

    pub fn population(&self) -> BigUint {
        self.live_cells().population()
    }

    /// Whether this is an odd generation of a rule whose background flashes.
    pub fn is_in_odd_phase(&self) -> bool {
        self.rule.strobes() && self.generation.bit(0)
    }

    /// Removes the marks of History and Super, which change nothing. Walls do change things, so a moment with walls
    /// keeps them and its rule.
    pub fn without_marks(self) -> Self {
        if !self.rule.is_marked() {
            return self;
        }
        let (live, walls) = (self.live_cells(), self.cells.in_state(WALL));
        let rule = if walls.is_empty() { self.rule.unmarked() } else { self.rule };
        Self { cells: live.with_state(&walls, WALL), rule, ..self }
    }

    pub fn totals(&self) -> CellTotals {
        let live = self.live_cells();
        CellTotals { population: live.population(), bounds: live.bounds(), states: self.cells.state_counts() }
    }
}

/// Puts the cells at generation 0 of Life on the infinite plane.
impl From<Cells> for Moment {
    fn from(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}
