//! [`Cells`] as lists of coordinates of any size, and as rows of bytes.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Cells, CellsBuilder, LEAF_LEVEL, StateLeaf, StateNode, StatesBuilder};
use crate::Result;

/// The level of the squares in which cells are gathered when their coordinates do not fit in 64 bits.
const REGION_LEVEL: u32 = 60;

impl Cells {
    /// Visits each cell as (x, y, state), in reading order. The caller checks first that they are few enough.
    pub fn for_each_cell(&self, visit: &mut dyn FnMut(BigInt, BigInt, u8) -> Result<()>) -> Result<()> {
        let mut pending = vec![(self.level, self.y.clone(), vec![(self.x.clone(), self.trees())])];
        while let Some((level, top, band)) = pending.pop() {
            if level == LEAF_LEVEL {
                let leaves: Vec<_> = band.iter().map(|(left, trees)| (left, trees.leaf().states())).collect();
                for (row, (left, states)) in
                    (0..16).flat_map(|row| leaves.iter().map(move |leaf| (row, leaf)))
                {
                    let mut cells = (0u8..).zip(states[row]).filter(|&(_, state)| state != 0);
                    cells.try_for_each(|(column, state)| visit(*left + column, &top + row, state))?;
                }
                continue;
            }
            let half = |far: usize| BigInt::from(far) << (level - 1);
            for south in [1, 0] {
                let quarters = band.iter().flat_map(|(left, trees)| {
                    let occupied = (0..2).map(|east| (east, trees.quarter(2 * south + east)));
                    occupied.filter(|(_, it)| !it.is_empty()).map(move |(east, it)| (left + half(east), it))
                });
                let inner: Vec<(BigInt, StateNode)> = quarters.collect();
                pending.extend((!inner.is_empty()).then(|| (level - 1, &top + half(south), inner)));
            }
        }
        Ok(())
    }

    /// Makes cells from a list of (x, y, state). A place that is listed twice gets the higher state.
    pub fn from_coordinates_and_states(
        cells: &mut dyn Iterator<Item = (BigInt, BigInt, u8)>,
    ) -> Result<Self> {
        let mut groups = BTreeMap::<(u8, [BigInt; 2]), CellsBuilder>::new();
        let split = |at: BigInt| match at.to_i64() {
            Some(near) => (BigInt::ZERO, near),
            None => {
                let corner = &at >> REGION_LEVEL << REGION_LEVEL;
                let within = (at - &corner).to_i64().expect("a region is smaller than 64 bits");
                (corner, within)
            }
        };
        for (x, y, state) in cells {
            let ((left, x), (top, y)) = (split(x), split(y));
            groups.entry((state, [left, top])).or_default().add_cell(x, y);
        }
        groups.into_iter().try_fold(Self::default(), |all, ((state, [left, top]), cells)| {
            let cells = cells.build().all_in_state(state).translated(&left, &top);
            all.check_joinable(&cells).map(|()| all.union(&cells))
        })
    }

    /// Makes cells from the states of whole rows of this width, with the first cell at (0, 0).
    pub fn from_rows(states: &[u8], width: usize) -> Self {
        let mut builder = StatesBuilder::default();
        for (row, band) in (0..).zip(states.chunks(width.max(1).saturating_mul(16))) {
            for (column, left) in (0..).zip((0..width).step_by(16)) {
                let (mut square, length) = ([[0; 16]; 16], (width - left).min(16));
                for (to, from) in square.iter_mut().zip(band.chunks_exact(width)) {
                    to[..length].copy_from_slice(&from[left..left + length]);
                }
                builder.add_leaf((column, row), &StateLeaf::from_states(&square));
            }
        }
        builder.build()
    }
}
