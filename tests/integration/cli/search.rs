//! `gol search`, `gol merge` and the scripts in `cluster/`.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{Folder, gol};
use serde_json::{Value, json};

/// The result of `--prefix demo --soups 12`.
const SAMPLE: &str = include_str!("../../samples/search-v1.json");

fn demo(folder: &Folder, options: &str) -> String {
    folder.gol(&format!("search --prefix demo --json {options}")).success()
}

#[test]
fn the_census_is_lifelibs_whatever_the_threads() {
    let folder = Folder::new();
    let text = demo(&folder, "--soups 1000 --threads 1");
    assert_eq!(demo(&folder, "--soups 1e3 --threads 5"), text);
    let result: Value = serde_json::from_str(&text).unwrap();
    let row = |object: &Value| format!("{}\t{}", object["apgcode"].as_str().unwrap(), object["count"]);
    let objects = result["objects"].as_array().unwrap();
    let expected = include_str!("../../cases/census-demo.tsv").lines().skip(1).map(String::from).collect();
    assert_eq!(objects.iter().map(row).collect::<BTreeSet<_>>(), expected);
    assert!(objects.iter().all(|object| object["name"].is_string()));

    let identify = |soup: &Value| gol(&format!("identify --json soup:{}", soup.as_str().unwrap())).json();
    let (rarest, longest) = (objects.last().unwrap(), &result["longest_lived"][0]);
    assert!(identify(&rarest["samples"][0])["objects"].to_string().contains(&rarest["apgcode"].to_string()));
    assert_eq!(identify(&longest["soup"])["settles_at"], longest["settles_at"]);
}

#[test]
fn the_table_has_samples_of_rare_objects() {
    let outcome = gol("search --prefix demo --soups 12 --all");
    assert!(outcome.stderr.contains("a second"));
    let table = outcome.success();
    let row = |name| table.lines().rfind(|line| line.contains(name)).unwrap();
    assert!(row("block").ends_with("xs4_33") && row("heavyweight").ends_with("soup:demo4"), "{table}");
    assert!(table.contains("Longest-lived soups\n     6,219  soup:demo2\n"), "{table}");
    assert!(!gol("search --prefix \x1b[2J --soups 1").success().contains('\x1b'));
}

#[test]
fn explosions_are_counted() {
    let result = gol("search --prefix a --soups 5 --rule B2/S --json").json();
    assert_eq!(result["growing"], json!({ "count": 5, "samples": ["a0", "a1", "a2"] }));
    assert_eq!(result["objects"], json!([]));
}

#[test]
fn a_version_1_file_is_read_and_continued_as_version_2() {
    let folder = Folder::with("a.json", SAMPLE);
    let (fresh, mut migrated) = (demo(&folder, "--soups 12"), serde_json::from_str::<Value>(SAMPLE).unwrap());
    (migrated["version"], migrated["symmetry"], migrated["growth"]) = (json!(2), json!("C1"), json!([]));
    assert_eq!(serde_json::from_str::<Value>(&fresh).unwrap(), migrated);
    assert_eq!(folder.gol("merge a.json --json").success(), fresh);
    let longer = folder.gol("search --prefix demo --soups 40 -o a.json");
    assert!(longer.stderr.contains("Resuming with 12 of 40") && longer.stderr.contains("Soups run: 28 "));
    assert_eq!(folder.read("a.json"), demo(&folder, "--soups 40"));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let changed = |from, to| SAMPLE.replace(from, to);
    for (content, options, mention) in [
        (SAMPLE.into(), "--prefix other --soups 12", "another search"),
        (SAMPLE.into(), "--prefix demo --soups 12 --rule B36/S23", "another search"),
        (SAMPLE.into(), "--prefix demo --soups 24 --shard 1/2", "another search"),
        (SAMPLE.into(), "--prefix demo --soups 11", "already gone further"),
        (crate::common::GLIDER.into(), "--prefix demo --soups 12", "not a result"),
        (SAMPLE[..300].into(), "--prefix demo --soups 12", "not a result"),
        (changed("\"version\": 1", "\"version\": 3"), "--prefix demo --soups 12", "version 3"),
        (changed("\"soups_done\": 12", "\"soups_done\": 13"), "--prefix demo --soups 20", "damaged"),
        (changed("demo4", "demo44"), "--prefix demo --soups 20", "damaged"),
    ] {
        let folder = Folder::with("a.json", &content);
        folder.gol(&format!("search {options} -o a.json")).assert_fails(1, mention);
        assert_eq!(folder.read("a.json"), content);
    }
}

