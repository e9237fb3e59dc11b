//! The tiles engine: any grid as small tiles, of which only the busy ones are stepped.
//!
//! A pass takes each waking tile four generations on. If it comes out as it went in, as empty space, still lifes and
//! blinkers do, it sleeps until a neighbour changes near their common edge. Tiles are made as life approaches them and
//! dropped once it has left. Spaceships that escape need none ([`escaped`]). Tiles at the edges of a board take more
//! care ([`edge_pass`]).
//!
//! There are two copies of every tile, and passes read one and write the other in turn. A tile sleeps only after
//! a pass that left both equal, so sleeping costs nothing. The stored generation moves four at a time; the up to
//! three generations in between are worked out when someone looks.

mod area;
mod changes;
mod convert;
mod cost;
mod counts;
mod edge_pass;
mod edges;
mod escaped;
mod grid;
#[cfg(test)]
mod tests;
mod worker;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{
    Engine, EngineKind, Fuel, Implementation, NO_TILE, PopulationLog, Setup, Workload, at_most, check_span,
    workers,
};
use crate::Result;
use crate::cells::{self, Cells, CellsBuilder, Rect, TREE_BYTES_PER_LEAF};
use crate::kernel::{Kernel, TILE_MARGIN, Tile};
use crate::rule::BitRule;
use area::{HEIGHT, TilePlace, WIDTH};
use convert::{draw_leaf, draw_tile};
pub use cost::estimate;
use cost::{NANOS_PER_NEW_TILE, nanos_per_edge_tile, nanos_per_pass, nanos_per_tile, threads_for};
use counts::{PassTotals, TileCounts};
use edge_pass::EdgeTile;
use edges::TileEdges;
use escaped::EscapedShips;
use grid::{BYTES_PER_TILE, TileGrid};
use worker::{PassInput, TileWorker};

/// Where a loaded pattern's corner goes: on the grid of leaves, and so that a small one starts in one row of tiles.
const CORNER: (i64, i64) = (16, 16);
const SHARES_PER_THREAD: usize = 12;
/// The bytes that a full tile takes while it is copied into a `Cells`, which the memory limit must leave room for.
const SNAPSHOT_BYTES_PER_TILE: usize =
    (TREE_BYTES_PER_LEAF + CellsBuilder::BYTES_PER_LEAF) * (WIDTH * HEIGHT) as usize / (16 * 16);

/// The tiles engine for two states.
pub struct Tiles {
    /// The setup, whose `odd` stays true of the stored generation, since that moves four at a time.
    setup: Setup,
    phases: [BitRule; 2],
    /// Where the corner of tile (0, 0) is on the plane.
    anchor: (BigInt, BigInt),
    grid: TileGrid,
    escaped: EscapedShips,
    /// The generations that have passed since the stored one.
    lag: u32,
    /// The tiles to step in the next pass, in order.
    awake: Vec<u32>,
    /// The next pass of the tiles at the edges, once it has been worked out.
    edge_pass: Option<Vec<EdgeTile>>,
    workers: Vec<TileWorker>,
}

/// The work that a pass took, and the populations that it found.
struct PassOutcome {
    /// The number of tiles stepped that are clear of the edges.
    inner: usize,
    /// The number of tiles stepped at the edges.
    at_edges: usize,
    /// The fuel for new tiles and for escaped ships.
    upkeep: usize,
    /// The populations, if every generation is counted.
    totals: PassTotals,
}

impl Tiles {
    /// Loads cells, unless they are too wide or take too much memory. The caller must ensure that
    /// [`Implementation::Tiles`] serves the rule.
    pub fn new(cells: &Cells, setup: Setup) -> Result<Self> {
        let Implementation::Tiles(phases) = EngineKind::Tiles.implementation(&setup.rule)? else {
            unreachable!("other rules go to the state tiles")
        };
        let (anchor, grid, awake) = Default::default();
        let (escaped, workers) =
            (EscapedShips::new(phases, setup.odd), vec![TileWorker::new(phases, setup.vectors)]);
        let mut tiles =
            Self { setup, phases, anchor, grid, escaped, lag: 0, awake, edge_pass: None, workers };
        tiles.restart(cells)?;
        Ok(tiles)
    }

