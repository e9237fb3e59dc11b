//! Tests of patterns with scripts, of labels, of the choice among several patterns, and of hexagons.

use super::Command::*;
use super::*;

fn opened(script: &str) -> Rig {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    rig.paste(&format!("x = 3, y = 3\nbo$2bo$3o!\n[[ {script} ]]"));
    rig
}

fn middle(rig: &mut Rig) -> (i64, i64) {
    rig.frame();
    let (x, y) = rig.player.view.camera().middle_cell();
    (x.try_into().unwrap(), y.try_into().unwrap())
}

fn label_texts(rig: &mut Rig) -> Vec<String> {
    rig.frame().0.labels.iter().map(|label| label.lines.join("|")).collect()
}

#[test]
fn a_script_aims_the_view_until_the_user_fits_it() {
    let mut rig = opened("ZOOM 5 X 20 Y -10 TRACK 1/4 1/4");
    assert_eq!((middle(&mut rig), rig.frame().0.raster.scale), ((21, -9), 5.0));
    rig.go_to("400").send(json!({"type": "viewport", "width": 500, "height": 300, "density": 2}));
    assert_eq!((middle(&mut rig), rig.frame().0.raster.scale), ((121, 91), 10.0));
    assert_eq!(middle(rig.press(&[Reset])), (21, -9));
    assert_eq!(middle(rig.press(&[Fit])), (1, 1));
}

#[test]
fn a_scripts_speed_and_fitting_last_for_its_round_alone() {
    let mut rig = opened("GPS 5 STEP 2 AUTOFIT AUTOSTART");
    let asks_to_start =
        |message: &Message| matches!(message.reply, Reply::Scripted { starts_itself: true, .. });
    assert!(rig.player.take_messages().iter().any(asks_to_start));
    let facts =
        |status: Status| (status.speed, status.is_speed_scripted, status.keep_fitting, status.running);
    assert_eq!(facts(rig.status()), (Some(10.0), true, true, false));
    assert_eq!(facts(rig.open("block").status()), (Some(16.0), false, false, false));
}

#[test]
fn a_run_stops_and_loops_where_the_script_says_until_the_board_is_edited() {
    let mut rig = opened("STOP 7 LOOP 20");
    assert_eq!(rig.press(&[Start]).wait(5).generation(), "7");
    // From there it runs to 20, starts again and comes to 7 once more.
    assert_eq!(rig.press(&[Start]).wait(5).generation(), "7");
    assert_eq!(rig.frame().0.run.last, "20");
    rig.drag((-3, -3), (-3, -3)).press(&[Start]).wait(5);
    assert!(rig.generation().parse::<u32>().unwrap() > 40);
}

#[test]
fn a_link_to_a_show_begins_at_its_start_and_in_its_view() {
    let mut rig = opened("ZOOM 8 TRACKLOOP 400 1/4 1/4");
    assert_eq!(middle(rig.go_to("200")), (50, 50));
    let Some(Reply::Link { fragment, .. }) =
        rig.send(json!({"type": "share"})).player.take_messages().pop().map(|it| it.reply)
    else {
        panic!("there is no link")
    };
    let mut reader = Rig::new("o!");
    assert_eq!(
        (reader.send(json!({"type": "link", "text": fragment})).generation(), middle(&mut reader)),
        ("0".into(), (0, 0))
    );
    assert_eq!(middle(reader.go_to("40")), (10, 10));
}

#[test]
fn the_patterns_of_a_paste_take_each_others_place() {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    rig.paste("x = 3, y = 1\n3o!\nx = 2, y = 1, rule = Seeds\n2o!");
    for (wanted, cells) in [("1", 3), ("2", 2)] {
        assert_eq!(rig.send(json!({"type": "choose", "wanted": wanted})).cells().len(), cells);
    }
}

#[test]
fn a_loop_outlasts_a_board_that_dies() {
    let mut rig = Rig::new("#C [[ LOOP 9 ]]\nx = 1, y = 1\no!");
    assert!(rig.press(&[Start]).wait(5).status().running);
}

