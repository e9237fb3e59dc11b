//! The infinite plane as small tiles, of which only the busy ones are stepped.
//!
//! A pass takes each waking tile four generations on. If it comes out as it went in, as empty space, still lifes
//! and blinkers do, it sleeps until a neighbour changes near their common edge. Tiles are made as life
//! approaches them and dropped once it has left. Spaceships that escape need none ([`fleet`]).
//!
//! There are two copies of every tile, and passes read one and write the other in turn. A tile sleeps only after
//! a pass that left both equal, so sleeping costs nothing. The stored generation moves four at a time; the up to
//! three generations in between are worked out when someone looks.

mod area;
mod changes;
mod fleet;
mod grid;
mod links;
#[cfg(test)]
mod tests;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::prefetch::prefetch;
use super::{Engine, EngineKind, Fuel, Setup, at_most, check_span, workers};
use crate::Result;
use crate::kernel::{self, Kernel, Lanes, TILE_MARGIN, Tile};
use crate::pattern::{Pattern, PatternBuilder, TREE_BYTES_PER_LEAF};
use area::{HEIGHT, Place, WIDTH};
use changes::ChangedLanes;
use fleet::Fleet;
use grid::{BYTES_PER_TILE, Grid};
use links::{Links, VOID};

/// Where a loaded pattern's corner goes: on the grid of leaves, and so that a small one starts in one row of tiles.
const CORNER: (i64, i64) = (16, 16);
/// The fuel that makes a pass worth another thread.
const NANOS_PER_THREAD: u64 = 5000;
const SHARES_PER_THREAD: usize = 12;
/// What a full tile comes to while it is copied into a `Pattern`, which the memory limit must leave room for.
const SNAPSHOT_BYTES_PER_TILE: usize =
    (TREE_BYTES_PER_LEAF + PatternBuilder::BYTES_PER_LEAF) * (WIDTH * HEIGHT) as usize / (16 * 16);

pub struct Tiles {
    setup: Setup,
    /// Where the corner of tile (0, 0) is on the plane.
    anchor: (BigInt, BigInt),
    grid: Grid,
    fleet: Fleet,
    /// Generations that have passed since the stored one.
    lag: u32,
    /// The tiles to step in the next pass, in order.
    awake: Vec<u32>,
    workers: Vec<Worker>,
}

struct Worker {
    kernel: Box<dyn Kernel>,
    changes: ChangedLanes,
    /// Tiles that changed next to a place that has no tile.
    frontier: Vec<(usize, Lanes)>,
}

impl Worker {
    fn new(setup: &Setup) -> Self {
        let kernel = kernel::for_rule(setup.rule, setup.vectors);
        Self { kernel, changes: ChangedLanes::default(), frontier: Vec::new() }
    }

    /// Steps the given tiles into `next`, which begins with the first of them.
    fn step(&mut self, awake: &[u32], now: (&[Tile], &[Links], &ChangedLanes), next: &mut [Tile], odd: bool) {
        let (tiles, links, changes) = now;
        self.changes.fit(tiles.len());
        for (done, index) in (1..).zip(awake.iter().map(|&index| index as usize)) {
            if let Some(&soon) = awake.get(done + 1) {
                prefetch(&tiles[soon as usize]);
                prefetch(&next[(soon - awake[0]) as usize]);
            }
            let (links, output) = (&links[index], &mut next[index - awake[0] as usize]);
            let changed = self.kernel.step_tile(
                &links.surroundings(tiles, changes.of(index)),
                output,
                TILE_MARGIN,
                odd,
            );
            if self.changes.spread(links, changed) {
                self.frontier.push((index, changed));
            }
        }
    }
}

impl Tiles {
    pub fn new(pattern: &Pattern, setup: Setup) -> Result<Self> {
        let (anchor, grid) = Default::default();
        let fleet = Fleet::new(setup.rule, setup.odd);
        let mut tiles = Self {
            setup,
            anchor,
            grid,
            fleet,
            lag: 0,
            awake: Vec::new(),
            workers: vec![Worker::new(&setup)],
        };
        tiles.restart(pattern)?;
        Ok(tiles)
    }

