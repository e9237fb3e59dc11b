//! Where the result of a search goes to.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::filter::{FilterOptions, FindFilter};
use super::table;
use crate::analysis::search::{SearchPlan, SoupSearch, SoupSupply};
use crate::cli::output::{self, OutputTarget};
use crate::cli::report;
use crate::render::ImageFormat;
use crate::storage::{self, LockedFile};

/// Where the result of a search is saved, and how it is printed.
pub struct ResultDestination {
    file: Option<PathBuf>,
    prints_json: bool,
    prints_all: bool,
    filter: FindFilter,
    /// The open file, once it is locked against other searches. A pipe or a device is never locked.
    locked: Option<LockedFile>,
}

/// The options that say how a result is printed.
#[derive(clap::Args)]
pub struct PrintOptions {
    /// Print the whole table, the commonest object first, in place of the summary
    #[arg(long)]
    pub all: bool,

    #[command(flatten)]
    pub filter: FilterOptions,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl ResultDestination {
    pub fn check(output: Option<PathBuf>, options: PrintOptions) -> Result<Self> {
        let PrintOptions { all: prints_all, filter, json: prints_json } = options;
        if let Some(picture) = output.as_deref().filter(|path| ImageFormat::of_path(path).is_some()) {
            bail!(
                "{}: a result is JSON; save it as FILE.json, which `gol render` then draws",
                picture.display()
            );
        }
        let (file, prints_json) = match output.map(OutputTarget::check).transpose()? {
            Some(OutputTarget::File(path)) => (Some(path), prints_json),
            Some(OutputTarget::Standard) => (None, true),
            None => (None, prints_json),
        };
        if prints_json && filter.is_given() {
            report::note("note: --only and --absent-from filter the table; the JSON is always whole");
        }
        Ok(Self { file, prints_json, prints_all, filter: filter.load()?, locked: None })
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
        let resume = || {
            let saved = SoupSearch::from_json(&json)?;
            // A search that was stopped keeps its number of soups, unless it is given another.
            let keeps_goal = plan.soups == SearchPlan::OPEN_ENDED
                && plan.supply != SoupSupply::Given
                && saved.done() < saved.plan.share();
            let soups = if keeps_goal { saved.plan.soups } else { plan.soups };
            saved.continued(&SearchPlan { soups, ..plan.clone() })
        };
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
        let text = if self.prints_json || saved.is_err() {
            json
        } else {
            table::of(search, &record, &self.filter, self.prints_all)
        };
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
