//! Tests of how a search's result reads: its summary, its sheet, and what it says of a rule.

use serde_json::json;

use crate::common::{Folder, gol};

/// Writes the result of a long search, with these objects and their counts.
fn save_result(folder: &Folder, name: &str, objects: &[(&str, u64)]) {
    let objects =
        objects.iter().map(|(code, count)| json!({ "apgcode": code, "count": count, "samples": ["night7"] }));
    let none = json!({ "count": 0, "samples": [] });
    let result = json!({
        "format": "gol-search", "version": 2, "prefix": "night", "symmetry": "C1", "rule": "B3/S23", "soups": 1_500_000,
        "shard": "1/1", "soups_done": 1_500_000, "finished": true, "objects": Vec::from_iter(objects), "growing": none,
        "unsettled": none, "longest_lived": [],
    });
    std::fs::write(folder.path(name), format!("{result:#}")).unwrap();
}

/// Lists the apgcodes in a text, in order.
fn codes(text: &str) -> Vec<&str> {
    let words = text.split([' ', '\n', '<', '>']);
    words
        .filter(|word| ["xs", "xp", "xq"].iter().any(|kind| word.starts_with(kind)) && word.contains('_'))
        .collect()
}

fn in_one_line(text: &str) -> String {
    text.replace('\n', " ")
}

const BIG: &str = "xs28_g88m952g8gz1218kid221";
const OBJECTS: [(&str, u64); 6] = [
    ("xs4_33", 9_000_000),
    ("xq4_153", 2_900_000),
    ("xs9_178kc", 1),
    (BIG, 1),
    ("xp8_gk2gb3z11", 1),
    ("xs8_178k8", 40),
];

#[test]
fn the_summary_and_the_sheet_lead_with_what_is_rare_large_or_moving() {
    let folder = Folder::new();
    save_result(&folder, "a.json", &OBJECTS);
    let notable = ["xp8_gk2gb3z11", BIG, "xs9_178kc", "xs8_178k8", "xq4_153", "xs4_33"];
    assert_eq!(codes(&folder.gol("search a.json").success()), notable);
    folder.gol("render a.json -o a.svg").success();
    assert_eq!(codes(&folder.read("a.svg")), notable);
    assert_eq!(codes(&folder.gol("search a.json --all").success())[..3], ["xs4_33", "xq4_153", "xs8_178k8"]);
}

#[test]
fn a_saved_result_prints_as_its_search_did_and_a_summary_is_short() {
    let folder = Folder::new();
    let summary = folder.gol("search --soups 1500 -o a.json").success();
    assert_eq!(folder.gol("search a.json").success(), summary);
    assert_eq!(folder.gol("search a.json --json").success(), folder.read("a.json"));
    let whole = folder.gol("search a.json --all").success();
    assert!(codes(&summary).len() == 15 && codes(&whole).len() > 25, "{summary}");
    assert!(summary.contains("Commonest: block 3") && summary.contains("--all lists every"), "{summary}");
}

#[test]
fn a_result_lists_what_another_lacks() {
    let folder = Folder::new();
    save_result(&folder, "a.json", &OBJECTS);
    save_result(&folder, "b.json", &OBJECTS[..3]);
    assert_eq!(
        codes(&folder.gol("search a.json --absent-from b.json").success()),
        ["xp8_gk2gb3z11", BIG, "xs8_178k8"]
    );
    assert_eq!(
        codes(&folder.gol("search a.json --absent-from b.json --only xp*").success()),
        ["xp8_gk2gb3z11"]
    );
    assert!(
        folder.gol("search b.json --absent-from a.json").success().contains("Nothing is absent from a.json")
    );
    folder.gol("search --soups 1e9 --absent-from c.json").assert_fails(1, "c.json");
    folder.gol("search a.json --soups 5").assert_fails(2, "--soups");
}

#[test]
fn a_puffer_has_its_code_and_its_tile_shows_it_and_not_its_soup() {
    let folder = Folder::new();
    let summary = folder.gol_reading("search --stdin -o a.json --only yl144*", "soup:night31878\n").success();
    assert!(summary.contains("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"), "{summary}");
    folder.gol("render a.json -o a.svg --only yl*").success();
    let sheet = folder.read("a.svg");
    assert!(sheet.contains(">p288 puffer, c/12 diagonal<") && sheet.contains(">yl144_1_16_"), "{sheet}");
}

#[test]
fn a_search_says_what_its_rule_is_like() {
    for (arguments, words) in [
        ("--soups 200", "B3/S23 settles: a soup leaves 2"),
        ("--soups 200", "its common spaceship is the glider (c/4 diagonal)."),
        ("--soups 200 --rule B3/S2-i34q", "its common spaceships are xq5_27 (c/5 orthogonal)"),
        ("--soups 50 --rule B5/S56", "B5/S56 dies: every soup leaves nothing; no spaceship was seen."),
        ("--soups 5 --rule B2/S", "B2/S explodes: 100% of soups spread without end."),
        ("--soups 2 --rule B45678/S2345", "B45678/S2345 is chaotic: 100% of soups were still changing"),
    ] {
        let summary = in_one_line(&gol(&format!("search {arguments}")).success());
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn without_a_number_a_search_ends_by_itself_and_can_be_continued() {
    let folder = Folder::new();
    assert!(folder.gol("search --rule B3/S12 -o a.json").success().contains("B3/S12 settles"));
    let soups = folder.gol("search a.json --json").json()["soups"].as_u64().unwrap() + 1;
    let result = folder.gol(&format!("search --rule B3/S12 -o a.json --soups {soups} --json")).json();
    assert_eq!((&result["soups_done"], &result["finished"]), (&json!(soups), &json!(true)));
    gol("search --shard 1/2").assert_fails(1, "--shard needs --soups");
}

#[test]
fn a_stopped_search_keeps_its_goal() {
    let folder = Folder::new();
    let mut result = folder.gol("search --soups 20 --json").json();
    (result["soups"], result["finished"]) = (json!(50), json!(false));
    std::fs::write(folder.path("a.json"), format!("{result:#}")).unwrap();
    assert_eq!(folder.gol("search -o a.json --json").success(), gol("search --soups 50 --json").success());
}

#[test]
fn the_filter_knows_the_names_that_the_summary_shows_and_says_that_it_is_on() {
    let folder = Folder::new();
    save_result(&folder, "a.json", &[("xs4_33", 9), ("xs11_256o8go", 1)]);
    let shown = folder.gol("search a.json --only *still?life").success();
    assert!(
        codes(&shown) == ["xs11_256o8go"] && shown.ends_with("Each find above matches --only\n"),
        "{shown}"
    );
}

#[test]
fn slips_are_named_and_a_summary_names_a_rule_that_its_soups_need() {
    let folder = Folder::new();
    folder.gol("search --soups 5 -o a.png").assert_fails(1, "`gol render`");
    assert!(!folder.path("a.png").exists());
    folder.gol("search HighLife").assert_fails(1, "--rule RULE");
    folder.gol("serach --soups 5").assert_fails(2, "did you mean `gol search`?");
    folder.gol("gun").assert_fails(1, "no built-in pattern is called `gun`");
    assert!(!folder.gol("search --rule HighLif").stderr.contains("--rules"));
    assert!(gol("search --soups 5 --rule HighLife").success().ends_with("add --rule B36/S23\n"));
    assert!(!gol("search --soups 5").success().contains("--rule"));
}
