//! Where the result of a search comes from and goes to.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::only::Only;
use super::table;
use crate::analysis::search::{Plan, Search};
use crate::cli::output::Output;
use crate::cli::report;
use crate::storage::{self, LockedFile};
use crate::work::allowance::Allowance;

pub struct Destination {
    file: Option<PathBuf>,
    prints_json: bool,
    only: Only,
    locked: Option<LockedFile>,
}

pub fn load(path: &Path) -> crate::Result<Search> {
    Search::from_json(&storage::read_within(path, Allowance::default())?)
        .map_err(|error| error.within(path.display()))
}

impl Destination {
    pub fn check(output: Option<PathBuf>, prints_json: bool, only: Only) -> Result<Self> {
        let (file, prints_json) = match output.map(Output::check).transpose()? {
            Some(Output::File(path)) => (Some(path), prints_json),
            Some(Output::Standard) => (None, true),
            None => (None, prints_json),
        };
        if prints_json && only.is_given() {
            report::note("note: --only filters the table; the JSON is always whole");
        }
        Ok(Self { file, prints_json, only, locked: None })
    }

    /// Keeps every other search from the file, and gives what it has of this one. Anything else in it is an error,
    /// so that it is not overwritten.
    pub fn claim(&mut self, plan: &Plan) -> Result<Option<Search>> {
        // A pipe or a device can be neither read back nor written twice, so it only gets the final result.
        let Some(path) = self.file.as_deref().filter(|path| storage::is_replaceable(path)) else {
            return Ok(None);
        };
        let unstarted = Search::new(plan.clone()).record().to_json();
        let Some((locked, json)) = LockedFile::open(path, unstarted.as_bytes())? else {
            bail!(
                "{}: another search is using it; wait for that one to end, or give -o another file",
                path.display()
            );
        };
        self.locked = Some(locked);
        let resume = || Search::from_json(&json)?.continued(plan);
        (!json.is_empty()).then(resume).transpose().map_err(|error| {
            anyhow!("{}; it is left as it is, so give -o another file", error.within(path.display()))
        })
    }

    pub fn checkpoint(&mut self, search: &Search) -> Result<()> {
        if self.locked.is_some() { self.save(&search.record().to_json()) } else { Ok(()) }
    }

    /// Saves and prints. If the save fails, the JSON is printed, so that the work is not lost.
    pub fn deliver(&mut self, search: &Search) -> Result<()> {
        let record = search.record();
        let json = record.to_json();
        let saved = self.save(&json);
        let text =
            if self.prints_json || saved.is_err() { json } else { table::of(search, &record, &self.only) };
        let printed = crate::cli::output::print(text);
        saved.map_err(|error| anyhow!("{error}; the result went to standard output only")).and(printed)
    }

    fn save(&mut self, json: &str) -> Result<()> {
        Ok(match (&mut self.locked, &self.file) {
            (Some(locked), _) => locked.replace(json.as_bytes()),
            (None, Some(pipe)) => storage::save_bytes(pipe, json.as_bytes()),
            (None, None) => Ok(()),
        }?)
    }
}
