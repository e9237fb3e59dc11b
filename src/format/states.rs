//! Which states the numbers in a file stand for.

use crate::rule::Rule;
use crate::{Error, Result};

/// Turns the numbers in a file into the states of its rule, and refuses any that the rule lacks.
#[derive(Clone, Copy, Default)]
pub struct StateNumbering {
    last: u8,
    /// Whether a state that the rule lacks is only a colour for state 1, as it is in MCell.
    allows_colours: bool,
    /// Pairs of a number and the other state that it stands for.
    renumbered: &'static [(u32, u32)],
    /// Whether some state has been taken for a colour.
    pub has_met_colour: bool,
}

impl StateNumbering {
    pub fn of(rule: &Rule) -> Self {
        Self { last: rule.last_state(), ..Self::default() }
    }

    pub fn in_mcell(rule: &Rule, renumbered: &'static [(u32, u32)]) -> Self {
        Self { allows_colours: true, renumbered, ..Self::of(rule) }
    }

    #[inline]
    pub fn state(&mut self, number: u32) -> Result<u8> {
        match self.renumbered.iter().find(|pair| pair.0 == number).map_or(number, |pair| pair.1) {
            state if state <= self.last.into() => Ok(state as u8),
            _ if self.allows_colours => {
                self.has_met_colour = true;
                Ok(1)
            }
            state => {
                let states = u32::from(self.last) + 1;
                let error =
                    Error::invalid(format!("a cell has state {state}, but the rule has {states} states"));
                let advice = "; if the file states no rule, give it";
                Err(if self.last == 1 { error.advising_rule(advice) } else { error })
            }
        }
    }
}
