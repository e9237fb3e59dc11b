//! The automatic engine: dense while a board is full of chaos, tiles once it has thinned out, HashLife once there is
//! order.
//!
//! Work is cut into *stages*, each a share of all before it, and the choice is made again after each.
//!
//! ```text
//! after a stage on dense or tiles:
//!     if HashLife's loss limit is at least twice what it has lost so far, and worth a switch there and back: try it
//!     else if the other of the two would repay the switch: move to it
//!
//! after a stage on HashLife:
//!     lost += what the stage took - what dense or tiles would have taken    a gain counts up to the work done
//!     if that is more than its loss limit: go back
//!
//! when an engine runs out of memory: try the others, once
//! ```
//!
//! The loss limit is worked out in [`super::forecast`]. Every cost is in fuel, never in time, so a run on one thread
//! makes the same choices each time.

use num_bigint::BigUint;
use num_traits::Zero;

use super::forecast::{CostSample, WorkForecast};
use super::slot::{EngineCost, EngineSlot, engine_costs};
use crate::Result;
use crate::base::numbers::as_float;
use crate::cells::{CellTotals, Cells, Footprint, NODE_BYTES};
use crate::engine::{Engine, EngineKind, Fuel, Implementation, PopulationLog, Setup, Workload};

/// The fuel for the first stage.
const FIRST_STAGE: f64 = 2e5;
/// The least fuel that is worth a trial of HashLife.
const SHORTEST_TRIAL: f64 = 1e6;
/// The fuel for taking one leaf out of an engine and loading it into another.
const SWITCH_PER_LEAF: f64 = 400.0;
/// The least fuel that a generation takes on dense or tiles, however small the pattern.
const LEAST_PER_GENERATION: f64 = 15.0;
/// A stage on dense or tiles is this share of the work done.
const STAGE_SHARE: f64 = 0.25;
/// The fuel that is spent before the first trial, so that there is something to go by.
const FIRST_TRIAL: f64 = 1e6;
/// The first trial also waits until this share of the cost of a switch has been spent.
const FIRST_TRIAL_PER_SWITCH: f64 = 1.0 / 3.0;
/// Dense and tiles replace each other only for a cost below this share of the present one.
const CLEAR_GAIN: f64 = 0.8;
/// A tree that takes fewer bytes than this for each leaf that it stands for is mostly repetition.
const REPETITIVE_BYTES_PER_LEAF: f64 = NODE_BYTES as f64 * 5.0 / 16.0;
/// More leaves than this, if they are sparse, are mostly ships in flight, for which tiles are slow even to load.
const MANY_LEAVES: f64 = 2000.0;
/// Leaves are sparse if they average fewer cells than this.
const SPARSE_LEAF: f64 = 6.0;
/// The fuel that a stage on HashLife may last for each byte of a snapshot, so that it is long beside the snapshot that
/// ends it.
const STAGE_PER_BYTE: f64 = 30.0;
/// Unless HashLife seems this many times as fast as tiles, a short run on tiles, the *probe*, measures them afresh.
const DECISIVE_LEAD: f64 = 30.0;
/// A probe lasts for this share of the work done, up to the fuel of [`LONGEST_PROBE`].
const PROBE_SHARE: f64 = 1.0 / 24.0;
const LONGEST_PROBE: f64 = 1e7;
/// The bytes that dense and tiles are seen to hold for each leaf of a snapshot. They tell the size of a snapshot
/// without taking it.
const DENSE_BYTES_PER_LEAF: f64 = 45.0;
const TILES_BYTES_PER_LEAF: f64 = 250.0;

/// The `auto` engine, which runs one of the others at a time and moves the cells between them.
pub struct Switching {
    slot: EngineSlot,
    forecast: WorkForecast,
    /// The fuel spent so far, on any engine.
    spent: f64,
    /// The generations that have passed so far.
    elapsed: f64,
    stage: Stage,
    /// The fuel that HashLife has taken beyond what dense or tiles would have.
    lost: f64,
    /// The fuel that a generation of one leaf was last seen to take on dense or tiles.
    cost_per_leaf: f64,
    /// The fuel that must have been spent before the cells are inspected again.
    next_inspection: f64,
    /// The fuel that must have been spent before dense and tiles replace each other again.
    next_swap: f64,
    /// The number of targets reached. Someone who has asked twice will probably ask again.
    targets_reached: u32,
}

/// A stretch of work on one engine, after which the choice is made again.
#[derive(Clone, Copy, Default)]
struct Stage {
    /// The fuel that the stage is to last for.
    length: f64,
    spent: f64,
    generations: f64,
}

/// Returns the fuel that a switch takes for each leaf. Many states take a tree for each plane, and many small leaves in
/// HashLife.
fn switch_per_leaf(setup: &Setup) -> f64 {
    let has_bytes =
        matches!(EngineKind::HashLife.implementation(&setup.rule), Ok(Implementation::ByteHashLife));
    SWITCH_PER_LEAF * if has_bytes { 6.0 } else { 1.0 }
}

