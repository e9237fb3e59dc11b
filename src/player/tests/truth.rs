//! Whatever a frame says is true of the board in it.

use super::Command::*;
use super::wire::Region;
use super::*;

const R_PENTOMINO: &str = "b2o$2o$bo!";

fn peak(frame: &Frame) -> (f64, f64) {
    frame.graph.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn an_answer_stands_while_the_board_only_runs_forward() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert_eq!(
        rig.go_to("1103").press(&[Identify]).wait(100).press(&[Step, ZoomIn]).status().answers.len(),
        1
    );
    assert!(rig.go_to("821").status().answers.is_empty());
    for command in [Reset, Toggle, Randomize, Undo, Clear] {
        let mut rig = Rig::new(R_PENTOMINO);
        rig.press(&[Toggle]).go_to("3").send(json!({"type": "compare", "generations": "4"})).wait(100);
        assert_eq!(rig.press(&[Identify]).wait(100).status().answers.len(), 2);
        assert!(rig.press(&[command]).status().answers.is_empty(), "{command:?}");
    }
}

#[test]
fn an_answer_about_a_selection_goes_with_the_selection_or_the_generation() {
    for command in [Step, Cancel] {
        let mut rig = Rig::new("bo$2bo$3o!");
        assert_eq!(rig.press(&[SelectAll, Identify]).wait(100).status().answers.len(), 1);
        assert!(rig.press(&[command]).status().answers.is_empty());
    }
}

#[test]
fn outlines_follow_the_ships_and_go_with_the_answer() {
    let labels = |rig: &mut Rig| {
        rig.frame().0.outlines.map(|outlines| outlines.into_iter().map(|it| it.label).collect::<Vec<_>>())
    };
    let mut rig = Rig::new("bo$2bo$3o!");
    assert_eq!(labels(rig.press(&[Outline]).wait(100)).unwrap(), ["glider"]);
    assert_eq!(labels(rig.go_to("4000").press(&[Fit])).unwrap(), ["glider"]);
    assert_eq!(labels(rig.press(&[Clear])), None);
    rig.open("gosper-gun").go_to("120").press(&[Fit, Identify]).wait(100);
    assert_eq!(labels(&mut rig).unwrap()[..2], ["p30 gun", "glider"]);
}

#[test]
fn a_short_jump_has_its_real_curve_and_a_long_one_a_gap() {
    let mut rig = Rig::new(R_PENTOMINO);
    let frame = rig.go_to("1103").frame().0;
    assert_eq!(
        (peak(&frame), frame.is_graph_complete, &frame.graph_gaps[..]),
        ((821.0, 319.0), true, &[][..])
    );
    let frame = rig.go_to("1e6").frame().0;
    assert_eq!((frame.is_graph_complete, frame.graph_gaps), (false, vec![frame.graph.len() - 1]));
    let frame = rig.go_to("2000").frame().0;
    // Only the stretch that lies ahead is still unknown.
    assert_eq!((peak(&frame), frame.graph_gaps), ((821.0, 319.0), vec![frame.graph.len() - 1]));
    assert_eq!(rig.player.tick(), None);
}

#[test]
fn the_curve_passes_through_edits_and_is_never_another_rounds() {
    let mut rig = Rig::new("#CXRLE Pos=4,4\nx = 2, y = 2\n2o$2o!");
    let graph = rig.go_to("3").drag((0, 0), (2, 0)).press(&[Reset]).go_to("6").frame().0.graph;
    assert_eq!(
        graph.iter().map(|(_, cells)| *cells).collect::<Vec<_>>(),
        [4.0, 4.0, 4.0, 7.0, 7.0, 7.0, 7.0]
    );
    assert_eq!(rig.open("pulsar").go_to("2").press(&[Undo]).wait(9).frame().0.graph, graph);
}

#[test]
fn age_and_trails_after_a_jump_are_those_of_stepping_there() {
    for theme in ["age", "trails"] {
        let [mut stepped, mut jumped] = [(); 2].map(|()| {
            let mut rig = Rig::new("x = 3, y = 3, rule = B3/S23:T40,30\nb2o$2o$bo!");
            rig.send(json!({"type": "look", "theme": theme, "dark": true, "reducedMotion": false})).frame();
            rig
        });
        let expected = (0..150).map(|_| stepped.press(&[Step]).frame().1).last().unwrap();
        assert!(jumped.go_to("150").frame().1 == expected, "{theme}");
        jumped.press(&[Step]).frame();
        assert!(jumped.press(&[Back]).wait(9).frame().1 == expected, "{theme}, after Back");
    }
}

#[test]
fn a_jump_or_reset_shows_the_cells_unless_the_user_chose_a_view_that_has_some() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert_eq!(rig.go_to("1103").status().population_in_view, "116");
    let status = rig.press(&[Reset, ZoomOut]).go_to("1103").status();
    assert!((1..116).contains(&status.population_in_view.parse().unwrap()) && !status.is_out_of_view);

    let mut rig = Rig::new("bo$2bo$3o!");
    assert_eq!(rig.press(&[ZoomOut]).go_to("10000").status().population_in_view, "5");
    assert_eq!(rig.press(&[ZoomOut, Reset]).status().population_in_view, "5");
    assert!(rig.press(&[Left; 20]).status().is_out_of_view);
    assert!(!rig.press(&[Clear]).status().is_out_of_view);
}

