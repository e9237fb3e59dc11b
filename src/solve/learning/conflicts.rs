//! Learning a clause from a conflict.
//!
//! The literals of the conflict are replaced by their reasons, latest first, until only one is left from the last
//! decision. A constraint gives no clause as a reason, so one is made when it is needed: the cells that were known
//! before, less all those without which the table still shows a conflict.

use super::clauses::{ClausePlace, ClauseStore};
use crate::solve::network::{Assignment, DEAD, Implication, Literal, Network, SLOT_WEIGHTS, SLOTS, Variable};

/// How deep the reasons of a literal are followed to see if the rest of its clause implies it.
const DEEPEST_CHECK: u32 = 30;

/// What forced a literal, or was broken in a conflict.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cause {
    #[default]
    Choice,
    Constraint(u32),
    Clause(ClausePlace),
}

/// How a variable got its value.
#[derive(Clone, Copy, Default)]
pub struct Derivation {
    pub cause: Cause,
    /// The number of decisions that were in force.
    pub level: u32,
    /// The place on the trail.
    pub position: u32,
}

/// What the analysis of one conflict knows of a variable.
#[derive(Clone, Copy, Default, PartialEq)]
enum ConflictMark {
    #[default]
    Unseen,
    /// The variable is in the clause, or the clause implies it.
    Seen,
    NotImplied,
}

/// The state of a learner that an analysis reads.
#[derive(Clone, Copy)]
pub struct ImplicationGraph<'a> {
    pub network: &'a Network,
    pub assignment: &'a Assignment,
    pub derivations: &'a [Derivation],
}

/// The outcome of the last analysis, and the room that it worked in.
#[derive(Clone, Default)]
pub struct ConflictAnalysis {
    /// The clause. Its first literal is the one that it forces, and its second is the latest of the others.
    pub clause: Vec<Literal>,
    pub glue: u32,
    /// The variables that took part in the conflict.
    pub involved: Vec<Variable>,
    /// The number of reasons that have been looked at.
    pub steps: u64,
    marks: Vec<ConflictMark>,
    checked: Vec<Variable>,
    /// A stack of the reasons under consideration.
    reasons: Vec<Variable>,
    /// Whether the clause has a literal of each level.
    has_level: Vec<bool>,
}

impl ConflictAnalysis {
    /// Analyses a conflict at a level above 0.
    pub fn analyse(
        &mut self,
        graph: ImplicationGraph,
        clauses: &mut ClauseStore,
        conflict: Cause,
        level: u32,
    ) {
        let ImplicationGraph { assignment, derivations, .. } = graph;
        self.marks.resize(derivations.len(), ConflictMark::Unseen);
        self.has_level.resize(self.has_level.len().max(level as usize + 1), false);
        self.involved.clear();
        self.clause.clear();
        self.clause.push(Literal::default());
        let false_literal = |variable| Literal::new(variable, !assignment.is_alive(variable));
        let (mut cause, mut forced, mut open, mut position) = (conflict, DEAD, 0, assignment.trail.len());
        loop {
            if let Cause::Clause(clause) = cause {
                clauses.mark_used(clause);
            }
            self.push_reasons(graph, clauses, cause, forced);
            while let Some(variable) = self.reasons.pop() {
                self.marks[variable as usize] = ConflictMark::Seen;
                self.involved.push(variable);
                if derivations[variable as usize].level == level {
                    open += 1;
                } else {
                    self.clause.push(false_literal(variable));
                }
            }
            let is_seen = |it: &Literal| self.marks[it.variable() as usize] == ConflictMark::Seen;
            position = assignment.trail[..position].iter().rposition(is_seen).unwrap_or(0);
            forced = assignment.trail[position].variable();
            cause = derivations[forced as usize].cause;
            open -= 1;
            if open == 0 {
                break;
            }
        }
        self.clause[0] = false_literal(forced);
        self.shorten(graph, clauses);
        for variable in self.involved.iter().copied().chain(self.checked.drain(..)) {
            self.marks[variable as usize] = ConflictMark::Unseen;
        }
    }

