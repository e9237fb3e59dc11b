//! The kind of rule in which small objects can be studied as lists of cells.

use std::fmt;

use hashbrown::HashSet;

use super::{Orbit, Point, at_origin, step};
use crate::moment::Moment;
use crate::rule::{BitRule, Rule, Symmetry, WALL};
use crate::{Error, Result};

/// A rule that is known to have two states and range 1, from some generation on.
///
/// The marks of History and Super change nothing, so such rules stand for the rule under them. Where B0 makes the
/// background flash, even and odd generations follow different tables, and this type keeps track of which comes when.
#[derive(Clone, Copy, PartialEq)]
pub struct TwoStateRule {
    bits: BitRule,
    /// The tables that step the stored cells from the first generation, and from the one after it.
    tables: [BitRule; 2],
    symmetry: Symmetry,
    /// Whether the background flashes and the first generation is odd.
    starts_odd: bool,
}

impl TwoStateRule {
    /// Makes the rule of a table, from an even generation on.
    pub fn new(bits: BitRule) -> Self {
        Self { bits, tables: bits.phases(), symmetry: Symmetry::of(&bits), starts_odd: false }
    }

    /// Takes a rule from an even generation on, and fails unless it has two states and range 1. `purpose`, such as "a
    /// search", is the subject of a refusal.
    pub fn of_rule(rule: &Rule, purpose: &str) -> Result<Self> {
        rule.unmarked().bits().map(Self::new).ok_or_else(|| {
            let need =
                if rule.phases().is_some() { "that does not alternate" } else { "of two states and range 1" };
            Error::unsupported(format!(
                "{purpose} needs a rule {need}, unlike {}",
                Error::excerpt(&rule.to_string())
            ))
        })
    }

    /// Returns the rule that a moment's live cells follow from its generation on. Walls are refused, since they kill
    /// cells.
    pub fn of(moment: &Moment, purpose: &str) -> Result<Self> {
        if moment.rule.is_marked() && !moment.cells.in_state(WALL).is_empty() {
            return Err(Error::unsupported(format!(
                "{purpose} needs a pattern of two states, but this one has walls (state {WALL}), which kill the cells \
                 beside them"
            )));
        }
        let mut rule = Self::of_rule(&moment.rule, purpose)?;
        rule.starts_odd = moment.is_in_odd_phase();
        rule.tables.rotate_left(rule.starts_odd.into());
        Ok(rule)
    }

    /// Returns the same rule from an even generation on.
    pub fn even(self) -> Self {
        self.after(self.starts_odd.into())
    }

    /// Returns the same rule from the generation `elapsed` after the first, which may be one before it.
    pub fn after(self, elapsed: i64) -> Self {
        let tables = [*self.table_after(elapsed), *self.table_after(elapsed + 1)];
        Self { tables, starts_odd: self.is_odd_after(elapsed), ..self }
    }

    pub fn bits(&self) -> BitRule {
        self.bits
    }

    pub fn to_rule(self) -> Rule {
        Rule::from_bits(self.bits)
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The generations after which the background looks the same again: 2 if it flashes, and otherwise 1.
    pub fn background_period(&self) -> usize {
        1 + usize::from(self.tables[0] != self.tables[1])
    }

    /// Whether the background flashes and the generation `elapsed` after the first is odd.
    pub fn is_odd_after(&self, elapsed: i64) -> bool {
        self.background_period() == 2 && self.starts_odd != (elapsed % 2 != 0)
    }

    /// Returns the table that steps the stored cells of the generation `elapsed` after the first.
    pub fn table_after(&self, elapsed: i64) -> &BitRule {
        &self.tables[(elapsed & 1) as usize]
    }

    /// Steps the sorted cells of the generation `elapsed` after the first.
    pub fn step(&self, cells: &[Point], elapsed: i64) -> Vec<Point> {
        step(cells, self.table_after(elapsed))
    }

    /// Takes the cells of the first generation to an even one, which costs a step if the first is odd.
    pub fn to_even_phase(self, cells: Vec<Point>) -> Vec<Point> {
        if self.starts_odd { self.step(&cells, 0) } else { cells }
    }

    /// Runs the cells of the first generation alone until they repeat, for up to `longest` generations.
    pub fn orbit(&self, cells: &[Point], longest: usize) -> Option<Orbit> {
        self.orbit_counting(cells, longest, &mut 0)
    }

    /// Finds an [`orbit`](Self::orbit), and adds the cells that it steps to `work`.
    pub fn orbit_counting(&self, cells: &[Point], longest: usize, work: &mut usize) -> Option<Orbit> {
        Orbit::find_counting(cells, &self.tables, longest, work)
    }

    /// The phases of an orbit that have the same background as its first.
    pub fn phases_with_first_background<'a>(
        &self,
        orbit: &'a Orbit,
    ) -> impl Iterator<Item = &'a Vec<Point>> + use<'a> {
        orbit.phases.iter().step_by(self.background_period())
    }

    /// Returns an orbit as it is, and in each other orientation that is not merely another of its phases.
    pub fn orientations(&self, orbit: &Orbit) -> Vec<Orbit> {
        let mut seen = HashSet::new();
        let is_new = |orbit: &Orbit| {
            seen.insert(self.phases_with_first_background(orbit).map(|cells| at_origin(cells)).min())
        };
        self.symmetry.transforms().map(|turn| orbit.turned(turn)).filter(is_new).collect()
    }
}

impl fmt::Display for TwoStateRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_rule().fmt(f)
    }
}