#[test]
fn a_label_is_set_changed_undone_and_travels_in_links_and_sessions() {
    let mut rig = Rig::new("2o$2o!");
    rig.select((0, 0), (1, 1)).send(json!({"type": "label", "text": "A <b>\"block\""}));
    assert_eq!(rig.frame().0.selected_label.as_deref(), Some("A <b>\"block\""));
    rig.send(json!({"type": "label", "text": "Block"}));
    assert_eq!((label_texts(&mut rig), rig.status().comments.len()), (vec!["Block".to_owned()], 0));
    let session = rig.save().payload();
    assert_eq!(label_texts(Rig::new("o!").restore(&session)), ["Block"]);
    let Some(Reply::Link { fragment, .. }) =
        rig.send(json!({"type": "share"})).player.take_messages().pop().map(|it| it.reply)
    else {
        panic!("there is no link")
    };
    assert_eq!(label_texts(Rig::new("o!").send(json!({"type": "link", "text": fragment}))), ["Block"]);
    assert!(label_texts(rig.send(json!({"type": "label", "text": " "}))).is_empty());
    assert_eq!(label_texts(rig.press(&[Undo, Undo])), ["A <b>\"block\""]);
}

#[test]
fn a_label_stays_on_its_cell_when_the_pattern_moves_onto_a_board() {
    let mut rig = Rig::empty_torus();
    rig.resize(20, 20, "wrap").paste("#CXRLE Pos=500,500\nx = 1, y = 1\no!\n[[ LABEL 500 500 8 \"Here\" ]]");
    let ((x, y), round) = (rig.cells().into_iter().next().unwrap(), rig.player.bench.round());
    assert_eq!(round.script.labels[0].place_at(0.0), Some([x as f64, y as f64]));
    assert!(x < 20);
}

#[test]
fn several_patterns_are_offered_and_any_can_be_taken_in_turn() {
    let mut rig = Rig::new("o!");
    rig.send(json!({"type": "upload", "name": "two.rle", "purpose": "open"}));
    rig.player.receive_file(b"#N Row\nx = 3, y = 1\n3o!\n#N Block\nx = 2, y = 2\n2o$2o!");
    let offered = rig.player.take_messages().pop().unwrap().reply;
    assert!(
        matches!(offered, Reply::Choice { names } if names == ["Row", "Block"]) && rig.cells().len() == 1
    );
    for (wanted, cells) in [("2", 4), ("row", 3), ("3", 3)] {
        assert_eq!(rig.send(json!({"type": "choose", "wanted": wanted})).cells().len(), cells);
    }
    assert!(rig.notices().pop().unwrap().contains("no pattern #3"));
}

#[test]
fn an_older_rule_file_serves_the_pattern_that_waits_for_it() {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    rig.paste("x = 1, y = 1, rule = Fade\nB!")
        .send(json!({"type": "upload", "name": "Fade.table", "purpose": "open"}));
    rig.player.receive_file(include_bytes!("../../../tests/cases/readings/files/Fade.table"));
    assert_eq!((rig.status().rule.as_str(), rig.cells().len()), ("Fade", 1));
}

#[test]
fn a_hexagons_six_neighbours_lie_evenly_round_it() {
    let mut rig = Rig::new("x = 1, y = 1, rule = B2/S34H\no!");
    let (scale, projection) = (rig.frame().0.raster.scale, rig.player.view.camera().projection());
    let at = |sixths: f64, reach: f64| {
        let (down, across) = (sixths * std::f64::consts::FRAC_PI_3).sin_cos();
        let (x, y) = projection.cell_at(400.0 + across * reach * scale, 300.0 + down * reach * scale);
        (i32::try_from(x).unwrap(), i32::try_from(y).unwrap())
    };
    for (sixths, cell) in (0..).zip([(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]) {
        assert_eq!([0.45, 0.55, 1.4].map(|reach| at(f64::from(sixths), reach)), [(0, 0), cell, cell]);
    }
    assert!(rig.send(json!({"type": "rule", "text": "Life"})).frame().0.raster.slanted_about.is_none());
}
