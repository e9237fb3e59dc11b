//! A set of cells, as an immutable quadtree with a position. Cells of many states add further trees ([`states`]).
//!
//! Formats, engines, undo and selections all exchange [`Cells`]. Cloning or shifting them costs nothing, and an edited
//! copy shares all that did not change with the original.

mod algebra;
mod axis;
mod builder;
mod clumps;
mod crop;
mod fingerprint;
mod footprint;
mod listing;
mod masking;
mod measure;
mod node;
mod point;
mod random;
mod raster;
mod rect;
mod runs;
mod state_leaf;
mod states;
#[cfg(test)]
pub mod tests;
mod totals;
mod transform;
mod turning;
mod window;

use num_bigint::BigInt;

pub use axis::Axis;
pub use builder::CellsBuilder;
pub use footprint::Footprint;
pub use node::{LEAF_LEVEL, Leaf, Memo, NODE_BYTES, Node, TREE_BYTES_PER_LEAF, level_for};
pub use point::Point;
pub use random::SplitMix64;
pub use raster::PixelGrid;
pub use rect::Rect;
pub use state_leaf::{StateLeaf, planes_for};
pub use states::{StateNode, StatesBuilder};
pub use totals::{CellTotals, LeafTotals};
pub use transform::Transform;

/// A set of cells on the infinite plane, each in a state from 1 to 255. It has no rule, board or generation.
#[derive(Clone)]
pub struct Cells {
    /// The cells whose state is not 0.
    root: Node,
    /// One tree for each bit of the state less one, with the cells that have that bit. The planes have the root's level
    /// and position, and the last plane is not empty.
    planes: Vec<Node>,
    /// The level of the root, which is a square of side 2^level.
    level: u32,
    /// The top-left cell of the root.
    x: BigInt,
    y: BigInt,
}

impl Default for Cells {
    fn default() -> Self {
        Self { root: Node::EMPTY, planes: Vec::new(), level: LEAF_LEVEL, x: BigInt::ZERO, y: BigInt::ZERO }
    }
}

impl Cells {
    /// Places a tree of the given level with its top-left cell at (x, y).
    pub fn from_root(root: Node, level: u32, x: BigInt, y: BigInt) -> Self {
        Self::from_trees(root, Vec::new(), level, x, y)
    }

    /// Places a root and its planes with their top-left cell at (x, y). The planes may hold only cells of the root.
    pub fn from_trees(root: Node, mut planes: Vec<Node>, level: u32, x: BigInt, y: BigInt) -> Self {
        if root.is_empty() {
            return Self::default();
        }
        planes.truncate(planes.iter().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1));
        let mut cells = Self { root, planes, level, x, y };
        while cells.level > LEAF_LEVEL {
            let children = cells.root.children();
            let mut occupied = (0..4).filter(|&i| !children[i].is_empty());
            let (Some(only), None) = (occupied.next(), occupied.next()) else { break };
            cells.level -= 1;
            cells.x += BigInt::from(only % 2) << cells.level;
            cells.y += BigInt::from(only / 2) << cells.level;
            cells.root = children[only].clone();
            cells.planes.iter_mut().for_each(|plane| *plane = plane.children()[only].clone());
        }
        cells
    }

    /// Makes the same change to every tree, and puts their corner at (x, y).
    fn with_each_tree(&self, x: BigInt, y: BigInt, change: impl Fn(&Node) -> Node) -> Self {
        Self::from_trees(change(&self.root), self.planes.iter().map(&change).collect(), self.level, x, y)
    }

    /// Makes a cell in state 1 at each (x, y).
    pub fn from_coordinates(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut builder = CellsBuilder::default();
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

    /// Returns the top-left cell of the root, which need not be the corner of the bounds.
    pub fn origin(&self) -> (&BigInt, &BigInt) {
        (&self.x, &self.y)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Whether the cell at (x, y) is in any state but 0.
    pub fn contains(&self, x: &BigInt, y: &BigInt) -> bool {
        self.tree_contains(&self.root, x, y)
    }

    fn tree_contains(&self, tree: &Node, x: &BigInt, y: &BigInt) -> bool {
        let (x, y) = (x - &self.x, y - &self.y);
        let within_leaf = |offset: &BigInt| window::low_bits(offset, LEAF_LEVEL);
        let leaf = self.aligned_square(tree, &(&x >> LEAF_LEVEL), &(&y >> LEAF_LEVEL), LEAF_LEVEL);
        leaf.rows()[within_leaf(&y)] >> within_leaf(&x) & 1 == 1
    }

    pub fn translated(&self, dx: &BigInt, dy: &BigInt) -> Self {
        let (root, planes) = (self.root.clone(), self.planes.clone());
        Self { root, planes, level: self.level, x: &self.x + dx, y: &self.y + dy }
    }

    /// Does what [`Self::translated`] does, for an offset in machine words.
    pub fn shifted(&self, [dx, dy]: [i64; 2]) -> Self {
        self.translated(&dx.into(), &dy.into())
    }

    /// Moves the cells so that the top-left corner of their bounds is at (x, y).
    pub fn moved_to(&self, x: &BigInt, y: &BigInt) -> Self {
        self.bounds().map_or_else(Self::default, |bounds| self.translated(&(x - bounds.x), &(y - bounds.y)))
    }

    /// Moves the cells to where a board of their size would lie, round the origin.
    pub fn centred(&self) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        let place = Rect::centred(bounds.width, bounds.height);
        self.translated(&(place.x - bounds.x), &(place.y - bounds.y))
    }
}
