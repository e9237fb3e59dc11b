//! The automatic engine for the plane: tiles while there is chaos, HashLife once there is order.
//!
//! What tiles cost is steady and easy to measure. What HashLife costs is not, and it is slowest just before it
//! wins, so one trial proves little. Work is therefore cut into *legs* that double in length. After each leg on
//! tiles HashLife may have a trial, paid for out of a small share of the work so far, or a large share if tiles
//! would never get there. After each leg on HashLife it stays only if it beat what tiles would have cost, or
//! if tiles would never get there and the population is steady: a machine will not get any easier by waiting.
//!
//! ```text
//! after a leg on tiles:
//!     future = what tiles would spend on the generations left
//!     trial  = max(spent / 24, min(spent * 6, stake(future)))     a bet that doubling the legs keeps small
//!     if the trial is worth a switch there and back, and future is far more: run HashLife for one leg that long
//!
//! after a leg on HashLife:
//!     compare its last two legs with what tiles would have spent on the same generations
//!     if it was slower, and switching costs little beside the work so far: go back to tiles
//!     "slower" means four times slower while tiles would never get there, and nothing if the population is steady
//!
//! when either runs out of memory: try the other, once
//! ```
//!
//! Every cost is in fuel, never in time, so a run makes the same choices each time.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::Result;
use crate::engine::{Engine, EngineKind, Fuel, Setup, first_step, return_freed_memory};
use crate::numbers::as_float;
use crate::pattern::{Footprint, NODE_BYTES, Pattern};

/// In fuel, as are the next four.
const FIRST_LEG: f64 = 2e5;
const SHORTEST_TRIAL: f64 = 5e5;
/// A snapshot from one engine, and loading it into the other.
const SWITCH_PER_LEAF: f64 = 400.0;
/// A guess at what tiles cost, for a run that has not been on them yet.
const TILES_PER_LEAF_AND_GENERATION: f64 = 3.0;
/// The least that tiles cost, however small the pattern.
const TILES_PER_GENERATION: f64 = 15.0;
/// A trial may take this share of the work done, or this share of the work left up to [`HOPEFUL_TRIAL`].
const SHARE_OF_PAST: f64 = 1.0 / 24.0;
const SHARE_OF_FUTURE: f64 = 1.0 / 16.0;
/// What is not dying down is most often a machine or a breeder. It gets a larger share, if the wait is long enough
/// to notice.
const SHARE_OF_LASTING_FUTURE: f64 = 1.0 / 5.0;
const NOTICEABLE_WAIT: f64 = 3e7;
/// A pattern below this share of its peak population is dying down, so the work left is a mere share of what the
/// present cost suggests.
const DYING_DOWN_BELOW: f64 = 0.8;
const LEFT_WHEN_DYING_DOWN: f64 = 1.0 / 14.0;
/// When tiles would never get there, a trial may be this many times the work done, and HashLife may stay while
/// it is this many times slower. In true chaos it is slower still.
const HOPEFUL_TRIAL: f64 = 6.0;
const HOPEFUL_TOLERANCE: f64 = 4.0;
/// A population that has changed by less than this share is steady.
const STEADY_CHANGE: f64 = 0.05;
/// A tree that takes fewer bytes than this for each leaf that it stands for is mostly repetition.
const REPETITIVE_BYTES_PER_LEAF: f64 = NODE_BYTES as f64 * 5.0 / 16.0;
/// What tiles are seen to hold for each occupied leaf. It tells the size of a snapshot without taking one.
const TILES_BYTES_PER_LEAF: f64 = 250.0;

pub struct Switching {
    /// Its `odd` follows the current generation.
    setup: Setup,
    engine: Box<dyn Engine>,
    /// All the fuel so far, on either engine.
    spent: f64,
    leg: Leg,
    /// The leg before, if it was on the same engine.
    previous: Leg,
    handover: Option<Handover>,
    /// The largest population seen at the start or after a leg on tiles.
    peak: f64,
    /// Targets reached. Someone who has asked twice will probably ask again.
    arrivals: u32,
    /// Set once tiles have run out of memory.
    is_too_large_for_tiles: bool,
}

/// How things stood when tiles last gave way to HashLife.
#[derive(Clone, Copy)]
struct Handover {
    /// The fuel that tiles took for a generation of one leaf.
    tiles_cost: f64,
    population: f64,
}

