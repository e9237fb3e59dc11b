//! The folders that `GOL_PATTERNS` names.

use std::{env, fs};

use serde_json::Value;

use crate::common::{Folder, Outcome};

/// Runs gol with two folders of patterns and one that is missing.
fn gol(arguments: &str) -> Outcome {
    let folder = Folder::new();
    for (name, text) in [
        ("mine/deep/Long_Line.cells", "OOOOOOO"),
        ("mine/glider.rle", "o!"),
        ("mine/notes.txt", "OO"),
        ("theirs/a1.rle", "#N Two by two\n#C Holds still.\n2o$2o!"),
        ("theirs/a2.rle", "#N Twin\n2o!"),
        ("theirs/a3.rle", "#N Twin\n3o!"),
        ("theirs/broken.rle", "x = 1, y = 1\n?"),
    ] {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        fs::write(folder.path(name), text).unwrap();
    }
    let folders = env::join_paths(["mine", "absent", "theirs"].map(|name| folder.path(name))).unwrap();
    folder.command(arguments).env("GOL_PATTERNS", folders).output().unwrap().into()
}

#[test]
fn files_are_found_by_name_after_the_built_in_patterns() {
    for (name, population) in [("long-line", "7"), ("a1", "4"), ("two-by-two", "4"), ("glider", "5")] {
        let result: Value = serde_json::from_str(&gol(&format!("run {name} -g 0 --json")).stdout).unwrap();
        assert_eq!(result["population"], population, "{name}");
    }
    assert!(gol("run broken -g 0").stderr.contains("broken.rle: line 2"));
    let said = gol("run twin -g 0").stderr;
    assert!(said.contains("a2.rle or ") && said.contains("a3.rle: give the path"), "{said}");
    assert!(gol("run notes -g 0").stderr.contains("no built-in pattern is called"));
}

#[test]
fn the_files_are_listed_and_a_missing_folder_is_reported() {
    let Outcome { stdout: json, stderr: said, .. } = gol("patterns --json");
    let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
    let files: Vec<_> = rows.iter().filter(|row| row["path"].is_string()).collect();
    let column = |field: &str| files.iter().map(|row| row[field].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("name"), ["Long_Line", "glider", "Two by two", "Twin", "Twin", "broken"]);
    assert_eq!(column("category"), ["mine", "mine", "theirs", "theirs", "theirs", "theirs"]);
    assert!(said.contains("GOL_PATTERNS: cannot read") && said.contains("absent"), "{said}");
}

#[test]
fn a_folder_is_no_pattern_and_hides_none() {
    let folder = Folder::new();
    for name in ["mine", "glider"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.gol("identify mine").assert_fails(1, "mine is a folder");
    folder.gol("run ./mine -g 1").assert_fails(1, "mine is a folder");
    assert_eq!(folder.run("glider -g 0")["population"], "5");
}
