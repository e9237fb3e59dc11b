//! Edits in the course of a round, and the drawings that are handed out to be stored.

use super::Command::*;
use super::*;

/// Returns the Gosper gun, with an eater put into its stream at generation 60.
fn gun_and_late_eater() -> Rig {
    let mut rig = Rig::new("o!");
    rig.open("gosper-gun").press(&[ZoomOut]).go_to("60").stamp("eater", (18, 18)).notices();
    rig
}

#[test]
fn reset_returns_to_the_last_edit_and_then_to_the_start_and_the_edit_is_replayed() {
    let mut rig = gun_and_late_eater();
    let (edited, later) = (rig.cells(), rig.go_to("300").cells());
    assert_eq!(later, edited, "every glider is eaten");
    assert_eq!((rig.press(&[Reset]).cells(), rig.generation()), (edited.clone(), "60".into()));
    assert_eq!(rig.press(&[Back]).wait(1).press(&[Step]).cells(), edited);
    assert_eq!((rig.press(&[Reset]).cells().len(), rig.generation()), (36, "0".into()));
    assert_eq!(rig.go_to("300").cells(), later);

    let session = rig.press(&[Reset, Reset]).save().payload();
    let mut reloaded = Rig::new("o!");
    reloaded.restore(&session).send(json!({"type": "speed", "rate": 100})).press(&[Start]).wait(2);
    assert_eq!(reloaded.go_to("300").cells(), later);
}

#[test]
fn a_still_board_runs_on_to_an_edit() {
    let mut rig = Rig::new("2o$2o!");
    rig.go_to("20").press(&[ZoomOut]).stamp("blinker", (8, 0)).press(&[Reset, Start]).wait(3);
    assert_eq!((rig.cells().len(), rig.status().running), (7, true));
}

#[test]
fn an_edit_before_another_starts_a_drawing_of_its_own() {
    let mut rig = gun_and_late_eater();
    let edited = rig.cells();
    rig.press(&[Reset]).stamp("block", (-10, 15));
    let [(first, session), (second, _)] = &rig.save().drawings()[..] else { panic!("expected two drawings") };
    assert_ne!(first, second);
    assert_eq!(Rig::new("o!").restore(session).cells(), edited);
    assert_eq!(rig.press(&[Undo]).go_to("60").cells(), edited);
}

#[test]
fn a_start_that_a_smaller_board_cut_is_whole_again_on_a_larger_one() {
    for reloads in [false, true] {
        let mut rig = Rig::empty_torus();
        let start = rig.drag((-15, 0), (14, 0)).cells();
        assert_eq!(rig.go_to("10").resize(10, 10, "dead").press(&[Reset]).cells().len(), 10);
        if reloads {
            let session = rig.save().payload();
            rig = Rig::new("o!");
            rig.restore(&session);
        }
        assert_eq!(rig.resize(40, 30, "dead").cells(), start);
    }
}

#[test]
fn a_drawing_is_handed_out_before_anything_takes_its_place() {
    for replacement in [
        json!({"type": "open", "id": "glider"}),
        json!({"type": "lesson", "place": 1}),
        json!({"type": "command", "command": "randomize"}),
        json!({"type": "command", "command": "clear"}),
        json!({"type": "command", "command": "cut"}),
    ] {
        let mut rig = Rig::empty_torus();
        let drawn = rig.drag((0, 0), (6, 0)).press(&[SelectAll]).cells();
        let [(_, session)] = &rig.send(replacement.clone()).drawings()[..] else { panic!("{replacement}") };
        assert_eq!(Rig::new("o!").restore(session).cells(), drawn);
        assert!(rig.save().drawings().is_empty(), "{replacement}");
    }
}

#[test]
fn looking_makes_no_drawing() {
    let mut rig = Rig::empty_torus();
    rig.open("acorn").go_to("50").press(&[ZoomIn, Left, Back, Reset, Randomize]).resize(20, 20, "dead");
    // A pinch begins as a stroke.
    rig.point(PointerPhase::Down, (0, 0)).save().point(PointerPhase::Cancel, (0, 0));
    rig.select((0, 0), (5, 5)).drag((1, 1), (1, 1)).press(&[Move, Left, Cancel]);
    assert!(rig.save().drawings().is_empty());

    let session = rig.press(&[Toggle]).save().payload();
    assert!(rig.restore(&session).press(&[Step, Reset, ZoomOut]).save().drawings().is_empty());
    assert_eq!(rig.send(json!({"type": "keep"})).save().drawings().len(), 1);
}

#[test]
fn a_drawing_is_listed_and_opens_as_it_was_left_and_can_be_stamped() {
    let mut rig = Rig::empty_torus();
    let drawn = rig.drag((0, 0), (6, 0)).cells();
    let Message { reply: Reply::Drawing { likeness, .. }, payload, .. } =
        rig.go_to("9").save().player.take_messages().remove(0)
    else {
        panic!("no drawing")
    };
    assert_eq!(
        (likeness.population.as_str(), &likeness.thumbnail.rows[..]),
        ("7", &["OOOOOOO".to_owned()][..])
    );
    let session = String::from_utf8(payload).unwrap();
    let request = |action| json!({"type": "drawing", "session": session, "name": "Line", "action": action});
    assert_eq!(rig.press(&[Randomize]).send(request("open")).cells(), drawn);
    assert_eq!(rig.send(request("stamp")).drag((3, 5), (3, 5)).cells().len(), 14);
    assert!(rig.send(request("download")).payload().contains("#N Line\n"));
}

#[test]
fn a_session_drops_its_oldest_edits_first_and_says_where_its_history_begins() {
    let mut rig = Rig::new("x = 0, y = 0, rule = B3/S23:T800,800\n!");
    rig.send(json!({"type": "rule", "text": "B2/S"})).press(&[Randomize]);
    let start = rig.cells();
    for _ in 0..12 {
        rig.press(&[Step]).wait(1).press(&[Toggle]);
    }
    let (last, session) = (rig.cells(), rig.save().payload());
    let mut reloaded = Rig::new("o!");
    assert_eq!(reloaded.restore(&session).cells(), last);
    assert_eq!(reloaded.go_to("11").generation(), "11");
    assert!(reloaded.go_to("1").notices()[0].contains("goes back to generation"));
    assert!(reloaded.go_to("0").cells() == start && reloaded.go_to("12").cells() == last);
}

#[test]
fn a_drawing_that_was_only_brought_back_is_not_handed_out_again() {
    let session = Rig::empty_torus().drag((0, 0), (6, 0)).save().payload();
    assert!(Rig::new("o!").restore(&session).save().drawings().is_empty());
}
