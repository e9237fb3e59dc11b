//! Every engine against Golly's `bgolly`, cell for cell.
#![cfg(feature = "cli")]

mod common;

use std::process::Command;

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

fn compare(edge: &str, engines: &[&str]) {
    if !has_bgolly() {
        return;
    }
    let folder = Folder::new();
    let boards = ["30", "64x65", "131x47"].into_iter().flat_map(|size| RULES.map(|rule| (size, rule)));
    for (seed, (size, rule)) in boards.enumerate() {
        let soup = format!("--random 45 --random-seed {seed} --size {size} --edge {edge} --rule {rule}");
        folder.run(&format!("{soup} -g 0 -o soup.rle"));
        let golly = Command::new("bgolly")
            .args(["-q", "-q", "-m", &GENERATIONS.to_string(), "-o", "golly.rle", "soup.rle"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(golly.status.success(), "{soup}: {golly:?}");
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
    compare("infinite", &["auto", "naive", "tiles"]);
}

#[test]
fn soups_match_on_a_torus() {
    compare("wrap", &["auto", "naive", "dense"]);
}

#[test]
fn soups_match_on_a_walled_board() {
    compare("dead", &["auto", "naive", "dense"]);
}
