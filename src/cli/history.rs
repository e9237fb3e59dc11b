//! `gol run --history`: the population over time, as CSV.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use num_bigint::BigUint;
use num_integer::Integer;

use super::output::Output;
use crate::count::parse_count;
use crate::format::cannot_write;
use crate::text::grouped;
use crate::universe::Universe;
use crate::{limits, storage};

pub struct History {
    output: Output,
    every: BigUint,
}

impl History {
    /// Fails before the run if the file cannot be written, is one of the `others`, or would be absurdly long.
    pub fn check(path: PathBuf, every: BigUint, generations: &BigUint, others: &[&Path]) -> Result<Self> {
        let rows = generations.div_ceil(&every) + 1u8;
        ensure!(
            rows <= limits::HISTORY_ROWS.into(),
            "the history is too large: {} rows, where the limit is {}. Use a larger --every: {} gives about a thousand",
            grouped(&rows),
            grouped(limits::HISTORY_ROWS),
            generations / 1000u32
        );
        let output = Output::check(path)?;
        if let Output::File(path) = &output {
            let clashes = others.iter().any(|other| place_of(other) == place_of(path));
            ensure!(!clashes, "{}: the history needs a file of its own", path.display());
        }
        Ok(Self { output, every })
    }

    pub fn is_printed(&self) -> bool {
        matches!(self.output, Output::Standard)
    }

    /// Has `advance` take the universe from row to row, until it gets to `target` or stops short.
    /// If the reader of the rows goes away, only a run that `has_other_result` goes on.
    pub fn record(
        &self,
        universe: &mut Universe,
        target: &BigUint,
        has_other_result: bool,
        mut advance: impl FnMut(&mut Universe, &BigUint),
    ) -> Result<()> {
        let mut write_rows = |out: &mut dyn Write| -> io::Result<()> {
            let mut row = |universe: &mut Universe| {
                let population = universe.population();
                writeln!(out, "{},{population}", universe.generation())
            };
            row(universe)?;
            while universe.generation() < target {
                let before = universe.generation().clone();
                advance(universe, &(&before + &self.every).min(target.clone()));
                if *universe.generation() == before {
                    break;
                }
                row(universe)?;
            }
            Ok(())
        };
        let mut has_reader_gone = false;
        let mut write = |out: &mut dyn Write| {
            let written = writeln!(out, "generation,population").and_then(|()| write_rows(out));
            let written = written.and_then(|()| out.flush());
            has_reader_gone = written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
            written
        };
        let written =
            match &self.output {
                Output::Standard => write(&mut io::BufWriter::new(io::stdout().lock()))
                    .context("cannot write to standard output"),
                Output::File(path) => storage::write_atomically(path, |out| write(out).map_err(cannot_write))
                    .map_err(Into::into),
            };
        if has_reader_gone && has_other_result {
            advance(universe, target);
            return Ok(());
        }
        written
    }
}

/// The same for any two names of a file, whether or not it exists yet.
fn place_of(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

/// A count of generations that is at least 1.
pub fn parse_interval(text: &str) -> crate::Result<BigUint> {
    Some(parse_count(text)?)
        .filter(|count| *count != BigUint::ZERO)
        .ok_or_else(|| crate::Error::invalid("expected at least 1"))
}
