//! One thread's walk through a part of the tree of decisions.
//!
//! A solution's *cost* is its live cells, or its dead ones if the densest is wanted, and only costs below a *limit* are
//! of interest. Whenever the walk leaves the first decision of a layer, it remembers the least that completing that
//! layer's frontier can add to the cost. So a dead end is walked once, and a narrow box is solved as by dynamic
//! programming.

use std::sync::Arc;

use super::frontiers::Frontiers;
use crate::shape::Point;
use crate::solve::findings::{Findings, Solution};
use crate::solve::memo::Memo;
use crate::solve::network::{Assignment, DEAD, FIRST_VARIABLE, Literal, Network, PairDemand, Variable};
use crate::solve::question::{Question, Ranking, Sought};
use crate::solve::trial_run::is_one_object;

/// The choices that lead to a place in the tree: 0 for a variable's first value, and 1 for its second.
pub type DecisionPath = Vec<u32>;

/// The cost of a partial solution that cannot be completed.
const IMPOSSIBLE: u32 = u32::MAX;
const NANOS_FOR_A_DECISION: u64 = 40;
const NANOS_FOR_A_LITERAL: u64 = 15;
const NANOS_FOR_A_SOLUTION: u64 = 10_000;
/// A subtree that took less time than this is quicker to walk again than to remember.
const LEAST_NANOS_REMEMBERED: u64 = 500;

/// A partial solution, and the decisions that led to it.
pub struct Walker {
    question: Arc<Question>,
    network: Arc<Network>,
    frontiers: Arc<Frontiers>,
    assignment: Assignment,
    /// The value that costs, if any does. The other is tried first.
    costly_value: Option<bool>,
    /// Whether the pattern grows from its first cell, rather than filling the box in order.
    grows: bool,
    decisions: Vec<Decision>,
    /// The number of pairs of each test that are known to be equal.
    equal_pairs: Vec<u32>,
    /// Earlier values of `equal_pairs`, each with the number of its test.
    equal_pairs_trail: Vec<(u32, u32)>,
    /// The live variables, if the pattern grows.
    live: Vec<Variable>,
    /// The keys of the decisions that begin a layer.
    keys: Vec<u64>,
    memo: Memo,
    now: Standing,
    nanos: u64,
    /// The furthest variable that a decision has reached, and the live cells then.
    furthest: (Variable, Vec<Point>),
}

/// What a walker puts back when it returns to a decision.
#[derive(Clone, Copy, Default)]
struct Standing {
    trail: u32,
    equal_pairs_trail: u32,
    live: u32,
    /// A bit for each test that has yet to find a pair that differs.
    open_tests: u32,
    cost: u32,
}

/// A variable that was given a value by choice.
struct Decision {
    variable: Variable,
    is_second_choice: bool,
    has_key: bool,
    before: Standing,
    began_at: u64,
    /// The least cost that a solution can have under the choices that are finished.
    least_cost: u32,
}

/// What a partial solution calls for.
enum NextStep {
    Decide(Variable),
    Complete,
    DeadEnd,
}

/// The outcome of a walk.
#[derive(Default)]
pub struct Walk {
    pub solutions: Vec<Solution>,
    pub left_open: Vec<DecisionPath>,
    pub nanos: u64,
}

impl Walker {
    /// Makes a walker at the root of the tree, unless the givens break the rule.
    pub fn new(question: Arc<Question>, network: Arc<Network>, frontiers: Arc<Frontiers>) -> Option<Self> {
        let is_counted = matches!(question.sought, Sought::StrictStillLife(_));
        let ranked = question.goal.ranking.map(|ranking| ranking == Ranking::Fewest);
        let mut walker = Self {
            assignment: Assignment::start(&network)?,
            costly_value: ranked.or(is_counted.then_some(true)),
            grows: is_counted && question.space.is_none(),
            decisions: Vec::new(),
            equal_pairs: vec![0; network.tests.len()],
            equal_pairs_trail: Vec::new(),
            live: Vec::new(),
            keys: Vec::new(),
            memo: Memo::new(frontiers.key_words, 0),
            now: Standing { open_tests: ((1u64 << network.tests.len()) - 1) as u32, ..Standing::default() },
            nanos: 0,
            furthest: Default::default(),
            question,
            network,
            frontiers,
        };
        walker.take_stock().then_some(walker)
    }

