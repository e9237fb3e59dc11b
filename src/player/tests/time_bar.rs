//! The run that the time bar shows: its extent, its marks and its graph.

use super::Command::*;
use super::*;

fn run(rig: &mut Rig) -> (String, Vec<String>, Option<String>) {
    let wire::RunSoFar { first, last, edits, settles_at, .. } = rig.wait(100).frame().0.run;
    (format!("{first} to {last}"), edits, settles_at)
}

#[test]
fn going_back_keeps_the_run_ahead_until_an_edit_ends_it() {
    let mut rig = Rig::new("b2o$2o$bo!");
    assert_eq!(run(rig.go_to("1000")), ("0 to 1000".into(), vec![], None));
    assert_eq!(run(rig.go_to("2000")), ("0 to 2000".into(), vec![], Some("1103".into())));
    assert_eq!(run(rig.go_to("10")), ("0 to 2000".into(), vec![], Some("1103".into())));
    assert!(rig.frame().0.graph.contains(&(821.0, 319.0)));
    assert_eq!(run(rig.press(&[Reset])).0, "0 to 2000");
    assert_eq!(run(rig.go_to("10").drag((0, 0), (0, 0))), ("0 to 10".into(), vec!["10".into()], None));
    assert_eq!(run(rig.press(&[Reset, Reset])), ("0 to 10".into(), vec!["10".into()], None));
}

#[test]
fn a_run_that_came_under_another_rule_is_not_kept() {
    let mut rig = Rig::new("b2o$2o$bo!");
    rig.go_to("20").send(json!({"type": "rule", "text": "Seeds"})).go_to("30");
    assert_eq!(run(rig.go_to("25")).0, "0 to 30");
    assert_eq!(run(rig.go_to("5")).0, "0 to 5");
}

#[test]
fn a_long_run_is_thinned_but_keeps_its_start_and_its_peak() {
    let mut rig = Rig::new("b2o$2o$bo!");
    for _ in 0..1500 {
        rig.press(&[Step]);
    }
    let frame = rig.frame().0;
    assert!(frame.graph.len() <= 500 && frame.is_graph_complete);
    assert!([(0.0, 5.0), (821.0, 319.0), (1500.0, 116.0)].iter().all(|point| frame.graph.contains(point)));
}

#[test]
fn a_board_that_dies_is_marked_where_it_does() {
    assert_eq!(
        run(Rig::new("o!").open("diehard").press(&[Start])),
        ("0 to 130".into(), vec![], Some("130".into()))
    );
}

#[test]
fn a_stored_round_keeps_the_run_ahead() {
    let session = Rig::new("b2o$2o$bo!").go_to("50").go_to("16").save().payload();
    let mut rig = Rig::new("o!");
    assert_eq!(run(rig.restore(&session)).0, "0 to 50");
    assert_eq!(run(rig.drag((0, 0), (0, 0))).0, "0 to 16");
}
