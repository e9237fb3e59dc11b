//! The recursion at the heart of HashLife.
//!
//! Cut a square into a 4x4 grid. Its nine overlapping 2x2 blocks have successors that tile a 3x3 grid, half a
//! step on. That grid's four overlapping 2x2 blocks have successors that tile the square's middle, a whole step
//! on. For a step shorter than the square allows, the first round takes the blocks' middles as they are.
//!
//! Much of the time goes into waiting for nodes to arrive from memory. So squares of one level go through these
//! rounds in batches, and wait together.

use std::array::from_fn;
use std::sync::atomic::Ordering::Relaxed;

use super::attempt::{BATCH, BatchFrame, StepAttempt, ThreadState};
use super::leaf::HashLeaf;
use super::note::{Stride, SuccessorNote};
use super::store::{Branches, EMPTY, Id, Store, block};
use crate::engine::Fuel;

const NANOS_PER_BRANCH: u64 = 150;
/// The most fuel that cache misses add to a square, as the store outgrows the caches.
const NANOS_PER_MISSES: u64 = 300;
/// The size of store at which cache misses cost their most.
const UNCACHED_BYTES: u64 = 1 << 24;
/// Work is offered to other threads only from this many levels above the leaves.
const LOWEST_OFFER: u32 = 4;
/// Work is offered to other threads only from lists of at least this length.
const SHORTEST_OFFER: usize = 4;
/// For how many turns a thread waits for another's smallest squares, before it works on them too.
const LEAF_SPINS: usize = 1000;
/// For how many turns a thread waits for any larger squares.
const BRANCH_SPINS: usize = 30;

/// One thread's part in an attempt. A method returns `None` if fuel, memory or the store's room ran out first.
pub struct NodeStepper<'a, L: HashLeaf> {
    pub store: &'a Store<L>,
    branches: Branches<'a>,
    pub attempt: &'a StepAttempt,
    state: &'a mut ThreadState<L>,
    pub fuel: Fuel,
    branch_nanos: u64,
    square_nanos: u64,
    /// The last of the squares that this thread has left for others.
    offer: Option<SuccessorNote<'a>>,
    /// The squares whose successors a fresh start needs, if it is to lose no work after giving up.
    pub unfinished: Vec<Id>,
    /// The squares that this thread has claimed, and those that it has worked on although another had claimed them.
    pub claimed: u64,
    pub followed: u64,
}

impl<'a, L: HashLeaf> NodeStepper<'a, L> {
    pub fn new(
        store: &'a Store<L>,
        attempt: &'a StepAttempt,
        state: &'a mut ThreadState<L>,
        fuel: Fuel,
    ) -> Self {
        let misses = NANOS_PER_MISSES * UNCACHED_BYTES.min(store.bytes() as u64) / UNCACHED_BYTES;
        let branch_nanos = NANOS_PER_BRANCH + misses / 2;
        let square_nanos = L::nanos_per_step(&state.kernel) + misses;
        let (branches, offer, unfinished) = (store.branches(), None, Vec::new());
        let stepper = Self {
            store,
            branches,
            attempt,
            state,
            fuel,
            branch_nanos,
            square_nanos,
            offer,
            unfinished,
            claimed: 0,
            followed: 0,
        };
        for stride in [Stride::FULL, stepper.stride(u32::MAX)] {
            branches.note(EMPTY, stride).remember(EMPTY);
        }
        stepper
    }

    /// Returns the middle of a square, a step on.
    pub fn successor(&mut self, id: Id, level: u32) -> Option<Id> {
        let note = self.branches.note(id, self.stride(level));
        if !note.is_known() {
            let (mut frames, depth) = (std::mem::take(&mut self.state.frames), (level - L::LEVEL) as usize);
            let empty = BatchFrame { first_round: [EMPTY; _], second_round: [EMPTY; _], unknown: [EMPTY; _] };
            frames.resize(depth.max(frames.len()), empty);
            let outcome = self.compute(&[id], level, &mut frames);
            self.state.frames = frames;
            outcome.or_else(|| self.give_up(&[id]))?;
        }
        Some(note.successor())
    }

