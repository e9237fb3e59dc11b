//! Spaceships that have left the tiles, and are moved by arithmetic.
//!
//! Most of the work in an old soup is the gliders that leave it. A ship can be taken off the tiles, and then costs
//! nothing, once it is known to miss every other such ship and the whole area that has tiles. Should that area grow
//! into its way, the ship is put back on the tiles before anything can have touched it. It is also put back before it
//! reaches the edge of a board.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::area::{HEIGHT, TileArea, WIDTH};
use super::counts::PassTotals;
use super::grid::TileGrid;
use crate::engine::at_most;
use crate::kernel::TILE_MARGIN;
use crate::rule::BitRule;
use crate::shape::{Extent, Flight, Orbit, Point, Track, clusters};

/// Cells this close are tried as one ship. Ships side by side would otherwise seem to be in each other's way.
const CLUSTER_GAP: i32 = 12;
const LONGEST_PERIOD: usize = 16;
const MOST_CELLS: usize = 60;
/// The most ships off the tiles, since each new one is checked against all the others.
const MOST_SHIPS: usize = 4096;
const MOST_LISTED_CELLS: usize = 1 << 14;
/// The furthest tile that is searched, which keeps the cells of new ships within the range of a `Point`.
const FURTHEST_PLACE: i64 = 1 << 23;
/// A ship that would reach an edge in fewer generations than this is not worth taking off the tiles.
const SHORTEST_ABSENCE: u64 = 1000;
/// Up to this generation, the cells of ships are well within the range of 64-bit coordinates.
const LONGEST_FLIGHT: u64 = 1 << 56;
const MOST_SHAPES: usize = 1024;
/// Looking for ships takes about as long as stepping this many tiles, and one for each that there is.
const LOOK_COST: u64 = 100;
/// With more tiles than this, idle ones are looked for only outside the core after ships have been taken off.
const FEW_TILES: usize = 500;
const NANOS_PER_LISTED_CELL: usize = 100;
/// The work between looks, as a multiple of their cost. It doubles while they find nothing.
const LOOK_INTERVALS: std::ops::RangeInclusive<u64> = 3..=24;

/// The spaceships that are off the tiles, and the search for more.
pub struct EscapedShips {
    /// The rule's tables for the first generation of a pass, and for the second.
    tables: [BitRule; 2],
    ships: Vec<EscapedShip>,
    /// The generation stored in the tiles.
    now: u64,
    /// The area that all ships are known to miss.
    missed: TileArea,
    /// No ship is due at an edge before this generation.
    next_return: u64,
    /// The ships' populations, while they are known to be the same in every pass.
    totals: Option<PassTotals>,
    /// The shapes that have been seen, each moved so that its first cell is at the origin.
    shapes: HashMap<Vec<Point>, SeenShape>,
    tiles_since_look: u64,
    /// The present multiple within [`LOOK_INTERVALS`].
    interval: u64,
    /// The cells that the last look went through. Each cost about as much as a tile.
    listed: u64,
}

/// One spaceship that is off the tiles.
struct EscapedShip {
    orbit: Arc<Orbit>,
    flight: Flight,
    /// Where the ship's first cell was when its flight began.
    at: Point,
    /// The generation in which the ship comes near an edge, and must be put back.
    returns: u64,
}

/// What is known of a shape. Chaos seldom makes the same shape twice, so a shape is run only when it is seen again.
enum SeenShape {
    SeenOnce,
    Ship(Arc<Orbit>, Extent),
    Other,
}

impl EscapedShip {
    fn cells(&self, generation: u64) -> impl Iterator<Item = (i64, i64)> {
        let cells = self.orbit.at((generation - self.flight.since) as i64);
        cells.map(|(x, y)| (x + i64::from(self.at.x), y + i64::from(self.at.y)))
    }
}

impl EscapedShips {
    pub fn new(mut tables: [BitRule; 2], odd: bool) -> Self {
        tables.rotate_left(odd.into());
        let (ships, now, missed, totals, shapes, tiles_since_look, listed) = Default::default();
        let (next_return, interval) = (u64::MAX, *LOOK_INTERVALS.start());
        Self { tables, ships, now, missed, next_return, totals, shapes, tiles_since_look, interval, listed }
    }

