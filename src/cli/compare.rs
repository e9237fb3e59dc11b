//! `gol compare`: times the same work on every engine.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::numbers::parse_seconds;
use super::start::StartOptions;
use super::{output, report};
use crate::analysis::compare::{EngineComparison, EngineResult, Race, compare};
use crate::base::count::parse_count;
use crate::base::numbers::as_float;
use crate::base::text::grouped;
use crate::topology::Topology;
use crate::work::clock;

const BAR_WIDTH: f64 = 20.0;
/// Numbers from this one up are shown with an exponent.
const LONGEST_IN_FULL: f64 = 1e11;

/// The arguments of `gol compare`.
#[derive(clap::Args)]
#[command(mut_arg("engine", |engine| engine.hide(true)))]
pub struct Options {
    /// How many generations each engine runs, such as 1000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: BigUint,

    /// Stop each engine after this long
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,

    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    if options.start.engine.is_some() {
        report::wrong_usage("gol compare runs every engine, so it takes no --engine");
    }
    let start = options.start.resolve(Topology::PLANE)?;
    start.report_seed();
    let Options { generations, time_limit, .. } = options;
    let (settings, clock) = (start.settings, clock::started_now());
    let mut job = compare(Race { start: start.document.moment, generations, settings, time_limit, clock })?;
    let spinner = ProgressBar::new_spinner();
    let comparison = loop {
        match job.work() {
            Some(comparison) => break comparison,
            None => spinner.set_message(job.stage().unwrap_or_default()),
        }
    };
    spinner.finish_and_clear();

    let text =
        if options.json { json(&comparison, start.random_seed).to_string() } else { table(&comparison) };
    let printed = output::print_line(text);
    ensure!(comparison.agrees(), "the engines disagree, which is a fault in gol");
    ensure!(comparison.rows.iter().any(EngineResult::has_run), "no engine can run this pattern");
    printed.map(|()| ExitCode::SUCCESS)
}

fn json(comparison: &EngineComparison, random_seed: Option<u64>) -> Value {
    let row = |row: &EngineResult| {
        json!({
            "engine": row.id(),
            "generations": row.generations.to_string(),
            "finished": row.is_finished,
            "seconds": row.time.as_secs_f64(),
            "rate": row.rate(),
            "bytes": row.bytes,
            "agrees": row.agrees,
            "refusal": row.refusal.as_ref().map(ToString::to_string),
        })
    };
    let mut object = json!({
        "generations": comparison.generations.to_string(),
        "agree": comparison.agrees(),
        "engines": comparison.rows.iter().map(row).collect::<Value>(),
    });
    if let Some(seed) = random_seed {
        object["random_seed"] = seed.to_string().into();
    }
    object
}

fn table(comparison: &EngineComparison) -> String {
    let columns = |[engine, generations, time, rate, memory, rest]: [&str; 6]| {
        format!("{engine:<8} {generations:>14} {time:>9} {rate:>14} {memory:>9}  {rest}")
            .trim_end()
            .to_owned()
    };
    let fastest = comparison.rows.iter().map(EngineResult::rate).fold(0.0, f64::max);
    let mut lines = vec![columns(["Engine", "Generations", "Time", "Per second", "Memory", "Speed"])];
    for row in &comparison.rows {
        if let Some(refusal) = row.refusal.as_ref().filter(|_| !row.has_run()) {
            lines.push(format!("{:<8} cannot run: {refusal}", row.id()));
            continue;
        }
        let bar = "█".repeat((row.rate() / fastest * BAR_WIDTH).round() as usize);
        lines.push(columns([
            row.id(),
            &short_number(as_float(&row.generations)),
            &format!("{:.1?}", row.time),
            &short_number(row.rate()),
            &memory_in_words(row.bytes),
            &format!("{}{}", if bar.is_empty() { "▏" } else { &bar }, why_unfinished(row)),
        ]));
    }
    lines.push(format!("\n{}", agreement_in_words(&comparison.rows)));
    lines.join("\n")
}

fn short_number(value: f64) -> String {
    match value {
        LONGEST_IN_FULL.. => format!("{value:.2e}"),
        ..10.0 if value.fract() > 0.0 => format!("{value:.2}"),
        _ => grouped(value.round()),
    }
}

fn memory_in_words(bytes: usize) -> String {
    if bytes < 1 << 20 {
        format!("{} KB", bytes.div_ceil(1 << 10))
    } else {
        format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
    }
}

fn why_unfinished(row: &EngineResult) -> String {
    match &row.refusal {
        Some(refusal) => format!(" stopped: {refusal}"),
        None if row.is_finished => String::new(),
        None => " out of time".into(),
    }
}

fn agreement_in_words(rows: &[EngineResult]) -> String {
    let sentences = [(Some(true), "Same cells"), (Some(false), "DIFFERENT CELLS"), (None, "Not checked")];
    let sentence = |(agrees, label)| {
        let ids: Vec<_> =
            rows.iter().filter(|row| row.has_run() && row.agrees == agrees).map(EngineResult::id).collect();
        (!ids.is_empty()).then(|| format!("{label}: {}.", ids.join(", ")))
    };
    sentences.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}
