//! The past of a round, kept as checkpoints to replay from.
//!
//! Life cannot be run backwards. Going back takes the last checkpoint before the target and runs forward from it, so
//! the wait is in step with the gap between checkpoints there. Most checkpoints only shorten that wait, and any of
//! them can be dropped. An *edit* is a checkpoint that does not follow from the one before: the start, or a change by
//! hand. It can go only together with all that is earlier.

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
    /// 0 until [`Timeline::trim`] has weighed it, which takes a walk over its tree.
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
        // An edit at the start makes a new start.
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
        self.checkpoints.shrink_to_fit();
    }

    /// The bytes held besides the cells, which a timeline shares with others.
    pub fn own_bytes(&self) -> usize {
        self.checkpoints.capacity() * size_of::<Checkpoint>()
    }

    /// Drops checkpoints until they fit `budget`, keeping them closest together around `focus`.
    ///
    /// A checkpoint is worth the gap that it would leave, divided by its distance from the focus. Always dropping the
    /// least worth makes the gaps grow in step with the distance: one step back is quick, and a long way back costs a
    /// small share of the way. Once only edits are left between the ends, the oldest goes, and history begins later.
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
            // Generations can be too large for a float, so the division is done on logarithms.
            let worth = |&i: &usize| log2(&(generation(i + 1) - generation(i - 1))) - log2(&distance(i));
            let droppable = (1..self.checkpoints.len() - 1).filter(|&i| !self.checkpoints[i].is_edit);
            let least = droppable.min_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.checkpoints.remove(least.unwrap_or(0));
            // Nothing is left to work the first one out from.
            self.checkpoints[0].is_edit = true;
        }
    }
}
