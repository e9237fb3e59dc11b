//! `gol merge`: join the shards of a search.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::search::only::OnlyOption;
use super::search::results::{self, ResultDestination};
use super::{interrupt, wildcards};
use crate::analysis::search::merge;

/// The arguments of `gol merge`.
#[derive(clap::Args)]
pub struct Options {
    /// The result of every shard, as saved by `gol search --shard I/N -o FILE`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Save the whole result here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    only: OnlyOption,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let mut destination = ResultDestination::check(options.output.clone(), options.json, options.only)?;
    let files = wildcards::expanded(options.files);
    let whole = merge(files.iter().map(|file| Ok((file.display().to_string(), results::load(file)?))))?;
    // Only an earlier state of this same search may be replaced.
    destination.lock_and_resume(&whole.plan)?;
    interrupt::after_save(options.output.as_deref(), || destination.save_and_print(&whole))
}
