//! HashLife's leaves for two states: 32x32 bits, which the vector kernel steps.

use super::items::ItemKey;
use super::leaf::{HashLeaf, LineCut};
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{NODE_BYTES, Node, StateNode};
use crate::kernel::{self, BitSquare, Kernel, SquareBatch, Vectors};
use crate::rule::BitRule;

/// The fuel for the longest step of four leaves, for each unit of the kernel's cost.
const NANOS_PER_SQUARE: u64 = 150;

/// A vector kernel, and the batch that it steps leaves in.
pub struct BatchKernel {
    kernel: Box<dyn Kernel>,
    squares: Box<SquareBatch>,
}

impl ItemKey for BitSquare {
    const WORDS: usize = 16;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut square = Self::default();
        (0..Self::WORDS).for_each(|index| square.0[index] = word(index));
        square
    }
}

impl HashLeaf for BitSquare {
    const LEVEL: u32 = 5;
    const PATCH_LEVEL: u32 = Self::LEVEL;
    type Patch = [Self; 1];
    /// A patch becomes a branch and four leaves. A save as macrocell remembers those, and sixteen 8x8 drawings.
    const SNAPSHOT_BYTES: usize = 5
        * (NODE_BYTES + hash_entry_bytes::<(u32, Node)>() + hash_entry_bytes::<([u32; 4], u32)>())
        + 16 * hash_entry_bytes::<(u64, u32)>();
    const MOST_PER_BUCKET: usize = 4;
    type Rule = [BitRule; 2];
    type Kernel = BatchKernel;

    fn kernel(phases: &[BitRule; 2], vectors: Vectors) -> BatchKernel {
        BatchKernel { kernel: kernel::for_phases(*phases, vectors), squares: Box::default() }
    }

    fn nanos_per_step(BatchKernel { kernel, .. }: &BatchKernel) -> u64 {
        NANOS_PER_SQUARE * kernel.cost()
    }

    #[inline]
    fn step(
        BatchKernel { kernel, squares }: &mut BatchKernel,
        four: impl Fn(usize) -> [Self; 4],
        middles: &mut [Self],
        generations: u32,
        odd: bool,
    ) {
        for (first, middles) in (0..).step_by(SquareBatch::COUNT).zip(middles.chunks_mut(SquareBatch::COUNT))
        {
            (0..middles.len()).for_each(|index| squares.set(index, &four(first + index)));
            kernel.step_squares(squares, middles.len(), generations, odd);
            middles
                .iter_mut()
                .enumerate()
                .for_each(|(index, middle)| *middle = squares.middle(index, generations));
        }
    }

    fn populations(&self, _: bool) -> [u64; 4] {
        let mut quarters = [0; 4];
        for y in 0..32 {
            quarters[y / 16 * 2] += u64::from((self.row(y) as u16).count_ones());
            quarters[y / 16 * 2 + 1] += u64::from((self.row(y) >> 16).count_ones());
        }
        quarters
    }

    fn cut(&self, LineCut { axis, at, keeps_after }: LineCut<usize>) -> Self {
        let kept = if keeps_after { u32::MAX << at } else { !(u32::MAX << at) };
        Self::from_rows(|y| if axis == 0 { self.row(y) & kept } else { self.row(y) * (kept >> y & 1) })
    }

    fn window(four: &[Self; 4], [dx, dy]: [usize; 2]) -> Self {
        Self::from_rows(|y| {
            let half = |east: usize| u64::from(four[(y + dy) / 32 * 2 + east].row((y + dy) % 32));
            ((half(0) | half(1) << 32) >> dx) as u32
        })
    }

    fn merged(&self, other: &Self) -> Self {
        Self::from_rows(|y| self.row(y) | other.row(y))
    }

    fn patch_of(trees: StateNode) -> [Self; 1] {
        let leaves = trees.0[0].children().each_ref().map(Node::rows);
        [Self::from_rows(|y| {
            u32::from(leaves[y / 16 * 2][y % 16]) | u32::from(leaves[y / 16 * 2 + 1][y % 16]) << 16
        })]
    }

    fn to_trees([square]: &[Self; 1], trees: &mut [Node]) {
        let leaf = |i: usize| {
            Node::leaf(std::array::from_fn(|y| (square.row(i / 2 * 16 + y) >> (i % 2 * 16)) as u16))
        };
        trees[0] = Node::branch(std::array::from_fn(leaf));
    }
}
