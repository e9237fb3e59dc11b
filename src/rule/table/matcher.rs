//! Turning the rows of a rule table into a decision tree, or into masks if the tree would take too long to make.
//!
//! The tree looks at the cell and then at one neighbour after another. All that it has to remember is what is left of
//! the rows that still match, in their order. Where the neighbours may come in any order, what is left of a row is the
//! conditions that no neighbour has met yet, so the orders are never listed.

use std::hash::Hash;
use std::rc::Rc;

use hashbrown::HashMap;

use super::lookup::TableLookup;
use super::row_masks::{OrderedRow, RowMasks};
use super::symmetry::RowSymmetry;
use super::tree::{DecisionTree, MatchingRows};
use super::{MIDDLE, StateSet, check_limit, has_state};
use crate::base::limits::{MASKED_ROWS, TABLE_ROWS, TABLE_STEPS};
use crate::base::numbers::hash_entry_bytes;
use crate::work::allowance::Allowance;
use crate::{ErrorKind, Result};

/// A table of up to this many rows runs well enough as masks, so its tree is given up after [`QUICK_STEPS`].
const FEW_ROWS: usize = 1 << 12;
const QUICK_STEPS: usize = 1 << 25;

/// The steps that one lookup is charged, which are also the words of memory that it may take.
const STEPS_PER_LOOKUP: usize = 24;

/// The bytes that a [`RowRemainder`] takes in its level, and in the lists that a walk keeps of it.
const REMAINDER_BYTES: usize = size_of::<RowRemainder>() + hash_entry_bytes::<(RowRemainder, u32)>() + 80;

/// What is left of a row once some cells have matched it: the conditions on the other cells, and the output.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct RowRemainder {
    /// The numbers of the sets of states that the remaining cells must be in. The first `length` count.
    sets: [u32; 9],
    length: u8,
    is_in_any_order: bool,
    output: u8,
}

