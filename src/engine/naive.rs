//! The rules as they are usually told, one cell at a time. Every other engine is checked against this one.
//!
//! The board is a set of live cells. Only a live cell or a neighbour of one can be alive next, so those are the
//! cells that get judged.

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::{Engine, EngineKind, Fuel, Setup, check_span};
use crate::Result;
use crate::numbers::hash_entry_bytes;
use crate::pattern::Pattern;
use crate::rule::Rule;

type Cell = (i64, i64);

/// A cell and its neighbours, in reading order.
const SQUARE: [Cell; 9] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// A live cell is in `live` and `next`, and makes about three entries in `judged`.
const BYTES_PER_CELL: usize = 5 * hash_entry_bytes::<Cell>();
const NANOS_PER_CELL: u64 = 250;

pub struct Naive {
    setup: Setup,
    /// The rule for this generation and for the next. They differ only under B0.
    rules: [Rule; 2],
    /// Where cell (0, 0) is on the plane.
    anchor: (BigInt, BigInt),
    live: HashSet<Cell>,
    /// Live cells still to be put in the set. Loading millions at once would make a slice too long.
    unloaded: Vec<Cell>,
    /// The work on the next generation, kept so that it can be resumed.
    unvisited: Vec<Cell>,
    judged: HashSet<Cell>,
    next: HashSet<Cell>,
}

impl Naive {
    /// Whether a cell is alive in the next generation.
    fn will_live(&self, cell: Cell) -> bool {
        let square =
            self.square_around(cell).map(|place| place.is_some_and(|cell| self.live.contains(&cell)));
        // In Life this comes to four rules:
        //   a live cell with fewer than two live neighbours dies;
        //   a live cell with two or three lives on;
        //   a live cell with more than three dies;
        //   a dead cell with exactly three is born.
        self.rules[0].next(square.into_iter().fold(0, |bits, alive| bits << 1 | u16::from(alive)))
    }

    /// A cell and its neighbours, looking across joined edges. There is no cell beyond a wall.
    fn square_around(&self, (x, y): Cell) -> [Option<Cell>; 9] {
        SQUARE.map(|(dx, dy)| self.setup.topology.resolve(x + dx, y + dy))
    }

    fn judge_around(&mut self, cell: Cell) {
        for candidate in self.square_around(cell).into_iter().flatten() {
            if self.judged.insert(candidate) && self.will_live(candidate) {
                self.next.insert(candidate);
            }
        }
    }

    fn begin_generation(&mut self, live: HashSet<Cell>) {
        debug_assert!(
            self.unloaded.is_empty() && self.unvisited.is_empty(),
            "a generation was left unfinished"
        );
        self.unvisited = live.iter().copied().collect();
        self.live = live;
        self.judged.clear();
    }

    pub fn new(pattern: &Pattern, setup: Setup) -> Result<Self> {
        check_load(pattern, &setup)?;
        let (x, y) = pattern.bounds().map(|bounds| (bounds.x, bounds.y)).unwrap_or_default();
        // A bounded axis keeps its true coordinates, which the topology needs.
        let split = |corner: BigInt, size: Option<u32>| match size.and(corner.to_i64()) {
            Some(offset) => (BigInt::ZERO, offset),
            None => (corner, 0),
        };
        let ((anchor_x, left), (anchor_y, top)) =
            (split(x, setup.topology.width()), split(y, setup.topology.height()));
        let mut rules = setup.rule.phases();
        rules.rotate_left(setup.odd.into());
        let unloaded: Vec<Cell> =
            pattern.cells_from_corner()?.into_iter().map(|(x, y)| (x + left, y + top)).collect();
        let [live, judged, next] = [1, 3, 1].map(|times| HashSet::with_capacity(unloaded.len() * times));
        Ok(Self {
            setup,
            rules,
            anchor: (anchor_x, anchor_y),
            live,
            unvisited: unloaded.clone(),
            unloaded,
            judged,
            next,
        })
    }
}

pub fn check_load(pattern: &Pattern, setup: &Setup) -> Result<()> {
    check_span(pattern, EngineKind::Naive)?;
    setup.afford(u128::from(pattern.root().population()) * BYTES_PER_CELL as u128, "the naive engine")
}

impl Naive {
    /// `visit` is given each new generation's population.
    fn run(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut visit: impl FnMut(u64)) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            fuel.burn(NANOS_PER_CELL);
            if let Some(cell) = self.unloaded.pop() {
                self.live.insert(cell);
            } else if let Some(cell) = self.unvisited.pop() {
                self.judge_around(cell);
            } else {
                self.setup.afford((self.next.len() * BYTES_PER_CELL) as u128, "the naive engine")?;
                let next = std::mem::take(&mut self.next);
                self.begin_generation(next);
                self.rules.swap(0, 1);
                *remaining -= 1u8;
                visit(self.live.len() as u64);
            }
        }
        Ok(())
    }
}

impl Engine for Naive {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        self.run(remaining, fuel, drop)
    }

    fn record(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, populations: &mut Vec<u64>) -> Result<()> {
        self.run(remaining, fuel, |population| populations.push(population))
    }

    fn snapshot(&mut self) -> Pattern {
        Pattern::from_cells(self.live.iter().chain(&self.unloaded).copied())
            .translated(&self.anchor.0, &self.anchor.1)
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Naive
    }

    fn memory(&self) -> usize {
        let sets = [&self.live, &self.judged, &self.next].map(HashSet::allocation_size);
        sets.iter().sum::<usize>() + self.unvisited.capacity() * size_of::<Cell>()
    }
}
