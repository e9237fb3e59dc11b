//! Stepping squares of 64x64 by up to sixteen generations, which leaves their middles of 32x32 right.
//!
//! A row is a pair of words, and a vector holds the same row of several squares. Each generation spoils a row at the
//! top and at the bottom, which later ones leave out.

use super::circuit::{RuleCircuit, SumRow};
use super::{Block, LANES, Words};

/// A square of 32x32 cells, with two rows in each word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BitSquare(pub [u64; 16]);

impl BitSquare {
    #[inline(always)]
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut square = Self::default();
        for (i, word) in square.0.iter_mut().enumerate() {
            *word = u64::from(row(2 * i)) | u64::from(row(2 * i + 1)) << 32;
        }
        square
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        (self.0[y / 2] >> (y % 2 * 32)) as u32
    }
}

/// Squares of 64x64 that are stepped together. The rows past the 64th are room to finish a batch of four.
pub struct SquareBatch([Block; 68]);

impl Default for SquareBatch {
    fn default() -> Self {
        Self([Block::default(); _])
    }
}

impl SquareBatch {
    pub const COUNT: usize = LANES / 2;

    /// Sets one square from its quarters: NW, NE, SW and SE.
    #[inline(always)]
    pub fn set(&mut self, index: usize, four: &[BitSquare; 4]) {
        for (rows, [west, east]) in self.0.as_chunks_mut::<32>().0.iter_mut().zip(four.as_chunks().0) {
            for (([upper, lower], west), east) in rows.as_chunks_mut().0.iter_mut().zip(west.0).zip(east.0) {
                for (Block(words), row) in
                    [(upper, west << 32 >> 32 | east << 32), (lower, west >> 32 | east >> 32 << 32)]
                {
                    words.as_chunks_mut().0[index % Self::COUNT] = [row as u32, (row >> 32) as u32];
                }
            }
        }
    }

    /// Returns the middle of a square after so many generations, each of which has moved the square up by a row.
    #[inline(always)]
    pub fn middle(&self, index: usize, generations: u32) -> BitSquare {
        let rows = &self.0[16 - generations as usize..][..32];
        BitSquare::from_rows(|y| {
            let [west, east] = rows[y].0.as_chunks().0[index % Self::COUNT];
            west >> 16 | east << 16
        })
    }
}

/// Implements [`super::Kernel::step_squares`].
#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    SquareBatch(rows): &mut SquareBatch,
    count: usize,
    generations: u32,
    odd: bool,
) {
    debug_assert!(generations <= 16, "the rubbish from beyond the edges would reach the middle");
    for part in 0..(2 * count).div_ceil(V::LEN) {
        for generation in 0..generations as usize {
            let circuit = &mut circuits[(generation + usize::from(odd)) % 2];
            let needed = 32 + 2 * (generations as usize - generation - 1);
            let first = 16 - generations as usize;
            let mut start = [row(&rows[first], simd, part), row(&rows[first + 1], simd, part)];
            for top in (first..first + needed).step_by(4) {
                // Each new row takes the place of the old one above it, which has been read by then.
                let [a, b, c, d] = rows[top + 2..].first_chunk().expect("there is room for a last batch");
                let below: [V; 4] =
                    [a.part(simd, part), b.part(simd, part), c.part(simd, part), d.part(simd, part)];
                let new = &mut rows[top..top + 4];
                start = circuit.step_four(
                    start,
                    #[inline(always)]
                    |i| SumRow::of_pairs(below[i]),
                    #[inline(always)]
                    |i, cells| new[i].set_part(part, cells),
                );
            }
        }
    }
}

#[inline(always)]
fn row<V: Words>(block: &Block, simd: V::Isa, part: usize) -> SumRow<V> {
    SumRow::of_pairs(block.part(simd, part))
}
