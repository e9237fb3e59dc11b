//! Running the solver as a job, on one thread, for a player.

use super::method::WorkSlice;
use super::question::Question;
use super::run::{SolverOutcome, SolverRun};
use crate::Result;
use crate::analysis::job::JobContext;
use crate::work::shard::Shard;

const SLICE: WorkSlice = WorkSlice { threads: 1, nanos: 5_000_000 };
/// The slices that looking for fewer cells gets, once there is a solution.
const IMPROVING_SLICES: u32 = 100;

/// How long a job may search, in slices of about five milliseconds. Slices give the same answer on every machine.
#[derive(Clone, Copy)]
pub enum SearchPatience {
    Unlimited,
    Slices(u32),
}

/// Answers a question, or stops when patience runs out. A search for the fewest cells settles for few.
pub async fn solve_within(
    context: &JobContext,
    question: Question,
    patience: SearchPatience,
    memory: usize,
) -> Result<SolverOutcome> {
    let mut run = SolverRun::new(question, Shard::WHOLE, memory)?;
    let (mut slices, mut improving) = (0u32, 0);
    while !run.is_over() && improving < IMPROVING_SLICES {
        context.set_progress(match patience {
            SearchPatience::Slices(most) if slices >= most => break,
            SearchPatience::Slices(most) => f64::from(slices) / f64::from(most),
            SearchPatience::Unlimited => run.progress().unwrap_or(0.0),
        });
        run.advance(SLICE)?;
        slices = slices.saturating_add(1);
        improving += u32::from(run.has_solution());
        context.pause().await;
    }
    Ok(run.outcome())
}
