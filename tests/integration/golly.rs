//! Every engine against Golly's `bgolly`, cell for cell.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::common::collection::{self, CATACRYST, GALAXY, GOTTS_DOTS, PROPAGATOR, TURING_MACHINE};
use crate::common::peers::{bgolly, has_bgolly};
use crate::common::{Folder, Outcome, bounds, cells, states};

const RULES: [&str; 3] = ["B3/S23", "B36/S23", "B3678/S34678"];
const ASYMMETRIC_RULE: &str =
    "MAPF6VtPPz5pE3HFmkazauhuKkSZGVDxpd6WkOsJ1PPEBcxIgcRE70SBTarzmZmmaWMCRr/6mqHFEr/cerMUkRy/Q";
const NOTATIONS: &[&str] = &[
    "B2/S013V",
    "B2/S34H",
    "B3/S2-i34q",
    "B2ce3-k4w/S1e23-ay5r",
    "B03/S23",
    "B0123478/S01234678",
    "B01/S2V",
    "B014/S134V",
    "B013/S2H",
    "B0124/S2356H",
    "B02a3/S2-i3",
    "MAPbU9a3A",
    "MAPW3xk9Lq+Tz0c/Ye7RmB2vA",
    "MAPp3xk9Lq+Tz0c/Ye7RmB2vA",
    ASYMMETRIC_RULE,
];
const GRIDS: &[&str] = &[
    "P23,18",
    "P23,0",
    "T0,18",
    "T23,0",
    "T23+5,18",
    "T66,17-4",
    "K23*,18",
    "K66*+1,17",
    "K23*+1,18",
    "K23,18*",
    "K23,18*+1",
    "C23,18",
    "C66,17",
    "S19",
    "S66",
];
const GENERATIONS: u32 = 201;

/// Runs the soup that these options describe in Golly and on each engine, and says whether any cell is left.
fn compare_soup(soup: &str, generations: u32, engines: &[&str]) -> bool {
    let folder = Folder::new();
    folder.run(&format!("--random 45 {soup} -g 0 -o soup.rle"));
    bgolly(&folder, &format!("-q -q -m {generations} -o golly.rle soup.rle"));
    let expected = cells(&folder.read("golly.rle"));
    for engine in engines {
        folder.run(&format!("soup.rle -g {generations} --engine {engine} -o gol.rle"));
        assert!(cells(&folder.read("gol.rle")) == expected, "{engine} differs from Golly on {soup}");
    }
    !expected.is_empty()
}

fn compare_soups(edge: &str, engines: &[&str]) {
    if !has_bgolly() {
        return;
    }
    let boards = ["30", "64x65", "131x47"].into_iter().flat_map(|size| RULES.map(|rule| (size, rule)));
    for (seed, (size, rule)) in boards.enumerate() {
        let soup = format!("--random-seed {seed} --size {size} --edge {edge} --rule {rule}");
        let has_cells = compare_soup(&soup, GENERATIONS, engines);
        assert!(has_cells || rule != RULES[0], "{soup}: an empty board proves little");
    }
}

/// Runs a soup in Golly and on each engine. Golly reads the rule as it is typed here and as gol spells it, which checks
/// the parser and the spelling.
fn compare_rule(rule: &str, engines: &[&str]) {
    const STEPS: u32 = 15;
    let folder = Folder::new();
    let size = if rule.contains(':') { "" } else { "--size 40 --edge infinite" };
    folder.run(&format!("--random 45 --random-seed 1 {size} --rule {rule} -g 0 -o spelled.rle"));
    let spelled = folder.read("spelled.rle");
    let (start, rest) = spelled.split_once("rule = ").unwrap();
    let typed = format!("{start}rule = {rule}\n{}", rest.split_once('\n').unwrap().1);
    std::fs::write(folder.path("typed.rle"), typed).unwrap();
    let [expected, respelled] = ["typed.rle", "spelled.rle"].map(|file| {
        bgolly(&folder, &format!("-q -q -m {STEPS} -o golly.rle {file}"));
        cells(&folder.read("golly.rle"))
    });
    assert!(!expected.is_empty(), "{rule}: an empty board proves little");
    assert!(respelled == expected, "Golly reads gol's spelling of {rule} as another rule");
    for engine in engines {
        folder.run(&format!("typed.rle -g {STEPS} --engine {engine} -o gol.rle"));
        assert!(cells(&folder.read("gol.rle")) == expected, "{engine} differs from Golly on {rule}");
    }
}

#[test]
fn every_notation_matches_on_every_engine() {
    if !has_bgolly() {
        return;
    }
    for rule in NOTATIONS {
        compare_rule(rule, &["naive", "tiles", "hashlife"]);
        compare_rule(&format!("{rule}:T70,21"), &["dense"]);
    }
}

