//! `gol run`: advance a pattern at full speed, with nothing drawn.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use num_bigint::BigUint;

use super::history::HistoryWriter;
use super::numbers::parse_interval;
use super::output::{self, ForceOption, OutputTarget};
use super::runner::Runner;
use super::start::StartOptions;
use super::summary::RunSummary;
use super::{interrupt, report};
use crate::base::count::parse_count;
use crate::cells::Cells;
use crate::saving::OutputKind;
use crate::topology::Topology;
use crate::universe::Universe;
use crate::work::control::Control;

/// The arguments of `gol run`.
#[derive(clap::Args)]
pub struct Options {
    /// How many further generations to run, such as 1000, 1_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: BigUint,

    /// Save the result here in the format of its extension, also after Ctrl+C. With -, print RLE in place of the
    /// summary
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Record the population as CSV, also after Ctrl+C. With -, print it in place of the summary
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,

    /// Generations from one row of the history to the next
    #[arg(long, value_name = "N", default_value = "1", requires = "history")]
    #[arg(value_parser = parse_interval, allow_negative_numbers = true)]
    every: BigUint,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: ForceOption,

    #[command(flatten)]
    start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let patterns: Vec<_> =
        options.output.iter().chain(&options.start.pattern).map(PathBuf::as_path).collect();
    let check_history = |path| HistoryWriter::check(path, options.every, &options.generations, &patterns);
    let history = options.history.map(check_history).transpose()?;
    let output = options.output.map(OutputTarget::check).transpose()?;
    let kind = output.as_ref().unwrap_or(&OutputTarget::Standard).kind()?;
    let printing = [
        ("--json", options.json),
        ("`-o -`", matches!(output, Some(OutputTarget::Standard))),
        ("`--history -`", history.as_ref().is_some_and(HistoryWriter::is_printed)),
    ];
    let printing: Vec<_> = printing.iter().filter(|option| option.1).map(|option| option.0).collect();
    if printing.len() > 1 {
        report::wrong_usage(format_args!("{} cannot share standard output", printing.join(" and ")));
    }
    let shows_summary = printing.is_empty();
    let mut start = options.start.resolve(Topology::PLANE)?;
    let history_file = history.iter().map(|history| (&history.output, OutputKind::History));
    for (output, kind) in output.iter().map(|output| (output, kind)).chain(history_file) {
        options.force.check_overwrite(output, kind, &start.document, start.settings.memory)?;
    }
    let control = interrupt::catch()?;
    let mut universe = Universe::new(&start.document.moment, start.settings)?;
    // The first generation would otherwise take up memory beside the engine.
    start.document.moment.cells = Cells::default();
    if options.generations != BigUint::ZERO {
        universe.drop_snapshot();
    }
    start.report_seed();

    let target = universe.generation() + &options.generations;
    let clock = Instant::now();
    let has_other_result = output.is_some() || !history.as_ref().is_some_and(HistoryWriter::is_printed);
    let outcome = advance(&mut universe, &target, &control, history.as_ref(), has_other_result);
    let elapsed = clock.elapsed();

    let totals = if output.is_none() { universe.quick_totals() } else { None };
    let mut document = start.document;
    document.moment.generation = universe.generation().clone();
    if totals.is_none() {
        document.moment.cells = universe.cells();
    }
    let engine = universe.engine();
    // Dropping the engine frees its memory for the save.
    drop(universe);
    let save = |output: &OutputTarget| output.save_or_recover(kind, &document, start.window, start.settings);
    let saved = output.as_ref().map(save).transpose();
    if document.moment.generation < target {
        let place = output.filter(|_| saved.is_ok()).map(|output| format!(", saved to {output}"));
        let (generation, place) = (&document.moment.generation, place.unwrap_or_default());
        report::note(format_args!("Stopped at generation {generation}{place}"));
    }
    if let (Err(error), Err(_)) = (&outcome, &saved) {
        report::error(report::sentence(error));
    }
    saved?;
    outcome?;

    let (moment, random_seed) = (&document.moment, start.random_seed);
    let summary = || RunSummary {
        moment,
        totals: totals.unwrap_or_else(|| moment.totals()),
        engine,
        elapsed,
        random_seed,
    };
    let printed = match (options.json, shows_summary) {
        (true, _) => output::print_line(summary().json()),
        (false, true) => output::print(summary().table()),
        (false, false) => Ok(()),
    };
    // Ctrl+C also ends the reader of a pipe, and that must not pass for success.
    if document.moment.generation < target {
        return Ok(interrupt::exit_code());
    }
    printed?;
    // The process ends here, which frees a large tree sooner than node by node.
    std::mem::forget(document);
    Ok(ExitCode::SUCCESS)
}

/// Runs to `target`, an interrupt or a limit.
fn advance(
    universe: &mut Universe,
    target: &BigUint,
    control: &Control,
    history: Option<&HistoryWriter>,
    has_other_result: bool,
) -> Result<()> {
    let mut runner = Runner::new(universe, target, control);
    match history {
        Some(history) => history.record(&mut runner, target, has_other_result)?,
        None => runner.run_to(target),
    }
    Ok(runner.finish()?)
}
