//! A 16x16 square of cells in any states, as bits and as bytes.

use super::Leaf;

/// The most trees that [`super::Cells`] have: the root, and a plane for each bit of a state.
pub const MOST_TREES: usize = 9;

const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;

/// A square of 16x16 cells in any states, as one [`Leaf`] for each tree. The first has the cells that are not in state
/// 0, and each of the others has the cells with one bit of the state less one.
#[derive(Clone, Copy, Default)]
pub struct StateLeaf(pub [Leaf; MOST_TREES]);

/// Packs the lowest bit of each of eight bytes into eight bits.
fn bytes_to_bits(bytes: u64) -> u16 {
    ((bytes & LOWEST_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
}

/// Turns each of eight bits into a byte that is 0 or 1.
fn bits_to_bytes(bits: u8) -> u64 {
    let picked = (u64::from(bits) * LOWEST_BITS) & 0x8040_2010_0804_0201;
    ((picked + 0x7f * LOWEST_BITS) >> 7) & LOWEST_BITS
}

/// Returns the number of planes that the states up to `state` need.
pub fn planes_for(state: u8) -> usize {
    (u8::BITS - state.saturating_sub(1).leading_zeros()) as usize
}

impl StateLeaf {
    pub fn from_states(states: &[[u8; 16]; 16]) -> Self {
        let highest = states.as_flattened().iter().copied().max().unwrap_or(0);
        let planes = planes_for(highest);
        let bits = |bytes: u128| bytes_to_bits(bytes as u64) | bytes_to_bits((bytes >> 64) as u64) << 8;
        let mut leaf = Self::default();
        for (y, row) in states.iter().enumerate() {
            leaf.0[0][y] = bits(u128::from_le_bytes(row.map(|state| state.min(1))));
            let less_one = u128::from_le_bytes(row.map(|state| state.saturating_sub(1)));
            (0..planes).for_each(|bit| leaf.0[1 + bit][y] = bits(less_one >> bit));
        }
        leaf
    }

    pub fn states(&self) -> [[u8; 16]; 16] {
        let mut rows = [0u128; 16];
        for (tree, leaf) in self.0.iter().enumerate().filter(|(_, leaf)| **leaf != [0; 16]) {
            for (states, [left, right]) in rows.iter_mut().zip(leaf.map(u16::to_le_bytes)) {
                *states += (u128::from(bits_to_bytes(left)) | u128::from(bits_to_bytes(right)) << 64)
                    << tree.saturating_sub(1);
            }
        }
        rows.map(u128::to_le_bytes)
    }

    /// Visits each state that occurs in the leaf, with the number of its cells.
    pub(super) fn for_each_count(&self, planes: usize, visit: &mut impl FnMut(u8, u64)) {
        fn split(cells: Leaf, planes: &[Leaf], less_one: u8, visit: &mut impl FnMut(u8, u64)) {
            match planes.split_last() {
                _ if cells == [0; 16] => {}
                None => visit(less_one + 1, super::node::leaf_population(&cells)),
                Some((plane, lower)) => {
                    split(std::array::from_fn(|y| cells[y] & !plane[y]), lower, less_one, visit);
                    let with_bit = less_one | 1 << lower.len();
                    split(std::array::from_fn(|y| cells[y] & plane[y]), lower, with_bit, visit);
                }
            }
        }
        split(self.0[0], &self.0[1..=planes], 0, visit);
    }
}
