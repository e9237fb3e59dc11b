//! What a circuit is, how it counts neighbours, and the circuit for Life.
//!
//! Each row's left, centre and right cells are added once, into a two-bit sum that serves three rows of output.
//! Adding three such sums counts the whole 3x3 square, the centre included.

use super::gates::{
    all_three, either_and, exactly_one, flipped_by_both, has_ternary_logic, majority, parity, sum_is,
};
use super::{Words, turned};

/// A row of cells, lined up with its neighbours and their sum. The compiler drops what a circuit leaves unused.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub cells: [V; 3],
    ones: V,
    twos: V,
}

impl<V: Words> Row<V> {
    #[inline(always)]
    pub fn new(west: V, centre: V, east: V) -> Self {
        let (ones, twos) = add(west, east, centre);
        Self { cells: [west, centre, east], ones, twos }
    }

    /// The same rows, each moved `LANES` lanes earlier, round the ring.
    #[inline(always)]
    pub fn turned<const LANES: usize>(self) -> Self {
        let Self { cells: [west, centre, east], ones, twos } = self;
        let turn = turned::<V, LANES>;
        Self { cells: [turn(west), turn(centre), turn(east)], ones: turn(ones), twos: turn(twos) }
    }
}

pub trait Circuit: Send {
    /// Steps four rows. `start` holds the row above them and the first of them. `below` gives the row under each
    /// and `put` takes each result, so that few values are live at once. Returns the `start` of the next four.
    fn step_four<V: Words>(
        &mut self,
        start: [Row<V>; 2],
        below: impl FnMut(usize) -> Row<V>,
        put: impl FnMut(usize, V),
    ) -> [Row<V>; 2];

    /// The time taken, relative to Life.
    fn cost(&self) -> u64;
}

/// B3/S23: nine gates of three inputs, or nineteen of two, the row's sum included.
pub struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [Row<V>; 2],
        mut below: impl FnMut(usize) -> Row<V>,
        mut put: impl FnMut(usize, V),
    ) -> [Row<V>; 2] {
        let [mut above, mut row] = start;
        unrolled!(i in [0, 1, 2, 3] {
            let below = below(i);
            put(i, Self::next(&above, &row, &below));
            (above, row) = (row, below);
        });
        [above, row]
    }

    fn cost(&self) -> u64 {
        1
    }
}

impl Life {
    #[inline(always)]
    fn next<V: Words>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        if has_ternary_logic(row.ones) {
            Self::in_nine_gates(above, row, below)
        } else {
            Self::in_nineteen_gates(above, row, below)
        }
    }

    #[inline(always)]
    pub(super) fn in_nine_gates<V: Words>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let centre = row.cells[1];
        // A cell lives on 3, or on 4 if it is itself counted.
        let [ones, carry, twos, fours] = count_in_parts(above, row, below);
        either_and(ones, centre, sum_is(twos, fours, exactly_one(ones, carry, fours)))
    }

    #[inline(always)]
    pub(super) fn in_nineteen_gates<V: Words>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let [west, centre, east] = row.cells;
        // Without the centre, the neighbours make 2 or 3 when just one of the four twos is set.
        let (ones, carry) = add(above.ones, below.ones, west ^ east);
        let (a, b, c) = (above.twos, below.twos, west & east);
        let one_two = unit!(a, ((a ^ b) ^ (c ^ carry)) & ((a | b) ^ (c | carry)));
        either_and(ones, centre, one_two)
    }
}

/// The live cells in each 3x3 square, in parts that are worth 1, 2, 2 and 4.
#[inline(always)]
pub fn count_in_parts<V: Words>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> [V; 4] {
    let (ones, carry) = add(above.ones, row.ones, below.ones);
    let (twos, fours) = add(above.twos, row.twos, below.twos);
    [ones, carry, twos, fours]
}

/// The binary digits, lowest first, of the number of live cells in each 3x3 square.
#[inline(always)]
pub fn count<V: Words>(above: &Row<V>, row: &Row<V>, below: &Row<V>) -> [V; 4] {
    let [ones, carry, twos, fours] = count_in_parts(above, row, below);
    [ones, twos ^ carry, flipped_by_both(fours, twos, carry), all_three(twos, carry, fours)]
}

/// A full adder: the sum bit and the carry.
#[inline(always)]
fn add<V: Words>(a: V, b: V, c: V) -> (V, V) {
    (parity(a, b, c), majority(a, b, c))
}
