//! Joining and comparing patterns as sets of cells.

use std::sync::Arc;

use super::{Cells, Pattern};
use crate::format::Document;
use crate::moment::Moment;
use crate::{Error, Result};

/// The cells of two patterns, sorted by [`Pattern::compare`] into those that differ and those that do not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first pattern's cells at the places where the second has none.
    pub only_in_first: Pattern,
    /// The second pattern's cells at the places where the first has none.
    pub only_in_second: Pattern,
    /// The first pattern's cells at the places where the second has a cell in another state.
    pub in_other_states: Pattern,
    /// The cells that both patterns have, in the same state.
    pub in_both: Pattern,
}

impl Pattern {
    /// Returns the cells of both patterns. Where both have a cell, it is in the state that `other` gives it.
    ///
    /// The patterns must have the same rule, though one may have it as History or Super, and one may be on the plane if
    /// the other is on a board. The result has no name, and starts again at generation 0 unless both are at the same
    /// generation.
    ///
    /// # Errors
    /// Fails if the patterns' rules or boards differ in any other way, a cell lies off the board, or the patterns are
    /// over 2^1023 cells apart.
    pub fn union(&self, other: &Self) -> Result<Self> {
        self.all_cells().check_joinable(other.all_cells())?;
        self.combined(other, Cells::union)
    }

    /// Returns this pattern's cells at the places where `other` has a cell too.
    ///
    /// # Errors
    /// Fails if the patterns' rules or boards differ in a way that [`union`](Self::union) refuses.
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::intersection)
    }

    /// Returns this pattern's cells at the places where `other` has none.
    ///
    /// # Errors
    /// Fails if the patterns' rules or boards differ in a way that [`union`](Self::union) refuses.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::difference)
    }

    /// Returns the cells of each pattern at the places where the other has none.
    ///
    /// # Errors
    /// Fails as [`union`](Self::union) does.
    pub fn exclusive_or(&self, other: &Self) -> Result<Self> {
        self.all_cells().check_joinable(other.all_cells())?;
        self.combined(other, |a, b| a.difference(b).union(&b.difference(a)))
    }

    /// Says how this pattern's cells differ from those of `other`, whatever their rules.
    pub fn compare(&self, other: &Self) -> Comparison {
        let (own, theirs) = (self.all_cells(), other.all_cells());
        let common = own.intersection(theirs);
        let changed = common.changes(&theirs.intersection(own));
        Comparison {
            only_in_first: self.with_cells(own.difference(theirs)),
            only_in_second: other.with_cells(theirs.difference(own)),
            in_other_states: self.with_cells(common.intersection(&changed)),
            in_both: self.with_cells(common.difference(&changed)),
        }
    }

    fn combined(&self, other: &Self, operation: fn(&Cells, &Cells) -> Cells) -> Result<Self> {
        let (a, b) = (self.moment(), other.moment());
        let rule = if b.rule.unmarked() == a.rule { &b.rule } else { &a.rule };
        let topology = if a.topology.is_plane() { b.topology } else { a.topology };
        let agrees = |it: &Moment| {
            (it.rule == *rule || it.rule == rule.unmarked())
                && (it.topology.is_plane() || it.topology == topology)
        };
        if !agrees(a) || !agrees(b) {
            let [a, b] = [self, other].map(Self::rule_with_grid);
            return Err(Error::invalid(format!(
                "the rules differ, {a} and {b}; give both the same rule first"
            )));
        }
        if rule.strobes() && a.generation.bit(0) != b.generation.bit(0) {
            return Err(Error::invalid(format!(
                "in {rule} the background flashes, so an odd generation cannot be combined with an even one"
            )));
        }
        let cells = operation(&a.cells, &b.cells);
        if !topology.holds(&cells) {
            // Each pattern is checked alone, so that the error describes the one that does not fit.
            topology.check_fit(&a.cells).and(topology.check_fit(&b.cells))?;
        }
        let (mut inputs, more) = (self.document.inputs.clone(), &other.document.inputs);
        inputs.extend(
            more.iter().filter(|it| !self.document.inputs.iter().any(|own| Arc::ptr_eq(own, it))).cloned(),
        );
        let result = Self::of(Document {
            inputs,
            ..Document::untitled(Moment { cells, rule: rule.clone(), topology, ..a.clone() })
        });
        Ok(if a.generation == b.generation { result } else { result.restart() })
    }
}