#[test]
fn going_back_into_the_time_of_another_rule_says_so() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.go_to("200").send(json!({"type": "rule", "text": "HighLife"}));
    assert!(rig.go_to("210").go_to("205").notices().is_empty());
    assert!(rig.go_to("100").notices()[0].contains("under an earlier rule"));
    assert!(rig.press(&[Reset]).go_to("8").go_to("4").notices().is_empty());
}

#[test]
fn the_percentage_says_what_it_is_of() {
    let mut rig = Rig::new("2o$2o!");
    assert_eq!(rig.status().percent_of, Region::View);
    for (edge, region) in [("infinite", Region::Window), ("dead", Region::Board)] {
        let status = rig.resize(10, 10, edge).press(&[ZoomOut]).status();
        assert_eq!((status.percent_of, status.percent_alive), (region, 4.0));
    }
}

#[test]
fn a_frozen_board_stays_paused_however_it_is_started() {
    let mut rig = Rig::new("2o$2o!");
    for _ in 0..2 {
        assert!(!rig.press(&[Start]).wait(9).status().running);
    }
    assert!(rig.notices()[0].starts_with("Nothing here will change"));
    assert!(rig.send(json!({"type": "autoStop", "on": false})).press(&[Start]).wait(2).status().running);
    assert!(!rig.send(json!({"type": "autoStop", "on": true})).wait(1).status().running);
}

#[test]
fn a_board_that_died_unseen_is_dated_truly_and_not_taken_back() {
    let mut rig = Rig::new("6bo$2o$bo3b3o!");
    let status = rig.go_to("201").press(&[Back]).wait(9).press(&[Start]).wait(9).status();
    assert_eq!(status.fate.unwrap().text, "Everything died at generation 130.");
    assert_eq!((status.generation.as_str(), status.running), ("200", false));
}

#[test]
fn engines_that_cannot_run_are_named_and_their_refusals_advise_no_option() {
    assert!(Rig::empty_torus().status().unfit_engines.is_empty());
    assert_eq!(Rig::empty_torus().resize(1_000_000, 1_000_000, "wrap").status().unfit_engines, ["dense"]);
    let mut rig = Rig::new("o!");
    assert!(rig.status().unfit_engines.is_empty());
    assert_eq!(rig.open("gosper-gun").go_to("1e12").status().unfit_engines, ["naive", "dense", "tiles"]);
    for id in ["naive", "dense", "tiles"] {
        let [refusal] = &rig.send(json!({"type": "engine", "id": id})).notices()[..] else { panic!("{id}") };
        let longest_number = refusal.split(|c: char| !c.is_ascii_digit()).map(str::len).max();
        assert!(!refusal.contains("allow more") && longest_number <= Some(4), "{refusal}");
    }
}

#[test]
fn clear_after_a_far_jump_leaves_room_to_draw() {
    let mut rig = Rig::new("o!");
    let raster = rig.open("gosper-gun").go_to("1e12").press(&[Clear]).frame().0.raster;
    assert!(raster.shrink == 0 && raster.scale >= 8.0);
    assert_eq!(rig.drag((0, 0), (0, 0)).cells(), [(0, 0)].into());
}

#[test]
fn a_restored_view_follows_jumps_unless_it_was_chosen_by_hand() {
    for (moves, follows) in [(&[][..], true), (&[ZoomOut], false)] {
        let session = Rig::new("o!").open("gosper-gun").press(moves).save().payload();
        let status = Rig::new("o!").restore(&session).go_to("10000").status();
        assert_eq!(status.population_in_view == status.population, follows);
    }
}

#[test]
fn cells_stay_under_the_pointer_when_a_caption_comes_or_goes() {
    let mut rig = Rig::empty_torus();
    let before = rig.point(PointerPhase::Down, (0, 0)).frame().0.cell.unwrap().area;
    let after = rig.send(json!({"type": "viewport", "width": 800, "height": 668, "density": 1})).frame().0;
    assert_eq!((after.cell.unwrap().area.y, after.position.unwrap().1.as_str()), (before.y, "0"));
}

#[test]
fn a_caption_shrinks_a_full_board_no_more_than_it_must() {
    let mut rig = Rig::empty_torus();
    rig.drag((-20, -15), (-20, 14))
        .send(json!({"type": "viewport", "width": 800, "height": 500, "density": 1}));
    let status = rig.status();
    assert_eq!((status.population.as_str(), status.population_in_view.as_str()), ("30", "30"));
    let cell = rig.point(PointerPhase::Down, (0, 0)).frame().0.cell.unwrap().area;
    assert_eq!(cell.height, (500.0f64 / 30.0).floor());
}

#[test]
fn thumbnails_have_the_colours_of_states_and_show_marks() {
    let thumbnail =
        |text: &str| sketch::thumbnail(&crate::format::read(text.as_bytes()).unwrap().document.moment);
    let marks = thumbnail("x = 4, y = 1, rule = LifeHistory\nD.BD!");
    assert_eq!((&marks.rows[..], marks.colours.len()), (&["O.PO".to_owned()][..], 3));
    assert!(thumbnail("obo!").colours.is_empty());
}

#[test]
fn one_undo_takes_back_a_double_click_on_clear() {
    let mut rig = Rig::new(R_PENTOMINO);
    let cells = rig.cells();
    assert_eq!(rig.press(&[Clear, Clear, Undo]).cells(), cells);
}
