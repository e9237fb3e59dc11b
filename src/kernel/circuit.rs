//! Rules that only count neighbours, as circuits of three-input gates.
//!
//! Each row's left, centre and right cells are added once, into a two-bit sum that serves three rows of output.
//! Adding three such sums counts the whole 3x3 square, the centre included.

use fearless_simd::{Simd, prelude::*};

use super::gates::{all_three, either_and, exactly_one, flipped_by_both, majority, parity, select, sum_is};
use super::{Vector, turned};

/// A row of cells, lined up with its neighbours and their sum. The compiler drops what a circuit leaves unused.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    pub cells: [Vector<S>; 3],
    ones: Vector<S>,
    twos: Vector<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(west: Vector<S>, centre: Vector<S>, east: Vector<S>) -> Self {
        let (ones, twos) = add(west, centre, east);
        Self { cells: [west, centre, east], ones, twos }
    }

    /// The row in `centre`, continued by the words to its left and right.
    #[inline(always)]
    pub fn between(left: Vector<S>, centre: Vector<S>, right: Vector<S>) -> Self {
        let (west, east) = unit!(centre, (centre << 1 | left >> 31, centre >> 1 | right << 31));
        Self::new(west, centre, east)
    }

    /// The same rows, each moved `LANES` lanes earlier, round the ring.
    #[inline(always)]
    pub fn turned<const LANES: usize>(self) -> Self {
        let Self { cells: [west, centre, east], ones, twos } = self;
        let turn = turned::<S, LANES>;
        Self { cells: [turn(west), turn(centre), turn(east)], ones: turn(ones), twos: turn(twos) }
    }
}

pub trait Circuit: Send {
    /// The next generation of the middle four of six consecutive rows.
    fn next<S: Simd>(&mut self, simd: S, rows: &[Row<S>; 6]) -> [Vector<S>; 4];

    /// The time taken, relative to Life.
    fn cost(&self) -> u64;
}

/// B3/S23, in nine gates.
pub struct Life;

impl Life {
    #[inline(always)]
    fn cell<S: Simd>(above: &Row<S>, row: &Row<S>, below: &Row<S>) -> Vector<S> {
        let (ones, carry) = add(above.ones, row.ones, below.ones);
        let (twos, fours) = add(above.twos, row.twos, below.twos);
        // The count is ones + 2 carry + 2 twos + 4 fours. A cell lives on 3, or on 4 if it is itself counted.
        either_and(ones, row.cells[1], sum_is(twos, fours, exactly_one(ones, carry, fours)))
    }
}

impl Circuit for Life {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _: S, rows: &[Row<S>; 6]) -> [Vector<S>; 4] {
        four!(rows[0].ones; |i| Self::cell(&rows[i], &rows[i + 1], &rows[i + 2]))
    }

    fn cost(&self) -> u64 {
        1
    }
}

/// Any B/S rule: the count picks an answer out of a tree of selectors.
pub struct Totalistic {
    /// For each count of the 3x3 square, all ones or all zeros for a dead and for a live centre.
    answers: [[u32; 2]; 10],
}

impl Totalistic {
    pub fn new((birth, survival): (u16, u16)) -> Self {
        let answers = |count: usize| {
            [birth, survival << 1].map(|counts| 0u32.wrapping_sub(u32::from(counts >> count & 1)))
        };
        Self { answers: std::array::from_fn(answers) }
    }

    /// The answer for `even` and the count after it.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, even: usize, alive: Vector<S>, ones: Vector<S>) -> Vector<S> {
        let ([born, stays], [born_on_odd, stays_on_odd]) = (self.answers[even], self.answers[even + 1]);
        let on_even = select(alive, Vector::splat(simd, stays), Vector::splat(simd, born));
        select(
            ones,
            select(alive, Vector::splat(simd, stays_on_odd), Vector::splat(simd, born_on_odd)),
            on_even,
        )
    }

    #[inline(always)]
    fn cell<S: Simd>(&self, simd: S, above: &Row<S>, row: &Row<S>, below: &Row<S>) -> Vector<S> {
        let ([ones, twos, fours, eights], alive) = (count(above, row, below), row.cells[1]);
        let below_four = select(twos, self.pair(simd, 2, alive, ones), self.pair(simd, 0, alive, ones));
        let below_eight = select(twos, self.pair(simd, 6, alive, ones), self.pair(simd, 4, alive, ones));
        select(eights, self.pair(simd, 8, alive, ones), select(fours, below_eight, below_four))
    }
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, rows: &[Row<S>; 6]) -> [Vector<S>; 4] {
        four!(rows[0].ones; |i| self.cell(simd, &rows[i], &rows[i + 1], &rows[i + 2]))
    }

    fn cost(&self) -> u64 {
        2
    }
}

/// The binary digits, lowest first, of the number of live cells in each 3x3 square.
#[inline(always)]
pub fn count<S: Simd>(above: &Row<S>, row: &Row<S>, below: &Row<S>) -> [Vector<S>; 4] {
    let (ones, carry) = add(above.ones, row.ones, below.ones);
    let (twos, fours) = add(above.twos, row.twos, below.twos);
    [ones, twos ^ carry, flipped_by_both(fours, twos, carry), all_three(fours, twos, carry)]
}

/// A full adder: the sum bit and the carry.
#[inline(always)]
fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> (Vector<S>, Vector<S>) {
    (parity(a, b, c), majority(a, b, c))
}
