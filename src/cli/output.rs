//! Where `-o` sends a result.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::report;
use crate::format::{self, Document, Format};
use crate::{Error, storage};

pub enum Output {
    Standard,
    File(PathBuf),
}

impl Output {
    /// Fails now, rather than after a long run, if `path` cannot be written.
    pub fn check(path: PathBuf) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Standard);
        }
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir();
        ensure!(!names_folder, "{}: cannot write: that names a folder", path.display());
        // A named pipe is left unopened, because closing it would send its reader away.
        if !path.exists() || path.is_file() {
            rehearse_save(&path)?;
        }
        Ok(Self::File(path))
    }

    pub fn save(&self, document: &Document) -> Result<()> {
        let warnings = match self {
            Self::Standard => {
                let mut rle = Vec::new();
                let warnings = format::write(document, Format::Rle, &mut rle)?;
                print(&rle)?;
                warnings
            }
            Self::File(path) => storage::save(path, document).map_err(|error| match rescue(document) {
                Ok(spare) => anyhow!("{error}; the result is in {} instead", spare.display()),
                Err(_) => error.into(),
            })?,
        };
        report::warnings(&warnings);
        Ok(())
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard output"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Begins a real save and abandons it, which leaves any old file as it was.
fn rehearse_save(path: &Path) -> crate::Result<()> {
    let mut began = false;
    let abandoned = storage::write_atomically(path, |_| {
        began = true;
        Err(Error::invalid("only a rehearsal"))
    });
    if began { Ok(()) } else { abandoned }
}

/// Keeps the work of a long run when its folder has gone or its format cannot hold it.
pub fn rescue(document: &Document) -> Result<PathBuf> {
    let suffix = format!(".{}", Format::exact_for(document).extension());
    let spare = tempfile::Builder::new().prefix("gol-").suffix(&suffix).tempfile()?.into_temp_path();
    storage::save(&spare, document)?;
    Ok(spare.keep()?)
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    io::stdout().write_all(text.as_ref()).context("cannot write to standard output")
}
