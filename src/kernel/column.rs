//! Stepping a tall column of blocks, one block for each row.

use fearless_simd::Simd;

use super::circuit::{Circuit, Row};
use super::{Block, LANES, Words};

/// Rows are stepped this many at a time.
pub const ROW_BATCH: usize = 4;
/// Rows that stay in the first-level cache from one part to the next.
const STRETCH: usize = 20 * ROW_BATCH;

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

pub fn sweep<V: Words>(simd: V::Isa, circuit: &mut impl Circuit, sweep: Sweep) {
    let rows = sweep.output.len();
    debug_assert!(rows.is_multiple_of(ROW_BATCH), "the last rows would be left out");
    debug_assert!([sweep.left, sweep.centre, sweep.right].iter().all(|input| input.len() == rows + 2));
    match (sweep.is_first, sweep.is_last) {
        (false, false) => run::<V, false, false>(simd, circuit, sweep),
        (false, true) => run::<V, false, true>(simd, circuit, sweep),
        (true, false) => run::<V, true, false>(simd, circuit, sweep),
        (true, true) => run::<V, true, true>(simd, circuit, sweep),
    }
}

fn run<V: Words, const FIRST: bool, const LAST: bool>(
    simd: V::Isa,
    circuit: &mut impl Circuit,
    sweep: Sweep,
) {
    let Sweep { left, centre, right, output, .. } = sweep;
    // Where a block takes several registers, each part is swept on its own, a short stretch at a time.
    let parts = LANES / V::LEN;
    let stretch = if parts == 1 { output.len().max(1) } else { STRETCH };
    for (done, output) in (0..).step_by(stretch).zip(output.chunks_mut(stretch)) {
        for part in 0..parts {
            let inputs = [left, centre, right].map(|column| &column[done..]);
            simd.vectorize(
                #[inline(always)]
                || run_part::<V, FIRST, LAST>(simd, circuit, inputs, output, part),
            );
        }
    }
}

#[inline(always)]
fn run_part<V: Words, const FIRST: bool, const LAST: bool>(
    simd: V::Isa,
    circuit: &mut impl Circuit,
    [left, centre, right]: [&[Block]; 3],
    output: &mut [Block],
    part: usize,
) {
    let mut start = [
        row::<V, FIRST, LAST>(simd, [&left[0], &centre[0], &right[0]], part),
        row::<V, FIRST, LAST>(simd, [&left[1], &centre[1], &right[1]], part),
    ];
    let inputs = batches(left).iter().zip(batches(centre)).zip(batches(right));
    for (((left, centre), right), output) in inputs.zip(output.as_chunks_mut::<ROW_BATCH>().0) {
        start = circuit.step_four(
            start,
            #[inline(always)]
            |i| row::<V, FIRST, LAST>(simd, [&left[i], &centre[i], &right[i]], part),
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
fn row<V: Words, const FIRST: bool, const LAST: bool>(
    simd: V::Isa,
    [left, centre, right]: [&Block; 3],
    part: usize,
) -> Row<V> {
    let (mut before, mut after): (V, V) = (left.part(simd, part), right.part(simd, part));
    if FIRST {
        let earlier: V = left.part(simd, part + LANES / V::LEN - 1);
        before = earlier.last_word_then(before);
    }
    if LAST {
        let later: V = right.part(simd, part + 1);
        after = unit!(after, after.slide::<1>(later));
    }
    Row::between(before, centre.part(simd, part), after)
}
