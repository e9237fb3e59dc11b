//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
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
pub use outlines::{Outline, Outliner};
pub(super) use parts::USUAL_EFFORT;
pub use populations::is_quadratic;
pub use report::{Figures, Form, Identification, Kind};
pub use sentence::label_of;
pub use sentence::list as objects_in_words;
pub use sentence::{growth as growth_in_words, source_label};
use task::{IdentifyTask, Interim};

/// The generations followed unless the user asks for more.
pub const USUAL_BUDGET: u64 = 200_000;

pub fn identify(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    job(start.without_marks(), budget, settings, Interim::default(), true)
}

/// The same, but it may not say when and into what a start settles, which takes longer than all else.
pub fn identify_growth(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    job(start.without_marks(), budget, settings, Interim::default(), false)
}

/// A way to ask an unfinished job what it knows.
pub struct SoFar(Interim, Moment);

impl SoFar {
    /// Like [`identify`], for a front that may stop it.
    pub fn with_job(start: Moment, budget: u64, settings: Settings) -> (Self, Job<Result<Identification>>) {
        let (start, partial) = (start.without_marks(), Interim::default());
        (Self(partial.clone(), start.clone()), job(start, budget, settings, partial, true))
    }

    pub fn report(&self) -> Identification {
        let (mut report, start) = (self.0.get(), &self.1);
        report.population.get_or_insert_with(|| start.population());
        if !report.proved {
            report.observed_until.get_or_insert_with(|| start.generation.clone());
        }
        with_sentence(Identification { stopped: true, ..report }, start)
    }
}

fn job(
    start: Moment,
    budget: u64,
    settings: Settings,
    partial: Interim,
    wants_ash: bool,
) -> Job<Result<Identification>> {
    Job::new(async move |context| {
        let task =
            IdentifyTask { context: &context, start: &start, budget, settings, partial: &partial, wants_ash };
        let report = if start.live_cells().is_empty() {
            Identification::dies(&start.generation)
        } else if let Ok(rule) = TwoStateRule::of(&start, "a census") {
            follow(task, rule.even()).await?
        } else {
            with_edges(task, many_states::identify(task).await?).await?
        };
        Ok(with_sentence(report, &start))
    })
}

fn with_sentence(mut report: Identification, start: &Moment) -> Identification {
    report.name = report.apgcode.as_deref().and_then(|code| names::of(code, &start.rule)).map(Into::into);
    report.summary = sentence::describe(&report, start);
    report
}

async fn follow(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Identification> {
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

async fn with_edges(task: IdentifyTask<'_>, report: Identification) -> Result<Identification> {
    if task.start.topology.is_plane() {
        return Ok(report);
    }
    task.partial.set(report.clone());
    Ok(Identification { edges_matter_from: edges::first_effect(task, &report).await?, ..report })
}
