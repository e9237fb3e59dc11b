//! The course of a round, kept as checkpoints to replay from.
//!
//! Life cannot be run backwards. Going back takes the last checkpoint before the target and runs forward from it, so
//! the wait is in step with the gap between checkpoints there. Most checkpoints only shorten that wait, and any of
//! them can be dropped. A *mark* is a checkpoint that does not follow from the one before: the start, an edit by hand,
//! or a change of rule or grid.
//!
//! Edits stay when the board goes back past them. It takes each up again as it comes to its generation.

use num_bigint::BigUint;

use super::rule_bytes::CountedRules;
use crate::base::numbers::log2;
use crate::cells::{Cells, Footprint};
use crate::moment::Moment;

const MOST_CHECKPOINTS: usize = 200;

/// Why a checkpoint was made. Any cause but `Time` makes it a mark.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckpointCause {
    /// The checkpoint follows from the one before.
    Time,
    Setup,
    Edit,
}

/// A moment of a round, from which later generations can be replayed.
#[derive(Clone)]
pub struct Checkpoint {
    pub moment: Moment,
    pub cause: CheckpointCause,
    /// The cells that a smaller grid cut off. A larger grid brings them back.
    pub outside: Cells,
    /// The bytes held, apart from the rule. It is 0 until [`Timeline::trim`] has counted them, which takes a walk over
    /// the tree.
    bytes: usize,
}

impl Checkpoint {
    pub fn new(moment: Moment, cause: CheckpointCause, outside: Cells) -> Self {
        Self { moment, cause, outside, bytes: 0 }
    }

    pub fn generation(&self) -> &BigUint {
        &self.moment.generation
    }

    pub fn weigh(&self, footprint: &mut Footprint) -> usize {
        footprint.add(&self.moment.cells) + footprint.add(&self.outside)
    }
}

/// The checkpoints of a round.
#[derive(Clone)]
pub struct Timeline {
    /// The checkpoints in order. The first is the start.
    checkpoints: Vec<Checkpoint>,
    /// The generation before which marks were dropped. There is no going back to what lies between it and the start.
    pub gap_end: Option<BigUint>,
}

impl Timeline {
    pub fn new(start: Checkpoint) -> Self {
        Self { checkpoints: vec![start], gap_end: None }
    }

    pub fn start(&self) -> &Moment {
        &self.checkpoints[0].moment
    }

    /// Returns the generation from which every later one can be replayed.
    pub fn earliest(&self) -> &BigUint {
        self.gap_end.as_ref().unwrap_or(&self.start().generation)
    }