    /// Makes another walker at the root, with this much memory for what it learns.
    pub fn with_memo(&self, memory: usize) -> Self {
        let (question, network, frontiers) =
            (self.question.clone(), self.network.clone(), self.frontiers.clone());
        let memo = Memo::new(frontiers.key_words, memory);
        Self { memo, ..Self::new(question, network, frontiers).expect("the same start was possible before") }
    }

    /// An upper bound on the memory that a walker holds beside its memo.
    pub fn bytes(&self) -> usize {
        4 * self.network.constraints.len() + 64 * self.network.variables()
    }

    /// Cuts the tree into at least this many parts, in order, unless it is too small.
    pub fn split(&mut self, wanted: u64) -> Vec<DecisionPath> {
        let mut parts = vec![DecisionPath::new()];
        let limit = self.limit_after(None, &[]);
        while (parts.len() as u64) < wanted {
            let (mut smaller, mut has_cut) = (Vec::new(), false);
            for part in parts {
                match self.follow(&part, limit) {
                    NextStep::Decide(_) => {
                        smaller.extend([0, 1].map(|choice| [&part[..], &[choice]].concat()));
                        has_cut = true;
                    }
                    NextStep::Complete => smaller.push(part),
                    NextStep::DeadEnd => {}
                }
            }
            parts = smaller;
            if !has_cut {
                break;
            }
        }
        parts
    }

    /// Returns the limit on the cost within a part, given the best solution so far.
    pub fn limit_after(&self, best: Option<&Solution>, part: &[u32]) -> u32 {
        let (goal, live) = (self.question.goal, best.map_or(0, |best| best.cells.len()));
        let may_tie = best.is_none_or(|best| goal.wants_all || *part < *best.order);
        match (&self.question.sought, goal.ranking.filter(|_| best.is_some())) {
            (_, Some(Ranking::Fewest)) => live as u32 + u32::from(may_tie),
            (_, Some(Ranking::Densest)) => (self.network.shown.len() - live) as u32 + u32::from(may_tie),
            _ if !may_tie => 0,
            (Sought::StrictStillLife(cells), _) => cells + 1,
            _ => IMPOSSIBLE,
        }
    }

    pub fn report_partial(&self, findings: &mut Findings) {
        findings.offer_partial(self.furthest.0 as usize, || self.furthest.1.clone());
    }

    /// Searches the subtree at a path for about this long.
    pub fn walk(&mut self, part: &[u32], mut limit: u32, nanos: u64) -> Walk {
        let (mut walk, start) = (Walk::default(), self.nanos);
        let mut step = if limit == 0 { NextStep::DeadEnd } else { self.follow(part, limit) };
        let (floor, end) = (self.decisions.len(), self.nanos + nanos);
        loop {
            // This is the least cost of a solution under the choice that has just been finished.
            let mut least_cost = match step {
                NextStep::Decide(_) if self.nanos >= end && self.decisions.len() > floor => {
                    walk.left_open = self.open_paths(floor);
                    break;
                }
                NextStep::Decide(variable) => match self.enter(variable, limit) {
                    Some(least_cost) => least_cost,
                    None => {
                        step = self.choose(false, limit);
                        continue;
                    }
                },
                NextStep::Complete => {
                    if let Some(solution) = self.solution() {
                        limit = self.limit_after(Some(&solution), &solution.order);
                        walk.solutions.push(solution);
                    }
                    self.now.cost
                }
                NextStep::DeadEnd if self.now.cost >= limit => self.now.cost,
                NextStep::DeadEnd => IMPOSSIBLE,
            };
            while self.decisions.len() > floor && self.decisions.last().is_some_and(|it| it.is_second_choice)
            {
                least_cost = self.leave(least_cost);
            }
            let is_over = limit == 0 || self.decisions.len() == floor;
            let Some(decision) = self.decisions.last_mut().filter(|_| !is_over) else { break };
            decision.least_cost = least_cost;
            step = self.choose(true, limit);
        }
        Walk { nanos: self.nanos - start + 500, ..walk }
    }

