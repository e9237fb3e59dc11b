//! Noticing that a bounded board repeats, and skipping whole cycles.
//!
//! A *look* takes a fingerprint of the cells. Looks come at uneven intervals, so that a cycle of length n shows up
//! after about the square root of n of them. A match is then proved by running that distance once more and comparing
//! every cell.
//!
//! On a torus, or along an endless axis, all places are alike. There the cells may also come back somewhere else, as
//! a lone ship does long before it has been round. Ships among ash do have to go round, so a look is put off to the
//! end of a lap if that is near. For HashLife, very many generations are near.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use crate::Result;
use crate::base::numbers::pseudorandom_below;
use crate::cells::{CellTotals, Cells, Footprint};
use crate::engine::{Engine, EngineKind, Fuel, PopulationLog, Setup};
use crate::topology::Topology;

/// The work between looks is at least this many times that of a look.
const WAIT_PER_LOOK: u64 = 64;
const NANOS_PER_LOOK: u64 = 5000;
const MOST_SIGHTINGS: usize = 1 << 16;
/// The common ships go a whole number of cells in this many generations.
const GENERATIONS_PER_CELL: u128 = 4;

/// A distance to the right and down.
type Shift = [BigInt; 2];

/// An engine that runs another, and skips whole cycles once it has proved that the board repeats.
pub struct Skipping {
    engine: Box<dyn Engine>,
    topology: Topology,
    /// Whether odd generations follow another table than even ones.
    strobes: bool,
    /// The generations that have been computed, not counting those skipped.
    elapsed: BigUint,
    /// The fuel to be spent before the next look.
    wait: u64,
    looks: u64,
    /// The generations that had been computed at the latest look.
    last_look: BigUint,
    search: CycleSearch,
    /// How far the cycles that were skipped have moved the cells.
    drift: Shift,
}

/// How far the search for a cycle has got.
enum CycleSearch {
    /// No fingerprint has been seen twice yet.
    Searching(HashMap<BoardKey, BoardSighting>),
    /// A fingerprint came back, and the `cells` must do so too after the generations that are `left`.
    Proving {
        cycle: BoardCycle,
        cells: Cells,
        left: BigUint,
    },
    Repeats(BoardCycle),
}

/// What two generations must share to be the same, wherever their cells are.
#[derive(PartialEq, Eq, Hash)]
struct BoardKey {
    fingerprint: u64,
    /// Whether the generation follows the second table of a rule that strobes.
    is_odd: bool,
}

/// When and where a fingerprint was seen.
struct BoardSighting {
    elapsed: BigUint,
    position: Shift,
}

/// A number of generations after which the cells are the same again, and how far they have then moved.
#[derive(Clone)]
struct BoardCycle {
    /// The generations of the cycle, which are a multiple of the period.
    length: BigUint,
    shift: Shift,
}

impl Skipping {
    /// Wraps an `engine` that has just been loaded with `cells`.
    pub fn new(engine: Box<dyn Engine>, cells: &Cells, setup: &Setup) -> Self {
        let (elapsed, last_look, drift) = Default::default();
        let (topology, strobes, search) =
            (setup.topology, setup.rule.strobes(), CycleSearch::Searching(HashMap::new()));
        let mut skipping =
            Self { engine, topology, strobes, elapsed, wait: 0, looks: 0, last_look, search, drift };
        skipping.schedule_look(cells);
        skipping
    }

    fn schedule_look(&mut self, cells: &Cells) {
        let copied = if self.engine.kind() == EngineKind::HashLife { 0 } else { self.engine.memory() / 4 };
        let wait = WAIT_PER_LOOK * (NANOS_PER_LOOK + (Footprint::default().add(cells) + copied) as u64);
        (self.looks, self.last_look) = (self.looks + 1, self.elapsed.clone());
        self.wait = wait + wait / 1024 * pseudorandom_below(self.looks, 1024);
    }

    /// Returns the corner of the cells, along the axes on which they could be anywhere.
    fn position(&self, cells: &Cells) -> Shift {
        let (x, y) = cells.corner();
        let wraps = self.topology.wrap_shifts().is_some();
        [(x, self.topology.width()), (y, self.topology.height())]
            .map(|(at, size)| if wraps || size.is_none() { at } else { BigInt::ZERO })
    }

