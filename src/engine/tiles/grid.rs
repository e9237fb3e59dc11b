//! Which tiles exist.

use hashbrown::HashMap;

use super::area::{HEIGHT, TileArea, TilePlace, WIDTH, neighbour};
use super::changes::ChangedLanes;
use super::counts::TileCounts;
use super::edges::TileEdges;
use crate::Result;
use crate::base::numbers::hash_entry_bytes;
use crate::engine::{Links, NO_TILE, pages};
use crate::kernel::{Lanes, Surroundings, Tile};

/// The bytes for a tile: both copies; its links, its place and its number among the awake, with room for their lists to
/// double; and its entry in the index.
pub const BYTES_PER_TILE: usize = 2 * size_of::<Tile>()
    + 2 * (size_of::<Links>() + size_of::<TilePlace>() + size_of::<u32>())
    + hash_entry_bytes::<(TilePlace, u32)>();

/// All the tiles, as lists with one entry for each. Tile 0 is [`NO_TILE`], which [`Self::clear`] makes.
#[derive(Default)]
pub struct TileGrid {
    /// The cells of the stored generation.
    pub now: Vec<Tile>,
    /// The second copy of the cells, which the next pass writes.
    pub next: Vec<Tile>,
    pub links: Vec<Links>,
    pub places: Vec<TilePlace>,
    pub changes: ChangedLanes,
    pub area: TileArea,
    pub edges: Option<TileEdges>,
    /// The populations of the tiles, which are kept while every generation is counted.
    pub counts: Option<TileCounts>,
    index: HashMap<TilePlace, u32>,
    /// The number of tiles at which idle ones are next looked for.
    tidy_at: usize,
}

impl TileGrid {
    pub fn len(&self) -> usize {
        self.now.len()
    }

    fn resize(&mut self, tiles: usize) {
        self.now.resize(tiles, Tile::default());
        self.next.resize(tiles, Tile::default());
        self.links.resize(tiles, [NO_TILE; 9]);
        self.places.resize(tiles, (0, 0));
        self.changes.fit(tiles);
    }

    pub fn clear(&mut self, edges: Option<TileEdges>) {
        self.resize(1);
        self.index.clear();
        self.changes.clear();
        (self.area, self.edges, self.counts) = (TileArea::EMPTY, edges, None);
    }

