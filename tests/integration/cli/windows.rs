//! What differs on Windows: wildcards, drive letters and devices.

use std::fs;

use crate::common::{Folder, GLIDER, Outcome};

#[test]
fn wildcards_name_several_files() {
    let folder = Folder::with("a.rle", GLIDER);
    fs::write(folder.path("B.RLE"), "3o!").unwrap();
    let answers = folder.gol("identify *.rle").success();
    assert!(answers.lines().count() == 2 && answers.contains("B.RLE: "), "{answers}");
    fs::create_dir(folder.path("[run]")).unwrap();
    for shard in [1, 2] {
        folder.gol(&format!("search --prefix a --soups 4 --shard {shard}/2 -o [run]/{shard}.json")).success();
    }
    for shards in ["[run]/*.json", "[run]\\?.json"] {
        assert_eq!(folder.gol(&format!("merge --json {shards}")).json()["soups_done"], 4);
    }
    folder.gol("merge absent-*.json").assert_fails(1, "absent-*.json: cannot read");
}

#[test]
fn the_colon_of_a_drive_is_no_step_and_no_grid() {
    let folder = Folder::with("a.rle", GLIDER);
    let rule =
        "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n1,1,0,0,0,0,0,0,0,0\n";
    fs::write(folder.path("Fade.rule"), rule).unwrap();
    let [pattern, rule] = ["a.rle", "Fade.rule"].map(|name| folder.path(name).display().to_string());
    let mut compose = folder.command("compose");
    compose.args([format!("{pattern}:rot90@5,5"), "--rule".into(), format!("{rule}:T30,30")]);
    let composed = Outcome::from(compose.output().unwrap()).success();
    assert!(composed.contains("Fade:T30,30") && composed.contains("Pos=5,5"), "{composed}");
}

#[test]
fn nul_takes_any_output() {
    let folder = Folder::new();
    for arguments in [
        "run glider -g 4 -o NUL",
        "search --prefix a --soups 4 -o nul",
        "search --prefix a --soups 4 --finds NUL",
    ] {
        folder.gol(arguments).success();
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}