    fn look(&mut self) {
        let cells = self.engine.snapshot();
        self.schedule_look(&cells);
        let [x, y] = self.position(&cells);
        let fingerprint = cells.translated(&-&x, &-&y).fingerprint();
        let key = BoardKey { fingerprint, is_odd: self.strobes && self.elapsed.bit(0) };
        let CycleSearch::Searching(sightings) = &mut self.search else { return };
        if sightings.len() == MOST_SIGHTINGS {
            sightings.clear();
        }
        let now = BoardSighting { elapsed: self.elapsed.clone(), position: [x.clone(), y.clone()] };
        if let Some(BoardSighting { elapsed: then, position: [old_x, old_y] }) = sightings.insert(key, now)
            && then < self.elapsed
        {
            let cycle = BoardCycle { length: &self.elapsed - then, shift: [x - old_x, y - old_y] };
            self.search = CycleSearch::Proving { left: cycle.length.clone(), cycle, cells };
        }
    }

    /// Returns the generations that a look which is due should still wait, for ships to finish a lap.
    fn rest_of_lap(&self) -> BigUint {
        let Some(cells) = self.topology.return_distance() else { return BigUint::ZERO };
        let lap = BigUint::from(cells * GENERATIONS_PER_CELL);
        let rest = self.elapsed.next_multiple_of(&lap) - &self.elapsed;
        // One wait is at most twice another, so a lap seldom ends without a look.
        let is_near = rest <= (&self.elapsed - &self.last_look) * 2u8
            || self.engine.kind() == EngineKind::HashLife && self.elapsed >= lap;
        if is_near { rest } else { BigUint::ZERO }
    }

    /// Takes any look that is due, ends any proof that has run its course, and skips what cycles it can.
    fn reconsider(&mut self, remaining: &mut BigUint) {
        match &self.search {
            CycleSearch::Searching(_) if self.wait == 0 && self.rest_of_lap().is_zero() => self.look(),
            CycleSearch::Proving { cycle, cells, left } if left.is_zero() => {
                let is_true = self.topology.moved(cells, &cycle.shift).is_same_as(&self.engine.snapshot());
                self.search = if is_true {
                    CycleSearch::Repeats(cycle.clone())
                } else {
                    CycleSearch::Searching(HashMap::new())
                };
            }
            _ => {}
        }
        if let CycleSearch::Repeats(BoardCycle { length, shift }) = &self.search {
            let cycles;
            (cycles, *remaining) = remaining.div_rem(length);
            let cycles = BigInt::from(cycles);
            self.drift.iter_mut().zip(shift).for_each(|(drift, shift)| *drift += shift * &cycles);
        }
    }
}

impl Engine for Skipping {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, log: PopulationLog) -> Result<()> {
        // When every generation is counted, there is none to skip.
        if let Some(list) = log {
            if matches!(self.search, CycleSearch::Proving { .. }) {
                self.search = CycleSearch::Searching(HashMap::new());
            }
            let before = list.len();
            let outcome = self.engine.advance(remaining, fuel, Some(list));
            self.elapsed += list.len() - before;
            return outcome;
        }
        while !remaining.is_zero() && !fuel.is_spent() {
            self.reconsider(remaining);
            let (wanted, most) = match &self.search {
                CycleSearch::Searching(_) if self.wait == 0 => {
                    (self.rest_of_lap().min(remaining.clone()), u64::MAX)
                }
                CycleSearch::Searching(_) => (remaining.clone(), self.wait),
                CycleSearch::Proving { left, .. } => (left.min(remaining).clone(), u64::MAX),
                CycleSearch::Repeats(_) => (remaining.clone(), u64::MAX),
            };
            let (mut left, mut portion) = (wanted.clone(), fuel.portion(most));
            let outcome = self.engine.advance(&mut left, &mut portion, None);
            let done = wanted - left;
            fuel.burn(portion.spent());
            self.wait = self.wait.saturating_sub(portion.spent());
            if let CycleSearch::Proving { left, .. } = &mut self.search {
                *left -= &done;
            }
            *remaining -= &done;
            self.elapsed += done;
            outcome?;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Cells {
        self.topology.moved(&self.engine.snapshot(), &self.drift)
    }

    fn population(&mut self) -> BigUint {
        self.engine.population()
    }

    fn totals(&mut self) -> Option<CellTotals> {
        if self.drift == Shift::default() { self.engine.totals() } else { None }
    }

    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn memory(&self) -> usize {
        self.engine.memory()
    }
}
