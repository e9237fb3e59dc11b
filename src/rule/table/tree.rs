//! A rule as a decision tree: each level looks at one cell, and equal branches are shared.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::limits::TREE_BRANCHES;
use crate::text::grouped;
use crate::{Error, Result};

pub struct Tree {
    states: usize,
    /// The cell that each level looks at, by its place among the nine in reading order.
    pub order: Vec<usize>,
    /// For each node and each state, where the next node starts. At the last level it is the next state.
    pub branches: Vec<u32>,
    pub root: u32,
}

pub fn check_size(branches: usize) -> Result<()> {
    if branches <= TREE_BRANCHES {
        return Ok(());
    }
    Err(Error::limit(format!("the rule is too large: its tree has over {} branches", grouped(TREE_BRANCHES))))
}

impl Tree {
    pub fn new(states: usize, order: &[usize], branches: Vec<u32>, root: u32) -> Self {
        Self { states, order: order.into(), branches, root }
    }

    /// Builds the tree of a rule that takes in one cell after another, and remembers only what it must of them.
    ///
    /// `see` is given what is remembered, the level and the next cell's state. `decide` gives the state at the end.
    pub fn from_memory<Memory: Eq + Hash>(
        states: usize,
        order: &[usize],
        start: Memory,
        mut see: impl FnMut(&Memory, usize, u8) -> Result<Memory>,
        decide: impl Fn(&Memory) -> u8,
    ) -> Result<Self> {
        let (mut levels, mut memories, mut size) = (Vec::new(), vec![start], 0);
        for level in 0..order.len() {
            size += memories.len() * states;
            check_size(size)?;
            let (mut numbers, mut branches) = (HashMap::new(), Vec::new());
            for memory in memories {
                for state in 0..states {
                    let (next, new) = (see(&memory, level, state as u8)?, numbers.len() as u32);
                    let is_last = level + 1 == order.len();
                    branches.push(if is_last {
                        decide(&next).into()
                    } else {
                        *numbers.entry(next).or_insert(new)
                    });
                }
                check_size(size + numbers.len() * states)?;
            }
            let mut numbered: Vec<_> = numbers.into_iter().collect();
            numbered.sort_unstable_by_key(|(_, number)| *number);
            memories = numbered.into_iter().map(|(memory, _)| memory).collect();
            levels.push(branches);
        }
        // From the last level up, nodes that came out alike become one.
        let (mut all, mut starts) = (Vec::new(), (0..states as u32).collect::<Vec<_>>());
        for mut branches in levels.into_iter().rev() {
            branches.iter_mut().for_each(|branch| *branch = starts[*branch as usize]);
            let mut known = HashMap::new();
            let add = |node| {
                *known.entry(node).or_insert_with(|| {
                    all.extend_from_slice(node);
                    (all.len() - states) as u32
                })
            };
            starts = branches.chunks(states).map(add).collect();
        }
        Ok(Self::new(states, order, all, starts[0]))
    }

    pub fn last_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    /// The next state of the middle one of nine cells, in reading order.
    #[inline]
    pub fn next(&self, square: [u8; 9]) -> u8 {
        let branch = |node: u32, &place: &usize| self.branches[node as usize + usize::from(square[place])];
        self.order.iter().fold(self.root, branch) as u8
    }
}
