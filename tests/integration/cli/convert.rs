//! `gol convert`, and apgcodes as arguments.

use crate::common::{Folder, GLIDER, cells, gol, run};

#[test]
fn a_pattern_survives_a_chain_of_formats() {
    let folder = Folder::with("a", GLIDER);
    let names = ["a", "a.lif", "a.mc.gz", "a.JSON", "a.cells", "b"];
    for pair in names.windows(2) {
        let outcome = folder.gol(&format!("convert {} {}", pair[0], pair[1]));
        assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(0), "", ""));
    }
    assert_eq!(cells(&folder.read("b")), cells(GLIDER));
}

#[test]
fn to_overrides_the_extension_and_losses_are_warned_of() {
    let folder = Folder::new();
    let outcome =
        folder.gol_reading("convert - a.rle --to lif", "#N Domino\nx = 2, y = 1, rule = Seeds\n2o!");
    assert_eq!(outcome.stderr, "warning: Life 1.06 does not keep the name; RLE does\n");
    assert_eq!(folder.read("a.rle"), "#Life 1.06\n#R B2/S\n0 0\n1 0\n");
    assert_eq!(folder.gol("convert a.rle - --to json").success(), "[\n  [1,1]\n]\n");
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = Folder::with("wide.rle", "o1000000$1000000bo!");
    folder.gol("convert glider a.doc").assert_fails(1, "--to");
    folder.gol("convert wide.rle a.cells").assert_fails(1, "try RLE");
    assert!(!folder.path("a.doc").exists() && !folder.path("a.cells").exists());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with("row.rle", "1000000o!");
    let mut child = folder.command("convert row.rle - --to lif").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn an_apgcode_is_a_pattern() {
    assert_eq!(gol("convert xq4_153 - --to cells").success(), "OOO\n..O\n.O.\n");
    assert_eq!(run("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 -g 0")["population"], "72");
    gol("run ov_p2 -g 0").assert_fails(1, "holds no cells");
    let game = gol::Game::builder().pattern("xq4_6frc").build().unwrap();
    assert_eq!(game.population(), 12u8.into());
}
