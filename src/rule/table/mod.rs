//! Rules from Golly's `.rule` files. A table and a tree both become a [`DecisionTree`], unless the table is too wide.

pub(super) mod built_in;
mod file;
pub(super) mod looks;
mod lookup;
mod matcher;
mod nodes;
mod row_masks;
mod rows;
mod symmetry;
mod tree;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{BitRule, MOST_STATES};
use crate::base::text::grouped;
use crate::work::allowance::Allowance;
use crate::{Error, Result};
pub use file::{RULE_EXTENSIONS, RuleFile};
use file::{RuleSection, SectionKind};
use looks::StateLooks;
pub use lookup::TableLookup;
pub use tree::DecisionTree;

/// The tables that are in use. Making one can take seconds, so a file that is read again shares the first.
static IN_USE: Mutex<Vec<Weak<TableRule>>> = Mutex::new(Vec::new());

/// The place of a cell among the nine that it looks at, in reading order.
const MIDDLE: usize = 4;

/// A set of states, with a bit for each.
type StateSet = [u64; 4];

#[inline]
fn has_state(set: &StateSet, state: u8) -> bool {
    set[usize::from(state / 64)] >> (state % 64) & 1 == 1
}

/// A line of a rule file, with its number in that file.
#[derive(Clone)]
pub struct SectionLine {
    number: usize,
    text: String,
}

/// The rule that a `.rule` file defines. Two are equal if their texts are.
pub struct TableRule {
    pub name: String,
    pub lookup: TableLookup,
    pub(super) looks: Vec<StateLooks>,
    /// The same rule as a table of bits, if it has two states.
    pub(super) bits: Option<BitRule>,
    /// The text of a rule file that has all the sections that are used.
    text: String,
    is_built_in: bool,
}

impl PartialEq for TableRule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for TableRule {}

impl Hash for TableRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

fn state_count(text: &str) -> Result<usize> {
    text.trim().parse().ok().filter(|states| (2..=MOST_STATES).contains(states)).ok_or_else(|| {
        Error::invalid(format!("a rule has from 2 to {MOST_STATES} states, not {}", Error::excerpt(text)))
    })
}

/// Fails if `amount` is over `limit`, with a sentence that begins with `fault` and ends with the limit and its `unit`.
#[inline]
fn check_limit(amount: usize, limit: usize, fault: &str, unit: &str) -> Result<()> {
    if amount <= limit {
        Ok(())
    } else {
        Err(Error::limit(format!("{fault} over {} {unit}", grouped(limit))))
    }
}

fn first_section<'a>(files: &[&'a RuleFile], kind: SectionKind) -> Option<&'a RuleSection> {
    files.iter().find_map(|file| file.section(&[kind]))
}

/// Writes one rule file that has each section from the first of the files that has such a section.
fn text_of(name: &str, files: &[&RuleFile]) -> String {
    let mut text = format!("@RULE {name}\n");
    let definition = files.iter().find_map(|file| file.definition());
    let looks = [SectionKind::Colours, SectionKind::Names].map(|kind| first_section(files, kind));
    for section in [definition].into_iter().chain(looks).flatten() {
        text.extend([section.kind.heading(), "\n"]);
        text.extend(section.lines.iter().flat_map(|line| [&line.text, "\n"]));
    }
    text
}

impl TableRule {
    /// Makes the rule that some files define together, of which the earlier count first. Returns `None` if no file has
    /// a table or a tree.
    pub(super) fn new(name: &str, files: &[&RuleFile], memory: Allowance) -> Option<Result<Arc<Self>>> {
        let (file, definition) = files.iter().find_map(|file| Some((file, file.definition()?)))?;
        let text = text_of(name, files);
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = in_use().iter().filter_map(Weak::upgrade).find(|known| known.text == text) {
            return Some(Ok(known));
        }
        let make = || {
            let memory = memory.for_making("the rule").less(files.iter().map(|file| file.memory()).sum())?;
            let lookup = match definition.kind {
                SectionKind::Table => rows::read(&definition.lines, memory)?,
                _ => TableLookup::Tree(nodes::read(&definition.lines, memory)?),
            };
            if let filled @ 1.. = lookup.next([0; 9]) {
                let fault = format!(
                    "empty space does not stay empty: it turns to state {filled}, all over the plane"
                );
                return Err(Error::unsupported(fault));
            }
            let states = lookup.states();
            let lines = |kind| first_section(files, kind).map_or(&[][..], |section| &section.lines);
            let square = |cells: u16| std::array::from_fn(|i| (cells >> (8 - i) & 1) as u8);
            let bits = (states == 2).then(|| BitRule::from_fn(|cells| lookup.next(square(cells)) == 1));
            let is_built_in = built_in::named(name).is_some_and(|own| text_of(&own.name, &[&own]) == text);
            let looks = looks::read(states, lines(SectionKind::Colours), lines(SectionKind::Names));
            let rule = Arc::new(Self { name: name.into(), lookup, looks, bits, text, is_built_in });
            in_use().retain(|known| known.strong_count() > 0);
            in_use().push(Arc::downgrade(&rule));
            Ok(rule)
        };
        Some(make().map_err(|error| file.name_in_error(error.at_line(definition.heading_line))))
    }

    pub(super) fn memory(&self) -> usize {
        self.lookup.memory() + size_of_val(self.looks.as_slice()) + self.text.len()
    }

    pub(super) fn file_text(&self) -> Option<&str> {
        (!self.is_built_in).then_some(&self.text)
    }
}