    /// Loads other cells, at a generation of the same parity as the first.
    pub fn restart(&mut self, cells: &Cells) -> Result<()> {
        let Self { setup, grid, .. } = self;
        check_load(cells, setup)?;
        self.anchor = (cells.origin().0 - CORNER.0, cells.origin().1 - CORNER.1);
        grid.clear(TileEdges::new(setup.topology, &self.anchor));
        self.escaped.clear();
        let mut fits = Ok(());
        cells.root().for_each_leaf(cells.level(), &mut |column, row, leaf| {
            if fits.is_ok() {
                draw_leaf(grid, column * 16 + CORNER.0, row * 16 + CORNER.1, leaf);
                fits = check_memory(setup, grid.len() as u64);
            }
        });
        fits?;
        grid.wake_all(|tiles| check_memory(setup, tiles as u64))?;
        self.grid.changes.list_awake(&mut self.awake);
        (self.lag, self.edge_pass) = (0, None);
        Ok(())
    }

    /// Advances by a multiple of four generations, for callers to whom slices and big integers are too slow.
    pub fn take_passes(&mut self, generations: u64) -> Result<()> {
        debug_assert!(generations.is_multiple_of(TILE_MARGIN.into()) && self.grid.counts.is_none());
        (0..generations / u64::from(TILE_MARGIN)).try_for_each(|_| self.pass(1).map(drop))
    }

    pub fn count(&mut self) -> u64 {
        let mut population = self.escaped.population(self.lag);
        if self.lag == 0 {
            return population + self.workers[0].kernel.count(&self.grid.now);
        }
        self.for_each_tile(|_, tile, kernel| population += kernel.count(std::slice::from_ref(tile)));
        population
    }

    /// Visits the live cells in no particular order, measured from the corner of the pattern that was loaded.
    pub fn for_each_cell(&mut self, mut visit: impl FnMut(i64, i64)) {
        self.for_each_tile(|(column, row), tile, _| {
            let (left, top) = (column * WIDTH - CORNER.0, row * HEIGHT - CORNER.1);
            tile.for_each_cell(|x, y| visit(left + x as i64, top + y as i64));
        });
        self.escaped.cells(self.lag).for_each(|(x, y)| visit(x - CORNER.0, y - CORNER.1));
    }

    /// Returns the fuel that one thread would spend on so many tiles.
    fn stepping_nanos(&self, tiles: usize) -> f64 {
        tiles as f64 * nanos_per_tile(self.workers[0].kernel.cost(), self.grid.counts.is_some())
    }

    fn threads(&self) -> usize {
        threads_for(self.stepping_nanos(self.awake.len()), &self.setup)
    }

    /// Advances like [`Engine::advance`] with the threads at hand, and stops early if more become worthwhile.
    fn run(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        let is_shared = self.threads() > 1;
        while !remaining.is_zero() && !fuel.is_spent() && (is_shared || self.threads() == 1) {
            if self.awake.is_empty() && self.escaped.is_empty() && log.is_none() {
                self.lag = (self.lag + at_most(&(&*remaining % TILE_MARGIN), 3) as u32) % TILE_MARGIN;
                remaining.set_zero();
                break;
            }
            if self.awake.is_empty() && log.is_none() {
                *remaining -= self.escaped.fly_alone(remaining);
            }
            let mut generations = at_most(remaining, (TILE_MARGIN - self.lag).into()) as u32;
            if self.lag + generations == TILE_MARGIN {
                let PassOutcome { inner, at_edges, upkeep, totals } = self.pass(self.threads())?;
                let (cost, stepping) = (self.workers[0].kernel.cost(), self.stepping_nanos(inner));
                let edges = at_edges as f64 * nanos_per_edge_tile(cost);
                fuel.burn(
                    (nanos_per_pass(self.grid.len() as f64, stepping, &self.setup) + edges) as u64
                        + upkeep as u64,
                );
                log.iter_mut().for_each(|list| list.extend(&totals[self.lag as usize..]));
                self.lag = 0;
            } else if let Some(list) = &mut log {
                (generations, self.lag) = (1, self.lag + 1);
                list.push(self.count());
            } else {
                self.lag += generations;
            }
            *remaining -= generations;
        }
        Ok(())
    }

