//! `gol identify`, and soups as patterns.

use std::io::{BufRead, BufReader};

use crate::common::signals::press_ctrl_c;
use crate::common::{Folder, Outcome, gol, run};
use serde_json::{Value, json};

fn identify(rle: &str) -> Value {
    Folder::new().gol_reading("identify - --json", rle).json()
}

#[test]
fn prints_a_sentence_and_the_facts() {
    assert_eq!(
        gol("identify glider").success(),
        "A spaceship of period 4 that moves at c/4 diagonal: the glider.\n\
         apgcode      xq4_153\n\
         Period       4\n\
         Each period  moves by (1, 1)\n\
         Heading      SE in lane -1\n\
         Population   5\n\
         Box          3 x 3\n\
         Heat         4\n\
         Mod          2\n\
         Symmetry     C1\n\
         Least rule   B3aijn/S2ae3jnr\n\
         Most rule    B2ikn34-r5-n678/S0234-k5678\n"
    );
}

#[test]
fn json_has_the_fields_that_apply() {
    assert_eq!(
        identify("3o$bo!"),
        json!({
            "kind": "settles", "proved": true, "summary": "Settles at generation 9 into 12 cells: 4 blinkers. They make a traffic light.",
            "period": 2, "settles_at": "9", "population": "12", "peak_population": "20", "peak_at": "8",
            "objects": [{ "apgcode": "xp2_7", "name": "blinker", "count": 4, "places": [
                { "x": "0", "y": "-3", "width": 3, "height": 1 }, { "x": "-2", "y": "-1", "width": 1, "height": 3 },
                { "x": "4", "y": "-1", "width": 1, "height": 3 }, { "x": "0", "y": "3", "width": 3, "height": 1 },
            ] }],
        })
    );
    let gun = gol("identify gosper-gun --json").json();
    assert_eq!((&gun["kind"], &gun["period"], &gun["proved"]), (&json!("gun"), &json!(30), &json!(true)));
    let courses = json!([{ "direction": "SE", "lane": "13" }]);
    assert_eq!(
        gun["emits"],
        json!([{ "apgcode": "xq4_153", "name": "glider", "count": 1, "courses": courses }])
    );
}

#[test]
fn a_batch_has_a_line_for_each_pattern_in_order_and_outlives_a_bad_one() {
    let folder = Folder::with("bad.rle", "x = 3, y = 3, rule = B9\no!");
    let outcome = folder.gol("identify acorn bad.rle blinker --json");
    let lines: Vec<Value> = outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let column = |field: &str| Value::from_iter(lines.iter().map(|line| line[field].clone()));
    assert_eq!(column("pattern"), json!(["acorn", "bad.rle", "blinker"]));
    assert_eq!(column("kind"), json!(["settles", null, "oscillator"]));
    assert!(lines[1]["error"].as_str().unwrap().contains("B9") && outcome.stderr.contains("bad.rle"));
    assert_eq!(outcome.code, Some(1));
}

#[test]
fn known_patterns_get_their_known_answers() {
    for (rle, field, value) in [
        ("x = 3, y = 3, rule = B3/S23:T24,16\nbo$2bo$3o!", "period", json!(192)),
        ("x = 4, y = 5, rule = B2n3/S23-q\n2b2o2$o2bo2$3o!", "velocity", json!("(2,1)c/8")),
        ("x = 2, y = 1, rule = B2/S\n2o!", "settles_at", json!("5")),
        ("x = 2, y = 2, rule = B3/S23:P3,3\nbo$2o!", "settles_at", json!("1")),
        ("6bo$2o$bo3b3o!", "kind", json!("dies")),
        ("2o$2o2$2o$2o!", "kind", json!("still-life")),
        ("xq4_6frc", "velocity", json!("c/2 orthogonal")),
    ] {
        assert_eq!(identify(rle)[field], value, "{rle}");
    }
}

#[test]
fn the_budget_can_be_set() {
    assert_eq!(gol("identify r-pentomino --json --budget 500").json()["kind"], "unknown");
    assert_eq!(gol("identify r-pentomino --json --budget 1e4").json()["settles_at"], "1103");
    gol("identify glider --budget 0").assert_fails(2, "from 1");
}

#[test]
fn a_soup_is_a_pattern() {
    assert_eq!(run("soup:demo0 -g 0")["population"], "131");
    assert!(gol("identify soup:demo0").success().contains("cells: 2 blocks, a loaf and a pond."));
    let in_library = gol::Game::builder().pattern("soup:v1.2/3").build().unwrap();
    assert_eq!(run("soup:v1.2/3 -g 0")["population"], in_library.population().to_string());
}

#[test]
fn ctrl_c_gives_what_is_known_so_far() {
    let folder = Folder::new();
    let mut child =
        folder.command("identify --random 50 --size 2000 --rule B2/S --budget 1e15 --json").spawn().unwrap();
    // The seed is announced once gol is listening for signals.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    messages.next().unwrap().unwrap();
    press_ctrl_c(&child);
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    let answer: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (outcome.code, &answer["stopped"], &answer["proved"]),
        (Some(130), &json!(true), &json!(false))
    );
    assert!(answer["observed_until"].is_string() && answer["population"].is_string());
}
