//! Where the result of a search comes from and goes to.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::only::OnlyOption;
use super::table;
use crate::analysis::search::{SearchPlan, SoupSearch};
use crate::cli::output::{self, OutputTarget};
use crate::cli::report;
use crate::storage::{self, LockedFile};
use crate::work::allowance::Allowance;

/// Where the result of a search is saved, and how it is printed.
pub struct ResultDestination {
    file: Option<PathBuf>,
    prints_json: bool,
    only: OnlyOption,
    /// The open file, once it is locked against other searches. A pipe or a device is never locked.
    locked: Option<LockedFile>,
}

pub fn load(path: &Path) -> crate::Result<SoupSearch> {
    SoupSearch::from_json(&storage::read_within(path, Allowance::default())?)
        .map_err(|error| error.within(path.display()))
}

impl ResultDestination {
    pub fn check(output: Option<PathBuf>, prints_json: bool, only: OnlyOption) -> Result<Self> {
        let (file, prints_json) = match output.map(OutputTarget::check).transpose()? {
            Some(OutputTarget::File(path)) => (Some(path), prints_json),
            Some(OutputTarget::Standard) => (None, true),
            None => (None, prints_json),
        };
        if prints_json && only.is_given() {
            report::note("note: --only filters the table; the JSON is always whole");
        }
        Ok(Self { file, prints_json, only, locked: None })
    }

    /// Locks the file against other searches, and returns the earlier state of this search if the file holds one.
    /// Anything else in the file is an error, so that it is not overwritten.
    pub fn lock_and_resume(&mut self, plan: &SearchPlan) -> Result<Option<SoupSearch>> {
        // A pipe or a device can be neither read back nor written twice, so it only gets the final result.
        let Some(path) = self.file.as_deref().filter(|path| storage::is_replaceable(path)) else {
            return Ok(None);
        };
        let unstarted = SoupSearch::new(plan.clone()).record().to_json();
        let Some((locked, json)) = LockedFile::open(path, unstarted.as_bytes())? else {
            bail!(
                "{}: another search is using it; wait for that one to end, or give -o another file",
                path.display()
            );
        };
        self.locked = Some(locked);
        let resume = || SoupSearch::from_json(&json)?.continued(plan);
        (!json.is_empty()).then(resume).transpose().map_err(|error| {
            anyhow!("{}; it is left as it is, so give -o another file", error.within(path.display()))
        })
    }

    pub fn checkpoint(&mut self, search: &SoupSearch) -> Result<()> {
        if self.locked.is_some() { self.save(&search.record().to_json()) } else { Ok(()) }
    }

    /// Saves the result, and prints it as a table or as JSON. If the save fails, the JSON is printed, so that the work
    /// is not lost.
    pub fn save_and_print(&mut self, search: &SoupSearch) -> Result<()> {
        let record = search.record();
        let json = record.to_json();
        let saved = self.save(&json);
        let text =
            if self.prints_json || saved.is_err() { json } else { table::of(search, &record, &self.only) };
        let printed = output::print(text);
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
