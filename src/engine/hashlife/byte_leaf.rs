//! HashLife's leaves for many states: 4x4 bytes. Each cell is dear, so it pays to remember small squares.

use super::items::ItemKey;
use super::leaf::{HashLeaf, LineCut};
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{LEAF_LEVEL, NODE_BYTES, Node, StateLeaf, StateNode};
use crate::kernel::{Cellwise, Vectors};
use crate::rule::Rule;

const SIDE: usize = 4;

/// The states of 4x4 cells, row by row.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
pub struct ByteSquare([[u8; SIDE]; SIDE]);

impl ByteSquare {
    fn from_fn(state: impl Fn(usize, usize) -> u8) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| state(x, y))))
    }
}

impl ItemKey for ByteSquare {
    const WORDS: usize = 2;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0.as_flattened().as_chunks().0[index])
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let words = [word(0), word(1)];
        Self(std::array::from_fn(|y| ((words[y / 2] >> (y % 2 * 32)) as u32).to_le_bytes()))
    }
}

/// Returns the rows of the square that four leaves make.
#[inline]
fn rows_of(four: &[ByteSquare; 4]) -> [[u8; 2 * SIDE]; 2 * SIDE] {
    std::array::from_fn(|y| {
        let half = |east: usize| u64::from(u32::from_le_bytes(four[y / SIDE * 2 + east].0[y % SIDE]));
        (half(0) | half(1) << 32).to_le_bytes()
    })
}

impl HashLeaf for ByteSquare {
    const LEVEL: u32 = SIDE.ilog2();
    const PATCH_LEVEL: u32 = LEAF_LEVEL;
    type Patch = [Self; 16];
    const SNAPSHOT_BYTES: usize = NODE_BYTES + hash_entry_bytes::<(u32, Node)>();
    /// Small leaves make many nodes, so memory counts for more.
    const MOST_PER_BUCKET: usize = 6;
    type Rule = Rule;
    type Kernel = Cellwise;

    fn kernel(rule: &Rule, _: Vectors) -> Cellwise {
        Cellwise::new(rule)
    }

    fn nanos_per_step(kernel: &Cellwise) -> u64 {
        20 + (6 * 6 + 4 * 4) * kernel.cost() / 10
    }

    #[inline]
    fn step(
        kernel: &mut Cellwise,
        four: impl Fn(usize) -> [Self; 4],
        middles: &mut [Self],
        generations: u32,
        odd: bool,
    ) {
        for (index, middle) in middles.iter_mut().enumerate() {
            let four = four(index);
            match generations {
                1 => kernel.step::<8, SIDE>(&rows_of(&four).as_flattened()[9..], &mut middle.0, odd),
                _ => {
                    let mut halfway = [[0; 6]; 6];
                    kernel.step::<8, 6>(rows_of(&four).as_flattened(), &mut halfway, odd);
                    kernel.step::<6, SIDE>(halfway.as_flattened(), &mut middle.0, !odd);
                }
            }
        }
    }

    fn populations(&self, only_odd_states: bool) -> [u64; 4] {
        let (counted, mut quarters) = (if only_odd_states { 1 } else { u8::MAX }, [0; 4]);
        for (i, state) in self.0.as_flattened().iter().enumerate() {
            quarters[i / 8 * 2 + i % 4 / 2] += u64::from(state & counted != 0);
        }
        quarters
    }

    fn cut(&self, LineCut { axis, at, keeps_after }: LineCut<usize>) -> Self {
        Self::from_fn(|x, y| if ([x, y][axis] >= at) == keeps_after { self.0[y][x] } else { 0 })
    }

    #[inline]
    fn window(four: &[Self; 4], [dx, dy]: [usize; 2]) -> Self {
        let rows = rows_of(four);
        Self(std::array::from_fn(|y| ((u64::from_le_bytes(rows[y + dy]) >> (8 * dx)) as u32).to_le_bytes()))
    }

    fn merged(&self, other: &Self) -> Self {
        Self::from_fn(|x, y| self.0[y][x].max(other.0[y][x]))
    }

    fn patch_of(trees: StateNode) -> [Self; 16] {
        let states = trees.leaf().states();
        std::array::from_fn(|i| Self(std::array::from_fn(|y| states[i / 4 * SIDE + y].as_chunks().0[i % 4])))
    }

    fn to_trees(patch: &[Self; 16], trees: &mut [Node]) {
        let states = std::array::from_fn(|y| {
            std::array::from_fn(|x| patch[y / SIDE * 4 + x / SIDE].0[y % SIDE][x % SIDE])
        });
        trees
            .iter_mut()
            .zip(StateLeaf::from_states(&states).0)
            .for_each(|(tree, rows)| *tree = Node::leaf(rows));
    }
}
