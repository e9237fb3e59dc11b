//! The circuit for any B/S rule, where the processor has gates of three inputs.
//!
//! The counts of the 3x3 square are taken in pairs: 0 and 1, 2 and 3 and so on. Within a pair, the next state is one of
//! the sixteen gates on the centre and the count's lowest digit. Which one is not known until run time, so it is looked
//! up once for four rows. A pair in which no cell lives costs nothing.

use super::Words;
use super::circuit::{RuleCircuit, SumRow, count_in_parts};
use super::gates::gate;

/// A B/S rule as one gate for each pair of counts.
pub struct Totalistic {
    /// The truth table for each pair of counts. The number of its bit is 1 for the odd count, plus 2 for a live centre.
    tables: [u8; 5],
}

impl Totalistic {
    pub fn new((birth, survival): (u16, u16)) -> Self {
        let table = |pair: usize| ((birth >> (2 * pair) & 3) | (survival << 1 >> (2 * pair) & 3) << 2) as u8;
        Self { tables: std::array::from_fn(table) }
    }
}

impl RuleCircuit for Totalistic {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        mut below: impl FnMut(usize) -> SumRow<V>,
        mut put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2] {
        let [mut above, mut row] = start;
        let [mut alive, mut ones, mut carry, mut twos, mut fours, mut next] =
            [[V::splat(row.cells[1].token(), 0); 4]; 6];
        unrolled!(i in [0, 1, 2, 3] {
            let below = below(i);
            [ones[i], carry[i], twos[i], fours[i]] = count_in_parts(&above, &row, &below);
            alive[i] = row.cells[1];
            (above, row) = (row, below);
        });
        macro_rules! pair {
            ($pair:literal: |$carry:ident, $twos:ident, $fours:ident| $formula:expr) => {
                if self.tables[$pair] != 0 {
                    gate!(is_in_pair($carry, $twos, $fours) = $formula);
                    let mut cells = next;
                    unrolled!(i in [0, 1, 2, 3] { cells[i] = is_in_pair(carry[i], twos[i], fours[i]) });
                    keep_by_table(&mut cells, self.tables[$pair], alive, ones);
                    unrolled!(i in [0, 1, 2, 3] { next[i] = unit!(next[i], next[i] | cells[i]) });
                }
            };
        }
        pair!(0: |carry, twos, fours| !(carry | twos | fours));
        pair!(1: |carry, twos, fours| (carry ^ twos) & !fours);
        pair!(2: |carry, twos, fours| !(carry ^ twos) & (twos ^ fours));
        pair!(3: |carry, twos, fours| (carry ^ twos) & fours);
        pair!(4: |carry, twos, fours| carry & twos & fours);
        unrolled!(i in [0, 1, 2, 3] { put(i, next[i]) });
        [above, row]
    }

    fn cost(&self) -> u64 {
        2
    }
}

/// Keeps those of the `cells` for which the gate with this truth table is on.
///
/// With `cells` as an input, no two calls have a gate in common. The compiler would work out all of those in advance.
#[inline(always)]
fn keep_by_table<V: Words>(cells: &mut [V; 4], table: u8, a: [V; 4], b: [V; 4]) {
    macro_rules! by_table {
        ($cells:ident, $a:ident, $b:ident; $($table:literal => $formula:expr),*) => {
            match table {
                $($table => {
                    gate!(#[allow(unused_variables, reason = "some gates ignore an input")] kept($cells, $a, $b) = $cells & $formula);
                    unrolled!(i in [0, 1, 2, 3] { cells[i] = kept(cells[i], a[i], b[i]) });
                })*
                _ => {}
            }
        };
    }
    by_table!(cells, a, b;
        1 => !(a | b), 2 => b & !a, 4 => a & !b, 8 => a & b,
        14 => a | b, 13 => a | !b, 11 => b | !a, 7 => !(a & b),
        6 => a ^ b, 9 => !(a ^ b), 3 => !a, 12 => a, 5 => !b, 10 => b
    );
}
