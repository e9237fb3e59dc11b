//! Gosper's HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! Nothing moves faster than a cell a generation, so a square of side 2^n fixes its own middle half for 2^(n-2)
//! generations. That middle is the node's *successor*. It is put together from thirteen successors of squares
//! half the size ([`successor`]), down to 64x64 squares, which the kernel steps outright. Whatever has been seen
//! before, anywhere and at any time, is looked up instead.
//!
//! A step can be abandoned at any point, because the root is replaced only at its end and every finished
//! successor is remembered: starting again walks straight back to the same place. That is how slices end, and
//! how garbage is collected ([`collect`]).

mod collect;
mod convert;
mod store;
mod successor;
mod table;
#[cfg(test)]
mod tests;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{Engine, EngineKind, Fuel, Setup};
use crate::kernel::{self, Kernel};
use crate::pattern::Pattern;
use crate::{Error, Result, limits};
use collect::{Keep, Marks};
use store::{BIT_SQUARE_LEVEL, EMPTY, Id, Store, UNKNOWN};
use successor::Stepper;

/// The binary logarithm of the first step, if there is that far to go.
///
/// However short a step is, it visits every node of the pattern. So steps start at about a quarter of the side
/// that the pattern would have if packed into a square.
pub fn first_step(pattern: &Pattern) -> u32 {
    (pattern.leaf_count().max(1).ilog2() / 2 + 2).clamp(4, 14)
}

pub struct HashLife {
    /// Its `odd` follows the current generation.
    setup: Setup,
    kernel: Box<dyn Kernel>,
    store: Store,
    root: Square,
    /// Steps are no longer than this, so they double, and there is a whole generation to show all along.
    elapsed: BigUint,
    first_step: u32,
    /// The binary logarithm of the longest step that memory allows.
    longest_step: u32,
    has_collected_in_step: bool,
}

/// A node with its level, and its top-left cell on the plane.
#[derive(Clone)]
struct Square {
    id: Id,
    level: u32,
    x: BigInt,
    y: BigInt,
}

impl Square {
    /// The part `id`, half the side, that starts this many quarter sides in.
    fn part(&self, id: Id, column: usize, row: usize) -> Self {
        let offset = |quarters: usize| BigInt::from(quarters) << (self.level - 2);
        Self { id, level: self.level - 1, x: &self.x + offset(column), y: &self.y + offset(row) }
    }

    /// The same cells in the middle of a square twice the side.
    fn padded(&self, store: &mut Store) -> Self {
        let [nw, ne, sw, se] = store.children(self.id);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let (corners, margin) =
            (corners.map(|corner| store.join(corner)), BigInt::from(1) << (self.level - 1));
        Self { id: store.join(corners), level: self.level + 1, x: &self.x - &margin, y: &self.y - margin }
    }

    /// The same cells in a square half the side, if they fit one.
    fn trimmed(&self, store: &mut Store) -> Option<Self> {
        let grid = (self.level > BIT_SQUARE_LEVEL + 1).then(|| store.grandchildren(self.id))?;
        let occupied = |parts: &[Id]| parts.iter().filter(|&&part| part != EMPTY).count();
        let holds_all =
            |&i: &usize| occupied(&successor::block(&grid, i % 3, i / 3)) == occupied(grid.as_flattened());
        let i = [4, 0, 1, 2, 3, 5, 6, 7, 8].into_iter().find(holds_all)?;
        Some(self.part(store.join(successor::block(&grid, i % 3, i / 3)), i % 3, i / 3))
    }
}

impl HashLife {
    pub fn new(pattern: &Pattern, setup: Setup) -> Result<Self> {
        let mut store = Store::default();
        let (x, y) = (pattern.origin().0.clone(), pattern.origin().1.clone());
        let level = pattern.level().max(BIT_SQUARE_LEVEL + 1);
        let id = convert::load(&mut store, &pattern.window(&x, &y, level), level, setup.memory)
            .ok_or_else(|| too_large(&setup))?;
        let kernel = kernel::for_rule(setup.rule, setup.vectors);
        let root = Square { id, level, x, y };
        Ok(Self {
            setup,
            kernel,
            store,
            root,
            elapsed: BigUint::ZERO,
            first_step: first_step(pattern),
            longest_step: u32::MAX,
            has_collected_in_step: false,
        })
    }

