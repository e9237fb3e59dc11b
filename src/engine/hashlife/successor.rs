//! The recursion at the heart of HashLife.
//!
//! Cut a square into a 4x4 grid. Its nine overlapping 2x2 blocks have successors that tile a 3x3 grid, half a
//! step on. That grid's four overlapping 2x2 blocks have successors that tile the square's middle, a whole step
//! on. For a step shorter than the square allows, the first round takes the blocks' middles as they are.
//!
//! Nearly all the time goes into waiting for nodes to arrive from memory. So squares of one level go through these
//! rounds in batches, and wait together.

use std::ops::Range;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Store, Stride, UNKNOWN, block};
use crate::engine::Fuel;

const BATCH: usize = 32;
const NANOS_PER_BRANCH: u64 = 150;
/// As the store outgrows the caches, all work gets dearer, by up to this much at this size.
const NANOS_PER_MISSES: u64 = 300;
const UNCACHED_BYTES: u64 = 1 << 24;

pub struct Stepper<'a, L: Leaf> {
    pub store: &'a mut Store<L>,
    kernel: &'a mut L::Kernel,
    /// The binary logarithm of the generations to take.
    pub step: u32,
    odd: bool,
    pub fuel: &'a mut Fuel,
    nanos_per_branch: u64,
    nanos_per_square: u64,
    memory: usize,
    /// The squares at work, level after level. After giving up, a fresh start needs their successors to lose no work.
    pub stack: Vec<Id>,
    /// Squares about to be looked up, as their children.
    blocks: Vec<[Id; 4]>,
}

impl<'a, L: Leaf> Stepper<'a, L> {
    pub fn new(
        store: &'a mut Store<L>,
        kernel: &'a mut L::Kernel,
        step: u32,
        odd: bool,
        fuel: &'a mut Fuel,
        memory: usize,
    ) -> Self {
        let misses = NANOS_PER_MISSES * UNCACHED_BYTES.min(store.bytes() as u64) / UNCACHED_BYTES;
        let nanos_per_branch = NANOS_PER_BRANCH + misses / 2;
        let nanos_per_square = L::nanos_per_step(kernel) + misses;
        let (stack, blocks) = Default::default();
        Self { store, kernel, step, odd, fuel, nanos_per_branch, nanos_per_square, memory, stack, blocks }
    }

    /// The middle of a square, a step on. `None` if fuel or memory ran out first.
    pub fn successor(&mut self, id: Id, level: u32) -> Option<Id> {
        if self.remembered(id, level) == UNKNOWN {
            self.stack.push(id);
            self.work_out(self.stack.len() - 1..self.stack.len(), level)?;
        }
        Some(self.remembered(id, level))
    }

    /// For a caller that needs several successors, and loses none of them to a fresh start.
    pub fn successor_among_many(&mut self, id: Id, level: u32) -> Option<Id> {
        let is_new = self.remembered(id, level) == UNKNOWN;
        let successor = self.successor(id, level)?;
        self.stack.push(id);
        (!is_new || !self.must_stop()).then_some(successor)
    }

    #[inline]
    pub fn must_stop(&self) -> bool {
        self.fuel.is_spent() || self.store.is_full(self.memory)
    }

    /// Otherwise the step is so short that each quarter of the successor comes from a square of its own.
    pub fn is_stepped_whole(&self, level: u32) -> bool {
        self.stride(level) == Stride::Full || level == L::LEVEL + 1
    }

    /// Those four squares.
    pub fn quarter_sources(&mut self, id: Id, level: u32) -> [Id; 4] {
        self.middle_blocks(id, level - 1).map(|block| self.store.join(block))
    }

    /// The middle of one of the smallest squares, some generations on.
    pub fn middle_after(&mut self, id: Id, generations: u32) -> L {
        self.fuel.burn(self.nanos_per_square / 2);
        L::step(self.kernel, self.store.children(id).map(|id| self.store.leaf(id)), generations, self.odd)
    }

    #[inline]
    fn stride(&self, level: u32) -> Stride {
        if self.step + 2 >= level {
            Stride::Full
        } else {
            Stride::Short(self.step << 1 | u32::from(self.odd))
        }
    }

    #[inline]
    fn remembered(&self, id: Id, level: u32) -> Id {
        self.store.branch(id).successor(self.stride(level))
    }

    #[inline]
    fn remember(&mut self, id: Id, level: u32, successor: Id) {
        let stride = self.stride(level);
        self.store.branches.items[id as usize].remember(stride, successor);
    }

    /// Finds the successors of the batch at the top of the stack, and takes it off.
    fn work_out(&mut self, batch: Range<usize>, level: u32) -> Option<()> {
        debug_assert!(level > L::LEVEL && batch.end == self.stack.len() && self.blocks.is_empty());
        if level == L::LEVEL + 1 {
            self.step_in_kernel(batch.clone());
        } else {
            self.fuel.burn(self.nanos_per_branch * batch.len() as u64);
            if self.stride(level) == Stride::Full {
                self.first_round(batch.clone(), level - 1)?;
            } else {
                self.take_middles(batch.clone(), level - 1);
            }
            let second = self.join_blocks();
            self.learn(second.clone(), level - 1)?;
            for square in second.step_by(4) {
                let squares = &self.stack[square..][..4];
                self.blocks.push(std::array::from_fn(|i| self.remembered(squares[i], level - 1)));
            }
            for (square, successor) in batch.clone().zip(self.join_blocks()) {
                self.remember(self.stack[square], level, self.stack[successor]);
            }
        }
        self.stack.truncate(batch.start);
        Some(())
    }

