//! Letters for hexagonal rules, as in `B2o/S2m34H`. They are named after the ortho, meta and para places of a ring.

use super::letters::Lettering;
use super::totalistic::SpelledConditions;
use super::{BitRule, E, HEXAGONAL, N, S, SE, Symmetry, W};

const LETTERING: Lettering = Lettering {
    neighbours: HEXAGONAL,
    symmetry: Symmetry::Hexagonal,
    shapes: &[
        &[],
        &[],
        &[('o', N | E), ('m', N | SE), ('p', N | S)],
        &[('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)],
    ],
};

/// Reads lower-case text without spaces. Returns `None` if the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<BitRule, String>> {
    LETTERING.parse(text.strip_suffix('h')?)
}

/// Spells the conditions of a rule that has all the symmetries of the hexagonal grid.
pub(super) fn spell(rule: &BitRule) -> Option<SpelledConditions> {
    LETTERING.spell(rule).map(|conditions| SpelledConditions { suffix: "H", ..conditions })
}
