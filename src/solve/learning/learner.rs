//! One search by clause learning, within one cube at a time.

use std::sync::Arc;

use super::activity::ActivityHeap;
use super::clauses::{ClauseStore, PERMANENT};
use super::conflicts::{Cause, ConflictAnalysis, Derivation, ImplicationGraph};
use super::pace::SearchPace;
use crate::shape::Point;
use crate::solve::network::{Assignment, FIRST_VARIABLE, Literal, Network, Variable};

/// A learnt clause with no more glue than this is passed on to the other learners.
const SHARED_GLUE: u32 = 4;
/// The conflicts before clauses are first forgotten, and how many more there are before each later time.
const FIRST_REDUCTION: u64 = 2000;
const REDUCTION_GROWTH: u64 = 300;
/// However short memory is, a learner has this many conflicts between two such times.
const SHORTEST_REDUCTION: u64 = 100;
const NANOS_FOR_A_LITERAL: u64 = 30;
const NANOS_FOR_A_VISIT: u64 = 10;
const NANOS_FOR_A_REASON: u64 = 70;
const BYTES_FOR_A_VARIABLE: usize = 64;

/// Why a learner has stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum LearnerStop {
    OutOfTime,
    /// Every variable has a value, and nothing is broken.
    Solved,
    /// The cube has no solution that the clauses allow.
    CubeDone,
    /// Nor has any other.
    AllDone,
}

/// A clause, with its glue.
pub type LearntClause = (Vec<Literal>, u32);

/// A solver that learns a clause from each conflict. Its clauses hold in every cube.
#[derive(Clone)]
pub struct Learner {
    network: Arc<Network>,
    assignment: Assignment,
    clauses: ClauseStore,
    /// The number of literals on the trail that the clauses have been told of.
    clauses_propagated: usize,
    derivations: Vec<Derivation>,
    /// The length of the trail before each decision.
    levels: Vec<usize>,
    heap: ActivityHeap,
    analysis: ConflictAnalysis,
    pace: SearchPace,
    reductions: u64,
    /// The number of conflicts at which clauses were last forgotten.
    reduced_at: u64,
    literals_propagated: u64,
    is_contradictory: bool,
    /// The literals that are assumed, as the first decisions.
    cube: Vec<Literal>,
    /// The clauses that are worth passing on, and have yet to be.
    pub news: Vec<LearntClause>,
    /// The longest trail that has had no conflict, and its live cells.
    pub furthest: (usize, Vec<Point>),
}

impl Learner {
    /// Makes a learner that tries `preferred` first for every variable.
    pub fn new(network: Arc<Network>, assignment: Assignment, preferred: bool) -> Self {
        let mut learner = Self {
            clauses_propagated: assignment.trail.len(),
            assignment,
            clauses: ClauseStore::default(),
            derivations: Vec::new(),
            levels: Vec::new(),
            heap: ActivityHeap::new(),
            analysis: ConflictAnalysis::default(),
            pace: SearchPace::new(),
            reductions: 0,
            reduced_at: 0,
            literals_propagated: 0,
            is_contradictory: false,
            cube: Vec::new(),
            news: Vec::new(),
            furthest: Default::default(),
            network,
        };
        (0..learner.network.variables()).for_each(|_| learner.make_room(preferred));
        learner
    }

    fn make_room(&mut self, preferred: bool) {
        self.derivations.push(Derivation::default());
        self.heap.add_variable();
        self.pace.add_variable(preferred);
        self.clauses.set_variables(self.derivations.len());
    }

    /// Adds a helper variable, and returns the literal that it is true.
    pub fn add_helper(&mut self) -> Literal {
        self.make_room(false);
        Literal::new(self.assignment.add_variable(), true)
    }

    /// Adds a clause that is part of the question.
    pub fn demand(&mut self, literals: &[Literal]) {
        self.add_clause(literals, PERMANENT);
    }

    pub fn add_clause(&mut self, literals: &[Literal], glue: u32) {
        self.backjump(0);
        if literals.iter().any(|&literal| self.assignment.is_true(literal)) {
            return;
        }
        let open: Vec<Literal> =
            literals.iter().copied().filter(|&it| !self.assignment.is_true(!it)).collect();
        match open[..] {
            [] => self.is_contradictory = true,
            [only] => self.assign(only, Cause::Choice),
            _ => _ = self.clauses.add(&open, glue),
        }
    }

    pub fn cube(&self) -> &[Literal] {
        &self.cube
    }

    pub fn set_cube(&mut self, cube: Vec<Literal>) {
        self.backjump(0);
        self.cube = cube;
    }

    /// Returns a literal of the most active cell that is neither known for good nor in the cube.
    pub fn splitting_literal(&mut self) -> Option<Literal> {
        self.backjump(0);
        let is_open = |&variable: &Variable| {
            self.assignment.value(variable).is_none() && self.cube.iter().all(|it| it.variable() != variable)
        };
        let open = (FIRST_VARIABLE..self.network.variables() as Variable).filter(is_open);
        Some(self.pace.choice(open.max_by(|&a, &b| self.heap.activity(a).total_cmp(&self.heap.activity(b)))?))
    }

    /// Whether a literal holds whatever is decided.
    pub fn knows(&self, literal: Literal) -> bool {
        self.assignment.is_true(literal) && self.derivations[literal.variable() as usize].level == 0
    }

