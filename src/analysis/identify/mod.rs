//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
mod growth;
mod plane;
mod report;
mod sentence;
#[cfg(test)]
mod tests;

use super::job::Job;
use crate::Result;
use crate::moment::Moment;
use crate::universe::Settings;
pub use report::{Identification, Kind, ObjectCount};

/// The generations followed unless the user asks for more.
pub const USUAL_BUDGET: u64 = 200_000;
/// Each generation of the budget pays for this many live cells. Larger patterns use it up faster.
const CELLS_PER_GENERATION: u64 = 10_000;

pub fn identify(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    Job::new(async move |meter| {
        let report = if start.pattern.is_empty() {
            Identification::dies(&start.generation)
        } else if start.topology.width().and(start.topology.height()).is_some() {
            bounded::identify(&meter, &start, budget, settings).await?
        } else {
            plane::identify(&meter, &start, budget, settings).await?
        };
        Ok(report.finished(&start))
    })
}
