//! `gol run`: options and what it prints.

use crate::common::{Folder, GLIDER, bounds, gol, run};
use serde_json::json;

#[test]
fn json_has_its_fields_in_order_with_whole_numbers_as_strings() {
    let mut result = run("glider -g 4 --engine naive");
    assert!(result["seconds"].as_f64().unwrap() >= 0.0);
    result["seconds"] = 0.into();
    let expected = json!({
        "generation": "4",
        "population": "5",
        "bounds": {"x": "1", "y": "1", "width": "3", "height": "3"},
        "rule": "B3/S23",
        "engine": "naive",
        "seconds": 0,
    });
    assert_eq!(result.to_string(), expected.to_string());
}

#[test]
fn a_dead_pattern_has_null_bounds() {
    assert_eq!(run("diehard -g 129")["population"], "2");
    let result = run("diehard -g 130");
    assert_eq!((&result["population"], &result["bounds"]), (&json!("0"), &json!(null)));
}

#[test]
fn the_summary_is_readable_and_alone() {
    let outcome = gol("run r-pentomino -g 1103");
    assert_eq!(outcome.stderr, "");
    let start = "Generation   1,103\nPopulation   116\nBounds       501 x 525 from (";
    assert!(outcome.success().starts_with(start));
}

#[test]
fn generations_have_several_spellings() {
    for (count, generation) in [("0", "0"), ("1_000", "1000"), ("1e2", "100"), ("2^5", "32")] {
        assert_eq!(run(&format!("block -g {count}"))["generation"], generation);
    }
}

#[test]
fn a_pattern_comes_from_a_file_standard_input_or_a_name() {
    let folder = Folder::with("block", GLIDER);
    assert_eq!(folder.run("block -g 0")["population"], "5", "a file hides a built-in pattern");
    assert_eq!(folder.run("Gosper_Gun -g 300")["population"], "86");
    assert_eq!(folder.run("-g 0")["population"], "5");
    for text in [GLIDER, ".O\n..O\nOOO\n", "module.exports = [[0,1,0],[0,0,1],[1,1,1]];"] {
        assert_eq!(bounds(&folder.gol_reading("run - -g 4 --json", text).json()), [1, 1, 3, 3], "{text}");
    }
}

#[test]
fn a_size_alone_wraps_and_centres() {
    assert_eq!(bounds(&run("glider -g 0 --size 30")), [-1, -1, 3, 3]);
    assert_eq!(bounds(&run("glider -g 120 --size 30")), [-1, -1, 3, 3]);
    assert_eq!(bounds(&run("glider -g 192 --size 24x16")), [-1, -1, 3, 3]);
}

#[test]
fn a_glider_becomes_a_block_at_a_dead_edge() {
    for (generation, population) in [(52, "5"), (53, "4"), (54, "3"), (55, "4"), (99, "4")] {
        assert_eq!(run(&format!("glider -g {generation} --size 30 --edge dead"))["population"], population);
    }
}

#[test]
fn life_goes_on_outside_an_infinite_window() {
    assert_eq!(bounds(&run("glider -g 400 --size 2 --edge infinite")), [100, 100, 3, 3]);
}

#[test]
fn options_change_only_what_they_name() {
    let folder = Folder::with("walled.rle", "x = 3, y = 3, rule = B36/S23:P20,10\nbo$2bo$3o!\n");
    for (arguments, rule) in [
        ("walled.rle", "B36/S23:P20,10"),
        ("walled.rle --rule 23/3", "B3/S23:P20,10"),
        ("walled.rle --rule b3s23:T8,9", "B3/S23:T8,9"),
        ("walled.rle --size 40", "B36/S23:P40,40"),
        ("walled.rle --edge wrap", "B36/S23:T20,10"),
        ("walled.rle --edge infinite", "B36/S23"),
        ("glider --rule B3/S23:K8*,9 --size 20", "B3/S23:K20*,20"),
        ("glider --rule B3/S23:T8+3,9 --size 20x7", "B3/S23:T20+3,7"),
        ("glider --rule B3/S23:S8 --size 20", "B3/S23:S20"),
        ("glider --edge dead", "B3/S23:P30,30"),
        ("glider --rule B3/S23:T8,9 --size 7x5 --threads 2", "B3/S23:T7,5"),
    ] {
        assert_eq!(folder.run(&format!("{arguments} -g 0"))["rule"], rule, "{arguments}");
    }
}

#[test]
fn a_position_is_kept_if_it_is_on_the_board() {
    let folder = Folder::with("placed.rle", format!("#CXRLE Pos=12,-15\n{GLIDER}"));
    assert_eq!(bounds(&folder.run("placed.rle -g 0 --size 30")), [12, -15, 3, 3]);
    assert_eq!(bounds(&folder.run("placed.rle -g 0 --size 28")), [-1, -1, 3, 3]);
    assert!(folder.gol("run placed.rle -g 0 --size 28").stderr.contains("so it is centred"));
    assert_eq!(bounds(&folder.run("placed.rle -g 0 --size 4 --edge infinite")), [12, -15, 3, 3]);
}

#[test]
fn a_pattern_may_fill_its_board() {
    assert_eq!(bounds(&run("gosper-gun -g 0 --size 36x9")), [-18, -4, 36, 9]);
}

#[test]
fn a_random_fill_covers_the_same_area_whatever_the_edge() {
    for edge in ["wrap", "dead", "infinite"] {
        assert_eq!(bounds(&run(&format!("--random 100 --size 9x4 --edge {edge} -g 0"))), [-4, -2, 9, 4]);
    }
    assert_eq!(bounds(&run("--random 100% -g 0")), [-15, -15, 30, 30]);
    assert_eq!(bounds(&run("--random 100 --rule B3/S23:T0,5 -g 0")), [-15, -2, 30, 5]);
}

#[test]
fn the_reported_seed_repeats_the_board() {
    let folder = Folder::new();
    let first = folder.run("--random 40 --size 50 -g 3 -o first.rle");
    let seed = first["random_seed"].as_str().unwrap();
    let summary =
        folder.gol(&format!("run --random 40 --random-seed {seed} --size 50 -g 3 -o again.rle")).success();
    assert!(summary.ends_with(&format!("Random seed  {seed}\n")), "{summary}");
    assert_eq!(folder.read("first.rle"), folder.read("again.rle"));
    assert!(folder.read("first.rle").contains(seed));
}

#[test]
fn warnings_go_to_standard_error() {
    let outcome = Folder::new().gol_reading("run - -g 0 --json", "x = 3, y = 1\n3o\n");
    assert!(outcome.stderr.starts_with("warning: "), "{outcome:?}");
    assert_eq!(outcome.json()["population"], "3");
}

#[test]
fn every_listed_pattern_runs() {
    let table = gol("patterns").success();
    let entries = gol("patterns --json").json();
    assert!(entries.as_array().unwrap().len() >= 40);
    for entry in entries.as_array().unwrap() {
        let field = |key: &str| entry[key].as_str().unwrap();
        assert!(["id", "category", "summary"].iter().all(|key| table.contains(field(key))), "{entry}");
        assert_ne!(run(&format!("{} -g 1", field("id")))["population"], "0");
    }
}