    /// Loads another pattern, at a generation of the same parity as the first.
    pub fn restart(&mut self, pattern: &Pattern) -> Result<()> {
        let Self { setup, grid, .. } = self;
        check_load(pattern, setup)?;
        grid.clear();
        self.fleet.clear();
        let mut fits = Ok(());
        pattern.root().for_each_leaf(pattern.level(), &mut |column, row, leaf| {
            if fits.is_ok() {
                draw_leaf(grid, column * 16 + CORNER.0, row * 16 + CORNER.1, leaf);
                fits = afford(setup, grid.len() as u64);
            }
        });
        fits?;
        grid.wake_all(|tiles| afford(setup, tiles as u64))?;
        self.anchor = (pattern.origin().0 - CORNER.0, pattern.origin().1 - CORNER.1);
        self.grid.changes.list_awake(&mut self.awake);
        self.lag = 0;
        Ok(())
    }

    /// Advances by a multiple of four generations, for callers to whom slices and big integers are too slow.
    #[cfg(feature = "cli")]
    pub fn take_passes(&mut self, generations: u64) -> Result<()> {
        debug_assert!(generations.is_multiple_of(TILE_MARGIN.into()));
        (0..generations / u64::from(TILE_MARGIN)).try_for_each(|_| self.pass().map(drop))
    }

    pub fn count(&mut self) -> u64 {
        let mut population = self.fleet.population(self.lag);
        if self.lag == 0 {
            return population + self.workers[0].kernel.count(&self.grid.now);
        }
        self.for_each_tile(|_, tile, kernel| population += kernel.count(std::slice::from_ref(tile)));
        population
    }

    /// Visits the live cells in no particular order, measured from the corner of the pattern that was loaded.
    #[cfg(feature = "cli")]
    pub fn for_each_cell(&mut self, mut visit: impl FnMut(i64, i64)) {
        self.for_each_tile(|(column, row), tile, _| {
            let (left, top) = (column * WIDTH - CORNER.0, row * HEIGHT - CORNER.1);
            tile.for_each_cell(|x, y| visit(left + x as i64, top + y as i64));
        });
        self.fleet.cells(self.lag).for_each(|(x, y)| visit(x - CORNER.0, y - CORNER.1));
    }

    fn nanos_per_tile(&self) -> u64 {
        35 + 20 * self.workers[0].kernel.cost()
    }

    fn threads(&self) -> usize {
        self.setup
            .threads
            .min((self.awake.len() as u64 * self.nanos_per_tile() / NANOS_PER_THREAD) as usize)
            .max(1)
    }

    /// Stops early if more threads become worthwhile.
    fn advance_with_same_threads(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        let is_shared = self.threads() > 1;
        while !remaining.is_zero() && !fuel.is_spent() && (is_shared || self.threads() == 1) {
            if self.awake.is_empty() && self.fleet.is_empty() {
                self.lag = (self.lag + at_most(&(&*remaining % TILE_MARGIN), 3) as u32) % TILE_MARGIN;
                remaining.set_zero();
                break;
            }
            let generations = at_most(remaining, (TILE_MARGIN - self.lag).into()) as u32;
            if self.lag + generations == TILE_MARGIN {
                fuel.burn(self.pass()?);
            }
            self.lag = (self.lag + generations) % TILE_MARGIN;
            *remaining -= generations;
        }
        Ok(())
    }

    /// Takes the stored generation four further, and returns the fuel that cost.
    fn pass(&mut self) -> Result<u64> {
        afford(&self.setup, self.grid.len() as u64)?;
        debug_assert!(
            self.awake.is_sorted() && self.awake.first() != Some(&VOID),
            "shares are split by number"
        );
        let threads = self.threads();
        while self.workers.len() < threads {
            self.workers.push(Worker::new(&self.setup));
        }
        let Grid { now, next, links, changes, .. } = &mut self.grid;
        let (odd, busy, mut rest) = (self.setup.odd, self.awake.len(), next.as_mut_slice());
        let shares = if threads == 1 { 1 } else { threads * SHARES_PER_THREAD };
        // From the back, each share can take all the tiles from its first on.
        let jobs = self.awake.rchunks(busy.div_ceil(shares).max(1));
        let jobs = jobs.map(|share| (share, rest.split_off_mut(share[0] as usize..).unwrap_or_default()));
        workers::run_all(&mut self.workers[..threads], jobs, |worker, (share, output)| {
            worker.step(share, (now, links, changes), output, odd);
        });
        std::mem::swap(now, next);
        changes.clear();
        for worker in &mut self.workers[..threads] {
            self.grid.changes.absorb(&mut worker.changes);
            for (index, changed) in worker.frontier.drain(..) {
                self.grid.extend_from(index, changed);
            }
        }
        self.grid.drop_idle_tiles_when_due();
        self.fleet.follow(&mut self.grid, TILE_MARGIN, busy as u64);
        self.grid.changes.list_awake(&mut self.awake);
        Ok(50 + self.grid.len() as u64 / 16 + busy as u64 * self.nanos_per_tile() * 2 / (threads as u64 + 1))
    }

