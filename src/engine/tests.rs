//! Tests of every engine against the naive one on rules of two states, and the helpers that other tests share.

use proptest::prelude::*;

use super::*;
use crate::cells::Rect;
use crate::cells::tests::seeded;
use crate::moment::Moment;

pub fn setup(rule: &Rule, topology: Topology) -> Setup {
    Setup {
        rule: rule.clone(),
        topology,
        odd: false,
        threads: 1,
        memory: 1 << 30,
        vectors: Vectors::default(),
    }
}

/// Makes Life, any B/S or Hensel rule with or without B0, and any table at all.
pub fn rules() -> impl Strategy<Value = Rule> {
    bit_rules().prop_map(Rule::from_bits)
}

pub fn bit_rules() -> impl Strategy<Value = BitRule> {
    let totalistic = (0u16..512, 0u16..512).prop_map(|(birth, survival)| {
        BitRule::from_fn(|cells| {
            [birth, survival][usize::from(cells >> 4 & 1)] >> (cells & !16).count_ones() & 1 == 1
        })
    });
    let table = any::<[u64; 8]>()
        .prop_map(|bits| BitRule::from_fn(|cells| bits[usize::from(cells / 64)] >> (cells % 64) & 1 == 1));
    // Each neighbourhood goes by the first of its turns and mirror images.
    let isotropic = any::<[u64; 8]>().prop_map(|bits| {
        BitRule::from_fn(|cells| {
            let first = BitRule::orientations(cells).into_iter().min().unwrap();
            bits[usize::from(first / 64)] >> (first % 64) & 1 == 1
        })
    });
    prop_oneof![Just(BitRule::LIFE), totalistic, isotropic, table]
}

pub const GRIDS: [&str; 16] = [
    "Tw,h", "Pw,h", "Tw+2,h", "Tw,h-1", "Tw-37,h", "Tw,h+70", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h",
    "Sh", "T0,h", "Tw,0", "P0,h", "Pw,0",
];

pub fn grid(shape: &str, width: u32, height: u32) -> Topology {
    shape.replace('w', &width.to_string()).replace('h', &height.to_string()).parse().unwrap()
}

pub fn topologies() -> impl Strategy<Value = Topology> {
    let narrow = || prop::sample::select(vec![1u32, 2, 3, 5, 30, 31, 32, 33, 63, 64, 65]);
    let wide = prop::sample::select(vec![503u32, 505, 510, 511, 512, 513, 1000, 1024, 1536, 2048]);
    let sizes = prop_oneof![3 => (narrow(), narrow()), 2 => (wide, 1u32..5), 1 => (1u32..9, 127u32..300)];
    let shapes = prop_oneof![1 => Just("Tw,h"), 7 => prop::sample::select(&GRIDS)];
    (shapes, sizes).prop_map(|(shape, (w, h))| grid(shape, w, if shape == "Sh" { h.min(40) } else { h }))
}

/// Makes patches of soup in some of the corners and along some of the edges, as the bits of the seed have it.
pub fn patches_at_the_edges(topology: Topology, seed: u64) -> Cells {
    let board = topology.area(Rect::centred(300u32, 300u32));
    let [width, height] = [&board.width, &board.height].map(|side| side.to_u64().unwrap());
    (0..9).filter(|i| seed >> i & 1 == 1).fold(Cells::default(), |all, i| {
        let at = |end: u64, side: u64| [0, (seed >> (9 + i)) % side, side - 1][end as usize];
        let patch = Rect::new(&board.x + at(i % 3, width) - 7, &board.y + at(i / 3, height) - 7, 15u8, 15u8);
        all.union(&Cells::random(&patch, 40.0, seed.wrapping_add(i)).unwrap().cropped(&board))
    })
}

pub fn soup(topology: Topology, seed: u64) -> Cells {
    let endless = if topology.is_plane() { 1 + seed as u32 % 70 } else { 5 };
    let area = Rect::centred(topology.width().unwrap_or(endless), topology.height().unwrap_or(endless));
    Cells::random(&area, 37.5, seed).unwrap()
}

pub fn run(engine: &mut dyn Engine, generations: u64, slice: u64) -> Cells {
    let mut remaining = BigUint::from(generations);
    while remaining != BigUint::ZERO {
        engine.advance(&mut remaining, &mut Fuel::nanos(slice), None).unwrap();
    }
    let cells = engine.snapshot();
    let counts = [cells.population(), cells.in_odd_states().population()];
    assert!(counts.contains(&engine.population()));
    cells
}

