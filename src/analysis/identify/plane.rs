//! Identifying a pattern where there is no end of room.
//!
//! An engine runs ahead and counts every generation. Populations like the first prompt a look for the first shape. At
//! growing intervals they are searched for a rhythm: a level one calls for a census, and a rising one for a source.
//! Only a proof ends the run early, so a larger budget always looks further.

use super::growth::{self, Finding};
use super::inquiry::{Inquiry, Purse, stretch};
use super::parts::Dissector;
use super::populations::{self, Populations, Rhythm};
use super::recurrence::Recurrence;
use super::report::Identification;
use super::settling::{self, Settling};
use crate::Result;
use crate::shape::TwoStateRule;
use crate::universe::Universe;

const FIRST_CHECK: u64 = 48;

struct Follower<'a> {
    inquiry: Inquiry<'a>,
    universe: Universe,
    populations: Populations,
    purse: Purse,
    dissector: Dissector<'a>,
    settling: Settling,
    /// What it has looked like for as long as its populations have had this rhythm.
    impression: Option<(Rhythm, Identification)>,
}

pub async fn identify(inquiry: Inquiry<'_>, rule: TwoStateRule) -> Result<Identification> {
    let mut universe = Universe::new(inquiry.start, inquiry.settings)?;
    let populations = Populations::new(&mut universe);
    let (purse, dissector) = (Purse::new(inquiry), Dissector::new(inquiry, rule));
    let (settling, impression) = Default::default();
    let mut follower = Follower { inquiry, universe, populations, purse, dissector, settling, impression };
    let report = follower.follow().await?;
    Ok(follower.complete(report))
}

impl Follower<'_> {
    async fn follow(&mut self) -> Result<Identification> {
        let Inquiry { meter, start, settings, interim, .. } = self.inquiry;
        let (mut recurrence, mut followed, mut check_at) = (Recurrence::new(start, settings), 0, FIRST_CHECK);
        loop {
            let affordable = self.purse.left().div_ceil(self.price());
            let stretch = stretch(followed).min(affordable).max(1);
            self.count(stretch).await?;
            followed += stretch;
            if let Some(end) = self.populations.end() {
                return Ok(Identification::dies(&end));
            }
            if self.populations.first == start.generation
                && let Some((period, shift)) = recurrence.find(meter, &self.populations.values).await?
            {
                return settling::periodic(&mut self.dissector, period, shift).await;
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
                return self.last_word().await;
            }
            interim.set(self.complete(self.impression.clone().unzip().1.unwrap_or_default()));
        }
    }

    fn price(&self) -> u64 {
        self.purse.price(self.populations.last().try_into().unwrap_or(u64::MAX))
    }

    async fn count(&mut self, generations: u64) -> Result<()> {
        self.populations.follow(self.inquiry.meter, &mut self.universe, generations).await?;
        self.purse.reassess(|| self.universe.cells());
        // Populations too large to list may have been dropped on the way.
        let listed = self.populations.values.iter().rev().copied();
        for population in listed.chain(std::iter::repeat(u64::MAX)).take(generations as usize) {
            self.purse.pay(1, self.purse.price(population));
        }
        self.inquiry.meter.set_progress(self.purse.spent as f64 / self.purse.budget as f64);
        Ok(())
    }

    /// The answer, if there is no more to learn.
    async fn check(&mut self) -> Result<Option<Identification>> {
        // A census reads even generations.
        if self.inquiry.start.rule.strobes() && self.universe.generation().bit(0) {
            self.count(1).await?;
        }
        let rhythm = populations::rhythm(&self.populations.values);
        self.impression.take_if(|(earlier, _)| Some(*earlier) != rhythm);
        let Some(rhythm) = rhythm.filter(|rhythm| rhythm.gain > 0) else {
            let period = rhythm.filter(|rhythm| rhythm.gain == 0).map(|rhythm| rhythm.period);
            let Self { settling, dissector, universe, populations, purse, .. } = self;
            return settling.check(dissector, universe, populations, period, purse).await;
        };
        if self.purse.left() == 0 && self.impression.is_some() {
            return Ok(None);
        }
        let (now, price) = (self.universe.moment(), self.price());
        let followed = self.populations.values.len() as u64;
        let Some(Finding { report, undisturbed }) =
            growth::explain(&mut self.dissector, &now, rhythm, followed, &mut self.purse, price).await?
        else {
            return Ok(None);
        };
        // Up to there it only does more of the same, so there is nothing to count.
        let can_leap = (followed..u64::MAX).contains(&undisturbed);
        if report.proved || can_leap && undisturbed.saturating_mul(price) >= self.purse.left() {
            return Ok(Some(report));
        }
        self.impression = Some((rhythm, report));
        if can_leap {
            self.inquiry.interim.set(self.complete(self.impression.clone().unzip().1.unwrap_or_default()));
            self.inquiry.meter.advance(&mut self.universe, undisturbed).await?;
            self.purse.pay(undisturbed, price);
            self.populations.restart(&mut self.universe);
        }
        Ok(None)
    }

    /// What the run suggests, when the budget has ended without a proof.
    async fn last_word(&mut self) -> Result<Identification> {
        match self.impression.take() {
            Some((_, report)) => Ok(report),
            None => growth::by_populations(self.inquiry, &self.populations).await,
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