    /// Visits every tile as it is in the current generation.
    fn for_each_tile(&mut self, mut visit: impl FnMut(Place, &Tile, &dyn Kernel)) {
        let (mut later, kernel) = (Tile::default(), self.workers[0].kernel.as_mut());
        for ((place, links), stored) in
            self.grid.places.iter().zip(&self.grid.links).zip(&self.grid.now).skip(1)
        {
            if self.lag > 0 {
                kernel.step_tile(
                    &links.surroundings(&self.grid.now, u16::MAX),
                    &mut later,
                    self.lag,
                    self.setup.odd,
                );
            }
            visit(*place, if self.lag > 0 { &later } else { stored }, kernel);
        }
    }
}

pub fn check_load(pattern: &Pattern, setup: &Setup) -> Result<()> {
    check_span(pattern, EngineKind::Tiles)?;
    // No tile overlaps more than eight leaves, so this is checked on the tree, before anything is unpacked.
    afford(setup, pattern.leaf_count() / 8)
}

fn afford(setup: &Setup, tiles: u64) -> Result<()> {
    setup.afford(u128::from(tiles) * (BYTES_PER_TILE + SNAPSHOT_BYTES_PER_TILE) as u128, "the tiles engine")
}

/// Splits `length` cells from `start` on at the multiples of `size`: each piece's index, offset there, and cells.
fn pieces(
    start: i64,
    length: i64,
    size: i64,
) -> impl Iterator<Item = (i64, usize, std::ops::Range<usize>)> + Clone {
    (start.div_euclid(size)..=(start + length - 1).div_euclid(size)).map(move |index| {
        let (from, to) = (start.max(index * size), (start + length).min((index + 1) * size));
        (index, (from - index * size) as usize, (from - start) as usize..(to - start) as usize)
    })
}

fn draw_leaf(grid: &mut Grid, x: i64, y: i64, leaf: &[u16; 16]) {
    for (row, top, rows) in pieces(y, 16, HEIGHT) {
        for (column, left, columns) in pieces(x, 16, WIDTH) {
            let index = grid.tile_at((column, row));
            for (y, &cells) in (top..).zip(&leaf[rows.clone()]) {
                grid.now[index].toggle_in_row(y, u32::from(cells) >> columns.start << left);
            }
        }
    }
}

fn draw_tile(builder: &mut PatternBuilder, (column, row): Place, tile: &Tile) {
    for (leaf_row, top, rows) in pieces(row * HEIGHT, HEIGHT, 16) {
        if rows.clone().all(|y| tile.row(y) == 0) {
            continue;
        }
        for (leaf_column, left, columns) in pieces(column * WIDTH, WIDTH, 16) {
            for (cells, y) in builder.leaf_at((leaf_column, leaf_row))[top..].iter_mut().zip(rows.clone()) {
                *cells |= (tile.row(y) >> columns.start << left) as u16;
            }
        }
    }
}

impl Engine for Tiles {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            workers::among(self.threads(), || self.advance_with_same_threads(remaining, fuel))?;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        let mut builder = PatternBuilder::default();
        self.for_each_tile(|place, tile, _| draw_tile(&mut builder, place, tile));
        self.fleet.cells(self.lag).for_each(|(x, y)| builder.add_cell(x, y));
        builder.build().translated(&self.anchor.0, &self.anchor.1)
    }

    fn population(&mut self) -> BigUint {
        self.count().into()
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn memory(&self) -> usize {
        self.grid.len() * BYTES_PER_TILE
    }
}
