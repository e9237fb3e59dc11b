//! Identifying a pattern in a rule of many states or of a wide range, on any grid.
//!
//! Every generation is looked at, so the first shape to come back gives the period and where the cycle begins. On the
//! plane the pattern is also taken apart now and then, since ships that fly different ways never come back as a whole.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::clusters::ClusterCache;
use super::report::{Identification, Repeat};
use super::task::IdentifyTask;
use super::{figures, growth};
use crate::Result;
use crate::analysis::cycle::{self, CellsKey};
use crate::moment::Moment;
use crate::universe::Universe;

/// Each generation of the budget pays for looking at this many leaves.
const LEAVES_PER_GENERATION: u64 = 16;
const FIRST_CHECK: usize = 48;

/// The corner of the cells, along the axes on which they could be anywhere.
fn position(now: &Moment) -> [BigInt; 2] {
    let (x, y) = now.cells.corner();
    [(x, now.topology.width()), (y, now.topology.height())]
        .map(|(at, side)| side.map_or(at, |_| BigInt::ZERO))
}

/// The moment with its cells moved to the origin, along the axes on which they could be anywhere.
fn shape(now: &Moment) -> Moment {
    let [x, y] = position(now);
    Moment { cells: now.cells.translated(&-x, &-y), ..now.clone() }
}

/// What has been seen so far of a pattern that is followed a generation at a time.
struct ManyStateRun<'a> {
    task: IdentifyTask<'a>,
    /// The population of each generation from the start, or `u64::MAX` where it is larger.
    populations: Vec<u64>,
    /// The generations from the start after which each shape was first seen.
    first_seen: HashMap<CellsKey, usize>,
    clusters: ClusterCache,
}

pub async fn identify(task: IdentifyTask<'_>) -> Result<Identification> {
    let (populations, first_seen, clusters) = Default::default();
    let mut run = ManyStateRun { task, populations, first_seen, clusters };
    let mut report = run.follow().await?;
    let highest = run.populations.iter().enumerate().rev().max_by_key(|(_, population)| **population);
    if let Some((at, &peak)) = highest.filter(|(_, peak)| **peak < u64::MAX) {
        (report.peak_population, report.peak_at) = (Some(peak.into()), Some(&task.start.generation + at));
    }
    if report.kind.repeats() && task.start.topology.is_plane() {
        task.partial.set(report.clone());
        return figures::add(task, report, task.start).await;
    }
    Ok(report)
}

impl ManyStateRun<'_> {
    async fn follow(&mut self) -> Result<Identification> {
        let IdentifyTask { context, start, budget, settings, partial, .. } = self.task;
        let (mut universe, mut spent, mut check_at) = (Universe::new(start, settings)?, 0u64, FIRST_CHECK);
        loop {
            let (whole, elapsed) = (universe.moment(), self.populations.len());
            let now = whole.clone().without_marks();
            // A ship's trail would make each generation dearer than the last.
            if whole.cells.leaf_count() > 2 * now.cells.leaf_count() + LEAVES_PER_GENERATION {
                universe = Universe::new(&now, settings)?;
            }
            let population = now.population();
            if population == BigUint::ZERO {
                return Ok(Identification::dies(&now.generation));
            }
            self.populations.push(population.to_u64().unwrap_or(u64::MAX));
            let first_seen = *self.first_seen.entry(CellsKey::of(&shape(&now))).or_insert(elapsed);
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
                let guess = growth::guess_from_populations(&self.populations, &now.cells);
                return Ok(Identification { population, observed_until, ..guess });
            }
            partial.set(Identification { population, observed_until, ..Identification::default() });
            let leaves =
                now.cells.leaf_count().saturating_mul((now.rule.tree_count() + now.rule.range()) as u64);
            spent = spent.saturating_add(leaves.div_ceil(2 * LEAVES_PER_GENERATION));
            context.set_progress(spent as f64 / budget as f64);
            context.spend(leaves.saturating_mul(150)).await;
            context.advance(&mut universe, 1u8).await?;
        }
    }

    /// Reports a cycle, if the cells really are the same a period on.
    async fn cycle(&self, now: &Moment, first_seen: usize, period: u64) -> Result<Option<Identification>> {
        let later = self.task.after(now, period).await?.without_marks();
        let ([x, y], [later_x, later_y]) = (position(now), position(&later));
        let shift = (later_x - x).to_i64().zip((later_y - y).to_i64());
        let population = Some(self.populations[first_seen].into());
        Ok(shift.filter(|_| shape(&later).cells.is_same_as(&shape(now).cells)).map(
            |(x, y)| match first_seen {
                0 => Identification {
                    population,
                    ..Identification::periodic(Repeat { period, shift: [x, y] })
                },
                _ => self.settles(first_seen, Some(period)),
            },
        ))
    }

    fn settles(&self, elapsed: usize, period: Option<u64>) -> Identification {
        Identification::settles(
            &self.task.start.generation + elapsed,
            period,
            self.populations[elapsed].into(),
        )
    }

    /// Reports that the pattern has settled, if it has come apart into clusters that repeat and never meet.
    async fn settled(&mut self, now: &Moment) -> Result<Option<Identification>> {
        let IdentifyTask { context, start, settings, .. } = self.task;
        let Some(ash) = self.clusters.take_apart(self.task, now).await? else { return Ok(None) };
        // Ships traced back through each other can match the cells by chance, before their last collision.
        let counts = self.populations.iter().rev().zip(0..);
        let matching = counts.take_while(|&(&seen, back)| seen == ash.population(-back)).count() as i64;
        let is_ash = |[moment]: &[Moment; 1]| {
            let back = (&now.generation - &moment.generation).to_i64().unwrap_or(0);
            back < matching && ash.after(-back).is_same_as(&moment.clone().without_marks().cells)
        };
        let at = cycle::onset(context, [start.clone()], now.generation.clone(), settings, is_ash).await?;
        Ok((at - &start.generation).to_usize().map(|elapsed| self.settles(elapsed, ash.period())))
    }
}
