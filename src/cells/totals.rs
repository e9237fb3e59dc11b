//! The figures that sum up a board, and a way to find them without building its tree.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::{Leaf, Rect, StateLeaf};

/// The population, bounds and state counts of a board.
#[derive(Debug, PartialEq)]
pub struct CellTotals {
    /// The number of cells that count as alive.
    pub population: BigUint,
    /// The smallest rectangle round the cells that count as alive.
    pub bounds: Option<Rect>,
    /// The number of cells in each state that occurs, except state 0.
    pub states: BTreeMap<u8, BigUint>,
}

/// A running sum of leaves, from which [`CellTotals`] are made. Each leaf is added once, in any order.
pub struct LeafTotals {
    planes: usize,
    /// Whether only the odd states are alive.
    is_marked: bool,
    counts: [u64; 256],
    /// The first and last live column, and then the first and last live row.
    spans: [[i128; 2]; 2],
}

impl LeafTotals {
    pub fn new(planes: usize, is_marked: bool) -> Self {
        Self { planes, is_marked, counts: [0; 256], spans: [[i128::MAX, i128::MIN]; 2] }
    }

    /// Adds the leaf in this column and row of leaves.
    pub fn add_leaf(&mut self, (column, row): (i64, i64), leaf: &StateLeaf) {
        leaf.for_each_count(self.planes, &mut |state, cells| self.counts[usize::from(state)] += cells);
        let [occupied, even, ..] = &leaf.0;
        let live: Leaf =
            if self.is_marked { std::array::from_fn(|y| occupied[y] & !even[y]) } else { *occupied };
        let columns = live.iter().fold(0, |columns, cells| columns | cells);
        if columns == 0 {
            return;
        }
        let rows = live.iter().rfold(0, |rows, &cells| rows << 1 | u16::from(cells != 0));
        for ([first, last], (place, lines)) in self.spans.iter_mut().zip([(column, columns), (row, rows)]) {
            *first = (*first).min(i128::from(place) * 16 + i128::from(lines.trailing_zeros()));
            *last = (*last).max(i128::from(place) * 16 + i128::from(lines.ilog2()));
        }
    }

    /// Returns the totals, given that the top-left cell of leaf (0, 0) is at (x, y).
    pub fn finish(self, [x, y]: &[BigInt; 2]) -> CellTotals {
        let states = || (1..=u8::MAX).zip(&self.counts[1..]).filter(|(_, count)| **count > 0);
        let live = states().filter(|(state, _)| !self.is_marked || state % 2 == 1);
        let [[left, right], [top, bottom]] = self.spans;
        CellTotals {
            population: live.map(|(_, count)| count).sum::<u64>().into(),
            bounds: (left <= right).then(|| Rect {
                x: x + left,
                y: y + top,
                width: (right.abs_diff(left) + 1).into(),
                height: (bottom.abs_diff(top) + 1).into(),
            }),
            states: states().map(|(state, &count)| (state, count.into())).collect(),
        }
    }
}
