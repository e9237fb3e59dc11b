//! The kernel for Larger than Life, on cells that are a byte each.
//!
//! Counts come from tables of running sums ([`plan`]), in the narrowest numbers that tell all counts apart. The sums
//! overflow, but their differences are still right. The loops are plain, and compiled for each instruction set.

mod plan;

use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::Vectors;
use crate::rule::RangeRule;
use plan::{SLANTS, SumPlan};

/// Rows are stepped this many cells at a time, so their length is a multiple of it.
pub const STEP_CHUNK: usize = 128;
/// Rows are summed this many cells at a time.
const SUM_CHUNK: usize = 64;

/// A Larger than Life rule, readied for tiles of one size. [`for_range_rule`] makes one, and each thread needs its own.
pub trait RangeKernel: Send {
    /// Overwrites `to` with the next states of the cells within the margin of `from`. `odd` is the parity of the
    /// generation stepped from.
    ///
    /// The caller must ensure that `to` has the size that the kernel was made for, row by row, and that `from` has a
    /// margin as wide as the range on every side of that. The result depends on no earlier call.
    fn step(&mut self, from: &[u8], to: &mut [u8], odd: bool);

    /// Returns the time that 64 cells take, in tenths of a nanosecond on the widest vectors. It never changes.
    fn cost(&self) -> u64;

    /// Returns the bytes that the kernel's tables take once it has stepped. The answer is the same before that, so the
    /// caller can check it against a limit first.
    fn bytes(&self) -> usize;
}

/// Returns a kernel that steps this many columns and rows. The columns must be a multiple of [`STEP_CHUNK`].
pub fn for_range_rule(rule: &RangeRule, size: [usize; 2], vectors: Vectors) -> Box<dyn RangeKernel> {
    let lowest = rule.values.iter().copied().min().unwrap_or(0);
    let mut values = [0; 256];
    values.iter_mut().zip(&rule.values).for_each(|(raised, value)| *raised = (value - lowest) as u8);
    let highest = i64::from(values.iter().copied().max().unwrap_or(0));
    let [least, most] = [i8::min, i8::max]
        .map(|pick| rule.weights.iter().map(|&weight| i64::from(pick(weight, 0))).sum::<i64>());
    let raised_by = -i64::from(lowest) * (least + most);
    let counts = CountRange { least: least * highest, most: most * highest, raised_by };
    match counts.most - counts.least {
        ..0x100 => Box::new(RunningSums::<u8>::new(rule, size, vectors, values, counts)),
        0x100..0x1_0000 => Box::new(RunningSums::<u16>::new(rule, size, vectors, values, counts)),
        _ => Box::new(RunningSums::<u32>::new(rule, size, vectors, values, counts)),
    }
}

/// The counts that there can be, when the values of the states are raised until none is negative.
struct CountRange {
    least: i64,
    most: i64,
    raised_by: i64,
}

/// A count, and the `more` counts that follow it.
struct CountRun<T> {
    first: T,
    more: T,
}

/// An unsigned number in which counts and running sums are kept, and allowed to overflow.
trait WrappingCount: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + Send + 'static {}

impl<T: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + Send + 'static> WrappingCount for T {}

/// The kernel for one width of count.
struct RunningSums<T> {
    vectors: Vectors,
    width: usize,
    range: usize,
    /// How far from all other cells one can be born.
    reach: usize,
    last_state: u8,
    /// What a cell in each state adds to a count, or `None` if state 1 adds one and the others nothing.
    values: Option<[u8; 256]>,
    sums_rows: bool,
    /// For each table after the first, how far back in it the entry before is.
    steps: Vec<usize>,
    /// Where in the tables each term of the first cell is that is added.
    added: Vec<usize>,
    /// Where each term of the first cell is that is taken away.
    taken: Vec<usize>,
    /// Where each other term of the first cell is, with its factor.
    multiplied: Vec<(usize, T)>,
    /// The counts that make a cell live, for even and odd generations, and for a cell in state 0 and in state 1.
    runs: [[Vec<CountRun<T>>; 2]; 2],
    /// The tables one after another. Each has a lead, so that no term lies before its start.
    tables: Vec<T>,
    /// The values of the cells, and their sums in eights.
    row_work: [Vec<u8>; 2],
    lead: usize,
    table_length: usize,
    cost: u64,
}

