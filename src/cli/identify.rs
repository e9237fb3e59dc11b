//! `gol identify`: say what a pattern does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use anyhow::Result;
use serde_json::json;

use super::interrupt::Interrupt;
use super::numbers::parse_positive;
use super::progress::Progress;
use super::start::{Start, StartOptions};
use super::{report, wildcards};
use crate::analysis::identify::{Identification, SoFar, USUAL_BUDGET, facts};
use crate::base::text::printable;
use crate::topology::Topology;

#[derive(clap::Args)]
pub struct Options {
    /// How many generations to follow, such as 1e6. Large patterns use them up faster
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    #[arg(default_value_t = USUAL_BUDGET)]
    budget: u64,

    /// Print each answer as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartOptions,

    /// Further patterns, which are identified side by side and answered in order
    more: Vec<PathBuf>,
}

pub fn execute(mut options: Options) -> Result<ExitCode> {
    let mut patterns = wildcards::expanded(options.start.pattern.into_iter().chain(options.more)).into_iter();
    (options.start.pattern, options.more) = (patterns.next(), patterns.collect());
    if !options.more.is_empty() {
        return batch(&options);
    }
    let start = options.start.resolve(Topology::PLANE)?;
    let interrupt = Interrupt::catch()?;
    start.report_seed();
    let (seed, mut progress) = (start.random_seed, Progress::of_shares());
    let answer = ask(start, options.budget, |share| {
        progress.show_share(share, || "of the budget".into());
        !interrupt.has_arrived()
    })?;
    drop(progress);
    print(&if options.json { as_json(&answer, "random_seed", seed)? } else { readable(&answer) })?;
    Ok(if answer.stopped { interrupt.exit_code() } else { ExitCode::SUCCESS })
}

/// The answer, or what is known when `goes_on` refuses. That is told the share of the budget spent.
fn ask(start: Start, budget: u64, mut goes_on: impl FnMut(f64) -> bool) -> Result<Identification> {
    let (so_far, mut job) = SoFar::with_job(start.document.moment, budget, start.settings);
    loop {
        match job.work() {
            Some(answer) => return Ok(answer?),
            None if goes_on(job.progress()) => {}
            None => return Ok(so_far.report()),
        }
    }
}

fn batch(options: &Options) -> Result<ExitCode> {
    let patterns: Vec<&PathBuf> = options.start.pattern.iter().chain(&options.more).collect();
    let settings = options.start.settings()?;
    let workers = settings.threads.min(patterns.len());
    let (interrupt, next, is_unheard) = (Interrupt::catch()?, AtomicUsize::new(0), AtomicBool::new(false));
    let goes_on = || !interrupt.has_arrived() && !is_unheard.load(Relaxed);
    let work = |answers: mpsc::Sender<_>| {
        while goes_on() {
            let place = next.fetch_add(1, Relaxed);
            let Some(pattern) = patterns.get(place) else { break };
            let start = options.start.for_one_of_many(pattern, settings, workers).resolve(Topology::PLANE);
            let _ = answers.send((place, start.and_then(|start| ask(start, options.budget, |_| goes_on()))));
        }
    };
    let failures = std::thread::scope(|scope| -> Result<usize> {
        let (sender, answers) = mpsc::channel();
        for sender in vec![sender; workers] {
            scope.spawn(move || work(sender));
        }
        let (mut waiting, mut printed, mut failures) = (BTreeMap::new(), 0, 0);
        for (place, answer) in answers {
            waiting.insert(place, answer);
            while let Some(answer) = waiting.remove(&printed) {
                print_one_of_many(patterns[printed], &answer, options.json)
                    .inspect_err(|_| is_unheard.store(true, Relaxed))?;
                (printed, failures) = (printed + 1, failures + usize::from(answer.is_err()));
            }
        }
        if printed < patterns.len() {
            report::note(format_args!("Stopped after {printed} of {} patterns", patterns.len()));
        }
        Ok(failures)
    })?;
    Ok(if interrupt.has_arrived() { interrupt.exit_code() } else { ExitCode::from(u8::from(failures > 0)) })
}

fn print_one_of_many(pattern: &Path, answer: &Result<Identification>, is_json: bool) -> Result<()> {
    let name = pattern.to_string_lossy();
    match answer {
        Ok(answer) if is_json => print(&as_json(answer, "pattern", Some(name))?),
        Ok(answer) => print(&format!("{}: {answer}", printable(&name))),
        Err(error) => {
            let cause = report::sentence(error);
            report::error(if cause.contains(&*name) { cause.clone() } else { format!("{name}: {cause}") });
            if is_json { print(&json!({ "pattern": name, "error": cause }).to_string()) } else { Ok(()) }
        }
    }
}

fn print(text: &str) -> Result<()> {
    super::output::print(format!("{text}\n"))
}

/// With a further field, if that has a value.
fn as_json(answer: &Identification, field: &str, value: Option<impl ToString>) -> Result<String> {
    let mut object = serde_json::to_value(answer)?;
    if let Some(value) = value {
        object[field] = value.to_string().into();
    }
    Ok(object.to_string())
}

fn readable(answer: &Identification) -> String {
    let lines = facts(answer).into_iter().map(|fact| format!("\n{:<12} {}", fact.label, fact.value));
    answer.to_string() + &lines.collect::<String>()
}
