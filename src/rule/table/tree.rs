//! A rule as a decision tree: each level looks at one cell, and equal branches are shared.

use hashbrown::HashMap;

use super::check_limit;
use crate::Result;
use crate::base::limits::TREE_BRANCHES;
use crate::base::numbers::hash_entry_bytes;
use crate::base::sorting;
use crate::work::allowance::Allowance;

/// The rows of a table that still match the cells seen so far.
#[derive(PartialEq, Eq, Hash)]
pub struct MatchingRows {
    /// The output of the first of the rows.
    pub output: u8,
    pub numbers: Vec<u32>,
}

/// A rule of range 1 as a decision tree, which looks at one cell on each level and ends in the next state.
pub struct DecisionTree {
    pub(super) states: usize,
    /// The cell that each level looks at, by its place among the nine in reading order.
    pub order: Vec<usize>,
    /// For each node and each state, the index in this list at which the next node starts. At the last level an entry
    /// is the next state instead.
    pub branches: Vec<u32>,
    /// The index in `branches` at which the first level's node starts.
    pub root: u32,
}

pub fn check_size(branches: usize) -> Result<()> {
    check_limit(branches, TREE_BRANCHES, "the rule is too large: its tree has", "branches")
}

impl DecisionTree {
    /// Builds the tree of a table that takes in one cell after another.
    ///
    /// `narrow` is given the rows that match so far, the level and the next cell's state, and returns those that still
    /// do.
    pub fn from_matches(
        states: usize,
        order: &[usize],
        start: MatchingRows,
        mut narrow: impl FnMut(&MatchingRows, usize, u8) -> Result<MatchingRows>,
        memory: Allowance,
    ) -> Result<Self> {
        let bytes =
            |rows: &MatchingRows| hash_entry_bytes::<(MatchingRows, u32)>() + 4 * rows.numbers.capacity();
        let (mut held, mut size) = (bytes(&start), 0);
        let (mut levels, mut nodes) = (Vec::new(), vec![start]);
        for level in 0..order.len() {
            size += nodes.len() * states;
            check_size(size)?;
            let (mut numbers, mut branches) = (HashMap::new(), Vec::new());
            for node in nodes {
                for state in 0..states {
                    let (next, new) = (narrow(&node, level, state as u8)?, numbers.len() as u32);
                    branches.push(if level + 1 == order.len() {
                        next.output.into()
                    } else {
                        let next_bytes = bytes(&next);
                        *numbers.entry(next).or_insert_with(|| {
                            held += next_bytes;
                            new
                        })
                    });
                }
                held -= bytes(&node);
                check_size(size + numbers.len() * states)?;
                // Each branch is held twice in the end.
                memory.less(held + 2 * size * size_of::<u32>())?;
            }
            let mut numbered: Vec<_> = numbers.into_iter().collect();
            sorting::sort_by_key(&mut numbered, |(_, number)| *number);
            nodes = numbered.into_iter().map(|(node, _)| node).collect();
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
        Ok(Self { states, order: order.into(), branches: all, root: starts[0] })
    }

    /// The next state of the middle one of nine cells, in reading order.
    #[inline]
    pub fn next(&self, square: [u8; 9]) -> u8 {
        let branch = |node: u32, &place: &usize| self.branches[node as usize + usize::from(square[place])];
        self.order.iter().fold(self.root, branch) as u8
    }
}
