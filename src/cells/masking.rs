//! Keeping or dropping the cells at the places that other [`Cells`], the *mask*, occupy.
//!
//! Only the tree that is masked is walked, so a few cells cost little however large or far off the mask is.

use hashbrown::HashMap;

use super::node::EMPTY_NODE;
use super::window::BlockOffset;
use super::{Cells, LEAF_LEVEL, Node};

impl Cells {
    /// Keeps only the cells at the places that `other` occupies, in whatever state.
    pub fn intersection(&self, other: &Self) -> Self {
        self.masked(other, true)
    }

    /// Drops the cells at the places that `other` occupies, in whatever state.
    pub fn difference(&self, other: &Self) -> Self {
        self.masked(other, false)
    }

    fn masked(&self, other: &Self, keeps_covered: bool) -> Self {
        if self.is_empty() || other.is_empty() {
            return if keeps_covered { Self::default() } else { self.clone() };
        }
        let (block, offset) = other.block_around(&other.root, &self.x, &self.y, self.level);
        self.with_each_tree(self.x.clone(), self.y.clone(), |tree| {
            let mut masking = MaskWalk { offset: &offset, keeps_covered, memo: HashMap::new() };
            masking.apply(tree, block.each_ref(), self.level)
        })
    }
}

/// One walk down a tree that keeps or drops the cells under a mask.
struct MaskWalk<'a> {
    offset: &'a BlockOffset,
    keeps_covered: bool,
    memo: HashMap<(usize, [usize; 4]), Node>,
}

impl MaskWalk<'_> {
    /// Masks one node. `block` is the four squares of the mask that the node straddles.
    fn apply(&mut self, node: &Node, mut block: [&Node; 4], level: u32) -> Node {
        let is_aligned = self.offset.is_aligned(level);
        if is_aligned {
            block[1..].fill(&EMPTY_NODE);
        }
        let is_covered = is_aligned && block[0].id() == node.id();
        if is_covered || node.is_empty() || block.iter().all(|square| square.is_empty()) {
            return if is_covered == self.keeps_covered { node.clone() } else { Node::EMPTY };
        }
        // What is left whole stays the same node, so that the result shares as much as the tree did.
        if level == LEAF_LEVEL {
            let (cover, flip) = (self.offset.leaf(block), if self.keeps_covered { 0 } else { u16::MAX });
            let rows = std::array::from_fn(|y| node.rows()[y] & (cover[y] ^ flip));
            return if rows == *node.rows() { node.clone() } else { Node::leaf(rows) };
        }
        let key = (node.id(), block.map(Node::id));
        if let Some(known) = self.memo.get(&key) {
            return known.clone();
        }
        let (old, blocks) = (node.children(), self.offset.quarters(block, level));
        let new: [Node; 4] = std::array::from_fn(|i| self.apply(&old[i], blocks[i], level - 1));
        let is_whole = new.each_ref().map(Node::id) == old.each_ref().map(Node::id);
        let result = if is_whole { node.clone() } else { Node::branch(new) };
        self.memo.insert(key, result.clone());
        result
    }
}
