//! A set of live cells, as an immutable quadtree with a position.
//!
//! Formats, engines, undo and selections all exchange patterns. Cloning and moving one costs nothing, and an
//! edited pattern shares all that did not change with the original.

mod algebra;
mod builder;
mod crop;
mod fingerprint;
mod footprint;
mod measure;
mod node;
mod random;
mod raster;
mod rect;
mod runs;
#[cfg(test)]
pub mod tests;
mod transform;
mod window;

use num_bigint::BigInt;

pub use builder::PatternBuilder;
pub use footprint::Footprint;
pub use node::{LEAF_LEVEL, Leaf, Memo, NODE_BYTES, Node, TREE_BYTES_PER_LEAF, level_for};
pub use raster::PixelGrid;
pub use rect::Rect;
pub use transform::Transformation;

#[derive(Clone)]
pub struct Pattern {
    root: Node,
    level: u32,
    /// The top-left cell of the root.
    x: BigInt,
    y: BigInt,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Node::EMPTY, level: LEAF_LEVEL, x: BigInt::ZERO, y: BigInt::ZERO }
    }
}

impl Pattern {
    /// Places a tree of the given level with its top-left cell at (x, y).
    pub fn from_root(root: Node, level: u32, x: BigInt, y: BigInt) -> Self {
        if root.is_empty() {
            return Self::default();
        }
        let mut pattern = Self { root, level, x, y };
        while pattern.level > LEAF_LEVEL {
            let children = pattern.root.children();
            let mut occupied = (0..4).filter(|&i| !children[i].is_empty());
            let (Some(only), None) = (occupied.next(), occupied.next()) else { break };
            pattern.level -= 1;
            pattern.x += BigInt::from(only % 2) << pattern.level;
            pattern.y += BigInt::from(only / 2) << pattern.level;
            pattern.root = children[only].clone();
        }
        pattern
    }

    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut builder = PatternBuilder::default();
        for (x, y) in cells {
            builder.add_cell(x, y);
        }
        builder.build()
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// The top-left cell of the root, which need not be that of the live cells.
    pub fn origin(&self) -> (&BigInt, &BigInt) {
        (&self.x, &self.y)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn get(&self, x: &BigInt, y: &BigInt) -> bool {
        let (x, y) = (x - &self.x, y - &self.y);
        let within_leaf = |offset: &BigInt| window::low_bits(offset, LEAF_LEVEL);
        let leaf = self.aligned(&(&x >> LEAF_LEVEL), &(&y >> LEAF_LEVEL), LEAF_LEVEL);
        leaf.rows()[within_leaf(&y)] >> within_leaf(&x) & 1 == 1
    }

    pub fn translated(&self, dx: &BigInt, dy: &BigInt) -> Self {
        Self { root: self.root.clone(), level: self.level, x: &self.x + dx, y: &self.y + dy }
    }

    /// The same shape with the corner of its live cells at (x, y).
    pub fn moved_to(&self, x: &BigInt, y: &BigInt) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.translated(&(x - bounds.x), &(y - bounds.y)))
    }

    /// The same shape, placed as a board of its size would be.
    pub fn centred(&self) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        let place = Rect::centred(bounds.width, bounds.height);
        self.translated(&(place.x - bounds.x), &(place.y - bounds.y))
    }

    /// This pattern with the given cells made live or dead.
    pub fn with_cells(&self, cells: impl IntoIterator<Item = (i64, i64)>, alive: bool) -> Self {
        let cells = Self::from_cells(cells);
        if alive { self.union(&cells) } else { self.difference(&cells) }
    }
}
