//! Identifying a pattern where there is no end of room.
//!
//! An engine runs ahead and counts every generation. Populations like the first prompt a look for the first shape. At
//! growing intervals they are searched for a steady trend: a level one calls for a census, and a rising one for a
//! source. Only a proof ends the run early, so a larger budget always looks further.

use super::budget::{GenerationBudget, next_run_length};
use super::growth::{self, GrowthExplanation};
use super::parts::ObjectFinder;
use super::populations::{self, PopulationHistory, SteadyTrend};
use super::recurrence::Recurrence;
use super::report::Identification;
use super::settling;
use super::task::IdentifyTask;
use crate::Result;
use crate::shape::TwoStateRule;
use crate::universe::Universe;

const FIRST_CHECK: u64 = 48;
/// A collection is first tried after this many generations, and then each time that they have grown fourfold.
const FIRST_COLLECTION: u64 = 200;
/// A small part is given this many times as long to repeat as the whole has been watched.
const WAIT_FACTOR: u64 = 64;

/// A pattern that is being followed, and what has been learnt of it so far.
struct PlaneRun<'a> {
    finder: ObjectFinder<'a>,
    universe: Universe,
    populations: PopulationHistory,
    budget: GenerationBudget,
    /// The generations followed at which the pattern may next be tried as a collection.
    next_collection: u64,
    /// The trend that the populations had at the last check.
    trend: Option<SteadyTrend>,
    /// What the pattern has looked like for as long as its populations have had that trend.
    unproved: Option<Identification>,
}

