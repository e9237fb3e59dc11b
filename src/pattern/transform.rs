//! Rotating and mirroring.

use super::{LEAF_LEVEL, Leaf, Memo, Node, Pattern};
use num_bigint::BigInt;

/// One of the eight ways to turn a square over or round: first swap the axes, then mirror each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transformation {
    pub swaps_axes: bool,
    pub mirrors_x: bool,
    pub mirrors_y: bool,
}

#[cfg(any(has_front, test))]
impl Transformation {
    pub const FLIP_X: Self = Self { swaps_axes: false, mirrors_x: true, mirrors_y: false };
    pub const FLIP_Y: Self = Self { swaps_axes: false, mirrors_x: false, mirrors_y: true };
    pub const CLOCKWISE: Self = Self { swaps_axes: true, ..Self::FLIP_X };
    pub const ANTICLOCKWISE: Self = Self { swaps_axes: true, ..Self::FLIP_Y };
}

impl Transformation {
    /// The place in a square that ends up at (x, y). `last` is its last row and column.
    pub fn source(self, x: usize, y: usize, last: usize) -> (usize, usize) {
        let (x, y) = (if self.mirrors_x { last - x } else { x }, if self.mirrors_y { last - y } else { y });
        if self.swaps_axes { (y, x) } else { (x, y) }
    }

    fn leaf(self, rows: &Leaf) -> Leaf {
        let cell = |(x, y): (usize, usize)| rows[y] >> x & 1;
        std::array::from_fn(|y| (0..16).map(|x| cell(self.source(x, y, 15)) << x).sum())
    }

    fn node(self, node: &Node, level: u32, memo: &mut Memo<Node>) -> Node {
        if node.is_empty() {
            return Node::EMPTY;
        }
        memo.recall(node, |memo| {
            if level == LEAF_LEVEL {
                return Node::leaf(self.leaf(node.rows()));
            }
            Node::branch(std::array::from_fn(|i| {
                let (x, y) = self.source(i % 2, i / 2, 1);
                self.node(&node.children()[x + 2 * y], level - 1, memo)
            }))
        })
    }
}

impl Pattern {
    /// Turns the pattern about the top-left corner of cell (0, 0).
    pub fn transformed(&self, transformation: Transformation) -> Self {
        let (x, y) = if transformation.swaps_axes { (&self.y, &self.x) } else { (&self.x, &self.y) };
        let place = |start: &BigInt, mirrored| {
            if mirrored { -start - (BigInt::from(1) << self.level) } else { start.clone() }
        };
        let (x, y) = (place(x, transformation.mirrors_x), place(y, transformation.mirrors_y));
        self.with_each_tree(x, y, |tree| transformation.node(tree, self.level, &mut Memo::default()))
    }
}