    pub fn marks(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.cause != CheckpointCause::Time)
    }

    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Moment> {
        self.checkpoints
            .iter()
            .filter(|checkpoint| checkpoint.cause == CheckpointCause::Edit)
            .map(|edit| &edit.moment)
    }

    /// Returns the last edit, or the start if there is none.
    pub fn last_edit(&self) -> &Moment {
        self.edits().next_back().unwrap_or(self.start())
    }

    /// Returns the last edit that is not after `generation`, or else the start.
    pub fn edit_until(&self, generation: &BigUint) -> &Moment {
        self.edits().rfind(|edit| edit.generation <= *generation).unwrap_or(self.start())
    }

    /// Returns the last mark that is not after `generation`. From there the board has only run.
    pub fn mark_until(&self, generation: &BigUint) -> &Moment {
        self.marks().rfind(|mark| mark.generation() <= generation).map_or(self.start(), |mark| &mark.moment)
    }

    pub fn edit_after(&self, generation: &BigUint) -> Option<&Moment> {
        self.edits().find(|edit| edit.generation > *generation)
    }

    /// Returns the checkpoint to replay `generation` from. If there is none, fails with the first generation that can
    /// be replayed.
    pub fn before(&self, generation: &BigUint) -> Result<&Moment, &BigUint> {
        let (start, earliest) = (&self.start().generation, self.earliest());
        if generation < earliest && generation != start {
            return Err(earliest);
        }
        Ok(&self.checkpoints[self.count_until(generation) - 1].moment)
    }

    fn count_until(&self, generation: &BigUint) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.generation() <= generation)
    }

    fn at(&self, generation: &BigUint) -> Option<&Checkpoint> {
        self.checkpoints[..self.count_until(generation)].last().filter(|last| last.generation() == generation)
    }

    /// Returns the cells that were cut off in this moment's generation, in the states of its rule.
    pub fn outside_at(&self, now: &Moment) -> Cells {
        let outside = |cut: &Checkpoint| now.rule.convert_cells(&cut.outside, &cut.moment.rule).0;
        self.at(&now.generation).map(outside).unwrap_or_default()
    }

    /// Puts a mark in place of any checkpoint of its generation. An edit there stays an edit.
    pub fn mark(&mut self, mut mark: Checkpoint) {
        self.rewind_to(mark.generation());
        let (end, replaced) = (self.count_until(mark.generation()), self.at(mark.generation()));
        if replaced.is_some_and(|replaced| replaced.cause == CheckpointCause::Edit) {
            mark.cause = CheckpointCause::Edit;
        }
        self.checkpoints.splice(end - usize::from(replaced.is_some())..end, [mark]);
    }

    /// Notes a moment of the board as a checkpoint, unless its generation has one, and keeps within `budget` bytes.
    pub fn record(&mut self, moment: &Moment, budget: usize) {
        if self.at(&moment.generation).is_none() {
            let checkpoint = Checkpoint::new(moment.clone(), CheckpointCause::Time, Cells::default());
            self.checkpoints.insert(self.count_until(&moment.generation), checkpoint);
        }
        self.trim(budget, moment);
    }

    /// Whether the rule or the grid changed after `generation`. Going back there undoes neither, so the board would
    /// not run the same way again.
    pub fn has_setup_after(&self, generation: &BigUint) -> bool {
        let Moment { rule, topology, .. } = self.mark_until(generation);
        let is_setup = |mark: &Checkpoint| {
            mark.cause == CheckpointCause::Setup
                || (&mark.moment.rule, &mark.moment.topology) != (rule, topology)
        };
        self.marks().any(|mark| mark.generation() > generation && is_setup(mark))
    }

    /// Drops all checkpoints after `generation` but the edits.
    pub fn rewind_to(&mut self, generation: &BigUint) {
        self.checkpoints
            .retain(|kept| kept.generation() <= generation || kept.cause == CheckpointCause::Edit);
        // From here on, whatever the board runs through is its past.
        self.gap_end.take_if(|end| *end > *generation);
    }

    pub fn forget_after(&mut self, generation: &BigUint) {
        self.checkpoints.truncate(self.count_until(generation).max(1));
    }

    /// Drops all that can be worked out again.
    pub fn keep_only_marks(&mut self) {
        self.checkpoints.retain(|checkpoint| checkpoint.cause != CheckpointCause::Time);
        self.checkpoints.shrink_to_fit();
    }

    /// Returns the bytes held besides the cells and the rules, which a timeline shares with others.
    pub fn own_bytes(&self) -> usize {
        self.checkpoints.capacity() * size_of::<Checkpoint>()
    }

    /// Drops checkpoints until they and their rules fit `budget`, keeping them closest together around the `present`.
    ///
    /// A checkpoint is worth the gap that it would leave, divided by its distance from the present. Always dropping the
    /// least worth makes the gaps grow in step with the distance: one step back is quick, and a long way back costs a
    /// small share of the way. Once only marks are left between the ends, the oldest goes.
    fn trim(&mut self, budget: usize, present: &Moment) {
        let focus = &present.generation;
        for checkpoint in self.checkpoints.iter_mut().filter(|checkpoint| checkpoint.bytes == 0) {
            checkpoint.bytes = size_of::<Checkpoint>() + checkpoint.weigh(&mut Footprint::default());
        }
        let is_over = |all: &[Checkpoint]| {
            let mut rules = CountedRules::default();
            // The board keeps its own rule alive, so dropping checkpoints would not free that.
            rules.add([present]);
            all.iter().map(|it| it.bytes + rules.add([&it.moment])).sum::<usize>() > budget
        };
        while self.checkpoints.len() > 2
            && (self.checkpoints.len() > MOST_CHECKPOINTS || is_over(&self.checkpoints))
        {
            let generation = |i: usize| self.checkpoints[i].generation();
            let distance = |i: usize| generation(i).max(focus) - generation(i).min(focus) + 1u8;
            // Generations can be too large for a float, so the division is done on logarithms.
            let worth = |&i: &usize| log2(&(generation(i + 1) - generation(i - 1))) - log2(&distance(i));
            let droppable = (1..self.checkpoints.len() - 1)
                .filter(|&i| self.checkpoints[i].cause == CheckpointCause::Time);
            match droppable.min_by(|a, b| worth(a).total_cmp(&worth(b))) {
                Some(least) => _ = self.checkpoints.remove(least),
                // The last edit is the user's work, and so is any that is still to come.
                None if *generation(1) == self.last_edit().generation || generation(2) > focus => return,
                None => self.drop_oldest_mark(),
            }
        }
    }

    fn drop_oldest_mark(&mut self) {
        self.checkpoints.remove(1);
        let next = &mut self.checkpoints[1];
        self.gap_end = self.gap_end.take().max(Some(next.generation().clone()));
        // The next checkpoint becomes a mark, since nothing is left to work it out from.
        if next.cause == CheckpointCause::Time {
            next.cause = CheckpointCause::Setup;
        }
    }
}
