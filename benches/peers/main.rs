//! `cargo bench [NAME]`: times gol and the peers that are installed, on the workloads whose name holds NAME.

mod auto;
mod catalysts;
#[path = "../../tests/integration/common/collection.rs"]
mod collection;
mod identify;
mod measure;
mod programs;
mod solve;
mod workloads;

use std::cell::LazyCell;
use std::env;
use std::process::ExitCode;

use gol::BigUint;

use measure::{Result, TimedRun, geometric_mean};
use programs::{Entrant, GOL_ENGINES, GOLLY, MODULUS, Peers};
use workloads::{GROUPS, Group, HISTORIES, History, LIFE, SOUPS, Soups, TORI, Torus};

/// The table of results, which prints a row for each run and remembers whether any went wrong.
#[derive(Default)]
struct ResultsTable {
    rows: usize,
    faults: Vec<String>,
}

impl ResultsTable {
    /// Runs the entrants in turn and returns the run of each that finished. `remark` sees the runs so far.
    fn run(
        &mut self,
        workload: &str,
        mut entrants: Vec<Entrant>,
        remark: impl Fn(&TimedRun, &[Option<TimedRun>]) -> String,
    ) -> Vec<Option<TimedRun>> {
        let mut runs = Vec::new();
        let mut populations: Vec<BigUint> = Vec::new();
        let best =
            measure::best(&mut entrants.iter_mut().map(|entrant| &mut entrant.command).collect::<Vec<_>>());
        for (Entrant { name, population, .. }, mut run) in entrants.into_iter().zip(best) {
            if let Some(run) = run.as_mut().ok().filter(|_| name == GOL_ENGINES) {
                run.seconds = programs::update_seconds(&run.output).unwrap_or(run.seconds);
            }
            let figures = match &run {
                Ok(run) => {
                    let count = population(&run.output);
                    let shown = count.as_ref().map_or("?".into(), BigUint::to_string);
                    let mut remark = remark(run, &runs);
                    match count.map(|count| count % MODULUS) {
                        // gol_engines is known to disagree with all the others on one pattern.
                        Some(count) if name == GOL_ENGINES && !populations.contains(&count) => {
                            remark += "; its population differs";
                        }
                        Some(count) => populations.push(count),
                        None => self.faults.push(format!("{workload}: {name} printed no population")),
                    }
                    format!("{:>8.3} {:>8.0} {shown:>13}  {remark}", run.seconds, run.megabytes)
                }
                Err(why) => format!("no answer: {}", why.to_string().trim_start_matches("error: ")),
            };
            self.print(workload, &name, &figures);
            runs.push(run.ok());
        }
        if populations.windows(2).any(|pair| pair[0] != pair[1]) {
            self.faults.push(format!("{workload}: the populations differ"));
        }
        runs
    }

    fn print(&mut self, workload: &str, program: &str, figures: &str) {
        if self.rows == 0 {
            println!("workload             program      seconds  peak MB    population");
        }
        self.rows += 1;
        println!("{workload:<20} {program:<11} {}", figures.trim_end());
    }
}

fn run_torus(table: &mut ResultsTable, torus: &Torus, ceiling: Option<f64>) {
    let billions = f64::from(torus.side).powi(2) * torus.generations as f64 / 1e9;
    table.run(torus.name, programs::dense_entrants(torus), |run, _| {
        let rate = billions / run.seconds;
        let share = ceiling.map(|most| format!(", {:.0}% of one core's {most}", 100.0 * rate / most));
        format!("{rate:.0} Gcell/s{}", share.unwrap_or_default())
    });
}

fn run_soups(table: &mut ResultsTable, soups: &Soups) {
    let rate = |run: &TimedRun| format!("{:.0} soups/s", soups.count as f64 / run.seconds);
    let runs = table.run(soups.name, programs::search_entrants(soups), |run, _| rate(run));
    let Some(gol) = runs[0].as_ref().filter(|_| soups.rule == LIFE) else { return };
    let peer = measure::best(&mut [&mut programs::apgsearch(soups)]).remove(0);
    if let Some(peer) = programs::or_skip(peer, "apgsearch (see docs/performance.md)") {
        let (TimedRun { seconds, megabytes, .. }, lead) = (&peer, peer.seconds / gol.seconds);
        let figures = format!(
            "{seconds:>8.3} {megabytes:>8.0} {:13}  {}, {lead:.2} times gol x1's time",
            "",
            rate(&peer)
        );
        table.print(soups.name, "apgsearch", &figures);
    }
}

