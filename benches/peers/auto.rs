//! Timing `auto` against the best single engine, on every file of Golly's collection that gol runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::collection;
use crate::measure::{self, Result};
use crate::programs::{gol_run, json_population};

/// The names of the workloads: one for the files of two states, and one for those of more.
pub const NAMES: [&str; 2] = ["auto-collection", "auto-many"];

/// The generations that each file is run to.
const TARGETS: [u64; 3] = [1_000, 30_000, 1_000_000];
const THREADS: [u32; 2] = [1, 2];
/// The engines to beat. The likeliest winner comes first, since each has only as long as the best before it.
const ENGINES: [&str; 3] = ["hashlife", "tiles", "dense"];
/// A target that no engine reaches in this many seconds is left out.
const LONGEST_RUN: f64 = 3.0;
/// `auto` should take no more than this many times the best engine's time, plus [`SLACK`] seconds.
const FACTOR: f64 = 2.0;
const SLACK: f64 = 0.05;
/// A run that uses more than this share of its allowance is timed again, turn about with its rival, and listed.
const CLOSE_CALL: f64 = 0.8;

/// The times of `auto` and of the best single engine on one run.
struct AutoTimes {
    best: &'static str,
    best_seconds: f64,
    auto_seconds: f64,
    /// Whether both gave the same population.
    agrees: bool,
}

impl AutoTimes {
    fn share_of_allowance(&self) -> f64 {
        self.auto_seconds / (FACTOR * self.best_seconds + SLACK)
    }
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}

fn race(file: &Path, generations: u64, threads: u32) -> Result<Option<AutoTimes>> {
    let command = |engine: &str| {
        let mut command = gol_run(generations);
        command.arg(file).args(["--engine", engine, "--threads", &threads.to_string()]);
        command
    };
    let mut leader: Option<(&str, measure::TimedRun)> = None;
    for engine in ENGINES {
        let limit = leader.as_ref().map_or(LONGEST_RUN, |(_, run)| run.seconds);
        let run = measure::within(&mut command(engine), Duration::from_secs_f64(limit));
        leader = run.ok().filter(|run| run.seconds < limit).map(|run| (engine, run)).or(leader);
    }
    let Some((best, run)) = leader else { return Ok(None) };
    let auto = measure::once(&mut command("auto"))?;
    let agrees = json_population(&auto.output) == json_population(&run.output);
    let mut outcome = AutoTimes { best, best_seconds: run.seconds, auto_seconds: auto.seconds, agrees };
    if outcome.share_of_allowance() > CLOSE_CALL {
        let runs = measure::best(&mut [&mut command(best), &mut command("auto")]);
        let seconds = runs.into_iter().map(|run| Ok(run?.seconds)).collect::<Result<Vec<_>>>()?;
        (outcome.best_seconds, outcome.auto_seconds) = (seconds[0], seconds[1]);
    }
    Ok(Some(outcome))
}

/// Prints the close calls and a summary. Fails if `auto` gives another population.
pub fn run(name: &str) -> Result<()> {
    let Some(folder) = collection::folder() else {
        eprintln!("Skipping {name}: it needs Golly's collection (apt-get install golly)");
        return Ok(());
    };
    let mut files = files_under(&folder)?;
    let is_wanted = |run: measure::TimedRun| name == NAMES[usize::from(run.output.contains("\"states\""))];
    files.retain(|file| measure::once(gol_run(0).arg(file)).is_ok_and(is_wanted));
    for threads in THREADS {
        let mut outcomes = Vec::new();
        for file in &files {
            for generations in TARGETS {
                let Some(outcome) = race(file, generations, threads)? else { break };
                let work = format!("{} to {generations}", file.strip_prefix(&folder)?.display());
                let AutoTimes { best, best_seconds, auto_seconds, agrees } = outcome;
                if !agrees {
                    return Err(format!("{work}: the populations of auto and {best} differ").into());
                }
                if outcome.share_of_allowance() > CLOSE_CALL {
                    println!(
                        "{name} x{threads}: {work}: auto {auto_seconds:.3} s, {best} {best_seconds:.3} s"
                    );
                }
                outcomes.push(outcome);
            }
        }
        let ratios: Vec<f64> = outcomes.iter().map(|it| it.auto_seconds / it.best_seconds).collect();
        let shares = || outcomes.iter().map(AutoTimes::share_of_allowance);
        println!(
            "{name} x{threads}: {} runs of {} files. auto takes {:.2} times the best engine's time (geometric mean). \
             {} pass {FACTOR} times plus {SLACK} s; the worst takes {:.2} of that",
            outcomes.len(),
            files.len(),
            measure::geometric_mean(&ratios),
            shares().filter(|&share| share > 1.0).count(),
            shares().fold(0.0, f64::max),
        );
    }
    Ok(())
}
