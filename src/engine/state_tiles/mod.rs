//! The engines `tiles` and `dense` for rules of many states or of a wide range.
//!
//! A pass takes each waking tile on, together with a margin from the tiles around. One that comes out as it went in
//! sleeps until something changes within its margin. That is only known for passes of the same length, or a multiple of
//! it, so any other wakes them all. For `dense`, the tiles fill a rectangle and none sleeps.
//!
//! A [`TileStepper`] decides what a tile is made of: planes of [`bits`] where the vector kernel can run the rule, and
//! otherwise [`bytes`]. A margin beyond a joined edge is filled in from elsewhere ([`edges`]).

mod bits;
mod bytes;
mod edges;
mod grid;
mod stepper;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{
    Engine, EngineKind, Fuel, NO_TILE, PopulationLog, Setup, Workload, at_most, check_span, workers,
};
use crate::Result;
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{
    CellTotals, Cells, CellsBuilder, LeafTotals, StateLeaf, StatesBuilder, TREE_BYTES_PER_LEAF,
};
use crate::kernel::prefetch;
use crate::topology::Seams;
use bits::BitStepper;
use bytes::ByteStepper;
use edges::{EdgePiece, GridPlace, StateEdges};
use grid::{AwakeTile, StateGrid, StateTile};
use stepper::{Geometry, LoadedTile, PartMask, PartsAround, StatePass, TileStepper};

/// The fuel that makes a pass worth another thread.
const NANOS_PER_THREAD: u64 = 10_000;
const NANOS_PER_PASS: u64 = 60;
const NANOS_PER_NEW_TILE: u64 = 400;
const NANOS_PER_PIECE: u64 = 25;
const SHARES_PER_THREAD: usize = 8;

pub fn start(kind: EngineKind, cells: &Cells, setup: &Setup) -> Result<Box<dyn Engine>> {
    Ok(match BitStepper::new(cells, setup) {
        Some(bits) => Box::new(StateTiles::new(kind, cells, setup, bits)?),
        None => Box::new(StateTiles::new(kind, cells, setup, ByteStepper::new(setup))?),
    })
}

fn geometry_for(cells: &Cells, setup: &Setup) -> Geometry {
    BitStepper::new(cells, setup).map_or_else(|| ByteStepper::new(setup).geometry(), |bits| bits.geometry())
}

pub fn check_load(kind: EngineKind, cells: &Cells, setup: &Setup) -> Result<()> {
    check_span(cells, kind)?;
    let geometry @ Geometry { size: [width, height], .. } = geometry_for(cells, setup);
    let board =
        cells.bounds().map(|bounds| setup.topology.area(bounds)).filter(|_| kind == EngineKind::Dense);
    let tiles = match board {
        Some(board) => {
            u128::try_from((board.width / width + 1u8) * (board.height / height + 1u8)).unwrap_or(u128::MAX)
        }
        None => (cells.leaf_count() / (width * height / 256) as u64).into(),
    };
    check_memory(kind, setup, &geometry, tiles)
}

/// Fails unless there is room for so many tiles to be awake, and for a snapshot of them.
fn check_memory(kind: EngineKind, setup: &Setup, geometry: &Geometry, tiles: u128) -> Result<()> {
    let trees = setup.rule.tree_count();
    let leaf_bytes = TREE_BYTES_PER_LEAF + CellsBuilder::BYTES_PER_LEAF / 2;
    let each = 2 * geometry.tile_bytes
        + BYTES_PER_RECORD
        + geometry.size[0] * geometry.size[1] / 256 * trees * leaf_bytes;
    let bytes = tiles.saturating_mul(each as u128).saturating_add(geometry.working_bytes as u128);
    setup.check_memory(bytes, format_args!("the {kind} engine"))
}

/// The bytes that are kept for a tile besides its cells, with room for the lists to double.
const BYTES_PER_RECORD: usize = 2 * size_of::<StateTile<u8>>() + hash_entry_bytes::<(GridPlace, u32)>();

fn longest_pass(geometry: &Geometry, setup: &Setup) -> u32 {
    if setup.topology.seams() == Seams::Twisted { 1 } else { geometry.longest_pass }
}