    /// Forgets the ships, but not what it has learnt of shapes.
    pub fn clear(&mut self) {
        self.ships.clear();
        (self.totals, self.tiles_since_look, self.interval, self.listed) =
            (None, 0, *LOOK_INTERVALS.start(), 0);
    }

    pub fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    /// Lists the cells of all ships, `lag` generations after the stored one.
    pub fn cells(&self, lag: u32) -> impl Iterator<Item = (i64, i64)> {
        self.ships.iter().flat_map(move |ship| ship.cells(self.now + u64::from(lag)))
    }

    pub fn population(&self, lag: u32) -> u64 {
        let phase = |ship: &EscapedShip| {
            ((self.now + u64::from(lag) - ship.flight.since) % ship.orbit.period() as u64) as usize
        };
        self.ships.iter().map(|ship| ship.orbit.phases[phase(ship)].len() as u64).sum()
    }

    /// Adds the ships to the tiles' populations in the pass that they are about to follow.
    pub fn added_to(&mut self, tiles: PassTotals) -> PassTotals {
        let ships =
            self.totals.unwrap_or_else(|| std::array::from_fn(|done| self.population(done as u32 + 1)));
        let repeats = |ship: &EscapedShip| (TILE_MARGIN as usize).is_multiple_of(ship.orbit.period());
        self.totals = self.totals.or_else(|| self.ships.iter().all(repeats).then_some(ships));
        std::array::from_fn(|done| tiles[done] + ships[done])
    }

    /// Skips whole passes in which all the tiles sleep, and returns their generations. It stops short of the end of
    /// those `remaining`, and of a ship's return.
    pub fn fly_alone(&mut self, remaining: &BigUint) -> u64 {
        let end = self.now.saturating_add(at_most(remaining, u64::MAX)).min(self.next_return);
        if end > LONGEST_FLIGHT {
            return 0;
        }
        let pass = u64::from(TILE_MARGIN);
        let generations = end.saturating_sub(self.now + 1) / pass * pass;
        self.now += generations;
        generations
    }

    /// Catches up with a pass that took as long as this many tiles of Life, and takes ships off the tiles or puts them
    /// back. Returns the fuel for that.
    pub fn follow(&mut self, grid: &mut TileGrid, generations: u32, tiles: u64) -> usize {
        debug_assert!(generations.is_multiple_of(2), "ships leave the tiles on the first of the two tables");
        self.now += u64::from(generations);
        self.tiles_since_look += tiles;
        let mut nanos = 0;
        // A large grid is stepped by all threads, and searched by one.
        let look = (LOOK_COST + grid.len() as u64 + self.listed) * if grid.len() > FEW_TILES { 4 } else { 1 };
        if self.tiles_since_look > self.interval * look {
            let (core, cells) = split_at_core(grid);
            nanos = cells.len() * NANOS_PER_LISTED_CELL;
            let has_found = self.take_off_tiles(grid, core, &cells);
            let longer = (self.interval * 2).min(*LOOK_INTERVALS.end());
            self.interval = if has_found { *LOOK_INTERVALS.start() } else { longer };
            (self.tiles_since_look, self.listed) = (0, cells.len() as u64);
        }
        let now = self.now;
        if self.next_return <= now {
            self.put_back(grid, |ship| ship.returns <= now);
        }
        // Each ship that is put back may widen the area again.
        while self.missed != grid.area {
            self.missed = grid.area;
            let Some(missed) = self.missed.track() else { break };
            self.put_back(grid, |ship| ship.flight.may_meet(&missed, now));
        }
        nanos
    }

    fn put_back(&mut self, grid: &mut TileGrid, is_due: impl Fn(&EscapedShip) -> bool) {
        self.next_return = u64::MAX;
        self.ships.retain(|ship| {
            let returns = is_due(ship);
            if returns {
                grid.toggle(ship.cells(self.now));
                self.totals = None;
            } else {
                self.next_return = self.next_return.min(ship.returns);
            }
            !returns
        });
    }