#[test]
fn bad_options_are_named() {
    for shard in ["0/4", "5/4", "1/0", "2"] {
        gol(&format!("search --prefix a --soups 9 --shard {shard}")).assert_fails(2, "I from 1 to N");
    }
    gol("search --prefix a --soups 0").assert_fails(2, "--soups");
    gol("search --prefix a --soups 1 --rule B3/S23:T30,30").assert_fails(1, "T30,30");
    gol("search --prefix a --soups 1e15 -o absent/a.json").assert_fails(1, "cannot write");
}

#[test]
fn shards_merge_into_the_unsharded_result() {
    for (soups, shards) in [(100, 3), (2, 3)] {
        let folder = Folder::new();
        for shard in 1..=shards {
            demo(&folder, &format!("--soups {soups} --shard {shard}/{shards} -o {shard}.json"));
        }
        let whole = demo(&folder, &format!("--soups {soups}"));
        assert_eq!(folder.gol("merge 3.json 1.json 2.json --json -o all.json").success(), whole);
        assert_eq!(folder.read("all.json"), whole);
    }
}

#[test]
fn merge_takes_each_shard_exactly_once() {
    let folder = Folder::new();
    for (file, options) in [
        ("1", "--soups 6 --shard 1/3"),
        ("2", "--soups 6 --shard 2/3"),
        ("3", "--soups 6 --shard 3/3"),
        ("half", "--soups 6 --shard 2/2"),
        ("longer", "--soups 7 --shard 2/3"),
        ("highlife", "--soups 6 --shard 2/3 --rule B36/S23"),
    ] {
        demo(&folder, &format!("{options} -o {file}"));
    }
    fs::write(folder.path("stopped"), folder.read("2").replace("\"finished\": true", "\"finished\": false"))
        .unwrap();
    for (files, mention) in [
        ("1 2 3 2", "overlaps"),
        ("1 half 3", "half: mismatched"),
        ("1 longer 3", "mismatched"),
        ("1 highlife 3", "mismatched"),
        ("1 stopped 3", "stopped: unfinished"),
        ("1 3", "missing shard 2/3"),
        ("2", "missing shards 1/3, 3/3"),
        ("1 2 absent", "absent: cannot read"),
        ("1 2 3 -o 1", "another search"),
    ] {
        folder.gol(&format!("merge {files}")).assert_fails(1, mention);
    }
}

#[test]
fn merge_names_the_field_that_cannot_be_true() {
    for (field, value, mention) in [
        ("/growing/count", json!(1_000_000), "the `count` of `growing` is 1,000,000"),
        ("/unsettled/count", json!(1), "the `samples` of `unsettled`"),
        ("/objects/0/count", json!(0), "the `count` of `xs4_33` is 0"),
        ("/objects/0/count", json!(u64::MAX), "the `count` of `xs4_33`"),
        ("/objects/0/samples/1", json!("demo0"), "the `samples` of `xs4_33`"),
        ("/objects/0/apgcode", json!("=cmd()"), "the `apgcode` of `objects`"),
        ("/objects/0/apgcode", json!("xs5_33"), "the `apgcode` of `objects`"),
        ("/objects/0/apgcode", json!("xp0_7"), "the `apgcode` of `objects`"),
        ("/longest_lived/1/soup", json!("demo2"), "the `soup` of `longest_lived`"),
        ("/longest_lived/0/steady_from", json!("-1"), "the `steady_from` of `longest_lived`"),
    ] {
        let mut result: Value = serde_json::from_str(SAMPLE).unwrap();
        *result.pointer_mut(field).unwrap() = value;
        Folder::with("a.json", result.to_string()).gol("merge a.json").assert_fails(1, mention);
    }
}