/// A stretch of work on one engine, after which the choice is made again.
#[derive(Clone, Copy, Default)]
struct Leg {
    /// The fuel that it is to last for.
    length: f64,
    spent: f64,
    generations: f64,
}

impl Switching {
    pub fn new(pattern: &Pattern, setup: Setup) -> Result<Self> {
        let (leaves, bytes) = (pattern.leaf_count() as f64, Footprint::default().add(pattern) as f64);
        let tiles = (bytes >= leaves * REPETITIVE_BYTES_PER_LEAF)
            .then(|| EngineKind::Tiles.start(pattern, setup).ok());
        let engine = tiles.flatten().map_or_else(|| EngineKind::HashLife.start(pattern, setup), Ok)?;
        // HashLife has a great deal to learn about a repetitive pattern before it gets anywhere.
        let length =
            FIRST_LEG + if engine.kind() == EngineKind::HashLife { leaves * SWITCH_PER_LEAF } else { 0.0 };
        let leg = Leg { length, ..Leg::default() };
        Ok(Self {
            setup,
            engine,
            spent: 0.0,
            leg,
            previous: Leg::default(),
            handover: None,
            peak: pattern.root().population() as f64,
            arrivals: 0,
            is_too_large_for_tiles: false,
        })
    }

    /// Moves to another engine, if that can hold the pattern.
    fn switch(&mut self, kind: EngineKind, pattern: &Pattern) -> Result<()> {
        // The old engine goes first, so that the two never hold memory together.
        let old = self.engine.kind();
        self.engine = Box::new(Parked(pattern.clone(), old));
        match kind.start(pattern, self.setup) {
            Ok(engine) => (self.engine, self.previous) = (engine, Leg::default()),
            Err(refusal) => {
                // It held these cells a moment ago, but a fresh load may round up differently.
                self.engine = old.start(
                    pattern,
                    Setup { memory: self.setup.memory.saturating_add(self.setup.memory / 8), ..self.setup },
                )?;
                return Err(refusal);
            }
        }
        Ok(())
    }

    fn end_leg(&mut self, remaining: &BigUint) {
        let (leg, earlier) = (self.leg, std::mem::replace(&mut self.previous, self.leg));
        // Each leg is as long as all before it, so the number of choices grows only with the logarithm of the work.
        self.leg = Leg { length: self.spent, ..Leg::default() };
        if self.engine.kind() == EngineKind::Tiles {
            self.consider_hashlife(leg.spent / leg.generations.max(1.0), remaining);
        } else if !self.is_too_large_for_tiles {
            // Steps double too, and one may straddle a whole leg.
            self.consider_tiles(leg.spent + earlier.spent, leg.generations + earlier.generations, remaining);
        }
    }

    fn is_dying_down(&self, population: f64) -> bool {
        population < self.peak * DYING_DOWN_BELOW
    }

    /// The fuel that tiles would need, if a generation now takes `cost`.
    fn work_left(&self, remaining: &BigUint, cost: f64, population: f64) -> f64 {
        as_float(remaining) * cost * if self.is_dying_down(population) { LEFT_WHEN_DYING_DOWN } else { 1.0 }
    }

    /// The fuel that it is worth risking on HashLife to save this much on tiles.
    fn stake(&self, future: f64, population: f64) -> f64 {
        let is_lasting = future > NOTICEABLE_WAIT && !self.is_dying_down(population);
        future * if is_lasting { SHARE_OF_LASTING_FUTURE } else { SHARE_OF_FUTURE }
    }

    /// Starts a trial if one is due. `cost` is the fuel that a generation has lately taken on tiles.
    fn consider_hashlife(&mut self, cost: f64, remaining: &BigUint) {
        let population = as_float(&self.engine.population());
        self.peak = self.peak.max(population);
        // A player asks for one short stride after another, so its true future is taken to be as long as its past.
        let future =
            self.work_left(remaining, cost, population).max(if self.arrivals > 1 { self.spent } else { 0.0 });
        let trial = (self.spent * SHARE_OF_PAST)
            .max((self.spent * HOPEFUL_TRIAL).min(self.stake(future, population)));
        let switch = self.engine.memory() as f64 / TILES_BYTES_PER_LEAF * SWITCH_PER_LEAF;
        if trial < SHORTEST_TRIAL.max(2.0 * switch) || future < 4.0 * trial {
            return;
        }
        let pattern = self.engine.snapshot();
        let leaves = pattern.leaf_count().max(1) as f64;
        self.handover = Some(Handover { tiles_cost: cost / leaves, population });
        if self.switch(EngineKind::HashLife, &pattern).is_ok() {
            self.leg.length = trial;
        }
    }

