//! Going over a stretch of a board's past again, a generation at a time.

use num_bigint::BigUint;

use super::job::Meter;
use crate::Result;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// The generations to go over, and what is needed to work them out.
pub struct Rerun {
    /// The board has run undisturbed from this moment to the first generation.
    pub origin: Moment,
    /// The edits and changes of rule or grid after the first generation, in order.
    pub marks: Vec<Moment>,
    pub first: BigUint,
    pub last: BigUint,
}

impl Rerun {
    /// Shows `visit` each generation from the first to the last. That returns the nanoseconds which it has spent.
    pub async fn follow(
        &self,
        context: &Meter,
        settings: Settings,
        mut visit: impl FnMut(&mut Universe) -> u64,
    ) -> Result<()> {
        let mut universe = Universe::new(&self.origin, settings)?;
        context.advance(&mut universe, &self.first - &self.origin.generation).await?;
        let mut marks = self.marks.iter().peekable();
        loop {
            if let Some(mark) = marks.next_if(|mark| mark.generation == *universe.generation()) {
                universe = Universe::new(mark, settings)?;
            }
            context.spend(visit(&mut universe)).await;
            if *universe.generation() == self.last {
                return Ok(());
            }
            context.advance(&mut universe, 1u8).await?;
        }
    }
}
