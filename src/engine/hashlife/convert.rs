//! Copying squares between the trees of a `Cells` and the store.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::leaf::HashLeaf;
use super::square::PlacedNode;
use super::store::{EMPTY, Id, Store};
use crate::cells::{Cells, Node, StateNode};

/// Adds a square of the cells to the store, unless that takes more than `memory`.
pub fn load<L: HashLeaf>(
    store: &mut Store<L>,
    cells: &Cells,
    [x, y]: [&BigInt; 2],
    level: u32,
    memory: usize,
) -> Option<Id> {
    let trees = cells.windows(x, y, level);
    Loader { store, memory, known: HashMap::new(), known_with_states: HashMap::new() }
        .add(StateNode::of(&trees), level)
}

/// The state of one [`load`].
struct Loader<'a, L> {
    store: &'a mut Store<L>,
    memory: usize,
    /// The ids of the shared squares whose cells are all in state 1, by their root alone.
    known: HashMap<usize, Id>,
    /// The ids of the other shared squares, by all their trees.
    known_with_states: HashMap<[usize; 9], Id>,
}

impl<L: HashLeaf> Loader<'_, L> {
    fn add(&mut self, trees: StateNode, level: u32) -> Option<Id> {
        if trees.is_empty() || !trees.is_shared() {
            return if trees.is_empty() { Some(EMPTY) } else { self.add_new(trees, level) };
        }
        let ids @ [root, planes @ ..] = trees.ids();
        let is_plain = planes == [0; 8];
        if let Some(&id) = if is_plain { self.known.get(&root) } else { self.known_with_states.get(&ids) } {
            return Some(id);
        }
        let id = self.add_new(trees, level)?;
        if is_plain {
            self.known.insert(root, id)
        } else {
            self.known_with_states.insert(ids, id)
        };
        Some(id)
    }

    fn add_new(&mut self, trees: StateNode, level: u32) -> Option<Id> {
        if level == L::PATCH_LEVEL {
            return Some(self.add_patch(L::patch_of(trees).as_ref(), 0, level));
        }
        let mut children = [EMPTY; 4];
        for (i, id) in children.iter_mut().enumerate() {
            *id = self.add(trees.quarter(i), level - 1)?;
        }
        (!self.store.is_full(self.memory)).then(|| self.store.join(children))
    }

    /// Adds the part of a patch that starts with its leaf number `first`.
    fn add_patch(&mut self, patch: &[L], first: usize, level: u32) -> Id {
        if level == L::LEVEL {
            return self.store.add_leaf(&patch[first]);
        }
        let children = quarter_starts::<L>(first, level).map(|first| self.add_patch(patch, first, level - 1));
        self.store.join(children)
    }
}

/// Returns the first leaf of each quarter of the part of a patch that starts with leaf `first`.
fn quarter_starts<L: HashLeaf>(first: usize, level: u32) -> [usize; 4] {
    let (half, row) = (1 << (level - 1 - L::LEVEL), 1 << (L::PATCH_LEVEL - L::LEVEL));
    [0, half, half * row, half * row + half].map(|offset| first + offset)
}

/// Returns the cells of a square, in a rule whose states take this many trees.
pub fn unload<L: HashLeaf>(store: &Store<L>, square: &PlacedNode, trees: usize) -> Cells {
    let mut unloader = Unloader { store, trees, nodes: vec![Node::EMPTY; trees], starts: HashMap::new() };
    let start = unloader.copy(square.id, square.level);
    let (root, planes) = (unloader.nodes[start].clone(), unloader.nodes[start + 1..start + trees].to_vec());
    drop(unloader);
    Cells::from_trees(root, planes, square.level, square.x.clone(), square.y.clone())
}

/// The state of one [`unload`].
struct Unloader<'a, L> {
    store: &'a Store<L>,
    trees: usize,
    /// Each square that has been copied, as a node for each tree. The empty square comes first.
    nodes: Vec<Node>,
    starts: HashMap<Id, u32>,
}

impl<L: HashLeaf> Unloader<'_, L> {
    /// Copies a square, and returns where its nodes start.
    fn copy(&mut self, id: Id, level: u32) -> usize {
        if let Some(&start) = if id == EMPTY { Some(&0) } else { self.starts.get(&id) } {
            return start as usize * self.trees;
        }
        let quarters =
            (level > L::PATCH_LEVEL).then(|| self.store.children(id).map(|id| self.copy(id, level - 1)));
        let start = self.nodes.len();
        self.nodes.resize(start + self.trees, Node::EMPTY);
        match quarters {
            Some(quarters) => (0..self.trees).for_each(|tree| {
                self.nodes[start + tree] =
                    Node::branch(quarters.map(|start| self.nodes[start + tree].clone()));
            }),
            None => {
                let mut patch = L::Patch::default();
                self.fill(patch.as_mut(), 0, id, level);
                L::to_trees(&patch, &mut self.nodes[start..]);
            }
        }
        self.starts.insert(id, (start / self.trees) as u32);
        start
    }

    fn fill(&self, patch: &mut [L], first: usize, id: Id, level: u32) {
        if level == L::LEVEL {
            return patch[first] = self.store.leaf(id);
        }
        for (first, child) in quarter_starts::<L>(first, level).into_iter().zip(self.store.children(id)) {
            self.fill(patch, first, child, level - 1);
        }
    }
}
