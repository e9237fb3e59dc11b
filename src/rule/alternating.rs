//! Alternating rules, as in `B36/S23|B3/S1234`: the first steps from even generations, and the second from odd ones.

use super::{BitRule, Family, Rule};
use crate::{Error, Result};

/// Returns the rule that takes turns between two others.
pub(super) fn of(halves: [Rule; 2]) -> Result<Rule> {
    let table = |half: &Rule| match half.0 {
        _ if half.base().is_some_and(|bits| bits.next(0)) => {
            Err(Error::unsupported("neither half of an alternating rule can have B0"))
        }
        Family::TwoStates(bits) | Family::Generations(bits, _) => Ok(bits),
        _ => Err(Error::unsupported("only B/S, MAP and Generations rules can alternate")),
    };
    let [even, odd] = &halves;
    let tables: [BitRule; 2] = [table(even)?, table(odd)?];
    if even.states() != odd.states() {
        return Err(Error::invalid("the halves of an alternating rule need the same number of states"));
    }
    Ok(if even == odd { even.clone() } else { Rule(Family::Alternating(tables, even.last_state())) })
}

impl Rule {
    /// Returns the rule that makes the step from an even or an odd generation, which only alternating rules tell apart.
    pub(crate) fn for_step(&self, is_odd: bool) -> Self {
        match self.0 {
            Family::Alternating(tables, 1) => Self::from_bits(tables[usize::from(is_odd)]),
            Family::Alternating(tables, last) => Self(Family::Generations(tables[usize::from(is_odd)], last)),
            _ => self.clone(),
        }
    }
}
