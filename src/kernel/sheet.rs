//! Stepping a sheet: columns of blocks in which no two cells of a block are neighbours.
//!
//! A cell's neighbours are the same bit of the eight blocks around its own, so nothing is shifted. Only at the top and
//! bottom of a column do they lie in another lane.

use fearless_simd::Simd;

use super::circuit::{RuleCircuit, SumRow};
use super::{Block, LANES, Words};

/// Rows are stepped this many at a time.
pub const ROW_BATCH: usize = 4;
/// The columns by which a sheet moves in each generation.
pub const DRIFT: usize = 2;

/// A sheet that is to be stepped in place.
///
/// Each new column takes the place of one that is no longer needed, and so is written to memory that is in the cache.
/// The sheet thereby drifts left in one generation, and back in the next.
pub struct Sweep<'a> {
    /// The columns, with one more on each side, and [`DRIFT`] more on the side that the sheet drifts to.
    pub blocks: &'a mut [Block],
    /// The blocks in a column: whole batches of rows, and a spare one at each end.
    pub length: usize,
    pub drifts_left: bool,
}

#[inline(always)]
pub fn sweep<V: Words>(simd: V::Isa, circuit: &mut impl RuleCircuit, sweep: Sweep) {
    let Sweep { blocks, length, drifts_left } = sweep;
    debug_assert!((length - 2).is_multiple_of(ROW_BATCH), "the last rows would be left out");
    let count = blocks.len() / length - DRIFT - 2;
    for done in 0..count {
        let first = if drifts_left { done } else { count - 1 - done };
        let start = (first + usize::from(drifts_left)) * length;
        let (output, inputs) = if drifts_left {
            blocks[start..][..4 * length].split_at_mut(length)
        } else {
            let (inputs, output) = blocks[start..][..4 * length].split_at_mut(3 * length);
            (output, inputs)
        };
        let newest = if drifts_left { 2 } else { 0 };
        for (index, column) in inputs.chunks_exact_mut(length).enumerate() {
            if done == 0 || index == newest {
                continue_ends::<V>(simd, column);
            }
        }
        let (west, rest) = inputs.split_at(length);
        let (centre, east) = rest.split_at(length);
        for part in 0..LANES / V::LEN {
            vectorized!(simd, step_part::<V>(simd, circuit, [west, centre, east], output, part));
        }
    }
}

/// Fills a column's spare blocks. Each lane goes on where the one before it ends.
#[inline(always)]
fn continue_ends<V: Words>(simd: V::Isa, column: &mut [Block]) {
    let [above, first, .., last, below] = column else { return };
    for part in 0..LANES / V::LEN {
        let [earlier, top, later]: [V; 3] =
            [last.part(simd, part + LANES / V::LEN - 1), first.part(simd, part), first.part(simd, part + 1)];
        above.set_part(part, earlier.last_word_then(last.part(simd, part)));
        below.set_part(part, unit!(top, top.slide::<1>(later)));
    }
}

#[inline(always)]
fn step_part<V: Words>(
    simd: V::Isa,
    circuit: &mut impl RuleCircuit,
    [west, centre, east]: [&[Block]; 3],
    output: &mut [Block],
    part: usize,
) {
    let mut start = [
        row::<V>(simd, [&west[0], &centre[0], &east[0]], part),
        row::<V>(simd, [&west[1], &centre[1], &east[1]], part),
    ];
    let inputs = batches(west).iter().zip(batches(centre)).zip(batches(east));
    for (((west, centre), east), output) in inputs.zip(output[1..].as_chunks_mut::<ROW_BATCH>().0) {
        start = circuit.step_four(
            start,
            #[inline(always)]
            |i| row::<V>(simd, [&west[i], &centre[i], &east[i]], part),
            #[inline(always)]
            |i, cells| output[i].set_part(part, cells),
        );
    }
}

#[inline(always)]
fn batches(column: &[Block]) -> &[[Block; ROW_BATCH]] {
    column[2..].as_chunks().0
}

#[inline(always)]
fn row<V: Words>(simd: V::Isa, [west, centre, east]: [&Block; 3], part: usize) -> SumRow<V> {
    SumRow::new([west.part(simd, part), centre.part(simd, part), east.part(simd, part)])
}
