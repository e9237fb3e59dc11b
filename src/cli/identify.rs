//! `gol identify`: say what a pattern does.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::interrupt::Interrupt;
use super::progress::Progress;
use super::report;
use super::start::{StartOptions, parse_positive};
use crate::analysis::identify::{Identification, USUAL_BUDGET, identify};
use crate::text::grouped;
use crate::topology::Topology;

#[derive(clap::Args)]
pub struct Options {
    /// How many generations to follow, such as 1e6. Large patterns use them up faster
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    #[arg(default_value_t = USUAL_BUDGET)]
    budget: u64,

    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let start = options.start.resolve(Topology::PLANE)?;
    let interrupt = Interrupt::catch()?;
    start.report_seed();
    let mut job = identify(start.document.moment, options.budget, start.settings);
    let mut progress = Progress::of_shares();
    let mut answer = None;
    while answer.is_none() && !interrupt.has_arrived() {
        answer = job.work();
        progress.show_share(job.progress(), || "of the budget".into());
    }
    drop(progress);
    let Some(answer) = answer.transpose()? else {
        report::note("Stopped before there was an answer");
        return Ok(interrupt.exit_code());
    };
    let text = if options.json { json(&answer, start.random_seed)? } else { readable(&answer) };
    writeln!(io::stdout(), "{text}").context("cannot write to standard output")?;
    Ok(ExitCode::SUCCESS)
}

fn json(answer: &Identification, random_seed: Option<u64>) -> Result<String> {
    let mut object = serde_json::to_value(answer)?;
    if let Some(seed) = random_seed {
        object["random_seed"] = seed.to_string().into();
    }
    Ok(object.to_string())
}

fn readable(answer: &Identification) -> String {
    let peak = answer.peak_population.as_ref().zip(answer.peak_at.as_ref());
    let facts = [
        ("apgcode", answer.apgcode.clone()),
        ("Each period", answer.displacement.map(|(dx, dy)| format!("moves by ({dx}, {dy})"))),
        (
            "Peak",
            peak.map(|(cells, at)| format!("population {} at generation {}", grouped(cells), grouped(at))),
        ),
    ];
    let lines = facts.into_iter().filter_map(|(label, value)| Some(format!("\n{label:<12} {}", value?)));
    answer.to_string() + &lines.collect::<String>()
}
