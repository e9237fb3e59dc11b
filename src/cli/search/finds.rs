//! The file of `--finds`, which gets a line of JSON for each notable soup.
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
/// How many bytes from the end of the file the start of a line that a crash cut short is looked for.
const LONGEST_LINE: u64 = 1 << 22;

/// The place that `--finds` names, open for adding lines.
pub struct FindsFile {
    path: PathBuf,
    /// The open file, or `None` for standard output.
    file: Option<File>,
    /// What has been read back from the file, or `None` if it is a pipe or a device, which cannot be read back.
    known: Option<KnownLines>,
}

/// The lines that have been read back from a file of finds.
#[derive(Default)]
struct KnownLines {
    /// The lines that this search has not yet found for itself.
    earlier: HashSet<String>,
    /// The offset in the file at which the last whole line that has been read ends.
    end: u64,
}

impl FindsFile {
    /// Opens or creates the file. Fails if it holds anything but finds.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, mut options) = (path.display(), OpenOptions::new());
        let is_standard = path == Path::new("-");
        let mut known = (!is_standard && storage::is_replaceable(path)).then(KnownLines::default);
        let file = (!is_standard).then(|| options.read(known.is_some()).append(true).create(true).open(path));
        let file = file.transpose().with_context(|| format!("{name}: cannot write"))?;
        if let (Some(file), Some(known)) = (&file, &mut known)
            && let Some(number) = known.read_more(file).with_context(|| format!("{name}: cannot read"))?
        {
            bail!("{name}: line {number} is not a find; the file is left as it is, so give --finds another");
        }
        Ok(Self { path: path.into(), file, known })
    }

    pub fn has_no_earlier_lines(&self) -> bool {
        self.known.as_ref().is_none_or(|known| known.earlier.is_empty())
    }

    /// Adds those of the lines that the file does not have yet.
    pub fn add(&mut self, lines: Vec<String>) -> Result<()> {
        let path = &self.path;
        let outcome = match (&self.file, &mut self.known) {
            _ if lines.is_empty() => Ok(()),
            (Some(file), Some(known)) => {
                storage::in_turn(file, path, || known.add_missing(file, path, lines))
            }
            (Some(pipe), None) => write_lines(pipe, &lines),
            (None, _) => write_lines(io::stdout(), &lines),
        };
        outcome.with_context(|| format!("{}: cannot write", path.display()))
    }

    pub fn flush_to_disk(&self) -> Result<()> {
        let outcome = self.file.iter().filter(|_| self.known.is_some()).try_for_each(storage::flush_to_disk);
        outcome.with_context(|| format!("{}: cannot write", self.path.display()))
    }
}

impl KnownLines {
    /// Reads the lines after the known ones. It stops at one that is not a find, and returns its number among them.
    fn read_more(&mut self, mut file: &File) -> io::Result<Option<usize>> {
        file.seek(SeekFrom::Start(self.end))?;
        let (mut lines, mut bytes, mut number) = (BufReader::new(file), Vec::new(), 0);
        while lines.read_until(b'\n', &mut bytes)? > 0 {
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_matches(['\0', '\r', '\n', ' ']);
            number += 1;
            if !line.starts_with(LINE_START) && !LINE_START.starts_with(line) {
                return Ok(Some(number));
            }
            self.earlier.insert(line.to_owned());
            self.end += if bytes.ends_with(b"\n") { bytes.len() as u64 } else { 0 };
            bytes.clear();
        }
        Ok(None)
    }

    /// Reads what other searches have added to the file, and then appends the lines that it still lacks.
    fn add_missing(&mut self, file: &File, path: &Path, mut lines: Vec<String>) -> io::Result<()> {
        repair_last_line(file, path)?;
        if self.read_more(file)?.is_some() {
            return Err(io::Error::other("another program has added a line that is not a find"));
        }
        lines.retain(|line| !self.earlier.remove(line));
        write_lines(file, &lines)
    }
}

fn write_lines(mut out: impl Write, lines: &[String]) -> io::Result<()> {
    out.write_all(lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())
}

/// Ends the file's last line if it is whole JSON, and removes it if a crash cut it short.
fn repair_last_line(mut file: &File, path: &Path) -> io::Result<()> {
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
