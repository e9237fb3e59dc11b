//! Which tiles exist, which are neighbours, and which are awake.

use std::ops::Range;

use hashbrown::HashMap;

use crate::Result;
use crate::engine::pages;
use crate::kernel::{Surroundings, Tile};

/// A tile's column and row.
pub type Place = (i64, i64);

/// Both copies, the links, the place and the index entry, with room for the tables' growth.
pub const BYTES_PER_TILE: usize = 2 * size_of::<Tile>() + 160;

/// Tile 0 is always empty and never stepped. It stands in wherever there is no tile.
const VOID: u32 = 0;

#[derive(Clone, Copy)]
pub struct Links {
    /// The 3x3 tiles around one, in reading order.
    around: [u32; 9],
    /// A bit for each of them that is void.
    pub missing: u16,
}

impl Links {
    const NONE: Self = Self { around: [VOID; 9], missing: 0x1ff };

    #[inline(always)]
    pub fn surroundings<'a>(&self, tiles: &'a [Tile]) -> Surroundings<'a> {
        let tile = |position: usize| &tiles[self.around[position] as usize];
        Surroundings {
            above: [&tile(0).bottom, &tile(1).bottom, &tile(2).bottom],
            level: [tile(3), tile(4), tile(5)],
            below: [&tile(6).top, &tile(7).top, &tile(8).top],
        }
    }

    fn set(&mut self, position: usize, tile: u32) {
        self.around[position] = tile;
        self.missing = self.missing & !(1 << position) | u16::from(tile == VOID) << position;
    }
}

/// A bit for each tile.
#[derive(Default)]
pub struct TileSet(Vec<u64>);

