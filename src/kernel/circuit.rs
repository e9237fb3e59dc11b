//! What a circuit is, how it counts neighbours, and the circuit for Life.
//!
//! Each row's left, centre and right cells are added once, into a two-bit sum that serves three rows of output.
//! Adding three such sums counts the whole 3x3 square, the centre included.

use super::gates::{all_three, flipped_by_both, gate, has_ternary_logic, majority, parity, select};
use super::{Words, turned};

/// A row of cells, lined up with its neighbours and their sum. The compiler drops what a circuit leaves unused.
#[derive(Clone, Copy)]
pub struct SumRow<V> {
    pub cells: [V; 3],
    /// Whether each cell's neighbours in the row are also the bits beside its own.
    pub is_in_order: bool,
    ones: V,
    twos: V,
    /// Whether the sum is 1 or 2.
    is_mixed: V,
}

impl<V: Words> SumRow<V> {
    #[inline(always)]
    pub fn new(cells @ [west, centre, east]: [V; 3]) -> Self {
        let differences = unit!(centre, [west ^ centre, centre ^ east]);
        Self { is_in_order: false, ..Self::with_differences(cells, differences) }
    }

    /// Makes the rows of the two middle ones of four columns, with gates of three inputs.
    #[inline(always)]
    pub fn side_by_side([west, left, right, east]: [V; 4]) -> [Self; 2] {
        let differ = unit!(left, left ^ right);
        let mut rows = [Self::new([west, left, right]), Self::new([left, right, east])];
        unrolled!(i in [0, 1] {
            let outer = [west, east][i];
            (rows[i].ones, rows[i].twos) = (unit!(left, differ ^ outer), select(differ, outer, left));
        });
        rows
    }

    /// Takes each word as a row, whose two ends come out spoilt.
    #[inline(always)]
    pub fn of_words(cells: V) -> Self {
        let (west, east) = unit!(cells, (cells << 1, cells >> 1));
        // One difference is the other, shifted.
        Self::with_differences([west, cells, east], unit!(cells, [(cells ^ east) << 1, cells ^ east]))
    }

    /// Takes each pair of words as a row, whose two ends come out spoilt.
    #[inline(always)]
    pub fn of_pairs(cells: V) -> Self {
        let (west, east) = cells.pair_neighbours();
        let to_east = unit!(cells, cells ^ east);
        Self::with_differences([west, cells, east], [to_east.pair_neighbours().0, to_east])
    }

    #[inline(always)]
    fn with_differences(cells @ [west, centre, east]: [V; 3], [to_west, to_east]: [V; 2]) -> Self {
        let is_mixed = unit!(centre, to_west | to_east);
        let (ones, twos) = if has_ternary_logic(centre) {
            add(west, east, centre)
        } else {
            unit!(centre, (to_west ^ east, to_west ^ east ^ is_mixed))
        };
        Self { cells, is_in_order: true, ones, twos, is_mixed }
    }

    /// Returns the same rows, each moved `LANES` lanes earlier, round the ring.
    #[inline(always)]
    pub fn turned<const LANES: usize>(self) -> Self {
        let (Self { cells: [west, centre, east], ones, twos, is_mixed, .. }, turn) =
            (self, turned::<V, LANES>);
        let (ones, is_mixed) = (turn(ones), turn(is_mixed));
        let twos = if has_ternary_logic(centre) { turn(twos) } else { unit!(ones, ones ^ is_mixed) };
        Self { cells: [turn(west), turn(centre), turn(east)], ones, twos, is_mixed, ..self }
    }
}

/// The gates that give the next generation of one two-state table, on vectors of any width.
pub trait RuleCircuit: Send {
    /// Whether the circuit takes so long that the windows of two tiles are worth packing into one block.
    const PAIRS_TILES: bool = false;

    /// Steps four rows by one generation. `start` holds the row above them and the first of them. `below(i)` gives the
    /// row under row `i`, and `put(i, cells)` takes its result, so that few values are live at once. Returns the
    /// `start` of the next four rows.
    ///
    /// Each closure is called once for each `i` from 0 to 3, in that order, and `below(i)` before `put(i, _)`. How they
    /// interleave otherwise is up to the circuit, so the caller must ensure that `put` changes nothing that `below` has
    /// yet to read. Each bit of a result depends only on the same bit of the three rows around it, and on no earlier
    /// call.
    ///
    /// An implementation must be `#[inline(always)]`, to be compiled for the caller's instruction set.
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        below: impl FnMut(usize) -> SumRow<V>,
        put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2];

    /// Returns the time that a step takes, relative to Life. It is at least 1, and never changes.
    fn cost(&self) -> u64;
}

