//! Files of several patterns: a zip archive, a 5S list of ships, or a post with several RLEs.
//!
//! Opening one only lists its entries, so that a list of thousands is quick, and a damaged entry spoils no other.

mod posts;
mod ship_lists;
#[cfg(test)]
mod tests;
pub(super) mod zip;

use std::sync::Arc;

use super::detect::PreparedText;
use super::embedded_rule::TakenRules;
use super::text::{self, TextLine};
use super::{InputFormat, Loaded, ReadOptions, gzip};
use crate::base::limits::FILE_BYTES;
use crate::base::text::{grouped, name_key, printable};
use crate::rule::{RuleFile, RuleSources};
use crate::{Error, Result};

/// The most names that an error lists.
const LISTED_NAMES: usize = 5;

/// A function that reads the bytes of a file within an archive. It is handed in, since it is the caller of this module.
type ReadMember = fn(&[u8], ReadOptions) -> Result<Loaded>;

/// Where the cells of an entry are.
enum EntrySource {
    /// The entry is some passages of a text, each a list of lines with their numbers.
    Passages(Vec<Vec<(usize, String)>>),
    /// The entry is a whole file within an archive.
    Member(Vec<u8>, ReadMember),
    /// The entry is a rule, in an archive that has no patterns.
    Rule(Arc<RuleFile>),
    /// The entry is a line of a list that is not as such lines are.
    Damaged(Error),
}

/// One of the patterns of a [`Collection`].
struct CollectionEntry {
    /// The name by which the entry is listed and picked.
    name: String,
    /// The line at which the entry begins, unless it is a file of its own.
    line: Option<usize>,
    source: EntrySource,
}

impl CollectionEntry {
    fn of_passages(name: &str, line: usize, passages: &[&[TextLine]]) -> Self {
        let owned = |lines: &&[TextLine]| lines.iter().map(|line| (line.number, line.text.into())).collect();
        let source = EntrySource::Passages(passages.iter().map(owned).collect());
        Self { name: printable(name.trim()), line: Some(line), source }
    }

    fn place(&self) -> String {
        self.line.map_or_else(|| format!("in {}", self.name), |line| format!("at line {line}"))
    }
}

/// The patterns of one file, listed but not yet read, with the rules that came in that file.
pub struct Collection {
    entries: Vec<CollectionEntry>,
    rules: TakenRules,
}

impl Collection {
    /// Lists the patterns of a text, if it is a list of ships or has several RLEs.
    pub(super) fn in_text(text: &PreparedText, reading: ReadOptions) -> Result<Option<Self>> {
        let is_asked = matches!(reading.from, None | Some(InputFormat::Rle));
        let entries = is_asked.then(|| ship_lists::entries(&text.passages).or_else(|| posts::entries(text)));
        let collection = entries.flatten().map(|entries| Self { entries, rules: text.rules.clone() });
        text.memory.less(collection.as_ref().map_or(0, Self::memory)).map(|_| collection)
    }

    /// Does what [`Self::in_text`] does for the bytes of a file. A file with a fault counts as no collection.
    pub(super) fn in_file(bytes: &[u8], reading: ReadOptions) -> Option<Self> {
        let memory = reading.memory.less(bytes.len()).ok()?;
        let unpacked =
            gzip::is_packed(bytes).then(|| gzip::unpack(bytes, FILE_BYTES, memory)).transpose().ok()?;
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        let memory = memory.less(unpacked.as_ref().map_or(0, Vec::len) + text::decoding_bytes(bytes)).ok()?;
        Self::in_text(&PreparedText::of(&text::decode(bytes).ok()?, memory).ok()?, reading).ok()?
    }

