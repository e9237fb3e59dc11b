//! When a learner starts again from its first decision, and which value it gives a variable.
//!
//! A learner takes turns in two modes. The *proving* mode restarts as soon as its clauses get worse than usual. The
//! *finding* mode restarts seldom, and steers towards the longest assignment that has had no conflict.

use crate::solve::network::{Literal, Variable};

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(default)
}

/// The conflicts in the first turn of each mode. Each later pair of turns is half as long again.
const FIRST_TURN: u64 = 1000;
/// The conflicts that a unit of Luby's sequence stands for in the finding mode.
const FINDING_RESTART_UNIT: u64 = 256;

/// The schedule of a learner's restarts, and the values that it prefers.
#[derive(Clone)]
pub struct SearchPace {
    pub is_finding: bool,
    conflicts: u64,
    turn: u64,
    turn_ends_at: u64,
    restarted_at: u64,
    /// The state of Luby's sequence, as Knuth generates it. The second number is the term.
    luby: (u64, u64),
    recent_glue: f32,
    usual_glue: f32,
    /// The value that each variable last had.
    saved: Vec<bool>,
    /// The values in the longest assignment of this turn that had no conflict, and its length.
    target: Vec<bool>,
    target_length: usize,
    pub knobs: [f64; 8],
}

impl SearchPace {
    pub fn new() -> Self {
        let knobs = [
            knob("K0", 0.0),
            knob("K1", 0.95),
            knob("K2", 0.95),
            knob("K3", 1.1),
            knob("K4", 2.0),
            knob("K5", FINDING_RESTART_UNIT as f64),
            knob("K6", 0.0),
            knob("K7", 300.0),
        ];
        Self {
            is_finding: knobs[0] == 2.0,
            conflicts: 0,
            turn: FIRST_TURN,
            turn_ends_at: FIRST_TURN,
            restarted_at: 0,
            luby: (1, 1),
            recent_glue: 0.0,
            usual_glue: 0.0,
            saved: Vec::new(),
            target: Vec::new(),
            target_length: 0,
            knobs,
        }
    }

    pub fn add_variable(&mut self, preferred: bool) {
        self.saved.push(preferred);
        self.target.push(preferred);
    }

    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// The share of its activity that a variable keeps at each conflict.
    pub fn fading(&self) -> f32 {
        if self.is_finding { self.knobs[2] as f32 } else { self.knobs[1] as f32 }
    }

    pub fn choice(&self, variable: Variable) -> Literal {
        Literal::new(variable, if self.is_finding { &self.target } else { &self.saved }[variable as usize])
    }

    #[inline]
    pub fn save(&mut self, literal: Literal) {
        self.saved[literal.variable() as usize] = literal.is_alive();
    }

    /// Hears of a conflict, with the glue of its clause and the literals from before its last decision.
    pub fn note_conflict(&mut self, glue: u32, sound: &[Literal]) {
        self.conflicts += 1;
        let share = |span: u64| 1.0 / span.min(self.conflicts) as f32;
        self.recent_glue += (glue as f32 - self.recent_glue) * share(32);
        self.usual_glue += (glue as f32 - self.usual_glue) * share(8192);
        if self.is_finding && sound.len() > self.target_length {
            self.target_length = sound.len();
            sound.iter().for_each(|literal| self.target[literal.variable() as usize] = literal.is_alive());
        }
    }

    /// Whether it is time to restart. If so, the restart is taken as done.
    pub fn takes_restart(&mut self) -> bool {
        let since = self.conflicts - self.restarted_at;
        let is_due = if self.conflicts >= self.turn_ends_at {
            self.switch_mode();
            true
        } else if self.is_finding {
            let (count, term) = self.luby;
            let is_due = since >= term * self.knobs[5] as u64;
            if is_due {
                self.luby =
                    if count & count.wrapping_neg() == term { (count + 1, 1) } else { (count, 2 * term) };
                if self.knobs[6] == 1.0 {
                    self.target_length = 0;
                }
            }
            is_due
        } else {
            since >= self.knobs[4] as u64 && self.recent_glue > self.knobs[3] as f32 * self.usual_glue
        };
        if is_due {
            self.restarted_at = self.conflicts;
        }
        is_due
    }

    pub fn switch_mode(&mut self) {
        self.turn += self.turn / 4;
        self.turn_ends_at = self.conflicts + self.turn;
        (self.is_finding, self.luby, self.target_length) =
            (if self.knobs[0] == 0.0 { !self.is_finding } else { self.is_finding }, (1, 1), 0);
    }
}
