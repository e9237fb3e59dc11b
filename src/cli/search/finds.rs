//! The file of `--finds`.
//!
//! A search that resumes finds the same lines again from its checkpoint on, so a line that the file has is not added.
//! A checkpoint waits until all lines before it are on the disk. Shards may share a file, and lock it to add to it.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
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
    earlier: HashSet<String>,
}

impl FindsFile {
    pub fn open(path: &Path) -> Result<Self> {
        let (is_standard, mut options) = (path == Path::new("-"), OpenOptions::new());
        let is_kept = !is_standard && storage::is_replaceable(path);
        let file =
            (!is_standard).then(|| options.read(is_kept).append(true).create(true).open(path)).transpose();
        let file = file.with_context(|| format!("{}: cannot write", path.display()))?;
        let mut earlier = HashSet::new();
        for (number, line) in
            (1..).zip(file.iter().filter(|_| is_kept).flat_map(|it| BufReader::new(it).split(b'\n')))
        {
            let line = line.with_context(|| format!("{}: cannot read", path.display()))?;
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}').trim_matches(['\0', '\r', ' ']);
            ensure!(
                line.starts_with(LINE_START) || LINE_START.starts_with(line),
                "{}: line {number} is not a find; the file is left as it is, so give --finds another",
                path.display()
            );
            earlier.insert(line.to_owned());
        }
        Ok(Self { path: path.into(), file, is_kept, earlier })
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    pub fn add(&mut self, mut lines: Vec<String>) -> Result<()> {
        lines.retain(|line| !self.earlier.remove(line));
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        match &mut self.file {
            _ if text.is_empty() => Ok(()),
            None => io::stdout().write_all(text.as_bytes()),
            Some(file) if !self.is_kept => file.write_all(text.as_bytes()),
            Some(file) => {
                // Some network file systems have no locks, which is no reason to refuse the work.
                let _ = file.lock();
                let outcome = mend(file).and_then(|()| file.write_all(text.as_bytes()));
                let _ = file.unlock();
                outcome
            }
        }
        .with_context(|| format!("{}: cannot write", self.path.display()))
    }

    pub fn flush_to_disk(&self) -> Result<()> {
        let outcome = self.file.iter().filter(|_| self.is_kept).try_for_each(File::sync_data);
        outcome.with_context(|| format!("{}: cannot write", self.path.display()))
    }
}

/// Ends the last line if it is whole, and takes it away if it is not.
fn mend(file: &mut File) -> io::Result<()> {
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
        Err(_) => file.set_len(length - last.len() as u64),
    }
}