    /// Drops the literals that the others imply, counts the glue, and puts the latest of the rest second.
    fn shorten(&mut self, graph: ImplicationGraph, clauses: &ClauseStore) {
        let level = |literal: &Literal| graph.derivations[literal.variable() as usize].level as usize;
        let mut clause = std::mem::take(&mut self.clause);
        let mut levels: Vec<usize> = clause[1..].iter().map(level).collect();
        levels.retain(|&level| !std::mem::replace(&mut self.has_level[level], true));
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.is_implied(graph, clauses, literal.variable(), 0));
        levels.iter().for_each(|&level| self.has_level[level] = false);
        self.glue = levels.len().max(1) as u32;
        if let Some(latest) = (1..clause.len()).max_by_key(|&index| level(&clause[index])) {
            clause.swap(1, latest);
        }
        self.clause = clause;
    }

    /// Whether the seen variables force this one.
    fn is_implied(
        &mut self,
        graph: ImplicationGraph,
        clauses: &ClauseStore,
        variable: Variable,
        depth: u32,
    ) -> bool {
        let Derivation { cause, level, .. } = graph.derivations[variable as usize];
        match self.marks[variable as usize] {
            ConflictMark::Seen if depth > 0 => return true,
            ConflictMark::NotImplied => return false,
            _ if cause == Cause::Choice || !self.has_level[level as usize] || depth > DEEPEST_CHECK => {
                return false;
            }
            _ => {}
        }
        let start = self.reasons.len();
        self.push_reasons(graph, clauses, cause, variable);
        let is_implied = (start..self.reasons.len())
            .all(|index| self.is_implied(graph, clauses, self.reasons[index], depth + 1));
        self.reasons.truncate(start);
        if depth > 0 {
            self.marks[variable as usize] =
                if is_implied { ConflictMark::Seen } else { ConflictMark::NotImplied };
            self.checked.push(variable);
        }
        is_implied
    }

    /// Pushes the unseen variables above level 0 through which a cause forced a variable, or through which it was broken
    /// if that variable is [`DEAD`].
    #[inline]
    fn push_reasons(
        &mut self,
        graph: ImplicationGraph,
        clauses: &ClauseStore,
        cause: Cause,
        forced: Variable,
    ) {
        let ImplicationGraph { network, assignment, derivations } = graph;
        let is_new = |variable: Variable| {
            (self.marks[variable as usize] != ConflictMark::Seen) & (derivations[variable as usize].level > 0)
        };
        self.steps += 1;
        let constraint = match cause {
            Cause::Choice => return,
            Cause::Constraint(constraint) => &network.constraints[constraint as usize],
            Cause::Clause(clause) => {
                let variables = clauses.literals(clause).iter().map(|literal| literal.variable());
                return self.reasons.extend(variables.filter(|&it| it != forced && is_new(it)));
            }
        };
        let before = if forced == DEAD { u32::MAX } else { derivations[forced as usize].position };
        // Each new variable is kept as its position, its slot and its value, so that the latest sorts last.
        let (mut state, mut new, mut count) = (constraint.start, [0u32; SLOTS], 0);
        // The loop has no branches, since which cells are known is as good as random.
        for (slot, &variable) in constraint.slots.iter().enumerate() {
            let (value, position) = (assignment.is_alive(variable), derivations[variable as usize].position);
            let is_earlier = (variable != DEAD) & assignment.value(variable).is_some() & (position < before);
            let is_forced = (variable != DEAD) & (variable == forced);
            state +=
                (u32::from(is_earlier | is_forced) * SLOT_WEIGHTS[slot]) << u32::from(value != is_forced);
            new[count] = position << 5 | (slot as u32) << 1 | u32::from(value);
            count += usize::from(is_earlier & is_new(variable));
        }
        new[..count].sort_unstable();
        for &entry in new[..count].iter().rev() {
            let slot = (entry >> 1 & 15) as usize;
            let without = state - (SLOT_WEIGHTS[slot] << (entry & 1));
            if network.table[without as usize] == Implication::CONFLICT {
                state = without;
            } else {
                self.reasons.push(constraint.slots[slot]);
            }
        }
    }
}
