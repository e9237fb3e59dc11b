//! The solutions that a search has found, and its best partial result.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::question::{Question, Ranking};
use super::trial_run;
use crate::Result;
use crate::base::sorting;
use crate::shape::{Point, at_origin};
use crate::work::allowance::Allowance;

/// A pattern that answers a question.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution {
    /// The solution's place in its method's order of search, which decides between equally good ones.
    pub order: Vec<u32>,
    /// The live cells, in reading order.
    pub cells: Vec<Point>,
}

/// The best solutions so far. Each has been run, and has done what was asked.
pub struct Findings {
    question: Arc<Question>,
    /// The solutions, each under the cells that it shares with its copies.
    solutions: BTreeMap<Vec<Point>, Solution>,
    memory: Allowance,
    /// The live cells of the attempt that got furthest, and how far that was by its method's measure.
    partial: (usize, Vec<Point>),
}

impl Findings {
    pub fn new(question: Arc<Question>, memory: Allowance) -> Self {
        let memory = memory.for_making("the list of solutions");
        Self { question, solutions: BTreeMap::new(), memory, partial: Default::default() }
    }

    /// Returns the solution that the goal would choose if it wanted one, or else any of those that it keeps.
    pub fn best(&self) -> Option<&Solution> {
        self.solutions.values().next()
    }

    pub fn len(&self) -> usize {
        self.solutions.len()
    }

    /// Runs a solution, and keeps it if the goal wants it.
    pub fn offer(&mut self, solution: Solution) -> Result<()> {
        let goal = self.question.goal;
        let rank = |it: &Solution| match goal.ranking {
            Some(Ranking::Fewest) => it.cells.len(),
            Some(Ranking::Densest) => usize::MAX - it.cells.len(),
            None => 0,
        };
        if let Some(best) = self.best() {
            if rank(&solution) > rank(best)
                || !goal.wants_all && (rank(&solution), &solution) >= (rank(best), best)
            {
                return Ok(());
            }
            if rank(&solution) < rank(best) || !goal.wants_all {
                self.solutions.clear();
            }
        }
        trial_run::check(&self.question, &solution.cells)?;
        let key = if goal.wants_all { self.shared_form(&solution.cells) } else { Vec::new() };
        // Among many solutions the cells decide the order, so that the order of search need not be kept.
        let solution = if goal.wants_all { Solution { order: Vec::new(), ..solution } } else { solution };
        match self.solutions.get_mut(&key) {
            Some(copy) => *copy = solution.min(copy.clone()),
            None => {
                // A solution is held again as a pattern and as text when it is shown.
                if goal.wants_all {
                    self.memory = self.memory.less(1000 + 24 * key.len())?;
                }
                self.solutions.insert(key, solution);
            }
        }
        Ok(())
    }

    /// Returns the same cells for all the solutions that count as one.
    fn shared_form(&self, cells: &[Point]) -> Vec<Point> {
        let Question { rule, .. } = *self.question;
        let Some(motion) = self.question.motion().filter(|_| self.question.counts_objects()) else {
            return cells.to_vec();
        };
        let phases = trial_run::phases(&rule, cells, motion.period - 1);
        let turned = phases.iter().step_by(rule.background_period()).flat_map(|phase| {
            rule.symmetry().transforms().map(move |transform| at_origin(&transform.apply_to_all(phase)))
        });
        turned.min().unwrap_or_default()
    }

    /// Lists the solutions, with the smallest first.
    pub fn solutions(&self) -> Vec<Solution> {
        let mut solutions = Vec::from_iter(self.solutions.values().cloned());
        sorting::sort_by_key(&mut solutions, |solution| solution.cells.len());
        solutions
    }

    /// Keeps a partial result if it got further than any before.
    pub fn offer_partial(&mut self, reach: usize, cells: impl FnOnce() -> Vec<Point>) {
        if reach > self.partial.0 {
            self.partial = (reach, cells());
        }
    }

    pub fn partial(&self) -> &[Point] {
        &self.partial.1
    }
}
