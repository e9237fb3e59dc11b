//! Going back several generations one at a time, each by the first parent that turns up.
//!
//! That is often a hundred times as fast as solving for all the generations at once. But it may run into a pattern that
//! has no parent, which proves nothing, so it then gives up.

use std::sync::Arc;

use super::findings::{Findings, Solution};
use super::learning::ClauseLearning;
use super::method::{Method, MethodStart, OpenParts, WorkSlice, network_within};
use super::question::{Goal, Question, Ranking, SearchSpace};
use crate::Result;
use crate::moment::Moment;
use crate::shape::{self, Point};
use crate::work::allowance::Allowance;
use crate::work::shard::Shard;

/// The margins that are tried for each generation. Narrow parents more often have parents of their own.
const MARGINS: [u32; 4] = [1, 2, 3, 4];
/// The effort that each margin gets.
const EFFORT_FOR_A_MARGIN: u64 = 100;

/// A search for a parent of a parent, and so on.
pub struct StepwiseParents {
    whole: Question,
    /// Whether each step spends all its effort on fewer cells, which takes longer and goes back further.
    thins: bool,
    /// The earliest generation so far, and how many are still to go before it.
    earliest: Moment,
    generations_left: u32,
    margins_tried: usize,
    attempt: Option<ParentAttempt>,
    memory: usize,
}

/// The search for one generation within one margin.
struct ParentAttempt {
    question: Arc<Question>,
    search: ClauseLearning,
    findings: Findings,
}

impl StepwiseParents {
    pub fn new(whole: &Question, thins: bool, memory: usize) -> Self {
        let (earliest, generations_left) = (whole.target_moment(), whole.generations());
        Self {
            whole: whole.clone(),
            thins,
            earliest,
            generations_left,
            margins_tried: 0,
            attempt: None,
            memory,
        }
    }

    /// Begins the next attempt, unless there is no margin left or the search would be too large.
    fn next_attempt(&self) -> Option<ParentAttempt> {
        let space = Some(SearchSpace::Margin(*MARGINS.get(self.margins_tried)?));
        let goal = Goal { wants_all: false, ranking: self.thins.then_some(Ranking::Fewest) };
        let question = Arc::new(Question { space, goal, ..Question::parent(&self.earliest, 1, false).ok()? });
        question.check().ok()?;
        let start = MethodStart { shard: Shard::WHOLE, resumed: None, memory: self.memory };
        let (network, start) = network_within(&question, start).ok()?;
        let search = ClauseLearning::new(&question, network, start).ok()?;
        Some(ParentAttempt {
            findings: Findings::new(Arc::clone(&question), Allowance::of(self.memory)),
            search,
            question,
        })
    }

    fn earliest_cells(&self) -> Vec<Point> {
        shape::list(&self.earliest.cells, &self.whole.origin()).unwrap_or_default()
    }
}

impl Method for StepwiseParents {
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()> {
        let Some(mut attempt) = self.attempt.take().or_else(|| self.next_attempt()) else {
            self.margins_tried = MARGINS.len();
            return Ok(());
        };
        // Counting the cells of a large parent may take more memory than there is, and the parent so far will then do.
        let has_failed =
            !attempt.search.is_done() && attempt.search.advance(slice, &mut attempt.findings).is_err();
        if !has_failed && !attempt.search.is_done() && attempt.search.effort() < EFFORT_FOR_A_MARGIN {
            self.attempt = Some(attempt);
            return Ok(());
        }
        let Some(parent) = attempt.findings.best() else {
            self.margins_tried += 1;
            return Ok(());
        };
        (self.earliest, self.margins_tried) = (attempt.question.moment_of(&parent.cells), 0);
        self.generations_left -= 1;
        if self.is_done() {
            findings.offer(Solution { order: Vec::new(), cells: self.earliest_cells() })
        } else {
            Ok(())
        }
    }

    fn is_done(&self) -> bool {
        self.generations_left == 0
    }

    fn open_parts(&self) -> OpenParts {
        OpenParts::default()
    }

    fn effort(&self) -> u64 {
        if self.margins_tried == MARGINS.len() { u64::MAX } else { 0 }
    }
}
