//! Tests of the circuits that the engines' tests do not reach on every processor.

#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon as Baseline;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Sse2 as Baseline;
use proptest::prelude::*;

use super::circuit::SumRow;
use super::*;
use crate::cells::tests::seeded;
use crate::shape::{Point, TwoStateRule};

proptest! {
    #![proptest_config(seeded(200))]

    /// The engines' tests reach these circuits only on processors with AVX-512 and with AVX2.
    #[test]
    fn both_circuits_for_counts_follow_any_rule(birth in 0u16..512, survival in 0u16..512) {
        let (counts, rule) = ((birth & !1, survival), BitRule::from_counts(birth & !1, survival));
        let (mut totalistic, mut polynomial) = (Totalistic::new(counts), Polynomial::new(counts));
        for cells in 0..512 {
            prop_assert_eq!([next(&mut totalistic, cells), next(&mut polynomial, cells)], [rule.next(cells); 2]);
        }
    }

    #[test]
    fn a_window_steps_as_a_list_does(rows: [[u64; 32]; 2], table: [u64; 8], kind in 0..3) {
        let rule = match kind {
            0 => BitRule::LIFE,
            1 => BitRule::from_counts(table[0] as u16 % 512, table[1] as u16 % 512),
            _ => BitRule::from_fn(|cells| table[usize::from(cells / 64)] >> (cells % 64) & 1 == 1),
        };
        let is_alive = |cell: &Point| rows.as_flattened()[cell.y as usize] >> cell.x & 1 == 1;
        let start = Vec::from_iter(Window::AREA.points().filter(is_alive));
        let step = |cells: Vec<Point>, at| Window::of(TwoStateRule::new(rule).step(&cells, at)).cells();
        let expected = (0..3).fold(start.clone(), step);
        for vectors in Vectors::available() {
            let mut window = Window::of(start.iter().copied());
            for_rule(rule, vectors).step_window(&mut window, 3);
            prop_assert!(window.cells() == expected, "{}", vectors.name());
        }
    }

    /// Each of a circuit's four rows has code of its own.
    #[test]
    fn both_circuits_for_counts_step_whole_squares(birth in 0u16..512, survival in 0u16..512, rows: [[u32; 32]; 4]) {
        let square = rows.map(|rows| BitSquare::from_rows(|y| rows[y]));
        let (counts, rule) = ((birth & !1, survival), BitRule::from_counts(birth & !1, survival));
        let kernels = [on_baseline(|| Totalistic::new(counts)), on_baseline(|| Polynomial::new(counts)), for_rule(rule, Vectors::Baseline)];
        let [totalistic, polynomial, expected] = kernels.map(|mut kernel| {
            let mut squares = SquareBatch::default();
            squares.set(0, &square);
            kernel.step_squares(&mut squares, 1, 2, false);
            squares.middle(0, 2)
        });
        prop_assert!(totalistic == expected);
        prop_assert!(polynomial == expected);
    }
}

/// Returns the instructions that [`Vectors::Baseline`] stands for. The tests fail if ARM would fall back to plain
/// integers.
fn baseline() -> Baseline {
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().unwrap();
    #[cfg(target_arch = "x86_64")]
    return Level::new().as_sse2().unwrap();
}

fn on_baseline<C: RuleCircuit + 'static>(circuit: impl Fn() -> C) -> Box<dyn Kernel> {
    Box::new(CompiledKernel::<u32x4<Baseline>, _> { simd: baseline(), circuits: [circuit(), circuit()] })
}

fn rows(cells: u16) -> [SumRow<u32x4<Baseline>>; 3] {
    let cell = |bit: u16| u32x4::splat(baseline(), u32::from(cells >> bit & 1));
    [8, 5, 2].map(|west| SumRow::new([west, west - 1, west - 2].map(cell)))
}

fn next(circuit: &mut impl RuleCircuit, cells: u16) -> bool {
    let ([above, row, below], mut lives) = (rows(cells), [false; 4]);
    circuit.step_four([above, row], |_| below, |i, next| lives[i] = next[0] & 1 == 1);
    lives[0]
}

#[test]
fn both_circuits_for_life_follow_its_table() {
    for cells in 0..512 {
        let [above, row, below] = rows(cells);
        let (pair, centre) = ([&row, &below], row.cells[1]);
        for next in [Life::by_three_inputs(&above, pair, centre), Life::by_two_inputs(&above, pair, centre)] {
            assert_eq!(next[0] & 1 == 1, BitRule::LIFE.next(cells));
        }
    }
}
