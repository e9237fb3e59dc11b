//! Rules of every family, and the notations that spell them.
//!
//! Each notation is a file that offers `parse` and `spell`, and is tried in [`notations`]. What a rule does to a cell
//! is in [`transition`].

mod alternating;
mod bits;
mod counts;
mod forum_names;
mod generations;
mod hensel;
mod hexagonal;
mod investigator;
mod legend;
mod letters;
mod map;
mod markers;
mod names;
mod notations;
mod range;
mod refusal;
mod sources;
mod string;
mod symmetry;
mod table;
mod totalistic;
mod transition;
mod two_states;
mod wolfram;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use bits::BitRule;
pub(crate) use markers::{Markers, TRAIL, WALL};
pub(crate) use names::{NAMED, is_forum_name};
pub(crate) use range::RangeRule;
pub(crate) use sources::RuleSources;
pub(crate) use string::RuleString;
pub(crate) use symmetry::Symmetry;
pub(crate) use table::{DecisionTree, RULE_EXTENSIONS, RuleFile, TableLookup, TableRule};
pub(crate) use transition::Transition;

use crate::cells::Cells;
use crate::topology::Topology;
use crate::{Error, Result};

/// The bit of a neighbourhood that holds the cell itself.
pub const CENTRE: u16 = 1 << 4;
const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;
/// The neighbourhood with all nine cells live.
const FULL: u16 = 511;
/// The six neighbours of a hexagonal cell.
const HEXAGONAL: u16 = NW | N | W | E | S | SE;

/// The usual, von Neumann and hexagonal neighbourhoods, each as its suffix and the cells that it counts.
const NEIGHBOURHOODS: [(&str, u16); 3] = [("", FULL ^ CENTRE), ("V", N | W | E | S), ("H", HEXAGONAL)];

const MOST_STATES: usize = 256;

/// A rule, which decides a cell's next state from its own state and those of its neighbours.
///
/// Two spellings of one rule are equal, and print alike. Clones share any table, which is freed with the last of them.
///
/// ```
/// let rule: gol::Rule = "HighLife".parse()?;
/// assert_eq!(rule, "23/36".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("Brian's Brain".parse::<gol::Rule>()?.states(), 3);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(Family);

