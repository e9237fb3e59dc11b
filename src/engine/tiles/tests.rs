//! Tests of sleeping tiles and of escaped ships.

use proptest::prelude::*;

use crate::cells::Transform;
use crate::cells::tests::{cells_of, seeded};
use crate::engine::tests::{check, run, setup, soup};
use crate::engine::*;

#[test]
fn a_sleeping_board_jumps_to_any_generation() {
    let blinker = Cells::from_coordinates([(-1, 0), (0, 0), (1, 0)]);
    let mut engine = EngineKind::Tiles.start(&blinker, &setup(&Rule::LIFE, Topology::PLANE)).unwrap();
    assert_eq!(cells_of(&run(engine.as_mut(), u64::MAX, 1000)), [(0, -1), (0, 0), (0, 1)].into());
}

/// Makes ships that head every way from a few starting points, so that many collide long after leaving the tiles.
fn traffic(ships: &[(usize, u8, i64, i64)]) -> Cells {
    const SHIPS: [&str; 3] = ["bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "b2o$2o$bo!"];
    ships.iter().fold(Cells::default(), |all, &(kind, turn, x, y)| {
        let ship = crate::format::read(SHIPS[kind].as_bytes()).unwrap().document.moment.cells;
        let turn = Transform::ALL[usize::from(turn % 8)];
        all.union(&ship.transformed(turn).translated(&x.into(), &y.into()))
    })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn ships_that_left_the_tiles_still_collide(
        ships in prop::collection::vec((0usize..3, 0u8..8, -3i64..4, -3i64..4, -5i64..6), 2..14),
        spacing in 30i64..900,
        lengths in prop::collection::vec(0u64..4000, 3),
    ) {
        let ships: Vec<_> = ships.iter().map(|&(kind, turn, x, y, aside)| (kind, turn, x * spacing + aside, y * spacing)).collect();
        check(EngineKind::HashLife, &[EngineKind::Tiles], &traffic(&ships), setup(&Rule::LIFE, Topology::PLANE), &lengths, 100_000);
    }

    #[test]
    fn ships_fly_in_other_rules(rule in prop::sample::select(vec!["B3/S2-i34q", "B36/S125", "B0123478/S01234678", "B013468/S02", "B368/S245"]), seed: u64, odd: bool, lengths in prop::collection::vec(0u64..3000, 2)) {
        let setup = Setup { odd, ..setup(&rule.parse().unwrap(), Topology::PLANE) };
        check(EngineKind::HashLife, &[EngineKind::Tiles], &soup(Topology::PLANE, seed), setup, &lengths, 100_000);
    }
}

#[test]
fn a_ship_is_put_back_when_the_tiles_grow_into_its_way() {
    // The glider has long been flying when the acorn's debris spreads across its path.
    let acorn = crate::format::read(b"bo$3bo$2o2b3o!").unwrap().document.moment.cells;
    for x in (-260..260).step_by(13) {
        let start = traffic(&[(0, 0, x - 600, -600)]).union(&acorn);
        check(
            EngineKind::HashLife,
            &[EngineKind::Tiles],
            &start,
            setup(&Rule::LIFE, Topology::PLANE),
            &[4001],
            100_000,
        );
    }
}

#[test]
fn escaped_gliders_hold_no_tiles() {
    let start = traffic(&[(0, 0, 0, 0), (0, 2, -50, 0), (0, 4, 0, -50)]);
    let mut engine = EngineKind::Tiles.start(&start, &setup(&Rule::LIFE, Topology::PLANE)).unwrap();
    let empty = EngineKind::Tiles.start(&Cells::default(), &setup(&Rule::LIFE, Topology::PLANE)).unwrap();
    assert_eq!(run(engine.as_mut(), 100_001, u64::MAX).population(), 15u8.into());
    assert_eq!(engine.memory(), empty.memory());
}

#[test]
fn ships_that_are_all_that_moves_jump_to_any_generation() {
    let start = traffic(&[(0, 0, 0, 0), (1, 0, -50, 0)]).union(&Cells::from_coordinates([
        (0, -40),
        (1, -40),
        (2, -40),
    ]));
    let torus = crate::engine::tests::grid("Tw,h", 2_000_000_000, 1_000_000);
    for (topology, generations) in [(Topology::PLANE, (1 << 50) + 3), (torus, 5_000_001)] {
        let [found, expected] = [EngineKind::Tiles, EngineKind::HashLife].map(|kind| {
            run(kind.start(&start, &setup(&Rule::LIFE, topology)).unwrap().as_mut(), generations, 100_000)
        });
        assert!(found.is_same_as(&expected));
    }
}
