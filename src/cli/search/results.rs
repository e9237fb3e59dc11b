//! Where the result of a search comes from and goes to.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::table;
use crate::analysis::search::{Plan, Search};
use crate::cli::output::Output;
use crate::format::cannot_write;
use crate::storage;

pub struct Destination {
    file: Option<PathBuf>,
    prints_json: bool,
}

pub fn load(path: &Path) -> crate::Result<Search> {
    Search::from_json(&storage::read(path)?).map_err(|error| error.within(path.display()))
}

impl Destination {
    pub fn check(output: Option<PathBuf>, prints_json: bool) -> Result<Self> {
        Ok(match output.map(Output::check).transpose()? {
            Some(Output::File(path)) => Self { file: Some(path), prints_json },
            Some(Output::Standard) => Self { file: None, prints_json: true },
            None => Self { file: None, prints_json },
        })
    }

    /// What the file has of this search. Anything else in it is an error, so that it is not overwritten.
    pub fn earlier(&self, plan: &Plan) -> Result<Option<Search>> {
        let has_content = |path: &&Path| path.metadata().is_ok_and(|file| file.len() > 0);
        let resume = |path: &Path| load(path)?.continued(plan).map_err(|error| error.within(path.display()));
        let earlier = self.lasting_file().filter(has_content).map(resume).transpose();
        earlier.map_err(|error| anyhow!("{error}; it is left as it is, so give -o another file"))
    }

    pub fn checkpoint(&self, search: &Search) -> Result<()> {
        self.lasting_file().map_or(Ok(()), |path| save(path, &search.record().to_json()))
    }

    /// Saves and prints. If the save fails, the JSON is printed, so that the work is not lost.
    pub fn deliver(&self, search: &Search) -> Result<()> {
        let record = search.record();
        let json = record.to_json();
        let saved = self.file.as_deref().map_or(Ok(()), |path| save(path, &json));
        let text = if self.prints_json || saved.is_err() { json } else { table::of(search, &record) };
        let printed = io::stdout().write_all(text.as_bytes()).context("cannot write to standard output");
        saved.map_err(|error| anyhow!("{error}; the result went to standard output only")).and(printed)
    }

    /// A pipe or a device can be neither read back nor written twice, so it only gets the final result.
    fn lasting_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| storage::is_replaceable(path))
    }
}

fn save(path: &Path, json: &str) -> Result<()> {
    Ok(storage::write_atomically(path, |out| out.write_all(json.as_bytes()).map_err(cannot_write))?)
}