impl TileSet {
    pub fn reset(&mut self, tiles: usize) {
        self.0.clear();
        self.0.resize(tiles.div_ceil(64), 0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn insert(&mut self, tile: usize) {
        self.0.resize(self.0.len().max(tile / 64 + 1), 0);
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    fn contains(&self, tile: usize) -> bool {
        self.0.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    /// Adds the tiles that a change reaches. It does not branch, since which those are cannot be predicted.
    #[inline]
    pub fn insert_reached(&mut self, links: &Links, reach: u16) {
        for (position, &tile) in links.around.iter().enumerate() {
            self.0[tile as usize / 64] |= u64::from(reach >> position & 1) << (tile % 64);
        }
    }

    /// The members among the tiles of one of [`Self::even_shares`].
    pub fn within(&self, share: Range<usize>) -> impl Iterator<Item = usize> {
        let (mut words, mut first, mut members) = (share.start / 64..share.end / 64, 0, 0u64);
        std::iter::from_fn(move || {
            while members == 0 {
                let word = words.next()?;
                (first, members) = (word * 64, self.0[word]);
            }
            let member = first + members.trailing_zeros() as usize;
            members &= members - 1;
            Some(member)
        })
    }

    /// Cuts all tiles into `count` consecutive ranges with about as many members each.
    pub fn even_shares(&self, count: usize) -> impl Iterator<Item = Range<usize>> {
        let members = |word: &u64| word.count_ones() as usize;
        let each = if count > 1 { self.0.iter().map(members).sum::<usize>() / count } else { 0 };
        let mut end = 0;
        (1..=count).map(move |share| {
            let (start, mut taken) = (end, 0);
            if share == count {
                end = self.0.len();
            }
            while taken < each && end < self.0.len() {
                taken += members(&self.0[end]);
                end += 1;
            }
            start * 64..end * 64
        })
    }
}

pub struct Grid {
    pub now: Vec<Tile>,
    pub next: Vec<Tile>,
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    pub awake: TileSet,
    index: HashMap<Place, u32>,
    /// The number of tiles at which idle ones are next looked for.
    tidy_at: usize,
}

impl Default for Grid {
    fn default() -> Self {
        let void = vec![Tile::default()];
        let (awake, index) = Default::default();
        Self {
            now: void.clone(),
            next: void,
            links: vec![Links::NONE],
            places: vec![(0, 0)],
            awake,
            index,
            tidy_at: 0,
        }
    }
}

fn neighbour((column, row): Place, position: usize) -> Place {
    (column + position as i64 % 3 - 1, row + position as i64 / 3 - 1)
}

impl Grid {
    pub fn len(&self) -> usize {
        self.now.len()
    }

    fn truncate(&mut self, tiles: usize) {
        self.now.truncate(tiles);
        self.next.truncate(tiles);
        self.links.truncate(tiles);
        self.places.truncate(tiles);
    }

    pub fn clear(&mut self) {
        self.truncate(1);
        self.index.clear();
        self.awake.reset(1);
    }

    /// The tile at a place, made empty and awake if there was none.
    pub fn tile_at(&mut self, place: Place) -> usize {
        let new = self.len();
        let found = *self.index.entry(place).or_insert(new as u32) as usize;
        if found == new {
            for tiles in [&mut self.now, &mut self.next] {
                pages::reserve(tiles, new + 1);
                tiles.push(Tile::default());
            }
            self.places.push(place);
            self.links.push(Links::NONE);
            for position in 0..9 {
                if let Some(&other) = self.index.get(&neighbour(place, position)) {
                    self.links[new].set(position, other);
                    self.links[other as usize].set(8 - position, new as u32);
                }
            }
            self.awake.insert(new);
        }
        found
    }

    /// Makes the tiles that a change reaches and that do not exist yet.
    pub fn extend_from(&mut self, tile: usize, reach: u16) {
        for position in (0..9).filter(|position| reach >> position & 1 == 1) {
            if self.links[tile].around[position] == VOID {
                self.tile_at(neighbour(self.places[tile], position));
            }
        }
    }

    /// Readies newly drawn tiles for their first pass, while `afford` accepts their number.
    pub fn wake_all(&mut self, afford: impl Fn(usize) -> Result<()>) -> Result<()> {
        for tile in 1..self.len() {
            self.extend_from(tile, self.now[tile].reach());
            afford(self.len())?;
        }
        self.schedule_tidying();
        Ok(())
    }

    pub fn finish_pass<'a>(&mut self, woken: impl Iterator<Item = &'a TileSet>) {
        std::mem::swap(&mut self.now, &mut self.next);
        self.awake.reset(self.len());
        for woken in woken {
            self.awake.0.iter_mut().zip(&woken.0).for_each(|(awake, woken)| *awake |= woken);
        }
        self.awake.0[0] &= !(1 << VOID);
    }

    fn schedule_tidying(&mut self) {
        self.tidy_at = self.len() * 3 / 2 + 256;
    }

    /// Drops the sleeping tiles that no live cell reaches, such as a spaceship leaves behind.
    pub fn drop_idle_tiles_when_due(&mut self) {
        if self.len() < self.tidy_at {
            return;
        }
        let mut needed = TileSet(self.awake.0.clone());
        needed.0.resize(self.len().div_ceil(64), 0);
        for (tile, links) in self.now.iter().zip(&self.links) {
            needed.insert_reached(links, tile.reach());
        }
        let was_awake = std::mem::take(&mut self.awake);
        let mut renumbered = vec![VOID; self.len()];
        let mut kept = 1;
        for tile in (1..self.len()).filter(|&tile| needed.contains(tile)) {
            renumbered[tile] = kept as u32;
            (self.now[kept], self.next[kept]) = (self.now[tile], self.next[tile]);
            (self.links[kept], self.places[kept]) = (self.links[tile], self.places[tile]);
            if was_awake.contains(tile) {
                self.awake.insert(kept);
            }
            kept += 1;
        }
        self.truncate(kept);
        for links in &mut self.links {
            (0..9).for_each(|position| links.set(position, renumbered[links.around[position] as usize]));
        }
        self.index.retain(|_, tile| {
            *tile = renumbered[*tile as usize];
            *tile != VOID
        });
        self.schedule_tidying();
    }
}
