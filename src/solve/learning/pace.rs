//! When a learner starts again from its first decision, and which value it gives a variable.
//!
//! A learner restarts seldom, and steers towards the longest assignment that has had no conflict. On parents that finds
//! solutions several times as fast as frequent restarts do, and proves no slower.

use crate::solve::network::{Literal, Variable};

/// The conflicts that a unit of Luby's sequence stands for.
const RESTART_UNIT: u64 = 512;
/// The conflicts in the first *turn*, after which the longest assignment is forgotten. Each turn is a quarter longer.
const FIRST_TURN: u64 = 1000;

/// The schedule of a learner's restarts, and the values that it prefers.
#[derive(Clone)]
pub struct SearchPace {
    conflicts: u64,
    turn: u64,
    turn_ends_at: u64,
    restarted_at: u64,
    /// The state of Luby's sequence, as Knuth generates it. The second number is the term.
    luby: (u64, u64),
    /// The values in the longest assignment of this turn that had no conflict, and its length.
    target: Vec<bool>,
    target_length: usize,
}

impl SearchPace {
    pub fn new() -> Self {
        let (conflicts, restarted_at, target, target_length) = Default::default();
        Self {
            conflicts,
            turn: FIRST_TURN,
            turn_ends_at: FIRST_TURN,
            restarted_at,
            luby: (1, 1),
            target,
            target_length,
        }
    }

    pub fn add_variable(&mut self, preferred: bool) {
        self.target.push(preferred);
    }

    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub fn choice(&self, variable: Variable) -> Literal {
        Literal::new(variable, self.target[variable as usize])
    }

    /// Hears of a conflict, with the literals from before its last decision.
    pub fn note_conflict(&mut self, sound: &[Literal]) {
        self.conflicts += 1;
        if sound.len() > self.target_length {
            self.target_length = sound.len();
            sound.iter().for_each(|literal| self.target[literal.variable() as usize] = literal.is_alive());
        }
    }

    /// Whether it is time to restart. If so, the restart is taken as done.
    pub fn takes_restart(&mut self) -> bool {
        let (count, term) = self.luby;
        if self.conflicts >= self.turn_ends_at {
            self.turn += self.turn / 4;
            (self.turn_ends_at, self.luby, self.target_length) = (self.conflicts + self.turn, (1, 1), 0);
        } else if self.conflicts - self.restarted_at >= term * RESTART_UNIT {
            self.luby = if count & count.wrapping_neg() == term { (count + 1, 1) } else { (count, 2 * term) };
        } else {
            return false;
        }
        self.restarted_at = self.conflicts;
        true
    }
}
