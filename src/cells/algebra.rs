//! Patterns as sets: union, exclusive or and equality. What only takes cells away is in [`super::sieve`].

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{Cells, LEAF_LEVEL, Node};
use crate::base::limits::TREE_DEPTH;
use crate::{Error, Result};

impl Cells {
    /// Where both have a cell, it has the state of `other`.
    pub fn union(&self, other: &Self) -> Self {
        let plane = |bit| self.plane(bit).difference(other).union(&other.plane(bit));
        let planes = (0..self.planes.len().max(other.planes.len())).map(plane);
        self.combined(other, |a, b| a | b).with_planes(planes)
    }

    /// The places that only one of the two occupies.
    pub fn exclusive_or(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    /// The places where the two differ, in state too.
    pub fn changes(&self, other: &Self) -> Self {
        let planes = 0..self.planes.len().max(other.planes.len());
        planes.fold(self.exclusive_or(other), |all, bit| {
            all.union(&self.plane(bit).exclusive_or(&other.plane(bit)))
        })
    }

    /// Whether both have the same cells in the same places and states.
    pub fn same_cells(&self, other: &Self) -> bool {
        (self.root.population(), self.planes.len()) == (other.root.population(), other.planes.len())
            && self.occupied().difference(other).is_empty()
            // Very large populations are not counted, so those may yet differ.
            && (self.root.population() < u64::MAX || other.occupied().difference(self).is_empty())
            && (0..self.planes.len()).all(|bit| self.plane(bit).same_cells(&other.plane(bit)))
    }

    /// Fails unless one tree can hold both, as a union or an exclusive or needs.
    pub fn check_reach(&self, other: &Self) -> Result<()> {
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

    /// Applies a bitwise operation that leaves empty space empty to the two roots.
    fn combined(&self, other: &Self, operation: fn(u16, u16) -> u16) -> Self {
        if self.is_empty() || other.is_empty() {
            let (rest, kept) =
                if other.is_empty() { (self, operation(1, 0)) } else { (other, operation(0, 1)) };
            return if kept == 1 { rest.occupied() } else { Self::default() };
        }
        // Keeping to the grid of the more populous tree leaves that one unshifted.
        let (anchor, guest) =
            if self.root.population() >= other.root.population() { (self, other) } else { (other, self) };
        let (x, width) = common_span(&anchor.x, anchor.level, &guest.x, guest.level);
        let (y, height) = common_span(&anchor.y, anchor.level, &guest.y, guest.level);
        let level = (width.max(height) - 1u8).bits() as u32;
        let (a, b) = (self.window(&x, &y, level), other.window(&x, &y, level));
        Self::from_root(Combination { operation, memo: HashMap::new() }.apply(&a, &b, level), level, x, y)
    }
}

/// The start and length of a stretch that covers two roots, and starts on the grid of the first.
fn common_span(anchor: &BigInt, anchor_level: u32, guest: &BigInt, guest_level: u32) -> (BigInt, BigInt) {
    let start = anchor + ((guest - anchor).min(BigInt::ZERO) >> anchor_level << anchor_level);
    let end = (anchor + (BigInt::from(1) << anchor_level)).max(guest + (BigInt::from(1) << guest_level));
    let length = end - &start;
    (start, length)
}

struct Combination {
    operation: fn(u16, u16) -> u16,
    memo: HashMap<(usize, usize), Node>,
}

impl Combination {
    fn apply(&mut self, a: &Node, b: &Node, level: u32) -> Node {
        let operation = self.operation;
        if a.is_empty() || b.is_empty() || a.id() == b.id() {
            let kept = operation(u16::from(!a.is_empty()), u16::from(!b.is_empty())) == 1;
            return if kept { if a.is_empty() { b } else { a }.clone() } else { Node::EMPTY };
        }
        if level == LEAF_LEVEL {
            return Node::leaf(std::array::from_fn(|y| operation(a.rows()[y], b.rows()[y])));
        }
        if let Some(known) = self.memo.get(&(a.id(), b.id())) {
            return known.clone();
        }
        let result =
            Node::branch(std::array::from_fn(|i| self.apply(&a.children()[i], &b.children()[i], level - 1)));
        self.memo.insert((a.id(), b.id()), result.clone());
        result
    }
}