/// The kind of a [`Rule`], with what defines a rule of that kind.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoStates(BitRule),
    /// A two-state rule with the further states of History or Super.
    Marked(BitRule, Markers),
    /// A Generations rule: its births and survivals, which have no B0, and its last state, from 2 up.
    Generations(BitRule, u8),
    /// Two-state or Generations rules that take turns: their tables for the steps from even and from odd generations,
    /// which differ and have no B0, and their last state.
    Alternating([BitRule; 2], u8),
    /// A two-state rule, whose background does not flash, with the further states of Investigator.
    Investigator(BitRule),
    /// A Larger than Life rule.
    Range(Arc<RangeRule>),
    /// A rule from a `.rule` file.
    Table(Arc<TableRule>),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(Family::TwoStates(BitRule::LIFE));

    pub(crate) fn from_bits(bits: BitRule) -> Self {
        Self(Family::TwoStates(bits))
    }

    /// How many states a cell can be in, state 0 included: from 2 to 256.
    pub fn states(&self) -> usize {
        usize::from(self.last_state()) + 1
    }

    pub(crate) fn last_state(&self) -> u8 {
        match &self.0 {
            Family::TwoStates(_) => 1,
            Family::Marked(_, markers) => markers.last_state(),
            Family::Generations(_, last) | Family::Alternating(_, last) => *last,
            Family::Investigator(_) => investigator::LAST_STATE,
            Family::Range(rule) => rule.last_state,
            Family::Table(rule) => (rule.lookup.states() - 1) as u8,
        }
    }

    /// Returns the most trees that [`Cells`] in this rule's states have: the root, and the planes.
    pub(crate) fn tree_count(&self) -> usize {
        1 + crate::cells::planes_for(self.last_state())
    }

    /// Returns the bytes that the rule's clones share.
    pub(crate) fn memory(&self) -> usize {
        match &self.0 {
            Family::Range(rule) => rule.weights.len(),
            Family::Table(rule) => rule.memory(),
            _ => 0,
        }
    }

    pub(crate) fn family(&self) -> &Family {
        &self.0
    }

    /// Returns the table that defines the whole rule, if the rule has two states and range 1.
    pub(crate) fn bits(&self) -> Option<BitRule> {
        match &self.0 {
            Family::TwoStates(bits) => Some(*bits),
            Family::Marked(..)
            | Family::Generations(..)
            | Family::Alternating(..)
            | Family::Investigator(_) => None,
            Family::Range(rule) => rule.bits,
            Family::Table(rule) => rule.bits,
        }
    }

    /// Returns the tables that step the stored cells from an even and from an odd generation, if the rule has two states
    /// and range 1.
    pub(crate) fn phases(&self) -> Option<[BitRule; 2]> {
        if let Family::Alternating(tables, 1) = self.0 {
            Some(tables)
        } else {
            self.bits().map(|bits| bits.phases())
        }
    }

    /// Whether the rule's cells are hexagons, whose neighbours are all but those to the north-east and south-west.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::Range(rule) => ["H", ",NA", ",N3"].iter().any(|shape| rule.spelling.ends_with(shape)),
            Family::Table(rule) => rule.lookup.places().len() == 7,
            Family::Alternating(tables, _) => tables.iter().all(|bits| bits.neighbours() == HEXAGONAL),
            _ => self.base().is_some_and(|bits| bits.neighbours() == HEXAGONAL),
        }
    }

    /// Returns the table by which cells are born and survive, if the rule is built on one.
    pub(crate) fn base(&self) -> Option<BitRule> {
        match self.0 {
            Family::Marked(bits, _) | Family::Generations(bits, _) | Family::Investigator(bits) => Some(bits),
            _ => self.bits(),
        }
    }

    /// How far away a neighbour can be.
    pub(crate) fn range(&self) -> usize {
        if let Family::Range(rule) = &self.0 { rule.range } else { 1 }
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn strobes(&self) -> bool {
        match &self.0 {
            Family::Range(rule) => rule.strobes(),
            Family::Alternating(..) => true,
            _ => self.base().is_some_and(|bits| bits.strobes()),
        }
    }

    /// Whether the background looks the same again after this many generations, as it must for anything to repeat.
    pub(crate) fn allows_period(&self, period: u64) -> bool {
        period.is_multiple_of(2) || !self.strobes()
    }

    /// Whether the stored cells of a generation are the dead ones, as they can be with B0.
    pub(crate) fn is_inverted(&self, is_odd: bool) -> bool {
        match &self.0 {
            Family::Range(rule) => rule.has_b0 && (is_odd || !rule.strobes()),
            _ => self.base().is_some_and(|bits| bits.is_inverted(is_odd)),
        }
    }

    /// Whether the rule is History or Super, in which only the odd states are live.
    pub(crate) fn is_marked(&self) -> bool {
        matches!(self.0, Family::Marked(..))
    }

    /// Returns the two-state rule under History or Super, and any other rule as it is.
    pub(crate) fn unmarked(&self) -> Self {
        if let Family::Marked(bits, _) = self.0 { Self::from_bits(bits) } else { self.clone() }
    }

    pub(crate) fn is_live(&self, state: u8) -> bool {
        if self.is_marked() { state % 2 == 1 } else { state > 0 }
    }

    /// The places of the cells that count as alive.
    pub(crate) fn live_cells(&self, cells: &Cells) -> Cells {
        if self.is_marked() { cells.in_odd_states() } else { cells.occupied() }
    }

    /// Returns how many of the states from 1 up a random fill is made of. Only a rule table is filled with them all,
    /// since elsewhere the higher states are only marks or ages.
    pub(crate) fn random_states(&self) -> u8 {
        if matches!(self.0, Family::Table(_)) { self.last_state() } else { 1 }
    }

    /// Returns the text of the rule's `.rule` file, unless gol knows the rule without one.
    pub(crate) fn file_text(&self) -> Option<&str> {
        if let Family::Table(rule) = &self.0 { rule.file_text() } else { None }
    }

    /// Converts cells of the rule `from` to this rule's states. Also says whether any cells were lost that were more
    /// than marks.
    pub(crate) fn convert_cells(&self, cells: &Cells, from: &Self) -> (Cells, bool) {
        if from.is_marked() && !self.is_marked() {
            return (cells.in_odd_states(), false);
        }
        let unknown = cells.above_state(self.last_state());
        if unknown.is_empty() {
            return (cells.clone(), false);
        }
        let kept = cells.difference(&unknown);
        if from.is_marked() {
            return (kept.union(&cells.in_odd_states().difference(&kept)), false);
        }
        (kept, true)
    }

    /// Fails unless the rule runs on this grid.
    pub(crate) fn check_grid(&self, grid: Topology) -> Result<()> {
        if let Family::Range(rule) = &self.0 { rule.check_grid(grid) } else { Ok(()) }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// Reads a notation, a name, or the whole text of a `.rule` file.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if RuleFile::begins_at(text.trim_start()) {
            return RuleSources::NONE.rule_in_text(text);
        }
        match text.parse()? {
            RuleString { rule, grid: None, .. } => Ok(rule),
            _ => Err(Error::invalid(format!(
                "rule {} has a grid after its colon; give the board separately",
                Error::excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&string::spell(self))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// Spells a rule with its grid, as in `B3/S23:T30,20`.
pub(crate) fn spell_with_grid(rule: &Rule, topology: &Topology) -> String {
    format!("{rule}{topology}")
}

#[cfg(test)]
pub mod tests;
