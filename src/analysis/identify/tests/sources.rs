//! Guns, rakes and puffers, and what may stand in their way.

use proptest::prelude::*;

use super::*;
use crate::cells::tests::seeded;

const PUFFER_AND_BLOCK: &str = "2503bo$2501bo3bo$2500bo$2o2498bo4bo$2o2498b5o4$2501b2o$2500b2ob3o$2501b4o$2502b2o2$\
                                2505b2o$2503bo4bo$2502bo$2502bo5bo$2502b6o!";

/// A puffer by Dean Hickerson and Alan Hensel. A pi heptomino burns its blocks, but never catches up.
const PUFFER_WITH_FUSE: &str = "\
    4bobo$4bo2bo5bo$7b2o4b4o$9bo5b2o$7b4o7bo$6bo4bo3b4o$8bo2bo7bo$8bo2bo3bo2b3o$10bo6b3o$4bob4o8bo$4bo3bo4bob\
    3o$7bo5b2o2bo$5bobo6b3o$14bo$6b3o7bo$7b2o5bobo$6b3o8bo$14bobo$5bobo8bo$5bo2bo5bo$8bo5b3o$6bo2bo5b3o$8b2o5\
    b2o$9bobo2b2o$9bobob2o$9bo$6bo2bobob2o$8b2obo2b2o$6bo2bo5b2o$9bobo2bob2o$6bo2bobob3o2bo$2o4bo2bo8bo$2o4bo\
    2bobob3o2bo$6bo2bobo2bob2o$9bo5b2o$6bo2bobo2b2o$8b2obob2o$6bo2bo$9bobob2o$6bo2bobo2b2o$6bo2bo5b2o$9bobo2b\
    ob2o$3o3bo2bobob3o2bo$2bo5b2o8bo$3o3bo2bobob3o2bo$9bobo2bob2o$6bo2bo5b2o$6bo2bobo2b2o$9bobob2o$6bo2bo$8b2\
    obob2o$6bo2bobo2b2o$9bo5b2o$6bo2bobo2bob2o$2o4bo2bobob3o2bo$2o4bo2bo8bo$6bo2bobob3o2bo$9bobo2bob2o$6bo2bo\
    5b2o$8b2obo2b2o$6bo2bobob2o$9bo$9bobob2o$9bobo2b2o$8b2o5b2o$6bo2bo5b3o$8bo5b3o$5bo2bo5bo$5bobo8bo$14bobo$\
    6b3o8bo$7b2o5bobo$6b3o7bo$14bo$5bobo6b3o$7bo5b2o2bo$4bo3bo4bob3o$4bob4o8bo$10bo6b3o$8bo2bo3bo2b3o$8bo2bo7\
    bo$6bo4bo3b4o$7b4o7bo$9bo5b2o$7b2o4b4o$4bo2bo5bo$4bobo!";

#[test]
fn sources_are_proved_and_explained() {
    for (pattern, sentence) in [
        ("gosper-gun", "A gun of period 30 that emits a glider each time."),
        (
            include_str!("../../../../tests/cases/boards/files/identify-lwss-gun.rle"),
            "A gun of period 30 that emits a lightweight spaceship each time.",
        ),
        ("space-rake", "A rake of period 20, moving at c/2, that sends out a glider each time."),
        (
            "block-layer",
            "A puffer of period 288, moving at c/12 diagonal, that leaves 8 blocks each time. It is the block-laying switch engine.",
        ),
    ] {
        assert_eq!(ask(pattern).to_string(), sentence);
    }
    // This puffer's population repeats in 210 generations.
    let puffer = ask("puffer-2");
    assert_eq!((puffer.form, puffer.source_period, puffer.proved), (Some(Form::Puffer), Some(140), true));
}