/// A list that has each item once, and numbers the items in the order in which they came.
#[derive(Clone, Default)]
struct NumberedSet<T> {
    items: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T: Copy + Eq + Hash> NumberedSet<T> {
    /// Returns the number of an item, which is added if it is new.
    fn number_of(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

/// A collector of a table's rows, which then makes the decision tree that matches them in order.
#[derive(Clone, Default)]
pub struct RowMatcher {
    sets: NumberedSet<StateSet>,
    rows: NumberedSet<RowRemainder>,
    /// The number of rows that have been added, repeats included.
    added: usize,
    memory: Allowance,
}

impl RowRemainder {
    /// Returns, for each way in which the next cell can match, the set that it must be in and what is then left of the
    /// row.
    fn continuations(self, is_first: bool) -> impl Iterator<Item = (u32, Self)> {
        let choices = if self.is_in_any_order && !is_first { usize::from(self.length) } else { 1 };
        (0..choices).filter(move |&at| at == 0 || self.sets[at] != self.sets[at - 1]).map(move |at| {
            let mut remainder = Self { length: self.length - 1, ..self };
            remainder.sets.copy_within(at + 1.., at);
            remainder.sets[8] = 0;
            (self.sets[at], remainder)
        })
    }
}

impl RowMatcher {
    pub fn new(memory: Allowance) -> Self {
        Self { memory, ..Self::default() }
    }

    pub fn check_room_for(&self, rows: usize) -> Result<()> {
        let fault = "the table is too large: with repeated variables and symmetries it stands for";
        check_limit(self.added.saturating_add(rows), TABLE_ROWS, fault, "rows")
    }

    /// Returns the number of the set of these states.
    fn set_of(&mut self, states: &[u8]) -> u32 {
        let mut set = StateSet::default();
        states.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        self.sets.number_of(set)
    }

    /// Adds a row, which counts only where no earlier one matches.
    pub fn add(&mut self, inputs: &[Rc<[u8]>], output: u8, symmetry: &RowSymmetry) -> Result<()> {
        let mut row =
            RowRemainder { sets: [0; 9], length: inputs.len() as u8, is_in_any_order: false, output };
        row.sets.iter_mut().zip(inputs).for_each(|(set, states)| *set = self.set_of(states));
        let RowSymmetry::Images(images) = symmetry else {
            row.sets[1..inputs.len()].sort_unstable();
            return self.add_image(RowRemainder { is_in_any_order: true, ..row });
        };
        images.iter().try_for_each(|sources| {
            let mut image = row;
            image.sets[1..].iter_mut().zip(sources).for_each(|(set, &source)| *set = row.sets[1 + source]);
            self.add_image(image)
        })
    }

    fn add_image(&mut self, row: RowRemainder) -> Result<()> {
        self.check_room_for(1)?;
        self.added += 1;
        self.rows.number_of(row);
        self.memory.less(self.rows.items.len() * REMAINDER_BYTES).map(drop)
    }

    /// Makes the tree, or else the masks. `neighbours` has the place of each of a row's neighbours among the nine cells.
    pub fn finish(self, states: usize, neighbours: &[usize]) -> Result<TableLookup> {
        let order = [&[MIDDLE], neighbours].concat();
        let most_steps = if self.ordered_rows(FEW_ROWS).is_some() { QUICK_STEPS } else { TABLE_STEPS };
        match self.clone().into_tree(states, &order, most_steps) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                let rows =
                    self.ordered_rows(MASKED_ROWS.min(self.memory.left() / REMAINDER_BYTES)).ok_or(error)?;
                RowMasks::new(states, &order, &rows, self.memory).map(TableLookup::Rows)
            }
            outcome => outcome.map(TableLookup::Tree),
        }
    }

    /// Lists the rows with each order of their neighbours written out, unless that makes more than `most`.
    fn ordered_rows(&self, most: usize) -> Option<Vec<OrderedRow<'_>>> {
        let mut rows = Vec::new();
        let mut open = Vec::from_iter(self.rows.items.iter().rev().map(|&row| (Vec::new(), row)));
        while let Some((inputs, remainder)) = open.pop().filter(|_| rows.len() <= most) {
            if remainder.length == 0 {
                rows.push(OrderedRow { inputs, output: remainder.output });
                continue;
            }
            for (set, rest) in remainder.continuations(inputs.is_empty()) {
                open.push(([inputs.as_slice(), &[&self.sets.items[set as usize]]].concat(), rest));
            }
        }
        (rows.len() <= most).then_some(rows)
    }

    /// Makes the tree that looks at the cells in this order.
    fn into_tree(mut self, states: usize, order: &[usize], most_steps: usize) -> Result<DecisionTree> {
        let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
        let any = self.set_of(&all);
        // A cell that no row matches stays as it is.
        for &state in &all {
            let mut sets = [0; 9];
            sets[..order.len()].fill(any);
            sets[0] = self.set_of(&[state]);
            let length = order.len() as u8;
            self.rows.number_of(RowRemainder { sets, length, is_in_any_order: false, output: state });
        }
        let start = MatchingRows { output: 0, numbers: (0..self.rows.items.len() as u32).collect() };
        // The walk and the tree each get half of the memory.
        let memory = self.memory.shared_among(2);
        let mut walk = LevelWalk {
            sets: self.sets.items,
            any,
            next: self.rows,
            most_steps,
            memory,
            ..LevelWalk::default()
        };
        let narrow = |rows: &MatchingRows, level: usize, state: u8| walk.narrow(&rows.numbers, level, state);
        DecisionTree::from_matches(states, order, start, narrow, memory)
    }
}

/// What the walk needs to know of a [`RowRemainder`] of the next level.
#[derive(Clone, Copy)]
struct RemainderFacts {
    output: u8,
    matches_anything: bool,
    /// The count of steps at which the walk last met the remainder, so that no list gets it twice.
    met_at: usize,
}

/// The state of the walk down the tree's levels, which works out the rows that still match at each node.
#[derive(Default)]
struct LevelWalk {
    sets: Vec<StateSet>,
    /// The number of the set of all states.
    any: u32,
    levels_begun: usize,
    /// The continuations of each remainder of this level, as the numbers of a set and of a remainder in `next`.
    continuations: Vec<Vec<(u32, u32)>>,
    /// The remainders of the next level.
    next: NumberedSet<RowRemainder>,
    facts: Vec<RemainderFacts>,
    steps: usize,
    most_steps: usize,
    memory: Allowance,
}

