//! Whether a rule treats a turned pattern as it did before the turn.

use super::{FULL, Family, Rule};
use crate::pattern::{SplitMix64, Transformation};

/// A table has too many neighbourhoods to try them all.
const TABLE_SAMPLES: u64 = 4096;

impl Rule {
    /// Whether some neighbourhood is found to have another outcome once it is turned.
    pub(crate) fn is_upset_by(&self, turn: Transformation) -> bool {
        let source = |place: usize, side: usize| {
            let (x, y) = turn.source(place % side, place / side, side - 1);
            y * side + x
        };
        let places: [usize; 9] = std::array::from_fn(|place| source(place, 3));
        match self.family() {
            Family::TwoStates(bits) | Family::Marked(bits, _) | Family::Generations(bits, _) => {
                let turned =
                    |cells: u16| places.iter().fold(0, |all, from| all << 1 | cells >> (8 - from) & 1);
                (0..=FULL).any(|cells| bits.next(turned(cells)) != bits.next(cells))
            }
            Family::Range(rule) => {
                let (weights, side) = (&rule.weights, 2 * rule.range + 1);
                (0..weights.len()).any(|place| weights[source(place, side)] != weights[place])
            }
            Family::Table(rule) => {
                // Half of the cells are empty, as most lines of a table speak of few neighbours.
                let mut generator = SplitMix64(0);
                let mut state = |_| {
                    let noise = generator.word();
                    ((noise >> 63) * (noise >> 32 & 0xffff) % self.states() as u64) as u8
                };
                (0..TABLE_SAMPLES).any(|_| {
                    let square: [u8; 9] = std::array::from_fn(&mut state);
                    rule.tree.next(places.map(|from| square[from])) != rule.tree.next(square)
                })
            }
        }
    }
}
