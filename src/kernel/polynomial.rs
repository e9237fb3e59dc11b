//! The circuit for any B/S rule, with gates of two inputs and no branches.
//!
//! Taking XOR as the sum and AND as the product, the next state is a polynomial in the binary digits of the count of
//! the 3x3 square. Each coefficient is 0, 1, the centre or its opposite. All four are stored, so a rule is only a
//! choice of addresses.

use super::circuit::{RuleCircuit, SumRow, count};
use super::{Block, LANES, Words};

/// The cells for which a coefficient is 1. The number is its first block in [`Polynomial::values`].
#[derive(Clone, Copy)]
enum Coefficient {
    Never = 0,
    Dead = 4,
    Live = 8,
    Always = 12,
}

/// A B/S rule as a polynomial in the digits of the count.
pub struct Polynomial {
    /// The coefficient for each product of digits, by the count that has just those digits. That of 9 is not needed:
    /// only a live cell counts 9, and it never counts 0.
    coefficients: [Coefficient; 9],
    /// The four coefficients, for each of four rows.
    values: Box<[Block; 16]>,
}

impl Polynomial {
    pub fn new((birth, survival): (u16, u16)) -> Self {
        // The free case of a live cell that counts 0 is set so that the tenth coefficient is 0.
        let live = survival << 1 | (survival ^ survival >> 7 ^ survival >> 8) & 1;
        let coefficient = |digits: usize| {
            let sum = |counts: u16| {
                (0..9).filter(|&at| at & !digits == 0 && counts >> at & 1 == 1).count() % 2 == 1
            };
            match (sum(birth), sum(live)) {
                (false, false) => Coefficient::Never,
                (true, false) => Coefficient::Dead,
                (false, true) => Coefficient::Live,
                (true, true) => Coefficient::Always,
            }
        };
        let mut values = Box::new([Block::default(); 16]);
        values[Coefficient::Always as usize..].fill(Block([u32::MAX; LANES]));
        Self { coefficients: std::array::from_fn(coefficient), values }
    }

    /// Returns the next generation of row `i` of four.
    #[inline(always)]
    fn next<V: Words>(
        values: &mut [Block; 16],
        chosen: [Coefficient; 9],
        i: usize,
        centre: V,
        digits: [V; 4],
    ) -> V {
        values[Coefficient::Live as usize + i].store(centre);
        values[Coefficient::Dead as usize + i].store(unit!(centre, !centre));
        let mut c = [centre; 9];
        unrolled!(term in [0, 1, 2, 3, 4, 5, 6, 7, 8] { c[term] = values[chosen[term] as usize + i].part(centre.token(), 0) });
        let [ones, twos, fours, eights] = digits;
        unit!(centre, {
            let lower = (c[0] ^ ones & c[1]) ^ twos & (c[2] ^ ones & c[3]);
            let upper = (c[4] ^ ones & c[5]) ^ twos & (c[6] ^ ones & c[7]);
            lower ^ eights & c[8] ^ fours & upper
        })
    }
}

impl RuleCircuit for Polynomial {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        mut below: impl FnMut(usize) -> SumRow<V>,
        mut put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2] {
        let ([mut above, mut row], values, chosen) = (start, &mut *self.values, self.coefficients);
        unrolled!(i in [0, 2] {
            let second = below(i);
            put(i, Self::next(values, chosen, i, row.cells[1], count(&row, &second, &above)));
            let last = below(i + 1);
            put(i + 1, Self::next(values, chosen, i + 1, second.cells[1], count(&row, &second, &last)));
            (above, row) = (second, last);
        });
        [above, row]
    }

    fn cost(&self) -> u64 {
        2
    }
}
