//! Identifying a pattern where there is no end of room.
//!
//! It is followed one generation at a time. A population equal to the first prompts a look for the first shape.
//! At growing intervals the changes in population are searched for a period: a steady population calls for a
//! census, and a rising one may be a gun.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::growth::{LEAST_GROWTH, has_kept_growing};
use super::inquiry::{Inquiry, WIDEST_GAP};
use super::report::{Identification, Kind, ObjectCount};
use super::{bounded, growth};
use crate::Result;
use crate::analysis::census::{Census, Effort};
use crate::analysis::job::Meter;
use crate::analysis::{cycle, series};
use crate::moment::Moment;
use crate::pattern::{Pattern, Rect};
use crate::shape::{self, Orbit};
use crate::universe::{Settings, Universe};

/// Each generation of the budget pays for this many live cells. Larger patterns use it up faster.
const CELLS_PER_GENERATION: u64 = 10_000;
const FIRST_CHECK: usize = 48;
/// Cells times generations up to which an apgcode is worked out.
const CODE_WORK: u64 = 2_000_000;
/// The generations among which one check falls, since each check is half as late again as the last.
const COLLECTION_CHECK: Range<usize> = 1000..1510;
/// The census of a collection looks for periods up to eight times this.
const COLLECTION_PERIOD: usize = 32;
const MOST_COLLECTED_CELLS: u64 = 50_000;

pub async fn identify(
    meter: &Meter,
    start: &Moment,
    budget: u64,
    settings: Settings,
) -> Result<Identification> {
    let origin = start.pattern.bounds().map(|bounds| (bounds.x, bounds.y)).unwrap_or_default();
    let populations = vec![start.pattern.root().population()];
    let bits = start.rule.bits().expect("other rules are followed elsewhere");
    let mut inquiry =
        Inquiry { meter, start, bits, settings, census: Census::new(bits), origin, populations };
    let report = inquiry.follow(budget).await?;
    Ok(report.with_peak(&inquiry.populations, &start.generation))
}

