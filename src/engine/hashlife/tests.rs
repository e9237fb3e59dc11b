//! Tests of HashLife in little memory, on two threads and with a moving target.

use proptest::prelude::*;

use crate::cells::Rect;
use crate::cells::tests::seeded;
use crate::engine::tests::{grid, record, run, setup, soup};
use crate::engine::*;
use crate::format::tests::GLIDER;

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn hashlife_is_right_in_little_memory(seed: u64, generations in 500u64..3000, kilobytes in 150usize..300, slice in 1u64..100_000, threads in 1usize..3) {
        let tight = Setup { memory: kilobytes << 10, threads, ..setup(&Rule::LIFE, Topology::PLANE) };
        let start = soup(Topology::PLANE, seed);
        let expected = run(EngineKind::Tiles.start(&start, &Setup { memory: 1 << 30, ..tight.clone() }).unwrap().as_mut(), generations, u64::MAX);
        let mut engine = EngineKind::HashLife.start(&start, &tight).unwrap();
        prop_assert!(run(engine.as_mut(), generations, slice).is_same_as(&expected));
        prop_assert!(engine.memory() <= tight.memory * 5 / 4);
    }

    #[test]
    fn boards_and_counts_are_right_in_little_memory(
        shape in prop::sample::select(vec!["Tw,h", "Tw+9,h", "T0,h", "Kw*,h", "P0,0"]),
        size in (20u32..120, 20u32..120),
        seed: u64,
        kilobytes in 150usize..300,
        slice in 1u64..100_000,
        threads in 1usize..3,
    ) {
        let roomy = setup(&Rule::LIFE, grid(shape, size.0, size.1));
        let start = soup(roomy.topology, seed);
        let [expected, found] = [(EngineKind::Tiles, roomy.clone()), (EngineKind::HashLife, Setup { memory: kilobytes << 10, threads, ..roomy })]
            .map(|(kind, setup)| {
                let mut engine = kind.start(&start, &setup).unwrap();
                (record(engine.as_mut(), 700, slice), run(engine.as_mut(), 1500, slice))
            });
        prop_assert!(found.0 == expected.0 && found.1.is_same_as(&expected.1));
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    /// The soups are large enough that the threads meet, and that the store grows and is collected under them.
    #[test]
    fn two_threads_give_the_cells_of_tiles(
        rule in prop::sample::select(vec!["Life", "B36/S23", "LifeHistory"]),
        shape in prop::sample::select(vec!["P0,0", "Tw,h"]),
        seed: u64,
        megabytes in 2usize..12,
        slice in 100_000u64..20_000_000,
    ) {
        let roomy = setup(&rule.parse().unwrap(), grid(shape, 300, 200));
        let (start, generations) = (Cells::random(&Rect::centred(150u8, 150u8), 40.0, seed).unwrap(), 500 + seed % 600);
        let expected = run(EngineKind::Tiles.start(&start, &roomy).unwrap().as_mut(), generations, u64::MAX);
        let shared = Setup { threads: 2, memory: megabytes << 20, ..roomy };
        let mut engine = EngineKind::HashLife.start(&start, &shared).unwrap();
        prop_assert!(run(engine.as_mut(), generations, slice).is_same_as(&expected));
        prop_assert!(engine.memory() <= shared.memory * 5 / 4);
    }
}

#[test]
fn hashlife_out_of_memory_keeps_a_whole_generation() {
    let seeds = setup(&"B2/S".parse().unwrap(), Topology::PLANE);
    let start = soup(Topology::PLANE, 20);
    let mut engine = EngineKind::HashLife.start(&start, &Setup { memory: 280_000, ..seeds.clone() }).unwrap();
    let mut remaining = BigUint::from(100_000u32);
    assert_eq!(
        engine.advance(&mut remaining, &mut Fuel::nanos(u64::MAX), None).unwrap_err().kind(),
        crate::ErrorKind::Limit
    );
    let reached = 100_000 - remaining.to_u64().unwrap();
    assert!(reached > 100, "{reached}");
    assert!(engine.snapshot().is_same_as(&run(
        EngineKind::Tiles.start(&start, &seeds).unwrap().as_mut(),
        reached,
        u64::MAX
    )));
}

#[test]
fn a_goal_that_keeps_moving_gets_long_steps() {
    let glider = Cells::from_coordinates(GLIDER);
    let mut engine = EngineKind::HashLife.start(&glider, &setup(&Rule::LIFE, Topology::PLANE)).unwrap();
    let mut reached = 0;
    for _ in 0..1000 {
        let mut remaining = BigUint::from(u32::MAX);
        engine.advance(&mut remaining, &mut Fuel::nanos(1), None).unwrap();
        reached += (u32::MAX - remaining).to_u64().unwrap();
    }
    assert!(reached > 1_000_000, "{reached}");
}
