//! The race between the engines.

use super::*;

fn comparisons(rig: &mut Rig) -> Vec<wire::ComparisonTable> {
    let found =
        |message: Message| if let Reply::Comparison(found) = message.reply { Some(found) } else { None };
    rig.player.take_messages().into_iter().filter_map(found).collect()
}

#[test]
fn a_comparison_has_a_row_for_each_engine_and_leaves_the_board_alone() {
    let mut rig = Rig::new("x = 3, y = 3, rule = B3/S23:T40,30\nb2o$2o$bo!");
    let (cells, revision) = (rig.go_to("9").cells(), rig.status().revision);
    assert!(rig.send(json!({"type": "compare", "generations": "1e2"})).status().task.is_some());
    let [comparison] = &comparisons(rig.wait(100))[..] else { panic!("expected one comparison") };
    assert!(comparison.agree && comparison.rows.len() == crate::engine::EngineKind::ALL.len() + 1);
    for row in &comparison.rows {
        assert!(row.refusal.is_none() && row.finished && row.generations == "100", "{}", row.engine);
    }
    let status = rig.status();
    assert_eq!((rig.cells(), status.generation.as_str(), status.revision), (cells, "9", revision));
    assert!(status.task.is_none());
}

#[test]
fn stop_or_an_edit_cancels_a_comparison() {
    for command in [Command::Stop, Command::StartOrStop, Command::Clear] {
        let mut rig = Rig::new("b2o$2o$bo!");
        rig.send(json!({"type": "compare", "generations": "1e9"})).player.tick();
        let status = rig.press(&[command]).status();
        assert!(status.task.is_none() && !status.running);
        assert!(comparisons(rig.wait(100)).is_empty());
    }
}