#[test]
fn every_hensel_letter_matches() {
    if !has_bgolly() {
        return;
    }
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    for (count, letters) in (1..).zip(letters) {
        for letter in letters.chars() {
            let others = if count == 3 { "45" } else { "3" };
            compare_rule(&format!("B{count}{letter}{others}/S08{count}-{letter}{others}"), &["auto"]);
        }
    }
}

#[test]
fn every_grid_matches() {
    if !has_bgolly() {
        return;
    }
    for grid in GRIDS {
        for rule in ["B3/S23", "B2/S34H", "B03/S23", "B0123478/S01234678", ASYMMETRIC_RULE] {
            compare_rule(&format!("{rule}:{grid}"), &["auto", "naive"]);
        }
    }
}

#[test]
fn soups_match_on_the_plane() {
    compare_soups("infinite", &["auto", "naive", "tiles", "hashlife"]);
}

#[test]
fn soups_match_on_a_torus() {
    compare_soups("wrap", &["auto", "naive", "dense"]);
}

#[test]
fn soups_match_on_a_walled_board() {
    compare_soups("dead", &["auto", "naive", "dense"]);
}

#[test]
fn structures_have_the_same_populations() {
    if !has_bgolly() {
        return;
    }
    for (name, power) in
        [(GALAXY, 8), (CATACRYST, 16), (GOTTS_DOTS, 20), (PROPAGATOR, 12), (TURING_MACHINE, 12)]
    {
        let file = collection::find(name).unwrap_or_else(|| panic!("Golly's collection has no {name}"));
        let (folder, generations) = (Folder::with("in", std::fs::read(file).unwrap()), 1 << power);
        let report = bgolly(&folder, &format!("-a HashLife -m {generations} -i {generations} in"));
        let population = last_population(&report);
        for engine in ["auto", "hashlife"] {
            let result = folder.run(&format!("in -g {generations} --engine {engine}"));
            assert_eq!(result["population"], population, "{engine} on {name}");
        }
    }
}

#[test]
fn auto_finds_hashlife_on_runs_that_tiles_would_finish_in_a_second() {
    if !has_bgolly() {
        return;
    }
    for name in ["Life/Guns/Cordership-gun-p784.rle", "HashLife/unlimited-novelty.mc"] {
        let folder = Folder::with("in", std::fs::read(collection::find(name).unwrap()).unwrap());
        assert_eq!(folder.run("in -g 50000 --threads 1")["engine"], "hashlife", "{name}");
    }
}

/// Only walls show a misplaced cell, so the soup runs on a walled board.
#[test]
fn macrocell_keeps_its_place_on_the_way_to_golly_and_back() {
    if !has_bgolly() {
        return;
    }
    let folder = Folder::new();
    folder.run("--random 45 --random-seed 1 --size 37x22 --edge dead -g 3 -o ours.mc.gz");
    bgolly(&folder, "-a HashLife -q -q -m 40 -o theirs.mc ours.mc.gz");
    let ours = folder.run("ours.mc.gz -g 37 -o ours.rle");
    let theirs = folder.run("theirs.mc -g 0 -o theirs.rle");
    assert!(["generation", "bounds", "rule"].iter().all(|key| ours[key] == theirs[key]), "{ours} {theirs}");
    assert!(
        ours["population"] != "0" && cells(&folder.read("ours.rle")) == cells(&folder.read("theirs.rle"))
    );
}

/// The RLE that `bgolly` writes has no position, so its macrocell shows where it put the cells.
#[test]
fn golly_opens_each_format_with_the_cells_in_place() {
    if !has_bgolly() {
        return;
    }
    let folder = Folder::new();
    let soup = folder.run("--random 45 --random-seed 1 --size 91x22 --edge infinite -g 3 -o soup.rle");
    for name in ["a.rle", "a.mc", "a.lif", "a.cells", "a.rle.gz", "a.lif.gz"] {
        folder.gol(&format!("convert soup.rle {name}")).success();
        bgolly(&folder, &format!("-a HashLife -q -q -m 0 -o theirs.mc {name}"));
        let [x, y, ..] = bounds(&folder.run("theirs.mc -g 0 -o theirs.rle"));
        let [left, top, ..] = if name == "a.cells" { [0; 4] } else { bounds(&soup) };
        assert_eq!((x, y), (left, top), "{name}");
        assert!(cells(&folder.read("theirs.rle")) == cells(&folder.read("soup.rle")), "{name}");
    }
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries: BTreeSet<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.into_iter().flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Names the algorithm that Golly needs for the rule of a run, or gives `None` if its usual ones will do.
fn many_state_algorithm(result: &Value) -> Option<&'static str> {
    let rule = result["rule"].as_str().unwrap().split(':').next().unwrap();
    match rule.as_bytes() {
        [b'R', b'1'..=b'9', ..] if rule.contains(',') => Some("Larger than Life"),
        [b'B' | b'W', b'0'..=b'9' | b'/', ..] | [b'M', b'A', b'P', ..] => None,
        _ if rule.contains('/') => Some("Generations"),
        _ => Some(if rule == "JvN29" { "JvN" } else { "RuleLoader" }),
    }
}

