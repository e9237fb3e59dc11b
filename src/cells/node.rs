//! The shared nodes of the quadtrees in [`super::Cells`].

use std::sync::Arc;

/// A square of 16x16 cells of two states, as one number for each row, with the lowest bit on the left.
pub type Leaf = [u16; 16];

/// The column and row of a leaf, counted in leaves.
pub type LeafPlace = (i64, i64);

/// The level of a leaf. A node of level `n` is a square of side 2^n.
pub const LEAF_LEVEL: u32 = 4;

/// A square of cells in a quadtree: empty, a leaf, or four smaller squares. A node does not know its own level, and the
/// empty node serves at every level.
///
/// Nodes are shared, so a tree can stand for far more cells than could ever be visited. That is why there is
/// no `PartialEq` or `Debug`, and why traversals memoise on [`Node::id`].
#[derive(Clone, Default)]
pub struct Node(Option<Arc<OccupiedNode>>);

struct OccupiedNode {
    population: u64,
    content: NodeContent,
}

enum NodeContent {
    Leaf(Leaf),
    Branch([Node; 4]),
}

/// The bytes that a node takes with its two reference counts and the allocator's header, rounded up as allocators do.
pub const NODE_BYTES: usize = (size_of::<OccupiedNode>() + 3 * size_of::<usize>()).next_multiple_of(16);

/// The bytes that a leaf of a full tree takes with its share of the branches above it: a quarter, a sixteenth and so
/// on.
pub const TREE_BYTES_PER_LEAF: usize = (NODE_BYTES * 4).div_ceil(3);

/// An empty node that can be borrowed for any lifetime.
pub static EMPTY_NODE: Node = Node::EMPTY;

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    pub const EMPTY: Self = Self(None);

    pub fn leaf(rows: Leaf) -> Self {
        Self::occupied(leaf_population(&rows), NodeContent::Leaf(rows))
    }

    /// Joins four squares, in the order NW, NE, SW, SE.
    pub fn branch(children: [Self; 4]) -> Self {
        let population = children.iter().map(Self::population).fold(0, u64::saturating_add);
        Self::occupied(population, NodeContent::Branch(children))
    }

    #[inline]
    fn occupied(population: u64, content: NodeContent) -> Self {
        Self((population > 0).then(|| Arc::new(OccupiedNode { population, content })))
    }

    /// Builds a square from a grid of leaves, `columns` by `rows`, that starts at its top-left corner.
    pub fn from_grid(
        level: u32,
        columns: usize,
        rows: usize,
        leaf_at: &impl Fn(usize, usize) -> Leaf,
    ) -> Self {
        fn build(
            level: u32,
            at: [usize; 2],
            size: [usize; 2],
            leaf_at: &impl Fn(usize, usize) -> Leaf,
        ) -> Node {
            if at[0] >= size[0] || at[1] >= size[1] {
                return Node::EMPTY;
            }
            if level == LEAF_LEVEL {
                return Node::leaf(leaf_at(at[0], at[1]));
            }
            let half = 1 << (level - 1 - LEAF_LEVEL);
            let quarter =
                |i: usize| build(level - 1, [at[0] + i % 2 * half, at[1] + i / 2 * half], size, leaf_at);
            Node::branch(std::array::from_fn(quarter))
        }
        build(level, [0, 0], [columns, rows], leaf_at)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The number of live cells, or `u64::MAX` if there are at least that many.
    pub fn population(&self) -> u64 {
        self.0.as_ref().map_or(0, |node| node.population)
    }

    /// Returns a number that tells this node from every other that exists at the same time. An empty node has 0.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node) as usize)
    }

    /// Whether a traversal could meet this node twice.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Arc::strong_count(node) > 1)
    }

    /// The quarters of a node above the leaves.
    pub fn children(&self) -> &[Self; 4] {
        match self.0.as_deref() {
            Some(OccupiedNode { content: NodeContent::Branch(children), .. }) => children,
            _ => &NO_CHILDREN,
        }
    }

    /// The cells of a node at the level of leaves.
    pub fn rows(&self) -> &Leaf {
        match self.0.as_deref() {
            Some(OccupiedNode { content: NodeContent::Leaf(rows), .. }) => rows,
            _ => &[0; 16],
        }
    }

    /// Visits each occupied leaf with its column and row, counted in leaves. The level must be below 64.
    pub fn for_each_leaf(&self, level: u32, visit: &mut impl FnMut(i64, i64, &Leaf)) {
        fn walk(node: &Node, level: u32, x: i64, y: i64, visit: &mut impl FnMut(i64, i64, &Leaf)) {
            if node.is_empty() {
                return;
            }
            if level == LEAF_LEVEL {
                return visit(x, y, node.rows());
            }
            for (i, child) in (0..).zip(node.children()) {
                walk(child, level - 1, 2 * x + i % 2, 2 * y + i / 2, visit);
            }
        }
        walk(self, level, 0, 0, visit);
    }
}

/// A cache of the results of one traversal, by node. The traversed tree must outlive the cache.
pub struct Memo<T>(hashbrown::HashMap<usize, T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(hashbrown::HashMap::new())
    }
}

impl<T: Clone> Memo<T> {
    /// Computes a node's result, or recalls it. Nodes with one owner are met once, so they are not stored.
    pub fn recall(&mut self, node: &Node, compute: impl FnOnce(&mut Self) -> T) -> T {
        if !node.is_shared() {
            return compute(self);
        }
        if let Some(known) = self.0.get(&node.id()) {
            return known.clone();
        }
        let result = compute(self);
        self.0.insert(node.id(), result.clone());
        result
    }
}

#[inline]
pub fn leaf_population(rows: &Leaf) -> u64 {
    let four_rows = |rows: &[u16]| rows.iter().fold(0u64, |word, &row| word << 16 | u64::from(row));
    rows.chunks_exact(4).map(|rows| u64::from(four_rows(rows).count_ones())).sum()
}

/// The lowest level whose squares are at least `side` cells wide.
pub fn level_for(side: u64) -> u32 {
    (u64::BITS - side.saturating_sub(1).leading_zeros()).max(LEAF_LEVEL)
}
