//! Cutting [`Cells`] down to a rectangle.

use num_bigint::BigInt;
use num_traits::Signed;

use super::window::low_bits;
use super::{Axis, Cells, LEAF_LEVEL, Memo, Node, Rect};

impl Cells {
    /// Keeps only the cells inside a rectangle.
    pub fn cropped(&self, rect: &Rect) -> Self {
        let cuts = [
            (Axis::X, &rect.x - &self.x, KeptSide::After),
            (Axis::X, rect.right() - &self.x, KeptSide::Before),
            (Axis::Y, &rect.y - &self.y, KeptSide::After),
            (Axis::Y, rect.bottom() - &self.y, KeptSide::Before),
        ];
        let cuts = cuts.map(|(axis, at, keep)| StraightCut { axis, at, keep });
        let cut = |tree: Node, cut: &StraightCut| {
            if cut.at.is_positive() && cut.at.bits() <= self.level.into() {
                cut.apply(&tree, self.level, &mut Memo::default())
            } else if cut.at.is_positive() == (cut.keep == KeptSide::Before) {
                tree
            } else {
                Node::EMPTY
            }
        };
        self.with_each_tree(self.x.clone(), self.y.clone(), |tree| cuts.iter().fold(tree.clone(), cut))
    }
}

/// The side of a cut on which cells are kept.
#[derive(Clone, Copy, PartialEq)]
enum KeptSide {
    Before,
    After,
}

/// A straight cut through a tree, just before column or row `at`.
struct StraightCut {
    axis: Axis,
    at: BigInt,
    keep: KeptSide,
}

impl StraightCut {
    fn apply(&self, node: &Node, level: u32, memo: &mut Memo<Node>) -> Node {
        if node.is_empty() {
            return Node::EMPTY;
        }
        if level == LEAF_LEVEL {
            let after = u16::MAX << low_bits(&self.at, LEAF_LEVEL);
            let kept = if self.keep == KeptSide::After { after } else { !after };
            return Node::leaf(std::array::from_fn(|y| match self.axis {
                Axis::X => node.rows()[y] & kept,
                Axis::Y => node.rows()[y] * (kept >> y & 1),
            }));
        }
        memo.recall(node, |memo| {
            let cuts_far_half = self.at.bit(u64::from(level - 1));
            Node::branch(std::array::from_fn(|i| {
                let (child, far) = (&node.children()[i], self.axis.is_far(i));
                if far == cuts_far_half {
                    self.apply(child, level - 1, memo)
                } else if far == (self.keep == KeptSide::After) {
                    child.clone()
                } else {
                    Node::EMPTY
                }
            }))
        })
    }
}
