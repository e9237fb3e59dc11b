//! The past of a round, kept as checkpoints to replay from.

use num_bigint::BigUint;

use crate::moment::Moment;
use crate::numbers::log2;
use crate::pattern::Footprint;

const MOST_CHECKPOINTS: usize = 200;

#[derive(Clone)]
struct Checkpoint {
    moment: Moment,
    /// It does not follow from the one before, so it cannot be dropped and worked out again.
    is_edit: bool,
    bytes: usize,
}

#[derive(Clone)]
pub struct Timeline {
    /// Where Reset goes. It outlives the checkpoints.
    pub start: Moment,
    /// In order, and never empty.
    checkpoints: Vec<Checkpoint>,
}

impl Timeline {
    pub fn new(start: Moment) -> Self {
        Self { checkpoints: vec![Checkpoint { moment: start.clone(), is_edit: true, bytes: 0 }], start }
    }

    /// The first generation that can be replayed. It is later than the start once old edits have been dropped.
    pub fn earliest(&self) -> &BigUint {
        &self.checkpoints[0].moment.generation
    }

    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Moment> {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.is_edit).map(|checkpoint| &checkpoint.moment)
    }

    /// The last checkpoint that is not after `generation`.
    pub fn before(&self, generation: &BigUint) -> Option<&Moment> {
        self.checkpoints[..self.count_until(generation)].last().map(|checkpoint| &checkpoint.moment)
    }

    fn count_until(&self, generation: &BigUint) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.moment.generation <= *generation)
    }

    /// Notes a moment that the user made, and forgets what came after it.
    pub fn record_edit(&mut self, moment: &Moment) {
        if moment.generation <= self.start.generation {
            *self = Self::new(moment.clone());
            return;
        }
        self.checkpoints.retain(|checkpoint| checkpoint.moment.generation < moment.generation);
        self.checkpoints.push(Checkpoint { moment: moment.clone(), is_edit: true, bytes: 0 });
    }

    /// Notes a moment that follows from the earlier ones, and keeps within `budget` bytes.
    pub fn record(&mut self, moment: &Moment, budget: usize) {
        let place = self.count_until(&moment.generation);
        if place > 0 && self.checkpoints[place - 1].moment.generation < moment.generation {
            self.checkpoints.insert(place, Checkpoint { moment: moment.clone(), is_edit: false, bytes: 0 });
        }
        self.trim(budget, &moment.generation);
    }

    pub fn forget_after(&mut self, generation: &BigUint) {
        self.checkpoints.truncate(self.count_until(generation).max(1));
    }

    /// Makes the last edit the earliest generation that can be replayed.
    pub fn forget_before_last_edit(&mut self) {
        let last_edit = self.checkpoints.iter().rposition(|checkpoint| checkpoint.is_edit);
        self.checkpoints.drain(..last_edit.unwrap_or(0));
    }

    /// Drops all that can be worked out again.
    pub fn keep_only_edits(&mut self) {
        self.checkpoints.retain(|checkpoint| checkpoint.is_edit);
    }

    /// Drops checkpoints, keeping them closest together around `focus`.
    pub fn trim(&mut self, budget: usize, focus: &BigUint) {
        for checkpoint in self.checkpoints.iter_mut().filter(|checkpoint| checkpoint.bytes == 0) {
            checkpoint.bytes = size_of::<Checkpoint>() + Footprint::default().add(&checkpoint.moment.pattern);
        }
        let is_over =
            |all: &[Checkpoint]| all.iter().map(|checkpoint| checkpoint.bytes).sum::<usize>() > budget;
        while self.checkpoints.len() > 2
            && (self.checkpoints.len() > MOST_CHECKPOINTS || is_over(&self.checkpoints))
        {
            let generation = |i: usize| &self.checkpoints[i].moment.generation;
            let distance = |i: usize| generation(i).max(focus) - generation(i).min(focus) + 1u8;
            let worth = |&i: &usize| log2(&(generation(i + 1) - generation(i - 1))) - log2(&distance(i));
            let droppable = (1..self.checkpoints.len() - 1).filter(|&i| !self.checkpoints[i].is_edit);
            let least = droppable.min_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.checkpoints.remove(least.unwrap_or(0));
            self.checkpoints[0].is_edit = true;
        }
    }
}