fn threads_for(nanos: u64, setup: &Setup) -> usize {
    setup.threads.min((nanos / NANOS_PER_THREAD) as usize).max(1)
}

/// Returns the fuel that a generation takes for 512 busy cells, which is their [`Workload::kernel_cost`].
fn block_nanos(geometry: &Geometry, setup: &Setup) -> u64 {
    let nanos = geometry.pass_nanos / u64::from(longest_pass(geometry, setup)) + geometry.generation_nanos;
    nanos * 512 / (geometry.size[0] * geometry.size[1]) as u64
}

/// Guesses the workload of cells that have not been run.
pub fn guess_workload(cells: &Cells, setup: &Setup) -> Workload {
    Workload::of_cells(cells, block_nanos(&geometry_for(cells, setup), setup))
}

/// Returns the fuel that a generation would take on `tiles`.
pub fn estimate(work: &Workload) -> f64 {
    NANOS_PER_PASS as f64 + work.span[0] * work.span[1] * work.busy_share / 512.0 * work.kernel_cost as f64
}

/// A tile's next cells, and where they differ from the present ones.
struct NextCells<Word> {
    next: Box<[Word]>,
    changes: PartsAround,
}

/// The engine that serves as `tiles` and as `dense` for many states.
struct StateTiles<S: TileStepper> {
    kind: EngineKind,
    /// The setup, whose `odd` follows the current generation.
    setup: Setup,
    geometry: Geometry,
    /// Where the first cell of tile (0, 0) is on the plane.
    anchor: [BigInt; 2],
    grid: StateGrid<S::Word>,
    /// A stepper for each thread.
    steppers: Vec<S>,
    /// The tiles of the latest pass.
    stepped: Vec<AwakeTile>,
    outputs: Vec<NextCells<S::Word>>,
    /// The generations after which the sleeping tiles are known to be the same, if any are.
    period: Option<u32>,
    /// The number of tiles at which idle ones are next looked for.
    tidy_at: usize,
    /// The live cells of the tiles whose population is known.
    counted: u64,
    /// The tiles whose population is not known.
    uncounted: Vec<u32>,
}

impl<S: TileStepper> StateTiles<S> {
    fn new(kind: EngineKind, cells: &Cells, setup: &Setup, stepper: S) -> Result<Self> {
        check_load(kind, cells, setup)?;
        let (geometry, (x, y)) = (stepper.geometry(), cells.origin());
        let anchor = [x.clone(), y.clone()];
        let mut engine = Self {
            kind,
            setup: setup.clone(),
            geometry,
            grid: StateGrid::new(StateEdges::new(setup.topology, &anchor, &geometry), geometry.words),
            anchor,
            steppers: vec![stepper],
            stepped: Vec::new(),
            outputs: Vec::new(),
            period: None,
            tidy_at: 0,
            counted: 0,
            uncounted: Vec::new(),
        };
        let mut fits = Ok(());
        cells.trees().for_each_leaf(cells.level(), (0, 0), &mut |(column, row), leaf| {
            if fits.is_ok() {
                let [across, down] = [0, 1].map(|axis| [column, row][axis] as u64 * 16);
                let [width, height] = geometry.size.map(|side| side as u64);
                let tile = engine.grid.tile_at([(across / width) as i64, (down / height) as i64]);
                let place = [(across % width) as usize, (down % height) as usize];
                engine.steppers[0].put_leaf(&mut engine.grid.tiles[tile as usize].cells, place, leaf);
                engine.forget_count(tile);
                fits = engine.check_memory(engine.grid.tiles.len() as u128);
            }
        });
        fits.map(|()| engine)
    }

    fn check_memory(&self, tiles: u128) -> Result<()> {
        check_memory(self.kind, &self.setup, &self.geometry, tiles)
    }

    fn forget_count(&mut self, tile: u32) {
        if let Some(population) = self.grid.tiles[tile as usize].population.take() {
            self.counted -= u64::from(population);
            self.uncounted.push(tile);
        }
    }

    fn count(&mut self) -> u64 {
        for tile in self.uncounted.drain(..) {
            let population = self.steppers[0].population(self.grid.cells(tile));
            self.grid.tiles[tile as usize].population = Some(population as u32);
            self.counted += population;
        }
        self.counted
    }

