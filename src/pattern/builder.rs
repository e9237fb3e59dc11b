//! Gathering cells, in any order, into a pattern.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{LEAF_LEVEL, Leaf, Node, Pattern};
use crate::numbers::hash_entry_bytes;
use crate::{Error, Result, limits};

/// A leaf's column and row.
type Place = (i64, i64);
type Placed = (Place, Leaf);

#[derive(Default)]
pub struct PatternBuilder {
    leaves: Vec<Placed>,
    index: HashMap<Place, u32>,
    latest: usize,
}

impl PatternBuilder {
    /// What it holds for each leaf until it builds.
    pub const BYTES_PER_LEAF: usize = size_of::<Placed>() + hash_entry_bytes::<(Place, u32)>();

    /// Adds a cell without minding the limit, for callers that already hold their cells in memory.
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
        if length / 16 > limits::LEAVES as u64 || x.checked_add_unsigned(length).is_none() {
            return Err(too_many_leaves());
        }
        (0..length).step_by(64).try_for_each(|done| {
            self.add_bits(x + done as i64, y, u64::MAX >> 64u64.saturating_sub(length - done))
        })
    }

    /// The leaf in this column and row of leaves, to draw on.
    #[inline]
    pub fn leaf_at(&mut self, place: Place) -> &mut Leaf {
        // Rows arrive left to right, so the leaf wanted is mostly the latest or the one made after it.
        let holds = |slot: &usize| self.leaves.get(*slot).is_some_and(|(held, _)| *held == place);
        self.latest =
            [self.latest + 1, self.latest].into_iter().find(holds).unwrap_or_else(|| self.look_up(place));
        &mut self.leaves[self.latest].1
    }

    fn look_up(&mut self, place: Place) -> usize {
        *self.index.entry(place).or_insert_with(|| {
            self.leaves.push((place, [0; 16]));
            self.leaves.len() as u32 - 1
        }) as usize
    }

    pub fn build(self) -> Pattern {
        let Self { mut leaves, index, .. } = self;
        drop(index);
        let Some(left) = leaves.iter().map(|((x, _), _)| *x).min() else { return Pattern::default() };
        let top = leaves.iter().map(|((_, y), _)| *y).min().unwrap_or(0);
        let mut spread = 0;
        for ((x, y), _) in &mut leaves {
            (*x, *y) = (*x - left, *y - top);
            spread |= *x | *y;
        }
        let depth = i64::BITS - spread.leading_zeros();
        let corner = |leaves: i64| BigInt::from(leaves) << LEAF_LEVEL;
        Pattern::from_root(assemble(&mut leaves, depth), depth + LEAF_LEVEL, corner(left), corner(top))
    }
}

fn too_many_leaves() -> Error {
    Error::limit(format!(
        "the pattern covers more than {} squares of 16x16 cells; a pattern this large needs the macrocell format",
        limits::LEAVES
    ))
}

fn assemble(leaves: &mut [Placed], depth: u32) -> Node {
    let Some((_, first)) = leaves.first() else { return Node::EMPTY };
    let Some(bit) = depth.checked_sub(1) else { return Node::leaf(*first) };
    let (north, south) = partition(leaves, |(_, y)| y >> bit & 1 == 0);
    let [(nw, ne), (sw, se)] = [north, south].map(|half| partition(half, |(x, _)| x >> bit & 1 == 0));
    Node::branch([nw, ne, sw, se].map(|quarter| assemble(quarter, bit)))
}

fn partition(items: &mut [Placed], goes_first: impl Fn(Place) -> bool) -> (&mut [Placed], &mut [Placed]) {
    let mut boundary = 0;
    for i in 0..items.len() {
        if goes_first(items[i].0) {
            items.swap(boundary, i);
            boundary += 1;
        }
    }
    items.split_at_mut(boundary)
}
