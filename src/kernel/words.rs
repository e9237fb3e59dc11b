//! Blocks of cells in memory, and the vectors that they are loaded into.

use fearless_simd::{Simd, prelude::*, u32x4, u32x8, u32x16, u64x2, u64x4, u64x8};

/// The number of words in a block. The place of a word there is its *lane*.
pub const LANES: usize = 16;

/// One widest vector's worth of cells, on a cache line of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [u32; LANES]);

/// A whole block, in as many registers as it takes.
pub type Vector<S> = u32x16<S>;

/// A vector of words: a whole block, or as much of one as fits a register. Its methods hold for any contents, and are
/// always inlined.
pub trait Words: SimdInt<Self::Isa, Element = u32> {
    /// The instruction set that the vector belongs to.
    type Isa: Simd;

    /// Returns the last word of this vector, then all but the last word of `next`.
    fn last_word_then(self, next: Self) -> Self;

    /// Returns the last two words of this vector, then all but the last two of `next`.
    fn last_pair_then(self, next: Self) -> Self;

    /// Returns the west and the east neighbour of every cell, taking each pair of words as a row of 64 cells. Beyond
    /// the ends of a row, the neighbours are dead.
    fn pair_neighbours(self) -> (Self, Self);
}

macro_rules! words {
    ($words:ident, $pairs:ident, $length:literal) => {
        impl<S: Simd> Words for $words<S> {
            type Isa = S;

            #[inline(always)]
            fn last_word_then(self, next: Self) -> Self {
                unit!(self, self.slide::<{ $length - 1 }>(next))
            }

            #[inline(always)]
            fn last_pair_then(self, next: Self) -> Self {
                unit!(self, self.slide::<{ $length - 2 }>(next))
            }

            #[inline(always)]
            fn pair_neighbours(self) -> (Self, Self) {
                unit!(self, {
                    let rows: $pairs<S> = self.bitcast();
                    ((rows << 1u32).bitcast(), (rows >> 1u32).bitcast())
                })
            }
        }
    };
}

words!(u32x4, u64x2, 4);
words!(u32x8, u64x4, 8);
words!(u32x16, u64x8, 16);

impl Block {
    /// Loads the vector that starts at this lane.
    #[inline(always)]
    pub(super) fn lanes<V: Words>(&self, simd: V::Isa, first: usize) -> V {
        V::from_slice(simd, &self.0[first..][..V::LEN])
    }

    #[inline(always)]
    pub(super) fn set_lanes<V: Words>(&mut self, first: usize, vector: V) {
        vector.store_slice(&mut self.0[first..][..V::LEN]);
    }

    /// Loads one of the vectors that the block is cut into, counted round and round.
    #[inline(always)]
    pub(super) fn part<V: Words>(&self, simd: V::Isa, part: usize) -> V {
        self.lanes(simd, part * V::LEN % LANES)
    }

    #[inline(always)]
    pub(super) fn set_part<V: Words>(&mut self, part: usize, vector: V) {
        self.set_lanes(part * V::LEN % LANES, vector);
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        self.part(simd, 0)
    }

    #[inline(always)]
    pub(super) fn store<V: Words>(&mut self, vector: V) {
        self.set_part(0, vector);
    }
}

/// Moves every word `LANES` lanes earlier, round the ring.
#[inline(always)]
pub fn turned<V: Words, const LANES: usize>(vector: V) -> V {
    unit!(vector, vector.rotate_elements_left::<LANES>())
}
