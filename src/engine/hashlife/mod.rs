//! Gosper's HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! Nothing moves faster than a cell a generation, so a square of side 2^n fixes its own middle half for 2^(n-2)
//! generations. That middle is the node's *successor*. It is put together from thirteen successors of squares
//! half the size ([`successor`]), down to four leaves ([`leaf`]), which are stepped outright. Whatever has been seen
//! before, anywhere and at any time, is looked up instead.
//!
//! A step can be abandoned at any point, because the root is replaced only at its end and every finished successor is
//! remembered: starting again walks straight back to the same place. That is how slices end, and how the store grows,
//! how garbage is collected ([`collect`]), and how a second thread joins in ([`count`]).
//!
//! The recursion knows only the plane. A bounded grid is made to look like one for the length of a step ([`board`]).

mod arena;
mod attempt;
mod bit_leaf;
mod board;
mod byte_leaf;
mod collect;
mod convert;
mod counts;
mod index;
mod items;
mod leaf;
mod note;
mod partial;
mod square;
mod step;
mod store;
mod successor;
mod table;
#[cfg(test)]
mod tests;
mod threads;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Engine, EngineKind, Fuel, PopulationLog, Setup, workers};
use crate::cells::Cells;
use crate::{Error, Result};
use board::BoardEdges;
pub use byte_leaf::ByteSquare;
use collect::{Marks, Successors};
use counts::{CountMemo, LONGEST_COUNTED_STEP};
use leaf::HashLeaf;
use square::PlacedNode;
use step::StepPlan;
use store::{Id, Store};
use threads::StepThreads;

/// Returns the binary logarithm of the first step, if there is that far to go.
///
/// However short a step is, it visits every node of the pattern. So steps start at about a quarter of the side
/// that the pattern would have if packed into a square.
fn first_step(cells: &Cells) -> u32 {
    (cells.leaf_count().max(1).ilog2() / 2 + 2).clamp(4, 14)
}

fn load_root<L: HashLeaf>(store: &mut Store<L>, cells: &Cells, setup: &Setup) -> Result<PlacedNode> {
    let (x, y) = (cells.origin().0.clone(), cells.origin().1.clone());
    let level = cells.level().max(L::PATCH_LEVEL + 1);
    let id = convert::load(store, cells, [&x, &y], level, setup.memory).ok_or_else(|| too_large(setup))?;
    Ok(PlacedNode { id, level, x, y })
}

/// The HashLife engine, on leaves of type `L`.
pub struct HashLife<L: HashLeaf> {
    /// The setup, whose `odd` follows the current generation.
    setup: Setup,
    threads: StepThreads<L>,
    store: Store<L>,
    root: PlacedNode,
    board: Option<BoardEdges>,
    /// The step under way.
    plan: Option<StepPlan>,
    counts: CountMemo,
    /// The generations that have passed. Steps are no longer than this, so they double, and there is a whole generation
    /// to show all along.
    elapsed: BigUint,
    first_step: u32,
    /// The generations that were first asked for.
    first_goal: Option<BigUint>,
    /// The binary logarithm of the longest step that memory allows.
    longest_step: u32,
    has_collected_in_step: bool,
}

impl<L: HashLeaf> HashLife<L> {
    pub fn new(cells: &Cells, setup: &Setup, rule: L::Rule) -> Result<Self> {
        let mut store = Store::new(setup.memory, threads::threads_for(setup));
        let root = load_root(&mut store, cells, setup)?;
        Ok(Self {
            setup: setup.clone(),
            threads: StepThreads::new(rule),
            store,
            root,
            board: BoardEdges::new(setup.topology, setup.rule.tree_count()),
            plan: None,
            counts: CountMemo::new(setup),
            elapsed: BigUint::ZERO,
            first_step: first_step(cells),
            first_goal: None,
            longest_step: u32::MAX,
            has_collected_in_step: false,
        })
    }

    /// Loads other cells, and keeps all that is known of squares. The rule's tables and the board must be the same.
    ///
    /// Steps then start as long as they can be, so there may be no new generation to show until the last.
    pub fn restarted(mut self, cells: &Cells, setup: &Setup) -> Result<Self> {
        self.root = load_root(&mut self.store, cells, setup)?;
        (self.setup, self.plan, self.elapsed, self.first_goal) = (setup.clone(), None, BigUint::ZERO, None);
        (self.first_step, self.longest_step) = (u32::MAX, u32::MAX);
        Ok(self)
    }

