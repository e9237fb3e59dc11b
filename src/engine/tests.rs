use proptest::prelude::*;

use super::*;
use crate::pattern::tests::{cells_of, seeded};
use crate::pattern::{Rect, Symmetry};

pub fn setup(rule: Rule, topology: Topology) -> Setup {
    Setup { rule, topology, odd: false, threads: 1, memory: 1 << 30, vectors: Vectors::default() }
}

/// Life, any B/S rule with or without B0, and any table at all.
pub fn rules() -> impl Strategy<Value = Rule> {
    let totalistic = (0u16..512, 0u16..512).prop_map(|(birth, survival)| {
        Rule::from_fn(|cells| {
            [birth, survival][usize::from(cells >> 4 & 1)] >> (cells & !16).count_ones() & 1 == 1
        })
    });
    let table = any::<[u64; 8]>()
        .prop_map(|bits| Rule::from_fn(|cells| bits[usize::from(cells / 64)] >> (cells % 64) & 1 == 1));
    prop_oneof![Just(Rule::LIFE), totalistic, table]
}

pub fn topologies() -> impl Strategy<Value = Topology> {
    let narrow = || prop::sample::select(vec![1u32, 2, 3, 5, 30, 31, 32, 33, 63, 64, 65]);
    let wide = prop::sample::select(vec![503u32, 505, 510, 511, 512, 513, 1000, 1024, 1536, 2048]);
    let sizes = prop_oneof![3 => (narrow(), narrow()), 2 => (wide, 1u32..5), 1 => (1u32..9, 127u32..300)];
    let shapes = prop::sample::select(vec![
        "Tw,h", "Tw,h", "Tw,h", "Pw,h", "Pw,h", "Tw+2,h", "Tw,h-1", "Kw*,h", "Kw,h*+1", "Cw,h", "Sh", "T0,h",
        "Tw,0", "P0,h", "Pw,0",
    ]);
    (shapes, sizes).prop_map(|(shape, (w, h))| {
        let suffix = shape
            .replace('w', &w.to_string())
            .replace('h', &if shape == "Sh" { h.min(40) } else { h }.to_string());
        crate::rule::parse_with_grid(&format!("B3/S23:{suffix}")).unwrap().1.unwrap()
    })
}

pub fn soup(topology: Topology, seed: u64) -> Pattern {
    let endless = if topology.is_plane() { 1 + seed as u32 % 70 } else { 5 };
    let area = Rect::centred(topology.width().unwrap_or(endless), topology.height().unwrap_or(endless));
    Pattern::random(&area, 37.5, seed).unwrap()
}

pub fn run(engine: &mut dyn Engine, generations: u64, slice: u64) -> Pattern {
    let mut remaining = BigUint::from(generations);
    while remaining != BigUint::ZERO {
        engine.advance(&mut remaining, &mut Fuel::nanos(slice)).unwrap();
    }
    let pattern = engine.snapshot();
    assert_eq!(engine.population(), pattern.population());
    pattern
}

/// Runs the legs one after another on each engine and each instruction set, and compares each with `oracle`.
fn check(oracle: EngineKind, kinds: &[EngineKind], start: &Pattern, setup: Setup, legs: &[u64], slice: u64) {
    let mut oracle = oracle.start(start, Setup { threads: 1, ..setup }).unwrap();
    let expected: Vec<Pattern> = legs.iter().map(|&leg| run(oracle.as_mut(), leg, u64::MAX)).collect();
    for (kind, vectors) in
        kinds.iter().flat_map(|kind| Vectors::available().into_iter().map(move |vectors| (kind, vectors)))
    {
        let mut engine = kind.start(start, Setup { vectors, ..setup }).unwrap();
        for (&leg, expected) in legs.iter().zip(&expected) {
            let found = run(engine.as_mut(), leg, slice);
            assert!(
                found.same_cells(expected),
                "{kind} on {} in {}{}",
                vectors.name(),
                setup.rule,
                setup.topology
            );
        }
    }
}

pub fn legs() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0u64..22, 1..4)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn dense_matches_naive_on_every_grid(rule in rules(), topology in topologies(), seed: u64, odd: bool, legs in legs()) {
        let setup = Setup { odd, ..setup(rule, topology) };
        check(EngineKind::Naive, &[EngineKind::Dense], &soup(topology, seed), setup, &legs, 1);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_match_naive_on_the_plane(rule in rules(), seed: u64, odd: bool, legs in legs(), slice in 1u64..3000) {
        let setup = Setup { odd, ..setup(rule, Topology::PLANE) };
        check(EngineKind::Naive, &EngineKind::ALL[1..], &soup(Topology::PLANE, seed), setup, &legs, slice);
    }
}

#[test]
fn long_runs_survive_sleeping_tidying_and_regrowing() {
    let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
    check(
        EngineKind::Naive,
        &EngineKind::ALL[1..],
        &r_pentomino,
        setup(Rule::LIFE, Topology::PLANE),
        &[301, 502],
        5000,
    );
    check(
        EngineKind::Naive,
        &[EngineKind::Tiles, EngineKind::HashLife],
        &r_pentomino,
        setup(Rule::LIFE, Topology::PLANE),
        &[9001],
        5000,
    );
}

#[test]
fn threads_change_nothing() {
    let plane = Setup { threads: 3, ..setup(Rule::LIFE, Topology::PLANE) };
    let soup = Pattern::random(&Rect::centred(2600u32, 2500u32), 50.0, 1).unwrap();
    check(EngineKind::Dense, &[EngineKind::Tiles], &soup, plane, &[9], u64::MAX);
    let settling = Pattern::random(&Rect::centred(700u32, 700u32), 50.0, 1).unwrap();
    check(EngineKind::Dense, &[EngineKind::Tiles], &settling, plane, &[2001], u64::MAX);
    let torus = Setup { topology: Topology::torus(2600, 2500), ..plane };
    check(EngineKind::Dense, &[EngineKind::Dense], &soup, torus, &[19], u64::MAX);
}

