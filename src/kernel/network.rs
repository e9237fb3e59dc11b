//! The circuit for any rule at all, which follows the rule's [`diagram`](super::diagram) over four rows at a time.
//!
//! The diagram is a list of selectors, `if condition { yes } else { no }`, and is not known until run time. So it is
//! compiled into steps for a tiny machine with one register, `held`, and a scratch space of signals. Each step works
//! on four rows, which spreads the cost of looking it up. For each four rows:
//!
//! ```text
//! store the cells of six rows, each shifted west, unshifted and shifted east
//! from those, store the four rows' counts, and the signals of their shapes that the rule asks about
//! for step in steps: held = step(held, scratch[step.address])
//! the next generation is held
//! ```
//!
//! Most gates take the one before as `yes` or `no`, and have a constant for the other. They are then a single AND or
//! OR with the condition, and their result never goes to memory.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::u32x8;

use super::circuit::{RuleCircuit, SumRow, count};
use super::diagram::{ALWAYS, COUNT, Diagram, FIRST_GATE, NEVER, SHAPE, Selector};
use super::gates::select;
use super::shapes::{SHAPE_SIGNALS, shape_signals};
use super::{Block, LANES, Words};
use crate::rule::BitRule;

/// A signal is four consecutive blocks of the scratch space, one for each row. The west, centre and east cells
/// of six rows come first, so that the nine cell signals overlap and are stored once.
const CELL_BLOCKS: usize = 3 * 6;
/// The blocks of the scratch space, enough for the largest diagram. The number is a power of two, so that `%` keeps an
/// address inside it at no cost.
const SCRATCH_BLOCKS: usize = 1024;
/// Working out each signal of the shape takes as long as this many steps.
const STEPS_FOR_SHAPES: [usize; SHAPE_SIGNALS] = [1, 1, 1, 1, 3, 3];

/// Returns the block of a signal for the first of the four rows.
///
/// Cell signals count from the south-east: `signal % 3` is the column from the east, and `signal / 3` the row from the
/// south. A row further down is one block on, so a north neighbour of the second row is the first row's own cell.
#[inline(always)]
const fn address(signal: usize) -> usize {
    if signal < COUNT { (2 - signal % 3) * 6 + (2 - signal / 3) } else { CELL_BLOCKS + (signal - COUNT) * 4 }
}

/// One step of a program, which does something with the signal that is held. The numbers are addresses.
#[derive(Clone, Copy)]
enum Operation {
    Load(u16),
    LoadNot(u16),
    Store(u16),
    /// Stores at the first address, and loads from the second.
    Swap(u16, u16),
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
fn steps_for(&Diagram { ref gates, output }: &Diagram) -> Vec<Operation> {
    let at = |signal: usize| address(signal) as u16;
    let (mut steps, mut held) = (Vec::new(), None);
    for (signal, (index, &Selector { condition, yes, no })) in (FIRST_GATE..).zip(gates.iter().enumerate()) {
        // Keep the input that is held already, or else the one that is not a constant.
        let keeps_yes = held == Some(yes) || held != Some(no) && ![NEVER, ALWAYS].contains(&yes);
        let (kept, other) = if keeps_yes { (yes, no) } else { (no, yes) };
        if held != Some(kept) && kept != ALWAYS {
            match steps.last_mut() {
                Some(last @ &mut Operation::Store(stored)) => *last = Operation::Swap(stored, at(kept)),
                _ => steps.push(Operation::Load(at(kept))),
            }
        }
        steps.push(match (keeps_yes, other) {
            _ if kept == ALWAYS => Operation::LoadNot(at(condition)),
            (true, NEVER) => Operation::And(at(condition)),
            (false, NEVER) => Operation::AndNot(at(condition)),
            (false, ALWAYS) => Operation::Or(at(condition)),
            (true, ALWAYS) => Operation::OrNot(at(condition)),
            (true, _) => Operation::KeepIf(at(condition), at(other)),
            (false, _) => Operation::KeepUnless(at(condition), at(other)),
        });
        // The very next gate finds this signal still held.
        let is_needed_later = gates.iter().skip(index + 2).any(|gate| gate.uses(signal))
            || signal == output && index + 1 < gates.len();
        steps.extend(is_needed_later.then_some(Operation::Store(at(signal))));
        held = Some(signal);
    }
    steps.extend((held != Some(output)).then_some(Operation::Load(at(output))));
    steps
}

/// A diagram, ready to run.
struct Program {
    steps: Vec<Operation>,
    needs_shape: [bool; SHAPE_SIGNALS],
}

impl Program {
    /// Returns the shortest program for a rule. Finding it takes longer than a small run, so those of the last rules
    /// are kept.
    fn of(rule: BitRule) -> Arc<Self> {
        static RECENT: Mutex<Vec<(BitRule, Arc<Program>)>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent.iter().find(|(known, _)| *known == rule) {
            return known.clone();
        }
        let choices = Diagram::choices_for(rule);
        let fitting =
            choices.iter().filter(|diagram| address(FIRST_GATE + diagram.gates.len()) <= SCRATCH_BLOCKS);
        let best = Arc::new(fitting.map(Self::new).min_by_key(Self::length).expect("one order always fits"));
        recent.truncate(7);
        recent.insert(0, (rule, best.clone()));
        best
    }

    fn new(diagram: &Diagram) -> Self {
        Self {
            steps: steps_for(diagram),
            needs_shape: std::array::from_fn(|signal| diagram.uses(SHAPE + signal)),
        }
    }

