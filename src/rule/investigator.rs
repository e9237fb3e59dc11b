//! Investigator: further states that stay where they are, and act on the cells of a two-state rule beside them.
//!
//! States 0 and 1 follow the base rule. Each other state is fixed, or takes turns with a partner. The numbers are
//! Golly's.

use super::{BitRule, Family, Rule};
use crate::{Error, Result};

pub(super) const SUFFIX: &str = "Investigator";
pub(super) const LAST_STATE: u8 = 20;

/// Returns a set of states, with a bit for each.
const fn set_of(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set_of(rest),
    }
}

const ALWAYS_COUNTED: u32 = set_of(&[1, 2, 4, 6, 8, 10, 12]);
const COUNTED_FOR_BIRTH: u32 = ALWAYS_COUNTED | set_of(&[17, 19]);
/// The states that count towards a birth only along with some other that does.
const CATALYSTS: u32 = set_of(&[15, 16]);
const COUNTED_FOR_SURVIVAL: u32 = ALWAYS_COUNTED | CATALYSTS | set_of(&[18, 20]);
/// The states that kill a live cell beside them.
const KILLERS: u32 = set_of(&[2, 3, 6, 7, 14, 16]);
/// The states that bring a dead cell beside them to life.
const EGGS: u32 = set_of(&[8, 9, 12, 13, 14]);

/// Returns the Investigator form of a rule.
pub(super) fn of(base: &Rule) -> Result<Rule> {
    match base.bits() {
        None => Err(Error::unsupported(format!("{SUFFIX} needs a rule of two states and range 1"))),
        Some(bits) if bits.strobes() => Err(Error::unsupported(format!("with {SUFFIX}, B0 needs S8"))),
        Some(bits) => Ok(Rule(Family::Investigator(bits))),
    }
}

/// Returns the next state of the middle one of nine cells. `around` has a bit for each state among its neighbours.
#[inline]
pub(super) fn next(base: &BitRule, square: [u8; 9], around: u32) -> u8 {
    let lives = |counted: u32| {
        base.next(square.into_iter().fold(0, |bits, state| bits << 1 | (counted >> state & 1) as u16))
    };
    match square[4] {
        0 if around & EGGS != 0 => 1,
        0 if around & COUNTED_FOR_BIRTH == 0 => 0,
        0 => lives(COUNTED_FOR_BIRTH | CATALYSTS).into(),
        1 => (around & KILLERS == 0 && lives(COUNTED_FOR_SURVIVAL)).into(),
        first @ (6 | 10 | 12 | 19) => first + 1,
        second @ (7 | 11 | 13 | 20) => second - 1,
        fixed => fixed,
    }
}
