//! A rule's table as a decision diagram.
//!
//! The diagram asks about one input at a time, and stops as soon as a signal that already exists gives the right
//! answer for all the neighbourhoods still possible. The inputs are the nine cells, the digits of their count and the
//! signals of their shape ([`super::shapes`]), so a rule close to a B/S rule needs few gates.

use std::array::from_fn;

use super::shapes::{SHAPE_SIGNALS, shape_signals};
use crate::rule::BitRule;

/// Signals 0 to 8 are the bits of the neighbourhood. Then come the count, the shape, the constants and the gates.
const CENTRE: usize = 4;
pub const COUNT: usize = 9;
pub const SHAPE: usize = 13;
pub const NEVER: usize = SHAPE + SHAPE_SIGNALS;
pub const ALWAYS: usize = NEVER + 1;
pub const FIRST_GATE: usize = NEVER + 2;

/// The orders in which to ask about cells. The first never needs more than 141 gates.
const ORDERS: [&[usize]; 5] = [
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    &[4, 7, 5, 3, 1, 0, 2, 6, 8],
    &[4, 12, 11, 10, 9, 7, 5, 3, 1, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 7, 1, 5, 3, 0, 8, 2, 6],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
];
/// The inputs that are the same in every direction. The first five are all that a B/S rule needs.
const SYMMETRIC: [usize; 11] = [CENTRE, 12, 11, 10, 9, 13, 14, 15, 16, 17, 18];

/// A gate that passes on the signal `yes` where the input `condition` is on, and elsewhere the signal `no`.
#[derive(Clone, Copy)]
pub struct Selector {
    pub condition: usize,
    pub yes: usize,
    pub no: usize,
}

impl Selector {
    pub fn uses(self, signal: usize) -> bool {
        [self.condition, self.yes, self.no].contains(&signal)
    }
}

/// A list of gates that follows a rule, and the signal that is its result.
pub struct Diagram {
    /// The gates, of which the first gives signal [`FIRST_GATE`], and each further one the next signal.
    pub gates: Vec<Selector>,
    pub output: usize,
}

impl Diagram {
    /// Returns several diagrams that follow the rule.
    pub fn choices_for(rule: BitRule) -> Vec<Self> {
        let cases: Vec<Case> =
            (0..512).map(|cells| Case { inputs: inputs_of(cells), lives: rule.next(cells) }).collect();
        let in_order = |order| DiagramBuilder::<8>::diagram(&cases, order, |_, _| 0);
        let by_merit = |inputs: &[usize]| {
            let cases = told_apart(&cases, inputs)?;
            Some(DiagramBuilder::<2>::diagram(&cases, inputs, DiagramBuilder::rate_errors))
        };
        match by_merit(&SYMMETRIC[..5]) {
            Some(by_count) => vec![by_count, in_order(ORDERS[2]), in_order(ORDERS[3])],
            None => ORDERS.into_iter().map(in_order).chain(by_merit(&SYMMETRIC)).collect(),
        }
    }

    pub fn uses(&self, signal: usize) -> bool {
        self.gates.iter().any(|gate| gate.uses(signal)) || self.output == signal
    }
}

/// One neighbourhood, and whether its centre is alive in the next generation.
#[derive(Clone, Copy)]
struct Case {
    /// A bit for each signal before the gates.
    inputs: u32,
    lives: bool,
}

fn inputs_of(cells: u16) -> u32 {
    let rows = from_fn(|y| from_fn(|x| u32::from(cells) >> (8 - 3 * y - x) & 1));
    let shape = (SHAPE..).zip(shape_signals(rows)).map(|(signal, is_on)| is_on << signal).sum::<u32>();
    u32::from(cells) | cells.count_ones() << COUNT | shape | 1 << ALWAYS
}

/// Returns one case for each value of these inputs, if they are enough to follow the rule.
fn told_apart(cases: &[Case], inputs: &[usize]) -> Option<Vec<Case>> {
    let (mask, mut cases) = (inputs.iter().map(|input| 1 << input).sum::<u32>(), cases.to_vec());
    cases.sort_unstable_by_key(|case| case.inputs & mask);
    let alike = cases.chunk_by(|a, b| a.inputs & mask == b.inputs & mask);
    alike.map(|alike| alike.iter().all(|case| case.lives == alike[0].lives).then_some(alike[0])).collect()
}

