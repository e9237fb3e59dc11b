//! From the rows of a table to a tree.
//!
//! The tree looks at the cell and then at one neighbour after another. All that it has to remember is what is left of
//! the rows that still match, in their order. Where the neighbours may come in any order, what is left of a row is the
//! conditions that no neighbour has met yet, so the orders are never listed.

use std::rc::Rc;

use hashbrown::HashMap;

use super::MIDDLE;
use super::symmetry::Symmetry;
use super::tree::{Matches, Tree};
use crate::base::limits::{TABLE_ROWS, TABLE_STEPS};
use crate::base::numbers::hash_entry_bytes;
use crate::base::text::grouped;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// A bit for each state.
type States = [u64; 4];

/// Looking something up costs as much as this many steps, which are also the words of memory that it may take.
const STEPS_PER_LOOKUP: usize = 24;

/// What a rest takes in its level, and in the lists that a walk keeps of it.
const REST_BYTES: usize = size_of::<Rest>() + hash_entry_bytes::<(Rest, u32)>() + 80;

/// What is left of a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest {
    /// The numbers of the sets of states that its remaining cells must be in. The first `length` count.
    sets: [u32; 9],
    length: u8,
    is_in_any_order: bool,
    output: u8,
}

/// The rests of one level, each once.
#[derive(Default)]
struct Level {
    rests: Vec<Rest>,
    numbers: HashMap<Rest, u32>,
}

impl Level {
    fn number_of(&mut self, rest: Rest) -> u32 {
        *self.numbers.entry(rest).or_insert_with(|| {
            self.rests.push(rest);
            self.rests.len() as u32 - 1
        })
    }
}

#[derive(Default)]
pub struct Matcher {
    sets: Vec<States>,
    set_numbers: HashMap<States, u32>,
    rows: Level,
    added: usize,
    memory: Allowance,
}

impl Rest {
    /// For each way to go on, the set that the next cell must be in and what is then left.
    fn continuations(self, is_first: bool) -> impl Iterator<Item = (u32, Self)> {
        let choices = if self.is_in_any_order && !is_first { usize::from(self.length) } else { 1 };
        (0..choices).filter(move |&at| at == 0 || self.sets[at] != self.sets[at - 1]).map(move |at| {
            let mut rest = Self { length: self.length - 1, ..self };
            rest.sets.copy_within(at + 1.., at);
            rest.sets[8] = 0;
            (self.sets[at], rest)
        })
    }
}

impl Matcher {
    pub fn new(memory: Allowance) -> Self {
        Self { memory, ..Self::default() }
    }

    pub fn check_room_for(&self, rows: usize) -> Result<()> {
        if self.added.saturating_add(rows) <= TABLE_ROWS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the table is too large: with repeated variables and symmetries it stands for over {} rows",
            grouped(TABLE_ROWS)
        )))
    }

    fn set_of(&mut self, states: &[u8]) -> u32 {
        let mut set = States::default();
        states.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        *self.set_numbers.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as u32 - 1
        })
    }

    /// Adds a row, which counts only where no earlier one matches.
    pub fn add(&mut self, inputs: &[Rc<[u8]>], output: u8, symmetry: &Symmetry) -> Result<()> {
        let mut row = Rest { sets: [0; 9], length: inputs.len() as u8, is_in_any_order: false, output };
        row.sets.iter_mut().zip(inputs).for_each(|(set, states)| *set = self.set_of(states));
        let Symmetry::Images(images) = symmetry else {
            row.sets[1..inputs.len()].sort_unstable();
            return self.add_image(Rest { is_in_any_order: true, ..row });
        };
        images.iter().try_for_each(|sources| {
            let mut image = row;
            image.sets[1..].iter_mut().zip(sources).for_each(|(set, &source)| *set = row.sets[1 + source]);
            self.add_image(image)
        })
    }

    fn add_image(&mut self, row: Rest) -> Result<()> {
        self.check_room_for(1)?;
        self.added += 1;
        self.rows.number_of(row);
        self.memory.less(self.rows.rests.len() * REST_BYTES).map(drop)
    }

    /// `neighbours` are their places among the nine cells.
    pub fn into_tree(mut self, states: usize, neighbours: &[usize]) -> Result<Tree> {
        let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
        let any = self.set_of(&all);
        // A cell that no row matches stays as it is.
        for &state in &all {
            let mut sets = [0; 9];
            sets[..=neighbours.len()].fill(any);
            sets[0] = self.set_of(&[state]);
            self.rows.number_of(Rest {
                sets,
                length: neighbours.len() as u8 + 1,
                is_in_any_order: false,
                output: state,
            });
        }
        let start = (0, (0..self.rows.rests.len() as u32).collect());
        // The walk and the tree each get half of the memory.
        let memory = self.memory.shared_among(2);
        let mut walk = Walk { sets: self.sets, any, next: self.rows, memory, ..Walk::default() };
        let see = |(_, matching): &Matches, level: usize, state: u8| walk.see(matching, level, state);
        Tree::from_matches(states, &[&[MIDDLE], neighbours].concat(), start, see, memory)
    }
}

