//! Taking a question through its stages.

use std::sync::Arc;

use super::backtracking::Backtracking;
use super::findings::Findings;
use super::learning::ClauseLearning;
use super::method::{Method, MethodStart, OpenParts, WorkSlice, damaged_parts, network_within};
use super::network::Network;
use super::question::{Question, SearchSpace, Sought};
use super::record::SolverRecord;
use super::rows::{RowSearch, ShipTrack};
use super::sentence::{self, SolverStatus};
use super::stages::{self, Stage, StageRole};
use super::stepwise::StepwiseParents;
use crate::base::limits::SOLVED_SHARDS;
use crate::base::text::{counted, grouped};
use crate::moment::Moment;
use crate::shape::Point;
use crate::work::allowance::Allowance;
use crate::work::shard::Shard;
use crate::{Error, Result};

/// Up to this many variables in a frontier, backtracking counts and ranks solutions faster than learning does.
const NARROW_FRONTIER: usize = 24;

/// A search for the answer to a question, which goes on a slice at a time.
pub struct SolverRun {
    question: Question,
    shard: Shard,
    stages: Vec<Stage>,
    /// The number of the stage that is under way or, once the run is over, that gives its answer.
    stage: usize,
    /// The stages that have been searched to their end.
    finished: Vec<usize>,
    method: Option<Box<dyn Method>>,
    /// What an earlier run left open of the stage, until its method has taken that up.
    resumed: Option<OpenParts>,
    findings: Findings,
    is_over: bool,
    memory: usize,
}

/// What a run has come to.
pub struct SolverOutcome {
    pub status: SolverStatus,
    pub summary: String,
    /// What a run that widens had ruled out when it was stopped, as a sentence. The summary ends with that.
    pub proved: Option<String>,
    /// The solutions, with the smallest first.
    pub solutions: Vec<Moment>,
    /// The attempt that got furthest, if the run was stopped before it had a solution.
    pub partial: Option<Moment>,
    /// Whether the run has proved that nothing at all becomes its target in one generation.
    pub is_garden_of_eden: bool,
}

impl SolverRun {
    pub fn new(question: Question, shard: Shard, memory: usize) -> Result<Self> {
        question.check()?;
        let stages = stages::of(&question);
        if shard != Shard::WHOLE && stages.iter().all(|stage| stage.role != StageRole::Whole) {
            return Err(Error::invalid(
                "only a search in a given box, width or margin can be split into shards",
            ));
        }
        if shard.of > SOLVED_SHARDS {
            return Err(Error::limit(format!(
                "a search splits into at most {} shards",
                grouped(SOLVED_SHARDS)
            )));
        }
        let findings = findings_for(&stages[0], memory);
        let (finished, method, resumed) = Default::default();
        Ok(Self {
            question,
            shard,
            stages,
            stage: 0,
            finished,
            method,
            resumed,
            findings,
            is_over: false,
            memory,
        })
    }

    /// Takes up a run where its record leaves off. The solutions in the record are run again.
    pub fn resumed(record: SolverRecord, memory: usize) -> Result<Self> {
        let SolverRecord { question, shard, stage, open, is_over, solutions } = record;
        let run = Self::new(question, shard, memory)?;
        let mut findings = findings_for(run.stages.get(stage).ok_or_else(damaged_parts)?, memory);
        solutions.into_iter().try_for_each(|solution| findings.offer(solution))?;
        Ok(Self { stage, resumed: open, findings, is_over, ..run })
    }

