//! Where the rule file for a name is looked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::table::built_in;
use super::{Family, RULE_EXTENSIONS, Rule, RuleFile, TableRule, Transition, notations};
use crate::cells::SplitMix64;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// A function that reads a rule file, and returns `None` if there is none at that path.
pub type ReadFile = fn(&Path, Allowance) -> Option<Result<RuleFile>>;

/// The number of neighbourhoods on which a table is compared with the built-in rule of its name.
const SAMPLES: usize = 100_000;

/// The places in which a rule's name is looked up: files already read, folders, and rules already in use.
#[derive(Clone, Default)]
pub struct RuleSources {
    /// The files that have already been read, such as the one after a pattern. They count before any in a folder.
    pub files: Vec<Arc<RuleFile>>,
    /// The folders to search, in order, each with the function that reads it: this module touches no files itself.
    pub folders: Vec<(PathBuf, ReadFile)>,
    /// The rule that will be run, whichever a pattern names.
    pub chosen: Option<Rule>,
    /// A rule that answers to its name if no file does, such as that of the board.
    pub known: Option<Rule>,
    /// The memory that reading a table may take.
    pub memory: Allowance,
}

/// Returns the name of a rule's file, less its extension. The name cannot lead out of a folder.
fn stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

/// Whether two rules of range 1 agree on a fixed sample of neighbourhoods, each made of state 0 and three others.
fn act_alike(a: &Rule, b: &Rule) -> bool {
    let (mut generator, transitions) = (SplitMix64(0), [a, b].map(Transition::of));
    let agree = |_| {
        let [first, second, third, choices @ ..] = generator.word().to_le_bytes();
        let states = [0, first, second, third].map(|state| (usize::from(state) % a.states()) as u8);
        let choices = u32::from_le_bytes([choices[0], choices[1], choices[2], 0]);
        let state_at = |x: i32, y: i32| states[(choices >> (6 * y + 2 * x + 8) & 3) as usize];
        transitions[0].next(false, state_at) == transitions[1].next(false, state_at)
    };
    a.states() == b.states() && (0..SAMPLES).all(agree)
}

impl RuleSources {
    pub const NONE: Self = Self {
        files: Vec::new(),
        folders: Vec::new(),
        chosen: None,
        known: None,
        memory: Allowance::of(usize::MAX),
    };

    /// Adds a file that counts before all others.
    pub fn with_file(mut self, file: RuleFile) -> Self {
        self.files.insert(0, file.into());
        self
    }

    /// Whether a file that has already been read defines the rule of this name.
    pub(super) fn has_loaded(&self, name: &str) -> bool {
        self.files.iter().any(|file| stem(&file.name) == stem(name) && file.definition().is_some())
    }

    /// Adds the files of this name, up to the first that defines a rule.
    fn add_files_named(&self, name: &str, found: &mut Vec<Arc<RuleFile>>) -> Result<()> {
        let loaded = self.files.iter().filter(|file| stem(&file.name) == stem(name)).cloned().map(Ok);
        let in_folders = self.folders.iter().flat_map(|(folder, read)| {
            let path = move |extension| folder.join(format!("{}.{extension}", stem(name)));
            RULE_EXTENSIONS.iter().filter_map(move |extension| read(&path(extension), self.memory))
        });
        for file in loaded.chain(in_folders.map(|file| file.map(Arc::new))) {
            found.push(file?);
            if found.last().is_some_and(|file| file.definition().is_some()) {
                break;
            }
        }
        Ok(())
    }

    /// Finds the rule table of this name, in a file or built in.
    pub(super) fn find(&self, name: &str) -> Option<Result<Rule>> {
        let mut files = Vec::new();
        if let Err(error) = self.add_files_named(name, &mut files) {
            return Some(Err(error));
        }
        let is_defined = files.iter().any(|file| file.definition().is_some());
        let is_named = |known: &Rule| matches!(&known.0, Family::Table(rule) if rule.name == name);
        if let Some(known) = self.known.as_ref().filter(|known| !is_defined && is_named(known)) {
            return Some(Ok(known.clone()));
        }
        let built_in = (!is_defined).then(|| built_in::named(name)).flatten().map(Arc::new);
        files.extend(built_in.clone());
        // Rules such as Worm-1 and Worm-2 take what they lack from Worm-shared.
        if let Some((family, _)) = name.rsplit_once('-').filter(|_| !files.is_empty())
            && let Err(error) = self.add_files_named(&format!("{family}-shared"), &mut files)
        {
            return Some(Err(error));
        }
        let name = built_in.as_ref().map_or(name, |file| &file.name);
        // The built-in tables are a small and fixed part of the program.
        let memory = if is_defined { self.memory } else { Allowance::default() };
        let table = TableRule::new(name, &files.iter().map(Arc::as_ref).collect::<Vec<_>>(), memory)?;
        Some(table.map(|table| {
            // Golly has a table for LifeHistory. Where a table only repeats such a rule, the faster original runs.
            let table = Rule(Family::Table(table));
            notations::suffixed(name)
                .and_then(Result::ok)
                .filter(|own| act_alike(own, &table))
                .unwrap_or(table)
        }))
    }

    /// Reads the rule in the whole text of a `.rule` file.
    pub fn rule_in_text(&self, text: &str) -> Result<Rule> {
        self.rule_in(&RuleFile::parse((1..).zip(text.lines()), self.memory)?)
    }

    /// Makes the rule of a file that the user has chosen.
    pub fn rule_in(&self, file: &RuleFile) -> Result<Rule> {
        let table = self.clone().with_file(file.clone()).find(&file.name);
        table.or_else(|| notations::suffixed(&file.name)).unwrap_or_else(|| {
            Err(file.name_in_error(Error::invalid(format!(
                "rule {} has no @TABLE and no @TREE",
                Error::excerpt(&file.name)
            ))))
        })
    }

    /// Whether `rule` comes from a file, and a folder has a different table of the same name.
    pub fn has_other_table_for(&self, rule: &Rule) -> bool {
        let in_folders = Self { folders: self.folders.clone(), memory: self.memory, ..Self::NONE };
        let found = rule.file_text().and_then(|_| in_folders.find(&rule.to_string())?.ok());
        found.is_some_and(|other| other != *rule && other.file_text().is_some())
    }

    /// Says where the file of a rule was not found.
    pub(super) fn describe_missing(&self, name: &str) -> String {
        let file = format!("{}.rule", Error::excerpt(&stem(name)));
        let folders: Vec<_> = self.folders.iter().map(|(folder, _)| folder.display().to_string()).collect();
        let other = self.files.first().map(|file| Error::excerpt(&file.name));
        let other = other.map(|name| format!("The @RULE block at hand is for {name}. ")).unwrap_or_default();
        match folders.as_slice() {
            [] => format!("{other}A rule table needs its file, {file}"),
            _ => format!("{other}For a rule table, there is no {file} in {}", folders.join(" or ")),
        }
    }
}
