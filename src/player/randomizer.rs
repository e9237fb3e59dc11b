//! The source of random cells.

use crate::cells::{Cells, Rect};
use crate::format::Document;
use crate::rule::Rule;
use crate::work::allowance::Allowance;
use crate::{Result, library};

/// The density and the seed with which the next area is filled at random.
pub struct Randomizer {
    /// The percentage of cells that a fill brings to life.
    pub density: f64,
    /// The seed of the next fill.
    seed: u64,
    memory: Allowance,
}

impl Randomizer {
    pub fn new(density: f64, seed: u64, memory: Allowance) -> Self {
        Self { density, seed, memory }
    }

    /// Returns a randomizer of the same density with another seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..*self }
    }

    pub fn set_density(&mut self, percent: f64) -> Result<()> {
        Cells::check_percent(percent)?;
        self.density = percent;
        Ok(())
    }

    /// Fills an area with other cells each time, and adds a comment that gives their seed.
    pub fn fill(&mut self, area: &Rect, rule: &Rule) -> Result<Document> {
        let fill = library::random::document(area, self.density, self.seed, rule, self.memory)?;
        self.seed = self.seed.wrapping_add(1);
        Ok(fill)
    }
}
