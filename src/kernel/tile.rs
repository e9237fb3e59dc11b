//! Stepping a small tile several generations without leaving the registers.
//!
//! A tile and a margin borrowed from its neighbours make 64 rows of 32 cells: four blocks. Each generation spoils
//! one more ring of the margin. Row `r` is in block `r % 4`, lane `r / 4`, so the rows above and below a block
//! are another whole block, and the top and bottom margins are exactly the first and last lanes.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::circuit::{Circuit, Row};
use super::gates::has_ternary_logic;
use super::{Block, LANES, Vector, Words};

pub const TILE_MARGIN: u32 = 4;
pub const TILE_WIDTH: usize = 24;
pub const TILE_HEIGHT: usize = 56;

const INNER_COLUMNS: u32 = 0x0fff_fff0;
const WEST_COLUMNS: u32 = 0x0000_00f0;
const EAST_COLUMNS: u32 = 0x0f00_0000;
const NORTH_LANE: usize = 1;
const SOUTH_LANE: usize = LANES - 2;
/// The lanes stepped in a nearly empty tile.
const WINDOW: usize = 8;

const fn lanes(from: usize, to: usize, bits: u32) -> Block {
    let mut block = [0; LANES];
    let mut lane = from;
    while lane <= to {
        block[lane] = bits;
        lane += 1;
    }
    Block(block)
}

const INNER: Block = lanes(NORTH_LANE, SOUTH_LANE, INNER_COLUMNS);
const TOP_MARGIN: Block = lanes(0, 0, u32::MAX);
const BOTTOM_MARGIN: Block = lanes(LANES - 1, LANES - 1, u32::MAX);

/// Four rows at the top or bottom of a tile, kept together so that a neighbour reads one cache line for them.
pub type Rim = [u32; 4];

/// The cells of a tile, with an empty margin.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    blocks: [Block; 4],
    pub top: Rim,
    pub bottom: Rim,
}