fn run_history(table: &mut ResultsTable, history: &History) {
    table.run(history.name, programs::history_entrants(history), |run, earlier| match earlier {
        [Some(plain)] => format!(
            "{:.2} times the plain run, {:.0} ns a row",
            run.seconds / plain.seconds,
            run.seconds * 1e9 / history.generations as f64
        ),
        _ => String::new(),
    });
}

fn run_group(table: &mut ResultsTable, group: &Group, wanted: impl Fn(&str) -> bool) -> Result<()> {
    let peers = LazyCell::new(Peers::find);
    let (mut leads, mut memory_shares) = (Vec::new(), Vec::new());
    for race in group.races.iter().filter(|race| wanted(race.name)) {
        let entrants = peers.entrants(group, race)?;
        let golly = entrants.iter().position(|entrant| entrant.name == GOLLY);
        let rivals = entrants.iter().filter(|entrant| entrant.name != GOL_ENGINES).count();
        let runs = table.run(race.name, entrants, |run, earlier| match earlier {
            [Some(gol), ..] => format!(
                "{:.2} times gol's time, {:.2} times its memory",
                run.seconds / gol.seconds,
                run.megabytes / gol.megabytes
            ),
            _ => String::new(),
        });
        let [Some(gol), _one_thread, others @ ..] = &runs[..rivals] else { continue };
        leads.extend(others.iter().flatten().map(|peer| peer.seconds / gol.seconds).reduce(f64::min));
        memory_shares
            .extend(golly.and_then(|at| runs[at].as_ref()).map(|golly| gol.megabytes / golly.megabytes));
    }
    if let Some(least) = leads.iter().copied().reduce(f64::min) {
        println!(
            "{}: gol runs at {:.2} times the best peer's speed (geometric mean of {}, least {least:.2})",
            group.name,
            geometric_mean(&leads),
            leads.len()
        );
    }
    if let Some(most) = memory_shares.iter().copied().reduce(f64::max) {
        let mean = geometric_mean(&memory_shares);
        println!("{}: gol takes {mean:.2} times Golly's memory (geometric mean, most {most:.2})", group.name);
    }
    Ok(())
}

fn run(filter: &str) -> Result<()> {
    let wanted = |name: &str| name.contains(filter);
    let mut table = ResultsTable::default();
    let ceiling = LazyCell::new(programs::ceiling);
    for torus in TORI.iter().filter(|torus| wanted(torus.name)) {
        run_torus(&mut table, torus, *ceiling);
    }
    for soups in SOUPS.iter().filter(|soups| wanted(soups.name)) {
        run_soups(&mut table, soups);
    }
    for group in GROUPS {
        run_group(&mut table, group, wanted)?;
    }
    for history in HISTORIES.iter().filter(|history| wanted(history.name)) {
        run_history(&mut table, history);
    }
    auto::NAMES.into_iter().filter(|name| wanted(name)).try_for_each(auto::run)?;
    if wanted(identify::NAME) {
        identify::run()?;
    }
    if wanted(catalysts::NAME) {
        catalysts::run()?;
    }
    let has_solved = solve::run(wanted)?;
    if table.rows == 0
        && !has_solved
        && !auto::NAMES.into_iter().chain([identify::NAME, catalysts::NAME]).any(wanted)
    {
        return Err(format!("no workload has `{filter}` in its name").into());
    }
    if table.faults.is_empty() { Ok(()) } else { Err(table.faults.join("; ").into()) }
}

fn main() -> ExitCode {
    // `cargo test --all-targets` starts this program too, without the flag and unoptimised.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    run(&filter)
        .inspect_err(|why| eprintln!("error: {why}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
