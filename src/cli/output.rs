//! Where `-o` sends a result.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::report;
use crate::cells::Rect;
use crate::format::{self, Document, Format};
use crate::saving::{self, OutputKind};
use crate::universe::Settings;
use crate::work::control::Control;
use crate::{Error, storage};

/// The option `--force`, which every command that writes a pattern or a picture has.
#[derive(Clone, Copy, clap::Args)]
pub struct ForceOption {
    /// Replace the output even if it holds another kind of file, or is the input and would lose something
    #[arg(long)]
    force: bool,
}

impl ForceOption {
    /// Fails if writing this kind of output from a document would destroy something, unless `--force` is given.
    pub fn check_overwrite(
        self,
        output: &OutputTarget,
        kind: OutputKind,
        document: &Document,
        memory: usize,
    ) -> Result<()> {
        let Some(path) = output.path().filter(|_| !self.force) else { return Ok(()) };
        Ok(saving::check_overwrite(path, kind, document, memory)?)
    }
}

/// Where a result is written: to standard output or to a file.
pub enum OutputTarget {
    Standard,
    File(PathBuf),
}

impl OutputTarget {
    /// Fails now, rather than after a long run, if `path` cannot be written.
    pub fn check(path: PathBuf) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Standard);
        }
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir();
        ensure!(!names_folder, "{}: cannot write: that names a folder", path.display());
        // A named pipe is left unopened, because closing it would send its reader away.
        if !path.exists() || path.is_file() {
            check_writable(&path)?;
        }
        Ok(Self::File(path))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Returns the kind of output that the file's name asks for. Standard output gets RLE.
    pub fn kind(&self) -> crate::Result<OutputKind> {
        self.path().map_or(Ok(OutputKind::Pattern(Format::Rle)), OutputKind::of_path)
    }

    /// Writes a pattern, or a picture of `area` or else of all its cells.
    pub fn save(
        &self,
        kind: OutputKind,
        document: &Document,
        area: Option<Rect>,
        settings: Settings,
    ) -> Result<()> {
        let warnings = match (self.path(), kind) {
            (Some(path), _) => saving::write(path, kind, document, area, settings, &Control::default())?,
            (None, OutputKind::Pattern(format)) => print_pattern(document, format)?,
            (None, _) => bail!("only a pattern goes to standard output"),
        };
        report::warnings(&warnings);
        Ok(())
    }

    /// Does what [`Self::save`] does. If the file cannot be written, the document goes to a recovery file, which the
    /// error names.
    pub fn save_or_recover(
        &self,
        kind: OutputKind,
        document: &Document,
        area: Option<Rect>,
        settings: Settings,
    ) -> Result<()> {
        self.save(kind, document, area, settings).map_err(|failure| {
            match self.path().map(|_| write_recovery_file(document)) {
                Some(Ok(recovery)) => anyhow!("{failure}; the result is in {} instead", recovery.display()),
                _ => failure,
            }
        })
    }
}

impl fmt::Display for OutputTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard output"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Checks that a path can be written by beginning a real save and abandoning it, which leaves any old file as it was.
fn check_writable(path: &Path) -> crate::Result<()> {
    let mut began = false;
    let abandoned = storage::write_atomically(path, |_| {
        began = true;
        Err(Error::invalid("only a check"))
    });
    if began { Ok(()) } else { abandoned }
}

/// Saves a document that would otherwise be lost to a new file in the temporary folder, and returns its path.
pub fn write_recovery_file(document: &Document) -> Result<PathBuf> {
    let format = Format::exact_for(document);
    let suffix = format!(".{}", format.extension());
    let recovery = tempfile::Builder::new().prefix("gol-").suffix(&suffix).tempfile()?.into_temp_path();
    storage::save_as(&recovery, document, format)?;
    Ok(recovery.keep()?)
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    io::stdout().write_all(text.as_ref()).context("cannot write to standard output")
}

pub fn print_line(text: impl fmt::Display) -> Result<()> {
    print(format!("{text}\n"))
}

fn print_pattern(document: &Document, format: Format) -> Result<Vec<String>> {
    let mut out = BufWriter::new(WatchedStdout::default());
    let outcome = format::write(document, format, &mut out);
    let flushed = out.flush();
    if out.get_ref().is_closed {
        bail!(io::Error::from(io::ErrorKind::BrokenPipe));
    }
    flushed.context("cannot write to standard output")?;
    Ok(outcome?)
}

/// Standard output that remembers whether its reader has gone, which the error of a format's writer does not tell.
#[derive(Default)]
struct WatchedStdout {
    is_closed: bool,
}

impl Write for WatchedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        let outcome = out.write_all(bytes).and_then(|()| out.flush());
        self.is_closed |= outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        outcome.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
