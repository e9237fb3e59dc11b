//! The one sequence in which a search by rows takes the rows of all a ship's phases.

use crate::solve::speed::Motion;

/// The order of the rows, and how each is tied to the others.
///
/// Rows are sorted by how far behind the ship's front they are, which for row `y` of phase `t` is `y * period + t *
/// step`. So the rows above and below a row are one period before and after it in the sequence. Its next generation is a
/// few places away, and always before the row below. A ship at the speed of light breaks that last promise, so it is
/// searched from its back.
pub struct RowLattice {
    pub period: usize,
    /// Whether the sequence runs from the ship's back to its front.
    pub is_reversed: bool,
    /// The facts about each row, by its index modulo the period.
    pub places: Vec<RowPlace>,
    /// The number of rows on which all later ones depend.
    pub window: usize,
    /// The number of rows that are the same distance behind the front.
    pub tied_rows: usize,
}

/// What is true of every row whose index is the same modulo the period.
#[derive(Clone, Default)]
pub struct RowPlace {
    pub phase: usize,
    /// The index of the phase's row 0.
    pub first_index: isize,
    /// The index of this row's next generation, less its own.
    pub to_next: isize,
    /// The index of the row whose next generation this is, less its own.
    pub to_earlier: isize,
    /// The columns by which the next generation is stored further right, which is the ship's step at a period's end.
    pub shift: u32,
    /// The earlier rows that this one would repeat in a ship of a shorter period.
    pub repeats: Vec<RowRepeat>,
}

/// A way in which a row repeats an earlier one, if the ship has a shorter period.
#[derive(Clone)]
pub struct RowRepeat {
    /// The bit that stands for the period.
    pub period_bit: u32,
    pub rows_back: usize,
    pub columns_left: u32,
}

impl RowLattice {
    pub fn new(motion: Motion, background_period: usize) -> Self {
        let (period, step) = (motion.period as isize, -motion.shift.y as isize);
        let (is_reversed, tied) = (step == period, num_integer::gcd(period, step));
        let step = if is_reversed { -step } else { step };
        let index = |phase: isize| phase * step + phase % period / (period / tied);
        let mut places = vec![RowPlace::default(); period as usize];
        for phase in 0..period {
            let repeats =
                (0..).zip(motion.shorter(background_period)).filter(|(_, it)| it.period as isize <= phase);
            let repeats = repeats.map(|(number, shorter)| RowRepeat {
                period_bit: 1 << number,
                rows_back: (shorter.period as isize * tied / period) as usize,
                columns_left: shorter.shift.x.unsigned_abs(),
            });
            let earlier = (phase + period - 1) % period;
            places[index(phase).rem_euclid(period) as usize] = RowPlace {
                phase: phase as usize,
                first_index: index(phase),
                to_next: index(phase + 1) - index(phase),
                to_earlier: index(earlier) - index(earlier + 1),
                shift: if phase + 1 == period { motion.shift.x.unsigned_abs() } else { 0 },
                repeats: repeats.collect(),
            };
        }
        let (period, tied_rows) = (period as usize, tied as usize);
        Self {
            period,
            is_reversed,
            places,
            window: if is_reversed { 3 * period } else { 2 * period },
            tied_rows,
        }
    }

    #[inline]
    pub fn place(&self, index: usize) -> &RowPlace {
        &self.places[index % self.period]
    }
}
