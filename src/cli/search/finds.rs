//! The file of `--finds`.
//!
//! A search that resumes finds the same lines again from its checkpoint on, so a line that the file has is not added.
//! A checkpoint waits until all lines before it are on the disk. Searches may share a file: each in its turn
//! reads what the others have added, and then adds what is still missing.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hashbrown::HashSet;

use crate::storage;

const LINE_START: &str = "{\"find\":";
/// A line that a crash cut short is looked for this far from the end.
const LONGEST_LINE: u64 = 1 << 22;

pub struct FindsFile {
    path: PathBuf,
    /// `None` for standard output.
    file: Option<File>,
    /// Unlike a pipe or a device, it can be read back.
    is_kept: bool,
    /// The lines that have been read from the file, less those that this search has since come to.
    earlier: HashSet<String>,
    /// The end of the last whole line that has been read.
    known_bytes: u64,
}

impl FindsFile {
    pub fn open(path: &Path) -> Result<Self> {
        let (is_standard, mut options) = (path == Path::new("-"), OpenOptions::new());
        let is_kept = !is_standard && storage::is_replaceable(path);
        let file =
            (!is_standard).then(|| options.read(is_kept).append(true).create(true).open(path)).transpose();
        let file = file.with_context(|| format!("{}: cannot write", path.display()))?;
        let mut finds = Self { path: path.into(), file, is_kept, earlier: HashSet::new(), known_bytes: 0 };
        if let Some(number) =
            finds.read_new_lines().with_context(|| format!("{}: cannot read", path.display()))?
        {
            bail!(
                "{}: line {number} is not a find; the file is left as it is, so give --finds another",
                path.display()
            );
        }
        Ok(finds)
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// Takes in the lines after those that are known, up to any that is not a find, whose number among them it gives.
    fn read_new_lines(&mut self) -> io::Result<Option<usize>> {
        let Some(mut file) = self.file.as_ref().filter(|_| self.is_kept) else { return Ok(None) };
        file.seek(SeekFrom::Start(self.known_bytes))?;
        let (mut lines, mut bytes, mut number) = (BufReader::new(file), Vec::new(), 0);
        while lines.read_until(b'\n', &mut bytes)? > 0 {
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_matches(['\0', '\r', '\n', ' ']);
            number += 1;
            if !line.starts_with(LINE_START) && !LINE_START.starts_with(line) {
                return Ok(Some(number));
            }
            self.earlier.insert(line.to_owned());
            self.known_bytes += if bytes.ends_with(b"\n") { bytes.len() as u64 } else { 0 };
            bytes.clear();
        }
        Ok(None)
    }

    pub fn add(&mut self, lines: Vec<String>) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        let path = self.path.clone();
        let outcome = self.kept_file().map(File::try_clone).transpose().and_then(|kept| match kept {
            Some(file) => storage::in_turn(&file, &path, || self.add_missing(lines)),
            None => self.add_missing(lines),
        });
        outcome.with_context(|| format!("{}: cannot write", path.display()))
    }

    fn add_missing(&mut self, mut lines: Vec<String>) -> io::Result<()> {
        self.kept_file().map(|file| mend(file, &self.path)).transpose()?;
        if self.read_new_lines()?.is_some() {
            return Err(io::Error::other("another program has added a line that is not a find"));
        }
        lines.retain(|line| !self.earlier.remove(line));
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        self.file
            .as_ref()
            .map_or_else(|| io::stdout().write_all(text.as_bytes()), |mut it| it.write_all(text.as_bytes()))
    }

    fn kept_file(&self) -> Option<&File> {
        self.file.as_ref().filter(|_| self.is_kept)
    }

    pub fn flush_to_disk(&self) -> Result<()> {
        let outcome = self.kept_file().map_or(Ok(()), storage::flush_to_disk);
        outcome.with_context(|| format!("{}: cannot write", self.path.display()))
    }
}

/// Ends the last line if it is whole, and takes it away if it is not.
fn mend(mut file: &File, path: &Path) -> io::Result<()> {
    let (length, mut tail) = (file.metadata()?.len(), Vec::new());
    for back in [1, LONGEST_LINE] {
        tail.clear();
        file.seek(SeekFrom::Start(length.saturating_sub(back)))?;
        file.read_to_end(&mut tail)?;
        if tail.last().is_none_or(|&byte| byte == b'\n') {
            return Ok(());
        }
    }
    let last = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    match serde_json::from_slice::<serde::de::IgnoredAny>(last) {
        Ok(_) => file.write_all(b"\n"),
        // Windows cuts no file through a handle that appends.
        Err(_) => OpenOptions::new().write(true).open(path)?.set_len(length - last.len() as u64),
    }
}