    /// Goes back to tiles if HashLife, which has lately spent this much on these generations, is the slower.
    fn consider_tiles(&mut self, spent: f64, generations: f64, remaining: &BigUint) {
        // Tiles could not have done better, so the snapshot is spared.
        if spent < generations * TILES_PER_GENERATION {
            return;
        }
        let pattern = self.engine.snapshot();
        let leaves = pattern.leaf_count() as f64;
        let tiles = leaves * self.handover.map_or(TILES_PER_LEAF_AND_GENERATION, |then| then.tiles_cost);
        let population = pattern.root().population() as f64;
        let change = |then: Handover| (population / then.population - 1.0).abs();
        let is_steady = generations > 0.0 && self.handover.is_some_and(|then| change(then) < STEADY_CHANGE);
        // The first step is given the benefit of the doubt: it may be nearly done.
        let generations =
            if generations > 0.0 { generations } else { f64::from(first_step(&pattern)).exp2() };
        // Whether tiles would never get there: even the stake is more than all the work so far.
        let is_far = self.stake(self.work_left(remaining, tiles, population), population) > self.spent;
        let tolerance = if is_far { HOPEFUL_TOLERANCE } else { 1.0 };
        let is_slower = spent > generations * tiles * tolerance && !(is_far && is_steady);
        if is_slower && leaves * SWITCH_PER_LEAF < self.spent * 4.0 {
            self.is_too_large_for_tiles = self.switch(EngineKind::Tiles, &pattern).is_err();
        } else if self.handover.is_some() {
            // A trial that is going well is checked again soon, in case that was luck.
            self.leg.length = self.previous.length * 2.0;
        }
    }

    /// Snapshots leave freed memory with the allocator, where it counts against the limit.
    fn tidy(&self) {
        if self.engine.memory() > self.setup.memory / 16 {
            return_freed_memory();
        }
    }

    /// Tries the other engine after a failure, once.
    fn recover(&mut self) -> bool {
        let other =
            if self.engine.kind() == EngineKind::Tiles { EngineKind::HashLife } else { EngineKind::Tiles };
        if other == EngineKind::Tiles && self.is_too_large_for_tiles {
            return false;
        }
        let pattern = self.engine.snapshot();
        self.is_too_large_for_tiles |= other == EngineKind::HashLife;
        let has_switched = self.switch(other, &pattern).is_ok();
        drop(pattern);
        return_freed_memory();
        has_switched
    }
}

impl Engine for Switching {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.leg.spent >= self.leg.length {
                self.end_leg(remaining);
                self.tidy();
            }
            let (before, mut portion) =
                (remaining.clone(), fuel.portion((self.leg.length - self.leg.spent).ceil() as u64));
            let outcome = self.engine.advance(remaining, &mut portion);
            let generations = before - &*remaining;
            self.setup.odd ^= generations.bit(0);
            self.leg.generations += as_float(&generations);
            self.leg.spent += portion.spent() as f64;
            self.spent += portion.spent() as f64;
            fuel.burn(portion.spent());
            if outcome.is_err() && !self.recover() {
                return outcome;
            }
        }
        self.arrivals = self.arrivals.saturating_add(remaining.is_zero().into());
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.engine.snapshot()
    }

    fn population(&mut self) -> BigUint {
        self.engine.population()
    }

    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn memory(&self) -> usize {
        self.engine.memory()
    }
}

/// Holds the cells between one engine and the next, and for good if neither can take them.
struct Parked(Pattern, EngineKind);

impl Engine for Parked {
    fn advance(&mut self, _: &mut BigUint, _: &mut Fuel) -> Result<()> {
        Err(crate::Error::limit("the pattern does not fit in the memory allowed"))
    }

    fn snapshot(&mut self) -> Pattern {
        self.0.clone()
    }

    fn kind(&self) -> EngineKind {
        self.1
    }

    fn memory(&self) -> usize {
        0
    }
}