fn live_count(cells: &Cells, setup: &Setup) -> f64 {
    setup.rule.live_cells(cells).root().population() as f64
}

impl Switching {
    pub fn new(cells: &Cells, setup: &Setup) -> Result<Self> {
        let (leaves, bytes) = (cells.leaf_count() as f64, Footprint::default().add(cells) as f64);
        let costs = engine_costs(&setup.guess_workload(cells), setup);
        let start = CostSample { generation: 0.0, cost: costs[0].cost, population: live_count(cells, setup) };
        let is_repetitive = bytes < leaves * REPETITIVE_BYTES_PER_LEAF;
        let is_scattered = leaves > MANY_LEAVES && (cells.root().population() as f64) < leaves * SPARSE_LEAF;
        let suits_hashlife = is_repetitive || is_scattered && costs[0].kind == EngineKind::Tiles;
        let mut choices = costs.iter().filter(|_| !suits_hashlife);
        let engine = choices.find_map(|choice| choice.kind.start(cells, setup).ok());
        let engine = engine.map_or_else(|| EngineKind::HashLife.start(cells, setup), Ok)?;
        let is_hashlife = engine.kind() == EngineKind::HashLife;
        let length =
            FIRST_STAGE.max(if is_hashlife { leaves.min(bytes) * switch_per_leaf(setup) } else { 0.0 });
        Ok(Self {
            slot: EngineSlot::new(engine, setup),
            forecast: WorkForecast::new(start, &setup.rule, setup.topology),
            spent: 0.0,
            elapsed: 0.0,
            stage: Stage { length, ..Stage::default() },
            lost: 0.0,
            cost_per_leaf: start.cost / leaves.max(1.0),
            next_inspection: 0.0,
            next_swap: 0.0,
            targets_reached: 0,
        })
    }

    fn end_stage(&mut self, remaining: &BigUint) {
        let length = FIRST_STAGE.max(self.spent * STAGE_SHARE);
        let stage = std::mem::replace(&mut self.stage, Stage { length, ..Stage::default() });
        // A player asks for one short stride after another, so its true future is taken to be as long as its past.
        let remaining = as_float(remaining).max(if self.targets_reached > 1 { self.elapsed } else { 0.0 });
        match self.slot.engine.workload() {
            Some(work) => self.end_dense_or_tiles_stage(stage, &work, remaining),
            None => self.end_hashlife_stage(stage, remaining),
        }
    }

    fn end_dense_or_tiles_stage(&mut self, stage: Stage, work: &Workload, remaining: f64) {
        let (cost, population) =
            (stage.spent / stage.generations.max(1.0), as_float(&self.slot.engine.population()));
        self.forecast.note(CostSample { generation: self.elapsed, cost, population }, stage.spent);
        let is_dense = self.slot.engine.kind() == EngineKind::Dense;
        let bytes_per_leaf = if is_dense { DENSE_BYTES_PER_LEAF } else { TILES_BYTES_PER_LEAF };
        let switch = self.slot.engine.memory() as f64 / bytes_per_leaf * switch_per_leaf(&self.slot.setup);
        let EngineCost { kind: other, cost: other_cost } = engine_costs(work, &self.slot.setup)[0];
        let saving = (cost - other_cost) * self.forecast.generations_ahead(remaining);
        if other != self.slot.engine.kind()
            && other_cost < cost * CLEAR_GAIN
            && saving > 2.0 * switch
            && self.spent >= self.next_swap
        {
            // If the estimate was wrong, the way back is at first quick, and then ever slower.
            self.next_swap = if self.next_swap > 0.0 { 2.0 * self.spent } else { self.spent };
            let cells = self.slot.engine.snapshot();
            self.slot.switch([other], &cells);
        } else if self.spent >= FIRST_TRIAL.max(switch * FIRST_TRIAL_PER_SWITCH) {
            self.consider_hashlife(switch, remaining);
        }
    }

    fn is_trial_due(&self, switch: f64, remaining: f64) -> bool {
        let trial = self.forecast.loss_limit(remaining, self.spent) - self.lost;
        trial >= SHORTEST_TRIAL.max(2.0 * switch).max(self.lost)
            && self.forecast.work_left(remaining) > 4.0 * switch.max(self.lost)
    }

