//! `gol run --history`: the population over time, as CSV.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::output::OutputTarget;
use super::runner::Runner;
use crate::base::limits;
use crate::base::text::grouped;
use crate::format::{HISTORY_HEADER, cannot_write};
use crate::storage;
use crate::universe::Universe;

/// Up to this interval it is quicker to have the engine count every generation than to stop it for each row.
const LONGEST_COUNTED_INTERVAL: usize = 256;

/// The writer of a run's population history: where the rows go, and how many generations lie between two.
pub struct HistoryWriter {
    pub output: OutputTarget,
    every: BigUint,
}

impl HistoryWriter {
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
        let output = OutputTarget::check(path)?;
        if let OutputTarget::File(path) = &output {
            let clashes = others.iter().any(|other| storage::is_same_place(other, path));
            ensure!(!clashes, "{}: the history needs a file of its own", path.display());
        }
        Ok(Self { output, every })
    }

    pub fn is_printed(&self) -> bool {
        matches!(self.output, OutputTarget::Standard)
    }

    /// Writes a row now, at every interval, and where the run ends, which may be short of `target`.
    fn write_rows(&self, out: &mut dyn Write, runner: &mut Runner, target: &BigUint) -> io::Result<()> {
        let first = runner.universe.generation().clone();
        let row = |out: &mut dyn Write, universe: &mut Universe| {
            let population = universe.population();
            writeln!(out, "{},{population}", universe.generation()).map(|()| universe.generation().clone())
        };
        let (mut written, mut populations) = (row(out, runner.universe)?, Vec::new());
        let counted_interval = self.every.to_usize().filter(|&every| every <= LONGEST_COUNTED_INTERVAL);
        while runner.universe.generation() < target && runner.may_go_on() {
            let (before, due) = (runner.universe.generation().clone(), &written + &self.every);
            if let Some(every) = counted_interval.filter(|_| runner.universe.can_record()) {
                populations.clear();
                runner.record_slice(target, &mut populations);
                let skipped = (&due - before - 1u8).to_usize().unwrap_or(0);
                write_counted_rows(
                    out,
                    &due,
                    every,
                    populations.iter().copied().skip(skipped).step_by(every),
                )?;
                written = runner.universe.generation() - (runner.universe.generation() - &first) % every;
            } else {
                runner.run_to(target.min(&due));
                if *runner.universe.generation() == due {
                    written = row(out, runner.universe)?;
                }
            }
        }
        if written < *runner.universe.generation() {
            row(out, runner.universe)?;
        }
        Ok(())
    }

    /// Runs to `target`, or until the runner stops, and writes the history. If the reader of the rows goes away, only a
    /// run that `has_other_result` goes on.
    pub fn record(&self, runner: &mut Runner, target: &BigUint, has_other_result: bool) -> Result<()> {
        let mut has_reader_gone = false;
        let mut write = |out: &mut dyn Write| {
            let written =
                writeln!(out, "{HISTORY_HEADER}").and_then(|()| self.write_rows(out, runner, target));
            let written = written.and_then(|()| out.flush());
            has_reader_gone = written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
            written
        };
        let written = match &self.output {
            OutputTarget::Standard => {
                write(&mut io::BufWriter::new(io::stdout().lock())).context("cannot write to standard output")
            }
            OutputTarget::File(path) => {
                storage::write_atomically(path, |out| write(out).map_err(cannot_write)).map_err(Into::into)
            }
        };
        if has_reader_gone && has_other_result {
            runner.run_to(target);
            return Ok(());
        }
        written
    }
}

/// Writes the rows of generation `first` and of each that is `every` later.
fn write_counted_rows(
    out: &mut dyn Write,
    first: &BigUint,
    every: usize,
    populations: impl Iterator<Item = u64>,
) -> io::Result<()> {
    // A row can take longer to write than to compute, so the usual case avoids big integers and `fmt`.
    let (small, mut digits, mut text) = (first.to_i64(), itoa::Buffer::new(), Vec::new());
    for (later, population) in (0u64..).step_by(every).zip(populations) {
        match small {
            Some(first) => text.extend(digits.format(first as u64 + later).as_bytes()),
            None => write!(text, "{}", first + later)?,
        }
        text.push(b',');
        text.extend(digits.format(population).as_bytes());
        text.push(b'\n');
    }
    out.write_all(&text)
}
