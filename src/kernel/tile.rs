//! Stepping a small tile several generations without leaving the registers.
//!
//! A tile of 24x56 cells and a margin of 4 borrowed from its neighbours make 64 rows of 32 cells: four blocks. Each
//! generation spoils one more ring of the margin, so after four the tile itself is still right. Row `r` is in block
//! `r % 4`, lane `r / 4`:
//!
//! ```text
//!             lane 0       lane 1   ...  lane 14   lane 15
//! block 0     row 0        row 4         row 56    row 60        a word, lowest bit first:
//! block 1     row 1        row 5         row 57    row 61        4 west margin | 24 own cells | 4 east margin
//! block 2     row 2        row 6         row 58    row 62
//! block 3     row 3        row 7         row 59    row 63
//!             top margin   the tile's own rows     bottom margin
//! ```
//!
//! So the rows above and below a block are another whole block. Only block 0 looks up, and block 3 down, into the
//! next lane, which takes one rotation each. One pass is:
//!
//! ```text
//! cells = the tile, with the margins of its eight neighbours shifted in
//! four times: cells = rule(cells)           the edges read rubbish, which creeps in by one cell
//! change = (cells ^ the tile) & own cells
//! store the tile ^ change, and say in which lanes it changed: near the west edge, at all, and near the east edge
//! ```
//!
//! A lane can only change if something changed in it or next to it in the pass before. Where a block takes several
//! registers, and those lanes lie within six, only a *window* of eight lanes is stepped. Its first and last lane are
//! its margin, and the rest of the tile is copied. Where a block is one register, the windows of two tiles can share
//! it.

use fearless_simd::{Simd, prelude::*, u32x4, u32x8};

use super::circuit::{RuleCircuit, SumRow};
use super::gates::has_ternary_logic;
use super::{Block, LANES, Vector, Words};

pub const TILE_MARGIN: u32 = 4;
pub const TILE_WIDTH: usize = 24;
pub const TILE_HEIGHT: usize = 56;

/// The bits of a word that are the tile's own, and those of them that lie in a neighbour's margin.
pub(super) const INNER_COLUMNS: u32 = 0x0fff_fff0;
pub(super) const WEST_COLUMNS: u32 = 0x0000_00f0;
pub(super) const EAST_COLUMNS: u32 = 0x0f00_0000;
/// The first and the last lane that are the tile's own. Each is the margin of the tile beyond it.
const NORTH_LANE: usize = 1;
const SOUTH_LANE: usize = LANES - 2;
const INNER_LANES: u16 = (2 << SOUTH_LANE) - (1 << NORTH_LANE);
const WINDOW: usize = 8;

/// Returns a block with these bits set in the lanes `from` to `to`.
pub(super) const fn lanes(from: usize, to: usize, bits: u32) -> Block {
    let mut block = [0; LANES];
    let mut lane = from;
    while lane <= to {
        block[lane] = bits;
        lane += 1;
    }
    Block(block)
}

pub(super) const INNER: Block = lanes(NORTH_LANE, SOUTH_LANE, INNER_COLUMNS);
const INSIDE_WINDOW: Block = lanes(1, WINDOW - 2, INNER_COLUMNS);
const TOP_MARGIN: Block = lanes(0, 0, u32::MAX);
const BOTTOM_MARGIN: Block = lanes(LANES - 1, LANES - 1, u32::MAX);

/// Four rows at the top or bottom of a tile, kept together so that a neighbour reads one cache line for them.
type Rim = [u32; 4];

/// The cells of a tile, with an empty margin.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tile {
    blocks: [Block; 4],
    top: Rim,
    bottom: Rim,
}

/// Where in a tile some cells are: a bit for each lane that has any near the west edge, at all, and near the east.
#[derive(Clone, Copy)]
pub struct Lanes {
    west: u16,
    all: u16,
    east: u16,
}

impl Lanes {
    pub const ALL: Self = Self { west: INNER_LANES, all: INNER_LANES, east: INNER_LANES };

    /// Returns the lanes that hold these cells for each of the 3x3 tiles around, margins included, in reading order.
    #[inline(always)]
    pub fn as_seen_around(self) -> [u16; 9] {
        // The north lane is the last lane of the tile above, and the south lane the first of the tile below.
        let above = |lanes: u16| lanes >> NORTH_LANE << (LANES - 1);
        let below = |lanes: u16| lanes >> SOUTH_LANE;
        let Self { west, all, east } = self;
        [above(west), above(all), above(east), west, all, east, below(west), below(all), below(east)]
    }
}

/// What the next generations of a tile depend on.
pub struct Surroundings<'a> {
    pub tiles: &'a [Tile],
    /// The numbers of the 3x3 tiles with the one to step in the middle, in reading order.
    pub around: &'a [u32; 9],
    /// The lanes, margins included, that the last pass may have changed. For part of a pass, all must be set.
    pub changed: u16,
}

