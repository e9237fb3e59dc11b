//! Moving, turning and stamping pieces.

use super::Command::*;
use super::*;
use crate::picture::shade;

const GLIDER: [(i64, i64); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

fn moved(cells: &[(i64, i64)], (dx, dy): (i64, i64)) -> CellSet {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn glider_and_block() -> Rig {
    let mut rig = Rig::empty_torus();
    rig.stamp("glider", (0, 0)).stamp("block", (-10, 10));
    rig
}

#[test]
fn a_moved_glider_leaves_nothing_behind_while_the_board_steps() {
    let mut rig = glider_and_block();
    let before = rig.cells();
    rig.select((-1, -1), (1, 1)).press(&[Move]).press(&[Step; 8]).press(&[Right, StartOrStop]);
    assert_eq!((rig.generation(), rig.cells().len(), rig.status().running), ("8".into(), 9, false));
    assert!(rig.cells().is_superset(&moved(&GLIDER, (1, 0))));
    assert_eq!((rig.press(&[Undo]).cells(), rig.generation()), (before, "0".into()));
}

#[test]
fn whatever_interrupts_a_move_puts_the_piece_back() {
    for interruption in [&[Cancel][..], &[Undo], &[Reset], &[DrawTool], &[Clear, Undo], &[Back; 3]] {
        let mut rig = glider_and_block();
        let before = rig.go_to("4").cells();
        rig.select((0, 0), (2, 2)).press(&[Move, Up, Step, Step]).press(interruption).wait(1);
        assert!(rig.frame().0.held.is_none());
        assert_eq!(rig.go_to("4").cells(), before, "{interruption:?}");
    }
}

#[test]
fn what_is_saved_during_a_move_holds_the_piece() {
    let mut rig = glider_and_block();
    let (before, session) = (rig.cells(), rig.select((-1, -1), (1, 1)).press(&[Move, Step]).save().payload());
    assert_eq!(Rig::new("o!").restore(&session).cells(), before);
}

#[test]
fn a_turned_line_takes_nothing_from_the_block_that_it_lay_on() {
    let mut rig = Rig::empty_torus();
    let before = rig.drag((-3, 0), (3, 0)).stamp("block", (1, 3)).cells();
    rig.select((-3, 0), (3, 0));
    assert_eq!(rig.press(&[RotateRight]).cells().len(), 9, "two cells overlap");
    assert_eq!(rig.press(&[RotateLeft]).cells(), before);
    assert_eq!(rig.press(&[RotateRight, Undo, Redo, RotateLeft]).cells(), before);
    assert_eq!(rig.press(&[RotateRight, Undo, FlipX]).cells(), before, "undo turned the selection back too");
    assert_eq!(rig.press(&[RotateRight, BackOrDelete]).cells(), [(0, 2), (1, 2), (0, 3), (1, 3)].into());
}

#[test]
fn a_held_piece_steps_by_itself_and_stamps_until_escape() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "stamp", "id": "glider"})).press(&[NextPhase; 4]).press(&[StartOrStop]);
    assert_eq!((rig.cells(), rig.generation()), (moved(&GLIDER, (1, 1)), "0".into()));
    assert_eq!(rig.press(&[Left; 6]).press(&[StartOrStop]).cells().len(), 10);
    assert_eq!(rig.press(&[Undo, Up, Place]).cells().len(), 10);
    assert!(rig.press(&[Cancel, StartOrStop]).status().running);
}

#[test]
fn a_click_places_a_piece_where_the_arrows_nudged_it() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "stamp", "id": "glider"})).point(PointerPhase::Move, (5, 5)).press(&[Up, Up]);
    assert_eq!(rig.drag((5, 5), (5, 5)).cells(), moved(&GLIDER, (5, 3)));
}

#[test]
fn the_way_to_the_place_button_does_not_undo_a_nudge() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "stamp", "id": "glider"})).point(PointerPhase::Move, (5, 5)).press(&[Up, Up]);
    rig.point(PointerPhase::Move, (0, 14)).point(PointerPhase::Leave, (0, 15));
    assert_eq!(rig.press(&[Place]).cells(), moved(&GLIDER, (5, 3)));
}

#[test]
fn a_piece_wraps_on_a_torus_and_is_cut_by_a_dead_border() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "stamp", "id": "block"})).point(PointerPhase::Move, (-20, -15));
    assert_eq!(rig.frame().1.iter().filter(|&&pixel| pixel == shade::STAMP).count(), 4);
    assert_eq!(rig.press(&[Place]).cells(), [(-20, -15), (19, -15), (-20, 14), (19, 14)].into());
    assert!(rig.notices().is_empty());
    rig.press(&[Undo]).point(PointerPhase::Move, (0, 0)).resize(40, 30, "dead").stamp("block", (-20, -15));
    assert_eq!((rig.cells().len(), rig.notices().len()), (1, 1));
}

#[test]
fn a_piece_stays_in_sight_when_the_pointer_leaves() {
    let mut rig = Rig::new("o!");
    rig.send(json!({"type": "stamp", "id": "gosper-gun"}));
    for phase in ["move", "leave"] {
        rig.send(json!({"type": "pointer", "phase": phase, "x": 790, "y": 599}));
    }
    let area = rig.frame().0.stamp.unwrap();
    assert!(area.x >= 0.0 && area.x + area.width <= 800.0 && area.y + area.height <= 600.0, "{area:?}");
}

#[test]
fn undo_keeps_the_selection_and_the_cursor_whose_places_are_shown() {
    let mut rig = glider_and_block();
    let (frame, _) = rig.press(&[Cursor, SelectRight, SelectRight, SelectDown, BackOrDelete, Undo]).frame();
    assert!(frame.selection.is_some() && frame.cursor.is_some());
    assert_eq!(
        [frame.position, frame.extent],
        [("2", "1"), ("3", "2")].map(|(a, b)| Some((a.into(), b.into())))
    );
    assert_eq!(rig.press(&[Cancel, Step, BackOrDelete]).wait(1).generation(), "0");
}

#[test]
fn turning_the_whole_board_says_so_and_cuts_nothing_off() {
    let mut rig = glider_and_block();
    assert_eq!(rig.press(&[RotateLeft]).notices(), ["Turned the whole board, as nothing is selected."]);
    let wide = rig.drag((-19, 0), (18, 0)).cells();
    assert_eq!(rig.press(&[RotateLeft]).notices(), ["turned, it would not fit the board"]);
    assert_eq!(rig.cells(), wide);
}