    /// The binary logarithm of the next step.
    fn next_step(&self, remaining: &BigUint) -> u32 {
        // Successors are remembered for even generations only, apart from those of single steps.
        if self.setup.odd && self.setup.rule.strobes() {
            return 0;
        }
        let log2 = |generations: &BigUint| generations.bits().saturating_sub(1) as u32;
        log2(remaining).min(log2(&self.elapsed).max(self.first_step)).min(self.longest_step)
    }

    /// Works on a step of 2^step generations, and says whether it is done.
    fn try_step(&mut self, step: u32, fuel: &mut Fuel) -> Result<bool> {
        // The successor must have room for all that can grow in that time.
        let level = self.root.level.max(step + 1) + 2;
        if level > limits::TREE_DEPTH {
            return Err(Error::limit(format!(
                "the pattern would be more than 2^{} cells across",
                limits::TREE_DEPTH - 2
            )));
        }
        let padded =
            (self.root.level..level).fold(self.root.clone(), |square, _| square.padded(&mut self.store));
        fuel.burn(u64::from(level - self.root.level) * 300);
        let odd = self.setup.odd && self.setup.rule.strobes();
        debug_assert!(!odd || step == 0, "only single steps are remembered for odd generations");
        let mut stepper =
            Stepper::new(&mut self.store, self.kernel.as_mut(), step, odd, fuel, self.setup.memory);
        let successor = stepper.successor(padded.id, level);
        let unfinished = stepper.stack;
        if let Some(id) = successor {
            self.root = padded.part(id, 1, 1);
            while let Some(smaller) = self.root.trimmed(&mut self.store) {
                self.root = smaller;
            }
            self.longest_step =
                self.longest_step.saturating_add(u32::from(!std::mem::take(&mut self.has_collected_in_step)));
        } else if self.store.is_full(self.setup.memory) {
            self.make_room(&unfinished, step, fuel)?;
        }
        Ok(successor.is_some())
    }

    /// Collects garbage, giving up as little as it must: first what is remembered of the past, then the step.
    fn make_room(&mut self, unfinished: &[Id], step: u32, fuel: &mut Fuel) -> Result<()> {
        self.has_collected_in_step = true;
        fuel.burn(self.store.bytes() as u64 / 2);
        let memory = self.setup.memory;
        let pattern = Marks::from_root(&self.store, self.root.id);
        if pattern.bytes() + pattern.snapshot_bytes() > memory {
            self.keep(&pattern);
            return Err(too_large(&self.setup));
        }
        for (keep, most) in [(Keep::AllSuccessors, memory / 2), (Keep::OwnSuccessors, memory / 4 * 3)] {
            let marks = Marks::of_work(&self.store, self.root.id, unfinished, keep);
            if marks.bytes() <= most {
                self.keep(&marks);
                return Ok(());
            }
        }
        self.keep(&pattern);
        self.longest_step = step.checked_sub(1).ok_or_else(|| too_large(&self.setup))?;
        Ok(())
    }

    fn keep(&mut self, marks: &Marks) {
        self.root.id = marks.renumbered(self.root.id);
        debug_assert!(self.root.id != UNKNOWN, "the root was not marked");
        marks.sweep(&mut self.store);
    }
}

fn too_large(setup: &Setup) -> Error {
    let allowed = crate::text::grouped(setup.memory >> 20);
    Error::limit(format!("the pattern does not fit in the {allowed} MB of memory allowed"))
        .advising("; allow more")
}

impl Engine for HashLife {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.store.is_full(self.setup.memory) {
                self.make_room(&[], 0, fuel)?;
            }
            let step = self.next_step(remaining);
            if self.try_step(step, fuel)? {
                let generations = BigUint::from(1u8) << step;
                *remaining -= &generations;
                self.elapsed += generations;
                self.setup.odd ^= step == 0;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        // The copy needs memory too.
        if self.store.bytes() > self.setup.memory / 4 {
            let pattern = Marks::from_root(&self.store, self.root.id);
            if self.store.bytes() + pattern.snapshot_bytes()
                > self.setup.memory.saturating_add(self.setup.memory / 8)
            {
                self.keep(&pattern);
            }
        }
        let Square { id, level, x, y } = self.root.clone();
        Pattern::from_root(convert::unload(&self.store, id), level, x, y)
    }

    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn memory(&self) -> usize {
        self.store.bytes()
    }
}
