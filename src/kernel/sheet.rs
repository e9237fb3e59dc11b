//! Stepping a sheet: columns of blocks in which no two cells of a block are neighbours.
//!
//! A cell's neighbours are the same bit of the eight blocks around its own, so nothing is shifted. Only at the top and
//! bottom of a column do they lie in another lane.

use fearless_simd::Simd;

use super::circuit::{RuleCircuit, SumRow};
use super::prefetch::prefetch_beside;
use super::{Block, LANES, Words};

/// Rows are stepped this many at a time.
pub const ROW_BATCH: usize = 4;
/// Columns are stepped up to this many at a time.
pub const COLUMN_BATCH: usize = 2;
/// The columns by which a sheet moves in each generation.
pub const DRIFT: usize = COLUMN_BATCH + 1;
/// A sheet of up to this many blocks is near at hand, and prefetching would only slow it down.
const CACHED_BLOCKS: usize = 1 << 14;

/// A sheet that is to be stepped in place.
///
/// Each new column takes the place of one that is no longer needed, and so is written to memory that is in the cache.
/// The sheet thereby drifts left in one generation, and back in the next.
pub struct Sweep<'a> {
    /// Whole batches of columns, with one more on each side, and [`DRIFT`] more on the side that the sheet drifts to.
    pub blocks: &'a mut [Block],
    /// The blocks in a column: whole batches of rows, and a spare one at each end.
    pub length: usize,
    pub drifts_left: bool,
}

#[inline(always)]
pub fn sweep<V: Words>(simd: V::Isa, circuit: &mut impl RuleCircuit, sweep: Sweep) {
    let Sweep { blocks, length, drifts_left } = sweep;
    debug_assert!((length - 2).is_multiple_of(ROW_BATCH), "the last rows would be left out");
    // Two columns side by side share loads and a gate, but only AVX-512 has the registers for them.
    let width = if V::LEN == LANES { COLUMN_BATCH } else { 1 };
    let (count, is_cached) = (blocks.len() / length - DRIFT - 2, blocks.len() <= CACHED_BLOCKS);
    for done in (0..count).step_by(width) {
        let first = if drifts_left { done } else { count - width - done };
        let reached =
            &mut blocks[(first + usize::from(drifts_left)) * length..][..(DRIFT + width + 1) * length];
        let (output, inputs) = if drifts_left {
            reached.split_at_mut((DRIFT - 1) * length)
        } else {
            let (inputs, output) = reached.split_at_mut((DRIFT + 1) * length);
            (output, inputs)
        };
        let oldest = if drifts_left { 0 } else { width };
        for index in (0..width + 2).filter(|index| done == 0 || !(oldest..oldest + 2).contains(index)) {
            continue_ends::<V>(simd, &mut inputs[index * length..][..length]);
        }
        let column = |index: usize| &inputs[index * length..][..length];
        if const { V::LEN == LANES } {
            let ahead = (!is_cached).then_some(if drifts_left { 6 } else { -4 } * length as isize);
            let (left, right) = output.split_at_mut(length);
            step_two::<V>(simd, circuit, [column(0), column(1), column(2), column(3)], [left, right], ahead);
            continue;
        }
        for part in 0..LANES / V::LEN {
            vectorized!(simd, step_part::<V>(simd, circuit, [column(0), column(1), column(2)], output, part));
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

/// Steps the middle two of four columns, and meanwhile fetches the two that lie so many blocks `ahead` of the first
/// two.
#[inline(always)]
fn step_two<V: Words>(
    simd: V::Isa,
    circuit: &mut impl RuleCircuit,
    [a, b, c, d]: [&[Block]; 4],
    [left, right]: [&mut [Block]; 2],
    ahead: Option<isize>,
) {
    let fetch = |blocks: &[Block]| {
        ahead.into_iter().for_each(|ahead| blocks.iter().for_each(|block| prefetch_beside(block, ahead)));
    };
    fetch(&a[..2]);
    fetch(&b[..2]);
    let [above, first] =
        [two_rows::<V>(simd, [&a[0], &b[0], &c[0], &d[0]]), two_rows(simd, [&a[1], &b[1], &c[1], &d[1]])];
    let mut starts = [[above[0], first[0]], [above[1], first[1]]];
    let inputs = batches(a).iter().zip(batches(b)).zip(batches(c)).zip(batches(d));
    let outputs =
        left[1..].as_chunks_mut::<ROW_BATCH>().0.iter_mut().zip(right[1..].as_chunks_mut::<ROW_BATCH>().0);
    for ((((a, b), c), d), (left, right)) in inputs.zip(outputs) {
        fetch(a);
        fetch(b);
        let mut later = [first[1]; ROW_BATCH];
        starts[0] = circuit.step_four(
            starts[0],
            #[inline(always)]
            |i| {
                let row;
                [row, later[i]] = two_rows(simd, [&a[i], &b[i], &c[i], &d[i]]);
                row
            },
            #[inline(always)]
            |i, cells| left[i].store(cells),
        );
        starts[1] = circuit.step_four(
            starts[1],
            #[inline(always)]
            |i| later[i],
            #[inline(always)]
            |i, cells| right[i].store(cells),
        );
    }
}

#[inline(always)]
fn two_rows<V: Words>(simd: V::Isa, [a, b, c, d]: [&Block; 4]) -> [SumRow<V>; 2] {
    SumRow::side_by_side([a.part(simd, 0), b.part(simd, 0), c.part(simd, 0), d.part(simd, 0)])
}

#[inline(always)]
fn batches(column: &[Block]) -> &[[Block; ROW_BATCH]] {
    column[2..].as_chunks().0
}

#[inline(always)]
fn row<V: Words>(simd: V::Isa, [west, centre, east]: [&Block; 3], part: usize) -> SumRow<V> {
    SumRow::new([west.part(simd, part), centre.part(simd, part), east.part(simd, part)])
}