/// Returns the population of each of the next generations.
pub fn record(engine: &mut dyn Engine, generations: u64, slice: u64) -> Vec<u64> {
    let (mut remaining, mut populations) = (BigUint::from(generations), Vec::new());
    while remaining != BigUint::ZERO {
        engine.advance(&mut remaining, &mut Fuel::nanos(slice), Some(&mut populations)).unwrap();
    }
    populations
}

/// Advances by each of the `lengths` in turn, on each engine and each instruction set, and compares the results with
/// those of `oracle`. Every second length is counted generation by generation.
pub fn check(
    oracle: EngineKind,
    kinds: &[EngineKind],
    start: &Cells,
    setup: Setup,
    lengths: &[u64],
    slice: u64,
) {
    let mut oracle = oracle.start(start, &Setup { threads: 1, ..setup.clone() }).unwrap();
    let take = |engine: &mut dyn Engine, index: usize, slice: u64| match index % 2 {
        0 => (Vec::new(), run(engine, lengths[index], slice)),
        _ => (record(engine, lengths[index], slice), run(engine, 0, slice)),
    };
    let expected: Vec<_> = (0..lengths.len()).map(|index| take(oracle.as_mut(), index, u64::MAX)).collect();
    for (kind, vectors) in
        kinds.iter().flat_map(|kind| Vectors::available().into_iter().map(move |vectors| (kind, vectors)))
    {
        let mut engine = kind.start(start, &Setup { vectors, ..setup.clone() }).unwrap();
        for (index, (populations, cells)) in expected.iter().enumerate() {
            let found = take(engine.as_mut(), index, slice);
            let totals = Moment { rule: setup.rule.clone(), ..cells.clone().into() }.totals();
            assert_eq!(engine.population(), totals.population, "{kind}");
            assert!(engine.totals().is_none_or(|found| found == totals), "{kind}");
            assert!(
                found.0 == *populations && found.1.is_same_as(cells),
                "{kind} on {} in {}{}",
                vectors.name(),
                setup.rule,
                setup.topology
            );
        }
    }
}

