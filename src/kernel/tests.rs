use proptest::prelude::*;

use super::*;
use crate::pattern::tests::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    /// The engines' tests reach this circuit only on processors with AVX-512.
    #[test]
    fn the_totalistic_circuit_follows_any_counts(birth in 0u16..512, survival in 0u16..512, rows: [[u32; 32]; 4]) {
        let square = rows.map(|rows| BitSquare::from_rows(|y| rows[y]));
        let rule = BitRule::from_counts(birth & !1, survival);
        let [found, expected] = [totalistic(Level::new().as_sse2().unwrap(), rule), for_rule(rule, Vectors::Baseline)].map(|mut kernel| {
            let mut squares = Squares::default();
            squares.set(0, &square);
            kernel.step_squares(&mut squares, 1, 2, false);
            squares.middle(0, 2)
        });
        prop_assert!(found == expected);
    }
}

fn totalistic<S: Simd>(simd: S, rule: BitRule) -> Box<dyn Kernel> {
    Box::new(Compiled::<u32x4<S>, _> { simd, circuits: [rule.totalistic().unwrap(); 2].map(Totalistic::new) })
}

#[test]
fn both_circuits_for_life_follow_its_table() {
    use fearless_simd::prelude::*;
    let simd = Level::new().as_sse2().unwrap();
    for cells in 0..512u16 {
        let cell = |bit: u16| u32x4::splat(simd, u32::from(cells >> bit & 1));
        let [above, row, below] =
            [8, 5, 2].map(|west| circuit::Row::new([west, west - 1, west - 2].map(cell)));
        let (pair, centre) = ([&row, &below], row.cells[1]);
        for next in [Life::by_three_inputs(&above, pair, centre), Life::by_two_inputs(&above, pair, centre)] {
            assert_eq!(next[0] & 1 == 1, BitRule::LIFE.next(cells));
        }
    }
}
