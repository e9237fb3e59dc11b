//! Racing `gol solve` against rlifesrc, CaDiCaL and qfind.
//!
//! Every race is a proof that nothing exists, since the time to find something is mostly luck.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Result, geometric_mean};
use crate::programs::or_skip;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/solve/files");

/// Races against one peer.
struct ProofGroup {
    name: &'static str,
    peer: &'static str,
    /// Where to get the peer.
    source: &'static str,
    /// What the peer prints when there is no solution.
    says_none: &'static str,
    /// Each race's name, the arguments of `gol solve`, and those of the peer. CaDiCaL's are made from gol's.
    races: &'static [[&'static str; 3]],
}

const GROUPS: [ProofGroup; 3] = [
    ProofGroup {
        name: "solve-box",
        peer: "rlifesrc",
        source: "cargo install rlifesrc",
        says_none: "Not found",
        races: &[
            ["p3-6x6", "oscillator --period 3 --box 6x6", "-n 6 6 3"],
            ["p5-5x6", "oscillator --period 5 --box 5x6", "-n 5 6 5"],
            ["p5-6x6", "oscillator --period 5 --box 6x6", "-n 6 6 5"],
            ["c3-10x10", "spaceship --speed c/3 --box 10x10", "-n 10 10 3 0 1"],
            ["c3-12x12", "spaceship --speed c/3 --box 12x12", "-n 12 12 3 0 1"],
            ["c5d-7x7", "spaceship --speed c/5d --box 7x7", "-n 7 7 5 1 1"],
            [
                "highlife-2c5",
                "spaceship --speed 2c/5 --box 14x14 --symmetry mirror --rule HighLife",
                "-n 14 14 5 0 2 -s D2| -r B36/S23",
            ],
        ],
    },
    ProofGroup {
        name: "solve-parent",
        peer: "cadical",
        source: "apt-get install cadical",
        says_none: "UNSATISFIABLE",
        races: &[
            ["goe10", "parent goe10.cells --box-only", ""],
            ["soup20", "parent soup20.cells --margin 2", ""],
            ["soup30", "parent soup30.cells --margin 4", ""],
        ],
    },
    ProofGroup {
        name: "solve-width",
        peer: "qfind",
        source: "github.com/Matthias-Merzenich/qfind",
        says_none: "\n0 spaceships found",
        races: &[
            [
                "c5-14",
                "spaceship --speed c/5 --width 14 --symmetry mirror",
                "-v c/5 -w 7 -s even -t 1 --dump-mode disabled",
            ],
            [
                "c5-15",
                "spaceship --speed c/5 --width 15 --symmetry mirror",
                "-v c/5 -w 8 -s odd -t 1 --dump-mode disabled",
            ],
        ],
    },
];

/// Runs the races whose names are wanted, and returns whether there were any.
pub fn run(wanted: impl Fn(&str) -> bool) -> Result<bool> {
    let mut has_run = false;
    for group in &GROUPS {
        let name = |race: &[&str; 3]| format!("{}-{}", group.name, race[0]);
        let races: Vec<_> = group.races.iter().filter(|race| wanted(&name(race))).collect();
        if races.is_empty() {
            continue;
        }
        has_run = true;
        let probe = Command::new(group.peer).arg("--help").output().map_err(Into::into);
        let has_peer = or_skip(probe, &format!("{} ({})", group.peer, group.source)).is_some();
        let (mut leads, mut leads_on_one) = (Vec::new(), Vec::new());
        for race in races {
            let (seconds, on_one, peer) = time(group, race, has_peer)?;
            let beside =
                peer.map(|peer| format!("; {} {peer:.3} s, {:.2} times gol's", group.peer, peer / seconds));
            println!(
                "{:<24} gol {seconds:.3} s, on one thread {on_one:.3} s{}",
                name(race),
                beside.unwrap_or_default()
            );
            leads.extend(peer.map(|peer| peer / seconds));
            leads_on_one.extend(peer.map(|peer| peer / on_one));
        }
        if has_peer {
            let [lead, on_one] = [leads, leads_on_one].map(|leads| geometric_mean(&leads));
            let ProofGroup { name, peer, .. } = group;
            println!(
                "{name}: gol runs at {lead:.2} times the speed of {peer}, and {on_one:.2} on one thread (geometric means)"
            );
        }
    }
    Ok(has_run)
}