    /// Leaves the four blocks of the second round for each square. `level` is that of the blocks.
    #[inline]
    fn first_round(&mut self, batch: Range<usize>, level: u32) -> Option<()> {
        for square in batch.clone() {
            let grid = self.store.grandchildren(self.stack[square]);
            let at = |x, y| block(&grid, x, y);
            self.blocks.extend([at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)]);
            self.stack.extend(self.store.children(self.stack[square]));
        }
        let between = self.join_blocks();
        self.learn(batch.end..between.end, level)?;
        let (corners, between) = self.stack[batch.end..].split_at(4 * batch.len());
        for (&[nw, ne, sw, se], &[n, w, middle, e, s]) in
            corners.as_chunks().0.iter().zip(between.as_chunks().0)
        {
            let mut halfway = [[nw, n, ne], [w, middle, e], [sw, s, se]];
            halfway.as_flattened_mut().iter_mut().for_each(|id| *id = self.remembered(*id, level));
            self.blocks.extend(corner_blocks(&halfway));
        }
        Some(())
    }

    /// In place of [`Self::first_round`], with no time passing.
    fn take_middles(&mut self, batch: Range<usize>, level: u32) {
        for square in batch {
            let blocks = self.middle_blocks(self.stack[square], level);
            self.blocks.extend(blocks);
        }
    }

    #[inline]
    fn middle_blocks(&mut self, id: Id, level: u32) -> [[Id; 4]; 4] {
        let grid = self.store.grandchildren(id);
        let middles: [Id; 9] = std::array::from_fn(|i| self.middle(block(&grid, i % 3, i / 3), level));
        corner_blocks(middles.as_chunks().0)
    }

    /// Turns the waiting blocks into squares on the stack, and says where they are.
    #[inline]
    fn join_blocks(&mut self) -> Range<usize> {
        let start = self.stack.len();
        self.stack.resize(start + self.blocks.len(), EMPTY);
        self.store.join_all(&self.blocks, &mut self.stack[start..]);
        self.blocks.clear();
        start..self.stack.len()
    }

    /// Works out the successors that these squares of the stack still lack.
    ///
    /// Gives up only after finishing something new, so that even the smallest slices make progress.
    #[inline]
    fn learn(&mut self, squares: Range<usize>, level: u32) -> Option<()> {
        // Which are unknown cannot be predicted, so they are gathered without a branch.
        let (start, stride) = (self.stack.len(), self.stride(level));
        self.stack.extend_from_within(squares);
        let (gathered, mut count) = (&mut self.stack[start..], 0);
        for square in 0..gathered.len() {
            gathered[count] = gathered[square];
            count += usize::from(self.store.branch(gathered[square]).successor(stride) == UNKNOWN);
        }
        self.stack.truncate(start + count);
        let mut unknown = start..start + count;
        while !unknown.is_empty() {
            let (mut batch, mut length) = ([EMPTY; BATCH], 0);
            while length < BATCH
                && let Some(square) = unknown.next()
            {
                let id = self.stack[square];
                let is_repeat = batch.iter().fold(false, |any, &other| any | (other == id));
                self.store.prefetch_children(id);
                batch[length] = id;
                length += usize::from(!is_repeat & (self.store.branch(id).successor(stride) == UNKNOWN));
            }
            if length > 0 {
                self.stack.extend(&batch[..length]);
                self.work_out(unknown.end..self.stack.len(), level)?;
                if self.must_stop() {
                    return None;
                }
            }
        }
        self.stack.truncate(start);
        Some(())
    }

    #[inline(never)]
    fn step_in_kernel(&mut self, batch: Range<usize>) {
        self.fuel.burn(self.nanos_per_square * batch.len() as u64);
        let generations = 1 << self.step.min(L::LEVEL - 1);
        for square in batch {
            let successor = self.step_leaves(self.store.children(self.stack[square]), generations);
            self.remember(self.stack[square], L::LEVEL + 1, successor);
        }
    }

    /// The middle of a square of this level, given as its four children, with no time passing.
    #[inline(always)]
    fn middle(&mut self, children: [Id; 4], level: u32) -> Id {
        if children == [EMPTY; 4] {
            EMPTY
        } else if level == L::LEVEL + 1 {
            self.fuel.burn(self.nanos_per_branch / 3);
            self.step_leaves(children, 0)
        } else {
            self.store.join(std::array::from_fn(|i| self.store.children(children[i])[3 - i]))
        }
    }

    #[inline]
    fn step_leaves(&mut self, leaves: [Id; 4], generations: u32) -> Id {
        let middle = L::step(self.kernel, leaves.map(|id| self.store.leaf(id)), generations, self.odd);
        self.store.add_leaf(&middle)
    }
}

#[inline]
fn corner_blocks(grid: &[[Id; 3]]) -> [[Id; 4]; 4] {
    [block(grid, 0, 0), block(grid, 1, 0), block(grid, 0, 1), block(grid, 1, 1)]
}
