//! Cutting a square out of a pattern at any offset. Everything that aligns two trees rests on this.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{LEAF_LEVEL, Node, Pattern};

impl Pattern {
    /// The square of side 2^level whose top-left cell is (x, y).
    pub fn window(&self, x: &BigInt, y: &BigInt, level: u32) -> Node {
        let (dx, dy) = (x - &self.x, y - &self.y);
        let around = self.aligned_block(&(&dx >> level), &(&dy >> level), level);
        let bits = |offset: &BigInt| (0..level).map(|bit| offset.bit(bit.into())).collect();
        let zeros = |offset: &BigInt| offset.trailing_zeros().unwrap_or(u64::MAX);
        let mut shift = Shift {
            bits: [bits(&dx), bits(&dy)],
            zeros: [zeros(&dx), zeros(&dy)],
            within_leaf: [low_bits(&dx, LEAF_LEVEL), low_bits(&dy, LEAF_LEVEL)],
            memo: HashMap::new(),
        };
        shift.apply(around.each_ref(), level)
    }

    /// The two by two squares of [`Self::aligned`] that start at this column and row.
    pub(super) fn aligned_block(&self, column: &BigInt, row: &BigInt, level: u32) -> [Node; 4] {
        std::array::from_fn(|i| self.aligned(&(column + i % 2), &(row + i / 2), level))
    }

    /// One square of the grid of side 2^level that starts at the root's corner.
    pub(super) fn aligned(&self, column: &BigInt, row: &BigInt, level: u32) -> Node {
        if level >= self.level {
            let root = if column.is_zero() && row.is_zero() { self.root.clone() } else { Node::EMPTY };
            return (self.level..level)
                .fold(root, |node, _| Node::branch([node, Node::EMPTY, Node::EMPTY, Node::EMPTY]));
        }
        let depth = u64::from(self.level - level);
        if [column, row].iter().any(|index| index.is_negative() || index.bits() > depth) {
            return Node::EMPTY;
        }
        let quarter = |bit| usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit));
        (0..depth).rev().fold(&self.root, |node, bit| &node.children()[quarter(bit)]).clone()
    }
}

/// `value` modulo 2^count.
pub(super) fn low_bits(value: &BigInt, count: u32) -> usize {
    (0..count).map(|bit| usize::from(value.bit(bit.into())) << bit).sum()
}

/// An offset along x and y. All squares of one level are cut at the same place, so results can be shared.
struct Shift {
    bits: [Vec<bool>; 2],
    zeros: [u64; 2],
    within_leaf: [usize; 2],
    memo: HashMap<[usize; 4], Node>,
}

impl Shift {
    /// Cuts one square out of a block of four.
    fn apply(&mut self, block: [&Node; 4], level: u32) -> Node {
        if self.zeros.iter().all(|&zeros| zeros >= level.into()) || block.iter().all(|node| node.is_empty()) {
            return block[0].clone();
        }
        let key = block.map(Node::id);
        // Unshared leaves are the bulk of a soup, and are cheaper to cut again than to look up.
        let repeats = level > LEAF_LEVEL || block.iter().any(|node| node.is_shared());
        if repeats && let Some(known) = self.memo.get(&key) {
            return known.clone();
        }
        let result =
            if level == LEAF_LEVEL { self.cut_leaves(block) } else { self.cut_branches(block, level) };
        if repeats {
            self.memo.insert(key, result.clone());
        }
        result
    }

    fn cut_branches(&mut self, block: [&Node; 4], level: u32) -> Node {
        let [left, top] = [0, 1].map(|axis| usize::from(self.bits[axis][level as usize - 1]));
        let part = |x: usize, y: usize| &block[x / 2 + y / 2 * 2].children()[x % 2 + y % 2 * 2];
        Node::branch(std::array::from_fn(|i| {
            let (x, y) = (left + i % 2, top + i / 2);
            self.apply([part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)], level - 1)
        }))
    }

    fn cut_leaves(&self, block: [&Node; 4]) -> Node {
        let [dx, dy] = self.within_leaf;
        let block = block.map(Node::rows);
        Node::leaf(std::array::from_fn(|y| {
            let (west, row) = ((y + dy) / 16 * 2, (y + dy) % 16);
            ((u32::from(block[west][row]) | u32::from(block[west + 1][row]) << 16) >> dx) as u16
        }))
    }
}