    /// Returns the successor to a caller that needs several, and sees that none of them is lost to a fresh start.
    pub fn successor_among_many(&mut self, id: Id, level: u32) -> Option<Id> {
        let is_new = !self.branches.note(id, self.stride(level)).is_known();
        let successor = self.successor(id, level)?;
        self.unfinished.push(id);
        (!is_new || !self.must_stop()).then_some(successor)
    }

    #[inline]
    pub fn must_stop(&self) -> bool {
        self.fuel.is_spent() || self.attempt.is_over.load(Relaxed) || self.store.is_full(self.attempt.memory)
    }

    /// Whether a square of this level is stepped as a whole. Otherwise the step is so short that each quarter of the
    /// successor comes from a square of its own.
    pub fn is_stepped_whole(&self, level: u32) -> bool {
        self.stride(level) == Stride::FULL || level == L::LEVEL + 1
    }

    /// Returns the four squares whose successors are the quarters of this one's, if it is not stepped whole.
    pub fn quarter_sources(&mut self, id: Id, level: u32) -> Option<[Id; 4]> {
        let mut sources = [EMPTY; 4];
        self.take_middles(&[id], level - 1, &mut [EMPTY; 9])?;
        self.join_blocks(&mut sources).map(|()| sources)
    }

    pub fn join(&mut self, children: [Id; 4]) -> Option<Id> {
        let mut joined = [EMPTY];
        self.state.blocks[0] = children;
        self.join_blocks(&mut joined).map(|()| joined[0])
    }

    /// Returns the middle of one of the smallest squares, some generations on.
    pub fn middle_after(&mut self, id: Id, generations: u32) -> L {
        self.fuel.burn(self.square_nanos / 2);
        let mut middle = [L::default()];
        let (four, store, odd) = (self.branches.children(id), self.store, self.attempt.odd);
        L::step(&mut self.state.kernel, |_| four.map(|id| store.leaf(id)), &mut middle, generations, odd);
        middle[0]
    }

    #[inline]
    fn stride(&self, level: u32) -> Stride {
        let StepAttempt { step, odd, .. } = *self.attempt;
        if step + 2 >= level { Stride::FULL } else { Stride::short(step, odd) }
    }

    /// Lists these squares as unfinished, and returns `None`.
    #[cold]
    fn give_up(&mut self, squares: &[Id]) -> Option<()> {
        self.unfinished.extend(squares);
        None
    }

    /// Finds the successors of a batch. There is a frame for each level below.
    fn compute(&mut self, batch: &[Id], level: u32, frames: &mut [BatchFrame]) -> Option<()> {
        let (branches, stride, count) = (self.branches, self.stride(level), batch.len());
        let successors = &mut [EMPTY; BATCH][..count];
        if level == L::LEVEL + 1 {
            self.fuel.burn(self.square_nanos * count as u64);
            self.state.blocks.iter_mut().zip(batch).for_each(|(block, &id)| *block = branches.children(id));
            self.middles_of_blocks(1 << self.attempt.step.min(L::LEVEL - 1), successors)?;
        } else {
            self.fuel.burn(self.branch_nanos * count as u64);
            let (BatchFrame { first_round, second_round, unknown }, frames) = frames.split_first_mut()?;
            let (first, second) = (&mut first_round[..9 * count], &mut second_round[..4 * count]);
            if stride == Stride::FULL {
                self.first_round(batch, level - 1, first, RoundSpace { unknown, frames })?;
            } else {
                self.take_middles(batch, level - 1, first)?;
            }
            let outcome = self
                .join_blocks(second)
                .and_then(|()| self.compute_missing(second, level - 1, RoundSpace { unknown, frames }));
            outcome.or_else(|| self.give_up(first))?;
            let lower = self.stride(level - 1);
            for (block, four) in self.state.blocks.iter_mut().zip(second.as_chunks::<4>().0) {
                *block = from_fn(|i| branches.note(four[i], lower).successor());
            }
            self.join_blocks(successors).or_else(|| self.give_up(first).or(self.give_up(second)))?;
        }
        batch
            .iter()
            .zip(successors)
            .for_each(|(&id, successor)| branches.note(id, stride).remember(*successor));
        Some(())
    }