    pub fn record(&self) -> SolverRecord {
        SolverRecord {
            question: self.question.clone(),
            shard: self.shard,
            stage: self.stage,
            open: self.method.as_ref().map(|method| method.open_parts()).or_else(|| self.resumed.clone()),
            is_over: self.is_over,
            solutions: self.findings.solutions(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn has_solution(&self) -> bool {
        self.findings.len() > 0 && self.stages[self.stage].role != StageRole::Looser
    }

    /// Works for one slice, unless the run is over.
    pub fn advance(&mut self, slice: WorkSlice) -> Result<()> {
        let stage = &self.stages[self.stage];
        let method = match &mut self.method {
            _ if self.is_over => return Ok(()),
            Some(method) => method,
            absent => {
                let shard = if stage.role == StageRole::Whole { self.shard } else { Shard::WHOLE };
                // The other half of the memory is for the solutions.
                let memory = if stage.question.goal.wants_all { self.memory / 2 } else { self.memory };
                let start = MethodStart { shard, resumed: self.resumed.as_ref(), memory };
                let method = absent.insert(choose_method(stage, start)?);
                self.resumed = None;
                method
            }
        };
        if !method.is_done() {
            method.advance(slice, &mut self.findings)?;
        }
        let is_done = method.is_done();
        if is_done || stage.most_effort.is_some_and(|most| method.effort() >= most) {
            self.end_stage(is_done);
        }
        Ok(())
    }

    fn end_stage(&mut self, is_done: bool) {
        self.method = None;
        self.finished.extend(is_done.then_some(self.stage));
        let is_looser = self.stages[self.stage].role == StageRole::Looser;
        self.is_over = is_done && is_looser == (self.findings.len() == 0);
        if self.is_over {
            return;
        }
        let next = (self.stage + 1..self.stages.len()).find(|&number| !self.is_settled(&self.stages[number]));
        let last_refuted = self.last_refuted();
        (self.stage, self.is_over) = (next.or(last_refuted).unwrap_or(self.stage), next.is_none());
        self.findings = findings_for(&self.stages[self.stage], self.memory);
    }

    /// Returns the number of the latest stage that had no solution, among those of the symmetry that was asked for.
    fn last_refuted(&self) -> Option<usize> {
        self.finished.iter().copied().rfind(|&number| {
            let Stage { role, question, .. } = &self.stages[number];
            *role != StageRole::Looser && question.symmetry == self.question.symmetry
        })
    }

    /// Whether a stage that has been finished leaves nothing for this one to tell.
    fn is_settled(&self, stage: &Stage) -> bool {
        self.finished.iter().map(|&number| &self.stages[number].question).any(|finished| {
            match (&finished.space, &stage.question.space) {
                (Some(SearchSpace::Margin(refuted)), Some(SearchSpace::Margin(margin))) => margin <= refuted,
                _ => *finished == stage.question,
            }
        })
    }

    /// Returns the share of the search that is done, if that can be told.
    pub fn progress(&self) -> Option<f64> {
        self.method.as_ref().filter(|_| self.stages[self.stage].role == StageRole::Whole)?.progress()
    }

    /// Says in a few words where the run is looking, and what it has found there.
    pub fn caption(&self) -> String {
        let Stage { question, role, .. } = &self.stages[self.stage];
        let found = match self.findings.best().filter(|_| *role != StageRole::Looser) {
            Some(best) if question.goal.ranking.is_some() => {
                format!("; best so far {}", counted(best.cells.len(), "cell"))
            }
            Some(_) => format!("; {} found", grouped(self.findings.len())),
            None => String::new(),
        };
        format!("{}{found}", sentence::activity(question))
    }

    /// Returns the best solution so far, or else the attempt that got furthest.
    pub fn best_so_far(&self) -> Option<Moment> {
        let cells = self.findings.best().map_or(self.findings.partial(), |best| &best.cells);
        (!cells.is_empty()).then(|| self.placed(cells))
    }

    fn placed(&self, cells: &[Point]) -> Moment {
        let offset = self.stages[self.stage].offset;
        self.question.moment_of(&Vec::from_iter(cells.iter().map(|&cell| cell + offset)))
    }

    /// Returns the run's answer, or what it has so far if it is not over.
    pub fn outcome(&self) -> SolverOutcome {
        let stage = &self.stages[self.stage];
        let found = if stage.role == StageRole::Looser { Vec::new() } else { self.findings.solutions() };
        let status = match found.first() {
            _ if !self.is_over => SolverStatus::Stopped,
            Some(_) => SolverStatus::Found,
            None => SolverStatus::None,
        };
        // The space that the solver chose is named only if the answer claims something of all of it.
        let is_claim = if found.is_empty() { self.is_over } else { !self.question.goal.is_first() };
        let asked = if is_claim && self.question.space.is_none() { &stage.question } else { &self.question };
        let shard = if stage.role == StageRole::Whole { self.shard } else { Shard::WHOLE };
        let populations: Vec<usize> = found.iter().map(|solution| solution.cells.len()).collect();
        let is_widening =
            status == SolverStatus::Stopped && found.is_empty() && self.question.space.is_none();
        let proved = self.last_refuted().filter(|_| is_widening).map(|number| &self.stages[number]);
        let proved = proved.map(|stage| sentence::summary(&stage.question, shard, SolverStatus::None, &[]));
        let summary = sentence::summary(asked, shard, status, &populations);
        SolverOutcome {
            status,
            summary: [summary].into_iter().chain(proved.clone()).collect::<Vec<_>>().join(" "),
            proved,
            solutions: found.iter().map(|solution| self.placed(&solution.cells)).collect(),
            partial: self.best_so_far().filter(|_| !self.is_over && found.is_empty()),
            is_garden_of_eden: status == SolverStatus::None
                && shard == Shard::WHOLE
                && sentence::tests_for_garden(asked),
        }
    }
}

fn findings_for(stage: &Stage, memory: usize) -> Findings {
    Findings::new(Arc::new(stage.question.clone()), Allowance::of(memory).shared_among(2))
}

fn choose_method(stage: &Stage, start: MethodStart) -> Result<Box<dyn Method>> {
    let question = &stage.question;
    if let StageRole::Stepwise { thins } = stage.role {
        return Ok(Box::new(StepwiseParents::new(question, thins, start.memory)));
    }
    if let Some(track) = ShipTrack::of(question) {
        return Ok(Box::new(RowSearch::new(question, track, start)?));
    }
    let (network, start) = network_within(question, start)?;
    Ok(if suits_backtracking(question, &network) {
        Box::new(Backtracking::new(&Arc::new(question.clone()), network, start)?)
    } else {
        Box::new(ClauseLearning::new(question, network, start)?)
    })
}

fn suits_backtracking(question: &Question, network: &Network) -> bool {
    question.counts_objects()
        || matches!(question.sought, Sought::StrictStillLife(_))
        || !question.goal.is_first() && network.widest_frontier() <= NARROW_FRONTIER
}
