//! Counting cells without leaving the tree: in a node, and in every generation on the way to its successor.
//!
//! The middle of a square is covered by the middles of the squares that its successor is made from. So its
//! populations are sums of theirs, and are remembered as successors are. They are kept for each quarter of the middle,
//! because the first round's middles overhang it by half.

use std::sync::Arc;

use hashbrown::HashMap;

use super::leaf::HashLeaf;
use super::store::{EMPTY, Id, LEAF, Store, block};
use super::successor::NodeStepper;
use crate::base::numbers::hash_entry_bytes;
use crate::engine::Setup;

/// Counts may take one part in this many of the memory.
const MEMORY_SHARE: usize = 8;
/// The binary logarithm of the longest step that is counted. Longer ones save little and take more memory.
pub const LONGEST_COUNTED_STEP: u32 = 10;
/// The counts of short steps are dropped at this many times what one step needs. The largest squares are seldom met
/// twice, and their counts would pile up.
const STEPS_KEPT: usize = 64;

/// The populations that have been worked out, of nodes and of the generations of their steps. A collection voids them.
#[derive(Default)]
pub struct CountMemo {
    only_odd_states: bool,
    most_bytes: usize,
    populations: HashMap<Id, u64>,
    /// For each generation of a square's full stride, the cells in each quarter of its middle.
    full: HashMap<Id, Arc<[[u64; 4]]>>,
    /// For a square and a shorter step, the cells in its whole middle.
    short: HashMap<(Id, u32), Arc<[u64]>>,
    full_bytes: usize,
    short_bytes: usize,
    /// The bytes that `short` came to in the first step after it was last dropped.
    bytes_per_step: Option<usize>,
}

impl CountMemo {
    pub fn new(setup: &Setup) -> Self {
        Self {
            only_odd_states: setup.rule.is_marked(),
            most_bytes: setup.memory / MEMORY_SHARE,
            ..Self::default()
        }
    }

    pub fn bytes(&self) -> usize {
        self.populations.len() * hash_entry_bytes::<(Id, u64)>() + self.full_bytes + self.short_bytes
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.most_bytes
    }

    /// Returns the live cells of a node, or `u64::MAX` if there are at least that many.
    pub fn population(&mut self, store: &Store<impl HashLeaf>, id: Id) -> u64 {
        if id == EMPTY {
            return 0;
        }
        if let Some(&known) = self.populations.get(&id) {
            return known;
        }
        let population = if id & LEAF == 0 {
            store
                .children(id)
                .into_iter()
                .map(|child| self.population(store, child))
                .fold(0, u64::saturating_add)
        } else {
            store.leaf(id).populations(self.only_odd_states).iter().sum()
        };
        self.populations.insert(id, population);
        population
    }

    /// Returns the population of the middle of a square after each generation of a step, which starts at an even
    /// generation. Returns `None` if the stepper had to stop, or the counts are full.
    pub fn during_step<L: HashLeaf>(
        &mut self,
        stepper: &mut NodeStepper<L>,
        id: Id,
        level: u32,
    ) -> Option<Arc<[u64]>> {
        let populations = self.of_middle(stepper, id, level)?;
        let bytes_per_step = *self.bytes_per_step.get_or_insert(self.short_bytes);
        if self.short_bytes > (bytes_per_step * STEPS_KEPT).min(self.most_bytes / 2) {
            (self.short, self.short_bytes, self.bytes_per_step) = Default::default();
        }
        Some(populations)
    }

    fn of_middle<L: HashLeaf>(
        &mut self,
        stepper: &mut NodeStepper<L>,
        id: Id,
        level: u32,
    ) -> Option<Arc<[u64]>> {
        let (key, generations) = ((id, stepper.attempt.step), 1 << stepper.attempt.step);
        if let Some(known) = self.short.get(&key) {
            return Some(known.clone());
        }
        let mut sums = vec![0; generations];
        if stepper.is_stepped_whole(level) {
            let quarters = self.of_quarters(stepper, id, level)?;
            sums.iter_mut().zip(quarters.iter()).for_each(|(sum, quarters)| *sum = quarters.iter().sum());
        } else {
            for source in stepper.quarter_sources(id, level)?.into_iter().filter(|&source| source != EMPTY) {
                let part = self.of_middle(stepper, source, level - 1)?;
                sums.iter_mut().zip(part.iter()).for_each(|(sum, part)| *sum += part);
            }
        }
        self.short_bytes += 64 + size_of_val(sums.as_slice());
        stepper.fuel.burn(300 + 2 * generations as u64);
        Some(self.short.entry(key).or_insert(sums.into()).clone())
    }

    fn of_quarters<L: HashLeaf>(
        &mut self,
        stepper: &mut NodeStepper<L>,
        id: Id,
        level: u32,
    ) -> Option<Arc<[[u64; 4]]>> {
        if let Some(known) = self.full.get(&id) {
            return Some(known.clone());
        }
        let quarters = if level == L::LEVEL + 1 {
            let middles = (1..=1 << (L::LEVEL - 1)).map(|generations| stepper.middle_after(id, generations));
            middles.map(|middle| middle.populations(self.only_odd_states)).collect()
        } else {
            self.of_both_rounds(stepper, id, level)?
        };
        self.full_bytes += 64 + size_of_val(quarters.as_slice());
        stepper.fuel.burn(500 + 8 * quarters.len() as u64);
        let quarters = self.full.entry(id).or_insert(quarters.into()).clone();
        (!stepper.must_stop() && !self.is_full()).then_some(quarters)
    }

    fn of_both_rounds<L: HashLeaf>(
        &mut self,
        stepper: &mut NodeStepper<L>,
        id: Id,
        level: u32,
    ) -> Option<Vec<[u64; 4]>> {
        let (grid, half) = (stepper.store.branches().grandchildren(id), 1 << (level - 3));
        let (mut quarters, mut halfway) = (vec![[0; 4]; 2 * half], [[EMPTY; 3]; 3]);
        for (x, y) in (0..9).map(|i| (i % 3, i / 3)) {
            let source = stepper.join(block(&grid, x, y))?;
            if source != EMPTY {
                halfway[y][x] = stepper.successor_among_many(source, level - 1)?;
                let part = self.of_quarters(stepper, source, level - 1)?;
                // On a 6x6 grid of the nine middles' quarters, this square's middle is the inner 4x4.
                for from in 0..4 {
                    if let (column @ 1..=4, row @ 1..=4) = (2 * x + from % 2, 2 * y + from / 2) {
                        let to = (column - 1) / 2 + (row - 1) / 2 * 2;
                        quarters.iter_mut().zip(part.iter()).for_each(|(sums, part)| sums[to] += part[from]);
                    }
                }
            }
        }
        for to in 0..4 {
            let source = stepper.join(block(&halfway, to % 2, to / 2))?;
            if source != EMPTY {
                let part = self.of_quarters(stepper, source, level - 1)?;
                quarters[half..]
                    .iter_mut()
                    .zip(part.iter())
                    .for_each(|(sums, part)| sums[to] = part.iter().sum());
            }
        }
        Some(quarters)
    }
}
