//! A board at one generation, as a plain value.

use num_bigint::BigUint;

use crate::pattern::Pattern;
#[cfg(any(feature = "cli", test))]
use crate::pattern::Tally;
use crate::rule::{Rule, WALL};
use crate::topology::Topology;

/// All that the future depends on.
#[derive(Clone, Default)]
pub struct Moment {
    pub pattern: Pattern,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: BigUint,
}

impl Moment {
    /// The places of the cells that count as alive: in History and Super the odd states, and otherwise all but 0.
    pub fn live_cells(&self) -> Pattern {
        self.rule.live_cells(&self.pattern)
    }

    pub fn population(&self) -> BigUint {
        self.live_cells().population()
    }

    /// Whether this is an odd generation of a rule whose background flashes.
    pub fn is_in_odd_phase(&self) -> bool {
        self.rule.strobes() && self.generation.bit(0)
    }

    /// Without the marks of History and Super, which change nothing. Walls do, so with those it keeps its rule.
    pub fn essence(self) -> Self {
        if !self.rule.is_marked() {
            return self;
        }
        let (live, walls) = (self.live_cells(), self.pattern.in_state(WALL));
        let rule = if walls.is_empty() { self.rule.unmarked() } else { self.rule };
        Self { pattern: live.with_state(&walls, WALL), rule, ..self }
    }

    #[cfg(any(feature = "cli", test))]
    pub fn tally(&self) -> Tally {
        let live = self.live_cells();
        Tally { population: live.population(), bounds: live.bounds(), states: self.pattern.state_counts() }
    }
}

/// These cells at generation 0 of Life on the infinite plane.
impl From<Pattern> for Moment {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }
}