    fn memory(&self) -> usize {
        let bytes = |entry: &CollectionEntry| match &entry.source {
            EntrySource::Passages(passages) => {
                passages.iter().flatten().map(|it| size_of_val(it) + it.1.len()).sum()
            }
            EntrySource::Member(bytes, _) => bytes.len(),
            EntrySource::Rule(_) | EntrySource::Damaged(_) => 0,
        };
        self.entries.iter().map(|entry| size_of_val(entry) + bytes(entry)).sum()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Finds the entry with a number, counted from 1, or with a name. A part of the name will do, if no other
    /// has it. Returns the entry's index.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let count = self.entries.len();
        if let Some(number) = wanted.parse::<usize>().ok().filter(|number| (1..=count).contains(number)) {
            return Ok(number - 1);
        }
        let key = name_key(wanted);
        let is_like = |name: &str| !key.is_empty() && name_key(name) == key;
        let is_stem = |name: &str| super::name_of_file(name.as_ref()).is_some_and(|stem| is_like(&stem));
        let is_last = |name: &str| name.rsplit('/').next().is_some_and(is_like);
        // A number that is out of range must not pass for a part of a name.
        let is_part = |name: &str| key.contains(char::is_alphabetic) && name_key(name).contains(&key);
        let tests: [&dyn Fn(&str) -> bool; 5] =
            [&|name| name == wanted, &is_like, &is_last, &is_stem, &is_part];
        let mut matches =
            tests.iter().map(|test| Vec::from_iter((0..count).filter(|&at| test(&self.entries[at].name))));
        let wanted = Error::excerpt(wanted);
        match matches.find(|found| !found.is_empty()).as_deref() {
            Some(&[only]) => Ok(only),
            Some(several) => Err(Error::invalid(format!("#{wanted} could be {}", self.listed(several)))),
            None => {
                let all = self.listed(&Vec::from_iter(0..count));
                Err(Error::invalid(format!("there is no pattern #{wanted} in it, only {all}")))
            }
        }
    }

    /// Spells the numbers and names of the first few of some entries.
    fn listed(&self, indexes: &[usize]) -> String {
        let named = |&at: &usize| format!("#{} ({})", at + 1, Error::excerpt(&self.entries[at].name));
        let first = Vec::from_iter(indexes.iter().take(LISTED_NAMES).map(named)).join(", ");
        match indexes.len().saturating_sub(LISTED_NAMES) {
            0 => first,
            more => format!("{first} and {} more", grouped(more)),
        }
    }

    /// Reads the entry that is wanted, or else the first, with a warning that there are others.
    pub fn read_wanted(&self, wanted: Option<&str>, reading: ReadOptions) -> Result<Loaded> {
        let (Some(second), None) = (self.entries.get(1), wanted) else {
            return self.read(wanted.map_or(Ok(0), |wanted| self.find(wanted))?, reading);
        };
        let count = grouped(self.entries.len());
        let with_count = |error: Error| error.prefixed(format!("in the first of {count} patterns"));
        let mut loaded = self.read(0, reading).map_err(with_count)?;
        let rest = if self.entries.len() > 2 { ", as are those after it" } else { "" };
        let left_out = format!("only one pattern is read; the one {} is left out{rest}", second.place());
        loaded.warnings.push(format!("{left_out}. A name or number picks one of the {count}, as in FILE#2"));
        Ok(loaded)
    }

    /// Reads the entry at an index.
    pub fn read(&self, index: usize, reading: ReadOptions) -> Result<Loaded> {
        let entry = &self.entries[index];
        let with_own_rules = || RuleSources {
            files: [self.rules.files.as_slice(), &reading.rules.files].concat(),
            ..reading.rules.clone()
        };
        let mut loaded = match &entry.source {
            EntrySource::Passages(passages) => {
                let passages = passages.iter().map(|lines| lines.iter().map(line_of).collect()).collect();
                PreparedText {
                    passages,
                    rules: self.rules.clone(),
                    memory: reading.memory,
                    may_have_script: true,
                    is_stored: false,
                }
                .read(reading)?
            }
            EntrySource::Rule(file) => Loaded::of_rule_file(file, &with_own_rules())?,
            EntrySource::Damaged(fault) => return Err(fault.clone()),
            EntrySource::Member(bytes, read) => {
                let rules = &with_own_rules();
                let mut loaded = read(bytes, ReadOptions { rules, ..reading })
                    .map_err(|it| it.caused_by_file(&entry.name))?;
                loaded.document.name_after(entry.name.as_ref());
                loaded.left_out.push("its archive".into());
                loaded
            }
        };
        let other = self.entries.get(usize::from(index == 0));
        loaded.left_out.splice(0..0, other.map(|other| format!("the pattern {}", other.place())));
        Ok(loaded)
    }
}

fn line_of((number, text): &(usize, String)) -> TextLine<'_> {
    TextLine { number: *number, text }
}
