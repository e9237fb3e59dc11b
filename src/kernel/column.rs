//! Stepping a tall column of blocks, one block for each row.

use fearless_simd::{Simd, prelude::*};

use super::Block;
use super::circuit::{Circuit, Row};

/// Rows are stepped this many at a time.
pub const ROW_BATCH: usize = 4;

/// A column, and the columns that hold the words to the left and right of its words.
///
/// The inputs start one row above `output` and end one row below it. `output` holds whole batches.
pub struct Sweep<'a> {
    pub left: &'a [Block],
    pub centre: &'a [Block],
    pub right: &'a [Block],
    pub output: &'a mut [Block],
    /// Each word's left neighbour is one lane earlier.
    pub is_first: bool,
    /// Each word's right neighbour is one lane later.
    pub is_last: bool,
}

#[inline(always)]
pub fn sweep<S: Simd>(simd: S, circuit: &mut impl Circuit, sweep: Sweep) {
    match (sweep.is_first, sweep.is_last) {
        (false, false) => run::<S, false, false>(simd, circuit, sweep),
        (false, true) => run::<S, false, true>(simd, circuit, sweep),
        (true, false) => run::<S, true, false>(simd, circuit, sweep),
        (true, true) => run::<S, true, true>(simd, circuit, sweep),
    }
}

#[inline(always)]
fn run<S: Simd, const FIRST: bool, const LAST: bool>(simd: S, circuit: &mut impl Circuit, sweep: Sweep) {
    let Sweep { left, centre, right, output, .. } = sweep;
    let mut above = row::<S, FIRST, LAST>(simd, &left[0], &centre[0], &right[0]);
    let mut first = row::<S, FIRST, LAST>(simd, &left[1], &centre[1], &right[1]);
    let [left, centre, right] = [left, centre, right].map(|column| column[2..].as_chunks::<ROW_BATCH>().0);
    for (((left, centre), right), output) in
        left.iter().zip(centre).zip(right).zip(output.as_chunks_mut::<ROW_BATCH>().0)
    {
        let rows = [
            above,
            first,
            row::<S, FIRST, LAST>(simd, &left[0], &centre[0], &right[0]),
            row::<S, FIRST, LAST>(simd, &left[1], &centre[1], &right[1]),
            row::<S, FIRST, LAST>(simd, &left[2], &centre[2], &right[2]),
            row::<S, FIRST, LAST>(simd, &left[3], &centre[3], &right[3]),
        ];
        for (block, cells) in output.iter_mut().zip(circuit.next(simd, &rows)) {
            block.store(cells);
        }
        (above, first) = (rows[4], rows[5]);
    }
}

#[inline(always)]
fn row<S: Simd, const FIRST: bool, const LAST: bool>(
    simd: S,
    left: &Block,
    centre: &Block,
    right: &Block,
) -> Row<S> {
    let left = if FIRST { left.load(simd).rotate_elements_right::<1>() } else { left.load(simd) };
    let right = if LAST { right.load(simd).rotate_elements_left::<1>() } else { right.load(simd) };
    Row::between(left, centre.load(simd), right)
}
