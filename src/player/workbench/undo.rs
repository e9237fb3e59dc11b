//! Undo and redo, limited in bytes.

use std::collections::VecDeque;

use super::round::Round;
use super::rule_bytes::CountedRules;
use crate::cells::Footprint;

/// A round that undo can bring back.
struct UndoStep {
    round: Round,
    /// The bytes that this round holds and the next does not, apart from its rules.
    bytes: usize,
}

/// The rounds that undo and redo can bring back.
#[derive(Default)]
pub struct UndoHistory {
    /// The steps that can be undone, oldest first.
    past: VecDeque<UndoStep>,
    future: Vec<Round>,
    /// How many steps have been recorded, undone or redone.
    pub moves: u32,
}

impl UndoHistory {
    /// Notes that `before` was changed into `after`. The latest change is kept whatever the budget.
    pub fn record(&mut self, before: Round, after: &Round, budget: usize) {
        self.future.clear();
        self.push(before, after);
        // Steps far apart may share a rule, so the rules are counted afresh. Those of the board are not undo's to free.
        let (mut rules, mut total) = (CountedRules::default(), 0);
        rules.add(after.moments());
        let fitting = self.past.iter().rev().take_while(|step| {
            total += step.bytes + rules.add(step.round.moments());
            total <= budget
        });
        self.past.drain(..self.past.len() - fitting.count().max(1));
    }

    fn push(&mut self, mut before: Round, after: &Round) {
        self.moves = self.moves.wrapping_add(1);
        before.timeline.keep_only_marks();
        let mut footprint = Footprint::default();
        let mut weigh = |round: &Round| -> usize {
            footprint.add(&round.now.cells)
                + round.timeline.marks().map(|mark| mark.weigh(&mut footprint)).sum::<usize>()
        };
        weigh(after);
        let bytes = size_of::<UndoStep>() + before.timeline.own_bytes() + weigh(&before);
        self.past.push_back(UndoStep { round: before, bytes });
    }

    pub fn undo(&mut self, mut current: Round) -> Option<Round> {
        let earlier = self.past.pop_back()?.round;
        self.moves = self.moves.wrapping_add(1);
        current.timeline.keep_only_marks();
        self.future.push(current);
        Some(earlier)
    }

    pub fn redo(&mut self, current: Round) -> Option<Round> {
        let later = self.future.pop()?;
        self.push(current, &later);
        Some(later)
    }

    /// Returns the rounds that undo can bring back, the latest first.
    pub fn past(&self) -> impl Iterator<Item = &Round> {
        self.past.iter().rev().map(|step| &step.round)
    }

    pub fn rounds_mut(&mut self) -> impl Iterator<Item = &mut Round> {
        self.past.iter_mut().map(|step| &mut step.round).chain(&mut self.future)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
