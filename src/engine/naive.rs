//! The rules as they are usually told, one cell at a time. Every other engine is checked against this one.
//!
//! The board is a set of occupied cells. Only one of those or a cell within its range can be occupied next, so those
//! are the cells that get judged.

use hashbrown::{HashMap, HashSet};
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::{Engine, EngineKind, Fuel, PopulationLog, Setup, check_span};
use crate::Result;
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{Cells, StatesBuilder};
use crate::rule::Transition;

/// The x and y of a cell, counted from [`Naive::anchor`].
type CellAt = (i64, i64);

/// An occupied cell is in `now` and `next`, and makes about three entries in `judged`.
const BYTES_PER_CELL: usize = 5 * hash_entry_bytes::<CellAt>();
const NANOS_PER_LOOKUP: u64 = 7;

/// The cells of one generation, with their states.
#[derive(Default)]
struct CellMap {
    occupied: HashSet<CellAt>,
    /// The states of the occupied cells that are not in state 1.
    higher: HashMap<CellAt, u8>,
}

impl CellMap {
    fn state(&self, cell: CellAt) -> u8 {
        if self.occupied.contains(&cell) { self.higher.get(&cell).copied().unwrap_or(1) } else { 0 }
    }

    fn add(&mut self, cell: CellAt, state: u8) {
        self.occupied.extend((state > 0).then_some(cell));
        self.higher.extend((state > 1).then_some((cell, state)));
    }
}

/// The naive engine, which works out each generation cell by cell.
pub struct Naive {
    /// The setup, whose `odd` follows the current generation.
    setup: Setup,
    transition: Transition,
    /// Where cell (0, 0) is on the plane.
    anchor: (BigInt, BigInt),
    now: CellMap,
    /// The cells still to be put in `now`. Loading millions at once would make a slice too long.
    unloaded: Vec<CellAt>,
    /// The occupied cells whose surroundings have yet to be listed. With the fields below, this is the work on the next
    /// generation, which is kept so that it can be resumed.
    unvisited: Vec<CellAt>,
    /// The cells that are listed and have yet to be judged.
    candidates: Vec<CellAt>,
    /// Every cell that has been a candidate in this generation.
    judged: HashSet<CellAt>,
    next: CellMap,
}

impl Naive {
    /// Returns a cell's neighbour, looking across joined edges. There is none beyond a wall.
    fn neighbour(&self, (x, y): CellAt, dx: i32, dy: i32) -> Option<CellAt> {
        self.setup.topology.resolve(x + i64::from(dx), y + i64::from(dy))
    }

    fn judge(&mut self, cell: CellAt) {
        let state_at = |dx, dy| self.neighbour(cell, dx, dy).map_or(0, |cell| self.now.state(cell));
        self.next.add(cell, self.transition.next(self.setup.odd, state_at));
    }

    fn find_candidates_around(&mut self, cell: CellAt) {
        let range = self.setup.rule.range() as i32;
        for dy in -range..=range {
            for dx in -range..=range {
                let candidate =
                    self.neighbour(cell, dx, dy).filter(|&candidate| self.judged.insert(candidate));
                self.candidates.extend(candidate);
            }
        }
    }

    fn begin_generation(&mut self) {
        debug_assert!(
            self.unloaded.is_empty() && self.unvisited.is_empty() && self.candidates.is_empty(),
            "a generation was left unfinished"
        );
        self.now = std::mem::take(&mut self.next);
        self.unvisited = self.now.occupied.iter().copied().collect();
        self.judged.clear();
        self.setup.odd ^= true;
    }

    fn count(&self) -> u64 {
        let is_dead = |state: &&u8| self.setup.rule.is_marked() && state.is_multiple_of(2);
        (self.now.occupied.len() + self.unloaded.len() - self.now.higher.values().filter(is_dead).count())
            as u64
    }

    pub fn new(cells: &Cells, setup: &Setup) -> Result<Self> {
        check_load(cells, setup)?;
        let (x, y) = cells.corner();
        // A bounded axis keeps its true coordinates, which the topology needs.
        let split = |corner: BigInt, size: Option<u32>| match size.and(corner.to_i64()) {
            Some(offset) => (BigInt::ZERO, offset),
            None => (corner, 0),
        };
        let ((anchor_x, left), (anchor_y, top)) =
            (split(x, setup.topology.width()), split(y, setup.topology.height()));
        let (mut unloaded, mut higher) = (Vec::new(), HashMap::new());
        cells.for_each_run_of_state(|x, y, length, state| {
            let run = (x..x + length).map(|x| (left + x as i64, top + y as i64));
            higher.extend(run.clone().filter(|_| state > 1).map(|cell| (cell, state)));
            unloaded.extend(run);
            Ok(())
        })?;
        let [occupied, judged, next] = [1, 3, 1].map(|times| HashSet::with_capacity(unloaded.len() * times));
        Ok(Self {
            setup: setup.clone(),
            transition: Transition::of(&setup.rule),
            anchor: (anchor_x, anchor_y),
            now: CellMap { occupied, higher },
            unvisited: unloaded.clone(),
            unloaded,
            candidates: Vec::new(),
            judged,
            next: CellMap { occupied: next, ..CellMap::default() },
        })
    }
}

pub fn check_load(cells: &Cells, setup: &Setup) -> Result<()> {
    check_span(cells, EngineKind::Naive)?;
    setup.check_memory(u128::from(cells.root().population()) * BYTES_PER_CELL as u128, "the naive engine")
}

impl Engine for Naive {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            fuel.burn(NANOS_PER_LOOKUP * (2 * self.setup.rule.range() as u64 + 1).pow(2));
            if let Some(cell) = self.unloaded.pop() {
                self.now.occupied.insert(cell);
            } else if let Some(cell) = self.candidates.pop() {
                self.judge(cell);
            } else if let Some(cell) = self.unvisited.pop() {
                self.find_candidates_around(cell);
            } else {
                self.begin_generation();
                *remaining -= 1u8;
                log.iter_mut().for_each(|list| list.push(self.count()));
                continue;
            }
            // A wide range makes far more candidates than cells.
            let cells = (self.next.occupied.len() + self.next.higher.len() / 2).max(self.judged.len() / 5);
            self.setup.check_memory((cells * BYTES_PER_CELL) as u128, "the naive engine")?;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Cells {
        let mut builder = StatesBuilder::default();
        for cell in self.now.occupied.iter().chain(&self.unloaded) {
            builder.add_cell(cell.0, cell.1, self.now.higher.get(cell).copied().unwrap_or(1));
        }
        builder.build().translated(&self.anchor.0, &self.anchor.1)
    }

    fn population(&mut self) -> BigUint {
        self.count().into()
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Naive
    }

    fn memory(&self) -> usize {
        let sets = [&self.now.occupied, &self.judged, &self.next.occupied].map(HashSet::allocation_size);
        let maps = [&self.now.higher, &self.next.higher].map(HashMap::allocation_size);
        sets.iter().chain(&maps).sum::<usize>() + self.unvisited.capacity() * size_of::<CellAt>()
    }
}
