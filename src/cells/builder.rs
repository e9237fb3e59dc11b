//! Building [`Cells`] from single cells, rows and runs that come in any order.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::node::LeafPlace;
use super::{Cells, LEAF_LEVEL, Leaf, NODE_BYTES, Node};
use crate::base::limits;
use crate::base::numbers::hash_entry_bytes;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// A leaf that is being drawn on, with the place where it belongs.
struct PlacedLeaf {
    place: LeafPlace,
    rows: Leaf,
}

/// The length from which a run becomes a [`Stripe`]. Shorter runs are drawn leaf by leaf.
const LONG_RUN: u64 = 1 << 10;

/// The middle of a long run: a row of cells through whole leaves. Squares that only such rows cross are alike from left
/// to right, so a run of any length takes a few nodes at each level.
struct Stripe {
    /// The first and last column, counted in leaves.
    first: i64,
    last: i64,
    /// The row, counted in cells.
    y: i64,
}

impl Stripe {
    /// Returns the part of the stripe that lies in a square of leaves, measured from that square's corner.
    fn within(&self, left: i64, top: i64, side: i64) -> Option<Self> {
        let (first, last) = ((self.first - left).max(0), (self.last - left).min(side - 1));
        let is_inside = first <= last && (top..top + side).contains(&(self.y >> LEAF_LEVEL));
        is_inside.then(|| Self { first, last, y: self.y - (top << LEAF_LEVEL) })
    }
}

/// A collector of cells in state 1, which takes them in any order and then builds their tree.
#[derive(Default)]
pub struct CellsBuilder {
    leaves: Vec<PlacedLeaf>,
    stripes: Vec<Stripe>,
    /// The position in `leaves` of the leaf at each place.
    index: HashMap<LeafPlace, u32>,
    /// The position in `leaves` of the leaf that was last drawn on.
    latest: usize,
}

impl CellsBuilder {
    /// The bytes that the builder holds for each leaf until it builds.
    pub const BYTES_PER_LEAF: usize = size_of::<PlacedLeaf>() + hash_entry_bytes::<(LeafPlace, u32)>();

    /// Returns the bytes that the builder holds. A stripe is copied a few times on its way into the tree.
    pub fn bytes(&self) -> usize {
        self.leaves.len() * Self::BYTES_PER_LEAF + self.stripes.len() * 4 * size_of::<Stripe>()
    }

    /// Adds a cell without checking [`limits::LEAVES`], for callers that already hold their cells in memory.
    pub fn add_cell(&mut self, x: i64, y: i64) {
        self.leaf_at((x >> LEAF_LEVEL, y >> LEAF_LEVEL))[(y & 15) as usize] |= 1 << (x & 15);
    }