/// The circuit for B3/S23: eight and a half gates of up to three inputs, or about sixteen of two, the row's sum
/// included.
pub struct Life;

impl RuleCircuit for Life {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        mut below: impl FnMut(usize) -> SumRow<V>,
        mut put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2] {
        let [mut above, mut row] = start;
        unrolled!(i in [0, 2] {
            let second = below(i);
            put(i, Self::next(&above, [&row, &second], row.cells[1]));
            let last = below(i + 1);
            put(i + 1, Self::next(&last, [&row, &second], second.cells[1]));
            (above, row) = (second, last);
        });
        [above, row]
    }

    fn cost(&self) -> u64 {
        1
    }
}

impl Life {
    /// Returns the next state of the `centre`, which is in either row of the `pair`.
    #[inline(always)]
    fn next<V: Words>(outer: &SumRow<V>, pair: [&SumRow<V>; 2], centre: V) -> V {
        if has_ternary_logic(centre) {
            Self::by_three_inputs(outer, pair, centre)
        } else {
            Self::by_two_inputs(outer, pair, centre)
        }
    }

    /// Steps with gates of up to three inputs, which a search over circuits found. Five of them see only the pair, and
    /// so serve both of its rows. Some processors run gates of two inputs twice as fast, so those are preferred.
    #[inline(always)]
    pub(super) fn by_three_inputs<V: Words>(outer: &SumRow<V>, [a, b]: [&SumRow<V>; 2], centre: V) -> V {
        gate!(are_mixed(a, b, c) = (a ^ b) | (a ^ c));
        gate!(first_part(ones, centre, is_odd) = (!ones & (centre | is_odd)) | (centre & is_odd));
        gate!(second_part(twos, is_middling, is_high) = (twos ^ is_middling ^ is_high) | (twos & is_high));
        gate!(conclusion(first, second, third) = (first & !second) | (!first & second & third));
        let (any_ones, is_odd) = unit!(centre, (a.ones | b.ones, a.ones ^ b.ones));
        let (is_middling, is_high) =
            (are_mixed(a.twos, b.twos, any_ones), majority(a.twos, b.twos, any_ones));
        let third = unit!(centre, outer.ones & !(is_odd | is_high));
        conclusion(
            first_part(outer.ones, centre, is_odd),
            second_part(outer.twos, is_middling, is_high),
            third,
        )
    }

    /// Steps with gates of two inputs, which a search over circuits found. Three of them see only the pair, and so
    /// serve both of its rows.
    #[inline(always)]
    pub(super) fn by_two_inputs<V: Words>(outer: &SumRow<V>, [a, b]: [&SumRow<V>; 2], centre: V) -> V {
        unit!(centre, {
            let (ones_differ, twos_differ, both_twos) = (a.ones ^ b.ones, a.twos ^ b.twos, a.twos & b.twos);
            let is_odd = ones_differ ^ outer.ones;
            let are_ones_mixed = (is_odd ^ a.ones) | ones_differ;
            // The first signal is set where the 3x3 square has 1, 2, 5, 6 or 9 cells. The second tells 3 and 4 from 0,
            // 7 and 8.
            let is_ruled_out = are_ones_mixed ^ twos_differ ^ outer.twos;
            let is_middling = (are_ones_mixed | outer.is_mixed) ^ both_twos;
            (is_odd | centre) & is_middling & !is_ruled_out
        })
    }
}

/// Counts the live cells in each 3x3 square, in parts that are worth 1, 2, 2 and 4.
#[inline(always)]
pub fn count_in_parts<V: Words>(above: &SumRow<V>, row: &SumRow<V>, below: &SumRow<V>) -> [V; 4] {
    let (ones, carry) = add(above.ones, row.ones, below.ones);
    let (twos, fours) = add(above.twos, row.twos, below.twos);
    [ones, carry, twos, fours]
}

/// Returns the binary digits, lowest first, of the number of live cells in each 3x3 square.
#[inline(always)]
pub fn count<V: Words>(above: &SumRow<V>, row: &SumRow<V>, below: &SumRow<V>) -> [V; 4] {
    let [ones, carry, twos, fours] = count_in_parts(above, row, below);
    [ones, twos ^ carry, flipped_by_both(fours, twos, carry), all_three(twos, carry, fours)]
}

/// Returns the sum bit and the carry of a full adder.
#[inline(always)]
fn add<V: Words>(a: V, b: V, c: V) -> (V, V) {
    (parity(a, b, c), majority(a, b, c))
}