/// The way down the levels of the tree.
#[derive(Default)]
struct Walk {
    sets: Vec<States>,
    /// The set of all states.
    any: u32,
    levels_begun: usize,
    /// For each rest of this level, its continuations.
    continuations: Vec<Vec<(u32, u32)>>,
    next: Level,
    /// For each rest of the next level: its output, whether it matches whatever comes, and the step that last met it.
    facts: Vec<(u8, bool, usize)>,
    steps: usize,
    memory: Allowance,
}

impl Walk {
    fn take_steps(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps <= TABLE_STEPS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the table is too large: making its tree takes over {} steps",
            grouped(TABLE_STEPS)
        )))
    }

    fn begin_level(&mut self) -> Result<()> {
        self.continuations.clear();
        let rests = std::mem::take(&mut self.next).rests;
        let memory = self.memory.less(size_of_val(rests.as_slice()))?;
        for rest in rests {
            let ways = rest
                .continuations(self.levels_begun == 0)
                .map(|(set, rest)| (set, self.next.number_of(rest)));
            let ways: Vec<_> = ways.collect();
            self.take_steps(ways.len() * STEPS_PER_LOOKUP * 2)?;
            self.continuations.push(ways);
            memory.less(self.next.rests.len() * REST_BYTES)?;
        }
        let is_sure = |rest: &Rest| rest.sets[..rest.length.into()].iter().all(|&set| set == self.any);
        self.facts = self.next.rests.iter().map(|rest| (rest.output, is_sure(rest), 0)).collect();
        self.levels_begun += 1;
        Ok(())
    }

    /// What still matches after one more cell, behind the output of the first of those.
    fn see(&mut self, matching: &[u32], level: usize, state: u8) -> Result<Matches> {
        if level == self.levels_begun {
            self.begin_level()?;
        }
        self.take_steps(matching.len() + STEPS_PER_LOOKUP / 2)?;
        let mut left: Vec<u32> = Vec::new();
        for &(set, rest) in matching.iter().flat_map(|&rest| &self.continuations[rest as usize]) {
            let (output, is_sure, met_at) = self.facts[rest as usize];
            if self.sets[set as usize][usize::from(state / 64)] >> (state % 64) & 1 == 0
                || met_at == self.steps
            {
                continue;
            }
            self.facts[rest as usize].2 = self.steps;
            // Nothing after it can count, nor can what leads up to it with the same output.
            while is_sure && left.last().is_some_and(|&last| self.facts[last as usize].0 == output) {
                left.pop();
            }
            left.push(rest);
            if is_sure {
                break;
            }
        }
        self.take_steps(left.len())?;
        let output = |rest: &u32| self.facts[*rest as usize].0;
        left.chunk_by_mut(|a, b| output(a) == output(b)).for_each(<[u32]>::sort_unstable);
        Ok((output(&left[0]), left))
    }
}
