//! `gol search`: run many soups and count what they leave.

pub mod filter;
mod finds;
pub mod results;
pub mod saved;
pub mod sheet;
mod stdin;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::numbers::{MOST_THREADS, parse_positive};
use super::{interrupt, machine, progress, report};
use crate::analysis::search::workers::{self, SearchSetup};
use crate::analysis::search::{SearchPlan, SoupSearch, SoupSupply};
use crate::base::text::{counted, grouped};
use crate::library::soup::SoupSymmetry;
use crate::rule::Rule;
use crate::shape::TwoStateRule;
use crate::storage;
use crate::universe::Settings;
use crate::work::control::{Control, stopped, unless_stopped};
use crate::work::shard::Shard;
use finds::FindsFile;
use results::{PrintOptions, ResultDestination};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
/// A large result or a slow disk stretches the interval to this many times the length of a save.
const WORK_PER_SAVE: u32 = 10;
const USUAL_PREFIX: &str = "demo";
/// Without `--soups`, a search ends once it has both taken this long and done so many soups, by either entry.
const QUICK_ENDS: [(Duration, u64); 2] = [(Duration::from_secs(3), 20), (Duration::from_secs(8), 1)];
const EXAMPLES: &str = "\
Examples:
  gol search --rule B36/S125
  gol search --prefix demo --soups 1e4 --symmetry D8_1 --only 'xq*,xp*'
  gol search --prefix demo --soups 1e9 -o demo.json --finds finds.jsonl
  gol search demo.json --absent-from earlier.json
  gol render demo.json -o finds.png
  my-generator | gol search --stdin";

/// The arguments of `gol search`.
#[derive(clap::Args)]
#[command(after_help = format!("Symmetries: {}\n\n{EXAMPLES}", Vec::from_iter(SoupSymmetry::names()).join(" ")))]
pub struct Options {
    /// Show the result that was saved in this file, and search nothing
    #[arg(value_name = "FILE")]
    #[arg(conflicts_with_all = ["prefix", "soups", "symmetry", "stdin", "rule", "threads", "shard", "output", "finds"])]
    result: Option<PathBuf>,

    /// The soups are named P0, P1 and so on. A name gives the same cells everywhere [default: demo]
    #[arg(long, value_name = "P")]
    prefix: Option<String>,

    /// How many soups, in all shards together, such as 1000 or 1e6 [default: as many as three seconds allow]
    #[arg(long, value_name = "N", value_parser = parse_positive, allow_negative_numbers = true)]
    soups: Option<u64>,

    /// The symmetry of the soups, as apgsearch names it
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: SoupSymmetry,

    /// Take the soups from standard input: RLE, apgcodes or names, one after another
    #[arg(long, conflicts_with = "symmetry")]
    stdin: bool,

    /// The rule, such as B36/S23 or HighLife [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,

    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// Run only part I of N, counted from 1, for `gol merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep the result here as the search goes. If the file exists, the search resumes from it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Add a line of JSON to this file for each rare object, growing soup and record lifespan
    #[arg(long, value_name = "FILE")]
    finds: Option<PathBuf>,

    #[command(flatten)]
    printing: PrintOptions,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let Options { result, prefix, soups, symmetry, stdin, rule, threads, shard, output, finds, printing } =
        options;
    if let Some(path) = result {
        ensure!(
            path.exists() || path.as_os_str() == "-",
            "{}: no such saved result; a new search takes --rule RULE or --soups N",
            path.display()
        );
        let search = saved::search_in(&path)?.map_or_else(|| saved::load(&path), Ok)?;
        return ResultDestination::check(None, printing)?.save_and_print(&search).map(|()| ExitCode::SUCCESS);
    }
    ensure!(
        soups.is_some() || stdin || shard.is_none(),
        "--shard needs --soups, the number in all shards together"
    );
    // A search takes no rule files, so the advice on where to keep them is left out.
    let chosen =
        rule.map(|rule| rule.parse::<Rule>().map_err(|error| anyhow!(error.for_player()))).transpose()?;
    let plan = SearchPlan {
        prefix: prefix.unwrap_or_else(|| if stdin { "" } else { USUAL_PREFIX }.into()),
        supply: if stdin { SoupSupply::Given } else { SoupSupply::Named(symmetry) },
        rule: TwoStateRule::of_rule(chosen.as_ref().unwrap_or(&Rule::LIFE), "a search")?,
        soups: soups.unwrap_or(SearchPlan::OPEN_ENDED),
        shard: shard.unwrap_or(Shard::WHOLE),
    };
    let usual = Settings::default();
    let settings = Settings {
        threads: threads.map_or(usual.threads, usize::from),
        vectors: machine::vectors()?,
        ..usual
    };
    let is_shared =
        finds.as_deref().zip(output.as_deref()).is_some_and(|(a, b)| storage::is_same_place(a, b));
    ensure!(!is_shared, "--finds and -o need a file each");
    let mut destination = ResultDestination::check(output, printing)?;
    let mut finds = finds.as_deref().map(FindsFile::open).transpose()?;
    let control = interrupt::catch()?;
    let mut search = destination.lock_and_resume(&plan)?.unwrap_or_else(|| SoupSearch::new(plan));
    let (first, is_quick) = (search.done(), search.plan.soups == SearchPlan::OPEN_ENDED && !stdin);
    if first == 0 {
        destination.checkpoint(&search)?;
    } else {
        report::note(format_args!("Resuming with {} done", soups_done_in_words(&search)));
        if finds.as_ref().is_some_and(FindsFile::has_no_earlier_lines) {
            report::note("note: --finds gets only the finds of the soups that are left");
        }
    }