#[test]
fn a_sleeping_board_jumps_to_any_generation() {
    let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)]);
    let mut engine = EngineKind::Tiles.start(&blinker, setup(Rule::LIFE, Topology::PLANE)).unwrap();
    assert_eq!(cells_of(&run(engine.as_mut(), u64::MAX, 1000)), [(0, -1), (0, 0), (0, 1)].into());
}

#[test]
fn what_cannot_fit_is_refused_before_it_is_unpacked() {
    let huge = crate::pattern::tests::self_repeating(30);
    for kind in [EngineKind::Naive, EngineKind::Dense, EngineKind::Tiles] {
        let error = kind.start(&huge, setup(Rule::LIFE, Topology::PLANE)).err().unwrap();
        assert_eq!(error.kind(), crate::ErrorKind::Limit, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn hashlife_is_right_in_little_memory(seed: u64, generations in 500u64..3000, kilobytes in 150usize..300, slice in 1u64..100_000) {
        let tight = Setup { memory: kilobytes << 10, ..setup(Rule::LIFE, Topology::PLANE) };
        let start = soup(Topology::PLANE, seed);
        let expected = run(EngineKind::Naive.start(&start, Setup { memory: 1 << 30, ..tight }).unwrap().as_mut(), generations, u64::MAX);
        let mut engine = EngineKind::HashLife.start(&start, tight).unwrap();
        prop_assert!(run(engine.as_mut(), generations, slice).same_cells(&expected));
        prop_assert!(engine.memory() <= tight.memory * 5 / 4);
    }
}

#[test]
fn hashlife_out_of_memory_keeps_a_whole_generation() {
    let seeds = setup("B2/S".parse().unwrap(), Topology::PLANE);
    let start = soup(Topology::PLANE, 20);
    let mut engine = EngineKind::HashLife.start(&start, Setup { memory: 280_000, ..seeds }).unwrap();
    let mut remaining = BigUint::from(100_000u32);
    assert_eq!(
        engine.advance(&mut remaining, &mut Fuel::nanos(u64::MAX)).unwrap_err().kind(),
        crate::ErrorKind::Limit
    );
    let reached = 100_000 - remaining.to_u64().unwrap();
    assert!(reached > 100, "{reached}");
    assert!(engine.snapshot().same_cells(&run(
        EngineKind::Tiles.start(&start, seeds).unwrap().as_mut(),
        reached,
        u64::MAX
    )));
}

/// Ships that head every way from a few starting points, so that many collide long after leaving the tiles.
fn traffic(ships: &[(usize, u8, i64, i64)]) -> Pattern {
    const SHIPS: [&str; 3] = ["bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "b2o$2o$bo!"];
    ships.iter().fold(Pattern::default(), |all, &(kind, turn, x, y)| {
        let ship = crate::format::read(SHIPS[kind].as_bytes()).unwrap().document.pattern;
        let turn = Symmetry { swaps_axes: turn & 1 != 0, mirrors_x: turn & 2 != 0, mirrors_y: turn & 4 != 0 };
        all.union(&ship.transformed(turn).translated(&x.into(), &y.into()))
    })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn ships_that_left_the_tiles_still_collide(
        ships in prop::collection::vec((0usize..3, 0u8..8, -3i64..4, -3i64..4, -5i64..6), 2..14),
        spacing in 30i64..900,
        legs in prop::collection::vec(0u64..4000, 3),
    ) {
        let ships: Vec<_> = ships.iter().map(|&(kind, turn, x, y, aside)| (kind, turn, x * spacing + aside, y * spacing)).collect();
        check(EngineKind::HashLife, &[EngineKind::Tiles], &traffic(&ships), setup(Rule::LIFE, Topology::PLANE), &legs, 100_000);
    }

    #[test]
    fn ships_fly_in_other_rules(rule in prop::sample::select(vec!["B3/S2-i34q", "B36/S125", "B0123478/S01234678", "B013468/S02", "B368/S245"]), seed: u64, odd: bool, legs in prop::collection::vec(0u64..3000, 2)) {
        let setup = Setup { odd, ..setup(rule.parse().unwrap(), Topology::PLANE) };
        check(EngineKind::HashLife, &[EngineKind::Tiles], &soup(Topology::PLANE, seed), setup, &legs, 100_000);
    }
}

#[test]
fn a_ship_lands_when_the_tiles_grow_into_its_way() {
    // The glider has long been flying when the acorn's debris spreads across its path.
    let acorn = crate::format::read(b"bo$3bo$2o2b3o!").unwrap().document.pattern;
    for x in (-260..260).step_by(13) {
        let start = traffic(&[(0, 0, x - 600, -600)]).union(&acorn);
        check(
            EngineKind::HashLife,
            &[EngineKind::Tiles],
            &start,
            setup(Rule::LIFE, Topology::PLANE),
            &[4001],
            100_000,
        );
    }
}

#[test]
fn escaped_gliders_hold_no_tiles() {
    let start = traffic(&[(0, 0, 0, 0), (0, 2, -50, 0), (0, 4, 0, -50)]);
    let mut engine = EngineKind::Tiles.start(&start, setup(Rule::LIFE, Topology::PLANE)).unwrap();
    let empty = EngineKind::Tiles.start(&Pattern::default(), setup(Rule::LIFE, Topology::PLANE)).unwrap();
    assert_eq!(run(engine.as_mut(), 100_001, u64::MAX).population(), 15u8.into());
    assert_eq!(engine.memory(), empty.memory());
}
