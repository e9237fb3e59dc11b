//! The recursion at the heart of HashLife.
//!
//! Cut a square into a 4x4 grid. Its nine overlapping 2x2 blocks have successors that tile a 3x3 grid, half a
//! step on. That grid's four overlapping 2x2 blocks have successors that tile the square's middle, a whole step
//! on. For a step shorter than the square allows, the first round takes the blocks' middles as they are.

use super::store::{EMPTY, Id, QUARTER_LEVEL, Store, UNKNOWN};
use crate::engine::Fuel;
use crate::kernel::Kernel;

const NANOS_PER_BRANCH: u64 = 130;
const NANOS_PER_SQUARE: u64 = 180;

/// The 2x2 block of a grid that starts at this column and row.
#[inline]
pub fn block<const N: usize>(grid: &[[Id; N]], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}

pub struct Stepper<'a> {
    store: &'a mut Store,
    kernel: &'a mut dyn Kernel,
    /// The binary logarithm of the generations to take.
    step: u32,
    odd: bool,
    fuel: &'a mut Fuel,
    nanos_per_square: u64,
    memory: usize,
    /// After giving up: the nodes whose successors a fresh start needs, so as to lose no work.
    pub unfinished: Vec<Id>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a mut dyn Kernel,
        step: u32,
        odd: bool,
        fuel: &'a mut Fuel,
        memory: usize,
    ) -> Self {
        let nanos_per_square = NANOS_PER_SQUARE * kernel.cost();
        Self { store, kernel, step, odd, fuel, nanos_per_square, memory, unfinished: Vec::new() }
    }

    /// Whether squares of this level take the longest step that they can.
    #[inline]
    fn is_full_step(&self, level: u32) -> bool {
        self.step + 2 >= level
    }

    #[inline]
    fn short_step(&self) -> u32 {
        self.step << 1 | u32::from(self.odd)
    }

    #[inline]
    fn remembered(&self, id: Id, level: u32) -> Id {
        let branch = self.store.branch(id);
        if self.is_full_step(level) || id == EMPTY {
            branch.full
        } else if branch.short_step == self.short_step() {
            branch.short
        } else {
            UNKNOWN
        }
    }

    /// The middle of a square, a step on. `None` if fuel or memory ran out first.
    #[inline]
    pub fn successor(&mut self, id: Id, level: u32) -> Option<Id> {
        match self.remembered(id, level) {
            UNKNOWN => self.work_out(id, level),
            known => Some(known),
        }
    }

    fn work_out(&mut self, id: Id, level: u32) -> Option<Id> {
        let successor = if level == QUARTER_LEVEL + 1 {
            self.fuel.burn(self.nanos_per_square);
            self.step_quarters(self.store.children(id), 1 << self.step.min(level - 2))
        } else {
            self.fuel.burn(NANOS_PER_BRANCH);
            self.in_two_rounds(id, level)?
        };
        let (is_full_step, short_step) = (self.is_full_step(level), self.short_step());
        let branch = &mut self.store.branches.items[id as usize];
        if is_full_step {
            branch.full = successor;
        } else {
            (branch.short, branch.short_step) = (successor, short_step);
        }
        Some(successor)
    }

    #[inline]
    fn in_two_rounds(&mut self, id: Id, level: u32) -> Option<Id> {
        let grid = self.store.grandchildren(id);
        let mut first = [EMPTY; 9];
        let halfway = if self.is_full_step(level) {
            let [nw, ne, sw, se] = self.store.children(id);
            let [n, w, middle, e, s] = self.store.join_all([
                block(&grid, 1, 0),
                block(&grid, 0, 1),
                block(&grid, 1, 1),
                block(&grid, 2, 1),
                block(&grid, 1, 2),
            ]);
            first = [nw, n, ne, w, middle, e, sw, s, se];
            self.successors(first, level - 1)?
        } else {
            std::array::from_fn(|i| self.middle(block(&grid, i % 3, i / 3), level - 1))
        };
        let halfway = halfway.as_chunks::<3>().0;
        let second = self.store.join_all([
            block(halfway, 0, 0),
            block(halfway, 1, 0),
            block(halfway, 0, 1),
            block(halfway, 1, 1),
        ]);
        let Some(done) = self.successors(second, level - 1) else {
            self.unfinished.extend(first);
            return None;
        };
        Some(self.store.join(done))
    }

    /// Gives up only after finishing something new, so that even the smallest slices make progress.
    #[inline]
    fn successors<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Option<[Id; N]> {
        let (mut successors, mut unknown) = ([EMPTY; N], 0u32);
        for i in 0..N {
            successors[i] = self.remembered(ids[i], level);
            unknown |= u32::from(successors[i] == UNKNOWN) << i;
        }
        while unknown != 0 {
            let i = unknown.trailing_zeros() as usize;
            unknown &= unknown - 1;
            match self.successor(ids[i], level) {
                Some(successor) if !self.fuel.is_spent() && !self.store.is_full(self.memory) => {
                    successors[i] = successor
                }
                _ => {
                    self.unfinished.extend(ids);
                    return None;
                }
            }
        }
        Some(successors)
    }

    /// The middle of a square of this level, given as its four children, with no time passing.
    fn middle(&mut self, children: [Id; 4], level: u32) -> Id {
        if children == [EMPTY; 4] {
            EMPTY
        } else if level == QUARTER_LEVEL + 1 {
            self.fuel.burn(NANOS_PER_BRANCH / 3);
            self.step_quarters(children, 0)
        } else {
            self.store.join(std::array::from_fn(|i| self.store.children(children[i])[3 - i]))
        }
    }

    #[inline]
    fn step_quarters(&mut self, quarters: [Id; 4], generations: u32) -> Id {
        let middle =
            self.kernel.step_square(quarters.map(|id| self.store.quarter(id)), generations, self.odd);
        self.store.add_quarter(&middle)
    }
}