    fn for_each_leaf(&self, mut visit: impl FnMut((i64, i64), &StateLeaf)) {
        let [columns, rows] = self.geometry.size.map(|side| side / 16);
        for StateTile { cells, place: [left, top], .. } in &self.grid.tiles[1..] {
            for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
                let place = (left * columns as i64 + column as i64, top * rows as i64 + row as i64);
                visit(place, &self.steppers[0].leaf(cells, [column * 16, row * 16]));
            }
        }
    }

    /// Wakes whatever a pass of this length may change.
    fn wake_for(&mut self, generations: u32) -> Result<()> {
        if !self.period.is_some_and(|period| generations.is_multiple_of(period)) {
            for tile in 1..self.grid.tiles.len() as u32 {
                let occupied = self.steppers[0].occupied(self.grid.cells(tile), self.grid.cells(NO_TILE));
                self.grid.wake_around(tile, &occupied);
                self.check_memory(self.grid.tiles.len() as u128)?;
            }
        }
        if self.kind == EngineKind::Dense {
            let sides = [self.setup.topology.width(), self.setup.topology.height()];
            let [columns, rows] = [0, 1].map(|axis| {
                sides[axis].map_or(self.grid.hull[axis].clone(), |_| self.grid.edges.places(axis))
            });
            self.check_memory((columns.end - columns.start) as u128 * (rows.end - rows.start) as u128)?;
            for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
                let tile = self.grid.tile_at(place);
                self.grid.wake(tile, PartMask::MAX);
            }
        }
        self.check_memory(self.grid.tiles.len() as u128)
    }

    /// Returns the fuel that one thread would spend on some tiles.
    fn stepping_nanos(&self, tiles: usize, generations: u32) -> u64 {
        tiles as u64 * (self.geometry.pass_nanos + self.geometry.generation_nanos * u64::from(generations))
    }

    /// Works out the next cells of the `stepped` tiles, and returns the fuel that took.
    fn step_tiles(&mut self, pass: StatePass) -> u64 {
        let Self { grid, stepped, .. } = &*self;
        let edges = stepped.iter().filter_map(|awake| grid.tiles[awake.tile as usize].edge.as_ref());
        let pieces: usize = edges.map(|edge| edge.pieces.len()).sum();
        let mut nanos =
            self.stepping_nanos(stepped.len(), pass.generations) + pieces as u64 * NANOS_PER_PIECE;
        if self.geometry.skips_parts {
            let asleep: u64 = stepped.iter().map(|awake| u64::from(awake.parts.count_zeros())).sum();
            nanos -= asleep * self.geometry.generation_nanos / u64::from(PartMask::BITS);
        }
        let affordable = 1 + self.setup.memory / 8 / self.geometry.working_bytes;
        let threads = threads_for(nanos, &self.setup).min(stepped.len().max(1)).min(affordable);
        while self.steppers.len() < threads {
            self.steppers.push(self.steppers[0].another());
        }
        let Self { grid, stepped, outputs, steppers, .. } = self;
        let new_output = || NextCells { next: grid.cells(NO_TILE).into(), changes: [0; 9] };
        outputs.resize_with(outputs.len().max(stepped.len()), new_output);
        let share = stepped.len().div_ceil(if threads == 1 { 1 } else { threads * SHARES_PER_THREAD }).max(1);
        let jobs = stepped.chunks(share).zip(outputs.chunks_mut(share));
        workers::run_all(&mut steppers[..threads], jobs, |stepper, (tiles, outputs)| {
            for (index, (&AwakeTile { tile, parts }, output)) in tiles.iter().zip(outputs).enumerate() {
                let tile = &grid.tiles[tile as usize];
                stepper.load(std::array::from_fn(|at| grid.cells(tile.around[at])));
                for EdgePiece { source, piece } in tile.edge.iter().flat_map(|edge| &edge.pieces) {
                    stepper.load_piece(grid.cells(grid.find(*source)), piece);
                }
                // Of a following tile's neighbours, only the last is new to the cache.
                let new_at = |ahead: usize| {
                    tiles
                        .get(index + ahead)
                        .map_or(NO_TILE, |awake| grid.tiles[awake.tile as usize].around[8])
                };
                prefetch(&grid.tiles[new_at(2) as usize]);
                let upcoming = grid.cells(new_at(1));
                let on_board = tile.edge.as_ref().map(|edge| &edge.on_board);
                let loaded = LoadedTile { parts, on_board, old: &tile.cells, upcoming };
                output.changes = stepper.step(pass, loaded, &mut output.next);
            }
        });
        nanos * 2 / (threads as u64 + 1)
    }

    /// Takes so many generations at once, and returns the fuel that took.
    fn pass(&mut self, generations: u32) -> Result<u64> {
        let old_tiles = self.grid.tiles.len();
        self.wake_for(generations)?;
        self.grid.take_awake(&mut self.stepped);
        let has_walls = self.setup.topology.seams() == Seams::Walls;
        let nanos = self.step_tiles(StatePass { generations, odd: self.setup.odd, has_walls });
        for index in 0..self.stepped.len() {
            let (tile, NextCells { next, changes }) = (self.stepped[index].tile, &mut self.outputs[index]);
            if changes[4] != 0 {
                std::mem::swap(&mut self.grid.tiles[tile as usize].cells, next);
                self.grid.wake_around(tile, changes);
                self.forget_count(tile);
            }
        }
        let is_odd = generations % 2 == 1;
        self.setup.odd ^= is_odd;
        self.period = Some(generations).filter(|_| !(is_odd && self.setup.rule.strobes()));
        let new_tiles = self.grid.tiles.len() - old_tiles;
        if self.kind == EngineKind::Tiles && self.grid.tiles.len() >= self.tidy_at {
            self.count();
            self.grid.drop_idle_tiles();
            self.tidy_at = self.grid.tiles.len() * 2 + 16;
        }
        Ok(NANOS_PER_PASS + nanos + new_tiles as u64 * NANOS_PER_NEW_TILE)
    }
}

