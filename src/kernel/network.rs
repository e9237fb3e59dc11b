//! Any rule at all, as a network of selectors worked out from its table.
//!
//! The network is a decision diagram. It asks about one input at a time, and stops as soon as a signal that
//! already exists gives the right answer for all the neighbourhoods still possible. The inputs are the nine
//! cells and the digits of their count, so a rule close to a B/S rule needs few gates.

use super::circuit::{Circuit, Row, count};
use super::gates::select;
use super::{Block, LANES, Words};
use crate::rule::Rule;

/// Signals 0 to 8 are the bits of the neighbourhood, then come the digits of the count, the constants and the gates.
const COUNT: usize = 9;
const NEVER: usize = 13;
const ALWAYS: usize = 14;
const FIRST_GATE: usize = 15;

/// Orders in which to ask about the inputs. The first never needs more than 141 gates, which fit the scratch space.
const ORDERS: [&[u8]; 5] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    &[4, 7, 5, 3, 1, 0, 2, 6, 8],
    &[4, 12, 11, 10, 9, 7, 5, 3, 1, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 7, 1, 5, 3, 0, 8, 2, 6],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
];

/// A signal is four consecutive blocks of the scratch space, one for each row. The west, centre and east cells
/// of six rows come first, so that the nine cell signals overlap and are stored once.
const CELL_BLOCKS: usize = 3 * 6;
const SCRATCH_BLOCKS: usize = 1024;

const fn address(signal: usize) -> usize {
    if signal < COUNT { (2 - signal % 3) * 6 + (2 - signal / 3) } else { CELL_BLOCKS + (signal - COUNT) * 4 }
}

pub struct Network {
    /// The addresses of each gate's condition, and of the signals it passes on for yes and for no.
    gates: Vec<[u16; 3]>,
    output: usize,
    /// Three blocks longer than an address can reach, so that no access needs a bounds check.
    scratch: Box<[Block; SCRATCH_BLOCKS + 3]>,
}

impl Network {
    pub fn new(rule: Rule) -> Self {
        let wanted = Truth::of(|neighbourhood| rule.next(neighbourhood));
        let inputs: Vec<Truth> = (0..FIRST_GATE).map(Truth::of_input).collect();
        let plans = ORDERS.map(|order| {
            let mut plan = Plan { wanted, signals: inputs.clone(), gates: Vec::new() };
            let output = plan.signal_for(inputs[ALWAYS], order);
            (plan.gates, output)
        });
        let (gates, output) = plans.into_iter().min_by_key(|(gates, _)| gates.len()).unwrap_or_default();
        let mut scratch = Box::new([Block::default(); SCRATCH_BLOCKS + 3]);
        scratch[address(ALWAYS)..][..4].fill(Block([u32::MAX; LANES]));
        let gates = gates.iter().map(|gate| gate.map(|signal| address(signal) as u16)).collect();
        Self { gates, output: address(output), scratch }
    }

    #[inline(always)]
    fn store_cells<V: Words>(&mut self, index: usize, row: &Row<V>) {
        for (side, cells) in row.cells.into_iter().enumerate() {
            self.scratch[side * 6 + index].store(cells);
        }
    }
}

impl Circuit for Network {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [Row<V>; 2],
        mut below: impl FnMut(usize) -> Row<V>,
        mut put: impl FnMut(usize, V),
    ) -> [Row<V>; 2] {
        let [mut above, mut row] = start;
        let simd = row.cells[1].token();
        self.store_cells(0, &above);
        self.store_cells(1, &row);
        unrolled!(i in [0, 1, 2, 3] {
            let below = below(i);
            self.store_cells(i + 2, &below);
            for (digit, value) in count(&above, &row, &below).into_iter().enumerate() {
                self.scratch[address(COUNT + digit) + i].store(value);
            }
            (above, row) = (row, below);
        });
        let scratch = &mut *self.scratch;
        for (gate, output) in self.gates.iter().zip((address(FIRST_GATE)..SCRATCH_BLOCKS).step_by(4)) {
            let [condition, yes, no] = gate.map(|address| usize::from(address) % SCRATCH_BLOCKS);
            for i in 0..4 {
                let inputs: [V; 3] = [
                    scratch[condition + i].part(simd, 0),
                    scratch[yes + i].part(simd, 0),
                    scratch[no + i].part(simd, 0),
                ];
                scratch[output % SCRATCH_BLOCKS + i].store(select(inputs[0], inputs[1], inputs[2]));
            }
        }
        for i in 0..4 {
            put(i, scratch[self.output % SCRATCH_BLOCKS + i].part(simd, 0));
        }
        [above, row]
    }

    fn cost(&self) -> u64 {
        2 + self.gates.len() as u64 / 4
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
