//! The two forms in which a rule file's definition is kept for running.

use super::row_masks::RowMasks;
use super::tree::DecisionTree;

/// The means by which a rule file's next states are looked up.
pub enum TableLookup {
    Tree(DecisionTree),
    /// The rows of a table that is too wide for a tree. They are slower to run.
    Rows(RowMasks),
}

impl TableLookup {
    pub fn states(&self) -> usize {
        match self {
            Self::Tree(tree) => tree.states,
            Self::Rows(rows) => rows.states(),
        }
    }

    /// Returns the cells that the rule looks at, by their places among the nine in reading order.
    pub fn places(&self) -> &[usize] {
        match self {
            Self::Tree(tree) => &tree.order,
            Self::Rows(rows) => &rows.order,
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Tree(tree) => size_of_val(tree.branches.as_slice()),
            Self::Rows(rows) => rows.memory(),
        }
    }

    /// The next state of the middle one of nine cells, in reading order.
    #[inline]
    pub fn next(&self, square: [u8; 9]) -> u8 {
        match self {
            Self::Tree(tree) => tree.next(square),
            Self::Rows(rows) => rows.next(square),
        }
    }
}
