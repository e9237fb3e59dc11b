//! `gol solve`: known answers, its output, and its long searches.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::common::signals::press_ctrl_c;
use crate::common::{Folder, Outcome, cells, gol};

const CASES: &str = include_str!("../../cases/solve/cases.tsv");
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/solve/files");
/// These searches take more than a few seconds in a test build.
const SLOW: [&str; 4] = ["5 --box 6x6", "12x12", "--width 15", "-g 3"];
const ENDLESS: &str = "solve oscillator --period 19 --box 12x12";

fn check_cases(is_slow: bool) {
    let rows = CASES.lines().skip(1).filter(|row| SLOW.iter().any(|slow| row.contains(slow)) == is_slow);
    let checked = rows.map(|row| {
        let [arguments, status, count, population, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut command =
            Folder::new().command(&format!("solve {} --json", arguments.replace("'c/5 diagonal'", "c/5d")));
        let result = Outcome::from(command.current_dir(FILES).output().unwrap()).json();
        let solutions = result["solutions"].as_array().unwrap();
        assert_eq!(result["status"], status, "{row}");
        assert_eq!(solutions.len(), count.parse().unwrap_or(usize::from(status == "found")), "{row}");
        assert!(population.is_empty() || solutions[0]["population"] == population, "{row}");
        for solution in solutions {
            assert_eq!(solution["population"], cells(solution["rle"].as_str().unwrap()).len().to_string());
        }
    });
    assert!(checked.count() >= SLOW.len());
}

#[test]
fn the_known_answers_are_right() {
    check_cases(false);
}

#[test]
#[ignore = "takes a release build to be quick"]
fn the_slow_known_answers_are_right() {
    check_cases(true);
}

fn count(arguments: &str) -> usize {
    gol(&format!("solve {arguments} --json")).json()["solutions"].as_array().unwrap().len()
}

#[test]
fn still_lifes_are_as_published() {
    let counts = Vec::from_iter((4..=11).map(|cells| count(&format!("still-life --cells {cells} --all"))));
    assert_eq!(counts, [2, 1, 5, 4, 9, 10, 25, 46]);
    for (side, most) in (2..).zip(["4", "6", "8", "16", "18", "28"]) {
        assert_eq!(
            gol(&format!("solve still-life --box {side} --densest --json")).json()["solutions"][0]["population"],
            most
        );
    }
}

#[test]
fn a_search_without_a_box_widens_to_what_identify_confirms() {
    let folder = Folder::new();
    for (arguments, described) in [
        ("oscillator --period 3", "period 3"),
        ("spaceship --speed c/3", "c/3 orthogonal"),
        ("spaceship --speed c/4d", "glider"),
    ] {
        folder.gol(&format!("solve {arguments} -o found.rle")).success();
        assert!(folder.gol("identify found.rle").success().to_lowercase().contains(described), "{arguments}");
    }
    folder.gol("solve parent text:Hi! -g 3 -o parent.rle").success();
    assert_eq!(folder.gol("diff parent.rle:+3 text:HI!").code, Some(0));
}

#[test]
fn none_says_exactly_what_was_proved() {
    let folder = Folder::with("garden.cells", include_str!("../../cases/solve/files/goe10.cells"));
    for (arguments, sentence) in [
        (
            "oscillator --period 3 --box 5x4 --symmetry mirror",
            "no oscillator of period 3 with mirror symmetry within 5x4 cells in B3/S23.",
        ),
        (
            "spaceship --speed c/3 --width 6",
            "and period 3 within a width of 6, at any length in B3/S23. Ships of this speed with period 6",
        ),
        ("parent garden.cells --margin 1", "There is no parent within 1 cell of the pattern's box"),
        ("parent garden.cells", "This is a Garden of Eden in B3/S23"),
    ] {
        assert!(folder.gol(&format!("solve {arguments}")).success().contains(sentence), "{arguments}");
    }
    let json = |arguments: &str| folder.gol(&format!("solve parent garden.cells {arguments} --json")).json();
    assert_eq!([&json("--box-only")["garden_of_eden"], &json("--margin 1")["garden_of_eden"]], [true, false]);
}

#[test]
fn solutions_are_saved_side_by_side_or_on_a_sheet_and_destroy_nothing() {
    let folder = Folder::with("notes.rle", "My notes on still lifes");
    let all = |output: &str| folder.gol(&format!("solve still-life --cells 6 --all -o {output}"));
    all("all.rle").success();
    assert_eq!(folder.run("all.rle -g 9")["population"], "30");
    all("all.svg").success();
    assert!(folder.read("all.svg").contains("5. 6 cells"));
    all("notes.rle").assert_fails(1, "--force");
    all("same.json --resume same.json").assert_fails(1, "needs this file");
    folder.gol("solve still-life --cells 3 -o all.rle").success();
    assert_eq!(folder.run("all.rle -g 0")["population"], "30");
}

#[test]
fn a_picture_may_be_saved_as_windows_does() {
    let text = "! A row of four\r\n????????\r\n????????\r\n?.OOOO.?\r\n????????\r\n????????\r\n";
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let solved = |bytes: &[u8]| Folder::with("a.txt", bytes).gol("solve still-life --like a.txt --fewest");
    assert_eq!(solved(&utf16).success(), solved(text.replace('\r', "").as_bytes()).success());
    solved(b"??\n?z").assert_fails(1, "line 2");
    solved(b"????\n?00?").assert_fails(1, "the digit 0");
    assert_eq!(solved(b"?11?\n0??0").success(), solved(b"?OO?\n.??.").success());
    solved(b"??\x1b[0m").assert_fails(1, r"`\u{1b}` is not");
    solved(b"OO\nOO").assert_fails(1, "no ?");
}

#[test]
fn a_question_that_cannot_be_asked_is_refused() {
    for (arguments, mention) in [
        ("oscillator --period 0", "from 1 to 64"),
        ("oscillator --period 2 --box 9999", "at most 524,288 cells"),
        ("oscillator --period 2 --box 4x5 --symmetry rot90", "needs a square"),
        ("oscillator --period 2 --rule WireWorld", "two states"),
        ("oscillator --period 2 --rule Life:T9,9", "no grid"),
        ("oscillator --period 2 --shard 1/2", "given box"),
        ("spaceship --speed 3c/2", "faster than c"),
        ("spaceship --speed c/3 --width 21", "at most 20 columns"),
        ("still-life --box 300 --densest --memory 1M", "memory"),
        ("parent diehard:+200", "no live cells"),
        ("parent text:€", "the font has no `€`"),
    ] {
        gol(&format!("solve {arguments}")).assert_fails(1, mention);
    }
}

#[test]
fn a_time_limit_stops_every_method() {
    for search in [ENDLESS, "solve spaceship --speed c/7 --width 20 --all", "solve parent text:ENDLESS -g 9"]
    {
        let Outcome { code, stdout, .. } = gol(&format!("{search} --time-limit 0.2 --json"));
        assert_eq!(
            (code, &serde_json::from_str::<Value>(&stdout).unwrap()["status"]),
            (Some(3), &"stopped".into())
        );
    }
}

#[test]
fn a_search_goes_on_from_its_file_after_a_kill_or_ctrl_c() {
    let folder = Folder::new();
    let first_open = || {
        serde_json::from_slice::<Value>(&fs::read(folder.path("a.json")).ok()?).unwrap()["open"]["parts"]
            .get(0)
            .cloned()
    };
    for is_asked in [false, true] {
        let (before, mut child) =
            (first_open(), folder.command(&format!("{ENDLESS} --resume a.json")).spawn().unwrap());
        while first_open() == before {
            assert!(child.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(20));
        }
        folder.gol(&format!("{ENDLESS} --resume a.json")).assert_fails(1, "another search is using it");
        if is_asked {
            press_ctrl_c(&child)
        } else {
            child.kill().unwrap()
        }
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert!(!is_asked || outcome.code == Some(130) && outcome.stdout.starts_with("Stopped"));
    }
    let saved = folder.read("a.json");
    folder.gol("solve oscillator --period 2 --box 3 --resume a.json").assert_fails(1, "holds another search");
    folder.gol("merge a.json").assert_fails(1, "not finished");
    folder.gol("run glider -g 1 -o a.json").assert_fails(1, "result of a search");
    assert_eq!(folder.read("a.json"), saved);
}

#[test]
fn shards_merge_into_the_whole_answer() {
    let (folder, search) = (Folder::new(), "solve oscillator --period 2 --box 5x4 --all");
    for number in 1..=3 {
        folder.gol(&format!("{search} --shard {number}/3 --resume {number}.json")).success();
    }
    assert_eq!(folder.gol("merge 3.json 1.json 2.json").success(), gol(search).success());
    let answer = gol(&format!("{search} --shard 1/3 --json")).success();
    Folder::with("a.json", answer).gol("merge a.json").assert_fails(1, "--resume");
    folder.gol("merge 1.json 2.json").assert_fails(1, "shard 3/3 is missing");
    folder.gol("merge 1.json 2.json 3.json -o 2.json").assert_fails(1, "needs this file");
}

/// The numbers in a stored search mean something only with the same stages and methods. If this fails after a change to
/// those, the format needs a new version.
#[test]
fn stored_searches_of_each_method_go_on_to_the_right_answer() {
    for (stored, search) in [
        (include_str!("../../samples/solve-v1-backtracking.json"), "still-life --cells 12 --all"),
        (
            include_str!("../../samples/solve-v1-rows.json"),
            "spaceship --speed c/4 --width 13 --symmetry mirror",
        ),
        (include_str!("../../samples/solve-v1-learning.json"), "parent text:SAVE --margin 2 --fewest"),
    ] {
        let answer = |more: &str| {
            let result = Folder::with("a.json", stored).gol(&format!("solve {search} --json {more}")).json();
            result["summary"].clone()
        };
        assert!(stored.contains(r#""is_over":false"#) && stored.contains(r#""parts":[["#));
        assert_eq!(answer("--resume a.json"), answer(""));
    }
}
