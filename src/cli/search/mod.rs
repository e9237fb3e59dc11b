//! `gol search`: run many soups and count what they leave.

pub mod results;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::interrupt::Interrupt;
use super::progress::Progress;
use super::start::{MOST_THREADS, parse_positive};
use super::{machine, report};
use crate::analysis::search::{Plan, Search, Shard, workers};
use crate::analysis::soup;
use crate::rule::Rule;
use crate::text::grouped;
use crate::universe::Settings;
use results::Destination;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
/// A large result or a slow disk stretches the interval to this many times the length of a save.
const WORK_PER_SAVE: u32 = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The soups are named P0, P1 and so on. A name gives the same cells everywhere
    #[arg(long, value_name = "P")]
    prefix: String,

    /// How many soups, in all shards together, such as 1000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    soups: u64,

    /// The rule, such as B36/S23 or HighLife
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// Run only part I of N, counted from 1, for `gol merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep the result here as the search goes. If the file exists, the search resumes from it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let Options { prefix, soups, rule, threads, shard, output, json } = options;
    // Marks change no object, so a search in History is one in the rule under it.
    let rule = Rule::of(soup::searchable(rule.parse::<Rule>()?.unmarked())?);
    let plan = Plan { prefix, soups, rule, shard: shard.unwrap_or(Shard::WHOLE) };
    let usual = Settings::default();
    let settings = Settings {
        threads: threads.map_or(usual.threads, usize::from),
        vectors: machine::vectors()?,
        ..usual
    };
    let mut destination = Destination::check(output, json)?;
    let mut search = destination.claim(&plan)?.unwrap_or_else(|| Search::new(plan));
    let interrupt = Interrupt::catch()?;
    destination.checkpoint(&search)?;
    if search.done() > 0 {
        report::note(format_args!("Resuming with {} done", standing(&search)));
    }

    let outcome = run(&mut search, settings, &mut destination, &interrupt);
    search.finish(settings, || interrupt.has_arrived());
    let delivered = destination.deliver(&search);
    if search.is_finished() {
        return delivered.map(|()| ExitCode::SUCCESS);
    }
    report::note(format_args!("Stopped with {} done", standing(&search)));
    // Ctrl+C also ends the reader of a pipe, and that must not pass for success.
    if let Some(error) = delivered.err().filter(|error| !super::is_closed_pipe(error)) {
        report::error(format_args!("{error:#}"));
        return outcome.map(|()| ExitCode::FAILURE);
    }
    outcome.map(|()| interrupt.exit_code())
}

fn standing(search: &Search) -> String {
    format!("{} of {} soups", grouped(search.done()), grouped(search.plan.share()))
}

/// Runs the soups that are left, with checkpoints and a progress bar, and reports the rate.
fn run(
    search: &mut Search,
    settings: Settings,
    destination: &mut Destination,
    interrupt: &Interrupt,
) -> Result<()> {
    let (first, began) = (search.done(), Instant::now());
    let rate =
        |search: &Search| grouped(((search.done() - first) as f64 / began.elapsed().as_secs_f64()).round());
    let (mut progress, mut save_at, mut has_warned) =
        (Progress::of_shares(), began + CHECKPOINT_INTERVAL, false);
    let outcome = workers::run(search, settings, |search| {
        let share = (search.done() - first) as f64 / (search.plan.share() - first) as f64;
        progress.show_share(share, || format!("{}, {} a second", standing(search), rate(search)));
        let now = Instant::now();
        if now >= save_at {
            // A full disk may well have room again later, and the work so far is still in memory.
            let failure = destination.checkpoint(search).err();
            if let Some(error) = failure.as_ref().filter(|_| !has_warned) {
                report::warnings(&[format!("no checkpoint was saved: {error:#}")]);
            }
            has_warned = failure.is_some();
            save_at = Instant::now() + CHECKPOINT_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
        }
        !interrupt.has_arrived()
    });
    drop(progress);
    if search.done() > first {
        let (soups, seconds) = (grouped(search.done() - first), began.elapsed().as_secs_f64());
        report::note(format_args!("Soups run: {soups} in {seconds:.2} s, {} a second", rate(search)));
    }
    Ok(outcome?)
}