    /// Takes the stored generation four further.
    #[inline]
    fn pass(&mut self, threads: usize) -> Result<PassOutcome> {
        let old_tiles = self.grid.len();
        check_memory(&self.setup, old_tiles as u64)?;
        let mut at_edges = Vec::new();
        if self.grid.edges.is_some() {
            self.look_ahead_at_edges();
            at_edges = self.edge_pass.take().unwrap_or_default();
        }
        if !at_edges.is_empty() {
            self.awake.retain(|&index| !self.grid.is_at_edge(index as usize));
        }
        let inner = self.awake.len();
        self.step_inner_tiles(threads);
        let (grid, kernel) = (&mut self.grid, &self.workers[0].kernel);
        for EdgeTile { index, cells, populations, .. } in &at_edges {
            let changed = kernel.unpad(cells, &grid.next[*index], &mut grid.now[*index]);
            grid.extend_from(*index, changed);
            grid.counts.iter_mut().for_each(|counts| counts.set(*index, *populations));
        }
        let totals =
            grid.counts.as_ref().map(|counts| self.escaped.added_to(counts.totals)).unwrap_or_default();
        let (new_tiles, busy) = (grid.len() - old_tiles, (inner + at_edges.len()) as u64);
        grid.drop_idle_tiles_when_due();
        let upkeep = new_tiles * NANOS_PER_NEW_TILE
            + self.escaped.follow(grid, TILE_MARGIN, busy * kernel.cost().div_ceil(4));
        grid.changes.list_awake(&mut self.awake);
        Ok(PassOutcome { inner, at_edges: at_edges.len(), upkeep, totals })
    }

    fn look_ahead_at_edges(&mut self) {
        let (grid, kernel) = (&mut self.grid, self.workers[0].kernel.as_mut());
        self.edge_pass
            .get_or_insert_with(|| edge_pass::look_ahead(grid, &self.awake, kernel, self.setup.odd));
    }

    /// Steps the tiles listed as awake, and has the two copies trade places.
    fn step_inner_tiles(&mut self, threads: usize) {
        debug_assert!(
            self.awake.is_sorted() && self.awake.first() != Some(&NO_TILE),
            "shares are split by number"
        );
        while self.workers.len() < threads {
            self.workers.push(TileWorker::new(self.phases, self.setup.vectors));
        }
        let TileGrid { now, next, links, changes, counts, .. } = &mut self.grid;
        let pass =
            PassInput { tiles: now, links, changes, odd: self.setup.odd, is_counting: counts.is_some() };
        if threads == 1 {
            self.workers[0].step(&self.awake, pass, 0, next);
        } else {
            // From the back, each share can take all the tiles from its first on.
            let (share, mut rest) =
                (self.awake.len().div_ceil(threads * SHARES_PER_THREAD), next.as_mut_slice());
            let jobs = self.awake.rchunks(share.max(1));
            let jobs = jobs.map(|share| (share, rest.split_off_mut(share[0] as usize..).unwrap_or_default()));
            workers::run_all(&mut self.workers[..threads], jobs, |worker, (share, output)| {
                worker.step(share, pass, share[0] as usize, output);
            });
        }
        std::mem::swap(now, next);
        let (first, others) = self.workers[..threads].split_at_mut(1);
        changes.replace_with(&mut first[0].changes);
        others.iter_mut().for_each(|worker| changes.absorb(&mut worker.changes));
        for worker in &mut self.workers[..threads] {
            for (index, changed) in worker.frontier.drain(..) {
                self.grid.extend_from(index, changed);
            }
            if let Some(counts) = &mut self.grid.counts {
                worker.counted.drain(..).for_each(|(index, populations)| counts.set(index, populations));
            }
        }
    }

