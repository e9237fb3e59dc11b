//! Cells of many states.
//!
//! The root holds every cell that is not in state 0, and a *plane* holds the cells that have one bit of the state less
//! one. So two states need no plane, and what knows nothing of states still sees where the cells are.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::node::{EMPTY_NODE, LeafPlace};
use super::state_leaf::MOST_TREES;
use super::{Cells, CellsBuilder, LEAF_LEVEL, Node, StateLeaf};

/// A square of cells in any states, as its [`Node`] in each of the trees of some [`Cells`], the root first.
#[derive(Clone, Copy)]
pub struct StateNode<'a>(pub [&'a Node; MOST_TREES]);

impl<'a> StateNode<'a> {
    pub fn of(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut nodes = nodes.into_iter();
        Self(std::array::from_fn(|_| nodes.next().unwrap_or(&EMPTY_NODE)))
    }

    pub fn is_empty(&self) -> bool {
        self.0[0].is_empty()
    }

    pub fn quarter(&self, index: usize) -> Self {
        // Here and in `leaf`, filling in place is faster than an array's `map`.
        let mut quarter = *self;
        quarter.0.iter_mut().for_each(|node| *node = &node.children()[index]);
        quarter
    }

    /// Returns numbers that tell this square from every other, as [`Node::id`] does.
    pub fn ids(&self) -> [usize; MOST_TREES] {
        self.0.map(Node::id)
    }

    /// Whether a traversal could meet this square twice.
    pub fn is_shared(&self) -> bool {
        self.0[0].is_shared()
    }

    pub fn leaf(&self) -> StateLeaf {
        let mut leaf = StateLeaf::default();
        leaf.0.iter_mut().zip(self.0).for_each(|(rows, node)| *rows = *node.rows());
        leaf
    }

    /// Visits each occupied leaf with its column and row, counted in leaves. The level must be below 64.
    pub fn for_each_leaf(
        &self,
        level: u32,
        (x, y): LeafPlace,
        visit: &mut impl FnMut(LeafPlace, &StateLeaf),
    ) {
        match level {
            _ if self.is_empty() => {}
            LEAF_LEVEL => visit((x, y), &self.leaf()),
            _ => (0..4).for_each(|i| {
                self.quarter(i as usize).for_each_leaf(level - 1, (2 * x + i % 2, 2 * y + i / 2), visit);
            }),
        }
    }
}

