use proptest::prelude::*;

use super::*;
use crate::engine::tests::{legs, rules, soup, topologies};
use crate::pattern::Rect;
use crate::pattern::tests::{seeded, self_repeating};

fn universe(pattern: &Pattern, rule: Rule, topology: Topology, settings: Settings) -> Universe {
    Universe::new(&Moment { pattern: pattern.clone(), rule, topology, ..Moment::default() }, settings)
        .unwrap()
}

fn only(engine: EngineKind) -> Settings {
    Settings { engine: Some(engine), ..Settings::default() }
}

/// The pattern at `target`, and the engines that were at work on the way.
fn journey(mut universe: Universe, target: impl Into<BigUint>, slice: u64) -> (Pattern, Vec<EngineKind>) {
    let (target, mut engines) = (target.into(), vec![universe.engine()]);
    while *universe.generation() < target {
        universe.advance_toward(&target, Fuel::nanos(slice)).unwrap();
        engines.push(universe.engine());
    }
    engines.dedup();
    (universe.pattern(), engines)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn auto_matches_naive(rule in rules(), topology in prop_oneof![Just(Topology::PLANE), topologies()], seed: u64, legs in legs(), slice in 1u64..9000) {
        let (start, target) = (soup(topology, seed), legs.iter().sum::<u64>());
        let expected = journey(universe(&start, rule, topology, only(EngineKind::Naive)), target, u64::MAX).0;
        prop_assert!(journey(universe(&start, rule, topology, Settings::default()), target, slice).0.same_cells(&expected));
    }

    #[test]
    fn switching_changes_nothing(rule in prop::sample::select(vec!["B3/S23", "B36/S125", "B0123478/S01234678", "B013468/S02"]), seed: u64, target in 20_000u64..30_000, kilobytes in 400usize..4000) {
        let (start, rule) = (Pattern::random(&Rect::centred(20u8, 20u8), 40.0, seed).unwrap(), rule.parse().unwrap());
        let expected = journey(universe(&start, rule, Topology::PLANE, only(EngineKind::Tiles)), target, u64::MAX).0;
        let tight = Settings { memory: kilobytes << 10, ..Settings::default() };
        prop_assert!(journey(universe(&start, rule, Topology::PLANE, tight), target, 777).0.same_cells(&expected));
    }
}

#[test]
fn a_soup_starts_on_tiles_and_ends_on_hashlife() {
    let start = Pattern::random(&Rect::centred(128u8, 128u8), 50.0, 3).unwrap();
    let engines =
        journey(universe(&start, Rule::LIFE, Topology::PLANE, Settings::default()), 1u64 << 40, 100_000).1;
    assert_eq!((engines[0], engines[engines.len() - 1]), (EngineKind::Tiles, EngineKind::HashLife));
}

#[test]
fn a_repetitive_tree_is_never_unpacked() {
    let start = self_repeating(100);
    let (end, engines) =
        journey(universe(&start, Rule::LIFE, Topology::PLANE, Settings::default()), 1001u32, 100_000);
    assert!(end.same_cells(&start) && engines == [EngineKind::HashLife]);
}

#[test]
fn a_cycling_board_jumps_to_any_generation() {
    let (glider, torus) =
        (Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]), Topology::torus(24, 16));
    let far = BigUint::from(10u8).pow(40) * 192u8 + 77u8;
    let expected = journey(universe(&glider, Rule::LIFE, torus, only(EngineKind::Naive)), 77u8, u64::MAX).0;
    assert!(
        journey(universe(&glider, Rule::LIFE, torus, Settings::default()), far, 100_000)
            .0
            .same_cells(&expected)
    );
}