    /// Takes the first round of a batch, and leaves the four blocks of the second round for each square. `level` is
    /// that of the blocks.
    #[inline(always)]
    fn first_round(&mut self, batch: &[Id], level: u32, squares: &mut [Id], space: RoundSpace) -> Option<()> {
        let branches = self.branches;
        let (corners, between) = squares.split_at_mut(4 * batch.len());
        for ((&id, corners), blocks) in
            batch.iter().zip(corners.as_chunks_mut().0).zip(self.state.blocks.as_chunks_mut().0)
        {
            *corners = branches.children(id);
            let grid = branches.grid_of(*corners);
            let at = |x, y| block(&grid, x, y);
            *blocks = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        }
        self.join_blocks(between)?;
        self.compute_missing(squares, level, space)?;
        let (corners, between) = squares.split_at(4 * batch.len());
        let nines = corners.as_chunks().0.iter().zip(between.as_chunks().0);
        for ((&[nw, ne, sw, se], &[n, w, middle, e, s]), blocks) in
            nines.zip(self.state.blocks.as_chunks_mut().0)
        {
            let on = |id| branches.note(id, Stride::FULL).successor();
            *blocks = corner_blocks(&[
                [on(nw), on(n), on(ne)],
                [on(w), on(middle), on(e)],
                [on(sw), on(s), on(se)],
            ]);
        }
        Some(())
    }

    /// Stands in for [`Self::first_round`] in a short step: it takes the blocks' middles with no time passing.
    fn take_middles(&mut self, batch: &[Id], level: u32, middles: &mut [Id]) -> Option<()> {
        let branches = self.branches;
        for (&id, blocks) in batch.iter().zip(self.state.blocks.as_chunks_mut::<9>().0) {
            let grid = branches.grandchildren(id);
            *blocks = from_fn(|i| block(&grid, i % 3, i / 3));
        }
        if level == L::LEVEL + 1 {
            self.fuel.burn(self.branch_nanos / 4 * middles.len() as u64);
            self.middles_of_blocks(0, middles)?;
        } else {
            for block in &mut self.state.blocks[..middles.len()] {
                *block = from_fn(|i| branches.children(block[i])[3 - i]);
            }
            self.join_blocks(middles)?;
        }
        for (grid, blocks) in middles.as_chunks::<3>().0.chunks(3).zip(self.state.blocks.as_chunks_mut().0) {
            *blocks = corner_blocks(grid);
        }
        Some(())
    }

    /// Turns the first of the waiting blocks into squares, one for each of `squares`.
    #[inline(always)]
    fn join_blocks(&mut self, squares: &mut [Id]) -> Option<()> {
        self.store.join_all(&self.state.blocks[..squares.len()], squares, &mut self.state.branch_inserter)
    }

    /// Turns the first of the waiting blocks, which are of leaves, into their middles after some generations.
    #[inline(never)]
    fn middles_of_blocks(&mut self, generations: u32, middles: &mut [Id]) -> Option<()> {
        let (store, ThreadState { kernel, leaf_inserter, blocks, leaves, .. }) =
            (self.store, &mut *self.state);
        let four = |at: usize| {
            let [nw, ne, sw, se] = blocks[at];
            [store.leaf(nw), store.leaf(ne), store.leaf(sw), store.leaf(se)]
        };
        leaves.clear();
        leaves.resize(middles.len(), L::default());
        if generations > 0 {
            L::step(kernel, four, leaves, generations, self.attempt.odd);
        } else {
            for (at, leaf) in leaves.iter_mut().enumerate().filter(|(at, _)| blocks[*at] != [EMPTY; 4]) {
                *leaf = L::window(&four(at), [1 << (L::LEVEL - 1); 2]);
            }
        }
        store.add_leaves(leaves, middles, leaf_inserter)
    }

