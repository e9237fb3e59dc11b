//! Listing a pattern row by row.

use super::{LEAF_LEVEL, Node, Pattern};
use crate::{Error, Result};

/// The occupied squares of one horizontal band, left to right, each with its first column.
type Band<'a> = Vec<(u64, &'a Node)>;

impl Pattern {
    /// Visits each longest run of live cells as (x, y, length), in reading order, measured from the corner of
    /// the bounds. The caller checks first that the population is small enough to list.
    pub fn for_each_run(&self, mut visit: impl FnMut(u64, u64, u64) -> Result<()>) -> Result<()> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let level = (bounds.width.max(bounds.height) - 1u8).bits().max(LEAF_LEVEL.into()) as u32;
        if level > 62 {
            return Err(Error::limit(
                "the pattern is more than 2^62 cells across; only macrocell can hold it",
            ));
        }
        let root = self.window(&bounds.x, &bounds.y, level);
        visit_band(&vec![(0, &root)], 0, level, &mut visit)
    }

    /// The live cells in reading order, measured from the corner of the bounds.
    pub fn cells_from_corner(&self) -> Result<Vec<(i64, i64)>> {
        let mut cells = Vec::new();
        self.for_each_run(|x, y, length| {
            cells.extend((x..x + length).map(|x| (x as i64, y as i64)));
            Ok(())
        })?;
        Ok(cells)
    }
}

fn visit_band(
    band: &Band,
    top: u64,
    level: u32,
    visit: &mut impl FnMut(u64, u64, u64) -> Result<()>,
) -> Result<()> {
    if band.is_empty() {
        return Ok(());
    }
    if level == LEAF_LEVEL {
        return (0..16)
            .try_for_each(|row| visit_row(band, row, &mut |x, length| visit(x, top + row as u64, length)));
    }
    let half = 1 << (level - 1);
    [0, 1].into_iter().try_for_each(|south| {
        let quarters =
            band.iter().flat_map(|&(x, node)| [x, x + half].into_iter().zip(&node.children()[2 * south..]));
        let inner = quarters.filter(|(_, node)| !node.is_empty()).collect();
        visit_band(&inner, top + south as u64 * half, level - 1, visit)
    })
}

fn visit_row(band: &Band, row: usize, visit: &mut impl FnMut(u64, u64) -> Result<()>) -> Result<()> {
    let mut run = 0..0;
    for (left, leaf) in band {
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
