//! Clause learning, which suits parents and the completion of a picture, where one mistake may show far from its cause.
//!
//! The rule is never written out as clauses: the network's table propagates it, and explains itself when asked.
//!
//! The open parts are *cubes*, which are lists of assumed literals. Each *lane* is a learner with a cube. All lanes work
//! for one round, and then swap their best clauses. The longer a search has taken, the more lanes it is split into. None
//! of that depends on the threads, which only share out the lanes.

mod activity;
mod clauses;
mod conflicts;
mod demands;
mod learner;
mod pace;

use std::collections::VecDeque;
use std::sync::Arc;

use super::findings::{Findings, Solution};
use super::method::{Method, MethodStart, OpenParts, WorkSlice, damaged_parts};
use super::network::{Assignment, FIRST_VARIABLE, Literal, Network, Variable};
use super::question::{Goal, Question, Ranking};
use crate::Result;
use crate::work::allowance::Allowance;
use crate::work::ordered;
use crate::work::shard::Shard;
use learner::{Learner, LearnerStop};

/// The time that each lane works between two swaps.
const ROUND_NANOS: u64 = 5_000_000;
/// The rounds after which the lanes double, up to 64 of them.
const DOUBLING_ROUNDS: [u64; 6] = [1, 1000, 3000, 6000, 10_000, 15_000];
/// The number of cubes that each of several shards is dealt, at the least.
const CUBES_FOR_A_SHARD: u64 = 8;

/// A search by clause learning.
pub struct ClauseLearning {
    network: Arc<Network>,
    goal: Goal,
    lanes: Vec<Lane>,
    waiting: VecDeque<Vec<Literal>>,
    rounds: u64,
    /// The literals that cost something and are not known from the start, each as often as it has cells.
    costly: Vec<Literal>,
    /// The live cells of a solution in which none of those is true.
    population_at_no_cost: usize,
    /// The literals that are forced once the cost is at least 1, 2 and so on.
    cost_counts: Vec<Literal>,
    memory: usize,
}

/// A learner, and how it has fared in this round.
struct Lane {
    learner: Learner,
    round_ends_at: u64,
    stop: LearnerStop,
    solutions: Vec<Solution>,
}

impl Lane {
    fn new(learner: Learner) -> Self {
        let round_ends_at = learner.nanos() + ROUND_NANOS;
        Self { learner, round_ends_at, stop: LearnerStop::OutOfTime, solutions: Vec::new() }
    }

    fn has_time(&self) -> bool {
        self.stop == LearnerStop::OutOfTime && self.learner.nanos() < self.round_ends_at
    }

    fn work(&mut self, network: &Network, goal: Goal, nanos: u64, memory: usize) {
        let until = self.round_ends_at.min(self.learner.nanos() + nanos);
        while self.has_time() && self.learner.nanos() < until {
            self.stop = self.learner.search(until, memory);
            if self.stop == LearnerStop::Solved {
                let is_alive = |variable| self.learner.is_alive(variable);
                self.solutions.push(Solution { order: Vec::new(), cells: network.live_cells(is_alive) });
                if goal.wants_all {
                    let shown = (0..).zip(&network.weights).filter(|(_, weight)| **weight > 0);
                    let differs: Vec<Literal> =
                        shown.map(|(it, _)| Literal::new(it, !is_alive(it))).collect();
                    self.learner.demand(&differs);
                    self.stop = LearnerStop::OutOfTime;
                }
            }
        }
    }
}

impl ClauseLearning {
    pub fn new(question: &Question, network: Network, start: MethodStart) -> Result<Self> {
        let (network, goal) = (Arc::new(network), question.goal);
        let mut search = Self {
            network: Arc::clone(&network),
            goal,
            lanes: Vec::new(),
            waiting: VecDeque::new(),
            rounds: 0,
            costly: Vec::new(),
            population_at_no_cost: 0,
            cost_counts: Vec::new(),
            memory: start.memory,
        };
        let Some(assignment) = Assignment::start(&network) else { return Ok(search) };
        let is_free = |variable: &Variable| assignment.value(*variable).is_none();
        let is_dense = goal.ranking == Some(Ranking::Densest);
        let mut shown: Vec<Variable> =
            network.shown.iter().map(|(_, variable)| *variable).filter(is_free).collect();
        shown.sort_unstable();
        search.costly = shown.iter().map(|&variable| Literal::new(variable, !is_dense)).collect();
        search.population_at_no_cost =
            network.live_cells(|it| assignment.value(it).unwrap_or(is_dense)).len();
        shown.dedup();
        search.waiting = match start.resumed {
            Some(resumed) => {
                resumed.parts.iter().map(|cube| cube.iter().copied().map(Literal).collect()).collect()
            }
            None => first_cubes(&shown, start.shard),
        };
        let variables = FIRST_VARIABLE..network.variables() as Variable;
        if !search.waiting.iter().flatten().all(|literal| variables.contains(&literal.variable())) {
            return Err(damaged_parts());
        }
        let mut learner = Learner::new(Arc::clone(&network), assignment, is_dense);
        demands::demand_tests(&mut learner, &network);
        if let Some(cube) = search.waiting.pop_front() {
            learner.set_cube(cube);
            search.lanes.push(Lane::new(learner));
        }
        Ok(search)
    }

    fn end_round(&mut self, findings: &mut Findings) -> Result<()> {
        self.rounds += 1;
        for Lane { learner, solutions, .. } in &mut self.lanes {
            findings.offer_partial(learner.furthest.0, || learner.furthest.1.clone());
            solutions.drain(..).try_for_each(|solution| findings.offer(solution))?;
        }
        if self.goal.is_first() && findings.len() > 0
            || self.lanes.iter().any(|it| it.stop == LearnerStop::AllDone)
        {
            self.lanes.clear();
            self.waiting.clear();
            return Ok(());
        }
        self.swap_clauses();
        self.limit_cost(findings)?;
        self.deal_cubes();
        let least = self.lanes.iter().map(|lane| lane.learner.bytes()).sum::<usize>() / 2;
        Allowance::of(self.memory).for_making("the search").less(least).map(drop)
    }

