//! Parts, stated periods, names of groups, explosions and the next budget.

use crate::{Circuit, Form, Kind, Part, Pattern};

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn summary(text: &str) -> String {
    pattern(text).identify().unwrap().to_string()
}

#[test]
fn parts_are_named_in_place_of_their_pieces() {
    let snarks = (0..4).map(|place| {
        pattern("snark").transform(crate::Transform::ALL[place]).unwrap().move_to(40 * place, 7).unwrap()
    });
    let snarks =
        snarks.fold(pattern("boat").move_to(-9, 0).unwrap(), |all, snark| all.union(&snark).unwrap());
    let answer = snarks.identify().unwrap();
    assert_eq!(answer.to_string(), "A still life of 201 cells: 4 Snarks and a boat.");
    let places =
        Vec::from_iter(answer.parts.iter().map(|it| (&*it.name, it.x.to_string(), it.y.to_string())));
    assert!(places.len() == 4 && places.contains(&("Snark", "80".into(), "7".into())), "{places:?}");
    assert!(pattern("eater").identify().unwrap().parts.is_empty());
}

#[test]
fn a_loop_has_its_parts_and_its_gliders_in_every_phase() {
    let (one, busy) = (Circuit::oscillator(400).unwrap().pattern, Circuit::oscillator(43).unwrap().pattern);
    for generation in (0..100u32).step_by(9) {
        let words = "An oscillator of period 400: 4 Snarks. Inside it flies a glider, which never gets out.";
        assert_eq!(one.advance(generation).unwrap().identify().unwrap().to_string(), words);
        assert_eq!(busy.advance(generation).unwrap().identify().unwrap().parts.len(), 4);
    }
}

#[test]
fn a_stated_period_is_proved_however_long_it_is() {
    let answer = Circuit::oscillator(500_000_003).unwrap().pattern.test_period(1_000_000_006, None).unwrap();
    assert_eq!((answer.kind, answer.proved, answer.period), (Kind::Oscillator, true, Some(500_000_003)));
    let gun = Circuit::gun(150_001).unwrap().pattern.test_period(150_001, None).unwrap();
    assert_eq!((gun.kind, gun.emits[0].name.as_deref()), (Kind::Gun, Some("glider")));
    for (name, period, kind) in
        [("lwss", 8, Kind::Spaceship), ("gosper-gun", 60, Kind::Gun), ("puffer-2", 140, Kind::Grows)]
    {
        let answer = pattern(name).test_period(period, None).unwrap();
        assert_eq!((answer.kind, answer.breaks_at.as_ref()), (kind, None), "{name}");
        assert!(answer.to_string().starts_with(&format!("Period {period} holds. ")));
    }
}

#[test]
fn a_wrong_period_breaks_in_its_first_generation() {
    for (name, period) in [("blinker", 3u8), ("glider", 6), ("gosper-gun", 31), ("r-pentomino", 2), ("o!", 1)]
    {
        let answer = pattern(name).test_period(period.into(), None).unwrap();
        assert_eq!(answer.breaks_at.map(|it| it.generation), Some(period.into()), "{name}");
    }
}

#[test]
fn the_break_is_where_a_part_was_moved() {
    let built = Circuit::gun(1001).unwrap();
    for part in built.parts.iter().filter(|part| part.id == Some("snark")) {
        let snark: Part = "snark".parse().unwrap();
        let snark = snark
            .pattern()
            .transform(part.transform)
            .unwrap()
            .move_to(part.x.clone(), part.y.clone())
            .unwrap();
        let broken = built.pattern.difference(&snark).unwrap().union(&snark.shift(1, 0).unwrap()).unwrap();
        let place = broken.test_period(1001, None).unwrap().breaks_at.unwrap();
        let off = [place.x - &part.x - 10, place.y - &part.y - 10];
        assert!(off.iter().all(|cells: &crate::BigInt| *cells.magnitude() < 20u8.into()), "{off:?}");
    }
    // Here the stream flies for several periods before it meets the block.
    let stopped = pattern("gosper-gun").union(&pattern("block").move_to(85, 70).unwrap()).unwrap();
    let place = stopped.test_period(30, None).unwrap().breaks_at.unwrap();
    assert!(
        (250u32..300).contains(&place.generation.try_into().unwrap()) && place.x > 80.into(),
        "{}",
        place.x
    );
}

#[test]
fn groups_and_active_patterns_have_their_names() {
    assert_eq!(
        summary("3o$bo!"),
        "Settles at generation 9 into 12 cells: 4 blinkers. They make a traffic light."
    );
    assert_eq!(summary("2o$2o2$2o$2o!"), "A still life of 8 cells: 2 blocks. They make a bi-block.");
    assert!(summary("stairstep-hexomino").ends_with("They make a blockade."));
    assert!(summary("7o!").ends_with("They make a honey farm."));
    for (text, name) in [
        ("3bo$2bobo$bo3bo$2b3o$2o3b2o!", "queen bee"),
        ("switch-engine", "switch engine"),
        ("block-layer", "block-laying switch engine"),
        ("time-bomb", "glider-producing switch engine"),
    ] {
        assert!(summary(text).ends_with(&format!(" It is the {name}.")), "{text}");
    }
}

#[test]
fn chaos_explodes_and_the_next_budget_goes_about_as_far_as_it_says() {
    let chaos = pattern(&pattern("soup:a").to_rle().unwrap().replace("B3/S23", "B34/S34"));
    let answer = chaos.identify_within(8000).unwrap();
    assert_eq!(answer.form, Some(Form::Explosive));
    for (start, answer) in
        [(chaos, answer), (pattern("lidka"), pattern("lidka").identify_within(500).unwrap())]
    {
        let next = answer.next_budget.clone().unwrap();
        assert!(answer.to_string().contains(" would reach about generation "));
        let reached = start.identify_within(next.budget).unwrap().observed_until.unwrap();
        assert!(
            &reached * 5u8 > &next.reaches * 4u8 && &reached * 4u8 < &next.reaches * 5u8,
            "{reached} {}",
            next.reaches
        );
    }
}