    pub fn is_alive(&self, variable: Variable) -> bool {
        self.assignment.is_alive(variable)
    }

    pub fn bytes(&self) -> usize {
        self.clauses.bytes()
            + BYTES_FOR_A_VARIABLE * self.derivations.len()
            + 4 * self.network.constraints.len()
    }

    /// The time that the learner has taken so far, going by a cost model.
    pub fn nanos(&self) -> u64 {
        NANOS_FOR_A_LITERAL * self.literals_propagated
            + NANOS_FOR_A_VISIT * self.clauses.visits
            + NANOS_FOR_A_REASON * self.analysis.steps
    }

    /// Searches until [`Self::nanos`] reaches a figure. Where it pauses makes no difference to what it does next.
    pub fn search(&mut self, until: u64, memory: usize) -> LearnerStop {
        while !self.is_contradictory {
            if let Some(conflict) = self.propagate() {
                self.learn(conflict);
                continue;
            }
            if self.nanos() >= until {
                return LearnerStop::OutOfTime;
            }
            let since = self.pace.conflicts() - self.reduced_at;
            let is_memory_short = since >= SHORTEST_REDUCTION && self.bytes() > memory;
            if since >= FIRST_REDUCTION + REDUCTION_GROWTH * self.reductions || is_memory_short {
                self.backjump(0);
                self.clauses.reduce(&self.assignment, is_memory_short);
                self.reductions += 1;
                self.reduced_at = self.pace.conflicts();
            } else if self.pace.takes_restart() {
                self.backjump(self.cube.len());
            }
            let choice = match self.cube.get(self.levels.len()) {
                Some(&assumed) if self.assignment.is_true(!assumed) => return LearnerStop::CubeDone,
                Some(&assumed) => assumed,
                None => match std::iter::from_fn(|| self.heap.pop())
                    .find(|&it| self.assignment.value(it).is_none())
                {
                    Some(variable) => self.pace.choice(variable),
                    None => return LearnerStop::Solved,
                },
            };
            self.levels.push(self.assignment.trail.len());
            if !self.assignment.is_true(choice) {
                self.assign(choice, Cause::Choice);
            }
        }
        LearnerStop::AllDone
    }

    fn assign(&mut self, literal: Literal, cause: Cause) {
        let (level, position) = (self.levels.len() as u32, self.assignment.trail.len() as u32);
        self.derivations[literal.variable() as usize] = Derivation { cause, level, position };
        self.assignment.assign(literal);
    }

    /// Assigns all that follows, first from the constraints since they are cheaper. Returns what is broken, if anything.
    fn propagate(&mut self) -> Option<Cause> {
        let Self { network, assignment, clauses, derivations, .. } = self;
        let (level, mut position) = (self.levels.len() as u32, assignment.trail.len() as u32);
        let mut derive = |variable: Variable, cause| {
            derivations[variable as usize] = Derivation { cause, level, position };
            position += 1;
        };
        loop {
            while assignment.propagated < assignment.trail.len() {
                self.literals_propagated += 1;
                let broken = assignment.propagate_next(network, |it, by| derive(it, Cause::Constraint(by)));
                if let Some(constraint) = broken {
                    return Some(Cause::Constraint(constraint));
                }
            }
            let falsified = !*assignment.trail.get(self.clauses_propagated)?;
            self.clauses_propagated += 1;
            let broken =
                clauses.propagate(falsified, assignment, |it, by| derive(it.variable(), Cause::Clause(by)));
            if let Some(clause) = broken {
                return Some(Cause::Clause(clause));
            }
        }
    }

    fn learn(&mut self, conflict: Cause) {
        let Some(&sound) = self.levels.last() else {
            self.is_contradictory = true;
            return;
        };
        let Self { network, assignment, derivations, analysis, .. } = self;
        if sound > self.furthest.0 + self.furthest.0 / 64 {
            let is_alive =
                |it| assignment.is_alive(it) && (derivations[it as usize].position as usize) < sound;
            self.furthest = (sound, network.live_cells(is_alive));
        }
        let graph = ImplicationGraph { network, assignment, derivations };
        analysis.analyse(graph, &mut self.clauses, conflict, self.levels.len() as u32);
        analysis.involved.iter().for_each(|&variable| self.heap.bump(variable));
        self.heap.fade();
        self.pace.note_conflict(&assignment.trail[..sound]);
        if analysis.glue <= SHARED_GLUE {
            self.news.push((analysis.clause.clone(), analysis.glue));
        }
        let (forced, (level, cause)) = (
            analysis.clause[0],
            match analysis.clause.get(1) {
                Some(latest) => {
                    let clause = self.clauses.add(&analysis.clause, analysis.glue);
                    (derivations[latest.variable() as usize].level, Cause::Clause(clause))
                }
                None => (0, Cause::Choice),
            },
        );
        self.backjump(level as usize);
        self.assign(forced, cause);
    }

    /// Takes back all but this many decisions.
    fn backjump(&mut self, level: usize) {
        let Some(&kept) = self.levels.get(level) else { return };
        for &literal in &self.assignment.trail[kept..] {
            self.heap.insert(literal.variable());
        }
        self.assignment.undo(&self.network, kept);
        self.clauses_propagated = self.clauses_propagated.min(kept);
        self.levels.truncate(level);
    }
}
