//! Saying what a pattern does.
//!
//! The budget counts generations and cells, never time, so the answer is the same on every machine.

mod bounded;
mod budget;
mod card;
mod circuitry;
mod clusters;
mod edges;
mod figures;
mod flight;
mod growth;
mod huge_board;
mod many_states;
mod naming;
mod objects;
mod outlines;
mod outlook;
mod parts;
mod plane;
mod populations;
mod recurrence;
mod report;
mod sentence;
mod settling;
mod stated_period;
mod task;
#[cfg(test)]
mod tests;

use super::job::Job;
use super::{names, parts_seen};
use crate::Result;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::universe::Settings;
pub use card::{Fact, facts};
pub use objects::{Course, ObjectCount, Place, class_of};
pub use outlines::{ObjectOutline, Outliner};
pub(super) use parts::USUAL_EFFORT;
pub use populations::{is_quadratic, steady_trend};
pub use report::{Figures, Form, Identification, Kind, NextBudget, PeriodBreak, velocity};
pub use sentence::{growth_in_words, label_of, objects_in_words, objects_or_nothing, source_label};
use stated_period::PeriodTest;
use task::IdentifyTask;
pub use task::PartialReport;

/// The generations followed unless the user asks for more.
pub const USUAL_BUDGET: u64 = 200_000;

/// Starts the job that says what a pattern does.
pub fn identify(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    PartialReport::with_job(start, budget, None, settings).1
}

/// Starts a job like [`identify`] that may not say when and into what a start settles, which takes longer than all
/// else.
pub fn identify_growth(start: Moment, budget: u64, settings: Settings) -> Job<Result<Identification>> {
    job(
        PartialReport { start: start.without_marks(), ..PartialReport::default() },
        budget,
        None,
        settings,
        false,
    )
}

impl PartialReport {
    /// Starts a job like [`identify`], for a front that may stop it and ask what it knew by then. It first tests
    /// any `period` that is given.
    pub fn with_job(
        start: Moment,
        budget: u64,
        period: Option<u64>,
        settings: Settings,
    ) -> (Self, Job<Result<Identification>>) {
        let partial = Self { start: start.without_marks(), ..Self::default() };
        (partial.clone(), job(partial, budget, period, settings, true))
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
    period: Option<u64>,
    settings: Settings,
    wants_ash: bool,
) -> Job<Result<Identification>> {
    Job::new(async move |context| {
        let start = &partial.start;
        let task = IdentifyTask { context: &context, start, budget, settings, partial: &partial, wants_ash };
        let mut report = match period.filter(|_| !start.cells.is_empty()) {
            Some(period) => {
                Identification { stated_period: Some(period), ..with_period(task, period).await? }
            }
            None => follow(task).await?,
        };
        if wants_ash {
            report.parts = parts_seen::parts_in(&context, start, settings).await?;
        }
        Ok(with_sentence(report, start))
    })
}

/// Runs the start until it is known what it does, or the budget is spent.
async fn follow(task: IdentifyTask<'_>) -> Result<Identification> {
    let start = task.start;
    let report = if start.live_cells().is_empty() {
        Identification::dies(&start.generation)
    } else if let Ok(rule) = TwoStateRule::of(start, "a census") {
        with_two_states(task, rule.even()).await?
    } else {
        with_edges(task, many_states::identify(task).await?).await?
    };
    Ok(Identification { next_budget: outlook::next_budget(&report, start, task.budget), ..report })
}

/// Tests a period, and then follows the start as far as that is likely to add anything.
async fn with_period(task: IdentifyTask<'_>, period: u64) -> Result<Identification> {
    let is_within =
        |period: u64| period <= task.budget / 4 / budget::cost(task.start.cells.root().population());
    match stated_period::test(task, period).await? {
        PeriodTest::Repeats(repeat) if is_within(repeat.period) => follow(task).await,
        PeriodTest::Repeats(repeat) => Ok(Identification {
            population: Some(task.start.population()),
            ..Identification::periodic(repeat)
        }),
        PeriodTest::Grows(seen, gain) => {
            if is_within(period)
                && let report @ Identification { proved: true, .. } = follow(task).await?
            {
                return Ok(report);
            }
            let Some(gain) = gain else { return Ok(*seen) };
            let partial = &PartialReport::default();
            let ships = follow(IdentifyTask { start: &gain, partial, ..task }).await?.objects;
            Ok(seen.emitting(ships))
        }
        PeriodTest::Breaks(place) => {
            let report = follow(task).await?;
            // The far end of a puffer's trail never moves along with it.
            let has_period = report.source_period.is_some_and(|own| period.is_multiple_of(own));
            let is_moving_source = report.proved && report.velocity.is_some() && has_period;
            Ok(Identification {
                breaks_at: (!is_moving_source).then_some(place),
                next_budget: None,
                ..report
            })
        }
    }
}

/// Adds the name and the sentence to a report.
fn with_sentence(mut report: Identification, start: &Moment) -> Identification {
    let name = report.apgcode.as_deref().and_then(|code| names::of(code, &start.rule));
    report.formation = report.formation.or(name.filter(|_| report.objects.iter().any(|it| it.count > 1)));
    report.name = name.or_else(|| naming::of_active(&report, start)).map(Into::into);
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