    /// Visits every tile as it is in the current generation.
    fn for_each_tile(&mut self, mut visit: impl FnMut(TilePlace, &Tile, &dyn Kernel)) {
        if self.lag > 0 {
            self.look_ahead_at_edges();
        }
        let (grid, kernel, odd) = (&self.grid, self.workers[0].kernel.as_mut(), self.setup.odd);
        let mut later = Tile::default();
        for (index, stored) in grid.now.iter().enumerate().skip(1) {
            match grid.edges.as_ref().filter(|_| grid.is_at_edge(index)) {
                _ if self.lag == 0 => {}
                Some(edges) => {
                    let mut tile = EdgeTile::new(grid, edges, index, kernel);
                    tile.step(edges, kernel, 0..self.lag as usize, odd);
                    kernel.unpad(&tile.cells, stored, &mut later);
                }
                None => {
                    kernel.step_tile(&grid.surroundings(index), &mut later, self.lag, odd);
                }
            }
            visit(grid.places[index], if self.lag > 0 { &later } else { stored }, kernel);
        }
    }
}

pub fn check_load(cells: &Cells, setup: &Setup) -> Result<()> {
    check_span(cells, EngineKind::Tiles)?;
    // No tile overlaps more than eight leaves, so this is checked on the tree, before anything is unpacked.
    check_memory(setup, cells.leaf_count() / 8)
}

fn check_memory(setup: &Setup, tiles: u64) -> Result<()> {
    let each = (BYTES_PER_TILE + SNAPSHOT_BYTES_PER_TILE) as u128;
    setup.check_memory(u128::from(tiles) * each, "the tiles engine")
}

impl Engine for Tiles {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        if log.is_none() {
            self.grid.counts = None;
        } else if self.grid.counts.is_none() {
            // Every tile has to be counted once.
            (self.grid.counts, self.edge_pass) = (Some(TileCounts::default()), None);
            (1..self.grid.len()).for_each(|tile| self.grid.changes.set(tile, u16::MAX));
            self.grid.changes.list_awake(&mut self.awake);
        }
        while !remaining.is_zero() && !fuel.is_spent() {
            workers::in_pool(self.threads(), || self.run(remaining, fuel, log.as_deref_mut()))?;
        }
        Ok(())
    }

    fn totals(&mut self) -> Option<cells::CellTotals> {
        let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
        let take_in = |first: &mut [i64; 2], last: &mut [i64; 2], (x, y): (i64, i64)| {
            (*first, *last) = ([first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]);
        };
        self.escaped.cells(self.lag).for_each(|cell| take_in(&mut first, &mut last, cell));
        let mut population = self.escaped.population(self.lag);
        self.for_each_tile(|(column, row), tile, kernel| {
            population += kernel.count(std::slice::from_ref(tile));
            let (left, top) = (column * WIDTH, row * HEIGHT);
            if left < first[0] || top < first[1] || left + WIDTH > last[0] || top + HEIGHT > last[1] {
                tile.for_each_cell(|x, y| take_in(&mut first, &mut last, (left + x as i64, top + y as i64)));
            }
        });
        let [width, height] = [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1));
        let bounds = Rect::new(&self.anchor.0 + first[0], &self.anchor.1 + first[1], width, height);
        let states = (population > 0).then(|| (1, population.into())).into_iter().collect();
        Some(cells::CellTotals {
            population: population.into(),
            bounds: (population > 0).then_some(bounds),
            states,
        })
    }

    fn workload(&self) -> Option<Workload> {
        let [columns, rows] = self.grid.area.size().map(|places| places as f64);
        Some(Workload {
            span: [columns * WIDTH as f64, rows * HEIGHT as f64],
            busy_share: self.awake.len() as f64 / (columns * rows).max(1.0),
            kernel_cost: self.workers[0].kernel.cost(),
            is_counting: self.grid.counts.is_some(),
        })
    }

    fn snapshot(&mut self) -> Cells {
        let mut builder = CellsBuilder::default();
        self.for_each_tile(|place, tile, _| draw_tile(&mut builder, place, tile));
        self.escaped.cells(self.lag).for_each(|(x, y)| builder.add_cell(x, y));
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
