//! A universe at one generation, as a plain value.

use num_bigint::BigUint;

use super::{Settings, Universe};
use crate::Result;
use crate::format::Document;
use crate::pattern::Pattern;
use crate::rule::Rule;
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
    pub fn universe(&self, settings: Settings) -> Result<Universe> {
        Universe::new(self.pattern.clone(), self.rule, self.topology, self.generation.clone(), settings)
    }

    /// Where a universe that began at this moment has got to.
    pub fn followed_by(&self, universe: &mut Universe) -> Self {
        Self { pattern: universe.pattern(), generation: universe.generation().clone(), ..*self }
    }
}

impl From<&Document> for Moment {
    fn from(document: &Document) -> Self {
        let Document { pattern, rule, topology, generation, .. } = document;
        Self { pattern: pattern.clone(), rule: *rule, topology: *topology, generation: generation.clone() }
    }
}
