//! Stepping a 64x64 square by up to sixteen generations, which leaves its middle 32x32 right.
//!
//! A row of the square is a pair of words. Row `r` is in block `r % 8`, pair `r / 8`, so as in a tile the rows
//! above and below a block are another whole block. A [`BitSquare`] keeps its rows in the same order.

use super::circuit::{Circuit, Row};
use super::{Block, LANES, Words};

/// 32x32 cells. Row `r` is word `r / 8` of group `r % 8`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct BitSquare(pub [[u32; 4]; 8]);

impl BitSquare {
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        Self(std::array::from_fn(|group| std::array::from_fn(|word| row(word * 8 + group))))
    }

    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8][y / 8]
    }
}

#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl Circuit; 2],
    [nw, ne, sw, se]: [&BitSquare; 4],
    generations: u32,
    odd: bool,
) -> BitSquare {
    debug_assert!(generations <= 16, "the rubbish from beyond the edges would reach the middle");
    let mut cells = [Block::default(); 8];
    for (i, block) in cells.iter_mut().enumerate() {
        for word in 0..4 {
            (block.0[2 * word], block.0[2 * word + 1]) = (nw.0[i][word], ne.0[i][word]);
            (block.0[8 + 2 * word], block.0[9 + 2 * word]) = (sw.0[i][word], se.0[i][word]);
        }
    }
    for generation in 0..generations as usize {
        let circuit = &mut circuits[(generation + usize::from(odd)) % 2];
        let mut next = [Block::default(); 8];
        unrolled!(part in [0, 1, 2, 3] {
            if part < LANES / V::LEN {
                step_part::<V, 8>(simd, circuit, &cells, &mut next, part);
            }
        });
        cells = next;
    }
    let mut middle = BitSquare::default();
    for (group, block) in middle.0.iter_mut().zip(&cells) {
        for (word, cells) in group.iter_mut().enumerate() {
            *cells = block.0[4 + 2 * word] >> 16 | block.0[5 + 2 * word] << 16;
        }
    }
    middle
}

#[inline(always)]
pub(super) fn step_part<V: Words, const BLOCKS: usize>(
    simd: V::Isa,
    circuit: &mut impl Circuit,
    cells: &[Block; BLOCKS],
    next: &mut [Block; BLOCKS],
    part: usize,
) {
    let last = &cells[BLOCKS - 1];
    let (earlier, first): (V, V) = (last.part(simd, part + LANES / V::LEN - 1), cells[0].part(simd, part));
    let later: V = cells[0].part(simd, part + 1);
    let (above, below) =
        (earlier.last_pair_then(last.part(simd, part)), unit!(first, first.slide::<2>(later)));
    let mut rows = [row(above), row(first)];
    for top in (0..BLOCKS).step_by(8) {
        unrolled!(half in [0, 4] {
            rows = circuit.step_four(
                rows,
                #[inline(always)]
                |i| row(if top + half + i + 1 == BLOCKS { below } else { cells[top + half + i + 1].part(simd, part) }),
                #[inline(always)]
                |i, result| next[top + half + i].set_part(part, result),
            );
        });
    }
}

#[inline(always)]
fn row<V: Words>(cells: V) -> Row<V> {
    let (west, east) = cells.pair_neighbours();
    Row::new(west, cells, east)
}
