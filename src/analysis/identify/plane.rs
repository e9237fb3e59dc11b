//! Identifying a pattern where there is no end of room.
//!
//! An engine runs ahead and counts every generation. Populations like the first prompt a look for the first shape. At
//! growing intervals they are searched for a rhythm: a level one calls for a census, and a rising one for a source.
//! Only a proof ends the run early, so a larger budget always looks further.

use super::growth::{self, GrowthExplanation};
use super::parts::ObjectFinder;
use super::populations::{self, PopulationHistory, SteadyTrend};
use super::recurrence::Recurrence;
use super::report::Identification;
use super::settling::{self, Settling};
use super::task::{GenerationBudget, IdentifyTask, next_run_length};
use crate::Result;
use crate::shape::TwoStateRule;
use crate::universe::Universe;

const FIRST_CHECK: u64 = 48;

struct PlaneRun<'a> {
    task: IdentifyTask<'a>,
    universe: Universe,
    populations: PopulationHistory,
    purse: GenerationBudget,
    finder: ObjectFinder<'a>,
    settling: Settling,
    /// What it has looked like for as long as its populations have had this rhythm.
    impression: Option<(SteadyTrend, Identification)>,
}

pub async fn identify(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Identification> {
    let mut universe = Universe::new(task.start, task.settings)?;
    let populations = PopulationHistory::new(&mut universe);
    let (purse, finder) = (GenerationBudget::new(task), ObjectFinder::new(task, rule));
    let (settling, impression) = Default::default();
    let mut run = PlaneRun { task, universe, populations, purse, finder, settling, impression };
    let report = run.follow().await?;
    Ok(run.complete(report))
}

impl PlaneRun<'_> {
    async fn follow(&mut self) -> Result<Identification> {
        let IdentifyTask { context, start, settings, partial, .. } = self.task;
        let (mut recurrence, mut followed, mut check_at) = (Recurrence::new(start, settings), 0, FIRST_CHECK);
        loop {
            let affordable = self.purse.left().div_ceil(self.cost());
            let length = next_run_length(followed).min(affordable).max(1);
            self.count(length).await?;
            followed += length;
            if let Some(end) = self.populations.end() {
                return Ok(Identification::dies(&end));
            }
            if self.populations.first == start.generation
                && let Some((period, shift)) = recurrence.find(context, &self.populations.values).await?
            {
                return settling::periodic(&mut self.finder, period, shift).await;
            }
            if followed >= check_at || self.purse.left() == 0 {
                let before = self.universe.generation().clone();
                if let Some(report) = self.check().await? {
                    return Ok(report);
                }
                followed = if self.populations.first > before { 0 } else { followed };
                check_at = (followed + followed / 2).max(FIRST_CHECK);
            }
            if self.purse.left() == 0 {
                return self.best_guess().await;
            }
            partial.set(self.complete(self.impression.clone().unzip().1.unwrap_or_default()));
        }
    }

    fn cost(&self) -> u64 {
        self.purse.cost(self.populations.last().try_into().unwrap_or(u64::MAX))
    }

    async fn count(&mut self, generations: u64) -> Result<()> {
        self.populations.follow(self.task.context, &mut self.universe, generations).await?;
        self.purse.reassess(|| self.universe.cells());
        // Populations too large to list may have been dropped on the way.
        let listed = self.populations.values.iter().rev().copied();
        for population in listed.chain(std::iter::repeat(u64::MAX)).take(generations as usize) {
            self.purse.pay(1, self.purse.cost(population));
        }
        self.task.context.set_progress(self.purse.spent as f64 / self.purse.budget as f64);
        Ok(())
    }

    /// The answer, if there is no more to learn.
    async fn check(&mut self) -> Result<Option<Identification>> {
        // A census reads even generations.
        if self.task.start.rule.strobes() && self.universe.generation().bit(0) {
            self.count(1).await?;
        }
        let trend = populations::steady_trend(&self.populations.values);
        self.impression.take_if(|(earlier, _)| Some(*earlier) != trend);
        let Some(trend) = trend.filter(|trend| trend.gain > 0) else {
            let period = trend.filter(|trend| trend.gain == 0).map(|trend| trend.period);
            let Self { settling, finder, universe, populations, purse, .. } = self;
            return settling.check(finder, universe, populations, period, purse).await;
        };
        if self.purse.left() == 0 && self.impression.is_some() {
            return Ok(None);
        }
        let (now, cost) = (self.universe.moment(), self.cost());
        let followed = self.populations.values.len() as u64;
        let Some(GrowthExplanation { report, undisturbed }) =
            growth::explain(&mut self.finder, &now, trend, followed, &mut self.purse, cost).await?
        else {
            return Ok(None);
        };
        // Up to there it only does more of the same, so there is nothing to count.
        let can_skip = (followed..u64::MAX).contains(&undisturbed);
        if report.proved || can_skip && undisturbed.saturating_mul(cost) >= self.purse.left() {
            return Ok(Some(report));
        }
        self.impression = Some((trend, report));
        if can_skip {
            self.task.partial.set(self.complete(self.impression.clone().unzip().1.unwrap_or_default()));
            self.task.context.advance(&mut self.universe, undisturbed).await?;
            self.purse.pay(undisturbed, cost);
            self.populations.restart(&mut self.universe);
        }
        Ok(None)
    }

    /// What the run suggests, when the budget has ended without a proof.
    async fn best_guess(&mut self) -> Result<Identification> {
        match self.impression.take() {
            Some((_, report)) => Ok(report),
            None => growth::guess(self.task, &self.populations).await,
        }
    }

    fn complete(&self, mut report: Identification) -> Identification {
        let (peak, at) = self.populations.peak.clone();
        (report.peak_population, report.peak_at) = (Some(peak), Some(at));
        report.population.get_or_insert_with(|| self.populations.last());
        report.observed_until = (!report.proved).then(|| self.universe.generation().clone());
        report
    }
}
