//! The values that a search has given to a network's variables so far, and what follows from them.

use super::{ALIVE, DEAD, Implication, Literal, Network, SlotUse, Variable};

const UNKNOWN: u8 = 2;

/// Values for some of a network's variables, with the state that they give each constraint.
#[derive(Clone)]
pub struct Assignment {
    /// 0 for dead, 1 for alive, or [`UNKNOWN`].
    values: Vec<u8>,
    /// The literals that hold, in the order in which they were assigned.
    pub trail: Vec<Literal>,
    /// The number of literals on the trail that are counted in the states.
    pub propagated: usize,
    states: Vec<u32>,
}

impl Assignment {
    /// Assigns the givens, and what the constraints imply on their own. Returns `None` if those contradict one another.
    pub fn start(network: &Network) -> Option<Self> {
        let mut values = vec![UNKNOWN; network.variables()];
        (values[DEAD as usize], values[ALIVE as usize]) = (0, 1);
        let states = network.constraints.iter().map(|constraint| constraint.start).collect();
        let mut start = Self { values, trail: Vec::new(), propagated: 0, states };
        let mut literals = network.givens.clone();
        for constraint in &network.constraints {
            let implication =
                Some(network.table[constraint.start as usize]).filter(|&it| it != Implication::CONFLICT)?;
            literals.extend(
                implication.forced().map(|(slot, value)| Literal::new(constraint.slots[slot], value)),
            );
        }
        for literal in literals {
            if start.is_true(!literal) {
                return None;
            }
            if !start.is_true(literal) {
                start.assign(literal);
            }
        }
        start.propagate(network).then_some(start)
    }

    /// Adds a variable that is in no constraint.
    pub fn add_variable(&mut self) -> Variable {
        self.values.push(UNKNOWN);
        self.values.len() as Variable - 1
    }

    #[inline]
    pub fn value(&self, variable: Variable) -> Option<bool> {
        let value = self.values[variable as usize];
        (value != UNKNOWN).then_some(value == 1)
    }

    pub fn is_alive(&self, variable: Variable) -> bool {
        self.values[variable as usize] == 1
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.variable() as usize] == u8::from(literal.is_alive())
    }

    /// Returns the first unknown variable from one on.
    #[inline]
    pub fn next_unknown(&self, from: Variable) -> Option<Variable> {
        Some(from + self.values[from as usize..].iter().position(|&value| value == UNKNOWN)? as Variable)
    }

    /// Makes a literal true. Its variable must be unknown.
    #[inline]
    pub fn assign(&mut self, literal: Literal) {
        self.values[literal.variable() as usize] = literal.is_alive().into();
        self.trail.push(literal);
    }

    /// Assigns all that the constraints imply, and returns `false` if one of them is broken.
    #[inline]
    pub fn propagate(&mut self, network: &Network) -> bool {
        while self.propagated < self.trail.len() {
            if self.propagate_next(network, |_, _| {}).is_some() {
                return false;
            }
        }
        true
    }

    /// Counts the next literal of the trail in its constraints, and assigns what they then imply. `implied` hears of
    /// each such variable and its constraint. Returns a constraint that is broken, if there is one.
    #[inline]
    pub fn propagate_next(
        &mut self,
        network: &Network,
        mut implied: impl FnMut(Variable, u32),
    ) -> Option<u32> {
        let literal = self.trail[self.propagated];
        self.propagated += 1;
        let mut broken = None;
        for &SlotUse { constraint, weight } in network.uses(literal.variable()) {
            let state = &mut self.states[constraint as usize];
            *state += weight << (literal.0 & 1);
            let implication = network.table[*state as usize];
            if implication.is_empty() || broken.is_some() {
                continue;
            }
            if implication == Implication::CONFLICT {
                broken = Some(constraint);
                continue;
            }
            let slots = &network.constraints[constraint as usize].slots;
            for (slot, value) in implication.forced() {
                let old = self.values[slots[slot] as usize];
                if old == UNKNOWN {
                    self.assign(Literal::new(slots[slot], value));
                    implied(slots[slot], constraint);
                } else if old != u8::from(value) {
                    broken = Some(constraint);
                    break;
                }
            }
        }
        broken
    }

    /// Takes back all but the first `kept` literals of the trail.
    #[inline]
    pub fn undo(&mut self, network: &Network, kept: usize) {
        for literal in &self.trail[kept.min(self.propagated)..self.propagated] {
            for &SlotUse { constraint, weight } in network.uses(literal.variable()) {
                self.states[constraint as usize] -= weight << (literal.0 & 1);
            }
        }
        self.trail.drain(kept..).for_each(|literal| self.values[literal.variable() as usize] = UNKNOWN);
        self.propagated = self.propagated.min(kept);
    }

    /// Returns a constraint's place in the network's table.
    #[inline]
    pub fn state(&self, constraint: u32) -> u32 {
        self.states[constraint as usize]
    }
}