    let feed = stdin.then(|| stdin::feed(chosen.is_some())).transpose()?;
    let work = SearchSetup { settings, feed, wants_finds: finds.is_some() };
    let outcome = run(&mut search, work, &mut destination, &mut finds, &control, is_quick)?;
    let outcome =
        match unless_stopped(outcome.and_then(|()| workers::finish(&mut search, settings, &control))) {
            // With nothing new, whatever the file holds is left as it is.
            Err(error) if search.done() == first => return Err(error.into()),
            outcome => outcome.map(drop),
        };
    let reported = destination.save_and_print(&search);
    if search.is_finished() {
        return reported.map(|()| ExitCode::SUCCESS);
    }
    report::note(format_args!("Stopped with {} done", soups_done_in_words(&search)));
    // Ctrl+C also ends the reader of a pipe, and that must not pass for success.
    if let Some(error) = reported.err().filter(|error| !super::is_closed_pipe(error)) {
        report::error(report::sentence(&error));
        return Ok(outcome.map(|()| ExitCode::FAILURE)?);
    }
    Ok(outcome.map(|()| interrupt::exit_code())?)
}

fn soups_done_in_words(search: &SoupSearch) -> String {
    match search.plan.soups {
        SearchPlan::OPEN_ENDED => counted(search.done(), "soup"),
        _ => format!("{} of {}", grouped(search.done()), counted(search.plan.share(), "soup")),
    }
}

/// Runs the soups that are left, with checkpoints and a progress bar, and reports the rate.
///
/// The outer error says that finds could not be kept. The search is then ahead of them, and must not be saved.
fn run(
    search: &mut SoupSearch,
    work: SearchSetup,
    destination: &mut ResultDestination,
    finds: &mut Option<FindsFile>,
    control: &Control,
    is_quick: bool,
) -> Result<crate::Result<()>> {
    let (first, began) = (search.done(), Instant::now());
    let rate = |search: &SoupSearch| {
        grouped(((search.done() - first) as f64 / began.elapsed().as_secs_f64()).round())
    };
    let (control, mut save_at, mut has_warned) =
        (progress::with_bar(control), began + CHECKPOINT_INTERVAL, false);
    let mut keep = |search: &SoupSearch, lines: Vec<String>| -> Result<()> {
        finds.as_mut().map_or(Ok(()), |finds| finds.add(lines))?;
        let now = Instant::now();
        if now >= save_at && search.done() > first {
            finds.iter().try_for_each(FindsFile::flush_to_disk)?;
            // A full disk may well have room again later, and the work so far is still in memory.
            let failure = destination.checkpoint(search).err();
            if let Some(error) = failure.as_ref().filter(|_| !has_warned) {
                report::warnings(&[format!("no checkpoint was saved: {error:#}")]);
            }
            has_warned = failure.is_some();
            save_at = Instant::now() + CHECKPOINT_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
        }
        Ok(())
    };
    let (mut kept, mut is_time_up) = (Ok(()), false);
    let mut outcome = workers::run(search, work, &control, |search, lines| {
        let share = search.done() as f64 / search.plan.share() as f64;
        let caption = || format!("{}, {} a second", soups_done_in_words(search), rate(search));
        control.report((search.plan.soups != SearchPlan::OPEN_ENDED).then_some(share), &caption);
        kept = keep(search, lines);
        let has_come =
            |&(time, soups): &(Duration, u64)| began.elapsed() >= time && search.done() - first >= soups;
        is_time_up = is_quick && QUICK_ENDS.iter().any(has_come);
        if kept.is_ok() && !is_time_up { Ok(()) } else { Err(stopped()) }
    });
    if is_time_up {
        (search.plan.soups, outcome) = (search.done(), unless_stopped(outcome).map(drop));
    }
    drop(control);
    if search.done() > first {
        let (soups, seconds) = (grouped(search.done() - first), began.elapsed().as_secs_f64());
        report::note(format_args!("Soups run: {soups} in {seconds:.2} s, {} a second", rate(search)));
    }
    kept.and_then(|()| finds.iter().try_for_each(FindsFile::flush_to_disk))?;
    Ok(outcome)
}