    /// Works out the successors that these squares still lack.
    #[inline(always)]
    fn compute_missing(&mut self, squares: &[Id], level: u32, space: RoundSpace) -> Option<()> {
        let (branches, stride) = (self.branches, self.stride(level));
        let unknown = gather(squares, space.unknown, |id| !branches.note(id, stride).is_known());
        if unknown.is_empty() {
            return Some(());
        }
        self.claim_and_compute(unknown, level, space.frames).or_else(|| self.give_up(squares))
    }

    /// Works out the successors of the squares that this thread can claim, and then those that another thread has yet
    /// to finish.
    fn claim_and_compute(&mut self, unknown: &[Id], level: u32, frames: &mut [BatchFrame]) -> Option<()> {
        let (store, branches, stride, attempt) =
            (self.store, self.branches, self.stride(level), self.attempt);
        let (mut untried, mut batch) = (unknown, [EMPTY; BATCH]);
        while !untried.is_empty() {
            let must_offer = attempt.is_shared
                && untried.len() >= SHORTEST_OFFER
                && level >= L::LEVEL + LOWEST_OFFER
                && !self.offer.is_some_and(|offer| offer.is_free(attempt.claim));
            let now;
            (now, untried) =
                untried.split_at(BATCH.min(untried.len().div_ceil(if must_offer { 2 } else { 1 })));
            if must_offer {
                self.offer = untried.last().map(|&id| branches.note(id, stride));
            }
            now.iter().for_each(|&id| store.prefetch_children(branches.children(id), level == L::LEVEL + 1));
            let batch = gather(now, &mut batch, |id| {
                branches.note(id, stride).claim(attempt.claim, attempt.is_shared)
            });
            self.claimed += batch.len() as u64;
            self.compute_or_stop(batch, level, frames)?;
        }
        for claimed in unknown.chunks(BATCH).filter(|_| attempt.is_shared) {
            let is_unknown = |id| !branches.note(id, stride).is_known();
            let mut spins = if level > L::LEVEL + 1 { BRANCH_SPINS } else { LEAF_SPINS };
            while spins > 0 && claimed.iter().copied().any(is_unknown) {
                spins -= 1;
                std::hint::spin_loop();
            }
            let batch = gather(claimed, &mut batch, is_unknown);
            self.followed += batch.len() as u64;
            self.compute_or_stop(batch, level, frames)?;
        }
        Some(())
    }

    /// Works out a batch, and only then sees whether it must stop, so that even the smallest slices make progress.
    #[inline(always)]
    fn compute_or_stop(&mut self, batch: &[Id], level: u32, frames: &mut [BatchFrame]) -> Option<()> {
        if batch.is_empty() {
            return Some(());
        }
        self.compute(batch, level, frames)?;
        (!self.must_stop()).then_some(())
    }
}

/// Working space for one round: a list for its unknown squares, and the frames of the levels below.
struct RoundSpace<'a> {
    unknown: &'a mut [Id; 9 * BATCH],
    frames: &'a mut [BatchFrame],
}

/// Copies the wanted squares to the start of `room`. Which those are cannot be predicted, so this does not branch.
#[inline(always)]
fn gather<'a>(squares: &[Id], room: &'a mut [Id], is_wanted: impl Fn(Id) -> bool) -> &'a [Id] {
    let mut count = 0;
    for &id in squares {
        room[count] = id;
        count += usize::from(is_wanted(id));
    }
    &room[..count]
}

#[inline(always)]
fn corner_blocks(grid: &[[Id; 3]]) -> [[Id; 4]; 4] {
    [block(grid, 0, 0), block(grid, 1, 0), block(grid, 0, 1), block(grid, 1, 1)]
}
