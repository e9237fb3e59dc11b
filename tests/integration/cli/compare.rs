//! `gol compare`, and the options that limit an engine.

use crate::common::{Folder, Outcome, gol};
use serde_json::Value;

fn engine<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["engines"].as_array().unwrap().iter().find(|row| row["engine"] == name).unwrap()
}

#[test]
fn the_table_has_a_bar_or_a_reason_for_each_engine() {
    let table = gol("compare r-pentomino --size 50 -g 100 --time-limit 600").success();
    let line = |name| table.lines().find(|line| line.starts_with(name)).unwrap();
    for name in ["naive", "dense", "tiles", "hashlife", "auto"] {
        assert!(line(name).contains(" 100 ") && line(name).contains(['█', '▏']), "{table}");
    }
    assert!(table.ends_with("Same cells: naive, dense, tiles, hashlife, auto.\n"), "{table}");
    let table = gol("compare glider --size 1e9 -g 100 --time-limit 600").success();
    assert!(table.lines().any(|line| line.starts_with("dense") && line.contains("cannot run: ")), "{table}");
}

#[test]
fn json_tells_who_ran_on_a_torus() {
    let result = gol("compare --random 40 --random-seed 3 --size 40 -g 64 --time-limit 600 --json").json();
    assert_eq!((&result["agree"], &result["random_seed"]), (&true.into(), &"3".into()));
    for row in ["naive", "dense", "tiles", "hashlife", "auto"].map(|name| engine(&result, name)) {
        assert!(row["generations"] == "64" && row["finished"] == true && row["agrees"] == true, "{row}");
        assert!(row["rate"].as_f64().unwrap() > 0.0 && row["bytes"].as_u64().unwrap() > 0, "{row}");
    }
    let huge = gol("compare glider --size 1e9 -g 64 --time-limit 600 --json").json();
    assert!(huge["agree"] == true && engine(&huge, "tiles")["finished"] == true, "{huge}");
    assert!(engine(&huge, "dense")["refusal"].as_str().unwrap().contains("of memory"));
}

#[test]
fn the_time_limit_cuts_slow_engines_short() {
    let result = gol("compare gosper-gun -g 1e30 --time-limit 0.05 --json").json();
    let naive = engine(&result, "naive");
    assert!(result["agree"] == true && naive["finished"] == false && naive["refusal"].is_null(), "{result}");
}

#[test]
fn wrong_options_are_explained() {
    gol("compare -g 1 --time-limit 0").assert_fails(2, "above 0");
    gol("compare -g 1 --engine tiles").assert_fails(2, "every engine");
    gol("run -g 1 --memory 64").assert_fails(2, "64M or 4G");
    gol("run -g 1 --memory 4K").assert_fails(2, "at least 1M");
    gol("run -g 1 --size 9000 --memory 1M --engine dense").assert_fails(1, "1 MB are allowed");
}

#[test]
fn a_run_that_cannot_fit_saves_its_last_whole_generation() {
    // Under Seeds nearly anything grows into chaos that no engine can compress.
    let start = "--random 30 --random-seed 1 --edge infinite --rule B2/S";
    for engine in ["auto", "tiles", "hashlife"] {
        let folder = Folder::new();
        let outcome = folder.gol(&format!("run {start} -g 1e9 --engine {engine} --memory 1M -o last.mc.gz"));
        outcome.assert_fails(1, "memory");
        let generation = folder.run("last.mc.gz -g 0 -o last.rle")["generation"].as_str().unwrap().to_owned();
        assert!(generation != "0" && outcome.stderr.contains(&format!("generation {generation}, saved")));
        folder.run(&format!("{start} -g {generation} --engine tiles -o whole.rle"));
        assert!(folder.read("last.rle") == folder.read("whole.rle"), "{engine}");
    }
}

#[test]
fn the_instruction_set_can_be_named() {
    let run_with = |vectors| {
        let folder = Folder::new();
        let mut command = folder.command("run r-pentomino -g 1103 --json");
        Outcome::from(command.env("GOL_VECTORS", vectors).output().unwrap())
    };
    assert_eq!(run_with("baseline").json()["population"], "116");
    run_with("mmx").assert_fails(1, "baseline");
}