impl<S: TileStepper> Engine for StateTiles<S> {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        let longest = if log.is_some() { 1 } else { longest_pass(&self.geometry, &self.setup) };
        let threads =
            |this: &Self| threads_for(this.stepping_nanos(this.grid.awake.len(), longest), &this.setup);
        while !remaining.is_zero() && !fuel.is_spent() {
            let wanted = threads(self);
            workers::in_pool(wanted, || -> Result<()> {
                while !remaining.is_zero() && !fuel.is_spent() && (wanted > 1 || threads(self) == 1) {
                    let is_asleep = self.grid.awake.is_empty() && self.kind == EngineKind::Tiles;
                    if let Some(period) = self.period.filter(|_| is_asleep && log.is_none()) {
                        *remaining %= period;
                    }
                    let generations @ 1.. = at_most(remaining, longest.into()) as u32 else { break };
                    fuel.burn(self.pass(generations)?);
                    *remaining -= generations;
                    log.iter_mut().for_each(|list| list.push(self.count()));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Cells {
        let mut builder = StatesBuilder::default();
        self.for_each_leaf(|place, leaf| builder.add_leaf(place, leaf));
        builder.build().translated(&self.anchor[0], &self.anchor[1])
    }

    fn population(&mut self) -> BigUint {
        self.count().into()
    }

    fn totals(&mut self) -> Option<CellTotals> {
        let mut totals = LeafTotals::new(self.setup.rule.tree_count() - 1, self.setup.rule.is_marked());
        self.for_each_leaf(|place, leaf| totals.add_leaf(place, leaf));
        Some(totals.finish(&self.anchor))
    }

    fn workload(&self) -> Option<Workload> {
        let [columns, rows] = self.grid.hull.each_ref().map(|places| (places.end - places.start) as f64);
        let [width, height] = self.geometry.size;
        Some(Workload {
            span: [columns * width as f64, rows * height as f64],
            busy_share: self.grid.awake.len() as f64 / (columns * rows).max(1.0),
            kernel_cost: block_nanos(&self.geometry, &self.setup),
            is_counting: false,
        })
    }

    fn kind(&self) -> EngineKind {
        self.kind
    }

    fn memory(&self) -> usize {
        let tiles = self.grid.tiles.len();
        (tiles + self.outputs.len()) * self.geometry.tile_bytes
            + tiles * BYTES_PER_RECORD
            + self.grid.edge_bytes
            + self.steppers.len() * self.geometry.working_bytes
    }
}
