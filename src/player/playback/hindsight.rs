//! Going back over the generations that a jump or a fast run never showed, where that is cheap.
//!
//! The graph gets their populations, and age and trails the last few of them. It is all a courtesy: it runs only while
//! the board is paused, and is given up when it proves costly.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::graph::Graph;
use crate::Result;
use crate::analysis::job::Job;
use crate::base::numbers::as_float;
use crate::moment::Moment;
use crate::player::workbench::{Round, Workbench};
use crate::universe::{Settings, Universe};

const MOST_GENERATIONS: u64 = 20_000;
/// The generations times the leaves of the pattern.
const MOST_LEAF_STEPS: u64 = 1 << 22;
pub const MOST_SLICES: u32 = 200;
pub const MOST_MEMORY: usize = 16 << 20;

#[derive(Default)]
pub struct Past {
    /// Of each generation up to the present one.
    pub populations: Vec<f64>,
    /// The last generations before the present one.
    pub moments: Vec<Moment>,
}

#[derive(Default)]
pub struct Hindsight {
    /// The revision and the number of moments that the job, or the lack of one, was decided for.
    planned_for: Option<(u32, u64)>,
    /// With the slices that it has had.
    job: Option<(Job<Result<Past>>, u32)>,
    /// The round and generation that proved too costly, so that each stroke there does not try again.
    given_up: Option<(u32, BigUint)>,
}

impl Hindsight {
    /// Does one slice, if there is anything to do. The last gives the past, with as many `moments` as it can.
    pub fn work(&mut self, bench: &mut Workbench, graph: &Graph, moments: u64) -> Option<Option<Past>> {
        let (purpose, settings) = (Some((bench.revision(), moments)), bench.settings());
        let round = bench.finished_round();
        let place = Some((round.id, round.now.generation.clone()));
        if std::mem::replace(&mut self.planned_for, purpose) != purpose {
            let job = (self.given_up != place).then(|| plan(round, graph, moments, settings)).flatten();
            self.job = job.map(|job| (job, 0));
        }
        let (job, slices) = self.job.as_mut()?;
        *slices += 1;
        let past = match job.work() {
            None if *slices < MOST_SLICES => return Some(None),
            outcome => outcome.and_then(Result::ok),
        };
        (self.job, self.given_up) = (None, place.filter(|_| past.is_none()));
        Some(past)
    }
}

fn plan(round: &Round, graph: &Graph, moments: u64, settings: Settings) -> Option<Job<Result<Past>>> {
    let (start, now) = (round.timeline.earliest(), round.now.generation.clone());
    let back = |count: u64| now.checked_sub(&count.into()).unwrap_or_default().max(start.clone());
    // Counting the leaves takes a walk over the tree, so that comes last.
    if moments == 0 && graph.wanted_from(start, &back(MOST_GENERATIONS), &now).is_none() {
        return None;
    }
    let affordable = MOST_GENERATIONS.min(MOST_LEAF_STEPS / round.now.cells.leaf_count().max(1));
    let graph_from = graph.wanted_from(start, &back(affordable), &now);
    let moments_from = back(if moments <= affordable { moments } else { 0 });
    let first = graph_from.iter().fold(&moments_from, Ord::min).clone();
    let counted = graph_from.map_or(Some(0), |from| (&now - from + 1u8).to_usize())?;
    let rerun = round.rerun_from(first)?;
    let settings =
        Settings { engine: None, threads: 1, memory: settings.memory.min(MOST_MEMORY), ..settings };
    Some(Job::new(async move |meter| {
        let mut past = Past::default();
        let note = |universe: &mut Universe| {
            past.populations.push(as_float(&universe.population()));
            if (&moments_from..&now).contains(&universe.generation()) {
                past.moments.push(universe.moment());
            }
            0
        };
        rerun.follow(&meter, settings, note).await?;
        past.populations.drain(..past.populations.len() - counted);
        Ok(past)
    }))
}