    /// Goes to the end of a path, by way of the decisions that it shares with the present one.
    fn follow(&mut self, path: &[u32], limit: u32) -> NextStep {
        let is_shared =
            |(decision, choice): &(&Decision, &u32)| u32::from(decision.is_second_choice) == **choice;
        // The last choice may have failed, so it is never kept.
        let kept = self.decisions.iter().zip(path).take_while(is_shared).count();
        let kept = kept.min(self.decisions.len().saturating_sub(1));
        if let Some(first_dropped) = self.decisions.get(kept) {
            self.restore(first_dropped.before);
        }
        self.decisions.truncate(kept);
        self.keys.clear();
        let mut step = self.next_step(limit);
        for &choice in &path[kept..] {
            let NextStep::Decide(variable) = step else { return NextStep::DeadEnd };
            self.push_decision(variable, false);
            step = self.choose(choice == 1, limit);
        }
        step
    }

    fn push_decision(&mut self, variable: Variable, has_key: bool) {
        let (before, began_at) = (self.now, self.nanos);
        self.decisions.push(Decision {
            variable,
            is_second_choice: false,
            has_key,
            before,
            began_at,
            least_cost: 0,
        });
    }

    /// Begins a decision, unless the memo rules it out. Then it returns the least cost of a solution from here.
    #[inline]
    fn enter(&mut self, variable: Variable, limit: u32) -> Option<u32> {
        let layer = |variable: Variable| self.network.layers[variable as usize];
        let begins_layer = self.decisions.last().is_some_and(|last| layer(last.variable) != layer(variable));
        let has_key = begins_layer && !self.grows && self.frontiers.key_words > 0;
        if has_key {
            let start = self.keys.len();
            self.frontiers.push_key(&mut self.keys, layer(variable), self.now.open_tests, &self.assignment);
            self.nanos += 2 * NANOS_FOR_A_DECISION;
            let least_cost =
                self.memo.get(&self.keys[start..]).map(|added| added.saturating_add(self.now.cost));
            if least_cost >= Some(limit) {
                self.keys.truncate(start);
                return least_cost;
            }
        }
        // A pattern that has barely begun gets far without effort, so the tests must have been passed.
        if variable > self.furthest.0 && self.now.open_tests == 0 && !self.grows {
            let is_alive = |it: Variable| it < variable && self.assignment.is_alive(it);
            if begins_layer {
                self.furthest = (variable, self.network.live_cells(is_alive));
            }
        }
        self.push_decision(variable, has_key);
        None
    }

    /// Ends the last decision, and returns the least cost of a solution under it.
    #[inline]
    fn leave(&mut self, least_cost_of_second: u32) -> u32 {
        let Some(decision) = self.decisions.pop() else { return least_cost_of_second };
        let least_cost = decision.least_cost.min(least_cost_of_second);
        if decision.has_key {
            let start = self.keys.len() - self.frontiers.key_words;
            let added = if least_cost == IMPOSSIBLE { IMPOSSIBLE } else { least_cost - decision.before.cost };
            if added > 0 && self.nanos - decision.began_at >= LEAST_NANOS_REMEMBERED {
                self.memo.insert(&self.keys[start..], added);
            }
            self.keys.truncate(start);
        }
        if self.decisions.is_empty() {
            self.restore(decision.before);
        }
        least_cost
    }

    /// Makes the first or the second choice of the last decision.
    #[inline]
    fn choose(&mut self, is_second: bool, limit: u32) -> NextStep {
        let Some(decision) = self.decisions.last_mut() else { return NextStep::DeadEnd };
        decision.is_second_choice = is_second;
        let (variable, before) = (decision.variable, decision.before);
        if is_second {
            self.restore(before);
        }
        self.assignment.assign(Literal::new(variable, is_second == self.costly_value.unwrap_or(true)));
        let is_possible = self.assignment.propagate(&self.network);
        let literals = self.assignment.propagated as u64 - u64::from(before.trail);
        self.nanos += NANOS_FOR_A_DECISION + NANOS_FOR_A_LITERAL * literals;
        if is_possible && self.take_stock() { self.next_step(limit) } else { NextStep::DeadEnd }
    }

    #[inline]
    fn restore(&mut self, standing: Standing) {
        self.assignment.undo(&self.network, standing.trail as usize);
        for (test, equal) in self.equal_pairs_trail.drain(standing.equal_pairs_trail as usize..).rev() {
            self.equal_pairs[test as usize] = equal;
        }
        self.live.truncate(standing.live as usize);
        self.now = standing;
    }

