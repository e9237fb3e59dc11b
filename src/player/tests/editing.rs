//! Drawing, selecting, and changing the board's size and rule.

use super::Command::*;
use super::*;

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_undo() {
    let mut rig = Rig::empty_torus();
    let line: CellSet = (-10..=10).map(|i| (i, i)).collect();
    assert_eq!(rig.drag((-10, -10), (10, 10)).cells(), line);
    assert_eq!(rig.drag((0, 0), (10, 10)).cells().len(), 10, "a stroke from a live cell erases");
    assert_eq!(rig.press(&[Undo]).cells(), line);
    assert!(rig.press(&[Undo]).cells().is_empty());
    assert_eq!(rig.press(&[Redo]).cells(), line);
    assert_eq!(rig.point(PointerPhase::Down, (3, 0)).point(PointerPhase::Cancel, (3, 0)).cells(), line);
}

#[test]
fn a_selection_moves_turns_and_pastes() {
    let mut rig = Rig::empty_torus();
    rig.drag((0, 0), (3, 0)).drag((0, 1), (0, 1)).press(&[SelectTool]).drag((0, 0), (3, 1));
    let moved: CellSet = [(5, 5), (6, 5), (7, 5), (8, 5), (5, 6)].into();
    assert_eq!(rig.drag((1, 1), (6, 6)).cells(), moved);
    assert_eq!(rig.press(&[RotateRight]).cells(), [(6, 4), (7, 4), (7, 5), (7, 6), (7, 7)].into());
    assert_eq!(rig.press(&[RotateRight; 3]).press(&[FlipX, FlipX]).cells(), moved);
    let text = rig.press(&[Cut]).payload();
    assert!(text.contains("4o$o!") && rig.cells().is_empty(), "{text}");
    assert_eq!(rig.send(json!({"type": "paste", "text": text})).drag((7, 6), (7, 6)).cells(), moved);
}

#[test]
fn the_keyboard_draws_selects_and_fills() {
    let mut rig = Rig::empty_torus();
    assert_eq!(rig.press(&[Cursor, Toggle, Right, Toggle]).cells(), [(0, 0), (1, 0)].into());
    rig.send(json!({"type": "density", "percent": 100})).press(&[SelectDown, SelectRight, Fill]);
    assert_eq!(rig.cells().len(), 5);
    assert_eq!(rig.press(&[Delete]).cells(), [(0, 0)].into());
}

#[test]
fn a_shrink_that_cuts_cells_says_so_and_can_be_undone() {
    let mut rig = Rig::empty_torus();
    rig.drag((-15, 0), (14, 0)).send(json!({"type": "board", "width": 10, "height": 10, "edge": "dead"}));
    assert_eq!(rig.notices(), ["20 live cells fell outside the board. Undo brings them back."]);
    assert_eq!((rig.status().edge.as_str(), rig.status().percent_alive), ("dead", 10.0));
    assert_eq!((rig.press(&[Undo]).cells().len(), rig.status().width), (30, 40));
    rig.send(json!({"type": "board", "width": 10, "height": 10, "edge": "infinite"}));
    assert_eq!((rig.cells().len(), rig.status().percent_alive), (30, 10.0));
}

#[test]
fn bad_requests_leave_the_board_alone() {
    let mut rig = Rig::new("3o!");
    for request in [
        json!({"type": "paste", "text": "Dear diary"}),
        json!({"type": "rule", "text": "B9"}),
        json!({"type": "board", "width": 0, "height": 1, "edge": "wrap"}),
        json!({"type": "board", "width": 2_000_000_001, "height": 1, "edge": "wrap"}),
        json!({"type": "goTo", "generation": "soon"}),
        json!({"type": "density", "percent": 101}),
        json!({"type": "restore", "session": "{\"version\": 99}"}),
        json!({"type": "nonsense"}),
    ] {
        assert_eq!(rig.send(request.clone()).notices().len(), 1, "{request}");
        assert_eq!((rig.cells().len(), rig.status().can_undo), (3, false));
    }
}

