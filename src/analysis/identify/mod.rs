//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
mod card;
mod edges;
mod figures;
mod flight;
mod growth;
mod inquiry;
mod many_states;
mod objects;
mod outlines;
mod parts;
mod pieces;
mod plane;
mod populations;
mod recurrence;
mod report;
mod roomy;
mod sentence;
mod settling;
#[cfg(test)]
mod tests;

use super::job::Job;
use super::names;
use crate::Result;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::universe::Settings;
pub use card::{Fact, facts};
use inquiry::{Inquiry, Interim};
pub use objects::{Course, ObjectCount, Place};
pub use outlines::{Outline, Outliner};
pub(super) use parts::USUAL_EFFORT;
pub use populations::is_quadratic;
pub use report::{Figures, Form, Identification, Kind};
pub use sentence::label_of;
pub use sentence::list as objects_in_words;
pub use sentence::{growth as growth_in_words, source_label};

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
        let (start, interim) = (start.without_marks(), Interim::default());
        (Self(interim.clone(), start.clone()), job(start, budget, settings, interim, true))
    }

    pub fn report(&self) -> Identification {
        let (mut report, start) = (self.0.get(), &self.1);
        report.population.get_or_insert_with(|| start.population());
        if !report.proved {
            report.observed_until.get_or_insert_with(|| start.generation.clone());
        }
        worded(Identification { stopped: true, ..report }, start)
    }
}

fn job(
    start: Moment,
    budget: u64,
    settings: Settings,
    interim: Interim,
    wants_ash: bool,
) -> Job<Result<Identification>> {
    Job::new(async move |meter| {
        let inquiry =
            Inquiry { meter: &meter, start: &start, budget, settings, interim: &interim, wants_ash };
        let report = if start.live_cells().is_empty() {
            Identification::dies(&start.generation)
        } else if let Ok(rule) = TwoStateRule::of(&start, "a census") {
            follow(inquiry, rule.even()).await?
        } else {
            with_edges(inquiry, many_states::identify(inquiry).await?).await?
        };
        Ok(worded(report, &start))
    })
}

fn worded(mut report: Identification, start: &Moment) -> Identification {
    report.name = report.apgcode.as_deref().and_then(|code| names::of(code, &start.rule)).map(Into::into);
    report.summary = sentence::describe(&report, start);
    report
}

async fn follow(inquiry: Inquiry<'_>, rule: TwoStateRule) -> Result<Identification> {
    let Inquiry { start, budget, .. } = inquiry;
    let in_the_open = roomy::identify(inquiry, rule).await?;
    if let Some(report) = in_the_open.as_ref().filter(|it| it.proved || !bounded::can_go_round(start, budget))
    {
        return Ok(report.clone());
    }
    let report = if start.topology.is_finite() {
        bounded::identify(inquiry, rule).await?
    } else {
        plane::identify(inquiry, rule).await?
    };
    match in_the_open.filter(|open| report.kind == Kind::Unknown && open.kind != Kind::Unknown) {
        Some(report) => Ok(report),
        None => with_edges(inquiry, report).await,
    }
}

async fn with_edges(inquiry: Inquiry<'_>, report: Identification) -> Result<Identification> {
    if inquiry.start.topology.is_plane() {
        return Ok(report);
    }
    inquiry.interim.set(report.clone());
    Ok(Identification { edges_matter_from: edges::first_effect(inquiry, &report).await?, ..report })
}
