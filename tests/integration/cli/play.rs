//! `gol` with its output piped.

use std::io::{BufRead, BufReader};

use crate::common::{Folder, Outcome, gol};

fn frames(arguments: &str) -> Vec<String> {
    gol(&format!("{arguments} --speed 1e9")).success().split_terminator("\n\n").map(str::to_owned).collect()
}

#[test]
fn the_default_is_a_glider_on_a_30_by_30_torus_for_100_generations() {
    let frames = frames("");
    assert_eq!(frames.len(), 101);
    for (generation, frame) in frames.iter().enumerate() {
        let (heading, board) = frame.split_once('\n').unwrap();
        assert_eq!(heading, format!("Generation {generation}, population 5"));
        assert_eq!(board.lines().map(str::len).collect::<Vec<_>>(), [30; 30]);
        assert_eq!(board.replace(['.', '\n'], ""), "OOOOO");
    }
}

#[test]
fn frames_are_plain_pictures() {
    let expected = [
        "Generation 0, population 3\n.....\n.OOO.\n.....",
        "Generation 1, population 3\n..O..\n..O..\n..O..",
    ];
    assert_eq!(frames("blinker -g 1 --size 5x3 --edge dead"), expected);
    assert_eq!(frames("play blinker -g 1 --size 5x3 --edge infinite"), expected);
}

#[test]
fn a_window_stays_put_while_life_goes_on_outside() {
    let last = frames("glider --size 3 --edge infinite -g 40").pop().unwrap();
    assert_eq!(last, "Generation 40, population 5\n...\n...\n...");
}

#[test]
fn without_a_window_the_view_finds_the_cells() {
    assert!(frames("glider -g 200").iter().all(|frame| frame.contains('O')));
    assert_eq!(frames("glider -g 200 --size 1000000"), frames("glider -g 200"));
}

#[test]
fn a_vast_window_is_scaled_down() {
    let frame = frames("block --size 4096x8 --edge infinite -g 0").pop().unwrap();
    assert!(frame.starts_with("Generation 0, population 4, scale 1:4\n"));
    assert_eq!(frame.lines().skip(1).map(str::len).collect::<Vec<_>>(), [1024; 2]);
}

#[test]
fn the_random_seed_is_reported() {
    assert_eq!(gol("--random 50 --random-seed 77 -g 0").stderr, "Random seed 77\n");
}

#[test]
fn a_given_pattern_plays_on_until_the_pipe_closes_and_then_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("blinker --speed 1e9").spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.map(Result::unwrap).any(|line| line == "Generation 150, population 3"));
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}