impl<'a> Surroundings<'a> {
    /// Returns the three tiles of a row, from west to east.
    #[inline(always)]
    fn row(&self, row: usize) -> [&'a Tile; 3] {
        let tile = |column: usize| &self.tiles[self.around[3 * row + column] as usize];
        [tile(0), tile(1), tile(2)]
    }
}

impl Tile {
    pub fn row(&self, y: usize) -> u32 {
        self.blocks[y % 4].0[y / 4 + NORTH_LANE] >> TILE_MARGIN
    }

    /// Toggles cells in the rows from `top` on. Bits past the tile's width are ignored.
    pub fn toggle_in_rows(&mut self, top: usize, rows: impl IntoIterator<Item = u32>) {
        for (y, cells) in (top..).zip(rows) {
            self.blocks[y % 4].0[y / 4 + NORTH_LANE] ^= cells << TILE_MARGIN & INNER_COLUMNS;
        }
        self.copy_rims();
    }

    #[inline(always)]
    pub(super) fn copy_rims(&mut self) {
        unrolled!(i in [0, 1, 2, 3] {
            (self.top[i], self.bottom[i]) = (self.blocks[i].0[NORTH_LANE], self.blocks[i].0[SOUTH_LANE]);
        });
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
    pub fn population(&self) -> u32 {
        let mut population = 0;
        for block in &self.blocks {
            for pair in block.0[NORTH_LANE..=SOUTH_LANE].as_chunks::<2>().0 {
                population += (u64::from(pair[0]) | u64::from(pair[1]) << 32).count_ones();
            }
        }
        population
    }

    /// Whether the margin is empty, as it must be since neighbours are merged in with OR, and the rims are up to date.
    pub fn is_well_formed(&self) -> bool {
        self.blocks.iter().enumerate().all(|(i, Block(words))| {
            let stray = words.iter().zip(&INNER.0).fold(0, |stray, (word, inner)| stray | word & !inner);
            stray == 0 && (self.top[i], self.bottom[i]) == (words[NORTH_LANE], words[SOUTH_LANE])
        })
    }

    pub fn occupied(&self) -> Lanes {
        let [Block(a), Block(b), Block(c), Block(d)] = &self.blocks;
        let any: [u32; LANES] = std::array::from_fn(|lane| a[lane] | b[lane] | c[lane] | d[lane]);
        let bits: [u32; LANES] = std::array::from_fn(|lane| 1 << lane);
        let lanes_with = |columns: u32| {
            any.iter()
                .zip(bits)
                .fold(0, |lanes, (word, bit)| lanes | if word & columns != 0 { bit } else { 0 })
                as u16
        };
        let (west, east) = (lanes_with(WEST_COLUMNS), lanes_with(EAST_COLUMNS));
        Lanes { west, all: lanes_with(INNER_COLUMNS), east }
    }
}

/// Returns the lanes that may change in a pass, after these have in the one before.
#[inline(always)]
fn may_change(changed: u16) -> u16 {
    (changed >> 1 | changed | changed << 1) & INNER_LANES
}

/// Returns the first lane of a window, which is one above the first that may change.
#[inline(always)]
fn window_start(changed: u16) -> usize {
    ((may_change(changed) >> 1).trailing_zeros() as usize).min(LANES - WINDOW)
}

/// Whether a window is enough for a tile in which these lanes have changed.
#[inline(always)]
pub fn fits_window(changed: u16) -> bool {
    may_change(changed) >> window_start(changed) < 1 << (WINDOW - 1)
}

/// Implements [`super::Kernel::step_two_tiles`].
#[inline(always)]
pub fn step_two<S: Simd>(
    simd: S,
    circuits: &mut [impl RuleCircuit; 2],
    from: &[Surroundings; 2],
    to: [&mut Tile; 2],
    odd: bool,
) -> [Lanes; 2] {
    let firsts = [window_start(from[0].changed), window_start(from[1].changed)];
    let mut halves: [[u32x8<S>; 4]; 2] =
        [with_margins(simd, &from[0], firsts[0]), with_margins(simd, &from[1], firsts[1])];
    let mut cells = [INNER.load(simd); 4];
    unrolled!(i in [0, 1, 2, 3] { cells[i] = unit!(cells[i], halves[0][i].combine(halves[1][i])) });
    let cells = run::<Vector<S>, { LANES - 1 }>(circuits, cells, TILE_MARGIN, odd);
    unrolled!(i in [0, 1, 2, 3] { (halves[0][i], halves[1][i]) = unit!(cells[i], cells[i].split()) });
    let mut changed = [Lanes::ALL; 2];
    unrolled!(tile in [0, 1] {
        let old = from[tile].row(1)[1];
        to[tile].blocks = old.blocks;
        changed[tile] = take_over(halves[tile], old, to[tile], firsts[tile], INSIDE_WINDOW.part(simd, 0));
        to[tile].copy_rims();
    });
    changed
}

/// Implements [`super::Kernel::step_tile`].
#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuits: &mut [impl RuleCircuit; 2],
    from: &Surroundings,
    to: &mut Tile,
    generations: u32,
    odd: bool,
) -> Lanes {
    debug_assert!((1..=TILE_MARGIN).contains(&generations), "the margin lasts for four generations");
    debug_assert!(generations == TILE_MARGIN || from.changed == u16::MAX, "part of a pass steps every lane");
    let old = from.row(1)[1];
    // With AVX-512 a whole block is one register, and one window would save nothing.
    let changed = if fits_window(from.changed) && !has_ternary_logic(INNER.load(simd)) {
        let first = window_start(from.changed);
        let cells = with_margins(simd, from, first);
        to.blocks = old.blocks;
        let cells = run::<u32x8<S>, { WINDOW - 1 }>(circuits, cells, TILE_MARGIN, odd);
        take_over(cells, old, to, first, INSIDE_WINDOW.part(simd, 0))
    } else {
        let cells = run::<Vector<S>, { LANES - 1 }>(circuits, with_margins(simd, from, 0), generations, odd);
        take_over(cells, old, to, 0, INNER.load(simd))
    };
    to.copy_rims();
    changed
}

