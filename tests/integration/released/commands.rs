//! The commands, flags, JSON fields and exit codes that the manual shows.

use serde_json::json;

use crate::common::json::{NUMBER, TEXT, assert_includes};
use crate::common::server::Server;
use crate::common::{Folder, gol, run};

/// Every shared option but `--engine`, which `gol compare` lacks.
const SHARED: &str =
    "--rule B36/S23 --size 20x10 --edge wrap --random 30 --random-seed 7 --threads 1 --memory 64M";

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
        format!("render -o a.gif -g 4 --step 2 --scale 2 --dark --no-grid --delay 50 {shared}"),
        "render glider --output a.svg --generations 1 --scale 1/2".into(),
        "search --prefix p --soups 2 --rule B3/S23 --threads 1 --shard 1/2 -o 1.json --json".into(),
        "search --prefix p --soups 2 --shard 2/2 --output 2.json".into(),
        "merge 1.json 2.json -o 3.json --json".into(),
    ];
    lines.extend(["patterns", "man", "man pages", "--help"].map(String::from));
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
fn the_server_has_its_flags() {
    let server = Server::start(&format!("{SHARED} --engine dense"));
    assert!(server.get("/").0.starts_with("HTTP/1.1 200"));
}

#[test]
fn run_has_its_fields() {
    assert_includes(
        &run("--random 30 --random-seed 7 --size 20x10 -g 3"),
        json!({
            "generation": "3", "population": TEXT, "bounds": {"x": TEXT, "y": TEXT, "width": TEXT, "height": TEXT},
            "rule": "B3/S23:T20,10", "engine": TEXT, "seconds": NUMBER, "random_seed": "7",
        }),
    );
    assert_includes(&run("diehard -g 130 --engine tiles"), json!({"bounds": null, "engine": "tiles"}));
}

#[test]
fn identify_has_its_fields() {
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "count": 1});
    for (arguments, expected) in [
        (
            "glider",
            json!({
                "kind": "spaceship", "proved": true, "summary": TEXT, "period": 4, "velocity": "c/4 diagonal",
                "displacement": [1, 1], "apgcode": "xq4_153", "name": "glider", "objects": [glider],
            }),
        ),
        ("blinker --rule B4/S12", json!({"objects": [{"apgcode": TEXT, "name": null}]})),
        ("gosper-gun", json!({"kind": "gun", "period": 30, "emits": [glider]})),
        ("block-layer", json!({"kind": "grows", "period": NUMBER, "growth": NUMBER})),
        ("acorn --budget 100", json!({"kind": "unknown", "proved": false, "observed_until": TEXT})),
        (
            "--random 30 --random-seed 7 --size 8",
            json!({
                "kind": "settles", "settles_at": TEXT, "population": TEXT, "peak_population": TEXT, "peak_at": TEXT,
                "random_seed": "7",
            }),
        ),
    ] {
        assert_includes(&gol(&format!("identify {arguments} --json")).json(), expected);
    }
}

#[test]
fn compare_has_its_fields() {
    let result =
        gol("compare --random 30 --random-seed 7 --edge infinite -g 8 --time-limit 600 --json").json();
    assert_includes(&result, json!({"generations": "8", "agree": true, "random_seed": "7"}));
    for engine in ["naive", "dense", "tiles", "hashlife", "auto"] {
        let row = json!({
            "engine": engine, "generations": "8", "finished": true, "seconds": NUMBER, "rate": NUMBER,
            "bytes": NUMBER, "agrees": true, "refusal": null,
        });
        assert_includes(&result["engines"], json!([row]));
    }
    assert_includes(
        &gol("compare --random 50 --size 200 --edge infinite --memory 1M -g 1 --json").json(),
        json!({"engines": [{"finished": false, "agrees": null, "refusal": TEXT}]}),
    );
}

#[test]
fn patterns_has_its_fields() {
    assert_includes(
        &gol("patterns --json").json(),
        json!([{"id": "block", "name": TEXT, "category": TEXT, "summary": TEXT}]),
    );
}
