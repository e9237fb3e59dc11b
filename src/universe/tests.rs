//! Tests that `auto` gives the same cells as a single engine, and that it makes good choices.

use proptest::prelude::*;

use super::*;
use crate::cells::Rect;
use crate::cells::tests::{cells_of, seeded, self_repeating};
use crate::engine::tests::{GRIDS, grid, lengths, patches_at_the_edges, rules, soup, topologies};

fn universe(cells: &Cells, rule: &Rule, topology: Topology, settings: Settings) -> Universe {
    Universe::new(
        &Moment { cells: cells.clone(), rule: rule.clone(), topology, ..Moment::default() },
        settings,
    )
    .unwrap()
}

fn only(engine: EngineKind) -> Settings {
    Settings { engine: Some(engine), ..Settings::default() }
}

/// Returns the cells at `target`, and the engines that were at work on the way.
fn run_to(mut universe: Universe, target: impl Into<BigUint>, slice: u64) -> (Cells, Vec<EngineKind>) {
    let (target, mut engines) = (target.into(), vec![universe.engine()]);
    while *universe.generation() < target {
        universe.advance_toward(&target, Fuel::nanos(slice)).unwrap();
        engines.push(universe.engine());
    }
    engines.dedup();
    (universe.cells(), engines)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn auto_matches_naive(rule in rules(), topology in prop_oneof![Just(Topology::PLANE), topologies()], seed: u64, lengths in lengths(), slice in 1u64..9000) {
        let (start, target) = (soup(topology, seed), lengths.iter().sum::<u64>());
        let expected = run_to(universe(&start, &rule, topology, only(EngineKind::Naive)), target, u64::MAX).0;
        prop_assert!(run_to(universe(&start, &rule, topology, Settings::default()), target, slice).0.is_same_as(&expected));
    }

    #[test]
    fn switching_changes_nothing(rule in prop::sample::select(vec!["B3/S23", "B36/S125", "B0123478/S01234678", "B013468/S02"]), seed: u64, target in 20_000u64..30_000, kilobytes in 400usize..4000) {
        let (start, rule) = (Cells::random(&Rect::centred(20u8, 20u8), 40.0, seed).unwrap(), &rule.parse().unwrap());
        let expected = run_to(universe(&start, rule, Topology::PLANE, only(EngineKind::Tiles)), target, u64::MAX).0;
        let tight = Settings { memory: kilobytes << 10, ..Settings::default() };
        prop_assert!(run_to(universe(&start, rule, Topology::PLANE, tight), target, 777).0.is_same_as(&expected));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn switching_and_skipping_change_nothing_on_any_grid(
        shape in prop::sample::select(&GRIDS),
        rule in prop::sample::select(vec!["B3/S23", "B3/S23", "B36/S125", "B0123478/S01234678"]),
        size in (4u32..200, 4u32..200),
        seed: u64,
        target in 50_000u64..150_000,
    ) {
        let (topology, rule) = (grid(shape, size.0, size.1), &rule.parse().unwrap());
        let start = patches_at_the_edges(topology, seed);
        // What grows along an endless axis takes ever longer.
        let target = if shape.contains(",0") || shape.contains("0,") { target / 20 } else { target };
        let [expected, found] = [only(EngineKind::Tiles), Settings::default()]
            .map(|settings| run_to(universe(&start, rule, topology, settings), target, 1_000_000).0);
        prop_assert!(found.is_same_as(&expected));
    }
}

fn shape(rle: &str) -> Cells {
    crate::format::read(rle.as_bytes()).unwrap().document.moment.cells
}

#[test]
fn a_lone_ship_goes_any_distance_round_any_torus() {
    let (glider, periods) = (shape("bo$2bo$3o!"), 250_000_000_000i64);
    for (width, height, shift) in
        [(1000, 1000, 0), (1_000_003, 999_983, 0), (1_999_999_999, 77, 5), (0, 20, 0)]
    {
        let topology: Topology = format!("T{width}+{shift},{height}").parse().unwrap();
        let wrapped =
            |at: i64, size: i64| if size == 0 { at } else { (at + size / 2).rem_euclid(size) - size / 2 };
        let expected = Cells::from_coordinates(cells_of(&glider).into_iter().map(|(x, y)| {
            let laps = (y + periods + height / 2) / height;
            (wrapped(x + periods + laps * shift, width), wrapped(y + periods, height))
        }));
        for settings in [Settings::default(), only(EngineKind::HashLife)] {
            let mut universe = universe(&glider, &Rule::LIFE, topology, settings);
            universe.advance_toward(&(4 * periods as u64).into(), Fuel::millis(300)).unwrap();
            assert!(universe.cells().is_same_as(&expected) && universe.memory() < 4 << 20, "{topology}");
        }
    }
}

#[test]
fn ships_that_pass_ash_on_a_large_torus_are_found_to_cycle() {
    let (glider, block) = (shape("bo$2bo$3o!"), shape("100b2o$100b2o!"));
    let expected = glider.translated(&7.into(), &7.into()).union(&block);
    for settings in [Settings::default(), only(EngineKind::HashLife)] {
        let torus = Topology::torus(1_000_003, 1_000_003);
        let mut universe = universe(&glider.union(&block), &Rule::LIFE, torus, settings);
        universe.advance_toward(&(4_000_012 * 10u64.pow(12) + 28).into(), Fuel::millis(300)).unwrap();
        assert!(universe.cells().is_same_as(&expected));
    }
}

#[test]
fn ships_fly_apart_in_a_tube_in_long_steps() {
    let (west, east) = (shape("bo2bo$o$o3bo$4o!"), shape("20bo2bo$24bo$20bo3bo$21b4o!"));
    let mut universe = universe(&west.union(&east), &Rule::LIFE, Topology::torus(0, 20), Settings::default());
    universe.advance_toward(&1_000_000_000u32.into(), Fuel::millis(300)).unwrap();
    let moved = |ship: &Cells, by: i64| ship.translated(&by.into(), &0.into());
    assert!(universe.cells().is_same_as(&moved(&west, -500_000_000).union(&moved(&east, 500_000_000))));
}

#[test]
fn a_soup_on_a_board_moves_from_dense_to_tiles() {
    let start = Cells::random(&Rect::centred(512u16, 512u16), 50.0, 3).unwrap();
    let torus = universe(&start, &Rule::LIFE, Topology::torus(512, 512), Settings::default());
    assert_eq!(run_to(torus, 20_000u32, 100_000).1[..2], [EngineKind::Dense, EngineKind::Tiles]);
}

#[test]
fn a_long_line_is_never_unpacked_however_many_threads_there_are() {
    for threads in [1, 2, 16] {
        let line = universe(
            &shape("300000o!"),
            &Rule::LIFE,
            Topology::PLANE,
            Settings { threads, ..Settings::default() },
        );
        assert_eq!(run_to(line, 1000u32, 1_000_000).1, [EngineKind::HashLife]);
    }
}

#[test]
fn counting_a_gun_takes_work_in_step_with_the_generations() {
    let gun = crate::library::document("gosper-gun").unwrap().moment;
    let (mut universe, mut populations) = (Universe::new(&gun, Settings::default()).unwrap(), Vec::new());
    let [first, second] = [200_000u32, 400_000].map(|target| {
        universe.record_toward(&target.into(), Fuel::nanos(u64::MAX), &mut populations).unwrap()
    });
    assert!(second < 2 * first && universe.engine() == EngineKind::HashLife, "{first} {second}");
    assert_eq!((populations.len(), populations[29]), (400_000, 41));
    assert!(populations.iter().zip(&populations[30..]).all(|(before, after)| before + 5 == *after));
}

#[test]
fn a_soup_starts_on_tiles_and_ends_on_hashlife() {
    let start = Cells::random(&Rect::centred(128u8, 128u8), 50.0, 3).unwrap();
    let engines =
        run_to(universe(&start, &Rule::LIFE, Topology::PLANE, Settings::default()), 1u128 << 70, 100_000).1;
    assert_eq!((engines[0], engines[engines.len() - 1]), (EngineKind::Tiles, EngineKind::HashLife));
}

#[test]
fn a_repetitive_tree_is_never_unpacked() {
    let start = self_repeating(100);
    let (end, engines) =
        run_to(universe(&start, &Rule::LIFE, Topology::PLANE, Settings::default()), 1001u32, 100_000);
    assert!(end.is_same_as(&start) && engines == [EngineKind::HashLife]);
}

#[test]
fn a_cycling_board_jumps_to_any_generation() {
    let (glider, torus) =
        (Cells::from_coordinates([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]), Topology::torus(24, 16));
    let far = BigUint::from(10u8).pow(40) * 192u8 + 77u8;
    let expected = run_to(universe(&glider, &Rule::LIFE, torus, only(EngineKind::Naive)), 77u8, u64::MAX).0;
    assert!(
        run_to(universe(&glider, &Rule::LIFE, torus, Settings::default()), far, 100_000)
            .0
            .is_same_as(&expected)
    );
}