    fn length(&self) -> usize {
        let shapes = STEPS_FOR_SHAPES.iter().zip(self.needs_shape).filter(|(_, is_needed)| *is_needed);
        self.steps.len() + shapes.map(|(steps, _)| steps).sum::<usize>()
    }
}

/// The scratch space. It is three blocks longer than an address can reach, so that no access needs a bounds check.
type Scratch = [Block; SCRATCH_BLOCKS + 3];

/// The circuit that runs a [`Program`].
pub struct Network {
    program: Arc<Program>,
    scratch: Box<Scratch>,
}

impl Network {
    pub fn new(rule: BitRule) -> Self {
        let mut scratch = Box::new([Block::default(); SCRATCH_BLOCKS + 3]);
        scratch[address(ALWAYS)..][..4].fill(Block([u32::MAX; LANES]));
        Self { program: Program::of(rule), scratch }
    }
}

impl RuleCircuit for Network {
    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        mut below: impl FnMut(usize) -> SumRow<V>,
        mut put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2] {
        let [above, row] = start;
        let simd = row.cells[1].token();
        let (scratch, Program { steps, needs_shape }) = (&mut *self.scratch, &*self.program);
        let mut rows = [above, row, row, row, row, row];
        unrolled!(i in [0, 1, 2, 3, 4, 5] {
            if let Some(done) = i.checked_sub(2) {
                rows[i] = below(done);
            }
            unrolled!(side in [0, 1, 2] { scratch[side * 6 + i].store(rows[i].cells[side]) });
        });
        // A block in several registers would not leave enough of them.
        if V::LEN == LANES {
            store_inputs::<u32x8<V::Isa>>(simd, scratch, needs_shape, LANES);
        } else {
            store_inputs::<V>(simd, scratch, needs_shape, V::LEN);
        }
        let mut held = [V::splat(simd, 0); 4];
        // For each of the four rows, this macro loads the named signals and replaces what is held.
        macro_rules! update {
            ($($name:ident = $address:expr),*; |$old:pat_param| $new:expr) => {
                unrolled!(i in [0, 1, 2, 3] {
                    $(let $name: V = scratch[usize::from($address) % SCRATCH_BLOCKS + i].part(simd, 0);)*
                    let $old = held[i];
                    held[i] = unit!(held[i], $new);
                })
            };
        }
        for &step in steps {
            match step {
                Operation::Load(at) => update!(signal = at; |_| signal),
                Operation::Store(at) => unrolled!(i in [0, 1, 2, 3] {
                    scratch[usize::from(at) % SCRATCH_BLOCKS + i].store(held[i]);
                }),
                Operation::LoadNot(at) => update!(signal = at; |_| !signal),
                Operation::Swap(stored, at) => {
                    unrolled!(i in [0, 1, 2, 3] { scratch[usize::from(stored) % SCRATCH_BLOCKS + i].store(held[i]) });
                    update!(signal = at; |_| signal)
                }
                Operation::And(at) => update!(signal = at; |old| old & signal),
                Operation::AndNot(at) => update!(signal = at; |old| old & !signal),
                Operation::Or(at) => update!(signal = at; |old| old | signal),
                Operation::OrNot(at) => update!(signal = at; |old| old | !signal),
                Operation::KeepIf(test, at) => {
                    update!(test = test, other = at; |old| select(test, old, other))
                }
                Operation::KeepUnless(test, at) => {
                    update!(test = test, other = at; |old| select(test, other, old))
                }
            }
        }
        unrolled!(i in [0, 1, 2, 3] { put(i, held[i]) });
        [rows[4], rows[5]]
    }

    fn cost(&self) -> u64 {
        2 + (self.program.length() as u64 + 6) / 8
    }
}

/// Loads the west, centre and east cells of a row. `index` counts the six rows from the one above the four.
#[inline(always)]
fn cells<V: Words>(simd: V::Isa, scratch: &[Block], index: usize, part: usize) -> [V; 3] {
    [
        scratch[index].part(simd, part),
        scratch[6 + index].part(simd, part),
        scratch[12 + index].part(simd, part),
    ]
}

/// Works out the counts and shapes of so many lanes from their cells.
#[inline(always)]
fn store_inputs<V: Words>(
    simd: V::Isa,
    scratch: &mut Scratch,
    needs_shape: &[bool; SHAPE_SIGNALS],
    lanes: usize,
) {
    for part in 0..lanes / V::LEN {
        // Otherwise the compiler keeps copies of the cells on the stack, in place of loading them from here.
        let scratch = std::hint::black_box(&mut *scratch);
        let mut rows = [SumRow::new(cells::<V>(simd, scratch, 0, part)); 6];
        rows[1] = SumRow::new(cells(simd, scratch, 1, part));
        unrolled!(i in [0, 1, 2, 3] {
            rows[i + 2] = SumRow::new(cells(simd, scratch, i + 2, part));
            // Two rows in turn start from the same pair, and so share gates.
            let digits = count(&rows[i | 1], &rows[(i | 1) + 1], &rows[i + i % 2 * 2]);
            unrolled!(digit in [0, 1, 2, 3] { scratch[address(COUNT + digit) + i].set_part(part, digits[digit]) });
        });
        unrolled!(signal in [0, 1, 2, 3, 4, 5] {
            if needs_shape[signal] {
                let scratch = std::hint::black_box(&mut *scratch);
                unrolled!(i in [0, 1, 2, 3] {
                    let rows: [[V; 3]; 3] = [cells(simd, scratch, i, part), cells(simd, scratch, i + 1, part), cells(simd, scratch, i + 2, part)];
                    scratch[address(SHAPE + signal) + i].set_part(part, unit!(rows[0][0], shape_signals(rows))[signal]);
                });
            }
        });
    }
}