/// Returns the cells that `bgolly` has in the generation of `result`. Rule files are in the folder `rules`.
fn states_in_golly(folder: &Folder, file: &str, result: &Value, rules: &Path) -> BTreeMap<(i64, i64), u8> {
    let mut command = Command::new("bgolly");
    command.args(["-a", many_state_algorithm(result).unwrap_or("HashLife"), "-s"]).arg(rules);
    command.args(["-q", "-q", "-m", result["generation"].as_str().unwrap(), "-o", "golly.rle", file]);
    let golly = command.current_dir(folder.path("")).output().unwrap();
    assert!(golly.status.success(), "{result}: {golly:?}");
    states(&folder.read("golly.rle"))
}

/// How many files of Golly's collection were checked.
#[derive(Default)]
struct CheckedFiles {
    two_states: usize,
    many_states: usize,
}

/// Checks every second file of the collection, starting with number `half`.
fn compare_half_of_the_collection(half: usize) -> CheckedFiles {
    let (patterns, folder, mut checked) =
        (collection::folder().unwrap(), Folder::new(), CheckedFiles::default());
    let rules = collection::rules().unwrap();
    for path in files_below(&patterns).into_iter().skip(half).step_by(2) {
        if path.extension().is_some_and(|extension| extension == "zip" || extension == "lua") {
            continue;
        }
        std::fs::copy(&path, folder.path("in")).unwrap();
        let run = |options: &str| -> Outcome {
            let mut command = folder.command(&format!("run in --json {options}"));
            command.env("GOL_RULES", &rules).output().unwrap().into()
        };
        let outcome = run("-g 0");
        if outcome.code != Some(0) {
            let names = ["Nobili32 runs only from its table", "Hutton32 runs only from its table"];
            assert!(names.iter().any(|name| outcome.stderr.contains(name)), "{path:?}: {outcome:?}");
            continue;
        }
        let start = outcome.json();
        if many_state_algorithm(&start).is_some() || start["rule"].as_str().unwrap().starts_with('W') {
            checked.many_states += 1;
            let outcome = run("-g 64 -o gol.rle");
            assert_eq!(outcome.stderr, "", "{path:?}");
            let expected = states_in_golly(&folder, "in", &outcome.json(), &rules);
            assert!(states(&folder.read("gol.rle")) == expected, "{path:?}");
        } else {
            checked.two_states += 1;
            let is_bounded = start["rule"].as_str().unwrap().contains(':');
            let is_tree = path.to_string_lossy().contains(".mc");
            let algorithm = if is_tree && !is_bounded { "HashLife" } else { "QuickLife" };
            let report = bgolly(&folder, &format!("-a {algorithm} -m 64 -i 64 in"));
            assert_eq!(run("-g 64").json()["population"], last_population(&report), "{path:?}");
        }
    }
    checked
}

/// Files of two states have Golly's population after 64 generations, and the others its states, cell for cell.
#[test]
fn the_collection_opens_and_runs_as_in_golly() {
    if !has_bgolly() {
        return;
    }
    let other = std::thread::spawn(|| compare_half_of_the_collection(1));
    let (a, b) = (compare_half_of_the_collection(0), other.join().unwrap());
    let (two_states, many_states) = (a.two_states + b.two_states, a.many_states + b.many_states);
    // Golly 3.3 has this many, and later versions add more.
    assert!(two_states >= 200 && many_states >= 132, "{two_states} and {many_states}");
}

#[test]
fn golly_opens_many_states_as_gol_writes_them_and_on_every_grid() {
    if !has_bgolly() {
        return;
    }
    let rules = collection::rules().unwrap();
    let on_grids =
        GRIDS.iter().flat_map(|grid| ["345/2/4", "LifeHistory"].map(|rule| format!("{rule}:{grid}")));
    let others =
        ["2-i3/3a4/200", "13/2/5V", "WireWorld", "JvN29", "Langtons-Loops", "R3,C4,M1,S6..14,B5..9,NC"];
    for rule in on_grids.chain(others.map(String::from)) {
        let folder = Folder::new();
        let size = if rule.contains(':') { "" } else { "--size 40 --edge infinite" };
        let is_wide = rule.starts_with("R3");
        for file in &["soup.rle", "soup.mc"][..if is_wide { 1 } else { 2 }] {
            let mut soup = folder.command(&format!("run --random 45 {size} --rule {rule} -g 4 -o {file}"));
            Outcome::from(soup.args(["--random-seed", "1", "--rules"]).arg(&rules).output().unwrap())
                .success();
            let result = folder.run(&format!("{file} -g 9 -o gol.rle"));
            let expected = states_in_golly(&folder, file, &result, &rules);
            assert!(!expected.is_empty() && states(&folder.read("gol.rle")) == expected, "{rule} in {file}");
        }
    }
}

fn last_population(report: &str) -> String {
    report.split_whitespace().last().unwrap().replace(',', "")
}
