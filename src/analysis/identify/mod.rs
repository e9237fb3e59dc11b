//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
mod growth;
mod inquiry;
mod many_states;
mod pieces;
mod plane;
mod report;
mod roomy;
mod sentence;
#[cfg(test)]
mod tests;

use super::job::{Job, Meter};
use super::names;
use crate::Result;
use crate::moment::Moment;
use crate::universe::Settings;
pub use report::{Identification, Kind, ObjectCount};

/// The generations followed unless the user asks for more.
pub const USUAL_BUDGET: u64 = 200_000;

pub fn identify(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    Job::new(async move |meter| {
        let start = pieces::essence(start);
        let mut report = if start.live_cells().is_empty() {
            Identification::dies(&start.generation)
        } else if start.rule.bits().is_none() {
            many_states::identify(&meter, &start, budget, settings).await?
        } else {
            follow(&meter, &start, budget, settings).await?
        };
        report.name = report.apgcode.as_deref().and_then(|code| names::of(code, start.rule)).map(Into::into);
        report.summary = sentence::describe(&report, &start);
        Ok(report)
    })
}

async fn follow(meter: &Meter, start: &Moment, budget: u64, settings: Settings) -> Result<Identification> {
    let in_the_open = roomy::identify(meter, start, budget, settings).await?;
    if let Some(report) = in_the_open.as_ref().filter(|it| it.proved || !bounded::can_go_round(start, budget))
    {
        return Ok(report.clone());
    }
    let report = if start.topology.width().and(start.topology.height()).is_some() {
        bounded::identify(meter, start, budget, settings).await?
    } else {
        plane::identify(meter, start, budget, settings).await?
    };
    let is_better = |open: &Identification| report.kind == Kind::Unknown && open.kind != Kind::Unknown;
    Ok(in_the_open.filter(is_better).unwrap_or(report))
}
