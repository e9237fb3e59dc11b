//! A pattern file that has been read into memory, and may hold several patterns.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{cannot_read, file_version, read_all, rules};
use crate::format::input_file::InputFile;
use crate::format::{self, Collection, Loaded, ReadOptions};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// Splits `FILE#ENTRY` after the first part that is a file. A path that leads to something as it stands has no entry.
pub fn file_and_entry(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.exists() && !file.is_dir()).unwrap_or((path, None))
}

/// The bytes of a file or a stream, from which patterns can be taken.
pub struct OpenFile {
    bytes: Vec<u8>,
    /// The file's several patterns, once they have been listed.
    collection: Option<Collection>,
    path: PathBuf,
    /// Whether the path is the file's own, so that errors name it and rules are looked for beside it.
    is_named: bool,
}

impl OpenFile {
    /// Reads the file at a path. Errors name the file.
    pub fn open(path: &Path, memory: Allowance) -> Result<Self> {
        let opened =
            File::open(path).map_err(cannot_read).and_then(|file| Self::of_stream(file, path, memory));
        opened.map(|opened| Self { is_named: true, ..opened }).map_err(|error| error.within(path.display()))
    }

    /// Reads a stream, such as standard input. If `path` leads to a file, the documents remember that.
    pub fn of_stream(source: impl Read, path: &Path, memory: Allowance) -> Result<Self> {
        Ok(Self { bytes: read_all(source, memory)?, collection: None, path: path.into(), is_named: false })
    }

    /// Lists the patterns if there are several, so that taking each of them is quick.
    pub fn listed(self, reading: ReadOptions) -> Self {
        match format::collection_in(&self.bytes, reading) {
            Some(collection) => Self { bytes: Vec::new(), collection: Some(collection), ..self },
            None => self,
        }
    }

    /// Returns the names of the patterns, if [`Self::listed`] has found several.
    pub fn names(&self) -> Option<Vec<String>> {
        Some(self.collection.as_ref()?.names().map(String::from).collect())
    }

    /// Returns the pattern with this name or number, or else the first.
    pub fn take(&self, wanted: Option<&str>, reading: ReadOptions) -> Result<Loaded> {
        let beside = self.is_named.then(|| rules::beside(&self.path, reading.rules));
        let reading = ReadOptions { rules: beside.as_ref().unwrap_or(reading.rules), ..reading };
        let loaded = match &self.collection {
            Some(collection) => collection.read_wanted(wanted, reading),
            None => format::open(&self.bytes, reading).and_then(|contents| contents.take(wanted, reading)),
        };
        let named = |error: Error| if self.is_named { error.within(self.path.display()) } else { error };
        let mut loaded = loaded.map_err(named)?;
        let input = file_version(&self.path).map(|version| Arc::new(InputFile::new(version, &loaded)));
        loaded.document.inputs = Vec::from_iter(input);
        Ok(loaded)
    }
}
