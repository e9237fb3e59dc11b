//! Patterns as sets.

use std::sync::Arc;

use super::{Cells, Pattern};
use crate::format::Document;
use crate::moment::Moment;
use crate::rule::spell_with_grid;
use crate::{Error, Result};

/// The cells of two patterns, sorted by [`Pattern::compare`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// Those of the first, where the second has none.
    pub only_in_first: Pattern,
    /// Those of the second, where the first has none.
    pub only_in_second: Pattern,
    /// Those of the first, where the second has one in another state.
    pub in_other_states: Pattern,
    /// Those that they share.
    pub in_both: Pattern,
}

impl Pattern {
    /// The cells of both. Where both have one, it is in the state that `other` gives it.
    ///
    /// The two must have one rule, though one may have it as History or Super, and one may be on the plane if the other is
    /// on a board. The result has no name, and starts again at generation 0 unless theirs are the same.
    ///
    /// # Errors
    /// If their rules or boards differ otherwise, a cell lies off the board, or they are over 2^1023 cells apart.
    pub fn union(&self, other: &Self) -> Result<Self> {
        self.all_cells().check_reach(other.all_cells())?;
        self.combined(other, Cells::union)
    }

    /// Its cells at the places where `other` has one too.
    ///
    /// # Errors
    /// If their rules or boards differ, as for [`union`](Self::union).
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::intersection)
    }

    /// Its cells at the places where `other` has none.
    ///
    /// # Errors
    /// If their rules or boards differ, as for [`union`](Self::union).
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.combined(other, Cells::difference)
    }

    /// The cells of each at the places where the other has none.
    ///
    /// # Errors
    /// As for [`union`](Self::union).
    pub fn exclusive_or(&self, other: &Self) -> Result<Self> {
        self.all_cells().check_reach(other.all_cells())?;
        self.combined(other, |a, b| a.difference(b).union(&b.difference(a)))
    }

    /// How its cells differ from those of `other`, whatever their rules.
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
            [rule.clone(), rule.unmarked()].contains(&it.rule)
                && (it.topology.is_plane() || it.topology == topology)
        };
        if !agrees(a) || !agrees(b) {
            let [a, b] = [a, b].map(|it| spell_with_grid(&it.rule, &it.topology));
            return Err(Error::invalid(format!(
                "the rules differ, {a} and {b}; give both the same rule first"
            )));
        }
        if rule.strobes() && a.generation.bit(0) != b.generation.bit(0) {
            return Err(Error::invalid(format!(
                "in {rule} the background flashes, so an odd generation cannot be combined with an even one"
            )));
        }
        let pattern = operation(&a.cells, &b.cells);
        if !topology.holds(&pattern) {
            // The error is to speak of the one that is at fault.
            topology.check_fit(&a.cells).and(topology.check_fit(&b.cells))?;
        }
        let (mut inputs, more) = (self.document.inputs.clone(), &other.document.inputs);
        inputs.extend(
            more.iter().filter(|it| !self.document.inputs.iter().any(|own| Arc::ptr_eq(own, it))).cloned(),
        );
        let result = Self::of(Document {
            inputs,
            ..Document::untitled(Moment { cells: pattern, rule: rule.clone(), topology, ..a.clone() })
        });
        Ok(if a.generation == b.generation { result } else { result.restart() })
    }
}
