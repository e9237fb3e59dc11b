//! Stored data keeps opening: the files in `samples/6d5d6dd/`, which an earlier release wrote, open whole. Seeds, soups
//! and the labels of drawings keep their meaning.
//!
//! That release's session is opened in `src/player/tests/protocol.rs`, and a browser's store in `tests/browser/`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::json::assert_includes;
use crate::common::server::Server;
use crate::common::{Folder, bounds, cells, gol};

const BOARD: &str = "bo$obo$o$3ob3o$2bo$2bo!";

fn samples() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/6d5d6dd")).unwrap() {
        let entry = entry.unwrap();
        fs::write(folder.path("").join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    folder
}

#[test]
fn each_format_gives_back_all_that_it_held() {
    let folder = samples();
    let whole = ("B36/S23:K40*,30", "7", [-3, 1], true);
    for (extension, (rule, generation, [x, y], has_notes)) in [
        ("rle", whole),
        ("rle.gz", whole),
        ("mc", whole),
        ("mc.gz", whole),
        ("cells", ("B3/S23", "0", [0, 0], true)),
        ("lif", ("B3/S23", "0", [-3, 1], false)),
        ("json", ("B3/S23", "0", [0, 0], false)),
    ] {
        let result = folder.run(&format!("board.{extension} -g 0 -o read.rle"));
        assert_includes(&result, json!({"rule": rule, "generation": generation}));
        let read = folder.read("read.rle");
        assert_eq!((bounds(&result), cells(&read)), ([x, y, 7, 6], cells(BOARD)), "{extension}");
        let notes = "#N Größe\n#C A first note\n#C A second note\n";
        assert!(!has_notes || read.contains(notes), "{extension}: {read}");
    }
    assert_includes(
        &folder.run("far.mc.gz -g 0"),
        json!({
            "generation": "1000000000000000000000", "population": "166666666666666666713",
            "bounds": {"x": "0", "y": "0", "width": "250000000000000000018", "height": "250000000000000000005"},
        }),
    );
}

#[test]
fn saved_rules_and_grids_run_on_as_they_did() {
    let folder = samples();
    for (file, corner, later) in [
        ("hensel.rle", [-6, -4], "5bobo$3bobobob3o$b3obob3obo$o2bo4bo$2b3o2bo$2bobo3bo$7bo$bob2o4bo!"),
        (
            "strobing.rle",
            [-6, -5],
            "3bo2b2obo$3bo5bo$2bob2o$5b2o4bo$2bo2bo4bobo$2b2o2bo4bo$2bo5b2ob2o$4b2o4bobo$o3b2obob2o$3bo3b2o$7bo!",
        ),
        ("map.rle", [-4, -4], "o2b3ob2o$3obob3o$5bo$o$b2o2b4o$2o3bob2o$b3ob2obo$bo3b2o$bo2bo2bo!"),
    ] {
        let result = folder.run(&format!("{file} -g 5 -o later.rle"));
        assert_eq!((&bounds(&result)[..2], cells(&folder.read("later.rle"))), (&corner[..], cells(later)));
    }
}

#[test]
fn a_link_opens() {
    let folder = samples();
    let result = folder.run(&format!("{} -g 0 -o read.rle", folder.read("link.txt")));
    assert_includes(
        &result,
        json!({"generation": "9", "rule": "B3/S23:P40,30", "bounds": {"x": "-3", "y": "-1"}}),
    );
    assert_eq!(cells(&folder.read("read.rle")), cells("3ob3o$3ob3o$obob3o$4bo$4bo!"));
    assert!(folder.read("read.rle").contains("#N R-pentomino\n#C John Conway, 1969\n"));
}

#[test]
fn searches_repeat_merge_and_resume() {
    let folder = samples();
    let mut whole: Value = serde_json::from_str(&folder.read("search-whole.json")).unwrap();
    whole["version"] = json!(2);
    assert_includes(&folder.gol("search --prefix kept --soups 6 --json").json(), whole.clone());
    assert_includes(&folder.gol("merge search-shard-1.json search-shard-2.json --json").json(), whole);
    let search = "search --prefix kept --soups 260 --json";
    let resumed = folder.gol(&format!("{search} -o search-unfinished.json"));
    assert!(resumed.stderr.contains("258"), "{resumed:?}");
    assert_eq!(resumed.json()["objects"], folder.gol(search).json()["objects"]);
}

#[test]
fn a_hexagonal_search_adds_up_the_orientations_of_an_object() {
    let folder = samples();
    let merged = folder.gol("merge search-hexagonal.json --json").json();
    assert_includes(&merged["objects"][0], json!({"apgcode": "xp2_3", "count": 12 + 8 + 4}));
    assert_eq!(merged, folder.gol("search --prefix kept --soups 6 --rule B2/S34H --json").json());
}

#[test]
fn seeds_and_soups_keep_their_cells() {
    for (start, expected) in [
        (
            "--random 37.5 --random-seed 7 --size 70x3",
            "o7bobobo6b2o5b3obo7bo6bo4bo3bob2o2b2obo3bo$4b2o2b2o2b2o7bobo2b2o7b3o7b2ob4obo2bo3bo5bobo$\
             2o2b2obobobo3bobo3bob2obo4bob2obo2bo2b2o2b5o4bob3ob5o!",
        ),
        (
            "soup:demo1",
            "b2o4b4obobo$bobo3bo3bo2b2o$b2obobo4b4o$ob2o2b3o2b3obo$ob2o2b3o2b3o$o3bo3bo2b3o$o2b3o3bobo2b2o$\
             3obob4obo2bo$3b4o2bob3o$3obo2b4o2b3o$o4b3o2bo4bo$obo2b2ob2o4bo$2o3bo6b4o$o3b3o4bob2o$\
             ob2ob4o5bo$obobo4b4o2bo!",
        ),
    ] {
        assert_eq!(cells(&gol(&format!("run {start} -g 0 -o -")).success()), cells(expected), "{start}");
    }
}

/// A browser stores each drawing under the label of the command that served it.
#[test]
fn the_same_command_finds_its_drawing_again() {
    for (arguments, label) in [
        ("acorn", "f0216a9c6a38dabd"),
        ("--random 30 --size 40x20 --rule HighLife", "5e8f7e465437ce4e"),
        ("--random-seed 5 --edge dead", "24db18cf65f5f797"),
    ] {
        assert_eq!(Server::start(arguments).tab().reply("catalogue")["launch"], label, "{arguments}");
    }
}
