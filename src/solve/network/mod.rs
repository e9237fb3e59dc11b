//! A question stated as variables and constraints, which is what the methods that work cell by cell solve.
//!
//! A *variable* is a cell in one generation, together with its images under the symmetry that is asked for. A
//! *constraint* says that one cell follows the rule. Variables are numbered in the order in which backtracking decides
//! them, which is a row or a column at a time, through all the generations. Such a row is a *layer*.

mod assignment;
mod builder;
mod implications;
mod statement;

pub use assignment::Assignment;
pub use implications::{DeadRest, Implication, SLOT_WEIGHTS, SLOTS};
pub use statement::state;

use crate::shape::Point;

pub type Variable = u32;

/// The variable of every cell that is surely dead.
pub const DEAD: Variable = 0;
/// The variable of every cell that is surely alive.
pub const ALIVE: Variable = 1;
/// The first variable that is not a constant.
pub const FIRST_VARIABLE: Variable = 2;

/// The claim that a variable is alive, or that it is dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    pub const fn new(variable: Variable, is_alive: bool) -> Self {
        Self(variable << 1 | is_alive as u32)
    }

    pub fn variable(self) -> Variable {
        self.0 >> 1
    }

    pub fn is_alive(self) -> bool {
        self.0 & 1 == 1
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The demand that one cell follows the rule.
pub struct Constraint {
    /// The variable in each slot. Constants and repeats are part of `start`, and leave [`DEAD`] here.
    pub slots: [Variable; SLOTS],
    /// The place in the network's table while all the variables are unknown.
    pub start: u32,
}

/// The place of a variable in a constraint.
#[derive(Clone, Copy, Default)]
pub struct SlotUse {
    pub constraint: u32,
    pub weight: u32,
}

/// Pairs of variables that are compared in order, up to the first pair that differs.
pub struct PairTest {
    pub pairs: Vec<[Variable; 2]>,
    pub demand: PairDemand,
}

/// What a [`PairTest`] asks of its pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum PairDemand {
    /// Some pair differs. This keeps out an empty box and a shorter period.
    SomeDiffer,
    /// In the first pair that differs, the first variable is the dead one. This only saves work, by keeping out a copy
    /// of another solution in a mirror or in another phase.
    InOrder,
}

/// The variables and constraints of one question.
#[derive(Default)]
pub struct Network {
    pub constraints: Vec<Constraint>,
    /// What each state of each kind of constraint implies.
    pub table: Vec<Implication>,
    /// A companion of `table`, which only a pattern that grows from its first cell needs.
    pub dead_rests: Vec<DeadRest>,
    /// The values that the question fixes.
    pub givens: Vec<Literal>,
    pub tests: Vec<PairTest>,
    /// The cells that a solution shows, in reading order.
    pub shown: Vec<(Point, Variable)>,
    /// The number of shown cells that each variable stands for.
    pub weights: Vec<u32>,
    /// The layer of each variable.
    pub layers: Vec<u32>,
    uses: Vec<SlotUse>,
    /// Where each variable's uses begin, and at the end where the last one's stop.
    use_starts: Vec<u32>,
}

impl Network {
    pub fn variables(&self) -> usize {
        self.layers.len()
    }

    /// Returns a variable's places in the constraints. A helper variable, beyond the network's own, has none.
    #[inline]
    pub fn uses(&self, variable: Variable) -> &[SlotUse] {
        match self.use_starts.get(variable as usize..variable as usize + 2) {
            Some(&[start, end]) => &self.uses[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Lists the shown cells whose variables are alive.
    pub fn live_cells(&self, is_alive: impl Fn(Variable) -> bool) -> Vec<Point> {
        self.shown.iter().filter(|(_, variable)| is_alive(*variable)).map(|(cell, _)| *cell).collect()
    }

    /// Returns, for each variable, the last layer on whose choices its value has a direct bearing.
    pub fn last_layers_reached(&self) -> Vec<u32> {
        let (mut reached, layer) =
            (self.layers.clone(), |variable: &Variable| self.layers[*variable as usize]);
        let mut reach = |variables: &[Variable], last: u32| {
            variables.iter().for_each(|&it| reached[it as usize] = reached[it as usize].max(last));
        };
        for Constraint { slots, .. } in &self.constraints {
            reach(slots, slots.iter().map(layer).max().unwrap_or(0));
        }
        for test in &self.tests {
            let mut last = 0;
            for pair in &test.pairs {
                last = pair.iter().map(layer).fold(last, u32::max);
                reach(pair, last);
            }
        }
        reached
    }

    /// Returns the most variables of earlier layers on which the choices from some layer on depend.
    pub fn widest_frontier(&self) -> usize {
        let mut changes = vec![0isize; self.layers.last().map_or(0, |last| *last as usize + 2)];
        for (&layer, last) in self.layers.iter().zip(self.last_layers_reached()).skip(FIRST_VARIABLE as usize)
        {
            changes[layer as usize + 1] += 1;
            changes[last as usize + 1] -= 1;
        }
        let widths = changes.iter().scan(0, |width, change| {
            *width += change;
            Some(*width as usize)
        });
        widths.max().unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.constraints[..])
            + size_of_val(&self.table[..])
            + size_of_val(&self.uses[..])
            + size_of_val(&self.shown[..])
            + 12 * self.variables()
    }
}
