//! Which tiles exist, and which of them are awake.

use std::ops::Range;

use hashbrown::HashMap;

use super::edges::{AtEdge, GridPlace, StateEdges};
use super::stepper::{PartMask, PartsAround};
use crate::engine::{Links, NO_TILE};

/// One tile of many states. Its stepper decides what the words of its cells mean.
#[derive(Default)]
pub struct StateTile<Word> {
    pub cells: Box<[Word]>,
    pub place: GridPlace,
    pub around: Links,
    pub edge: Option<Box<AtEdge>>,
    /// The number of live cells, unless the tile has changed since they were counted.
    pub population: Option<u32>,
    waking_parts: PartMask,
}

/// All the tiles of many states. Tile 0 is [`NO_TILE`].
pub struct StateGrid<Word> {
    pub tiles: Vec<StateTile<Word>>,
    /// The tiles to step in the next pass.
    pub awake: Vec<u32>,
    pub edges: StateEdges,
    /// The columns and rows that have tiles.
    pub hull: [Range<i64>; 2],
    /// The bytes that the pieces of the tiles at the edges take.
    pub edge_bytes: usize,
    index: HashMap<GridPlace, u32>,
    /// The tiles sorted row by row, except for tile 0 and those made since the last sort.
    in_rows: Vec<u32>,
}

/// A tile that is to be stepped, and the parts of it that are awake.
#[derive(Clone, Copy)]
pub struct AwakeTile {
    pub tile: u32,
    pub parts: PartMask,
}

fn neighbour([column, row]: GridPlace, position: usize) -> GridPlace {
    [column + position as i64 % 3 - 1, row + position as i64 / 3 - 1]
}

impl<Word: Copy + Default + PartialEq> StateGrid<Word> {
    pub fn new(edges: StateEdges, words: usize) -> Self {
        let cells = vec![Word::default(); words].into();
        let empty =
            StateTile { cells, population: Some(0), waking_parts: PartMask::MAX, ..StateTile::default() };
        let (awake, hull, edge_bytes, index, in_rows) = Default::default();
        Self { tiles: vec![empty], awake, edges, hull, edge_bytes, index, in_rows }
    }

    pub fn cells(&self, tile: u32) -> &[Word] {
        &self.tiles[tile as usize].cells
    }

    pub fn find(&self, place: GridPlace) -> u32 {
        self.index.get(&place).copied().unwrap_or(NO_TILE)
    }

    /// Returns the tile at a place, and makes an empty one if there was none. Off the board it returns [`NO_TILE`].
    pub fn tile_at(&mut self, place: GridPlace) -> u32 {
        match self.find(place) {
            NO_TILE if self.edges.has_cells_at(place) => {
                let (cells, edge) = (self.cells(NO_TILE).into(), self.edges.at(place).map(Box::new));
                self.add(StateTile { cells, place, edge, population: Some(0), ..StateTile::default() })
            }
            found => found,
        }
    }

    fn add(&mut self, mut tile: StateTile<Word>) -> u32 {
        let new = self.tiles.len() as u32;
        self.index.insert(tile.place, new);
        tile.around = std::array::from_fn(|position| self.find(neighbour(tile.place, position)));
        for (position, &other) in
            tile.around.iter().enumerate().filter(|(_, other)| ![NO_TILE, new].contains(other))
        {
            self.tiles[other as usize].around[8 - position] = new;
        }
        for (hull, at) in self.hull.iter_mut().zip(tile.place) {
            *hull = if hull.is_empty() { at..at + 1 } else { hull.start.min(at)..hull.end.max(at + 1) };
        }
        self.edge_bytes += tile.edge.as_ref().map_or(0, |edge| size_of_val(edge.pieces.as_slice()));
        self.awake.extend((tile.waking_parts != 0).then_some(new));
        self.tiles.push(tile);
        new
    }

    #[inline]
    pub fn wake(&mut self, tile: u32, parts: PartMask) {
        let waking = &mut self.tiles[tile as usize].waking_parts;
        if *waking == 0 {
            self.awake.push(tile);
        }
        *waking |= parts;
    }

    /// Wakes the tiles that see some of this one's cells, and makes those that do not exist yet.
    pub fn wake_around(&mut self, tile: u32, parts: &PartsAround) {
        let StateTile { place, around, .. } = self.tiles[tile as usize];
        for position in (0..9).filter(|&position| parts[position] != 0) {
            let other = if around[position] == NO_TILE {
                self.tile_at(neighbour(place, position))
            } else {
                around[position]
            };
            self.wake(other, parts[position]);
        }
        if let Some(edge) = self.tiles[tile as usize].edge.take_if(|_| parts[4] != 0) {
            for pieces in edge.pieces.chunk_by(|a, b| a.source == b.source) {
                let other = self.tile_at(pieces[0].source);
                self.wake(other, PartMask::MAX);
            }
            self.tiles[tile as usize].edge = Some(edge);
        }
    }

    /// Hands over the waking tiles, and lets all sleep. They come row by row, so that a tile finds its neighbours in
    /// the cache, and threads share few of them.
    pub fn take_awake(&mut self, stepped: &mut Vec<AwakeTile>) {
        let Self { tiles, awake, in_rows, .. } = self;
        let row_first = |&tile: &u32| (tiles[tile as usize].place[1], tiles[tile as usize].place[0]);
        if awake.len() < tiles.len() / 16 {
            awake.sort_unstable_by_key(row_first);
        } else {
            if in_rows.len() + 1 < tiles.len() {
                in_rows.extend(in_rows.len() as u32 + 1..tiles.len() as u32);
                // This sort only merges what is in order already.
                in_rows.sort_by_key(row_first);
            }
            awake.clear();
            awake.extend(in_rows.iter().filter(|&&tile| tiles[tile as usize].waking_parts != 0));
        }
        stepped.clear();
        let with_parts =
            |tile| AwakeTile { tile, parts: std::mem::take(&mut tiles[tile as usize].waking_parts) };
        stepped.extend(awake.drain(..).map(with_parts));
    }

    /// Drops the tiles that are empty and asleep, such as a spaceship leaves behind.
    pub fn drop_idle_tiles(&mut self) {
        let tiles = self.tiles.split_off(1);
        self.index.clear();
        self.in_rows.clear();
        (self.awake, self.hull, self.edge_bytes) = (Vec::new(), [0..0, 0..0], 0);
        for tile in tiles {
            if tile.waking_parts != 0 || *tile.cells != *self.cells(NO_TILE) {
                self.add(tile);
            }
        }
    }
}
