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

pub fn sweep<S: Simd>(simd: S, circuit: &mut impl Circuit, sweep: Sweep) {
    match (sweep.is_first, sweep.is_last) {
        (false, false) => run::<S, false, false>(simd, circuit, sweep),
        (false, true) => run::<S, false, true>(simd, circuit, sweep),
        (true, false) => run::<S, true, false>(simd, circuit, sweep),
        (true, true) => run::<S, true, true>(simd, circuit, sweep),
    }
}

fn run<S: Simd, const FIRST: bool, const LAST: bool>(simd: S, circuit: &mut impl Circuit, sweep: Sweep) {
    let Sweep { left, centre, right, output, .. } = sweep;
    let [(left_start, left), (centre_start, centre), (right_start, right)] =
        [left, centre, right].map(|column| (&column[..2], column[2..].as_chunks::<ROW_BATCH>().0));
    let batches = left.iter().zip(centre).zip(right).zip(output.as_chunks_mut::<ROW_BATCH>().0);
    simd.vectorize(
        #[inline(always)]
        || {
            let mut above = row::<S, FIRST, LAST>(simd, &left_start[0], &centre_start[0], &right_start[0]);
            let mut first = row::<S, FIRST, LAST>(simd, &left_start[1], &centre_start[1], &right_start[1]);
            for (((left, centre), right), output) in batches {
                let [a, b, c, d] =
                    four!(first; |i| row::<S, FIRST, LAST>(simd, &left[i], &centre[i], &right[i]));
                for (block, cells) in output.iter_mut().zip(circuit.next(simd, &[above, first, a, b, c, d])) {
                    block.store(cells);
                }
                (above, first) = (c, d);
            }
        },
    );
}

#[inline(always)]
fn row<S: Simd, const FIRST: bool, const LAST: bool>(
    simd: S,
    left: &Block,
    centre: &Block,
    right: &Block,
) -> Row<S> {
    let left = if FIRST { turned::<S, 15>(left.load(simd)) } else { left.load(simd) };
    let right = if LAST { turned::<S, 1>(right.load(simd)) } else { right.load(simd) };
    Row::between(left, centre.load(simd), right)
}
