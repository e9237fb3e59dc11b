//! Cutting a square out of [`Cells`] at any offset. Everything that aligns two trees rests on this.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{Cells, LEAF_LEVEL, Leaf, Node};

impl Cells {
    /// Returns the occupied cells in the square of side 2^level whose top-left cell is (x, y).
    pub fn window(&self, x: &BigInt, y: &BigInt, level: u32) -> Node {
        self.window_of(&self.root, x, y, level)
    }

    /// Returns the [`window`](Self::window) of the root, and then that of each plane.
    pub fn windows(&self, x: &BigInt, y: &BigInt, level: u32) -> Vec<Node> {
        [&self.root].into_iter().chain(&self.planes).map(|tree| self.window_of(tree, x, y, level)).collect()
    }

    fn window_of(&self, tree: &Node, x: &BigInt, y: &BigInt, level: u32) -> Node {
        let (block, offset) = self.block_around(tree, x, y, level);
        cut_out(block.each_ref(), level, &offset, &mut HashMap::new())
    }

    /// Returns the *block* of two by two [aligned squares](Self::aligned_square) that holds a window, and where in the
    /// block the window lies.
    pub(super) fn block_around(
        &self,
        tree: &Node,
        x: &BigInt,
        y: &BigInt,
        level: u32,
    ) -> ([Node; 4], BlockOffset) {
        let (dx, dy) = (x - &self.x, y - &self.y);
        let (column, row) = (&dx >> level, &dy >> level);
        let block =
            std::array::from_fn(|i| self.aligned_square(tree, &(&column + i % 2), &(&row + i / 2), level));
        (block, BlockOffset::new([&dx, &dy], level))
    }

    /// Returns one square of the grid of side 2^level that starts at the root's corner.
    pub(super) fn aligned_square(&self, tree: &Node, column: &BigInt, row: &BigInt, level: u32) -> Node {
        if level >= self.level {
            let root = if column.is_zero() && row.is_zero() { tree.clone() } else { Node::EMPTY };
            return (self.level..level)
                .fold(root, |node, _| Node::branch([node, Node::EMPTY, Node::EMPTY, Node::EMPTY]));
        }
        let depth = u64::from(self.level - level);
        if [column, row].iter().any(|index| index.is_negative() || index.bits() > depth) {
            return Node::EMPTY;
        }
        let quarter = |bit| usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit));
        (0..depth).rev().fold(tree, |node, bit| &node.children()[quarter(bit)]).clone()
    }
}

/// Returns `value` modulo 2^count.
pub(super) fn low_bits(value: &BigInt, count: u32) -> usize {
    (0..count).map(|bit| usize::from(value.bit(bit.into())) << bit).sum()
}

/// The distance by which a square lies right of and below the corner of a block of four squares of its size.
///
/// The square's quarters lie in blocks of their own size at the same offset, less its highest bit. So all squares of
/// one level are cut at the same place, and results can be shared.
pub(super) struct BlockOffset {
    /// The bits of the distance along x and along y, the lowest first.
    pub bits: [Vec<bool>; 2],
    /// The number of trailing zeros in the distance along x and along y.
    zeros: [u64; 2],
    /// The distance along x and along y, modulo the side of a leaf.
    pub within_leaf: [usize; 2],
}

impl BlockOffset {
    fn new(offsets: [&BigInt; 2], level: u32) -> Self {
        Self {
            bits: offsets.map(|offset| (0..level).map(|bit| offset.bit(bit.into())).collect()),
            zeros: offsets.map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX)),
            within_leaf: offsets.map(|offset| low_bits(offset, LEAF_LEVEL)),
        }
    }

    /// Whether a square of this level is simply the first of its block.
    #[inline]
    pub fn is_aligned(&self, level: u32) -> bool {
        self.zeros[0].min(self.zeros[1]) >= level.into()
    }

    /// Returns the blocks that hold the four quarters of the square in `block`.
    #[inline]
    pub fn quarters<'a>(&self, block: [&'a Node; 4], level: u32) -> [[&'a Node; 4]; 4] {
        let [left, top] = [0, 1].map(|axis| usize::from(self.bits[axis][level as usize - 1]));
        let children = block.map(Node::children);
        let part = |x: usize, y: usize| &children[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
        std::array::from_fn(|i| {
            let (x, y) = (left + i % 2, top + i / 2);
            [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)]
        })
    }

    /// Returns the cells of the square in a block of leaves.
    #[inline]
    pub fn leaf(&self, block: [&Node; 4]) -> Leaf {
        let ([dx, dy], [nw, ne, sw, se]) = (self.within_leaf, block.map(Node::rows));
        let band = |west: &Leaf, east: &Leaf| -> Leaf {
            std::array::from_fn(|y| ((u32::from(west[y]) | u32::from(east[y]) << 16) >> dx) as u16)
        };
        let bands = [band(nw, ne), band(sw, se)];
        std::array::from_fn(|y| bands.as_flattened()[dy % 16 + y])
    }
}

/// The squares that have been cut out so far, by the ids of the nodes in their blocks.
type BlockMemo = HashMap<[usize; 4], Node>;

/// Cuts one square out of a block of four.
fn cut_out(block: [&Node; 4], level: u32, offset: &BlockOffset, memo: &mut BlockMemo) -> Node {
    if offset.is_aligned(level) || block.iter().all(|node| node.is_empty()) {
        return block[0].clone();
    }
    let key = block.map(Node::id);
    // Unshared leaves are the bulk of a soup, and are cheaper to cut again than to look up.
    let repeats = level > LEAF_LEVEL || block.iter().any(|node| node.is_shared());
    if repeats && let Some(known) = memo.get(&key) {
        return known.clone();
    }
    let result = if level == LEAF_LEVEL {
        Node::leaf(offset.leaf(block))
    } else {
        Node::branch(offset.quarters(block, level).map(|quarter| cut_out(quarter, level - 1, offset, memo)))
    };
    if repeats {
        memo.insert(key, result.clone());
    }
    result
}