pub fn lengths() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0u64..22, 1..4)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_match_naive_on_every_grid(rule in rules(), topology in topologies(), seed: u64, odd: bool, lengths in lengths(), slice in 1u64..50_000) {
        let setup = Setup { odd, ..setup(&rule, topology) };
        check(EngineKind::Naive, &EngineKind::ALL[1..], &soup(topology, seed), setup, &lengths, slice);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn patches_cross_every_edge_and_corner_of_large_boards(
        rule in prop_oneof![2 => Just(Rule::LIFE), 1 => rules()],
        shape in prop::sample::select(&GRIDS),
        size in prop_oneof![(90u32..400, 90u32..400), (1u32 << 20..=2_000_000_000, 1u32 << 20..=2_000_000_000)],
        seed: u64,
        odd: bool,
        lengths in prop::collection::vec(0u64..70, 3),
    ) {
        let setup = Setup { odd, ..setup(&rule, grid(shape, size.0, size.1)) };
        let lengths: Vec<u64> = lengths.iter().map(|length| if rule == Rule::LIFE { *length } else { length / 8 }).collect();
        let kinds = &EngineKind::ALL[if size.0 < 400 { 1 } else { 2 }..];
        check(EngineKind::Naive, kinds, &patches_at_the_edges(setup.topology, seed), setup, &lengths, 200_000);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_match_naive_on_the_plane(rule in rules(), seed: u64, odd: bool, lengths in lengths(), slice in 1u64..3000) {
        let setup = Setup { odd, ..setup(&rule, Topology::PLANE) };
        check(EngineKind::Naive, &EngineKind::ALL[1..], &soup(Topology::PLANE, seed), setup, &lengths, slice);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    /// The runs are long enough for tiles to sleep and be dropped, for ships to leave the tiles and return, and for
    /// steps to outgrow the board.
    #[test]
    fn long_runs_match_dense_on_every_grid(
        shape in prop::sample::select(&GRIDS),
        size in prop_oneof![(4u32..70, 4u32..70), (200u32..1500, 200u32..1500), (Just(256), Just(96))],
        seed: u64,
        lengths in (2000u64..9000, 0u64..300, 0u64..2000),
    ) {
        let setup = setup(&Rule::LIFE, grid(shape, size.0, size.1));
        let start = patches_at_the_edges(setup.topology, seed);
        let wraps = setup.topology.wrap_shifts().is_some();
        let kinds = &EngineKind::ALL[2..if wraps { 4 } else { 3 }];
        check(EngineKind::Dense, kinds, &start, setup, &<[u64; 3]>::from(lengths), 3_000_000);
    }
}

/// The first board is one strip that closes into a ring. The second is too large for the caches.
#[test]
fn dense_boards_of_special_sizes_match_tiles() {
    for (width, height) in [(96, 128), (16_400, 4100)] {
        let setup = setup(&Rule::LIFE, grid("Tw,h", width, height));
        check(
            EngineKind::Tiles,
            &[EngineKind::Dense],
            &patches_at_the_edges(setup.topology, 511),
            setup,
            &[37],
            u64::MAX,
        );
    }
}

#[test]
fn long_runs_survive_sleeping_tidying_and_regrowing() {
    let r_pentomino = Cells::from_coordinates([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
    check(
        EngineKind::Naive,
        &EngineKind::ALL[1..],
        &r_pentomino,
        setup(&Rule::LIFE, Topology::PLANE),
        &[301, 502],
        5000,
    );
    check(
        EngineKind::Naive,
        &[EngineKind::Tiles, EngineKind::HashLife],
        &r_pentomino,
        setup(&Rule::LIFE, Topology::PLANE),
        &[9001],
        5000,
    );
}

#[test]
fn threads_change_nothing() {
    let plane = Setup { threads: 3, ..setup(&Rule::LIFE, Topology::PLANE) };
    let soup = Cells::random(&Rect::centred(2600u32, 2500u32), 50.0, 1).unwrap();
    check(EngineKind::Dense, &[EngineKind::Tiles], &soup, plane.clone(), &[9, 6], u64::MAX);
    let settling = Cells::random(&Rect::centred(700u32, 700u32), 50.0, 1).unwrap();
    check(EngineKind::Dense, &[EngineKind::Tiles], &settling, plane.clone(), &[2001], u64::MAX);
    let torus = Setup { topology: Topology::torus(2600, 2500), ..plane };
    check(EngineKind::Dense, &[EngineKind::Dense, EngineKind::Tiles], &soup, torus, &[19, 18], u64::MAX);
}

#[test]
fn boards_of_many_strips_match_naive() {
    for suffix in ["T2048,2560", "T2014,2560", "T2034,2560", "P2000,2560", "K2000*,2560"] {
        let topology = suffix.parse::<Topology>().unwrap();
        let (left, top) = (topology.left(), topology.top());
        let (width, height) = (topology.width().unwrap(), topology.height().unwrap());
        // The patches lie on both sides of every edge, and of the seam between the middle strips.
        let patches = [0, i64::from(height) / 2 - 10, i64::from(height) - 20]
            .into_iter()
            .flat_map(|y| [(0, y), (i64::from(width) - 20, y)]);
        let start = patches.zip(0..).fold(Cells::default(), |all, ((x, y), seed)| {
            let patch = Cells::random(&Rect::centred(20u32, 20u32), 40.0, seed).unwrap();
            all.union(&patch.translated(&(left + x + 10).into(), &(top + y + 10).into()))
        });
        let setup = Setup { threads: 2, ..setup(&Rule::LIFE, topology) };
        check(EngineKind::Naive, &[EngineKind::Dense], &start, setup, &[37], u64::MAX);
    }
}

#[test]
fn an_engine_starts_just_the_rules_that_suit_it() {
    for (rule, range) in
        [("Life", 1), ("LifeHistory", 1), ("R1,C0,M0,S2..3,B3..3,NM", 1), ("R2,C0,M0,S2..3,B3..3,NM", 2)]
    {
        let (cells, setup) =
            (Cells::from_coordinates([(0, 0)]), setup(&rule.parse().unwrap(), Topology::PLANE));
        for kind in EngineKind::ALL {
            let is_served = kind != EngineKind::HashLife || range == 1;
            assert_eq!(kind.suits(&cells, &setup), is_served, "{kind} in {rule}");
            assert_eq!(
                kind.start(&cells, &setup).ok().map(|engine| engine.kind()),
                is_served.then_some(kind)
            );
        }
    }
}

#[test]
fn what_cannot_fit_is_refused_before_it_is_unpacked() {
    let huge = crate::cells::tests::self_repeating(30);
    for kind in [EngineKind::Naive, EngineKind::Dense, EngineKind::Tiles] {
        let error = kind.start(&huge, &setup(&Rule::LIFE, Topology::PLANE)).err().unwrap();
        assert_eq!(error.kind(), crate::ErrorKind::Limit, "{error}");
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "a release build does not check")]
#[should_panic(expected = "the cells outside")]
fn the_invariants_are_checked_in_tests() {
    let _ = EngineKind::Naive
        .start(&Cells::from_coordinates([(9, 9)]), &setup(&Rule::LIFE, Topology::torus(4, 4)));
}
