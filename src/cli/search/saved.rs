//! Reading a search's result that was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};

use crate::analysis::search::SoupSearch;
use crate::work::allowance::Allowance;
use crate::{format, storage};

pub fn load(path: &Path) -> crate::Result<SoupSearch> {
    SoupSearch::from_json(&storage::read_within(path, Allowance::default())?)
        .map_err(|error| error.within(path.display()))
}

/// Reads the result of a search from a PATTERN argument. An argument that holds anything else is left unread.
pub fn search_in(path: &Path) -> Result<Option<SoupSearch>> {
    let is_result = |source: &mut dyn BufRead| source.fill_buf().is_ok_and(format::is_search_result);
    if path == Path::new("-") && is_result(&mut io::stdin().lock()) {
        let mut json = Vec::new();
        io::stdin().read_to_end(&mut json).context("cannot read standard input")?;
        return Ok(Some(SoupSearch::from_json(&json).context("standard input")?));
    }
    let is_in_file =
        path.is_file() && File::open(path).is_ok_and(|file| is_result(&mut BufReader::new(file)));
    Ok(is_in_file.then(|| load(path)).transpose()?)
}