pub async fn identify(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Identification> {
    let mut universe = Universe::new(task.start, task.settings)?;
    let (finder, populations) = (ObjectFinder::new(task, rule), PopulationHistory::new(&mut universe));
    let (budget, next_collection) = (GenerationBudget::new(task.budget, &task.start.cells), FIRST_COLLECTION);
    let mut run =
        PlaneRun { finder, universe, populations, budget, next_collection, trend: None, unproved: None };
    let report = run.follow().await?;
    Ok(run.with_populations(report))
}

impl PlaneRun<'_> {
    async fn follow(&mut self) -> Result<Identification> {
        let IdentifyTask { context, start, settings, partial, .. } = self.finder.task;
        let (mut recurrence, mut followed, mut check_at) = (Recurrence::new(start, settings), 0, FIRST_CHECK);
        loop {
            let affordable = self.budget.left().div_ceil(self.cost());
            let length = next_run_length(followed).min(affordable).max(1);
            self.count(length).await?;
            followed += length;
            if let Some(end) = self.populations.end() {
                return Ok(Identification::dies(&end));
            }
            if self.populations.first == start.generation
                && let Some(repeat) = recurrence.find(context, &self.populations.values).await?
            {
                return settling::periodic(&mut self.finder, repeat).await;
            }
            if followed >= check_at || self.budget.left() == 0 {
                let before = self.universe.generation().clone();
                if let Some(report) = self.check().await? {
                    return Ok(report);
                }
                followed = if self.populations.first > before { 0 } else { followed };
                check_at = (followed + followed / 2).max(FIRST_CHECK);
            }
            if self.budget.left() == 0 {
                return match self.unproved.take() {
                    Some(report) => Ok(report),
                    None => growth::guess(self.finder.task, &self.populations, &self.universe.cells()).await,
                };
            }
            partial.set(self.with_populations(self.unproved.clone().unwrap_or_default()));
        }
    }

    /// What the next generation costs.
    fn cost(&self) -> u64 {
        self.budget.cost(self.populations.last().try_into().unwrap_or(u64::MAX))
    }

    /// Runs some generations, records their populations and pays for them.
    async fn count(&mut self, generations: u64) -> Result<()> {
        self.populations.follow(self.finder.task.context, &mut self.universe, generations).await?;
        self.budget.reassess(|| self.universe.cells());
        // Populations too large to list may have been dropped on the way.
        let listed = self.populations.values.iter().rev().copied();
        for population in listed.chain(std::iter::repeat(u64::MAX)).take(generations as usize) {
            self.budget.spend(1, self.budget.cost(population));
        }
        self.finder.task.context.set_progress(self.budget.spent as f64 / self.budget.total as f64);
        Ok(())
    }

    /// Looks for a proof of what the populations suggest. Returns the answer if there is no more to learn.
    async fn check(&mut self) -> Result<Option<Identification>> {
        // A census reads even generations.
        if self.finder.census.rule.is_odd_after(self.universe.generation().bit(0).into()) {
            self.count(1).await?;
        }
        let trend = populations::steady_trend(&self.populations.values);
        if self.trend != trend {
            (self.trend, self.unproved) = (trend, None);
        }
        let Some(trend) = trend.filter(|trend| trend.gain > 0) else {
            return self.check_settled(trend.filter(|trend| trend.gain == 0).map(|trend| trend.period)).await;
        };
        if self.budget.left() == 0 && self.unproved.is_some() {
            return Ok(None);
        }
        let (now, cost) = (self.universe.moment(), self.cost());
        let followed = self.populations.values.len() as u64;
        let found = growth::explain(&mut self.finder, &now, trend, followed, &mut self.budget, cost).await?;
        let Some(GrowthExplanation { report, undisturbed }) = found else { return Ok(None) };
        // For that long the pattern only does more of the same, so there is nothing to count.
        let can_skip = (followed..u64::MAX).contains(&undisturbed);
        if report.proved || can_skip && undisturbed.saturating_mul(cost) >= self.budget.left() {
            return Ok(Some(report));
        }
        self.unproved = Some(report);
        if can_skip {
            self.finder.task.partial.set(self.with_populations(self.unproved.clone().unwrap_or_default()));
            self.finder.task.context.advance(&mut self.universe, undisturbed).await?;
            self.budget.spend(undisturbed, cost);
            self.populations.restart(&mut self.universe);
        }
        Ok(None)
    }

    /// Tries to prove that the pattern has settled, if a census is worth its cost. `period` is that of the populations.
    async fn check_settled(&mut self, period: Option<u64>) -> Result<Option<Identification>> {
        let Self { finder, populations: PopulationHistory { values, .. }, budget, .. } = self;
        // Oscillators of many periods side by side take ages to repeat as a whole, but keep about their size.
        let (followed, first) = (values.len() as u64, values[0]);
        let may_be_collection = followed >= self.next_collection
            && (period.is_some() || values.iter().all(|value| value.abs_diff(first) <= first / 2));
        if period.is_none() && !may_be_collection {
            return Ok(None);
        }
        let (now, mut parts) = (&self.universe.moment(), None);
        if let Some(period) = period.filter(|_| now.topology.is_plane()) {
            parts = finder.small_parts(now, (8 * period as usize).max(64)).await;
        }
        if parts.is_none() && may_be_collection && now.topology.is_plane() {
            self.next_collection = 4 * followed;
            parts = finder.collection(now, followed, (WAIT_FACTOR * followed).min(budget.total / 2)).await?;
            budget.spend(followed, budget.cost(values[values.len() - 1]));
        }
        match (parts, period) {
            (Some(parts), _) => settling::settled(finder, now, values, &parts).await.map(Some),
            (None, Some(period)) => settling::settled_as_a_whole(finder.task, now, period).await,
            (None, None) => Ok(None),
        }
    }

    /// Adds to a report the peak, the population and how far the pattern was followed.
    fn with_populations(&self, mut report: Identification) -> Identification {
        report.peak_population = Some(self.populations.peak.clone());
        report.peak_at = Some(self.populations.peak_at.clone());
        report.population.get_or_insert_with(|| self.populations.last());
        report.observed_until = (!report.proved).then(|| self.universe.generation().clone());
        report
    }
}
