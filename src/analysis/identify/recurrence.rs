//! Noticing that a pattern is back to its first shape.

use super::report::Repeat;
use crate::Result;
use crate::analysis::cycle::shift;
use crate::analysis::job::JobContext;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// The cells are compared only where this many populations in a row are as they were at first.
const MATCHING_POPULATIONS: usize = 16;

/// Looks for a pattern's first shape in the generations whose populations suggest it.
///
/// It trails behind a run that only counts, with an engine of its own that is started when there is something to see.
pub struct Recurrence<'a> {
    start: &'a Moment,
    settings: Settings,
    universe: Option<Universe>,
    /// The periods below this are ruled out.
    next: usize,
}

impl<'a> Recurrence<'a> {
    pub fn new(start: &'a Moment, settings: Settings) -> Self {
        Self { start, settings, universe: None, next: 1 }
    }

    /// Tries the periods that have not been tried yet. `populations` are those from the start on.
    pub async fn find(&mut self, context: &JobContext, populations: &[u64]) -> Result<Option<Repeat>> {
        for period in std::mem::replace(&mut self.next, populations.len())..populations.len() {
            let mut pairs = populations[period..].iter().zip(populations).take(MATCHING_POPULATIONS);
            if !pairs.all(|(now, first)| now == first) || !self.start.rule.allows_period(period as u64) {
                continue;
            }
            let universe = match &mut self.universe {
                Some(universe) => universe,
                none => none.insert(Universe::new(self.start, self.settings)?),
            };
            let ahead = &self.start.generation + period - universe.generation();
            context.advance(universe, ahead).await?;
            if let Some(shift) = shift(self.start, &universe.cells()) {
                return Ok(Some(Repeat { period: period as u64, shift }));
            }
        }
        Ok(None)
    }
}
