//! Listing [`Cells`] row by row, as runs of cells.

use super::{Cells, LEAF_LEVEL, Node, Rect, StateNode};
use crate::{Error, Result};

/// The occupied squares of one horizontal band, from left to right. Each is its first column, and its node in each of
/// the trees.
type Band<'a, const TREES: usize> = Vec<(u64, [&'a Node; TREES])>;

/// Returns the level of a square that holds these bounds.
fn level_around(bounds: &Rect) -> Result<u32> {
    match ((&bounds.width).max(&bounds.height) - 1u8).bits().max(LEAF_LEVEL.into()) {
        63.. => Err(Error::limit("the pattern is more than 2^62 cells across; only macrocell can hold it")),
        level => Ok(level as u32),
    }
}

impl Cells {
    /// Visits each longest run of live cells as (x, y, length), in reading order, measured from the corner of
    /// the bounds. The caller checks first that the population is small enough to list.
    pub fn for_each_run(&self, mut visit: impl FnMut(u64, u64, u64) -> Result<()>) -> Result<()> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let level = level_around(&bounds)?;
        let root = self.window(&bounds.x, &bounds.y, level);
        visit_bands(&vec![(0, [&root])], 0, level, &mut |band, top| {
            (0..16)
                .try_for_each(|row| visit_row(band, row, &mut |x, length| visit(x, top + row as u64, length)))
        })
    }

    /// Visits each longest run of cells in one state as (x, y, length, state), in the way of [`Self::for_each_run`].
    pub fn for_each_run_of_state(
        &self,
        mut visit: impl FnMut(u64, u64, u64, u8) -> Result<()>,
    ) -> Result<()> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let level = level_around(&bounds)?;
        let trees = self.windows(&bounds.x, &bounds.y, level);
        visit_bands(&vec![(0, StateNode::of(&trees).0)], 0, level, &mut |band, top| {
            let leaves: Vec<_> =
                band.iter().map(|&(left, trees)| (left, StateNode(trees).leaf().states())).collect();
            for (row, y) in (0..16).zip(top..) {
                let (mut run, mut state) = (0..0, 0);
                let cells = leaves.iter().flat_map(|(left, states)| (*left..).zip(states[row]));
                for (x, next) in cells.filter(|&(_, state)| state != 0).chain([(0, 0)]) {
                    if (x, next) != (run.end, state) {
                        if state != 0 {
                            visit(run.start, y, run.end - run.start, state)?;
                        }
                        (run.start, state) = (x, next);
                    }
                    run.end = x + 1;
                }
            }
            Ok(())
        })
    }

    /// Lists the (x, y) of each cell in reading order, measured from the corner of the bounds.
    pub fn coordinates_from_corner(&self) -> Result<Vec<(i64, i64)>> {
        let mut cells = Vec::new();
        self.for_each_run(|x, y, length| {
            cells.extend((x..x + length).map(|x| (x as i64, y as i64)));
            Ok(())
        })?;
        Ok(cells)
    }
}

/// Visits each band of leaves with its first row.
fn visit_bands<const TREES: usize>(
    band: &Band<TREES>,
    top: u64,
    level: u32,
    visit: &mut impl FnMut(&Band<TREES>, u64) -> Result<()>,
) -> Result<()> {
    if band.is_empty() {
        return Ok(());
    }
    if level == LEAF_LEVEL {
        return visit(band, top);
    }
    let half = 1 << (level - 1);
    [0, 1].into_iter().try_for_each(|south| {
        let quarters = band.iter().flat_map(|&(x, trees)| {
            [0, 1].map(|east| (x + east as u64 * half, trees.map(|node| &node.children()[2 * south + east])))
        });
        let inner = quarters.filter(|(_, trees)| !trees[0].is_empty()).collect();
        visit_bands(&inner, top + south as u64 * half, level - 1, visit)
    })
}

/// Visits each longest run in one row of a band of leaves, as (x, length).
fn visit_row(band: &Band<1>, row: usize, visit: &mut impl FnMut(u64, u64) -> Result<()>) -> Result<()> {
    let mut run = 0..0;
    for (left, [leaf]) in band {
        let mut bits = u32::from(leaf.rows()[row]);
        while bits != 0 {
            let skip = bits.trailing_zeros();
            let length = (bits >> skip).trailing_ones();
            bits &= u32::MAX << (skip + length);
            let start = left + u64::from(skip);
            if start != run.end {
                if !run.is_empty() {
                    visit(run.start, run.end - run.start)?;
                }
                run.start = start;
            }
            run.end = start + u64::from(length);
        }
    }
    if run.is_empty() { Ok(()) } else { visit(run.start, run.end - run.start) }
}