#[test]
fn a_file_whose_position_is_off_its_board_is_centred_with_a_notice() {
    let mut rig = Rig::new("o!");
    rig.player.receive_file(b"#CXRLE Pos=50,0\nx = 3, y = 1, rule = B3/S23:T9,9\n3o!");
    assert_eq!(rig.cells(), [(-1, 0), (0, 0), (1, 0)].into());
    assert_eq!(rig.notices(), ["the pattern's position reaches outside the board, so it is centred"]);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_hides_no_cell() {
    let mut rig = Rig::new("o!");
    let before = rig.player.view.camera().projection().cell_at(110.0, 90.0);
    rig.send(json!({"type": "zoom", "factor": 0.37, "x": 110, "y": 90}));
    assert_eq!(rig.player.view.camera().projection().cell_at(110.0, 90.0), before);
    let (_, shades) = rig.press(&[ZoomOut; 200]).frame();
    assert_eq!(shades.iter().filter(|&&shade| shade != 0).count(), 1);
}

#[test]
fn undo_to_another_grid_brings_an_engine_that_can_run_it() {
    let mut rig = Rig::empty_torus();
    rig.resize(1_000_000, 1_000_000, "wrap")
        .resize(30, 30, "wrap")
        .send(json!({"type": "engine", "id": "dense"}));
    assert_eq!(rig.press(&[Command::Undo]).status().engine, "tiles");
}

#[test]
fn a_vast_board_can_be_drawn_on_run_and_filled_where_it_is_seen() {
    let mut rig = Rig::empty_torus();
    rig.resize(2_000_000_000, 2_000_000_000, "klein").drag((-1, 0), (1, 0));
    assert_eq!(rig.go_to("1000000000001").cells(), [(0, -1), (0, 0), (0, 1)].into());
    assert!(rig.status().percent_alive > 0.0 && rig.status().percent_alive < 1e-15);
    let status = rig.press(&[Command::Randomize]).status();
    assert!(status.population.len() > 2 && status.population == status.population_in_view);
}

#[test]
fn a_count_is_switched_within_the_rules_own_family() {
    for (rule, count, lives, expected) in [
        ("B2/S34H", 2, true, "B2/S234H"),
        ("B3/S2-i34q", 2, true, "B3/S234q"),
        ("B3/S2-i34q", 2, false, "B3/S34q"),
        ("Brian's Brain", 2, true, "2/2/3"),
        ("LifeHistory", 2, false, "B3/S3History"),
        ("B2/S34H", 7, true, "B2/S34H"),
        ("WireWorld", 2, true, "WireWorld"),
    ] {
        let mut rig = Rig::new("o!");
        rig.send(json!({"type": "rule", "text": rule}));
        rig.send(json!({"type": "ruleCount", "isBirth": false, "count": count, "lives": lives}));
        assert_eq!(rig.status().rule, expected);
    }
}

#[test]
fn a_fill_wraps_round_a_torus_and_covers_it_once() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "density", "percent": 100})).press(&[ZoomOut]);
    let filled = rig.select((19, 0), (21, 0)).press(&[Fill]).cells();
    assert_eq!((filled, rig.notices().len()), ([(19, 0), (-20, 0), (-19, 0)].into(), 0));
    assert!(rig.press(&[Delete]).cells().is_empty());
    rig.send(json!({"type": "density", "percent": 50}));
    let population = rig.select((-39, -29), (39, 29)).press(&[Fill]).cells().len();
    assert!((500..700).contains(&population), "{population}");
}

#[test]
fn a_piece_returns_to_where_the_pointer_last_rested_when_that_leaves() {
    use PointerPhase::{Leave, Move as Hover, Rest};
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "stamp", "id": "block"})).point(Hover, (3, 3)).point(Rest, (3, 3));
    rig.point(Hover, (3, 9)).point(Hover, (3, 14)).point(Leave, (3, 16)).press(&[Place]);
    assert!(rig.cells().contains(&(3, 3)));
}

#[test]
fn a_stroke_that_is_made_again_draws_and_erases_as_the_pointer_did() {
    let (mut drawn, mut repeated) = (Rig::empty_torus(), Rig::empty_torus());
    for (from, to) in [((-3, 0), (3, 2)), ((3, 2), (0, 1)), ((5, 5), (5, 5))] {
        let cells = [from, to].map(|(x, y): (i64, i64)| [x.to_string(), y.to_string()]);
        assert_eq!(
            repeated.send(json!({"type": "stroke", "cells": cells, "pen": 1})).cells(),
            drawn.drag(from, to).cells()
        );
    }
}