/// Loads the lanes from `first` on, with what the neighbours lend.
#[inline(always)]
pub(super) fn with_margins<V: Words>(simd: V::Isa, from: &Surroundings, first: usize) -> [V; 4] {
    let ([nw, n, ne], [west, centre, east], [sw, s, se]) = (from.row(0), from.row(1), from.row(2));
    let above = margin(simd, [&nw.bottom, &n.bottom, &ne.bottom]);
    let below = margin(simd, [&sw.top, &s.top, &se.top]);
    let (top, bottom): (V, V) = (TOP_MARGIN.lanes(simd, first), BOTTOM_MARGIN.lanes(simd, first));
    let mut cells = [top; 4];
    unrolled!(i in [0, 1, 2, 3] {
        let (west, east) = (west.blocks[i].lanes(simd, first), east.blocks[i].lanes(simd, first));
        let level: V = side_by_side(west, centre.blocks[i].lanes(simd, first), east);
        cells[i] = unit!(level, level | (top & above[i]) | (bottom & below[i]));
    });
    cells
}

/// Writes stepped cells to the lanes from `first` on, and returns where they changed. Rows of the margin come out
/// spoilt, so only the changes `inside` are taken over.
#[inline(always)]
pub(super) fn take_over<V: Words>(
    cells: [V; 4],
    old: &Tile,
    to: &mut Tile,
    first: usize,
    inside: V,
) -> Lanes {
    let simd = inside.token();
    let mut changed = V::splat(simd, 0);
    unrolled!(i in [0, 1, 2, 3] {
        let old: V = old.blocks[i].lanes(simd, first);
        // A whole tile has nothing outside to keep.
        let new = unit!(old, if V::LEN == LANES { cells[i] & inside } else { old ^ (cells[i] ^ old) & inside });
        changed = unit!(old, changed | (new ^ old));
        to.blocks[i].set_lanes(first, new);
    });
    Lanes {
        west: occupied_lanes(changed, WEST_COLUMNS) << first,
        all: occupied_lanes(changed, u32::MAX) << first,
        east: occupied_lanes(changed, EAST_COLUMNS) << first,
    }
}

/// Steps rows that close into a ring, of which `LAST` is the last lane. What wraps round falls in the margin.
#[inline(always)]
pub(super) fn run<V: Words, const LAST: usize>(
    circuits: &mut [impl RuleCircuit; 2],
    mut cells: [V; 4],
    generations: u32,
    odd: bool,
) -> [V; 4] {
    for generation in 0..generations as usize {
        let (old, first, last) = (cells, SumRow::of_words(cells[0]), SumRow::of_words(cells[3]));
        circuits[(generation + usize::from(odd)) % 2].step_four(
            [last.turned::<LAST>(), first],
            #[inline(always)]
            |i| match i {
                0 | 1 => SumRow::of_words(old[i + 1]),
                2 => last,
                _ => first.turned::<1>(),
            },
            #[inline(always)]
            |i, next| cells[i] = next,
        );
    }
    cells
}

/// Returns the four rows that three tiles side by side lend to the one above or below the middle one.
#[inline(always)]
fn margin<S: Simd>(simd: S, [west, centre, east]: [&Rim; 3]) -> Rim {
    side_by_side(
        u32x4::from_slice(simd, west),
        u32x4::from_slice(simd, centre),
        u32x4::from_slice(simd, east),
    )
    .into()
}

/// Returns some rows of a tile, with the margins that its neighbours lend it.
#[inline(always)]
pub(super) fn side_by_side<V: Words>(west: V, centre: V, east: V) -> V {
    unit!(centre, west >> TILE_WIDTH as u32 | centre | east << TILE_WIDTH as u32)
}

/// Returns a bit for each lane that has cells in these columns.
#[inline(always)]
pub(super) fn occupied_lanes<V: Words>(cells: V, columns: u32) -> u16 {
    unit!(cells, (!(cells & columns).simd_eq(0).to_bitmask() & ((1 << V::LEN) - 1)) as u16)
}