/// A set of cases, a bit for each, such as those for which some signal is on.
#[derive(Clone, Copy)]
struct CaseSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CaseSet<WORDS> {
    fn of(cases: &[Case], is_on: impl Fn(&Case) -> bool) -> Self {
        let mut words = [0; WORDS];
        cases.iter().enumerate().for_each(|(at, case)| words[at / 64] |= u64::from(is_on(case)) << (at % 64));
        Self(words)
    }

    fn select(self, yes: Self, no: Self) -> Self {
        Self(from_fn(|i| self.0[i] & yes.0[i] | !self.0[i] & no.0[i]))
    }

    fn differences(self, other: Self, within: Self) -> [u64; WORDS] {
        from_fn(|i| (self.0[i] ^ other.0[i]) & within.0[i])
    }
}

/// A diagram that is being built.
struct DiagramBuilder<const WORDS: usize> {
    /// The cases in which the cell lives.
    wanted: CaseSet<WORDS>,
    signals: Vec<CaseSet<WORDS>>,
    /// The signals that a gate may pass on. Constants come first, because they make the cheapest gates.
    usable: Vec<usize>,
    gates: Vec<Selector>,
    /// A measure of how hard some cases seem. Of the inputs that leave the easiest cases, the first is asked about.
    difficulty: fn(&Self, CaseSet<WORDS>) -> u32,
}

impl<const WORDS: usize> DiagramBuilder<WORDS> {
    fn diagram(cases: &[Case], inputs: &[usize], difficulty: fn(&Self, CaseSet<WORDS>) -> u32) -> Diagram {
        let signals = (0..FIRST_GATE).map(|signal| CaseSet::of(cases, |case| case.inputs >> signal & 1 == 1));
        let (wanted, usable) = (CaseSet::of(cases, |case| case.lives), [&[NEVER, ALWAYS], inputs].concat());
        let mut builder = Self { wanted, signals: signals.collect(), usable, gates: Vec::new(), difficulty };
        let output = builder.signal_for(builder.signals[ALWAYS], inputs);
        Diagram { gates: builder.gates, output }
    }

    /// Rates some cases by a number that grows, ever more slowly, with those that the best input or its opposite gets
    /// wrong.
    fn rate_errors(&self, possible: CaseSet<WORDS>) -> u32 {
        let count = |cases: [u64; WORDS]| cases.iter().map(|word| word.count_ones()).sum::<u32>();
        let inputs = self.usable.iter().take_while(|&&signal| signal < FIRST_GATE);
        let wrong = inputs.map(|&signal| count(self.signals[signal].differences(self.wanted, possible)));
        // Errors are counted in thirds of a case, since the opposite takes a gate more.
        let thirds =
            wrong.map(|wrong| (3 * wrong).min(3 * (count(possible.0) - wrong) + 1)).min().unwrap_or(0);
        if thirds == 0 { 0 } else { 100 + 2 * thirds + (thirds << 12).isqrt() }
    }

    /// Returns an existing signal that follows the rule for the `possible` cases, if there is one.
    fn fitting(&self, possible: CaseSet<WORDS>) -> Option<usize> {
        let fits = |&signal: &usize| self.signals[signal].differences(self.wanted, possible) == [0; WORDS];
        self.usable.iter().copied().find(fits)
    }

    /// Returns a signal that follows the rule for the `possible` cases, and adds the gates that it needs.
    fn signal_for(&mut self, possible: CaseSet<WORDS>, inputs: &[usize]) -> usize {
        if let Some(existing) = self.fitting(possible) {
            return existing;
        }
        let never = self.signals[NEVER];
        let halves = |input: usize| {
            [[possible, never], [never, possible]].map(|[yes, no]| self.signals[input].select(yes, no))
        };
        let splits = inputs.iter().map(|&input| (input, halves(input)));
        let (input, halves) = splits
            .filter(|(_, halves)| halves.iter().all(|half| half.0 != never.0))
            .min_by_key(|(_, halves)| halves.iter().map(|&half| (self.difficulty)(self, half)).sum::<u32>())
            .expect("cases that no input tells apart agree, so a constant fits");
        let [yes, no] = halves.map(|half| self.signal_for(half, inputs));
        self.fitting(possible).unwrap_or_else(|| {
            self.gates.push(Selector { condition: input, yes, no });
            self.usable.push(self.signals.len());
            self.signals.push(self.signals[input].select(self.signals[yes], self.signals[no]));
            self.signals.len() - 1
        })
    }
}
