//! `gol run`: advance a pattern at full speed, with nothing drawn.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use num_bigint::BigUint;

use super::interrupt::Interrupt;
use super::output::Output;
use super::progress::Progress;
use super::report;
use super::start::StartOptions;
use super::summary::Summary;
use crate::engine::Fuel;
use crate::format::Document;
use crate::text::parse_count;
use crate::topology::Topology;
use crate::universe::Universe;

#[derive(clap::Args)]
pub struct Options {
    /// How many further generations to run, such as 1000, 1_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: BigUint,

    /// Save the result here, also after Ctrl+C. With -, print RLE in place of the summary
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let output = options.output.map(Output::check).transpose()?;
    let shows_summary = !matches!(output, Some(Output::Standard));
    if options.json && !shows_summary {
        let message = "--json and `-o -` cannot share standard output\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let start = options.start.resolve(Topology::PLANE)?;
    let mut universe = start.universe()?;
    let interrupt = Interrupt::catch()?;
    start.report_seed();

    let target = universe.generation() + &options.generations;
    let clock = Instant::now();
    let outcome = advance(&mut universe, &target, &interrupt);
    let elapsed = clock.elapsed();

    let generation = universe.generation().clone();
    let document = Document { pattern: universe.pattern(), generation, ..start.document };
    let saved = output.as_ref().map(|output| output.save(&document)).transpose();
    if document.generation < target {
        let place = output.filter(|_| saved.is_ok()).map(|output| format!(", saved to {output}"));
        report::note(format_args!(
            "Stopped at generation {}{}",
            document.generation,
            place.unwrap_or_default()
        ));
    }
    if let (Err(error), Err(_)) = (&outcome, &saved) {
        report::error(error);
    }
    saved?;
    outcome?;

    let summary =
        Summary { document: &document, engine: universe.engine(), elapsed, random_seed: start.random_seed };
    let printed = match (options.json, shows_summary) {
        (true, _) => writeln!(io::stdout(), "{}", summary.json()),
        (false, true) => summary.write_table(&mut io::stdout()),
        (false, false) => Ok(()),
    };
    // Ctrl+C also ends the reader of a pipe, and that must not pass for success.
    if document.generation < target {
        return Ok(interrupt.exit_code());
    }
    printed.context("cannot write to standard output")?;
    Ok(ExitCode::SUCCESS)
}

/// Runs to `target`, an interrupt or a limit. The universe is then at a whole generation.
fn advance(universe: &mut Universe, target: &BigUint, interrupt: &Interrupt) -> crate::Result<()> {
    let mut progress = Progress::new(universe.generation(), target);
    while universe.generation() < target && !interrupt.has_arrived() {
        universe.advance_toward(target, Fuel::millis(20))?;
        progress.show(universe.generation());
    }
    Ok(())
}
