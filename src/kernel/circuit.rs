//! Rules that only count neighbours, as circuits of three-input gates.
//!
//! Each row's left, centre and right cells are added once, into a two-bit sum that serves three rows of output.
//! Adding three such sums counts the whole 3x3 square, the centre included.

use fearless_simd::{Simd, prelude::*};

use super::Vector;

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
        Self::new(centre << 1 | left >> 31, centre, centre >> 1 | right << 31)
    }

    /// The same rows, each moved to the next lane.
    #[inline(always)]
    pub fn lane_later(self) -> Self {
        let [west, centre, east] = self.cells;
        let cells = [
            west.rotate_elements_right::<1>(),
            centre.rotate_elements_right::<1>(),
            east.rotate_elements_right::<1>(),
        ];
        Self {
            cells,
            ones: self.ones.rotate_elements_right::<1>(),
            twos: self.twos.rotate_elements_right::<1>(),
        }
    }

    /// The same rows, each moved to the previous lane.
    #[inline(always)]
    pub fn lane_earlier(self) -> Self {
        let [west, centre, east] = self.cells;
        let cells = [
            west.rotate_elements_left::<1>(),
            centre.rotate_elements_left::<1>(),
            east.rotate_elements_left::<1>(),
        ];
        Self {
            cells,
            ones: self.ones.rotate_elements_left::<1>(),
            twos: self.twos.rotate_elements_left::<1>(),
        }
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
        let just_one = select(ones, !(carry | fours), carry ^ fours);
        let three_or_four = select(twos, !fours & just_one, !(fours ^ just_one));
        (ones | row.cells[1]) & three_or_four
    }
}

impl Circuit for Life {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _: S, [a, b, c, d, e, f]: &[Row<S>; 6]) -> [Vector<S>; 4] {
        [Self::cell(a, b, c), Self::cell(b, c, d), Self::cell(c, d, e), Self::cell(d, e, f)]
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
    fn next<S: Simd>(&mut self, simd: S, [a, b, c, d, e, f]: &[Row<S>; 6]) -> [Vector<S>; 4] {
        [
            self.cell(simd, a, b, c),
            self.cell(simd, b, c, d),
            self.cell(simd, c, d, e),
            self.cell(simd, d, e, f),
        ]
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
    [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
}

/// A full adder: the sum bit and the carry.
#[inline(always)]
fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> (Vector<S>, Vector<S>) {
    (a ^ b ^ c, (a & b) | (c & (a | b)))
}

#[inline(always)]
pub fn select<S: Simd>(condition: Vector<S>, yes: Vector<S>, no: Vector<S>) -> Vector<S> {
    no ^ (condition & (yes ^ no))
}
