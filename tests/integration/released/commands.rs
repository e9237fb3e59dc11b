//! Every command with every flag, the fields of its JSON, and the server's routes.

use serde_json::{Value, json};

use crate::common::server::Server;
use crate::common::{Folder, gol, run};

/// Stand for a value that may differ between runs or releases, though its type may not.
const NUMBER: &str = "<number>";
const TEXT: &str = "<text>";

/// Every shared option but `--engine`, which `gol compare` lacks.
const SHARED: &str =
    "--rule B36/S23 --size 20x10 --edge wrap --random 30 --random-seed 7 --threads 1 --memory 64M";

/// Whether `found` has all that is `promised`. A later release may add fields, and items anywhere in a list.
fn keeps(found: &Value, promised: &Value) -> bool {
    match (found, promised) {
        (Value::Object(found), Value::Object(promised)) => {
            promised.iter().all(|(key, value)| found.get(key).is_some_and(|found| keeps(found, value)))
        }
        (Value::Array(found), Value::Array(promised)) => {
            let mut rest = found.iter();
            promised.iter().all(|item| rest.any(|found| keeps(found, item)))
        }
        _ if promised == NUMBER => found.is_number(),
        _ if promised == TEXT => found.is_string(),
        _ => found == promised,
    }
}

#[track_caller]
pub fn assert_keeps(found: &Value, promised: Value) {
    assert!(keeps(found, &promised), "{found}\nlacks some of\n{promised}");
}

#[test]
fn the_comparison_notices_what_is_missing_or_changed() {
    let promised = json!({"a": [1, 2], "b": NUMBER, "c": null});
    assert!(keeps(&json!({"a": [0, 1, 2], "b": 0.5, "c": null, "d": 1}), &promised));
    for (key, value) in [("a", json!([2, 1])), ("b", json!("5")), ("c", json!(0))] {
        let mut found = json!({"a": [1, 2], "b": 5, "c": null});
        found[key] = value;
        assert!(!keeps(&found, &promised), "{found}");
    }
    assert!(!keeps(&json!({"a": [1, 2], "b": 5}), &promised));
}

#[test]
fn every_flag_is_taken() {
    let folder = Folder::new();
    let shared = format!("{SHARED} --engine dense");
    let mut lines = vec![
        format!("-g 1 --speed 1000 --ascii {shared}"),
        format!("play --generations 1 --speed 1000 --ascii {shared}"),
        "glider -g 0".into(),
        "play glider -g 0".into(),
        format!("run -g 4 -o a.rle --history a.csv --every 2 --json {shared}"),
        "run a.rle --generations 1e1 --output b.mc".into(),
        format!("identify --budget 100 --json {shared}"),
        format!("compare -g 2 --time-limit 60 --json {SHARED}"),
        "compare glider --generations 2".into(),
        format!("render -o a.gif -g 4 --step 2 --scale 2 --dark --no-grid --delay 50 {shared}"),
        "render glider --output a.svg --generations 1 --scale 1/2".into(),
        "search --prefix p --soups 2 --rule B3/S23 --threads 1 --shard 1/2 -o 1.json --json".into(),
        "search --prefix p --soups 2 --shard 2/2 --output 2.json".into(),
        "merge 1.json 2.json -o 3.json --json".into(),
        "merge 1.json 2.json --output 4.json".into(),
    ];
    let plain =
        ["patterns", "patterns --json", "man", "man pages", "help run", "-h", "--help", "-V", "--version"];
    lines.extend(plain.map(String::from));
    for (start, values) in [
        ("run -g 1 --edge", "wrap dead infinite"),
        ("run -g 1 --engine", "auto naive dense tiles hashlife"),
        ("render -o a.png --theme", "plain age trails cycle"),
        ("convert glider - --to", "rle cells mc lif json"),
        ("completions", "bash zsh fish elvish powershell"),
    ] {
        lines.extend(values.split(' ').map(|value| format!("{start} {value}")));
    }
    for line in lines {
        let outcome = folder.gol(&line);
        assert_eq!(outcome.code, Some(0), "gol {line}: {outcome:?}");
    }
    assert!(folder.read("a.csv").starts_with("generation,population\n0,"));
    assert_eq!(folder.gol_reading("run - -g 0 --json", "3o!").json()["population"], "3");
    assert_eq!([gol("run absent.rle -g 1").code, gol("run --absent").code], [Some(1), Some(2)]);
}

#[test]
fn the_server_has_its_flags_and_routes() {
    let server = Server::start(&format!("{SHARED} --engine dense"));
    assert!(server.get("/").0.starts_with("HTTP/1.1 200"));
    assert!(server.tab().reply("catalogue").is_object());
}

#[test]
fn run_has_its_fields() {
    assert_keeps(
        &run("--random 30 --random-seed 7 --size 20x10 -g 3"),
        json!({
            "generation": "3", "population": "58", "bounds": {"x": "-10", "y": "-5", "width": "20", "height": "10"},
            "rule": "B3/S23:T20,10", "engine": TEXT, "seconds": NUMBER, "random_seed": "7",
        }),
    );
    assert_keeps(&run("diehard -g 130 --engine tiles"), json!({"bounds": null, "engine": "tiles"}));
}

#[test]
fn identify_has_its_fields() {
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "count": 1});
    for (arguments, promised) in [
        (
            "glider",
            json!({
                "kind": "spaceship", "proved": true, "summary": TEXT, "period": 4, "velocity": "c/4 diagonal",
                "displacement": [1, 1], "apgcode": "xq4_153", "name": "glider", "objects": [glider],
            }),
        ),
        ("blinker --rule B4/S12", json!({"objects": [{"apgcode": "xs3_7", "name": null}]})),
        ("gosper-gun", json!({"kind": "gun", "period": 30, "emits": [glider]})),
        ("block-layer", json!({"kind": "grows", "period": NUMBER, "growth": NUMBER})),
        ("acorn --budget 100", json!({"kind": "unknown", "proved": false, "observed_until": "100"})),
        (
            "--random 30 --random-seed 7 --size 8",
            json!({
                "kind": "settles", "settles_at": "13", "population": "4", "peak_population": "21", "peak_at": "0",
                "random_seed": "7",
            }),
        ),
    ] {
        assert_keeps(&gol(&format!("identify {arguments} --json")).json(), promised);
    }
}

#[test]
fn compare_has_its_fields() {
    let row = |engine| {
        json!({
            "engine": engine, "generations": "8", "finished": true, "seconds": NUMBER, "rate": NUMBER,
            "bytes": NUMBER, "agrees": true, "refusal": null,
        })
    };
    let engines = ["naive", "dense", "tiles", "hashlife", "auto"].map(row);
    assert_keeps(
        &gol("compare --random 30 --random-seed 7 --edge infinite -g 8 --time-limit 600 --json").json(),
        json!({"generations": "8", "agree": true, "random_seed": "7", "engines": engines}),
    );
    assert_keeps(
        &gol("compare --random 50 --size 200 --edge infinite --memory 1M -g 1 --json").json(),
        json!({"engines": [{"engine": "naive", "finished": false, "agrees": null, "refusal": TEXT}]}),
    );
}

#[test]
fn patterns_has_its_fields() {
    assert_keeps(
        &gol("patterns --json").json(),
        json!([{"id": "block", "name": "Block", "category": "still life", "summary": TEXT}]),
    );
}
