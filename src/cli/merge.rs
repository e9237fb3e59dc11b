//! `gol merge`: join the shards of a search.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::output::ForceOption;
use super::search::results::{PrintOptions, ResultDestination};
use super::search::saved;
use super::solve::results::SolutionOptions;
use super::{interrupt, wildcards};
use crate::analysis::search::merge;
use crate::{SolverResult, format, storage};

/// The arguments of `gol merge`.
#[derive(clap::Args)]
pub struct Options {
    /// The result of every shard, as saved by `gol search -o FILE` or `gol solve --resume FILE`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Save the whole result here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    printing: PrintOptions,

    #[command(flatten)]
    force: ForceOption,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let files = wildcards::expanded(options.files);
    // A pipe cannot be read twice, and only a file holds a search of the solver.
    let start = if files[0].is_file() { storage::read_start(&files[0], 256)? } else { Vec::new() };
    ensure!(
        !start.starts_with(br#"{"status":"#),
        "{}: this is an answer of `gol solve --json`; merge the files that `--resume FILE` keeps",
        files[0].display()
    );
    if format::is_solver_record(&start) {
        ensure!(
            !options.printing.filter.is_given() && !options.printing.all,
            "--all, --only and --absent-from are for a soup search, and these shards are of `gol solve`"
        );
        let whole = SolverResult::merge(&files)?;
        let results =
            SolutionOptions { output: options.output, json: options.printing.json, force: options.force };
        let board = whole.solutions.first().cloned().unwrap_or_default();
        results
            .check(&[&board], whole.solutions.len() > 1, &Vec::from_iter(&files))?
            .save_and_print(&whole)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut destination = ResultDestination::check(options.output.clone(), options.printing)?;
    let whole = merge(files.iter().map(|file| Ok((file.display().to_string(), saved::load(file)?))))?;
    // Only an earlier state of this same search may be replaced.
    destination.lock_and_resume(&whole.plan)?;
    interrupt::after_save(options.output.as_deref(), || destination.save_and_print(&whole))
}
