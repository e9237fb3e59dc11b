//! Rule files on disk.

use std::path::{Path, PathBuf};

use super::{folder_of, read_unnamed_start};
use crate::base::limits::RULE_FILE_BYTES;
use crate::format::rule_file;
use crate::rule::{Rule, RuleFile, RuleSources, RuleString};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const FOLDERS_VARIABLE: &str = "GOL_RULES";

/// Returns sources that look for rule files in these folders, and then in those of `GOL_RULES`.
pub fn sources(folders: impl IntoIterator<Item = PathBuf>, memory: Allowance) -> RuleSources {
    let listed = std::env::var_os(FOLDERS_VARIABLE).unwrap_or_default();
    let listed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
    let folders = folders.into_iter().chain(listed).map(|folder| (folder, read_if_present as _)).collect();
    RuleSources { folders, memory, ..RuleSources::default() }
}

/// Returns a copy of the sources that looks in a file's folder before any other.
pub fn beside(file: &Path, sources: &RuleSources) -> RuleSources {
    let (mut sources, folder) = (sources.clone(), folder_of(file));
    sources.folders.retain(|(other, _)| other != folder);
    sources.folders.insert(0, (folder.into(), read_if_present));
    sources
}

/// Reads a rule as a user asks for one: by a notation, a name or the path of its file, and perhaps with a grid.
pub fn choose(text: &str, sources: &RuleSources) -> Result<RuleString> {
    let (name, grid) = name_and_grid(text);
    match RuleString::parse(text, sources) {
        outcome
            if !rule_file::is_named_like_one(name.as_ref())
                && (outcome.is_ok() || !Path::new(name).is_file()) =>
        {
            outcome
        }
        _ => RuleString::new(load(name.as_ref(), sources)?, grid.map(str::parse).transpose()?),
    }
}

/// Splits a rule from any grid after its last colon. The path of a rule file may hold a colon of its own.
pub fn name_and_grid(text: &str) -> (&str, Option<&str>) {
    let parts = text.rsplit_once(':').filter(|_| !rule_file::is_named_like_one(text.as_ref()));
    parts.map_or((text, None), |(rule, grid)| (rule, Some(grid)))
}

/// Reads the rule in the file at a path that the user gave.
pub fn load(path: &Path, sources: &RuleSources) -> Result<Rule> {
    beside(path, sources).rule_in(&read(path, sources.memory)?)
}

fn read_if_present(path: &Path, memory: Allowance) -> Option<Result<RuleFile>> {
    path.is_file().then(|| read(path, memory))
}

fn read(path: &Path, memory: Allowance) -> Result<RuleFile> {
    let (most, origin) = (RULE_FILE_BYTES.min(memory.left()), path.display().to_string());
    let outcome = read_unnamed_start(path, most + 1).and_then(|bytes| match bytes.len() > RULE_FILE_BYTES {
        true => Err(Error::limit(format!("a rule file may have at most {} MiB", RULE_FILE_BYTES >> 20))),
        false => rule_file::read(&bytes, path, memory),
    });
    outcome.map_err(|error| error.caused_by_file(&origin)).map(|file| file.read_from(origin))
}