    fn swap_clauses(&mut self) {
        let news: Vec<_> = self.lanes.iter_mut().map(|lane| std::mem::take(&mut lane.learner.news)).collect();
        // The more lanes there are, the better a clause must be, or each lane would drown in those of the others.
        let most_glue = if news.len() <= 4 { u32::MAX } else { 2 };
        for (own, lane) in self.lanes.iter_mut().enumerate() {
            let others =
                news.iter().enumerate().filter(|(number, _)| *number != own).flat_map(|(_, news)| news);
            others
                .filter(|(_, glue)| *glue <= most_glue)
                .for_each(|(clause, glue)| lane.learner.add_clause(clause, *glue + 1));
        }
    }

    /// Demands of every lane that it does better than the best solution, or as well if all the best are wanted.
    fn limit_cost(&mut self, findings: &Findings) -> Result<()> {
        let Some(best) = findings.best().filter(|_| self.goal.ranking.is_some()) else { return Ok(()) };
        let too_dear =
            best.cells.len().abs_diff(self.population_at_no_cost) + usize::from(self.goal.wants_all);
        if self.cost_counts.is_empty() && too_dear > 0 {
            let bytes = demands::count_bytes(self.costly.len(), too_dear).saturating_mul(self.lanes.len());
            Allowance::of(self.memory).for_making("counting the cells of the solutions").less(bytes)?;
            for lane in &mut self.lanes {
                self.cost_counts = demands::count(&mut lane.learner, &self.costly, too_dear);
            }
        }
        let clause = match too_dear.checked_sub(1).map(|index| self.cost_counts.get(index)) {
            None => Vec::new(),
            Some(Some(&reached)) => vec![!reached],
            Some(None) => return Ok(()),
        };
        let is_new = |lane: &&mut Lane| clause.is_empty() || !lane.learner.knows(clause[0]);
        self.lanes.iter_mut().filter(is_new).for_each(|lane| lane.learner.demand(&clause));
        Ok(())
    }

    /// Starts the next round, in which lanes that have finished their cubes take others.
    fn deal_cubes(&mut self) {
        let (done, busy): (Vec<Lane>, _) =
            self.lanes.drain(..).partition(|lane| lane.stop == LearnerStop::CubeDone);
        let mut idle: Vec<Learner> = done.into_iter().map(|lane| lane.learner).collect();
        self.lanes = busy.into_iter().map(|lane| Lane::new(lane.learner)).collect();
        let largest = self.lanes.iter().map(|lane| lane.learner.bytes()).max().unwrap_or(1);
        let wanted = 1 << DOUBLING_ROUNDS.iter().filter(|&&rounds| rounds <= self.rounds).count();
        let wanted = (self.memory / 4 / largest).clamp(1, wanted);
        while self.lanes.len() < wanted {
            let Some(cube) = self.waiting.pop_front().or_else(|| self.split_largest_cube()) else { return };
            let mut learner = idle.pop().unwrap_or_else(|| self.lanes[self.lanes.len() - 1].learner.clone());
            learner.set_cube(cube);
            self.lanes.push(Lane::new(learner));
        }
    }

    /// Halves the cube of the lane that assumes least, and returns the half that the lane gives up.
    fn split_largest_cube(&mut self) -> Option<Vec<Literal>> {
        let Lane { learner, .. } = self.lanes.iter_mut().min_by_key(|lane| lane.learner.cube().len())?;

        let literal = learner.splitting_literal()?;
        let [kept, given] = [literal, !literal].map(|last| [learner.cube(), &[last]].concat());
        learner.set_cube(kept);
        Some(given)
    }
}

/// Deals a shard its cubes, which assume values for some variables from the middle of the list.
fn first_cubes(variables: &[Variable], shard: Shard) -> VecDeque<Vec<Literal>> {
    let wanted = if shard.of == 1 { 1 } else { CUBES_FOR_A_SHARD * shard.of };
    let count = variables.len().min(wanted.next_power_of_two().ilog2() as usize);
    let assumed = &variables[(variables.len() - count) / 2..][..count];
    let cube =
        |number: u64| (0..).zip(assumed).map(|(bit, &it)| Literal::new(it, number >> bit & 1 == 1)).collect();
    (0..1 << count).filter(|&number| shard.has(number)).map(cube).collect()
}

impl Method for ClauseLearning {
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()> {
        // A resumed search may have a solution to beat before it has found any.
        if self.rounds == 0 {
            self.limit_cost(findings)?;
        }
        let (network, goal, memory) = (&*self.network, self.goal, self.memory / self.lanes.len().max(1));
        let nanos = slice.nanos / self.lanes.len().div_ceil(slice.threads).max(1) as u64;
        ordered::for_each(&mut self.lanes, slice.threads, |lane| {
            lane.work(network, goal, nanos.max(1), memory)
        })?;
        if self.lanes.iter().any(Lane::has_time) { Ok(()) } else { self.end_round(findings) }
    }

    fn is_done(&self) -> bool {
        self.lanes.is_empty()
    }

    fn open_parts(&self) -> OpenParts {
        let cubes =
            self.lanes.iter().map(|lane| lane.learner.cube()).chain(self.waiting.iter().map(Vec::as_slice));
        OpenParts {
            parts: cubes.map(|cube| cube.iter().map(|it| it.0).collect()).collect(),
            ..OpenParts::default()
        }
    }

    fn effort(&self) -> u64 {
        self.rounds
    }
}
