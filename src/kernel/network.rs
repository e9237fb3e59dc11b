//! Any rule at all, as a network of selectors worked out from its table.
//!
//! The network is a decision diagram. It asks about one input at a time, and stops as soon as a signal that
//! already exists gives the right answer for all the neighbourhoods still possible. The inputs are the nine
//! cells and the digits of their count, so a rule close to a B/S rule needs few gates.

use fearless_simd::Simd;

use super::circuit::{Circuit, Row, count};
use super::gates::select;
use super::{Block, LANES, Vector};
use crate::rule::Rule;

/// Signals 0 to 8 are the bits of the neighbourhood, then come the digits of the count, the constants and the gates.
const COUNT: usize = 9;
const NEVER: usize = 13;
const ALWAYS: usize = 14;
const FIRST_GATE: usize = 15;

/// Orders in which to ask about the inputs. The first never needs more than 141 gates, so a byte names a signal.
const ORDERS: [&[u8]; 5] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    &[4, 7, 5, 3, 1, 0, 2, 6, 8],
    &[4, 12, 11, 10, 9, 7, 5, 3, 1, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 7, 1, 5, 3, 0, 8, 2, 6],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
];

pub struct Network {
    /// Each gate's condition, and the signals it passes on for yes and for no.
    gates: Vec<[u8; 3]>,
    output: u8,
    signals: Box<[[Block; 4]; 256]>,
}

impl Network {
    pub fn new(rule: Rule) -> Self {
        let wanted = Truth::of(|neighbourhood| rule.next(neighbourhood));
        let plans = ORDERS.map(|order| {
            let mut plan =
                Plan { wanted, signals: (0..FIRST_GATE).map(Truth::of_input).collect(), gates: Vec::new() };
            let output = plan.signal_for(Truth::of_input(ALWAYS), order);
            (plan.gates, output)
        });
        let (gates, output) = plans.into_iter().min_by_key(|(gates, _)| gates.len()).unwrap_or_default();
        let mut signals = Box::new([[Block::default(); 4]; 256]);
        signals[ALWAYS] = [Block([u32::MAX; LANES]); 4];
        Self {
            gates: gates.iter().map(|gate| gate.map(|signal| signal as u8)).collect(),
            output: output as u8,
            signals,
        }
    }

    #[inline(always)]
    fn signal<S: Simd>(&self, simd: S, signal: u8) -> [Vector<S>; 4] {
        let [a, b, c, d] = &self.signals[usize::from(signal)];
        [a.load(simd), b.load(simd), c.load(simd), d.load(simd)]
    }
}

impl Circuit for Network {
    #[inline(always)]
    fn next<S: Simd>(&mut self, simd: S, rows: &[Row<S>; 6]) -> [Vector<S>; 4] {
        for i in 0..4 {
            for bit in 0..9 {
                self.signals[bit][i].store(rows[i + 2 - bit / 3].cells[2 - bit % 3]);
            }
            for (digit, value) in count(&rows[i], &rows[i + 1], &rows[i + 2]).into_iter().enumerate() {
                self.signals[COUNT + digit][i].store(value);
            }
        }
        let signals = &mut *self.signals;
        for (gate, output) in self.gates.iter().zip(FIRST_GATE as u8..=u8::MAX) {
            let [condition, yes, no] = gate.map(usize::from);
            for i in 0..4 {
                let value = select(
                    signals[condition][i].load(simd),
                    signals[yes][i].load(simd),
                    signals[no][i].load(simd),
                );
                signals[usize::from(output)][i].store(value);
            }
        }
        self.signal(simd, self.output)
    }

    fn cost(&self) -> u64 {
        3 + self.gates.len() as u64 / 3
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
        let fits = |plan: &Self| plan.signals.iter().position(|signal| signal.agrees(plan.wanted, possible));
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