#[test]
fn a_fuse_changes_the_growth_but_not_the_source() {
    let report = ask(PUFFER_WITH_FUSE);
    assert_eq!((report.source_period, report.leaves[0].count, report.consumed), (Some(18), 2, true));
    let cells = crate::format::read(PUFFER_WITH_FUSE.as_bytes()).unwrap().document.moment.cells;
    let [first, second] = [900, 900 + report.period.unwrap()].map(|at| after(&cells, at).population());
    assert_eq!(first + report.growth.unwrap(), second);
}

#[test]
fn a_gun_is_proved_however_long_its_stream() {
    let start = after(&placed("gosper-gun", 0, 0), 1_000_000_000_000);
    let report = identify(start, USUAL_BUDGET, Settings::default()).finish().unwrap();
    assert_eq!((report.kind, report.period, report.proved), (Kind::Gun, Some(30), true));
}

#[test]
fn an_oscillator_beside_a_gun_is_no_part_of_its_period() {
    let report = ask_within(placed("gosper-gun", 0, 0).union(&placed("tumbler", -60, 0)), USUAL_BUDGET);
    assert_eq!((report.period, report.emits[0].count, report.proved), (Some(30), 1, true));
}

#[test]
fn a_gun_with_an_eater_is_an_oscillator_with_ships_inside() {
    let with_eater_at =
        |x| ask_within(placed("gosper-gun", 0, 0).union(&placed("eater", x, 49)), USUAL_BUDGET);
    let stopped = with_eater_at(63);
    assert_eq!((stopped.kind, stopped.period, stopped.proved), (Kind::Settles, Some(30), true));
    assert_eq!(stopped.in_flight[0].name.as_deref(), Some("glider"));
    assert_eq!(with_eater_at(90).kind, Kind::Gun);
    assert!(ask("twin-bees-shuttle").in_flight.is_empty());
}

#[test]
fn what_lies_in_the_way_is_seen_and_a_larger_budget_reaches_it() {
    let cells = crate::format::read(PUFFER_AND_BLOCK.as_bytes()).unwrap().document.moment.cells;
    let early = ask_within(cells.clone(), 2000);
    assert_eq!((early.kind, early.obstacle_at.map(|at| at / 100u8)), (Kind::Unknown, Some(49u8.into())));
    let report = ask_within(cells, USUAL_BUDGET);
    assert_eq!((report.settles_at, report.population), (Some(7433u32.into()), Some(2139u32.into())));
}

#[test]
fn other_growth_has_its_form_but_no_proof() {
    for (pattern, form) in [
        ("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!", Form::Replicator),
        ("x = 1, y = 1, rule = B12345678/S012345678\no!", Form::Quadratic),
    ] {
        let start = crate::format::read(pattern.as_bytes()).unwrap().document.moment;
        let report = identify(start, 5000, Settings::default()).finish().unwrap();
        assert_eq!((report.kind, report.form, report.proved), (Kind::Grows, Some(form), false));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The other object lies near the source's path or its output's, so that some are hit and some just missed.
    #[test]
    fn a_proved_source_still_grows_at_that_rate_long_after(
        (source, [dx, dy]) in prop::sample::select(vec![
            ("gosper-gun", [1i64, 1]), ("space-rake", [1, 0]), ("space-rake", [1, -1]), ("backrake", [0, -1]),
        ]),
        other in prop::sample::select(vec!["block", "blinker", "glider", "lwss", "eater"]),
        distance in 40i64..400,
        [x, y] in [-25i64..25, -25i64..25],
    ) {
        let cells = placed(source, 0, 0).union(&placed(other, dx * distance + x, dy * distance + y));
        let report = ask_within(cells.clone(), 4000);
        if let Some(period) = report.source_period.and(report.period).filter(|_| report.proved) {
            let growth = report.growth.unwrap_or(5 * report.emits.iter().map(|it| it.count).sum::<u64>());
            let [first, second] = [1000, 1600].map(|periods| after(&cells, periods * period).population());
            prop_assert_eq!(first + 600 * growth, second, "{}", report);
        }
    }
}
