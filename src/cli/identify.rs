//! `gol identify`: say what a pattern does.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::input::ListedPattern;
use super::numbers::parse_positive;
use super::output::print_line;
use super::start::{Start, StartOptions};
use super::{interrupt, progress, report, wildcards};
use crate::analysis::identify::{Identification, PartialReport, USUAL_BUDGET, facts};
use crate::base::text::printable;
use crate::topology::Topology;
use crate::work::control::{Control, unless_stopped};
use crate::work::ordered;

/// The arguments of `gol identify`.
#[derive(clap::Args)]
pub struct Options {
    /// How many generations to follow, such as 1e6. Large patterns use them up faster
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    #[arg(default_value_t = USUAL_BUDGET)]
    budget: u64,

    /// Test this period, however long, and say where the pattern first departs from it
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    period: Option<u64>,

    /// Print each answer as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartOptions,

    /// Further patterns, which are identified side by side and answered in order
    more: Vec<PathBuf>,
}

pub fn execute(mut options: Options) -> Result<ExitCode> {
    let arguments =
        wildcards::expanded(options.start.pattern.take().into_iter().chain(options.more.drain(..)));
    let (memory, mut patterns) = (options.start.settings()?.memory, Vec::new());
    for argument in arguments {
        patterns.extend(options.start.input.list(argument, memory)?);
    }
    match patterns.as_slice() {
        [] => {}
        [only] => {
            options.start.pattern = Some(only.argument.clone());
            options.start.input = options.start.input.for_listed(only);
        }
        _ => return identify_all(&patterns, &options),
    }
    let start = options.start.resolve(Topology::PLANE)?;
    let (control, seed) = (interrupt::catch()?, start.random_seed);
    start.report_seed();
    let answer = identify_start(start, &options, &progress::with_bar(&control))?;
    print_line(if options.json {
        as_json(&answer, [("random_seed", seed.map(|seed| seed.to_string()))])?
    } else {
        as_text(&answer)
    })?;
    Ok(if answer.stopped { interrupt::exit_code() } else { ExitCode::SUCCESS })
}

/// Identifies a start. If `control` stops the work, the answer is what is known by then.
fn identify_start(start: Start, options: &Options, control: &Control) -> Result<Identification> {
    let (so_far, job) =
        PartialReport::with_job(start.document.moment, options.budget, options.period, start.settings);
    Ok(unless_stopped(job.run(control, "of the budget"))?.unwrap_or_else(|| so_far.report()))
}

fn identify_all(patterns: &[ListedPattern], options: &Options) -> Result<ExitCode> {
    let settings = options.start.settings()?;
    let (threads, control) = (settings.threads.min(patterns.len()), interrupt::catch()?);
    let (mut left, mut printed, mut has_failed) = (patterns.iter(), 0, false);
    let answer = |(): &mut (), pattern: &ListedPattern, control: &Control| {
        let start = options.start.for_one_of_many(pattern, settings, threads).resolve(Topology::PLANE);
        start.and_then(|start| identify_start(start, options, control))
    };
    // On a terminal the answers show the progress, and a bar would be in their way.
    let bar = if io::stdout().is_terminal() { Control::default() } else { progress::with_bar(&control) };
    let print = |answers: Vec<Result<Identification>>| {
        for answer in answers {
            print_one_of_many(&patterns[printed], &answer, options.json)?;
            (printed, has_failed) = (printed + 1, has_failed || answer.is_err());
        }
        bar.report(Some(printed as f64 / patterns.len() as f64), &|| "identified".into());
        anyhow::Ok(())
    };
    let outcome = ordered::map(threads, &control, |_| left.next(), answer, print);
    drop(bar);
    if !control.is_stopped() {
        return outcome.map(|()| ExitCode::from(u8::from(has_failed)));
    }
    if printed < patterns.len() {
        report::note(format_args!("Stopped after {printed} of {} patterns", patterns.len()));
    }
    Ok(interrupt::exit_code())
}

fn print_one_of_many(pattern: &ListedPattern, answer: &Result<Identification>, is_json: bool) -> Result<()> {
    let name = pattern.argument.to_string_lossy();
    let entry = pattern.entry.as_ref().map(|entry| format!(" ({entry})")).unwrap_or_default();
    match answer {
        Ok(answer) if is_json => {
            print_line(as_json(answer, [("pattern", Some(name.into())), ("entry", pattern.entry.clone())])?)
        }
        Ok(answer) => print_line(format!("{}{entry}: {answer}", printable(&name))),
        Err(error) => {
            let cause = report::sentence(error);
            report::error(if cause.contains(&*name) { cause.clone() } else { format!("{name}: {cause}") });
            if is_json { print_line(json!({ "pattern": name, "error": cause })) } else { Ok(()) }
        }
    }
}

/// Writes an answer as JSON, with those further fields that have a value.
fn as_json<const N: usize>(answer: &Identification, fields: [(&str, Option<String>); N]) -> Result<String> {
    let mut object = serde_json::to_value(answer)?;
    for (field, value) in fields.into_iter().filter_map(|(field, value)| Some((field, value?))) {
        object[field] = value.into();
    }
    Ok(object.to_string())
}

fn as_text(answer: &Identification) -> String {
    let lines = facts(answer).into_iter().map(|fact| format!("\n{:<12} {}", fact.label, fact.value));
    answer.to_string() + &lines.collect::<String>()
}
