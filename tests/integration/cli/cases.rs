//! The known answers in each `cases.tsv` under `cases/`, through `gol run`.

use std::collections::BTreeSet;
use std::path::Path;

use crate::common::{Folder, Outcome, bounds, cells, states};

/// The words that the refusal of each file must have, which are the cause in the table's note.
const CAUSES: &[(&str, &str)] = &[
    ("bad-apgcode-no-cells.txt", "a yl code holds no cells; only xs, xp and xq do"),
    ("bad-count-overflow.rle", "line 2: run count too large"),
    ("bad-cut-after-count.rle", "line 4: the data ends in a count with no letter after it"),
    ("bad-empty.rle", "the file is empty"),
    ("bad-grid-two-shifts.rle", "only one pair of edges may be shifted"),
    ("bad-gzip-truncated.rle.gz", "gzip data ends early"),
    ("bad-life106-line.lif", "line 4: a cell needs two whole numbers"),
    ("bad-matrix-code.js", "no literal matrix of 0 and 1"),
    ("bad-mc-child-level.mc", "line 5: the node is level 6 but its child is level 4"),
    ("bad-mc-forward-reference.mc", "line 4: uses node 3 before it is defined"),
    ("bad-prose.txt", "not a pattern in any known format"),
    ("bad-rule-hensel-letter.rle", "letter z does not exist for count 2"),
    ("bad-rule-map-length.rle", "MAP needs 6, 22 or 86 characters and has 60"),
    ("bad-rule-unknown.rle", "rule MyOwnRule7 is not supported or unknown"),
    ("bad-two-live-symbols.txt", "holds '#' and '*', and either could be the live cell"),
    ("bad-zero-bytes.rle", "binary data, not a pattern"),
    ("scope-mcl-weighted.mcl", "MCell game Weighted Life is not supported"),
    ("bad-rule-missing.rle", "there is no NowhereS.rule in "),
    ("bad-table-output.rle", "line 10: the output a has several values, and is not among the inputs"),
    ("bad-table-short-row.rle", "line 9: too few items"),
    ("bad-table-state.rle", "line 9: there is no state 7"),
    ("bad-table-background.rle", "empty space does not stay empty"),
    ("bad-tree-forward.rle", "line 9: node 1 is not defined yet"),
    ("bad-ltl-range.rle", "the range runs from 1 to 500, not 900"),
    ("row-then-columns.csv", "a single column"),
    ("mcell-fading-table.mcl", "the MCell game Rules table is not supported"),
    ("rle-cut-short.rle", "line 2: the file was cut short: it ends with no '!' after 2 rows of 9"),
    ("json-birth-first.json", "could mean B3/S23 or B23/S3"),
    ("alias-conway-plus.rle", "rule Conway++ is not supported or unknown"),
    ("row-taken-for-size.csv", "line 1: this is neither a whole row nor the size"),
    ("bad-gen-state.rle", "a cell has state 4, but the rule has 3 states"),
];

#[test]
fn every_case_gives_its_answer_or_is_refused() {
    check_table("tests/cases", 87);
}

#[test]
fn every_typed_board_gives_its_answer_or_is_refused() {
    check_table("tests/cases/boards", 28);
}

#[test]
fn every_file_that_invites_a_misreading_gives_its_answer_or_is_refused() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/readings");
    let table = std::fs::read_to_string(root.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > 31);
    for row in table.lines().skip(1) {
        let [file, options, generations, expect, population, _note] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("malformed row {row:?}");
        };
        let folder = Folder::with(file, std::fs::read(root.join("files").join(file)).unwrap());
        for rule in ["Fade.table", "Facing.rule", "Slipa.rule", "RowRemark.rule"] {
            std::fs::copy(root.join("files").join(rule), folder.path(rule)).unwrap();
        }
        let outcome = folder.gol(&format!("run {file} {options} -g {generations} --json"));
        match (expect, CAUSES.iter().find(|(name, _)| *name == file)) {
            ("refuse" | "either", Some((_, cause))) => outcome.assert_fails(1, cause),
            _ => assert_eq!(outcome.json()["population"], population, "{file}"),
        }
    }
}

fn check_table(folder: &str, rows: usize) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let table = std::fs::read_to_string(root.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > rows);
    for row in table.lines().skip(1) {
        let [file, generations, expect, population, width, height, _note, rle] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("malformed row {row:?}");
        };
        let folder = Folder::with(file, std::fs::read(root.join("files").join(file)).unwrap());
        let outcome = folder.gol(&format!("run {file} -g {generations} --json -o out.rle"));
        if expect == "refuse" {
            let (_, cause) = CAUSES.iter().find(|(name, _)| *name == file).expect(file);
            outcome.assert_fails(1, file);
            outcome.assert_fails(1, cause);
            assert!(!folder.path("out.rle").exists(), "{file}");
            continue;
        }
        let result = outcome.json();
        assert_eq!(result["population"], population, "{file}");
        let [.., found_width, found_height] = if population == "0" { [0; 4] } else { bounds(&result) };
        assert_eq!([found_width.to_string(), found_height.to_string()], [width, height], "{file}");
        if !rle.is_empty() {
            // The table has only the live cells of History and Super.
            let found = folder.read("out.rle");
            let found = states(&found);
            let live = found.iter().filter(|(_, state)| *state % 2 == 1).map(|(cell, _)| *cell);
            let (left, top) = live.clone().fold((i64::MAX, i64::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)));
            assert_eq!(live.map(|(x, y)| (x - left, y - top)).collect::<BTreeSet<_>>(), cells(rle), "{file}");
        }
    }
}

#[test]
fn every_case_of_many_states_gives_its_answer_on_every_engine_or_is_refused() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/states");
    let table = std::fs::read_to_string(root.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > 55);
    for row in table.lines().skip(1) {
        let [file, expect, generations, rle, _note] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row:?}");
        };
        let folder = Folder::new();
        let run = |options: &str| -> Outcome {
            folder
                .command(&format!("run {options}"))
                .arg(root.join("files").join(file))
                .output()
                .unwrap()
                .into()
        };
        if expect == "refuse" {
            let (_, cause) = CAUSES.iter().find(|(name, _)| *name == file).expect(file);
            run(&format!("-g {generations}")).assert_fails(1, cause);
            continue;
        }
        let is_wide = file.starts_with("ltl") || file.starts_with("hrot");
        for engine in &["auto", "naive", "dense", "tiles", "hashlife"][..if is_wide { 4 } else { 5 }] {
            run(&format!("-g {generations} --engine {engine} -o out.rle")).success();
            assert_eq!(states(&folder.read("out.rle")), states(rle), "{file} on {engine}");
        }
        // What gol writes carries its rule, away from any file beside the original.
        for saved in ["saved.rle", "saved.mc"] {
            run(&format!("-g 0 -o {saved}")).success();
            folder.run(&format!("{saved} -g {generations} -o out.rle"));
            assert_eq!(states(&folder.read("out.rle")), states(rle), "{file} through {saved}");
        }
    }
}
