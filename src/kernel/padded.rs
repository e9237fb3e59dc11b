//! A tile with its margin filled in, to be stepped a generation at a time.
//!
//! That is slower than [`super::tile`], but shows what happens within a pass, as is needed at the edges of a board and
//! to count the cells of every generation.

use fearless_simd::{Simd, prelude::*};

use super::circuit::RuleCircuit;
use super::tile::{self, INNER};
use super::{Block, LANES, Lanes, Surroundings, TILE_MARGIN, Tile, Vector};

/// A tile with its margin: 64 rows of 32 cells, laid out as in a tile.
#[derive(Clone, Copy, Default)]
pub struct PaddedTile([Block; 4]);

/// The live cells of one tile after each generation of a pass.
pub type PassCounts = [u16; TILE_MARGIN as usize];

impl PaddedTile {
    pub const FULL: Self = Self([Block([u32::MAX; LANES]); 4]);

    /// Returns the cells where these columns and rows cross, each given as bits.
    pub fn rectangle(columns: u32, rows: u64) -> Self {
        let word = |y: usize| columns * (rows >> y & 1) as u32;
        Self(std::array::from_fn(|i| Block(std::array::from_fn(|lane| word(4 * lane + i)))))
    }

    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4].0[y / 4]
    }

    pub fn add_to_row(&mut self, y: usize, cells: u32) {
        self.0[y % 4].0[y / 4] |= cells;
    }

    pub fn column(&self, x: usize) -> u64 {
        let fours: [u32; LANES] =
            std::array::from_fn(|lane| (0..4).map(|i| (self.0[i].0[lane] >> x & 1) << i).sum());
        fours.iter().rev().fold(0, |cells, &four| cells << 4 | u64::from(four))
    }

    pub fn add_to_column(&mut self, x: usize, mut cells: u64) {
        while cells != 0 {
            self.add_to_row(cells.trailing_zeros() as usize, 1 << x);
            cells &= cells - 1;
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [Vector<S>; 4] {
        [self.0[0].load(simd), self.0[1].load(simd), self.0[2].load(simd), self.0[3].load(simd)]
    }

    #[inline(always)]
    fn of<S: Simd>(cells: [Vector<S>; 4]) -> Self {
        let mut padded = Self::default();
        unrolled!(i in [0, 1, 2, 3] { padded.0[i].store(cells[i]) });
        padded
    }
}

#[inline(always)]
pub fn pad<S: Simd>(simd: S, from: &Surroundings) -> PaddedTile {
    PaddedTile::of(tile::with_margins(simd, from, 0))
}

#[inline(always)]
pub fn unpad<S: Simd>(simd: S, cells: &PaddedTile, old: &Tile, to: &mut Tile) -> Lanes {
    let changed = tile::take_over(cells.load(simd), old, to, 0, INNER.load(simd));
    to.copy_rims();
    changed
}

#[inline(always)]
pub fn step<S: Simd>(
    simd: S,
    circuits: &mut [impl RuleCircuit; 2],
    padded: &mut PaddedTile,
    board: &PaddedTile,
    populations: &mut [u16],
    mut odd: bool,
) {
    let mut cells = padded.load(simd);
    for population in populations {
        cells = tile::run::<Vector<S>, { LANES - 1 }>(circuits, cells, 1, odd);
        odd = !odd;
        let mut counts = Vector::splat(simd, 0);
        unrolled!(i in [0, 1, 2, 3] {
            cells[i] = unit!(counts, cells[i] & board.0[i].load(simd));
            counts = unit!(counts, counts + (cells[i] & INNER.load(simd)).count_ones());
        });
        *population = counts.as_slice().iter().sum::<u32>() as u16;
    }
    *padded = PaddedTile::of(cells);
}