    /// Takes the ships among these cells off the tiles, and says whether there were any. They are known to miss the
    /// `core`, but not yet the other tiles.
    fn take_off_tiles(&mut self, grid: &mut TileGrid, core: TileArea, cells: &[Point]) -> bool {
        let before = self.ships.len();
        for cluster in clusters(cells, CLUSTER_GAP).into_iter().filter(|cluster| cluster.len() <= MOST_CELLS)
        {
            let Some(mut ship) = self.recognise(&cluster) else { continue };
            if let Some(edges) = &grid.edges {
                ship.returns =
                    self.now.saturating_add(ship.flight.track.time_within(&edges.far_from_edges()));
            }
            let is_free = self.ships.len() < MOST_SHIPS
                && ship.returns - self.now >= SHORTEST_ABSENCE
                && ship.flight.is_clear(core.track(), self.ships.iter().map(|other| other.flight));
            if is_free {
                debug_assert!(
                    ship.cells(self.now).eq(cluster.iter().map(|cell| (cell.x.into(), cell.y.into())))
                );
                grid.toggle(ship.cells(self.now));
                (self.next_return, self.totals) = (self.next_return.min(ship.returns), None);
                self.ships.push(ship);
            }
        }
        let has_found = self.ships.len() > before;
        if has_found {
            grid.drop_idle_tiles(if grid.len() > FEW_TILES { core } else { TileArea::EMPTY });
            self.missed = TileArea::EMPTY;
        }
        has_found
    }

    fn recognise(&mut self, cells: &[Point]) -> Option<EscapedShip> {
        if self.shapes.len() >= MOST_SHAPES {
            self.shapes.retain(|_, shape| !matches!(shape, SeenShape::SeenOnce));
            if self.shapes.len() >= MOST_SHAPES / 2 {
                self.shapes.clear();
            }
        }
        let shape: Vec<Point> = cells.iter().map(|&cell| cell - cells[0]).collect();
        let Some(known) = self.shapes.get_mut(&shape) else {
            self.shapes.insert(shape, SeenShape::SeenOnce);
            return None;
        };
        if matches!(known, SeenShape::SeenOnce) {
            *known = match Orbit::find(&shape, &self.tables, LONGEST_PERIOD) {
                Some(orbit) if orbit.shift != Point::ORIGIN => {
                    let extent = Extent::of(&orbit.phases.concat());
                    SeenShape::Ship(Arc::new(orbit), extent)
                }
                _ => SeenShape::Other,
            };
        }
        let SeenShape::Ship(orbit, extent) = known else { return None };
        let flight = Flight { track: Track::of(extent.moved(cells[0]), orbit), since: self.now };
        Some(EscapedShip { orbit: orbit.clone(), flight, at: cells[0], returns: u64::MAX })
    }
}

/// Returns the *core*, which is the area of the tiles that are at rest or crowded, and the sorted cells outside it.
fn split_at_core(grid: &TileGrid) -> (TileArea, Vec<Point>) {
    let tiles = || (1..grid.len()).map(|index| (index, grid.places[index], &grid.now[index]));
    let mut core = TileArea::EMPTY;
    for (index, place, tile) in tiles() {
        let most = if grid.changes.of(index) != 0 { MOST_CELLS as u32 } else { 0 };
        if !core.contains(place) && tile.population() > most {
            core = core.with(place);
        }
    }
    let mut cells = Vec::new();
    let is_listed =
        |(column, row)| !core.contains((column, row)) && i64::abs(column).max(i64::abs(row)) < FURTHEST_PLACE;
    for (_, (column, row), tile) in tiles().filter(|&(_, place, _)| is_listed(place)) {
        let corner = Point { x: (column * WIDTH) as i32, y: (row * HEIGHT) as i32 };
        tile.for_each_cell(|x, y| cells.push(corner + Point { x: x as i32, y: y as i32 }));
        if cells.len() > MOST_LISTED_CELLS {
            break;
        }
    }
    cells.sort_unstable();
    (core, cells)
}
