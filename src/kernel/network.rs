//! Any rule at all, by following its [`diagram`](super::diagram) over four rows at a time.
//!
//! The diagram is a list of selectors, `if condition { yes } else { no }`, and is not known until run time. So it is
//! compiled into steps for a tiny machine with one register, `held`, and a scratch space of signals. Each step works
//! on four rows, which spreads the cost of looking it up. For each four rows:
//!
//! ```text
//! store the cells of six rows, each shifted west, unshifted and shifted east, and the four rows' counts
//! for step in steps: held = step(held, scratch[step.address])
//! the next generation is held
//! ```
//!
//! Most gates take the one before as `yes` or `no`, and have a constant for the other. They are then a single AND or
//! OR with the condition, and their result never goes to memory.

use super::circuit::{Circuit, Row, count};
use super::diagram::{ALWAYS, COUNT, Diagram, FIRST_GATE, NEVER};
use super::gates::select;
use super::{Block, LANES, Words};
use crate::rule::BitRule;

/// A signal is four consecutive blocks of the scratch space, one for each row. The west, centre and east cells
/// of six rows come first, so that the nine cell signals overlap and are stored once.
const CELL_BLOCKS: usize = 3 * 6;
/// Room for the largest diagram. A power of two, so that `%` keeps an address inside it at no cost.
const SCRATCH_BLOCKS: usize = 1024;

/// The block of a signal for the first of the four rows.
///
/// Cell signals count from the south-east: `signal % 3` is the column from the east, and `signal / 3` the row from the
/// south. A row further down is one block on, so a north neighbour of the second row is the first row's own cell.
#[inline(always)]
const fn address(signal: usize) -> usize {
    if signal < COUNT { (2 - signal % 3) * 6 + (2 - signal / 3) } else { CELL_BLOCKS + (signal - COUNT) * 4 }
}

/// What is done with the signal in the registers. The numbers are addresses.
#[derive(Clone, Copy)]
enum Step {
    Load(u16),
    Store(u16),
    And(u16),
    AndNot(u16),
    Or(u16),
    OrNot(u16),
    /// Takes the second signal where the first is off.
    KeepIf(u16, u16),
    /// Takes the second signal where the first is on.
    KeepUnless(u16, u16),
}

/// Turns each gate into a step that keeps one of its inputs in `held`, with a load and a store only where needed.
fn steps_for(Diagram { gates, output }: Diagram) -> Vec<Step> {
    assert!(address(FIRST_GATE + gates.len()) <= SCRATCH_BLOCKS, "the signals would overlap");
    let at = |signal: usize| address(signal) as u16;
    let (mut steps, mut held) = (Vec::new(), None);
    for (signal, (index, &[condition, yes, no])) in (FIRST_GATE..).zip(gates.iter().enumerate()) {
        // Keep the input that is held already, or else the one that is not a constant.
        let keeps_yes = held == Some(yes) || held != Some(no) && ![NEVER, ALWAYS].contains(&yes);
        let (kept, other) = if keeps_yes { (yes, no) } else { (no, yes) };
        steps.extend((held != Some(kept)).then_some(Step::Load(at(kept))));
        steps.push(match (keeps_yes, other) {
            (true, NEVER) => Step::And(at(condition)),
            (false, NEVER) => Step::AndNot(at(condition)),
            (false, ALWAYS) => Step::Or(at(condition)),
            (true, ALWAYS) => Step::OrNot(at(condition)),
            (true, _) => Step::KeepIf(at(condition), at(other)),
            (false, _) => Step::KeepUnless(at(condition), at(other)),
        });
        // The very next gate finds it still held.
        let is_needed_later = gates.iter().skip(index + 2).any(|gate| gate.contains(&signal))
            || signal == output && index + 1 < gates.len();
        steps.extend(is_needed_later.then_some(Step::Store(at(signal))));
        held = Some(signal);
    }
    steps.extend((held != Some(output)).then_some(Step::Load(at(output))));
    steps
}

pub struct Network {
    steps: Vec<Step>,
    /// Three blocks longer than an address can reach, so that no access needs a bounds check.
    scratch: Box<[Block; SCRATCH_BLOCKS + 3]>,
}

impl Network {
    pub fn new(rule: BitRule) -> Self {
        let mut scratch = Box::new([Block::default(); SCRATCH_BLOCKS + 3]);
        scratch[address(ALWAYS)..][..4].fill(Block([u32::MAX; LANES]));
        Self { steps: steps_for(Diagram::of(rule)), scratch }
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
        let scratch = &mut *self.scratch;
        store_cells(scratch, 0, &above);
        store_cells(scratch, 1, &row);
        unrolled!(i in [0, 1, 2, 3] {
            let below = below(i);
            store_cells(scratch, i + 2, &below);
            for (digit, value) in count(&above, &row, &below).into_iter().enumerate() {
                scratch[address(COUNT + digit) + i].store(value);
            }
            (above, row) = (row, below);
        });
        let mut held = [V::splat(simd, 0); 4];
        // For each of the four rows, loads the named signals and replaces what is held.
        macro_rules! update {
            ($($name:ident = $address:expr),*; |$old:pat_param| $new:expr) => {
                unrolled!(i in [0, 1, 2, 3] {
                    $(let $name: V = scratch[usize::from($address) % SCRATCH_BLOCKS + i].part(simd, 0);)*
                    let $old = held[i];
                    held[i] = unit!(held[i], $new);
                })
            };
        }
        for &step in &self.steps {
            match step {
                Step::Load(at) => update!(signal = at; |_| signal),
                Step::Store(at) => unrolled!(i in [0, 1, 2, 3] {
                    scratch[usize::from(at) % SCRATCH_BLOCKS + i].store(held[i]);
                }),
                Step::And(at) => update!(signal = at; |old| old & signal),
                Step::AndNot(at) => update!(signal = at; |old| old & !signal),
                Step::Or(at) => update!(signal = at; |old| old | signal),
                Step::OrNot(at) => update!(signal = at; |old| old | !signal),
                Step::KeepIf(test, at) => update!(test = test, other = at; |old| select(test, old, other)),
                Step::KeepUnless(test, at) => {
                    update!(test = test, other = at; |old| select(test, other, old))
                }
            }
        }
        unrolled!(i in [0, 1, 2, 3] { put(i, held[i]) });
        [above, row]
    }

    fn cost(&self) -> u64 {
        2 + self.steps.len() as u64 / 6
    }
}

/// `index` counts the six rows from the one above the four.
#[inline(always)]
fn store_cells<V: Words>(scratch: &mut [Block], index: usize, row: &Row<V>) {
    unrolled!(side in [0, 1, 2] { scratch[side * 6 + index].store(row.cells[side]) });
}
