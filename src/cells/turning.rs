//! Turning a tree of cells round or over.

use num_bigint::BigInt;

use super::{Cells, LEAF_LEVEL, Leaf, Memo, Node, Transform};

fn turned_leaf(transform: Transform, rows: &Leaf) -> Leaf {
    let source = transform.sources(16);
    let cell = |(x, y): (usize, usize)| rows[y] >> x & 1;
    std::array::from_fn(|y| (0..16).map(|x| cell(source(x, y)) << x).sum())
}

fn turned_node(transform: Transform, node: &Node, level: u32, memo: &mut Memo<Node>) -> Node {
    if node.is_empty() {
        return Node::EMPTY;
    }
    memo.recall(node, |memo| {
        if level == LEAF_LEVEL {
            return Node::leaf(turned_leaf(transform, node.rows()));
        }
        Node::branch(std::array::from_fn(|i| {
            let (x, y) = transform.sources(2)(i % 2, i / 2);
            turned_node(transform, &node.children()[x + 2 * y], level - 1, memo)
        }))
    })
}

impl Cells {
    /// Turns the cells about the top-left corner of cell (0, 0), by one of [`Transform::ALL`].
    pub fn transformed(&self, transform: Transform) -> Self {
        let (x, y) = if transform.swaps_axes() { (&self.y, &self.x) } else { (&self.x, &self.y) };
        let place = |start: &BigInt, mirrored| {
            if mirrored { -start - (BigInt::from(1) << self.level) } else { start.clone() }
        };
        let (x, y) = (place(x, transform.mirrors_x()), place(y, transform.mirrors_y()));
        self.with_each_tree(x, y, |tree| turned_node(transform, tree, self.level, &mut Memo::default()))
    }
}
