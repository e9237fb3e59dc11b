//! Stepping a tall column of blocks, one block for each row.

use fearless_simd::Simd;

use super::circuit::{Circuit, Row};
use super::{Block, turned};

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
    let Sweep { left, centre, right, output, is_first, is_last } = sweep;
    let seams = (is_first, is_last);
    let mut above = row(simd, seams, &left[0], &centre[0], &right[0]);
    let mut first = row(simd, seams, &left[1], &centre[1], &right[1]);
    let [left, centre, right] = [left, centre, right].map(|column| column[2..].as_chunks::<ROW_BATCH>().0);
    let output = output.as_chunks_mut::<ROW_BATCH>().0;
    for (((left, centre), right), output) in left.iter().zip(centre).zip(right).zip(output) {
        let mut rows = [above, first, first, first, first, first];
        for i in 0..ROW_BATCH {
            rows[i + 2] = row(simd, seams, &left[i], &centre[i], &right[i]);
        }
        for (block, cells) in output.iter_mut().zip(circuit.next(simd, &rows)) {
            block.store(cells);
        }
        (above, first) = (rows[4], rows[5]);
    }
}

#[inline(always)]
fn row<S: Simd>(
    simd: S,
    (is_first, is_last): (bool, bool),
    left: &Block,
    centre: &Block,
    right: &Block,
) -> Row<S> {
    let (left, right) = (left.load(simd), right.load(simd));
    let left = if is_first { turned::<S, 15>(left) } else { left };
    let right = if is_last { turned::<S, 1>(right) } else { right };
    Row::between(left, centre.load(simd), right)
}
