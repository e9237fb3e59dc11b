//! [`Cells`] as sets: union, exclusive or and equality. Intersection and difference are in [`super::masking`].

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{Cells, LEAF_LEVEL, Node};
use crate::base::limits::TREE_DEPTH;
use crate::{Error, Result};

/// A bitwise operation on two rows of cells. It must leave empty space empty.
type RowOperation = fn(u16, u16) -> u16;

/// The squares that have been combined so far, by the ids of their two nodes.
type PairMemo = HashMap<(usize, usize), Node>;

impl Cells {
    /// Returns the cells of both sets. A place that both occupy gets its state from `other`.
    pub fn union(&self, other: &Self) -> Self {
        let plane = |bit| self.plane(bit).difference(other).union(&other.plane(bit));
        let planes = (0..self.planes.len().max(other.planes.len())).map(plane);
        self.combined(other, |a, b| a | b).with_planes(planes)
    }

    /// Returns the places that only one of the two sets occupies.
    pub fn exclusive_or(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    /// Returns the places where the two sets differ, if only in state.
    pub fn changes(&self, other: &Self) -> Self {
        let planes = 0..self.planes.len().max(other.planes.len());
        planes.fold(self.exclusive_or(other), |all, bit| {
            all.union(&self.plane(bit).exclusive_or(&other.plane(bit)))
        })
    }

    /// Whether both sets have cells in the same places and states.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.root.population(), self.planes.len()) == (other.root.population(), other.planes.len())
            && self.occupied().difference(other).is_empty()
            // Populations stop counting at `u64::MAX`, so two that have reached it may yet differ.
            && (self.root.population() < u64::MAX || other.occupied().difference(self).is_empty())
            && (0..self.planes.len()).all(|bit| self.plane(bit).is_same_as(&other.plane(bit)))
    }

    /// Fails unless one tree can hold both sets, as a union or an exclusive or needs.
    pub fn check_joinable(&self, other: &Self) -> Result<()> {
        let is_far = |a: &BigInt, b: &BigInt| (a - b).bits() >= u64::from(TREE_DEPTH);
        let is_too_deep = is_far(&self.x, &other.x) || is_far(&self.y, &other.y);
        if is_too_deep && !self.is_empty() && !other.is_empty() {
            let most = TREE_DEPTH - 1;
            return Err(Error::limit(format!(
                "the patterns lie about 2^{most} cells apart, too far to join"
            )));
        }
        Ok(())
    }

    /// Applies an operation to the two roots, and ignores the states.
    fn combined(&self, other: &Self, operation: RowOperation) -> Self {
        if self.is_empty() || other.is_empty() {
            let (rest, kept) =
                if other.is_empty() { (self, operation(1, 0)) } else { (other, operation(0, 1)) };
            return if kept == 1 { rest.occupied() } else { Self::default() };
        }
        // Keeping to the grid of the more populous tree leaves that one unshifted.
        let (first, second) =
            if self.root.population() >= other.root.population() { (self, other) } else { (other, self) };
        let (x, width) = common_span(&first.x, first.level, &second.x, second.level);
        let (y, height) = common_span(&first.y, first.level, &second.y, second.level);
        let level = (width.max(height) - 1u8).bits() as u32;
        let (a, b) = (self.window(&x, &y, level), other.window(&x, &y, level));
        Self::from_root(combine(&a, &b, level, operation, &mut HashMap::new()), level, x, y)
    }
}

/// Returns the start and length of a stretch along one axis that covers two roots, and starts on the first root's grid.
fn common_span(first: &BigInt, first_level: u32, second: &BigInt, second_level: u32) -> (BigInt, BigInt) {
    let start = first + ((second - first).min(BigInt::ZERO) >> first_level << first_level);
    let end = (first + (BigInt::from(1) << first_level)).max(second + (BigInt::from(1) << second_level));
    let length = end - &start;
    (start, length)
}

/// Applies an operation to two squares of one level.
fn combine(a: &Node, b: &Node, level: u32, operation: RowOperation, memo: &mut PairMemo) -> Node {
    if a.is_empty() || b.is_empty() || a.id() == b.id() {
        let kept = operation(u16::from(!a.is_empty()), u16::from(!b.is_empty())) == 1;
        return if kept { if a.is_empty() { b } else { a }.clone() } else { Node::EMPTY };
    }
    if level == LEAF_LEVEL {
        return Node::leaf(std::array::from_fn(|y| operation(a.rows()[y], b.rows()[y])));
    }
    if let Some(known) = memo.get(&(a.id(), b.id())) {
        return known.clone();
    }
    let quarter = |i: usize| combine(&a.children()[i], &b.children()[i], level - 1, operation, memo);
    let result = Node::branch(std::array::from_fn(quarter));
    memo.insert((a.id(), b.id()), result.clone());
    result
}