    fn consider_hashlife(&mut self, switch: f64, remaining: f64) {
        if self.spent >= self.next_inspection {
            self.forecast.forget_inspection();
        }
        if !self.slot.may_use(EngineKind::HashLife) || !self.is_trial_due(switch, remaining) {
            return;
        }
        let cells = self.slot.engine.snapshot();
        self.forecast.inspect(&cells);
        self.next_inspection = 2.0 * self.spent + 24.0 * switch;
        if self.is_trial_due(switch, remaining) && self.slot.switch([EngineKind::HashLife], &cells) {
            self.cost_per_leaf = self.forecast.latest().cost / cells.leaf_count().max(1) as f64;
            self.lost = self.lost.max(0.0) + switch;
            self.stage.length = (self.forecast.loss_limit(remaining, self.spent) - self.lost)
                .min(FIRST_STAGE + 10.0 * switch);
        }
    }

    fn end_hashlife_stage(&mut self, stage: Stage, remaining: f64) {
        let before = self.forecast.latest();
        self.lost += stage.spent;
        // When nothing could have done better, the snapshot is spared.
        if stage.spent < stage.generations * LEAST_PER_GENERATION {
            self.lost = self.lost.min(0.0);
            self.stage.length = self.spent;
            return;
        }
        let cells = self.slot.engine.snapshot();
        let (leaves, population) = (cells.leaf_count() as f64, live_count(&cells, &self.slot.setup));
        let costs = engine_costs(&self.slot.setup.guess_workload(&cells), &self.slot.setup);
        let dense = costs.iter().find(|engine| engine.kind == EngineKind::Dense);
        let is_far_ahead = stage.spent * DECISIVE_LEAD < stage.generations * leaves * self.cost_per_leaf;
        if stage.generations > 0.0
            && !is_far_ahead
            && let Some(cost) = self.probe_tiles(&cells, leaves)
        {
            self.cost_per_leaf = cost / leaves.max(1.0);
        }
        let cost = (leaves * self.cost_per_leaf)
            .min(dense.map_or(f64::MAX, |dense| dense.cost))
            .max(LEAST_PER_GENERATION);
        let spared = stage.generations * (cost + before.cost) / 2.0;
        if stage.generations > 0.0 {
            self.forecast.note(CostSample { generation: self.elapsed, cost, population }, spared);
        }
        self.forecast.inspect(&cells);
        self.lost = (self.lost - spared).max(-self.spent);
        // Going back has its price too.
        let left = self.forecast.loss_limit(remaining, self.spent)
            + 2.0 * leaves * switch_per_leaf(&self.slot.setup)
            - self.lost;
        if left > 0.0 || !self.slot.switch(costs.iter().map(|engine| engine.kind), &cells) {
            let longest = self.spent.max(Footprint::default().add(&cells) as f64 * STAGE_PER_BYTE);
            self.stage.length =
                if left > 0.0 { left.max(self.lost / 8.0).min(longest).max(FIRST_STAGE) } else { longest };
        }
    }

    /// Returns what a generation takes on tiles, if a short run on the side can tell. Much may have gone to sleep or
    /// flown off.
    fn probe_tiles(&self, cells: &Cells, leaves: f64) -> Option<f64> {
        let length = (self.spent * PROBE_SHARE).min(LONGEST_PROBE);
        let setup = Setup { memory: self.slot.setup.memory / 8, ..self.slot.setup.clone() };
        (length > FIRST_STAGE.max(leaves * switch_per_leaf(&setup))).then_some(())?;
        let mut tiles = EngineKind::Tiles.start(cells, &setup).ok()?;
        let mut half = || {
            let (mut left, mut fuel) = (BigUint::from(u32::MAX), Fuel::nanos(length as u64 / 2));
            tiles.advance(&mut left, &mut fuel, None).ok()?;
            Some(fuel.spent() as f64 / as_float(&(u32::MAX - left)))
        };
        // In the first half everything is awake.
        half().and_then(|_| half())
    }
}

impl Engine for Switching {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.stage.spent >= self.stage.length {
                self.end_stage(remaining);
                self.slot.tidy();
            }
            let (before, mut portion) =
                (remaining.clone(), fuel.portion((self.stage.length - self.stage.spent).ceil() as u64));
            let outcome = self.slot.engine.advance(remaining, &mut portion, log.as_deref_mut());
            let generations = before - &*remaining;
            self.slot.setup.odd ^= generations.bit(0);
            self.stage.generations += as_float(&generations);
            self.elapsed += as_float(&generations);
            self.stage.spent += portion.spent() as f64;
            self.spent += portion.spent() as f64;
            fuel.burn(portion.spent());
            if outcome.is_err() && !self.slot.recover() {
                return outcome;
            }
        }
        self.targets_reached = self.targets_reached.saturating_add(remaining.is_zero().into());
        Ok(())
    }

    fn snapshot(&mut self) -> Cells {
        self.slot.engine.snapshot()
    }

    fn population(&mut self) -> BigUint {
        self.slot.engine.population()
    }

    fn totals(&mut self) -> Option<CellTotals> {
        self.slot.engine.totals()
    }

    fn kind(&self) -> EngineKind {
        self.slot.engine.kind()
    }

    fn memory(&self) -> usize {
        self.slot.engine.memory()
    }
}