    /// Returns the binary logarithm of the next step.
    fn next_step(&self, remaining: &BigUint) -> u32 {
        // Successors are remembered for even generations only, apart from those of single steps.
        if self.setup.odd && self.setup.rule.strobes() {
            return 0;
        }
        let log2 = |generations: &BigUint| generations.bits().saturating_sub(1) as u32;
        // Short steps go first, while a pattern that grows is still small. A goal that moves would get nothing else.
        let is_goal_steady = self.first_goal == Some(&self.elapsed + remaining);
        // After a single step, a rule that strobes could take no long one.
        let kept = u32::from(self.setup.rule.strobes());
        let lowest_bit = (remaining >> kept).trailing_zeros().map_or(0, |zeros| zeros as u32 + kept);
        let wanted = if is_goal_steady { lowest_bit } else { log2(remaining) };
        wanted.min(log2(&self.elapsed).max(self.first_step)).min(self.longest_step)
    }

    fn run(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        self.first_goal.get_or_insert_with(|| remaining.clone());
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.store.is_full(self.setup.memory) {
                self.make_room(&[], 0, fuel)?;
            }
            let longest = if log.is_some() { LONGEST_COUNTED_STEP } else { u32::MAX };
            if let Some(step) =
                self.try_step(self.next_step(remaining).min(longest), fuel, log.as_deref_mut())?
            {
                let generations = BigUint::from(1u8) << step;
                *remaining -= &generations;
                self.elapsed += generations;
                self.setup.odd ^= step == 0;
            }
        }
        Ok(())
    }

    /// Returns the population, or `u64::MAX` if it is at least that.
    fn count(&mut self) -> u64 {
        let population = self.counts.population(&self.store, self.root.id);
        if self.counts.is_full() {
            self.counts = CountMemo::new(&self.setup);
        }
        population
    }

    /// Collects garbage, giving up as little as it must: first what is remembered of the past, then the step.
    fn make_room(&mut self, unfinished: &[Id], step: u32, fuel: &mut Fuel) -> Result<()> {
        self.has_collected_in_step = true;
        fuel.burn(self.store.bytes() as u64 / 2);
        let memory = self.setup.memory;
        let current = Marks::from_root(&self.store, self.root.id);
        if current.bytes::<L>() + self.snapshot_bytes(&current) > memory {
            self.keep(&current);
            return Err(too_large(&self.setup));
        }
        for (keep, most) in [(Successors::All, memory / 2), (Successors::Own, memory / 4 * 3)] {
            let marks = Marks::of_work(&self.store, self.root.id, unfinished, keep);
            if marks.bytes::<L>() <= most {
                self.keep(&marks);
                return Ok(());
            }
        }
        self.start_afresh(step, fuel)
    }

    /// Gives up all but the current generation, and halves the step if it has run out of memory before.
    fn start_afresh(&mut self, step: u32, fuel: &mut Fuel) -> Result<()> {
        fuel.burn(self.store.bytes() as u64 / 8);
        self.keep(&Marks::from_root(&self.store, self.root.id));
        if std::mem::replace(&mut self.has_collected_in_step, true) {
            self.longest_step = step.checked_sub(1).ok_or_else(|| too_large(&self.setup))?;
        }
        Ok(())
    }

    fn snapshot_bytes(&self, marks: &Marks) -> usize {
        marks.snapshot_bytes::<L>() * self.setup.rule.tree_count()
    }

    /// Drops every node that is not marked, and all that refers to nodes by their old ids.
    fn keep(&mut self, marks: &Marks) {
        (self.plan, self.counts) = (None, CountMemo::new(&self.setup));
        self.root.id = marks.renumbered(self.root.id).expect("the root is marked");
        self.threads.reset_inserters();
        marks.sweep(&mut self.store);
    }
}

fn too_large(setup: &Setup) -> Error {
    let allowed = crate::base::text::grouped(setup.memory >> 20);
    Error::limit(format!("the pattern does not fit in the {allowed} MB of memory allowed"))
        .advising("; allow more")
}

impl<L: HashLeaf> Engine for HashLife<L> {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, log: PopulationLog) -> Result<()> {
        let is_shared = self.threads.is_shared() && log.is_none();
        let sharing = if is_shared { threads::threads_for(&self.setup) } else { 1 };
        workers::in_pool(sharing, || self.run(remaining, fuel, log))
    }

    fn population(&mut self) -> BigUint {
        match self.count() {
            u64::MAX => {
                let cells = self.snapshot();
                self.setup.rule.live_cells(&cells).population()
            }
            exact => exact.into(),
        }
    }

    fn snapshot(&mut self) -> Cells {
        // The copy needs memory too.
        if self.store.bytes() > self.setup.memory / 4 {
            let current = Marks::from_root(&self.store, self.root.id);
            if self.store.bytes() + self.snapshot_bytes(&current)
                > self.setup.memory.saturating_add(self.setup.memory / 8)
            {
                self.keep(&current);
            }
        }
        convert::unload(&self.store, &self.root, self.setup.rule.tree_count())
    }

    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn memory(&self) -> usize {
        self.store.bytes() + self.counts.bytes()
    }
}
