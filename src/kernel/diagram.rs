//! A rule's table as a decision diagram.
//!
//! The diagram asks about one input at a time, and stops as soon as a signal that already exists gives the right
//! answer for all the neighbourhoods still possible. The inputs are the nine cells and the digits of their count,
//! so a rule close to a B/S rule needs few gates.

use crate::rule::BitRule;

/// Signals 0 to 8 are the bits of the neighbourhood, then come the digits of the count, the constants and the gates.
pub const COUNT: usize = 9;
pub const NEVER: usize = 13;
pub const ALWAYS: usize = 14;
pub const FIRST_GATE: usize = 15;

/// Orders in which to ask about the inputs. The first never needs more than 141 gates.
const ORDERS: [&[u8]; 5] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    &[4, 7, 5, 3, 1, 0, 2, 6, 8],
    &[4, 12, 11, 10, 9, 7, 5, 3, 1, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 7, 1, 5, 3, 0, 8, 2, 6],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
];

pub struct Diagram {
    /// Each gate's condition, which is an input, and the signals that it passes on for yes and for no.
    pub gates: Vec<[usize; 3]>,
    pub output: usize,
}

impl Diagram {
    pub fn of(rule: BitRule) -> Self {
        let wanted = Truth::of(|neighbourhood| rule.next(neighbourhood));
        let inputs: Vec<Truth> = (0..FIRST_GATE).map(Truth::of_input).collect();
        let [first, others @ ..] = ORDERS.map(|order| {
            let mut plan = Plan { wanted, signals: inputs.clone(), gates: Vec::new() };
            let output = plan.signal_for(inputs[ALWAYS], order);
            Self { gates: plan.gates, output }
        });
        others
            .into_iter()
            .fold(first, |best, other| if other.gates.len() < best.gates.len() { other } else { best })
    }
}

/// A set of neighbourhoods: those for which some signal is on.
#[derive(Clone, Copy)]
struct Truth([u64; 8]);

impl Truth {
    fn of(is_on: impl Fn(u16) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).map(|bit| u64::from(is_on(word as u16 * 64 + bit)) << bit).sum()
        }))
    }

    fn of_input(signal: usize) -> Self {
        Self::of(|cells| match signal {
            ..COUNT => cells >> signal & 1 == 1,
            COUNT..NEVER => cells.count_ones() >> (signal - COUNT) & 1 == 1,
            _ => signal == ALWAYS,
        })
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & yes.0[i] | !self.0[i] & no.0[i]))
    }

    fn agrees(self, other: Self, within: Self) -> bool {
        (0..8).all(|i| (self.0[i] ^ other.0[i]) & within.0[i] == 0)
    }
}

struct Plan {
    wanted: Truth,
    signals: Vec<Truth>,
    gates: Vec<[usize; 3]>,
}

impl Plan {
    /// A signal that follows the rule for the `possible` neighbourhoods, asking about the inputs in `order`.
    fn signal_for(&mut self, possible: Truth, order: &[u8]) -> usize {
        // Constants come first, because they make the cheapest gates.
        let fits = |plan: &Self| {
            let mut signals = [NEVER, ALWAYS].into_iter().chain(0..plan.signals.len());
            signals.find(|&signal| plan.signals[signal].agrees(plan.wanted, possible))
        };
        if let Some(existing) = fits(self) {
            return existing;
        }
        // Once every cell has been asked about, a constant fits; so an input is left here.
        let input = usize::from(order[0]);
        let (condition, never) = (self.signals[input], self.signals[NEVER]);
        let yes = self.signal_for(condition.select(possible, never), &order[1..]);
        let no = self.signal_for(condition.select(never, possible), &order[1..]);
        fits(self).unwrap_or_else(|| {
            self.gates.push([input, yes, no]);
            self.signals.push(condition.select(self.signals[yes], self.signals[no]));
            self.signals.len() - 1
        })
    }
}
