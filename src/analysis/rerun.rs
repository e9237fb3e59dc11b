//! Going over a stretch of a board's past again, a generation at a time.

use num_bigint::BigUint;

use super::job::JobContext;
use crate::Result;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// A stretch of a board's past, with what is needed to work its generations out again.
pub struct Rerun {
    /// A moment from which the board has run undisturbed to the first generation.
    pub origin: Moment,
    /// The board just after each edit, or change of rule or grid, that came after the first generation. They are in
    /// order.
    pub edits: Vec<Moment>,
    pub first: BigUint,
    pub last: BigUint,
}

impl Rerun {
    /// Shows `visit` each generation from the first to the last. `visit` returns the nanoseconds that it has spent.
    pub async fn follow(
        &self,
        context: &JobContext,
        settings: Settings,
        mut visit: impl FnMut(&mut Universe) -> u64,
    ) -> Result<()> {
        let mut universe = Universe::new(&self.origin, settings)?;
        context.advance(&mut universe, &self.first - &self.origin.generation).await?;
        let mut edits = self.edits.iter().peekable();
        loop {
            if let Some(edit) = edits.next_if(|edit| edit.generation == *universe.generation()) {
                universe = Universe::new(edit, settings)?;
            }
            context.spend(visit(&mut universe)).await;
            if *universe.generation() == self.last {
                return Ok(());
            }
            context.advance(&mut universe, 1u8).await?;
        }
    }
}
