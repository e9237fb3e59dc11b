//! Identifying a pattern in a rule of many states or of a wide range, on any grid.
//!
//! Every generation is looked at, so the first shape to come back gives the period and where the cycle begins. On the
//! plane it is also taken apart now and then, since ships that fly different ways never come back as a whole.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::clusters::ClusterCache;
use super::report::{Identification, Kind};
use super::task::{IdentifyTask, Interim};
use super::{figures, growth};
use crate::Result;
use crate::analysis::cycle;
use crate::analysis::job::Meter;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// Each generation of the budget pays for looking at this many leaves.
const LEAVES_PER_GENERATION: u64 = 16;
const FIRST_CHECK: usize = 48;

/// The corner of the cells, along the axes on which they could be anywhere.
fn position(now: &Moment) -> [BigInt; 2] {
    let (x, y) = now.cells.corner();
    [(x, now.topology.width()), (y, now.topology.height())]
        .map(|(at, side)| side.map_or(at, |_| BigInt::ZERO))
}

fn shape(now: &Moment) -> Cells {
    let [x, y] = position(now);
    now.cells.translated(&-x, &-y)
}

struct ManyStateRun<'a> {
    context: &'a Meter,
    start: &'a Moment,
    settings: Settings,
    /// Of each generation from the start, or the most that fits.
    populations: Vec<u64>,
    /// When each shape was first seen, with its parity if that matters.
    first_seen: HashMap<(u64, bool), usize>,
    clusters: ClusterCache,
}

pub async fn identify(task: IdentifyTask<'_>) -> Result<Identification> {
    let IdentifyTask { context, start, budget, settings, partial, .. } = task;
    let (populations, first_seen, clusters) = Default::default();
    let mut run = ManyStateRun { context, start, settings, populations, first_seen, clusters };
    let report = run.follow(budget, partial).await?.with_peak(&run.populations, &start.generation);
    if report.kind.repeats() && start.topology.is_plane() {
        partial.set(report.clone());
        return figures::add(task, report, start).await;
    }
    Ok(report)
}

impl ManyStateRun<'_> {
    async fn follow(&mut self, budget: u64, partial: &Interim) -> Result<Identification> {
        let (mut universe, mut spent, mut check_at) =
            (Universe::new(self.start, self.settings)?, 0u64, FIRST_CHECK);
        loop {
            let (whole, elapsed) = (universe.moment(), self.populations.len());
            let now = whole.clone().without_marks();
            // A ship's trail would make each generation dearer than the last.
            if whole.cells.leaf_count() > 2 * now.cells.leaf_count() + LEAVES_PER_GENERATION {
                universe = Universe::new(&now, self.settings)?;
            }
            let population = now.population();
            if population == BigUint::ZERO {
                return Ok(Identification::dies(&now.generation));
            }
            self.populations.push(population.to_u64().unwrap_or(u64::MAX));
            let key = (shape(&now).fingerprint(), now.is_in_odd_phase());
            let first_seen = *self.first_seen.entry(key).or_insert(elapsed);
            if first_seen < elapsed
                && let Some(report) = self.cycle(&now, first_seen, (elapsed - first_seen) as u64).await?
            {
                return Ok(report);
            }
            let is_last = spent >= budget;
            if elapsed == check_at || is_last {
                check_at += check_at / 2;
                if let Some(report) = self.settled(&now).await? {
                    return Ok(report);
                }
            }
            let (population, observed_until) = (Some(population), Some(now.generation.clone()));
            if is_last {
                return Ok(Identification {
                    population,
                    observed_until,
                    ..growth::guess_from_populations(&self.populations)
                });
            }
            partial.set(Identification { population, observed_until, ..Identification::default() });
            let leaves =
                now.cells.leaf_count().saturating_mul((now.rule.tree_count() + now.rule.range()) as u64);
            spent = spent.saturating_add(leaves.div_ceil(2 * LEAVES_PER_GENERATION));
            self.context.set_progress(spent as f64 / budget as f64);
            self.context.spend(leaves.saturating_mul(150)).await;
            self.context.advance(&mut universe, 1u8).await?;
        }
    }

    /// The report, if the cells really are the same a period on.
    async fn cycle(&self, now: &Moment, first_seen: usize, period: u64) -> Result<Option<Identification>> {
        let later = cycle::after(self.context, now, period, self.settings).await?.without_marks();
        let ([x, y], [later_x, later_y]) = (position(now), position(&later));
        let shift = (later_x - x).to_i64().zip((later_y - y).to_i64());
        let report = shift.filter(|_| shape(&later).same_cells(&shape(now))).map(|shift| match first_seen {
            0 => Identification::periodic(period, shift),
            _ => self.settles(first_seen, Some(period)),
        });
        Ok(report
            .map(|report| Identification { population: Some(self.populations[first_seen].into()), ..report }))
    }

    fn settles(&self, elapsed: usize, period: Option<u64>) -> Identification {
        Identification {
            period,
            settles_at: Some(&self.start.generation + elapsed),
            population: Some(self.populations[elapsed].into()),
            ..Identification::of_kind(Kind::Settles)
        }
    }

    /// The report, if it has come apart into pieces that repeat and never meet.
    async fn settled(&mut self, now: &Moment) -> Result<Option<Identification>> {
        let Some(ash) = self.clusters.take_apart(self.context, now, self.settings).await? else {
            return Ok(None);
        };
        // Ships traced back through each other can match the cells by chance, before their last collision.
        let counts = self.populations.iter().rev().zip(0..);
        let matching = counts.take_while(|&(&seen, back)| seen == ash.population(-back)).count() as i64;
        let is_ash = |[moment]: &[Moment; 1]| {
            let back = (&now.generation - &moment.generation).to_i64().unwrap_or(0);
            back < matching && ash.after(-back).same_cells(&moment.clone().without_marks().cells)
        };
        let at =
            cycle::onset(self.context, [self.start.clone()], now.generation.clone(), self.settings, is_ash)
                .await?;
        Ok((at - &self.start.generation).to_usize().map(|elapsed| self.settles(elapsed, ash.period())))
    }
}