impl LevelWalk {
    fn take_steps(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        check_limit(self.steps, self.most_steps, "the table is too large: making its tree takes", "steps")
    }

    fn begin_level(&mut self) -> Result<()> {
        self.continuations.clear();
        let remainders = std::mem::take(&mut self.next).items;
        let memory = self.memory.less(size_of_val(remainders.as_slice()))?;
        for remainder in remainders {
            let ways = remainder
                .continuations(self.levels_begun == 0)
                .map(|(set, remainder)| (set, self.next.number_of(remainder)));
            let ways: Vec<_> = ways.collect();
            self.take_steps(ways.len() * STEPS_PER_LOOKUP * 2)?;
            self.continuations.push(ways);
            memory.less(self.next.items.len() * REMAINDER_BYTES)?;
        }
        let facts = |remainder: &RowRemainder| {
            let matches_anything =
                remainder.sets[..remainder.length.into()].iter().all(|&set| set == self.any);
            RemainderFacts { output: remainder.output, matches_anything, met_at: 0 }
        };
        self.facts = self.next.items.iter().map(facts).collect();
        self.levels_begun += 1;
        Ok(())
    }

    /// Returns the rows of `matching` that still match once the cell at this level is known to be in `state`.
    fn narrow(&mut self, matching: &[u32], level: usize, state: u8) -> Result<MatchingRows> {
        if level == self.levels_begun {
            self.begin_level()?;
        }
        self.take_steps(matching.len() + STEPS_PER_LOOKUP / 2)?;
        let mut left: Vec<u32> = Vec::new();
        for &(set, remainder) in matching.iter().flat_map(|&row| &self.continuations[row as usize]) {
            let RemainderFacts { output, matches_anything, met_at } = self.facts[remainder as usize];
            if !has_state(&self.sets[set as usize], state) || met_at == self.steps {
                continue;
            }
            self.facts[remainder as usize].met_at = self.steps;
            // No row can count after one that matches anything, nor can the rows just before it that have the same
            // output.
            let has_same_output = |row: &u32| self.facts[*row as usize].output == output;
            while matches_anything && left.last().is_some_and(has_same_output) {
                left.pop();
            }
            left.push(remainder);
            if matches_anything {
                break;
            }
        }
        self.take_steps(left.len())?;
        let output = |remainder: &u32| self.facts[*remainder as usize].output;
        left.chunk_by_mut(|a, b| output(a) == output(b)).for_each(<[u32]>::sort_unstable);
        Ok(MatchingRows { output: output(&left[0]), numbers: left })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::SplitMix64;
    use crate::rule::table::symmetry::Neighbourhood;

    #[test]
    fn masks_and_trees_give_the_same_states() {
        const STATES: u64 = 4;
        let mut random = SplitMix64(1);
        for (shape, symmetry) in [("Moore", "rotate8"), ("vonNeumann", "permute"), ("hexagonal", "none")] {
            let (around, mut matcher) = (Neighbourhood::named(shape).unwrap(), RowMatcher::default());
            for _ in 0..150 {
                let item = |bits: u64| {
                    (0..STATES as u8).filter(|state| (bits | bits >> 8) >> state & 1 == 1).collect()
                };
                let inputs = Vec::from_iter((0..=around.places.len()).map(|_| item(random.word())));
                matcher
                    .add(&inputs, (random.word() % STATES) as u8, &around.symmetry(symmetry).unwrap())
                    .unwrap();
            }
            let order = [&[MIDDLE], around.places].concat();
            let rows = matcher.ordered_rows(MASKED_ROWS).unwrap();
            let masks = RowMasks::new(STATES as usize, &order, &rows, Allowance::default()).unwrap();
            let tree = matcher.clone().into_tree(STATES as usize, &order, TABLE_STEPS).unwrap();
            for _ in 0..5000 {
                let square = std::array::from_fn(|_| (random.word() % STATES) as u8);
                assert_eq!(masks.next(square), tree.next(square), "{shape} {square:?}");
            }
        }
    }
}