/// What the next generations of a tile depend on, each from west to east.
pub struct Surroundings<'a> {
    pub above: [&'a Rim; 3],
    pub level: [&'a Tile; 3],
    pub below: [&'a Rim; 3],
}

impl Tile {
    pub fn row(&self, y: usize) -> u32 {
        self.blocks[y % 4].0[y / 4 + NORTH_LANE] >> TILE_MARGIN
    }

    /// Makes cells live. Bits past the tile's width are ignored.
    pub fn add_to_row(&mut self, y: usize, cells: u32) {
        let block = &mut self.blocks[y % 4].0;
        block[y / 4 + NORTH_LANE] |= cells << TILE_MARGIN & INNER_COLUMNS;
        (self.top[y % 4], self.bottom[y % 4]) = (block[NORTH_LANE], block[SOUTH_LANE]);
    }

    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, usize)) {
        for (i, block) in self.blocks.iter().enumerate().filter(|(_, block)| **block != Block::default()) {
            let mut lanes: u32 = (0..LANES).map(|lane| u32::from(block.0[lane] != 0) << lane).sum();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                let mut cells = block.0[lane] >> TILE_MARGIN;
                while cells != 0 {
                    visit(cells.trailing_zeros() as usize, (lane - NORTH_LANE) * 4 + i);
                    cells &= cells - 1;
                }
                lanes &= lanes - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn population(&self) -> u32 {
        let mut population = 0;
        for block in &self.blocks {
            for pair in block.0[NORTH_LANE..=SOUTH_LANE].as_chunks::<2>().0 {
                population += (u64::from(pair[0]) | u64::from(pair[1]) << 32).count_ones();
            }
        }
        population
    }

    /// The tiles that see a live cell of this one: a bit for each of the 3x3 around it, in reading order.
    pub fn reach(&self) -> u16 {
        let any: [u32; LANES] =
            std::array::from_fn(|lane| self.blocks.iter().fold(0, |any, block| any | block.0[lane]));
        let lanes_with =
            |columns: u32| (0..LANES).map(|lane| u32::from(any[lane] & columns != 0) << lane).sum();
        reach([WEST_COLUMNS, INNER_COLUMNS, EAST_COLUMNS].map(lanes_with))
    }
}

/// Turns the occupied lanes of the west margin, the whole and the east margin into [`Tile::reach`].
#[inline(always)]
fn reach([west, all, east]: [u32; 3]) -> u16 {
    let lane = |lane: usize| (west >> lane & 1) | (all >> lane & 1) << 1 | (east >> lane & 1) << 2;
    let level = u32::from(west != 0) | u32::from(all != 0) << 1 | u32::from(east != 0) << 2;
    (lane(NORTH_LANE) | level << 3 | lane(SOUTH_LANE) << 6) as u16
}

#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuits: &mut [impl Circuit; 2],
    from: &Surroundings,
    to: &mut Tile,
    generations: u32,
    odd: bool,
) -> u16 {
    let mut cells = [INNER.load(simd); 4];
    for (i, cells) in cells.iter_mut().enumerate() {
        *cells = gather(simd, from, i);
    }
    let occupied = occupied_lanes(unit!(cells[0], (cells[0] | cells[1]) | (cells[2] | cells[3])));
    // Where a block takes several registers, a tile with only a ship in it is worth stepping at half the height.
    if !has_ternary_logic(cells[0]) && occupied >> occupied.trailing_zeros().min(31) < 1 << (WINDOW - 2) {
        run_window(simd, circuits, &mut cells, occupied.trailing_zeros() as usize % LANES, generations, odd);
    } else {
        cells = run::<_, { LANES - 1 }>(circuits, cells, generations, odd);
    }
    let mut changed = Vector::splat(simd, 0);
    for (i, cells) in cells.into_iter().enumerate() {
        let inner = cells & INNER.load(simd);
        changed |= inner ^ from.level[1].blocks[i].load(simd);
        to.blocks[i].store(inner);
        (to.top[i], to.bottom[i]) = (to.blocks[i].0[NORTH_LANE], to.blocks[i].0[SOUTH_LANE]);
    }
    reach([
        occupied_lanes(changed & WEST_COLUMNS),
        occupied_lanes(changed),
        occupied_lanes(changed & EAST_COLUMNS),
    ])
}

/// Steps rows that close into a ring. `LAST` is the number of the last lane.
#[inline(always)]
fn run<V: Words, const LAST: usize>(
    circuits: &mut [impl Circuit; 2],
    mut cells: [V; 4],
    generations: u32,
    odd: bool,
) -> [V; 4] {
    for generation in 0..generations as usize {
        let (old, first, last) = (cells, row(cells[0]), row(cells[3]));
        circuits[(generation + usize::from(odd)) % 2].step_four(
            [last.turned::<LAST>(), first],
            #[inline(always)]
            |i| match i {
                0 | 1 => row(old[i + 1]),
                2 => last,
                _ => first.turned::<1>(),
            },
            #[inline(always)]
            |i, next| cells[i] = next,
        );
    }
    cells
}

/// Steps only the lanes from `first` on that hold cells, with an empty lane on each side for them to grow into.
#[inline(always)]
fn run_window<S: Simd>(
    simd: S,
    circuits: &mut [impl Circuit; 2],
    cells: &mut [Vector<S>; 4],
    first: usize,
    generations: u32,
    odd: bool,
) {
    let (mut padded, mut window) = ([[0; WINDOW + LANES + WINDOW]; 4], [u32x8::splat(simd, 0); 4]);
    let (own, start) = (WINDOW..WINDOW + LANES, WINDOW + first - 1);
    unrolled!(i in [0, 1, 2, 3] {
        cells[i].store_slice(&mut padded[i][own.clone()]);
        window[i] = u32x8::from_slice(simd, &padded[i][start..][..WINDOW]);
    });
    let window = run::<_, { WINDOW - 1 }>(circuits, window, generations, odd);
    unrolled!(i in [0, 1, 2, 3] {
        window[i].store_slice(&mut padded[i][start..][..WINDOW]);
        cells[i] = Vector::from_slice(simd, &padded[i][own.clone()]);
    });
}

/// One block of a tile with its margin filled in.
#[inline(always)]
fn gather<S: Simd>(simd: S, from: &Surroundings, i: usize) -> Vector<S> {
    const WIDTH: u32 = TILE_WIDTH as u32;
    let rim = |[west, centre, east]: [&Rim; 3]| west[i] >> WIDTH | centre[i] | east[i] << WIDTH;
    let [west, centre, east] = from.level;
    let level =
        west.blocks[i].load(simd) >> WIDTH | centre.blocks[i].load(simd) | east.blocks[i].load(simd) << WIDTH;
    level | (TOP_MARGIN.load(simd) & rim(from.above)) | (BOTTOM_MARGIN.load(simd) & rim(from.below))
}

#[inline(always)]
fn row<V: Words>(cells: V) -> Row<V> {
    let (west, east) = unit!(cells, (cells << 1, cells >> 1));
    Row::new(west, cells, east)
}

#[inline(always)]
fn occupied_lanes<S: Simd>(cells: Vector<S>) -> u32 {
    unit!(cells, !cells.simd_eq(0).to_bitmask() as u32 & 0xffff)
}
