//! What a rule does to one cell, told plainly. The naive engine runs every family by this alone.

use std::sync::Arc;

use super::{BitRule, Family, RangeRule, Rule, TableRule, generations, investigator, markers};

/// A rule, ready to be asked about the cells as they are stored. Each pair of tables is for even and for odd
/// generations.
#[derive(Clone)]
pub enum Transition {
    TwoStates([BitRule; 2]),
    /// The tables under History or Super, and the bits of the cells that count as neighbours.
    Marked([BitRule; 2], u16),
    Generations([BitRule; 2], u8),
    /// The table under Investigator, and the bits of the cells that count as neighbours.
    Investigator(BitRule, u16),
    Range(Arc<RangeRule>),
    Table(Arc<TableRule>),
}

impl Transition {
    pub fn of(rule: &Rule) -> Self {
        match rule.family() {
            Family::TwoStates(bits) => Self::TwoStates(bits.phases()),
            Family::Marked(bits, _) => Self::Marked(bits.phases(), bits.neighbours()),
            Family::Generations(bits, last) => Self::Generations([*bits; 2], *last),
            Family::Alternating(tables, 1) => Self::TwoStates(*tables),
            Family::Alternating(tables, last) => Self::Generations(*tables, *last),
            Family::Investigator(bits) => Self::Investigator(bits.phases()[0], bits.neighbours()),
            Family::Range(rule) => Self::Range(rule.clone()),
            Family::Table(rule) => Self::Table(rule.clone()),
        }
    }

    /// Returns the next state of a cell. `state_at(x, y)` gives the state of the cell x to its right and y below it.
    #[inline]
    pub fn next(&self, odd: bool, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let square = || -> [u8; 9] { std::array::from_fn(|i| state_at(i as i32 % 3 - 1, i as i32 / 3 - 1)) };
        let live = |square: [u8; 9], is_live: fn(u8) -> bool| {
            square.into_iter().fold(0, |bits, state| bits << 1 | u16::from(is_live(state)))
        };
        let states_around = |square: [u8; 9], neighbours: u16| {
            (0..9).fold(0, |set, i| set | u32::from(neighbours >> (8 - i) & 1) << square[i])
        };
        match self {
            // In Life this comes to four rules:
            //   a live cell with fewer than two live neighbours dies;
            //   a live cell with two or three lives on;
            //   a live cell with more than three dies;
            //   a dead cell with exactly three is born.
            Self::TwoStates(phases) => {
                phases[usize::from(odd)].next(live(square(), |state| state == 1)).into()
            }
            Self::Marked(phases, neighbours) => {
                let square = square();
                let lives = phases[usize::from(odd)].next(live(square, |state| state % 2 == 1));
                markers::next(square[4], lives, states_around(square, *neighbours))
            }
            Self::Generations(phases, last) => {
                let square = square();
                generations::next(
                    square[4],
                    phases[usize::from(odd)].next(live(square, |state| state == 1)),
                    *last,
                )
            }
            Self::Investigator(bits, neighbours) => {
                let square = square();
                investigator::next(bits, square, states_around(square, *neighbours))
            }
            Self::Range(rule) => rule.next(odd, state_at),
            Self::Table(rule) => rule.lookup.next(square()),
        }
    }
}