impl<T: WrappingCount> RunningSums<T>
where
    i64: AsPrimitive<T>,
{
    fn new(
        rule: &RangeRule,
        [width, height]: [usize; 2],
        vectors: Vectors,
        values: [u8; 256],
        counts: CountRange,
    ) -> Self {
        let (plan, range) = (SumPlan::new(&rule.weights, rule.range), rule.range);
        let (stride, lead) = (width + 2 * range, (width + 2 * range + 2).next_multiple_of(SUM_CHUNK));
        let table_length = lead + (stride * (height + 2 * range)).next_multiple_of(SUM_CHUNK);
        let used: Vec<usize> = (1..=SLANTS.len()).filter(|&table| plan.uses(table)).collect();
        let places = plan.terms.iter().map(|term| {
            let start =
                used.iter().position(|&table| table == term.table).map_or(0, |at| at + 1) * table_length;
            let first_cell = start + lead + range * stride + range;
            (first_cell.wrapping_add_signed(term.dy * stride as isize + term.dx), i64::from(term.factor))
        });
        let with_factor =
            |wanted| places.clone().filter(|term| term.1 == wanted).map(|term| term.0).collect();
        let runs = |listed: &Vec<std::ops::RangeInclusive<i64>>| {
            let raised =
                listed.iter().map(|run| (run.start() + counts.raised_by, run.end() + counts.raised_by));
            let possible = raised.map(|(first, last)| (first.max(counts.least), last.min(counts.most)));
            possible
                .filter(|(first, last)| first <= last)
                .map(|(first, last)| CountRun { first: first.as_(), more: (last - first).as_() })
                .collect()
        };
        let is_usual = values.iter().enumerate().all(|(state, &value)| value == u8::from(state == 1));
        let run_count = rule.phases[0].iter().map(Vec::len).sum::<usize>();
        // A cell beside a pattern sees only its first few rows or columns, which may be too few for a birth.
        let is_plain = is_usual && rule.weights.iter().all(|&weight| weight == 0 || weight == 1);
        let births = rule.phases.iter().flat_map(|[births, _]| births).map(|run| *run.start());
        let least_birth = births.min().filter(|_| is_plain).unwrap_or(1).max(1) as usize;
        Self {
            reach: (range + 1).saturating_sub(least_birth.div_ceil(2 * range + 1)),
            vectors,
            width,
            range,
            last_state: rule.last_state,
            values: (!is_usual).then_some(values),
            sums_rows: plan.sums_rows,
            steps: used.iter().map(|table| stride.wrapping_add_signed(SLANTS[table - 1])).collect(),
            added: with_factor(1),
            taken: with_factor(-1),
            multiplied: places
                .clone()
                .filter(|term| term.1.abs() != 1)
                .map(|(at, by)| (at, by.as_()))
                .collect(),
            runs: rule.phases.each_ref().map(|counts| counts.each_ref().map(runs)),
            tables: Vec::new(),
            row_work: Default::default(),
            lead,
            table_length,
            cost: (3 * (plan.cost() + run_count + 10) * size_of::<T>()) as u64,
        }
    }
}

impl<T: WrappingCount> RunningSums<T> {
    #[inline(always)]
    fn fill_tables(&mut self, cells: &[u8]) {
        let (first, others) = self.tables.split_at_mut(self.table_length);
        let ([values, eights], length) = (&mut self.row_work, cells.len().next_multiple_of(SUM_CHUNK));
        let values = &mut values[..SUM_CHUNK + length];
        let own = values[SUM_CHUNK..].iter_mut().zip(cells);
        match &self.values {
            None => own.for_each(|(value, &state)| *value = u8::from(state == 1)),
            Some(of_state) => own.for_each(|(value, &state)| *value = of_state[usize::from(state)]),
        }
        if self.sums_rows {
            sum_along(values, eights, &mut first[self.lead - SUM_CHUNK..]);
        } else {
            first[self.lead..]
                .iter_mut()
                .zip(&values[SUM_CHUNK..])
                .for_each(|(entry, &value)| *entry = value.into());
        }
        for (table, &step) in others.chunks_mut(self.table_length).zip(&self.steps) {
            for start in (self.lead..self.lead + length).step_by(step) {
                let (done, sums) = table.split_at_mut(start);
                for ((sum, before), cell) in sums.iter_mut().zip(&done[start - step..]).zip(&first[start..]) {
                    *sum = before.wrapping_add(cell);
                }
            }
        }
    }

    /// Returns the columns and the rows of the tile in which there may be cells after a step, unless there are none.
    #[inline(always)]
    fn reached(&self, from: &[u8], height: usize) -> Option<[Range<usize>; 2]> {
        let stride = self.width + 2 * self.range;
        let has_cells = |cells: &[u8]| cells.iter().fold(0, |any, cell| any | cell) != 0;
        let rows = from.chunks(stride);
        let [top, bottom] = [rows.clone().position(has_cells)?, rows.clone().rposition(has_cells)?];
        let mut merged = vec![0; stride];
        for row in rows.take(bottom + 1).skip(top) {
            merged.iter_mut().zip(row).for_each(|(any, cell)| *any |= cell);
            if has_cells(&merged[..=self.range + self.reach])
                && has_cells(&merged[stride - 1 - self.range - self.reach..])
            {
                break;
            }
        }
        let [left, right] =
            [merged.iter().position(|&any| any != 0)?, merged.iter().rposition(|&any| any != 0)?];
        let within = |first: usize, last: usize, size: usize| {
            let span = first.saturating_sub(self.range + self.reach)
                ..size.min((last + self.reach + 1).saturating_sub(self.range));
            (!span.is_empty()).then_some(span)
        };
        Some([within(left, right, self.width)?, within(top, bottom, height)?])
    }