/// Returns the seconds of gol, of gol on one thread, and of the peer. Fails unless each finds that nothing exists.
fn time(
    group: &ProofGroup,
    [name, own, peers]: &[&str; 3],
    has_peer: bool,
) -> Result<(f64, f64, Option<f64>)> {
    let gol = |more: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
        command.current_dir(FILES).arg("solve").args(own.split(' ')).arg("--json").args(more);
        command
    };
    let clauses = tempfile::NamedTempFile::new()?;
    // CaDiCaL's exit code is its answer, and rlifesrc's answer goes to standard error.
    let mut peer = Command::new("sh");
    peer.args(["-c", r#""$@" 2>&1; :"#, "sh", group.peer]);
    if peers.is_empty() {
        fs::write(&clauses, parent_clauses(own)?)?;
        peer.arg("-q").arg(clauses.path());
    } else {
        peer.args(peers.split(' '));
    }
    let mut commands = [&mut gol(&[]), &mut gol(&["--threads", "1"]), &mut peer];
    let runs =
        measure::best(&mut commands[..2 + usize::from(has_peer)]).into_iter().collect::<Result<Vec<_>>>()?;
    let wanted = [r#""status":"none""#, r#""status":"none""#, group.says_none];
    if !runs.iter().zip(wanted).all(|(run, wanted)| run.output.contains(wanted)) {
        return Err(
            format!("{}-{name}: the programs do not all prove that nothing exists", group.name).into()
        );
    }
    Ok((runs[0].seconds, runs[1].seconds, runs.get(2).map(|run| run.seconds)))
}

/// States `parent FILE --box-only` or `parent FILE --margin M` for a SAT solver. The clauses have no helper variables,
/// which suits proofs best.
fn parent_clauses(arguments: &str) -> Result<String> {
    let words: Vec<&str> = arguments.split(' ').collect();
    let picture = fs::read_to_string(Path::new(FILES).join(words[1]))?;
    let rows: Vec<&[u8]> = picture.lines().filter(|line| !line.starts_with('!')).map(str::as_bytes).collect();
    let (width, height) = (rows.iter().map(|row| row.len()).max().unwrap_or(0) as i32, rows.len() as i32);
    let margin: Option<i32> = words.get(3).map(|margin| margin.parse()).transpose()?;
    let (free, checked) = margin.map_or((1, 0), |margin| (margin, margin + 1));
    // Variable 1 stands for every cell beyond the margin.
    let variable = |x: i32, y: i32| {
        let is_free = (-free..width + free).contains(&x) && (-free..height + free).contains(&y);
        if is_free { 2 + (y + free) * (width + 2 * free) + x + free } else { 1 }
    };
    let mut clauses = vec![vec![-1]];
    for (x, y) in (-checked..height + checked).flat_map(|y| (-checked..width + checked).map(move |x| (x, y)))
    {
        let is_alive = rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'O');
        let around: Vec<i32> =
            [0, 1, 2, 3, 5, 6, 7, 8].iter().map(|at| variable(x + at % 3 - 1, y + at / 3 - 1)).collect();
        for subset in 0..=u8::MAX {
            let part =
                |is_in: bool| (0..8).filter(move |at| (subset >> at & 1 == 1) == is_in).map(|at| around[at]);
            let not_all = part(true).map(|it| -it);
            clauses.push(match (is_alive, subset.count_ones()) {
                (true, 4) => not_all.collect(),
                (true, 7) => part(true).collect(),
                (true, 6) => part(true).chain([variable(x, y)]).collect(),
                (false, 3) => not_all.chain(part(false)).collect(),
                // The clauses for three neighbours let one of the other six be left out.
                (false, 2) => not_all.chain(part(false).skip(1)).chain([-variable(x, y)]).collect(),
                _ => continue,
            });
        }
    }
    let mut text = format!("p cnf {} {}\n", variable(width + free - 1, height + free - 1), clauses.len());
    for clause in clauses {
        clause.iter().try_for_each(|literal| write!(text, "{literal} "))?;
        text += "0\n";
    }
    Ok(text)
}
