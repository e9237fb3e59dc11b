//! History and Super: further states that annotate a two-state rule. Odd states are live and even states dead.
//!
//! History is the first seven states of Super. Those seven never lead to any of the others.

use super::names::before_suffix;

/// The state of a cell that has been alive.
pub const TRAIL: u8 = 2;
/// The state that never changes, and kills the live cells beside it.
pub const WALL: u8 = 6;

/// The set of further states that a rule's suffix adds to a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Markers {
    History,
    Super,
}

impl Markers {
    pub fn last_state(self) -> u8 {
        match self {
            Self::History => WALL,
            Self::Super => 25,
        }
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    /// Splits text that ends in History or Super into the rule before that suffix, and the suffix.
    pub(super) fn split_off(text: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super]
            .into_iter()
            .find_map(|markers| Some((before_suffix(text, markers.suffix())?, markers)))
    }
}

/// Returns the next state of a cell, given whether the base rule would have it live. `around` has a bit for each state
/// among its neighbours.
#[inline]
pub(super) fn next(state: u8, lives: bool, around: u32) -> u8 {
    let beside = |state: u8| around >> state & 1 == 1;
    let live_around = around & 0xaaaa_aaaa;
    match state {
        7 | 8 | 13.. if beside(WALL) => 0,
        _ if state % 2 == 1 && lives && !beside(WALL) => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        WALL => WALL,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(live_around),
        14 => 0,
        16 if live_around != 0 || beside(14) => 14,
        24 if live_around != 0 || beside(14) || beside(18) => 18,
        18 if beside(22) => 22,
        20 if beside(18) => 18,
        22 if beside(20) => 20,
        _ => state,
    }
}

/// Returns the state of a newborn cell, given a bit for each of its parents' states. A cell takes after its parents if
/// they are of one kind, which lets a colour follow a signal.
fn newborn(parents: u32) -> u8 {
    let only_one_besides = |state: u32| {
        Some(parents & !(1 << state)).filter(|others| others.is_power_of_two()).map(u32::trailing_zeros)
    };
    match (only_one_besides(3), only_one_besides(7)) {
        (Some(state @ 13..), _) | (_, Some(state @ (9 | 11))) => state as u8,
        _ if parents != 0 && parents & !(1 << 7) & ((1 << 13) - 1) == 0 => 13,
        _ => 1,
    }
}
