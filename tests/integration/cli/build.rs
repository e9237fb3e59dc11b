//! `gol build`, and parts as data.

use serde_json::{Value, json};

use crate::common::{Folder, cells, gol};

#[test]
fn a_circuit_goes_to_standard_output_a_file_or_json() {
    let folder = Folder::new();
    let printed = gol("build oscillator --period 2027").success();
    let answer = folder.gol("build oscillator --period 2027 -o loop.rle --json").json();
    assert_eq!((&answer["period"], answer["rle"].as_str()), (&json!(2027), Some(&*printed)));
    assert_eq!(folder.read("loop.rle"), printed);
    let seen = folder.gol("identify loop.rle --json").json();
    assert_eq!((&seen["kind"], &seen["period"]), (&json!("oscillator"), &json!(2027)));
    assert!(
        answer["parts"]
            .as_array()
            .unwrap()
            .iter()
            .any(|part| seen["parts"].as_array().unwrap().contains(part))
    );
    assert!(
        folder.gol("build gun --period 365 -o gun.png").stdout.starts_with("A gun of period 365: a loop of ")
    );
}

#[test]
fn what_cannot_be_built_is_refused_with_the_reason() {
    gol("build gun --period 50").assert_fails(1, "50 is below its repeat time of 78");
    gol("build oscillator --period 0").assert_fails(2, "from 1");
    gol("build oscillator --period 1e16").assert_fails(1, "at most 1,000,000,000,000,000");
    gol("build chain snark r64").assert_fails(1, "put `syringe` between them");
    gol("build chain snark pulsar").assert_fails(1, "part 2 (pulsar): this is no part");
    gol("build chain b60 fx77").assert_fails(1, "no room");
    let folder = Folder::with("notes.rle", "These are my notes.");
    folder.gol("build gun --period 100 -o notes.rle").assert_fails(1, "--force");
    assert_eq!(folder.read("notes.rle"), "These are my notes.");
}

#[test]
fn four_r64s_are_the_built_in_gun() {
    let folder = Folder::new();
    folder.gol("build chain r64 r64 r64 r64 -o four.rle --json").json();
    let answer = folder.gol("identify four.rle --json").json();
    assert_eq!((&answer["period"], &answer["emits"][0]["count"]), (&json!(256), &json!(4)));
    assert_eq!(cells(&folder.read("four.rle")).len(), 16 * 4 + 7, "sixteen blocks and a Herschel");
}

#[test]
fn a_saved_chain_is_a_part_that_is_listed_and_chained() {
    let folder = Folder::new();
    folder.gol("build chain syringe nw31 -o turn.rle --json").json();
    std::fs::write(folder.path("wrong.rle"), "#C In: bo$2bo$3o! at (-9, -9)\n2o$2o!").unwrap();
    let listed = folder.command("patterns --json").env("GOL_PATTERNS", folder.path("")).output().unwrap();
    let listed: Vec<Value> = serde_json::from_slice(&listed.stdout).unwrap();
    let part = |id: &str| &listed.iter().find(|entry| entry["id"] == id).unwrap()["part"];
    assert_eq!(
        (&part("snark")["repeat_time"], &part("snark")["input"]["heading"]),
        (&json!(43), &json!("NW"))
    );
    assert_eq!((&part("turn")["repeat_time"], &part("turn")["delay"]), (&json!(78), &json!(201)));
    assert!(part("wrong")["error"].is_string() && part("glider").is_null());
    assert_eq!(folder.gol("build chain turn.rle snark --json").json()["parts"][0]["name"], "turn");
}

#[test]
fn a_step_goes_back() {
    gol("diff lwss:-7:+7 lwss").success();
    gol("diff glider:-4e30 glider --ignore-position").success();
    gol("compose acorn:-1").assert_fails(1, "only a still life, an oscillator or a spaceship can step back");
}