    /// Returns the counts of a chunk of cells, which starts so far after the first cell.
    #[inline(always)]
    fn counts(&self, offset: usize) -> [T; STEP_CHUNK] {
        let (mut counts, term) =
            ([T::zero(); STEP_CHUNK], |place: usize| &self.tables[place + offset..][..STEP_CHUNK]);
        for &place in &self.added {
            counts.iter_mut().zip(term(place)).for_each(|(count, sum)| *count = count.wrapping_add(sum));
        }
        for &place in &self.taken {
            counts.iter_mut().zip(term(place)).for_each(|(count, sum)| *count = count.wrapping_sub(sum));
        }
        for (place, factor) in &self.multiplied {
            let terms = counts.iter_mut().zip(term(*place));
            terms.for_each(|(count, sum)| *count = count.wrapping_add(&sum.wrapping_mul(factor)));
        }
        counts
    }

    #[inline(always)]
    fn decide(&self, from: &[u8], to: &mut [u8], columns: Range<usize>, odd: bool) {
        let (stride, last) = (self.width + 2 * self.range, self.last_state);
        for (y, row) in to.chunks_mut(self.width).enumerate() {
            let chunks = (0..).step_by(STEP_CHUNK).zip(row.as_chunks_mut::<STEP_CHUNK>().0);
            for (x, next) in chunks.filter(|(x, _)| *x < columns.end && columns.start < x + STEP_CHUNK) {
                let counts = self.counts(y * stride + x);
                let states = &from[(y + self.range) * stride + self.range + x..][..STEP_CHUNK];
                for (next, &state) in next.iter_mut().zip(states) {
                    *next = if (state == 0) | (state == last) { 0 } else { state.wrapping_add(1) };
                }
                for (from_state, runs) in (0..).zip(&self.runs[usize::from(odd)]) {
                    for CountRun { first, more } in runs {
                        for ((next, &state), count) in next.iter_mut().zip(states).zip(&counts) {
                            let lives = (state == from_state) & (count.wrapping_sub(first) <= *more);
                            *next = if lives { 1 } else { *next };
                        }
                    }
                }
            }
        }
    }
}

/// Writes the running sum of `values`, without any entry waiting for the one before: each is the entry a chunk back and
/// the eight sums of eight since. All three lists begin with a chunk of zeros. No value is above 15, so no byte
/// overflows.
#[inline(always)]
fn sum_along<T: WrappingCount>(values: &[u8], eights: &mut [u8], sums: &mut [T]) {
    for start in (SUM_CHUNK..values.len()).step_by(SUM_CHUNK) {
        let (terms, mut block) = (&values[start - 7..start + SUM_CHUNK], [0u8; SUM_CHUNK]);
        for back in 0..8 {
            block
                .iter_mut()
                .zip(&terms[back..][..SUM_CHUNK])
                .for_each(|(sum, term)| *sum = sum.wrapping_add(*term));
        }
        eights[start..][..SUM_CHUNK].copy_from_slice(&block);
    }
    let mut block = [T::zero(); SUM_CHUNK];
    for start in (SUM_CHUNK..values.len()).step_by(SUM_CHUNK) {
        let terms = &eights[start - 56..start + SUM_CHUNK];
        for back in 0..8 {
            let terms = block.iter_mut().zip(&terms[8 * back..][..SUM_CHUNK]);
            terms.for_each(|(sum, &term)| *sum = sum.wrapping_add(&term.into()));
        }
        sums[start..][..SUM_CHUNK].copy_from_slice(&block);
    }
}

impl<T: WrappingCount> RangeKernel for RunningSums<T> {
    fn step(&mut self, from: &[u8], to: &mut [u8], odd: bool) {
        self.tables.resize((1 + self.steps.len()) * self.table_length, T::zero());
        self.row_work.iter_mut().for_each(|list| list.resize(SUM_CHUNK + self.table_length - self.lead, 0));
        self.vectors.run(
            #[inline(always)]
            || {
                to.fill(0);
                let Some([columns, rows]) = self.reached(from, to.len() / self.width) else { return };
                let stride = self.width + 2 * self.range;
                let from = &from[rows.start * stride..(rows.end + 2 * self.range) * stride];
                self.fill_tables(from);
                self.decide(from, &mut to[rows.start * self.width..rows.end * self.width], columns, odd);
            },
        );
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn bytes(&self) -> usize {
        ((1 + self.steps.len()) * size_of::<T>() + self.row_work.len()) * self.table_length
    }
}
