//! Finding a parent, hiding a message, and filling the selection to order.

use super::Command::*;
use super::*;

const PATIENT: u64 = 1000;
const GARDEN: &str = include_str!("../../../tests/cases/solve/files/goe10.cells");

fn offers_parent(rig: &mut Rig) -> bool {
    rig.player.take_messages().iter().any(|message| matches!(message.reply, Reply::ParentOffer { .. }))
}

#[test]
fn back_offers_a_parent_again_and_again_and_undo_returns() {
    for text in [
        "#N Pi\n3o$obo$obo!",
        "x = 3, y = 3, rule = B36/S23:T7,6\n3o$obo$obo!",
        "x = 2, y = 2, rule = B0123478/S01234678\n2o$o!",
    ] {
        let mut rig = Rig::new(text);
        let target = rig.cells();
        assert!(rig.status().can_go_back && offers_parent(rig.press(&[Back])));
        assert_eq!(rig.cells(), target);
        for _ in 0..2 {
            assert!(offers_parent(rig.press(&[FindParent]).wait(PATIENT)), "{text}");
        }
        assert_eq!(rig.status().name.as_deref(), text.starts_with('#').then_some("An ancestor of Pi"));
        assert_eq!(rig.press(&[Step, Step]).wait(1).cells(), target, "{text}");
        assert_eq!(rig.press(&[Undo, Undo]).cells(), target);
        assert!(!rig.status().can_undo);
    }
}

#[test]
fn back_offers_no_parent_where_none_can_be_sought() {
    for text in ["x = 0, y = 0\n!", "x = 1, y = 1, rule = WireWorld\nA!", "o500$500bo!"] {
        let mut rig = Rig::new(text);
        assert!(!rig.status().can_go_back && !offers_parent(rig.press(&[Back])));
        assert_eq!(rig.press(&[FindParent]).notices().len(), 1);
        assert!(rig.status().task.is_none());
    }
}

#[test]
fn a_garden_of_eden_is_named_and_stop_leaves_the_board() {
    let mut rig = Rig::new(GARDEN);
    let cells = rig.cells();
    assert!(rig.press(&[FindParent]).status().task.is_some());
    assert!(rig.press(&[Stop]).wait(PATIENT).notices().is_empty());
    assert!(rig.press(&[FindParent]).wait(PATIENT).notices()[0].contains("is a Garden of Eden"));
    assert_eq!(rig.cells(), cells);
}

#[test]
fn a_message_shows_only_in_its_generation() {
    let mut rig = Rig::empty_torus();
    rig.send(json!({"type": "writeMessage", "words": " happy birthday, Al "})).wait(PATIENT);
    assert_eq!(rig.status().name.unwrap(), "A hidden message");
    let shape = |cells: &crate::cells::Cells| crate::format::rle_line(cells).unwrap();
    let words = shape(&crate::library::document("text:HAPPY\nBIRTHDAY, AL").unwrap().moment.cells);
    for generation in 0..4 {
        assert_eq!(
            shape(&rig.go_to(&generation.to_string()).player.bench.round().now.cells) == words,
            generation == 3
        );
    }
    for (words, cause) in [("", "type a word"), ("Zoë", "no `ë`"), (&"a".repeat(61), "at most 60")] {
        rig.notices();
        assert!(rig.send(json!({"type": "writeMessage", "words": words})).notices()[0].contains(cause));
    }
}

#[test]
fn a_message_is_shared_unread_and_its_reader_pauses_at_the_words() {
    let mut sender = Rig::empty_torus();
    let noise = sender.send(json!({"type": "writeMessage", "words": "hi"})).wait(PATIENT).cells();
    assert!(sender.player.bench.round().is_drawing());
    let words = sender.go_to("3").cells();
    let replies = sender.send(json!({"type": "share"})).player.take_messages();
    let link = replies.into_iter().find_map(|message| match message.reply {
        Reply::Link { fragment, .. } => Some(fragment),
        _ => None,
    });
    let mut reader = Rig::empty_torus();
    assert_eq!(reader.send(json!({"type": "link", "text": link.unwrap()})).cells(), noise);
    assert_eq!(reader.press(&[Start]).wait(PATIENT).cells(), words);
    assert_ne!(reader.press(&[Start]).wait(PATIENT).cells(), words);
}

#[test]
fn the_parent_of_a_board_that_has_run_is_the_generation_before() {
    let mut rig = Rig::new("3o$obo$obo!");
    let before = rig.go_to("40").cells();
    assert!(rig.go_to("41").press(&[FindParent]).wait(1).notices()[0].contains("generation 40"));
    assert_eq!(rig.cells(), before);
}

#[test]
fn a_selection_is_completed_in_place_and_can_be_put_back() {
    let mut rig = Rig::empty_torus();
    let drawn = rig.drag((0, 0), (3, 0)).cells();
    rig.select((-3, -4), (6, 4)).press(&[CompleteStillLife]).wait(PATIENT);
    assert!(rig.frame().0.held.is_some());
    assert_eq!(rig.press(&[Cancel]).cells(), drawn);
    let still = rig.press(&[CompleteStillLife]).wait(PATIENT).press(&[Place]).cells();
    assert!(still.is_superset(&drawn) && still.len() <= 14);
    assert_eq!(rig.press(&[Step]).cells(), still);

    rig.press(&[Undo]).select((0, 0), (3, 1)).notices();
    assert!(rig.press(&[CompleteStillLife]).wait(PATIENT).notices()[0].contains("No still life"));
}

#[test]
fn a_selection_is_filled_with_what_was_asked_for() {
    let oscillator = json!({"type": "fillWithOscillator", "period": "3"});
    // The ship fits only if it heads west.
    let ship = json!({"type": "fillWithShip", "speed": "2c/4"});
    for (request, corner, period, dx) in [(&oscillator, (9, 9), "3", 0), (&ship, (6, 4), "4", -2)] {
        let mut rig = Rig::empty_torus();
        assert!(rig.send(request.clone()).notices()[0].contains("select an area"));
        let found = rig.select((0, 0), corner).send(request.clone()).wait(PATIENT).press(&[Place]).cells();
        assert!(found.iter().all(|&(x, y)| (0..=corner.0).contains(&x) && (0..=corner.1).contains(&y)));
        assert_ne!(rig.go_to("1").cells(), found);
        assert_eq!(rig.go_to(period).cells(), found.iter().map(|&(x, y)| (x + dx, y)).collect());
    }
    let mut rig = Rig::empty_torus();
    let notices = rig.select((0, 0), (4, 4)).send(oscillator).wait(PATIENT).notices();
    assert_eq!(notices, ["There is no oscillator of period 3 within 5x5 cells in B3/S23."]);
}