impl Cells {
    /// Returns the root and the planes as one square.
    pub fn trees(&self) -> StateNode<'_> {
        StateNode::of([&self.root].into_iter().chain(&self.planes))
    }

    /// Returns the number of bits in the highest state less one. With no planes, every cell is in state 1.
    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// Returns the same places with every cell in state 1.
    pub fn occupied(&self) -> Self {
        Self { planes: Vec::new(), ..self.clone() }
    }

    /// The cells that have this bit in their state less one.
    pub fn plane(&self, bit: usize) -> Self {
        let plane = self.planes.get(bit).cloned().unwrap_or_default();
        Self::from_root(plane, self.level, self.x.clone(), self.y.clone())
    }

    /// Gives the cells the states that these planes spell. The planes may hold no other cells.
    pub fn with_planes(self, planes: impl IntoIterator<Item = Self>) -> Self {
        let Self { root, level, x, y, .. } = self;
        let planes = planes.into_iter().map(|plane| plane.window(&x, &y, level)).collect();
        Self::from_trees(root, planes, level, x, y)
    }

    /// Returns the same places with every cell in `state`.
    pub fn all_in_state(&self, state: u8) -> Self {
        let Some(less_one) = state.checked_sub(1) else { return Self::default() };
        let plane = |bit: usize| if less_one >> bit & 1 == 1 { self.root.clone() } else { Node::EMPTY };
        let planes = (0..super::planes_for(state)).map(plane).collect();
        Self::from_trees(self.root.clone(), planes, self.level, self.x.clone(), self.y.clone())
    }

    /// Puts the places that `cells` occupy in a state, which may be 0, and leaves the rest as they are.
    pub fn with_state(&self, cells: &Self, state: u8) -> Self {
        if state == 0 { self.difference(cells) } else { self.union(&cells.all_in_state(state)) }
    }

    pub fn state(&self, x: &BigInt, y: &BigInt) -> u8 {
        let less_one =
            (0..).zip(&self.planes).map(|(bit, plane)| u8::from(self.tree_contains(plane, x, y)) << bit);
        u8::from(self.contains(x, y)) + less_one.sum::<u8>()
    }

    /// The places of the cells in odd states.
    pub fn in_odd_states(&self) -> Self {
        self.occupied().difference(&self.plane(0))
    }

    /// Returns the places of the cells in `state`, which must not be 0.
    pub fn in_state(&self, state: u8) -> Self {
        let narrowed = |cells: Self, bit: usize| match (state - 1) >> bit & 1 {
            1 => cells.intersection(&self.plane(bit)),
            _ => cells.difference(&self.plane(bit)),
        };
        (0..u8::BITS as usize).fold(self.occupied(), narrowed)
    }

    /// Returns the places of the cells whose state is higher than `last`, which must not be 0.
    pub fn above_state(&self, last: u8) -> Self {
        // The states are compared from the lowest bit up: a higher bit decides, unless it is the same in both.
        let compared = |above: Self, bit: usize| match (last - 1) >> bit & 1 {
            1 => above.intersection(&self.plane(bit)),
            _ => above.union(&self.plane(bit)),
        };
        (0..u8::BITS as usize).fold(Self::default(), compared)
    }

    /// Counts the cells in each state that occurs, except state 0.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        if self.planes.is_empty() {
            return (!self.is_empty()).then(|| (1, self.population())).into_iter().collect();
        }
        // This list has the different squares of one level, each with the number of times that it occurs.
        let mut squares = vec![(self.trees(), BigUint::one())];
        for _ in LEAF_LEVEL..self.level {
            let (mut smaller, mut places) = (Vec::<(StateNode, BigUint)>::new(), HashMap::new());
            for (square, times) in squares {
                for quarter in (0..4).map(|i| square.quarter(i)).filter(|quarter| !quarter.is_empty()) {
                    let new = smaller.len();
                    match if quarter.is_shared() { *places.entry(quarter.ids()).or_insert(new) } else { new }
                    {
                        place if place < new => smaller[place].1 += &times,
                        _ => smaller.push((quarter, times.clone())),
                    }
                }
            }
            squares = smaller;
        }
        let mut counts = vec![BigUint::ZERO; 256];
        for (square, times) in squares {
            square.leaf().for_each_count(self.planes.len(), &mut |state, cells| match times.is_one() {
                true => counts[usize::from(state)] += cells,
                false => counts[usize::from(state)] += &times * cells,
            });
        }
        (0..=u8::MAX).zip(counts).filter(|(_, count)| *count != BigUint::ZERO).collect()
    }
}

/// A collector of cells in any states, which takes each once and in any order, and then builds their trees.
#[derive(Default)]
pub struct StatesBuilder([CellsBuilder; MOST_TREES]);

impl StatesBuilder {
    pub fn add_cell(&mut self, x: i64, y: i64, state: u8) {
        let trees = if state == 0 { 0 } else { u16::from(state - 1) << 1 | 1 };
        for tree in (0..MOST_TREES).filter(|tree| trees >> tree & 1 == 1) {
            self.0[tree].add_cell(x, y);
        }
    }

    /// Adds the leaf in this column and row of leaves.
    pub fn add_leaf(&mut self, place: LeafPlace, leaf: &StateLeaf) {
        for (builder, rows) in self.0.iter_mut().zip(&leaf.0).filter(|(_, rows)| **rows != [0; 16]) {
            builder.add_new_leaf(place, *rows);
        }
    }

    pub fn build(self) -> Cells {
        let [occupied, planes @ ..] = self.0;
        occupied.build().with_planes(planes.into_iter().map(CellsBuilder::build))
    }
}
