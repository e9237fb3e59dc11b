//! Rules of many states: where their files are found, and what commands make of their cells.

use std::fs;

use serde_json::json;

use crate::common::{Folder, Outcome, bounds};

const MARKED: &str = "#CXRLE Pos=0,0\nx = 6, y = 3, rule = LifeHistory\n.E2.BD$2.C$3A!\n";

/// Returns a rule file under which a lone cell in state 1 turns into the state `next`.
fn rule_file(name: &str, next: u8) -> String {
    format!("@RULE {name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{next}\n")
}

#[test]
fn history_keeps_its_marks_and_counts_only_live_cells() {
    let folder = Folder::with("marked.rle", MARKED);
    let result = folder.run("marked.rle -g 0 -o marked.rle");
    assert_eq!(folder.read("marked.rle"), MARKED);
    assert_eq!((&result["population"], bounds(&result)), (&json!("5"), [0, 0, 3, 3]));
    assert_eq!(result["states"], json!({"1": "3", "2": "1", "3": "1", "4": "1", "5": "1"}));
    assert!(folder.run("marked.rle --rule Life -g 0 -o live.rle").get("states").is_none());
    assert!(folder.read("live.rle").ends_with("bo$2bo$3o!\n"));
    assert!(folder.gol("identify marked.rle").success().contains("c/4 diagonal"));
    let beside_a_wall =
        folder.gol_reading("identify - --json", "x = 9, y = 3, rule = LifeHistory\n.A6.F$2.A$3A!").json();
    assert_eq!((&beside_a_wall["kind"], &beside_a_wall["population"]), (&json!("settles"), &json!("5")));
}

#[test]
fn other_families_count_every_cell_and_formats_without_states_warn() {
    let folder = Folder::with("a.rle", "x = 3, y = 2, rule = Star Wars\nCBA$CBA!");
    assert_eq!(folder.run("a.rle -g 1e12")["population"], "6");
    folder.run("a.rle -g 2 --history counts.csv");
    assert_eq!(folder.read("counts.csv").lines().filter(|row| row.ends_with(",6")).count(), 3);
    assert!(folder.gol("compare a.rle -g 50").success().contains("hashlife"));
    for name in ["a.cells", "a.lif"] {
        let outcome = folder.gol(&format!("convert a.rle {name}"));
        assert!(outcome.code == Some(0) && outcome.stderr.contains("states"), "{outcome:?}");
    }
    folder.gol("render a.rle -o a.svg").success();
    assert!(["#ff0000", "#ffff00"].iter().all(|colour| folder.read("a.svg").contains(colour)));
}

#[test]
fn a_rule_is_found_in_the_file_then_beside_it_then_in_the_folders_given() {
    let folder = Folder::new();
    let pattern = "x = 1, y = 1, rule = Mine\nA!\n";
    for (place, next) in [("here", 3), ("given", 4), ("listed", 5)] {
        fs::create_dir(folder.path(place)).unwrap();
        fs::write(folder.path(&format!("{place}/Mine.rule")), rule_file("Mine", next)).unwrap();
    }
    let next_state = |options: &str| {
        let mut command = folder.command(&format!("run here/a.rle -g 1 --json {options}"));
        let result = Outcome::from(command.env("GOL_RULES", "listed").output().unwrap()).json();
        result["states"].as_object().unwrap().keys().next().unwrap().clone()
    };
    fs::write(folder.path("here/a.rle"), format!("{pattern}{}", rule_file("Mine", 2))).unwrap();
    assert_eq!(next_state("--rules given"), "2");
    assert!(folder.gol("run here/a.rle -g 1").stderr.contains("differs from Mine.rule"));
    fs::write(folder.path("here/a.rle"), pattern).unwrap();
    fs::write(
        folder.path("here/Mine.rule"),
        format!("Code: Select all\n[code]{}[/code]", rule_file("Mine", 3)),
    )
    .unwrap();
    assert_eq!(next_state("--rules given"), "3");
    fs::remove_file(folder.path("here/Mine.rule")).unwrap();
    assert_eq!([next_state("--rules given"), next_state("")], ["4", "5"]);
    assert_eq!(next_state("--rule given/Mine.rule"), "4");
    folder.gol("run here/a.rle -g 1").assert_fails(1, "no Mine.rule in here; name its folder with --rules");
}

#[test]
fn a_name_in_a_file_is_never_a_path() {
    let folder = Folder::with("Mine.rule", rule_file("Mine", 2));
    fs::create_dir(folder.path("inner")).unwrap();
    let whole_path = folder.path("Mine").display().to_string();
    for name in ["../Mine", "../Mine.rule", "..\\Mine", &whole_path] {
        fs::write(folder.path("inner/a.rle"), format!("x = 1, y = 1, rule = {name}\nA!")).unwrap();
        folder.gol("run inner/a.rle -g 1").assert_fails(1, "line 1");
    }
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = format!("var a={{{all}}}\nvar b=a\nvar c=a\nvar d=a\n");
    let head = "@RULE Huge\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n";
    let folder = Folder::with("Huge.rule", format!("{head}{variables}1,a,a,b,b,c,c,d,d,2\n"));
    folder.gol("run glider --rule Huge.rule -g 1").assert_fails(1, "Huge.rule: line 10: ");
}

#[test]
fn the_library_reads_and_sets_states() {
    let mut game: gol::Game = MARKED.parse().unwrap();
    assert_eq!([game.state(5, 0), game.state(1, 0), game.state(0, 0)], [4, 5, 0]);
    assert_eq!([game.get(5, 0), game.get(1, 0)], [false, true]);
    game.set_state(9, 9, 6).unwrap();
    assert!(game.set_state(9, 9, 7).is_err());
    assert_eq!(
        (game.state(9, 9), game.population(), game.board().cells().unwrap().count()),
        (6, 5u8.into(), 5)
    );
}