impl Inquiry<'_> {
    async fn follow(&mut self, budget: u64) -> Result<Identification> {
        let mut universe = Universe::new(self.start, self.settings)?;
        let (mut spent, mut check_at) = (0u64, FIRST_CHECK);
        let mut report = Identification::of_kind(Kind::Unknown);
        while spent < budget {
            self.meter.advance(&mut universe, 1u8).await?;
            let (elapsed, population) =
                (self.populations.len(), universe.population().to_u64().unwrap_or(u64::MAX));
            self.populations.push(population);
            spent = spent.saturating_add(population.div_ceil(CELLS_PER_GENERATION));
            self.meter.set_progress(spent as f64 / budget as f64);
            if population == 0 {
                return Ok(Identification::dies(universe.generation()));
            }
            if population == self.populations[0]
                && let Some(report) = self.recurrence(&universe.pattern(), elapsed as u64)
            {
                return Ok(report);
            }
            // A census reads even generations.
            if (elapsed >= check_at || spent + 1 >= budget) && !universe.generation().bit(0) {
                check_at = elapsed + elapsed / 2;
                if let Some(verdict) = self.check(&universe.moment()).await? {
                    report = verdict;
                    break;
                }
            }
        }
        if report.kind == Kind::Unknown && has_kept_growing(&self.populations) {
            report.kind = Kind::Grows;
        }
        if !report.proved {
            (report.population, report.observed_until) =
                (Some(universe.population()), Some(universe.generation().clone()));
        }
        Ok(report)
    }

    /// The report, if this is the first shape again.
    fn recurrence(&mut self, now: &Pattern, period: u64) -> Option<Identification> {
        let Moment { pattern, rule, topology, generation } = self.start;
        let (before, after) = (pattern.bounds()?, now.bounds()?);
        let (dx, dy) = (after.x - before.x, after.y - before.y);
        // Moving sideways in a tube or a strip is not the same place again.
        let is_fair = (dx == BigInt::ZERO || topology.width().is_none())
            && (dy == BigInt::ZERO || topology.height().is_none());
        let is_same_size = (before.width, before.height) == (after.width, after.height);
        if !is_fair
            || !is_same_size
            || rule.strobes() && period % 2 == 1
            || !pattern.translated(&dx, &dy).same_cells(now)
        {
            return None;
        }
        let mut report = Identification::periodic(period, (dx.to_i64()?, dy.to_i64()?));
        report.population = Some(pattern.population());
        let is_small = pattern.root().population().saturating_mul(period) <= CODE_WORK;
        if let Some(mut cells) =
            shape::list(pattern, &self.origin).filter(|_| is_small && topology.is_plane())
        {
            if generation.bit(0) && rule.strobes() {
                cells = shape::step(&cells, &self.bits.phases()[1]);
            }
            let orbit = Orbit::find(&cells, &self.bits.phases(), period as usize)
                .filter(|_| self.bits.is_isotropic());
            report.apgcode = orbit.map(|orbit| self.census.code(&orbit));
            let ash = self
                .census
                .groups(&cells, Effort { longest_period: period as usize, widest_gap: WIDEST_GAP });
            report.objects = ash.map(|ash| ObjectCount::tally(ash.codes(), *rule)).unwrap_or_default();
        }
        Some(report)
    }

    async fn check(&mut self, now: &Moment) -> Result<Option<Identification>> {
        let recent = &self.populations[self.populations.len() / 2..];
        let changes: Vec<u64> = recent.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let Some(period) = series::period(&changes) else {
            if self.may_be_collection(now) {
                return self.settled(now, COLLECTION_PERIOD).await;
            }
            let is_exploding = recent[recent.len() - 1] > 100_000 + 100 * self.populations[0].min(1 << 50)
                && has_kept_growing(&self.populations);
            return Ok(is_exploding.then(|| Identification::of_kind(Kind::Grows)));
        };
        match recent[period].checked_sub(recent[0]) {
            Some(0) => self.settled(now, period).await,
            Some(growth) => {
                let has_lasted = self.populations.len() >= LEAST_GROWTH;
                let grows = Identification {
                    period: Some(period as u64),
                    growth: Some(growth),
                    ..Identification::of_kind(Kind::Grows)
                };
                Ok(growth::gun(self, now, period).await?.unwrap_or(has_lasted.then_some(grows)))
            }
            None => Ok(None),
        }
    }

    /// Oscillators of many periods side by side take ages to repeat as a whole. They are worth one census.
    fn may_be_collection(&self, now: &Moment) -> bool {
        let (first, last) = (self.populations[0], self.populations[self.populations.len() - 1]);
        let has_kept_its_size = |(before, after): (Rect, Rect)| {
            let margin = 2 * WIDEST_GAP.unsigned_abs();
            after.width <= before.width + margin && after.height <= before.height + margin
        };
        COLLECTION_CHECK.contains(&self.populations.len())
            && first <= MOST_COLLECTED_CELLS
            && first.abs_diff(last) <= first / 2
            && self.start.pattern.bounds().zip(now.pattern.bounds()).is_some_and(has_kept_its_size)
    }

    async fn settled(&mut self, now: &Moment, population_period: usize) -> Result<Option<Identification>> {
        let effort = Effort { longest_period: (8 * population_period).max(64), widest_gap: WIDEST_GAP };
        let cells = shape::list(&now.pattern, &self.origin).filter(|_| now.topology.is_plane());
        let Some(ash) = cells.and_then(|cells| self.census.settled(&cells, effort).ok()) else {
            return self.settled_as_a_whole(now, population_period).await;
        };
        let (x, y) = &self.origin;
        // Ships traced back through each other can match the cells by chance, before their last collision.
        let counts = self.populations.iter().rev().zip(ash.populations_backwards());
        let matching = counts.take_while(|(seen, expected)| *seen == expected).count() as i64;
        let is_ash = |[moment]: &[Moment; 1]| {
            let earlier = (&now.generation - &moment.generation).to_i64().unwrap_or(0);
            earlier < matching && ash.after(-earlier).translated(x, y).same_cells(&moment.pattern)
        };
        let settles_at =
            cycle::onset(self.meter, [self.start.clone()], now.generation.clone(), self.settings, is_ash)
                .await?;
        let objects = ObjectCount::tally(ash.codes(), now.rule);
        let is_oscillator =
            settles_at == self.start.generation && !ash.0.iter().any(|(_, part)| part.is_ship());
        let report = Identification { period: ash.period(), objects, ..self.settles(settles_at) };
        Ok(Some(if is_oscillator && report.period.is_some() {
            Identification { kind: Kind::Oscillator, settles_at: None, ..report }
        } else {
            report
        }))
    }

    /// For what a census cannot take apart: a huge oscillator, or anything in a tube.
    async fn settled_as_a_whole(
        &mut self,
        now: &Moment,
        population_period: usize,
    ) -> Result<Option<Identification>> {
        let Some(period) =
            cycle::period(self.meter, now, &(4 * population_period).into(), self.settings).await?
        else {
            return Ok(None);
        };
        let settles_at =
            bounded::entry(self.meter, self.start, period, now.generation.clone(), self.settings).await?;
        Ok(Some(Identification { period: Some(period), ..self.settles(settles_at) }))
    }

    fn settles(&self, at: BigUint) -> Identification {
        let population =
            (&at - &self.start.generation).to_usize().map(|elapsed| self.populations[elapsed].into());
        Identification { settles_at: Some(at), population, ..Identification::of_kind(Kind::Settles) }
    }
}
