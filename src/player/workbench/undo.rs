//! Undo and redo, limited in bytes.

use std::collections::VecDeque;

use super::round::Round;
use crate::cells::Footprint;

#[derive(Default)]
pub struct Undo {
    /// Oldest first, each with the bytes that only it holds.
    past: VecDeque<(Round, usize)>,
    future: Vec<Round>,
    /// How many steps have been recorded, undone or redone.
    pub moves: u32,
}

impl Undo {
    /// Notes that `before` was changed into `after`. The latest change is kept whatever the budget.
    pub fn record(&mut self, before: Round, after: &Round, budget: usize) {
        self.future.clear();
        self.push(before, after);
        let mut total: usize = self.past.iter().map(|(_, bytes)| bytes).sum();
        while total > budget && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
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
        let bytes = size_of::<(Round, usize)>() + before.timeline.own_bytes() + weigh(&before);
        self.past.push_back((before, bytes));
    }

    pub fn undo(&mut self, mut current: Round) -> Option<Round> {
        let (earlier, _) = self.past.pop_back()?;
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

    /// The latest first.
    pub fn past(&self) -> impl Iterator<Item = &Round> {
        self.past.iter().rev().map(|(round, _)| round)
    }

    pub fn rounds_mut(&mut self) -> impl Iterator<Item = &mut Round> {
        self.past.iter_mut().map(|(round, _)| round).chain(&mut self.future)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
