//! Going back over the generations that a jump or a fast run never showed, where that is cheap.
//!
//! The graph gets their populations, and the Age and Trails themes get the last few of them. Nobody asked for this
//! work, so it runs only while the board is paused, and is given up when it proves costly.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::graph::PopulationGraph;
use super::limited::limited;
use crate::analysis::job::{Job, JobContext};
use crate::base::numbers::as_float;
use crate::moment::Moment;
use crate::player::workbench::{Round, Workbench};
use crate::universe::{Settings, Universe};

const MOST_GENERATIONS: u64 = 20_000;
/// The limit on the number of generations times the leaves of the pattern.
const MOST_LEAF_STEPS: u64 = 1 << 22;

/// What was found by running through the skipped generations again.
#[derive(Default)]
pub struct SkippedPast {
    /// The population of each generation up to the present one.
    pub populations: Vec<f64>,
    /// The last generations before the present one.
    pub moments: Vec<Moment>,
}

/// The work of running through skipped generations again, and what it was last planned for.
#[derive(Default)]
pub struct Backfill {
    /// The revision that the job, or the lack of one, was decided for.
    revision: Option<u32>,
    /// The number of moments that were wanted then.
    moments: u64,
    job: Option<Job<Option<SkippedPast>>>,
    /// The id of the round in which the work last proved too costly, so that each stroke there does not try again.
    costly_round: Option<u32>,
    costly_generation: BigUint,
}

impl Backfill {
    /// Does one slice, or returns `None` if there is nothing to do. The last slice gives the past, with as many of the
    /// `moments` as it can.
    pub fn work(
        &mut self,
        bench: &mut Workbench,
        graph: &PopulationGraph,
        moments: u64,
    ) -> Option<Option<SkippedPast>> {
        let (revision, settings, round) = (Some(bench.revision()), bench.settings(), bench.finished_round());
        if (self.revision, self.moments) != (revision, moments) {
            let is_costly =
                self.costly_round == Some(round.id) && self.costly_generation == round.now.generation;
            self.job = (!is_costly).then(|| plan(round, graph, moments, settings)).flatten();
            (self.revision, self.moments) = (revision, moments);
        }
        let Some(past) = self.job.as_mut()?.work() else { return Some(None) };
        (self.job, self.costly_round) = (None, past.is_none().then_some(round.id));
        self.costly_generation = round.now.generation.clone();
        Some(past)
    }
}

fn plan(
    round: &Round,
    graph: &PopulationGraph,
    moments: u64,
    settings: Settings,
) -> Option<Job<Option<SkippedPast>>> {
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
    let follow = |context: JobContext, settings| async move {
        let mut past = SkippedPast::default();
        let note = |universe: &mut Universe| {
            past.populations.push(as_float(&universe.population()));
            if (&moments_from..&now).contains(&universe.generation()) {
                past.moments.push(universe.moment());
            }
            0
        };
        rerun.follow(&context, settings, note).await?;
        past.populations.drain(..past.populations.len() - counted);
        Ok(past)
    };
    Some(limited(settings, |settings| Job::new(|context| follow(context, settings))))
}
