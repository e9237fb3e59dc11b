//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
mod budget;
mod card;
mod clusters;
mod edges;
mod figures;
mod flight;
mod growth;
mod huge_board;
mod many_states;
mod objects;
mod outlines;
mod parts;
mod plane;
mod populations;
mod recurrence;
mod report;
mod sentence;
mod settling;
mod task;
#[cfg(test)]
mod tests;

use super::job::Job;
use super::names;
use crate::Result;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::universe::Settings;
pub use card::{Fact, facts};
pub use objects::{Course, ObjectCount, Place};
pub use outlines::{ObjectOutline, Outliner};
pub(super) use parts::USUAL_EFFORT;
pub use populations::is_quadratic;
pub use report::{Figures, Form, Identification, Kind};
pub use sentence::{growth_in_words, label_of, objects_in_words, source_label};
use task::IdentifyTask;
pub use task::PartialReport;

/// The generations followed unless the user asks for more.
pub const USUAL_BUDGET: u64 = 200_000;

/// Starts the job that says what a pattern does.
pub fn identify(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    PartialReport::with_job(start, budget, settings).1
}

/// Starts a job like [`identify`] that may not say when and into what a start settles, which takes longer than all
/// else.
pub fn identify_growth(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    job(PartialReport { start: start.without_marks(), ..PartialReport::default() }, budget, settings, false)
}

impl PartialReport {
    /// Starts a job like [`identify`], for a front that may stop it and ask what it knew by then.
    pub fn with_job(start: Moment, budget: u64, settings: Settings) -> (Self, Job<Result<Identification>>) {
        let partial = Self { start: start.without_marks(), ..Self::default() };
        (partial.clone(), job(partial, budget, settings, true))
    }

    pub fn report(&self) -> Identification {
        let mut report = self.latest.lock().map(|report| report.clone()).unwrap_or_default();
        report.population.get_or_insert_with(|| self.start.population());
        if !report.proved {
            report.observed_until.get_or_insert_with(|| self.start.generation.clone());
        }
        with_sentence(Identification { stopped: true, ..report }, &self.start)
    }
}

fn job(
    partial: PartialReport,
    budget: u64,
    settings: Settings,
    wants_ash: bool,
) -> Job<Result<Identification>> {
    Job::new(async move |context| {
        let start = &partial.start;
        let task = IdentifyTask { context: &context, start, budget, settings, partial: &partial, wants_ash };
        let report = if start.live_cells().is_empty() {
            Identification::dies(&start.generation)
        } else if let Ok(rule) = TwoStateRule::of(start, "a census") {
            with_two_states(task, rule.even()).await?
        } else {
            with_edges(task, many_states::identify(task).await?).await?
        };
        Ok(with_sentence(report, start))
    })
}

/// Adds the name and the sentence to a report.
fn with_sentence(mut report: Identification, start: &Moment) -> Identification {
    report.name = report.apgcode.as_deref().and_then(|code| names::of(code, &start.rule)).map(Into::into);
    report.summary = sentence::describe(&report, start);
    report
}

async fn with_two_states(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Identification> {
    let IdentifyTask { start, budget, .. } = task;
    let on_plane = huge_board::identify(task, rule).await?;
    if let Some(report) = on_plane.as_ref().filter(|it| it.proved || !bounded::can_go_round(start, budget)) {
        return Ok(report.clone());
    }
    let report = if start.topology.is_finite() {
        bounded::identify(task, rule).await?
    } else {
        plane::identify(task, rule).await?
    };
    match on_plane.filter(|open| report.kind == Kind::Unknown && open.kind != Kind::Unknown) {
        Some(report) => Ok(report),
        None => with_edges(task, report).await,
    }
}

/// Adds to a report the generation from which the board's edges mattered.
async fn with_edges(task: IdentifyTask<'_>, report: Identification) -> Result<Identification> {
    if task.start.topology.is_plane() {
        return Ok(report);
    }
    task.partial.set(report.clone());
    Ok(Identification { edges_matter_from: edges::first_effect(task, &report).await?, ..report })
}
