//! Every engine against Golly's `bgolly`, cell for cell.
#![cfg(feature = "cli")]

mod common;

use std::process::Command;

use common::collection::{self, CATACRYST, GALAXY, GOTTS_DOTS, PROPAGATOR, TURING_MACHINE};
use common::{Folder, cells};

const RULES: [&str; 3] = ["B3/S23", "B36/S23", "B3678/S34678"];
const GENERATIONS: u32 = 201;

fn has_bgolly() -> bool {
    let found = Command::new("bgolly").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI must have bgolly: install the golly package");
        eprintln!("skipped: bgolly is not installed");
    }
    found
}

/// What `bgolly` prints for these space-separated arguments.
fn bgolly(folder: &Folder, arguments: &str) -> String {
    let golly =
        Command::new("bgolly").args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    assert!(golly.status.success(), "{arguments}: {golly:?}");
    String::from_utf8(golly.stdout).unwrap()
}

fn compare(edge: &str, engines: &[&str]) {
    if !has_bgolly() {
        return;
    }
    let folder = Folder::new();
    let boards = ["30", "64x65", "131x47"].into_iter().flat_map(|size| RULES.map(|rule| (size, rule)));
    for (seed, (size, rule)) in boards.enumerate() {
        let soup = format!("--random 45 --random-seed {seed} --size {size} --edge {edge} --rule {rule}");
        folder.run(&format!("{soup} -g 0 -o soup.rle"));
        bgolly(&folder, &format!("-q -q -m {GENERATIONS} -o golly.rle soup.rle"));
        let expected = cells(&folder.read("golly.rle"));
        assert!(rule != RULES[0] || !expected.is_empty(), "{soup}: an empty board proves little");
        for engine in engines {
            folder.run(&format!("soup.rle -g {GENERATIONS} --engine {engine} -o gol.rle"));
            assert!(cells(&folder.read("gol.rle")) == expected, "{engine} differs from Golly on {soup}");
        }
    }
}

#[test]
fn soups_match_on_the_plane() {
    compare("infinite", &["auto", "naive", "tiles", "hashlife"]);
}

#[test]
fn soups_match_on_a_torus() {
    compare("wrap", &["auto", "naive", "dense"]);
}

#[test]
fn soups_match_on_a_walled_board() {
    compare("dead", &["auto", "naive", "dense"]);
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
        let population = report.split_whitespace().last().unwrap().replace(',', "");
        for engine in ["auto", "hashlife"] {
            let result = folder.run(&format!("in -g {generations} --engine {engine}"));
            assert_eq!(result["population"], population, "{engine} on {name}");
        }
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