#[cfg(unix)]
mod cluster_scripts {
    use std::process::Command;

    use super::*;
    use crate::common::Outcome;
    use crate::common::peers::has_gnu_parallel;

    const DEMO: [&str; 6] = ["my results", "3", "--prefix", "demo", "--soups", "12"];

    fn script(
        folder: &Folder,
        name: &str,
        arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>,
    ) -> Command {
        let mut command = Command::new(format!("{}/cluster/{name}", env!("CARGO_MANIFEST_DIR")));
        command.args(arguments).current_dir(folder.path(""));
        command.env("GOL", env!("CARGO_BIN_EXE_gol")).env("HOME", folder.path(""));
        command
    }

    #[test]
    fn the_parallel_recipe_gives_the_unsharded_result() {
        if !has_gnu_parallel() {
            return;
        }
        let folder = Folder::new();
        Outcome::from(script(&folder, "parallel.sh", DEMO).output().unwrap()).success();
        assert_eq!(folder.read("my results/merged.json"), demo(&folder, "--soups 12"));
    }

    #[test]
    fn the_parallel_recipe_passes_its_arguments_on_as_text() {
        if !has_gnu_parallel() {
            return;
        }
        for prefix in ["p{= $_=6*7 =}", "a{#} {} $(b) 'c\n:::", ""] {
            let folder = Folder::new();
            let mut command =
                script(&folder, "parallel.sh", ["{.} x", "2", "--prefix", prefix, "--soups", "2"]);
            Outcome::from(command.output().unwrap()).success();
            let merged: Value = serde_json::from_str(&folder.read("{.} x/merged.json")).unwrap();
            assert_eq!(merged["prefix"], prefix);
        }
    }

    #[test]
    fn the_parallel_recipe_hands_given_soups_to_every_shard() {
        if !has_gnu_parallel() {
            return;
        }
        let soups = "soup-D8_1:demo3\nsoup:demo4\n3o!\n";
        let folder = Folder::with("soups", soups);
        let mut command =
            script(&folder, "parallel.sh", ["out", "2", "--stdin", "--finds", "finds", "--json"]);
        Outcome::from(command.stdin(fs::File::open(folder.path("soups")).unwrap()).output().unwrap())
            .success();
        assert_eq!(
            folder.read("out/merged.json"),
            folder.gol_reading("search --stdin --json", soups).success()
        );
        assert!(
            ["xs29_69b8bbgz69d1dd", "xq4_27deee6"].iter().all(|code| folder.read("finds").contains(code))
        );
    }

    #[test]
    fn both_recipes_run_the_solver() {
        let (folder, search) = (Folder::new(), "solve still-life --cells 7 --all");
        let arguments = || ["out", "2"].into_iter().chain(search.split(' '));
        for number in ["1", "2"] {
            let task =
                script(&folder, "search.sbatch", arguments()).env("SLURM_ARRAY_TASK_ID", number).output();
            Outcome::from(task.unwrap()).success();
        }
        let whole = folder.gol(search).success();
        assert_eq!(folder.gol("merge out/shard-1-of-2.json out/shard-2-of-2.json").success(), whole);
        if has_gnu_parallel() {
            assert_eq!(
                Outcome::from(script(&Folder::new(), "parallel.sh", arguments()).output().unwrap()).success(),
                whole
            );
        }
    }

    #[test]
    fn each_task_of_a_job_array_runs_its_own_shard() {
        let folder = Folder::new();
        let task = script(&folder, "search.sbatch", DEMO).env("SLURM_ARRAY_TASK_ID", "2").output();
        Outcome::from(task.unwrap()).success();
        assert_eq!(folder.read("my results/shard-2-of-3.json"), demo(&folder, "--soups 12 --shard 2/3"));
    }
}