    /// Returns what the next generations of a tile depend on, in all its lanes.
    #[inline(always)]
    pub fn surroundings(&self, tile: usize) -> Surroundings<'_> {
        Surroundings { tiles: &self.now, around: &self.links[tile], changed: u16::MAX }
    }

    pub fn is_on_board(&self, place: TilePlace) -> bool {
        self.edges.as_ref().is_none_or(|edges| edges.has_cells_at(place))
    }

    #[inline]
    pub fn is_at_edge(&self, tile: usize) -> bool {
        self.edges.as_ref().is_some_and(|edges| edges.passes_through(self.places[tile]))
    }

    /// Wakes the tile at a place, and returns it unless it was awake already.
    pub fn wake(&mut self, place: TilePlace) -> Option<usize> {
        let tile = self.tile_at(place);
        let was_asleep = self.changes.of(tile) == 0;
        self.changes.set(tile, u16::MAX);
        was_asleep.then_some(tile)
    }

    /// Returns the tile at a place, and makes an empty one if there was none.
    pub fn tile_at(&mut self, place: TilePlace) -> usize {
        let new = self.len();
        let found = *self.index.entry(place).or_insert(new as u32) as usize;
        if found == new {
            for tiles in [&mut self.now, &mut self.next] {
                pages::reserve(tiles, new + 1);
                tiles.push(Tile::default());
            }
            self.places.push(place);
            self.area = self.area.with(place);
            self.links.push([NO_TILE; 9]);
            for position in 0..9 {
                if let Some(&other) = self.index.get(&neighbour(place, position)) {
                    self.links[new][position] = other;
                    self.links[other as usize][8 - position] = new as u32;
                }
            }
            self.changes.fit(new + 1);
        }
        found
    }

    /// Wakes the tiles that a change reaches, and makes those that do not exist yet.
    pub fn extend_from(&mut self, tile: usize, changed: Lanes) {
        for (position, lanes) in changed.as_seen_around().into_iter().enumerate() {
            let place = neighbour(self.places[tile], position);
            if lanes != 0 && self.links[tile][position] == NO_TILE && self.is_on_board(place) {
                self.tile_at(place);
            }
        }
        self.changes.spread(&self.links[tile], changed);
    }

    /// Makes live cells dead and dead cells live, between passes.
    pub fn toggle(&mut self, cells: impl Iterator<Item = (i64, i64)>) {
        let mut changed = Vec::new();
        for (x, y) in cells {
            let tile = self.tile_at((x.div_euclid(WIDTH), y.div_euclid(HEIGHT)));
            self.now[tile].toggle_in_rows(y.rem_euclid(HEIGHT) as usize, [1 << x.rem_euclid(WIDTH)]);
            changed.push(tile);
        }
        changed.dedup();
        for tile in changed {
            self.extend_from(tile, self.now[tile].occupied());
            self.changes.spread(&self.links[tile], Lanes::ALL);
        }
    }

    /// Readies newly drawn tiles for their first pass, while `check_memory` accepts their number.
    pub fn wake_all(&mut self, check_memory: impl Fn(usize) -> Result<()>) -> Result<()> {
        for tile in 1..self.len() {
            self.extend_from(tile, self.now[tile].occupied());
            check_memory(self.len())?;
        }
        self.schedule_tidying();
        Ok(())
    }

    fn schedule_tidying(&mut self) {
        self.tidy_at = self.len() * 3 / 2 + 256;
    }

    pub fn drop_idle_tiles_when_due(&mut self) {
        if self.len() >= self.tidy_at {
            self.drop_idle_tiles(TileArea::EMPTY);
            self.schedule_tidying();
        }
    }

    /// Whether the index finds every tile at its place, and the links agree with it.
    fn is_linked(&self) -> bool {
        let number_at = |place| self.index.get(&place).copied().unwrap_or(NO_TILE);
        let is_right = |tile: usize| {
            let around = std::array::from_fn(|position| number_at(neighbour(self.places[tile], position)));
            self.links[tile] == around && around[4] as usize == tile
        };
        self.index.len() + 1 == self.len() && (1..self.len()).all(is_right)
    }

    /// Whether every sleeping tile is the same in both copies, which is what lets a pass skip it.
    fn are_sleepers_still(&self) -> bool {
        (0..self.len()).all(|tile| self.changes.of(tile) != 0 || self.now[tile] == self.next[tile])
    }

    /// Drops the tiles that no live cell reaches, such as a spaceship leaves behind, outside the `spared` area.
    pub fn drop_idle_tiles(&mut self, spared: TileArea) {
        debug_assert!(self.now.iter().all(Tile::is_well_formed) && self.are_sleepers_still());
        let mut reached = ChangedLanes::default();
        reached.fit(self.len());
        for (tile, &place) in self.places.iter().enumerate().skip(1) {
            if !(spared.contains(neighbour(place, 0)) && spared.contains(neighbour(place, 8))) {
                reached.spread(&self.links[tile], self.now[tile].occupied());
            }
            if spared.contains(place) {
                reached.set(tile, u16::MAX);
            }
        }
        if let Some(edges) = self.edges.as_ref().filter(|edges| edges.has_joins()) {
            // A tile that is awake may have yet to take back what it shows beyond an edge.
            let is_needed =
                |&tile: &usize| self.changes.of(tile) != 0 || edges.shows_life_at(self.places[tile]);
            let needed = (1..self.len()).filter(|&tile| self.is_at_edge(tile)).filter(is_needed);
            needed.for_each(|tile| reached.set(tile, u16::MAX));
        }
        let survivors = (0..self.len()).filter(|&tile| tile == NO_TILE as usize || reached.of(tile) != 0);
        self.counts = self.counts.as_ref().map(|counts| counts.of(survivors));
        let mut renumbered = vec![NO_TILE; self.len()];
        let mut kept = 1;
        for tile in (1..self.len()).filter(|&tile| reached.of(tile) != 0) {
            renumbered[tile] = kept as u32;
            if kept < tile {
                (self.now[kept], self.next[kept]) = (self.now[tile], self.next[tile]);
                (self.links[kept], self.places[kept]) = (self.links[tile], self.places[tile]);
                self.changes.set(kept, self.changes.of(tile));
            }
            kept += 1;
        }
        (kept..self.len()).for_each(|tile| self.changes.set(tile, 0));
        self.resize(kept);
        self.area = self.places[1..].iter().fold(TileArea::EMPTY, |area, &place| area.with(place));
        for links in &mut self.links {
            *links = links.map(|tile| renumbered[tile as usize]);
        }
        self.index.retain(|_, tile| {
            *tile = renumbered[*tile as usize];
            *tile != NO_TILE
        });
        debug_assert!(self.is_linked());
    }
}
