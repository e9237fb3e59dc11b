//! `gol` and `gol play`: play and edit in the terminal.

use std::process::ExitCode;

use anyhow::{Context, Result};
use num_bigint::BigUint;

use super::start::StartOptions;
use super::{interrupt, output, report};
use crate::api::game::DEFAULT_GENERATIONS;
use crate::base::count::parse_count;
use crate::placement::DEFAULT_BOARD;
use crate::topology::Topology;
use crate::tui::{self, PlayEnding, PlayPlan};

/// The arguments of `gol play`, and of `gol` with no command.
#[derive(clap::Args)]
pub struct Options {
    /// Stop after this many generations [default: 100, or no end if a PATTERN is given]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<BigUint>,

    /// Generations a second, such as 0.5 or 60
    #[arg(long, value_name = "GENS_PER_SECOND", default_value = "1", value_parser = tui::parse_speed)]
    #[arg(allow_negative_numbers = true)]
    speed: f64,

    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    pub start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let (board, generations) = match options.start.pattern {
        Some(_) => (Topology::PLANE, None),
        None => (DEFAULT_BOARD, Some(DEFAULT_GENERATIONS.into())),
    };
    let start = options.start.resolve(board)?;
    let generations = options.generations.or(generations);
    let plan = PlayPlan {
        last_generation: generations.map(|count| &start.document.moment.generation + count),
        speed: options.speed,
        file: options.start.file().map(Into::into),
        ascii: options.ascii,
    };
    let control = interrupt::catch()?;
    start.report_seed();
    let launch = options.start.launch(start);

    let (ending, unsaved) = tui::play(launch, plan, &control);
    if let Some(document) = unsaved {
        let path = output::write_recovery_file(&document).context("cannot write a recovery file")?;
        report::note(format_args!("Your unsaved edits are in {}", path.display()));
    }
    Ok(match ending? {
        PlayEnding::Finished => ExitCode::SUCCESS,
        PlayEnding::Interrupted => interrupt::exit_code(),
    })
}
