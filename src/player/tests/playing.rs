//! Running, stopping and going back.

use super::Command::*;
use super::*;

const DIEHARD: &str = "6bo$2o$bo3b3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

fn fate_of(text: &str, speed: Option<f64>) -> Status {
    let mut rig = Rig::new(text);
    rig.send(json!({"type": "speed", "rate": speed})).press(&[Start]);
    while rig.wait(0).player.playback.fate().is_none() {}
    rig.status()
}

#[test]
fn runs_at_the_speed_asked_for() {
    let status =
        Rig::new(R_PENTOMINO).send(json!({"type": "speed", "rate": 4})).press(&[Start]).wait(10).status();
    assert!((40..=42).contains(&status.generation.parse().unwrap()), "{}", status.generation);
    assert!((status.rate.unwrap() - 4.0).abs() < 0.1);
}

#[test]
fn stops_at_the_exact_generation_of_death_or_stillness_at_any_speed() {
    for speed in [Some(16.0), Some(5000.0), None] {
        let died = fate_of(DIEHARD, speed);
        assert_eq!((died.generation.as_str(), died.running), ("130", false));
        assert_eq!(died.fate.unwrap().text, "Everything died at generation 130.");
        let frozen = fate_of("x = 3, y = 3, rule = B3/S23:P30,30\nbo$2bo$3o!", speed);
        assert_eq!(
            (frozen.generation.as_str(), frozen.population.as_str(), frozen.running),
            ("55", "4", false)
        );
    }
}

#[test]
fn finds_the_exact_period_and_keeps_running() {
    for speed in [Some(16.0), None] {
        let status = fate_of("x = 3, y = 3, rule = B3/S23:T30,30\nbo$2bo$3o!", speed);
        assert_eq!(
            (status.fate.unwrap().text.as_str(), status.running),
            ("Repeating with period 120.", true)
        );
    }
}

#[test]
fn back_and_forward_go_through_edits() {
    let mut rig = Rig::new(R_PENTOMINO);
    let (start, ninth) = (rig.cells(), rig.go_to("9").cells());
    let edited = rig.go_to("10").press(&[Toggle]).cells();
    assert_eq!(rig.go_to("900").go_to("11").press(&[Back]).wait(9).cells(), edited);
    assert_eq!(rig.press(&[Back]).wait(9).cells(), ninth);
    assert_eq!(rig.press(&[Step]).cells(), edited);
    rig.notices();
    assert_eq!(rig.press(&[Reset, Back]).cells(), start);
    assert_eq!(rig.notices(), ["This is the start of the round."]);
}

#[test]
fn reset_keeps_a_rule_chosen_on_the_way() {
    let status = Rig::new(R_PENTOMINO)
        .go_to("5")
        .send(json!({"type": "rule", "text": "HighLife"}))
        .press(&[Reset])
        .status();
    assert_eq!(
        (status.rule.as_str(), status.generation.as_str(), status.population.as_str()),
        ("B36/S23", "0", "5")
    );
}

#[test]
fn history_keeps_within_its_bytes() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.player.bench.history_budget = 20_000;
    for _ in 0..60 {
        rig.press(&[Step, Toggle]);
    }
    rig.notices();
    assert!(rig.go_to("1").notices()[0].contains("goes back to generation"));
    assert!(!rig.press(&[Undo; 60]).status().can_undo);
    assert_ne!(rig.status().generation, "1");
    assert_eq!(rig.go_to("0").status().population, "5");
}

#[test]
fn a_paused_player_rests_and_sends_one_frame() {
    let mut rig = Rig::new(R_PENTOMINO);
    assert_eq!(rig.send(json!({"type": "frame"})).player.take_messages().len(), 1);
    assert_eq!(rig.player.tick(), None);
    assert!(rig.send(json!({"type": "frame"})).player.take_messages().is_empty());
}

#[test]
fn escape_stops_a_task() {
    let mut rig = Rig::new("b2o$2o$bo!");
    assert!(rig.press(&[Command::Identify]).status().task.is_some());
    assert!(rig.press(&[Command::Cancel]).status().task.is_none());
}