    /// Adds up to 64 cells of a row, the lowest bit at `x`.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<()> {
        let mut bits = u128::from(bits) << (x & 15);
        let mut column = x >> LEAF_LEVEL;
        while bits != 0 {
            if bits as u16 != 0 {
                self.leaf_at((column, y >> LEAF_LEVEL))[(y & 15) as usize] |= bits as u16;
            }
            bits >>= 16;
            column += 1;
        }
        if self.leaves.len() > limits::LEAVES { Err(too_many_leaves()) } else { Ok(()) }
    }

    /// Adds `length` cells of a row, from `x` rightwards.
    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<()> {
        let end = x.checked_add_unsigned(length).filter(|_| self.stripes.len() < limits::LEAVES);
        let end = end.ok_or_else(too_many_leaves)?;
        if length >= LONG_RUN {
            let (first, last) = ((x + 15) >> LEAF_LEVEL, (end >> LEAF_LEVEL) - 1);
            self.stripes.push(Stripe { first, last, y });
            self.add_run(x, y, x.wrapping_neg() as u64 & 15)?;
            return self.add_run(end & !15, y, end as u64 & 15);
        }
        (0..length).step_by(64).try_for_each(|done| {
            self.add_bits(x + done as i64, y, u64::MAX >> 64u64.saturating_sub(length - done))
        })
    }

    /// Returns the leaf in this column and row of leaves, to draw on.
    #[inline]
    pub fn leaf_at(&mut self, place: LeafPlace) -> &mut Leaf {
        // Rows arrive left to right, so the leaf wanted is mostly the latest or the one made after it.
        let holds = |slot: &usize| self.leaves.get(*slot).is_some_and(|held| held.place == place);
        self.latest =
            [self.latest + 1, self.latest].into_iter().find(holds).unwrap_or_else(|| self.look_up(place));
        &mut self.leaves[self.latest].rows
    }

    /// Adds a leaf that nothing else is drawn on, which spares looking it up.
    pub(super) fn add_new_leaf(&mut self, place: LeafPlace, rows: Leaf) {
        self.leaves.push(PlacedLeaf { place, rows });
    }

    fn look_up(&mut self, place: LeafPlace) -> usize {
        *self.index.entry(place).or_insert_with(|| {
            self.leaves.push(PlacedLeaf { place, rows: [0; 16] });
            self.leaves.len() as u32 - 1
        }) as usize
    }

    pub fn build(self) -> Cells {
        self.build_with_node_limit(usize::MAX).expect("there is no end to the nodes allowed")
    }

    /// Builds the cells, and fails if their tree takes more memory than is allowed.
    pub fn build_within(self, memory: Allowance) -> Result<Cells> {
        let affordable =
            memory.less(self.bytes() - self.index.len() * hash_entry_bytes::<(LeafPlace, u32)>())?.left()
                / NODE_BYTES;
        // Stripes that end in different places cut each other up, so their nodes have a limit too.
        let most = if self.stripes.is_empty() { usize::MAX } else { 2 * limits::LEAVES };
        let refusal = || if affordable < most { memory.refusal() } else { too_many_leaves() };
        self.build_with_node_limit(affordable.min(most)).ok_or_else(refusal)
    }

    fn build_with_node_limit(self, mut most_nodes: usize) -> Option<Cells> {
        let Self { mut leaves, mut stripes, index, .. } = self;
        drop(index);
        let corners = || {
            let starts = stripes.iter().map(|stripe| (stripe.first, stripe.y >> LEAF_LEVEL));
            leaves.iter().map(|leaf| leaf.place).chain(starts)
        };
        let Some(left) = corners().map(|(x, _)| x).min() else { return Some(Cells::default()) };
        let top = corners().map(|(_, y)| y).min().unwrap_or(0);
        let mut spread = 0;
        for PlacedLeaf { place: (x, y), .. } in &mut leaves {
            (*x, *y) = (*x - left, *y - top);
            spread |= *x | *y;
        }
        for Stripe { first, last, y } in &mut stripes {
            (*first, *last, *y) = (*first - left, *last - left, *y - (top << LEAF_LEVEL));
            spread |= *last | *y >> LEAF_LEVEL;
        }
        let depth = i64::BITS - spread.leading_zeros();
        let corner = |leaves: i64| BigInt::from(leaves) << LEAF_LEVEL;
        let root = assemble(&mut leaves, &stripes, depth, &mut most_nodes)?;
        Some(Cells::from_root(root, depth + LEAF_LEVEL, corner(left), corner(top)))
    }
}

fn too_many_leaves() -> Error {
    Error::limit(format!(
        "the pattern covers more than {} squares of 16x16 cells; a pattern this large needs the macrocell format",
        limits::LEAVES
    ))
}

/// Builds a square of 2^`depth` leaves a side, unless the nodes run out. The stripes are measured from its corner, and
/// end within it.
fn assemble(
    leaves: &mut [PlacedLeaf],
    stripes: &[Stripe],
    depth: u32,
    nodes_left: &mut usize,
) -> Option<Node> {
    if leaves.is_empty() && stripes.is_empty() {
        return Some(Node::EMPTY);
    }
    *nodes_left = nodes_left.checked_sub(1)?;
    let Some(bit) = depth.checked_sub(1) else {
        let mut rows = leaves.first().map_or([0; 16], |leaf| leaf.rows);
        stripes.iter().for_each(|stripe| rows[stripe.y as usize] = u16::MAX);
        return Some(Node::leaf(rows));
    };
    let half = 1 << bit;
    let is_same_across =
        leaves.is_empty() && stripes.iter().all(|it| (it.first, it.last) == (0, 2 * half - 1));
    let mut pair = |leaves: &mut [PlacedLeaf], top: i64| {
        let mut quarter = |leaves: &mut [PlacedLeaf], left: i64| {
            if stripes.is_empty() {
                return assemble(leaves, &[], bit, nodes_left);
            }
            let inside: Vec<_> = stripes.iter().filter_map(|stripe| stripe.within(left, top, half)).collect();
            assemble(leaves, &inside, bit, nodes_left)
        };
        let [west, east] = partition(leaves, |(x, _)| x & half == 0);
        let west = quarter(west, 0)?;
        let east = if is_same_across { west.clone() } else { quarter(east, half)? };
        Some((west, east))
    };
    let [north, south] = partition(leaves, |(_, y)| y & half == 0);
    let ((nw, ne), (sw, se)) = (pair(north, 0)?, pair(south, half)?);
    Some(Node::branch([nw, ne, sw, se]))
}

fn partition(items: &mut [PlacedLeaf], goes_first: impl Fn(LeafPlace) -> bool) -> [&mut [PlacedLeaf]; 2] {
    let mut boundary = 0;
    for i in 0..items.len() {
        // Swapping every item costs less than a branch that is hard to predict.
        let is_first = goes_first(items[i].place);
        items.swap(boundary, i);
        boundary += usize::from(is_first);
    }
    items.split_at_mut(boundary).into()
}
