//! Files of several patterns, older rule files, apgcodes with a rule, and `gol render --crop`.

use crate::common::{Folder, gol, run};

const SHIPS: &str = "5, B3/S23, 1, 1, 4, bo$2bo$3o!\n9, B36/S23, 2, 0, 4, bo2bo$o$o3bo$4o!\n";

#[test]
fn identify_answers_for_each_pattern_of_a_file() {
    let folder = Folder::with("ships.txt", SHIPS);
    let answers = folder.gol("identify ships.txt block").success();
    let starts = ["ships.txt#1 ((1,1)c/4): ", "ships.txt#2 ((2,0)c/4): ", "block: "];
    assert!(answers.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{answers}");
    assert_eq!(answers.matches("period 4").count(), 2);
    let piped = folder.gol_reading("identify - --json", SHIPS).success();
    let second: serde_json::Value = serde_json::from_str(piped.lines().nth(1).unwrap()).unwrap();
    assert_eq!([&second["pattern"], &second["entry"], &second["apgcode"]], ["#2", "(2,0)c/4", "xq4_6frc"]);
    assert_eq!(folder.gol("identify ships.txt#2 --json").json()["apgcode"], "xq4_6frc");
}

#[test]
fn other_commands_take_one_by_name_or_number() {
    let folder = Folder::with("ships.txt", SHIPS);
    for argument in ["ships.txt#2", "ships.txt#(2,0)c/4"] {
        assert_eq!(folder.run(&format!("{argument} -g 4"))["rule"], "B36/S23");
    }
    assert!(folder.gol("compose ships.txt#1:flipx@5,5").success().contains("bo$o$3o!"));
    assert!(folder.gol("run ships.txt -g 0").stderr.contains("one of the 2, as in FILE#2"));
    folder.gol("run ships.txt#3 -g 0").assert_fails(1, "no pattern #3");
    folder.gol("convert ships.txt#2 ships.txt").assert_fails(1, "the pattern at line 1");
    assert_eq!(folder.read("ships.txt"), SHIPS);
    assert_eq!(gol::Pattern::load(folder.path("ships.txt#2")).unwrap().population(), 9u8.into());
}

#[test]
fn a_file_whose_own_name_has_a_hash_is_read_as_it_is() {
    let folder = Folder::with("a.rle#2", "3o!");
    std::fs::write(folder.path("a.rle"), SHIPS).unwrap();
    assert_eq!(folder.run("a.rle#2 -g 0")["population"], "3");
}

#[test]
fn a_tree_beside_a_pattern_runs_even_a_rule_that_gol_lacks() {
    let folder = Folder::with("a.rle", "x = 2, y = 1, rule = JvN-32\nAB!");
    folder.gol("run a.rle -g 0").assert_fails(1, "Nobili32.rule");
    // In this stand-in for the real rule, state 1 becomes 2, and 2 becomes 0.
    let tree = "num_states=3\nnum_neighbors=4\nnum_nodes=5\n1 0 2 0\n2 0 0 0\n3 1 1 1\n4 2 2 2\n5 3 3 3\n";
    std::fs::write(folder.path("Nobili32.tree"), tree).unwrap();
    std::fs::write(folder.path("Nobili32.colors"), "color = 2 10 20 30").unwrap();
    let saved = folder.gol("run a.rle -g 1 -o -").success();
    assert!(saved.contains("rule = Nobili32\nB!") && saved.contains("@COLORS\n2 10 20 30"), "{saved}");
    assert_eq!(folder.run("o! --rule Nobili32.tree -g 2")["population"], "0");
}

#[test]
fn an_apgcode_may_be_followed_by_its_rule() {
    let result = run("xq4_153/b36s23 -g 4");
    assert_eq!([&result["rule"], &result["population"]], ["B36/S23", "5"]);
    assert!(gol("convert xq1_3_03/g3b2s - --to rle").success().contains("rule = /2/3\nAB$AB!"));
    gol("run xq1_3_3/g3b2s -g 0").assert_fails(1, "states that /2/3 lacks");
    gol("run xq4_153/b9s23 -g 0").assert_fails(1, "at most 8");
}

#[test]
fn a_cropped_picture_shows_part_of_the_whole_run() {
    let folder = Folder::new();
    folder.gol("render bo$2bo$3o! -g 40 --crop 9,9,5,4 --scale 2 -o a.png").success();
    let seen = folder.gol("convert a.png - --to cells").success();
    assert_eq!(seen, ".....\n..O..\n...O.\n.OOO.\n");
}