    /// Takes account of the newest literals, and returns `false` if they fail a test.
    #[inline]
    fn take_stock(&mut self) -> bool {
        if let Some(value) = self.costly_value {
            let new = self.assignment.trail[self.now.trail as usize..].iter();
            for variable in new.filter(|it| it.is_alive() == value).map(|it| it.variable()) {
                self.now.cost += self.network.weights[variable as usize];
                self.live.extend(self.grows.then_some(variable));
            }
        }
        let passes = self.now.open_tests == 0 || self.advance_tests();
        self.now.trail = self.assignment.trail.len() as u32;
        self.now.equal_pairs_trail = self.equal_pairs_trail.len() as u32;
        self.now.live = self.live.len() as u32;
        passes
    }

    fn advance_tests(&mut self) -> bool {
        let mut left = self.now.open_tests;
        while left != 0 {
            let number = left.trailing_zeros();
            left &= left - 1;
            let (test, known) = (&self.network.tests[number as usize], self.equal_pairs[number as usize]);
            let values =
                test.pairs[known as usize..].iter().map(|pair| pair.map(|it| self.assignment.value(it)));
            let unequal = values.enumerate().find(|(_, [a, b])| a.is_none() || a != b);
            match (unequal, test.demand) {
                (None, PairDemand::SomeDiffer)
                | (Some((_, [Some(true), Some(false)])), PairDemand::InOrder) => {
                    return false;
                }
                (None | Some((_, [Some(_), Some(_)])), _) => self.now.open_tests ^= 1 << number,
                (Some((0, _)), _) => {}
                (Some((more, _)), _) => {
                    self.equal_pairs_trail.push((number, known));
                    self.equal_pairs[number as usize] += more as u32;
                }
            }
        }
        true
    }

    #[inline]
    fn next_step(&mut self, limit: u32) -> NextStep {
        if self.now.cost >= limit {
            return NextStep::DeadEnd;
        }
        if self.grows {
            return self.next_growth(self.now.cost + 1 == limit);
        }
        let from = self.decisions.last().map_or(FIRST_VARIABLE, |last| last.variable);
        self.assignment.next_unknown(from).map_or(NextStep::Complete, NextStep::Decide)
    }

    /// Picks a cell beside a place that is not yet stable. Once all is stable, it picks any cell within reach.
    fn next_growth(&mut self, is_full: bool) -> NextStep {
        let Self { network, assignment, .. } = &*self;
        let (mut tightest, mut any) = (None, None);
        for slot_use in self.live.iter().flat_map(|&variable| network.uses(variable)) {
            let rest = network.dead_rests[assignment.state(slot_use.constraint) as usize];
            if rest.is_broken && tightest.is_none_or(|(fewest, _)| rest.unknown < fewest) {
                tightest = Some((rest.unknown, slot_use.constraint));
            }
            any = any.or((rest.unknown > 0).then_some(slot_use.constraint));
        }
        let first_unknown = |constraint: u32| {
            let slots = network.constraints[constraint as usize].slots;
            slots.into_iter().rev().find(|&it| it != DEAD && assignment.value(it).is_none())
        };
        let variable = tightest.map(|(_, constraint)| constraint).or(any).and_then(first_unknown);
        self.nanos += 15 * self.live.len() as u64;
        match variable {
            _ if is_full && tightest.is_none() => NextStep::Complete,
            Some(variable) if !is_full => NextStep::Decide(variable),
            _ => NextStep::DeadEnd,
        }
    }

    /// Returns the complete assignment as a solution, unless it lacks something that the network does not state.
    fn solution(&mut self) -> Option<Solution> {
        let Question { rule, sought, symmetry, .. } = &*self.question;
        if matches!(sought, Sought::StrictStillLife(cells) if *cells != self.now.cost) {
            return None;
        }
        self.nanos += NANOS_FOR_A_SOLUTION;
        let cells = self.network.live_cells(|variable| self.assignment.is_alive(variable));
        let is_wanted = !matches!(sought, Sought::StrictStillLife(_))
            || (!self.grows || symmetry.holds_for(&cells)) && is_one_object(rule, &cells);
        is_wanted.then(|| Solution { order: self.path(), cells })
    }

    fn path(&self) -> DecisionPath {
        self.decisions.iter().map(|decision| decision.is_second_choice.into()).collect()
    }

    /// Lists the subtrees that have yet to be walked, under the decisions from `floor` on.
    fn open_paths(&self, floor: usize) -> Vec<DecisionPath> {
        let path = self.path();
        let seconds = (floor..path.len())
            .filter(|&depth| path[depth] == 0)
            .map(|depth| [&path[..depth], &[1]].concat());
        seconds.chain([path.clone()]).collect()
    }
}
