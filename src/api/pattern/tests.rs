//! Tests of the operations on patterns, many of them against the same operations on plain maps of cells.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;

use crate::cells::tests::seeded;
use crate::{
    BigInt, BigUint, Bounds, Edge, ErrorKind, Game, Grid, Matching, Pattern, Resources, Rule, Transform,
};

type Position = (i64, i64);
/// The state of each cell that is not in state 0.
type StateMap = BTreeMap<Position, u8>;

/// Random cells, from which a pattern is built.
#[derive(Debug)]
struct ScatteredCells {
    states: StateMap,
    /// How far the pattern's tree is shifted from the origin. The cells lie in the same places whatever it is.
    tree_offset: Position,
}

fn named(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn at(text: &str, x: i64, y: i64) -> Pattern {
    named(text).shift(x, y).unwrap()
}

fn joined(parts: &[Pattern]) -> Pattern {
    parts.iter().fold(Pattern::default(), |all, part| all.union(part).unwrap())
}

fn states_of(pattern: &Pattern) -> StateMap {
    pattern.states().unwrap().into_iter().map(|(x, y, state)| ((x, y), state)).collect()
}

/// Builds a pattern whose tree is not aligned with the origin.
fn built(ScatteredCells { states, tree_offset: (dx, dy) }: &ScatteredCells) -> Pattern {
    let cells = states.iter().map(|(&(x, y), &state)| (x - dx, y - dy, state));
    Pattern::from_states(cells, "345/2/6".parse().unwrap()).unwrap().shift(*dx, *dy).unwrap()
}

/// Generates fewer than `most` cells within `reach` of the origin, in two states or in many.
fn scattered(reach: i64, most: usize) -> impl Strategy<Value = ScatteredCells> {
    let states =
        move |last: u8| prop::collection::btree_map((-reach..reach, -reach..reach), 1..=last, 0..most);
    (prop_oneof![states(1), states(5)], (-70i64..70, -70i64..70))
        .prop_map(|(states, tree_offset)| ScatteredCells { states, tree_offset })
}

fn turned(transform: Transform, (x, y): Position) -> Position {
    [(x, y), (-y, x), (-x, -y), (y, -x), (-x, y), (x, -y), (y, x), (-y, -x)]
        [Transform::ALL.iter().position(|known| *known == transform).unwrap()]
}

fn mapped(states: &StateMap, map: impl Fn(Position) -> Position) -> StateMap {
    states.iter().map(|(&cell, &state)| (map(cell), state)).collect()
}

fn kept(states: &StateMap, keeps: impl Fn(&Position) -> bool) -> StateMap {
    states.iter().filter(|(cell, _)| keeps(cell)).map(|(&cell, &state)| (cell, state)).collect()
}

fn corner(states: &StateMap) -> Position {
    (states.keys().map(|cell| cell.0).min().unwrap(), states.keys().map(|cell| cell.1).min().unwrap())
}

/// Finds the moves that make `shape` stand alone in `field`, by trying each.
fn moves_to_matches(field: &StateMap, shape: &StateMap) -> Vec<Position> {
    let first = *shape.keys().next().unwrap();
    let is_match = |&(dx, dy): &Position| {
        let near = shape.keys().flat_map(|(x, y)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1)));
        near.into_iter().all(|(x, y)| field.get(&(x + dx, y + dy)) == shape.get(&(x, y)))
    };
    field.keys().map(|(x, y)| (x - first.0, y - first.1)).filter(is_match).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_algebra_is_that_of_sets(a in scattered(25, 400), b in scattered(25, 400)) {
        let (first, second) = (built(&a), built(&b));
        let only_a = kept(&a.states, |cell| !b.states.contains_key(cell));
        let only_b = kept(&b.states, |cell| !a.states.contains_key(cell));
        let all = |a: &StateMap, b: &StateMap| a.clone().into_iter().chain(b.clone()).collect::<StateMap>();
        prop_assert_eq!(states_of(&first.union(&second)?), all(&a.states, &b.states));
        prop_assert_eq!(states_of(&first.intersection(&second)?), kept(&a.states, |cell| b.states.contains_key(cell)));
        prop_assert_eq!(&states_of(&first.difference(&second)?), &only_a);
        prop_assert_eq!(states_of(&first.exclusive_or(&second)?), all(&only_a, &only_b));
        let comparison = first.compare(&second);
        prop_assert_eq!(states_of(&comparison.only_in_second), only_b);
        let is_shared = |cell: &Position| b.states.get(cell) == a.states.get(cell);
        prop_assert_eq!(states_of(&comparison.in_both), kept(&a.states, is_shared));
        let is_changed = |cell: &Position| b.states.get(cell).is_some_and(|state| *state != a.states[cell]);
        prop_assert_eq!(states_of(&comparison.in_other_states), kept(&a.states, is_changed));
        prop_assert_eq!(first == second, a.states == b.states);
        let (again, hasher) = (built(&ScatteredCells { states: a.states, ..b }), RandomState::new());
        prop_assert_eq!((&again, hasher.hash_one(&again)), (&first, hasher.hash_one(&first)));
    }

    #[test]
    fn moving_and_cropping_are_those_of_sets(
        a in scattered(25, 300), x in -40i64..20, y in -40i64..20, w in 0u8..50, h in 0u8..50
    ) {
        let (pattern, area) = (built(&a), Bounds::new(x, y, w, h));
        prop_assert_eq!(states_of(&pattern.shift(x, y)?), mapped(&a.states, |cell| (cell.0 + x, cell.1 + y)));
        for transform in Transform::ALL {
            let expected = mapped(&a.states, |cell| turned(transform, cell));
            prop_assert_eq!(states_of(&pattern.transform(transform)?), expected);
        }
        let (columns, lines) = (x..x + i64::from(w), y..y + i64::from(h));
        let inside = kept(&a.states, |cell| columns.contains(&cell.0) && lines.contains(&cell.1));
        prop_assert_eq!(&states_of(&pattern.crop(&area)), &inside);
        let rows = Pattern::from_rows(&pattern.to_rows(&area)?, w.into(), pattern.rule())?;
        prop_assert_eq!(states_of(&rows.shift(x, y)?), inside);
        prop_assert!(pattern.cells::<i64>()?.is_sorted_by_key(|&(x, y)| (y, x)));
        prop_assert_eq!(&pattern.to_text()?.parse::<Pattern>()?, &pattern);
        let objects: Vec<_> = pattern.objects()?.iter().map(|it| it.with_rule(Rule::LIFE).unwrap()).collect();
        prop_assert_eq!(joined(&objects), pattern.with_rule(Rule::LIFE)?);
    }

    #[test]
    fn finding_and_replacing_are_those_of_sets(
        field in scattered(20, 200), old in scattered(1, 3), new in scattered(3, 9)
    ) {
        prop_assume!(!old.states.is_empty());
        let (pattern, sought, matching) = (built(&field), built(&old), Matching::EXACT.any_orientation(true));
        let (mut expected, mut shapes) = (BTreeSet::new(), Vec::new());
        let (mut left, mut added) = (field.states.clone(), BTreeSet::new());
        for transform in Transform::ALL {
            let shape = mapped(&old.states, |cell| turned(transform, cell));
            let (x, y) = corner(&shape);
            let plain = mapped(&shape, |cell| (cell.0 - x, cell.1 - y));
            for (dx, dy) in moves_to_matches(&field.states, &shape).into_iter().filter(|_| !shapes.contains(&plain)) {
                expected.insert((BigInt::from(x + dx), BigInt::from(y + dy), transform.to_string()));
                left.retain(|cell, _| !shape.contains_key(&(cell.0 - dx, cell.1 - dy)));
                let turned_cells = new.states.keys().map(|&cell| turned(transform, cell));
                added.extend(turned_cells.map(|cell| (cell.0 + dx, cell.1 + dy)));
            }
            shapes.push(plain);
        }
        let found = pattern.find(&sought, matching)?;
        prop_assert_eq!(pattern.count(&sought, matching)?, BigUint::from(expected.len()));
        let found = found.into_iter().map(|it| (it.x, it.y, it.transform.to_string()));
        prop_assert_eq!(found.collect::<BTreeSet<_>>(), expected);
        let replaced = pattern.replace(&sought, &built(&new), matching)?;
        let cells: BTreeSet<Position> = replaced.cells()?.into_iter().collect();
        prop_assert_eq!(cells, left.into_keys().chain(added).collect());
    }

    #[test]
    fn a_torus_is_the_same_everywhere(
        seed in 0u64..1000, w in 17u32..40, h in 17u32..40, dx in -99i64..99, dy in -99i64..99, turn in 0usize..8
    ) {
        let soup = Pattern::random(w, h, 35.0, seed, Rule::LIFE)?.with_grid(Grid::new(w, h, Edge::Wrap)?)?;
        let moved = |pattern: &Pattern| pattern.shift(dx, dy)?.transform(Transform::ALL[turn]);
        let (ash, block) = (soup.advance(400u16)?, named("block"));
        prop_assert_eq!(&moved(&soup)?.advance(400u16)?, &moved(&ash)?);
        let removed = |ash: &Pattern| ash.replace(&block, &Pattern::default(), Matching::EXACT);
        prop_assert_eq!(removed(&moved(&ash)?)?, moved(&removed(&ash)?)?);
        let objects = ash.objects()?;
        prop_assert_eq!(objects.iter().map(Pattern::population).sum::<BigUint>(), ash.population());
        prop_assert_eq!(joined(&objects).cells::<i64>()?, ash.cells()?);
    }
}

#[test]
fn a_turned_pattern_behaves_alike_or_gets_a_warning_or_an_error() {
    let boards =
        ["P9,8", "T9,0", "T10+2,8", "T9,8-3", "K10*,7", "K9,7*", "K10*+1,8", "K9,8*+1", "C9,8", "S9"];
    let rules = ["B3/S2-i34q", "345/2/4", "B2/S34H", "B2/S34HHistory", "WireWorld", "JvN29"];
    let ranges = ["R2,C2,M1,S5..9,B6..8,NM", "R2,C2,S4-7,B5-6,NH"];
    let (mut warned, mut refused) = (BTreeMap::new(), BTreeMap::new());
    for name in boards
        .map(|board| format!("B36/S235:{board}"))
        .into_iter()
        .chain(rules.into_iter().chain(ranges).map(String::from))
    {
        let blank = Pattern::default().with_rule_named(&name).unwrap();
        let soup = Pattern::random(7, 7, 50.0, 2, blank.rule()).unwrap().with_grid(blank.grid()).unwrap();
        for transform in Transform::ALL {
            match soup.transform(transform) {
                Err(_) => *refused.entry(name.clone()).or_insert(0) += 1,
                Ok(turned) if !turned.warnings().is_empty() => *warned.entry(name.clone()).or_insert(0) += 1,
                Ok(turned) => assert_eq!(
                    turned.advance(20u8).unwrap(),
                    soup.advance(20u8).unwrap().transform(transform).unwrap(),
                    "{transform} in {name}"
                ),
            }
        }
    }
    assert_eq!(
        format!("{refused:?}"),
        r#"{"B36/S235:K10*+1,8": 4, "B36/S235:K9,8*+1": 4, "B36/S235:S9": 4}"#
    );
    let expected = [("B2/S34H", 4), ("B2/S34HHistory", 4), ("JvN29", 7), (ranges[1], 4)];
    assert_eq!(warned, expected.map(|(name, turns)| (name.to_owned(), turns)).into());
}

#[test]
fn an_eater_stops_the_gun_only_from_the_right_place() {
    for (x, expected) in [(33, [49u8, 49]), (32, [81, 131])] {
        let both = named("gosper-gun").union(&at("eater", x, 19)).unwrap();
        assert_eq!([300u16, 600].map(|n| both.advance(n).unwrap().population()), expected.map(BigUint::from));
    }
}

#[test]
fn a_huge_pattern_is_never_listed() {
    let (gun, glider, far) = (named("gosper-gun"), named("glider"), BigUint::from(10u8).pow(21));
    let stream = gun.advance(far.clone()).unwrap();
    let gliders = stream.count(&glider, Matching::ANY).unwrap();
    let rest = stream.replace(&glider, &Pattern::default(), Matching::ANY).unwrap();
    assert_eq!(rest.population() + &gliders * 5u8, stream.population());
    assert_eq!(rest, stream.crop(&rest.bounds().unwrap()));
    assert!(rest.population() < 60u8.into());
    let blocks = stream.replace(&glider, &named("block"), Matching::ANY).unwrap().difference(&rest).unwrap();
    assert_eq!(blocks.population(), &gliders * 4u8);

    let mirrored = stream.transform(Transform::FlipX).unwrap().shift(-7, 3).unwrap();
    let both = stream.union(&mirrored).unwrap();
    assert_eq!(both.exclusive_or(&stream).unwrap(), mirrored);
    assert_eq!(both.to_text().unwrap().parse::<Pattern>().unwrap(), both);
    assert_ne!(stream, gun.advance(far + 30u8).unwrap());
    for refusal in
        [stream.cells::<BigInt>().err(), stream.objects().err(), stream.find(&glider, Matching::ANY).err()]
    {
        assert_eq!(refusal.unwrap().kind(), ErrorKind::Limit);
    }
    assert_eq!(stream.to_rows(&stream.area()).unwrap_err().kind(), ErrorKind::Limit);
    assert!(glider.advance(BigUint::from(10u8).pow(301)).unwrap_err().to_string().contains("301 digits"));
}

#[test]
fn cells_may_lie_any_distance_apart_up_to_the_limit() {
    let far = |bits: u32| named("block").shift(BigInt::from(1) << bits, -1).unwrap();
    let pair = named("glider").union(&far(1000)).unwrap();
    assert_eq!(pair.objects().unwrap(), [far(1000), named("glider")]);
    assert_eq!(pair.find(&named("block"), Matching::EXACT).unwrap()[0].x, BigInt::from(1) << 1000);
    assert_eq!(Pattern::from_states(pair.states::<BigInt>().unwrap(), Rule::LIFE).unwrap(), pair);
    assert_eq!(pair.cells::<i64>().unwrap_err().kind(), ErrorKind::Limit);

    let opposite = far(1022).transform(Transform::FlipX).unwrap();
    assert_eq!(far(1022).union(&opposite).unwrap_err().kind(), ErrorKind::Limit);
    assert!(far(1022) != opposite && far(1022).intersection(&opposite).unwrap().is_empty());
    assert_eq!(pair.shift(BigInt::from(1) << 5000, 0).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn equality_goes_by_rule_and_cells_alone() {
    let block = named("block");
    assert_eq!(block, named("xs4_33").advance(7u8).unwrap().with_name("Mine"));
    assert_eq!(block, Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]));
    for other in [
        at("block", 1, 0),
        block.with_rule_named("HighLife").unwrap(),
        block.with_rule_named("Life:T9,9").unwrap(),
    ] {
        assert_ne!(block, other);
    }
}

#[test]
fn text_is_told_from_a_name() {
    for text in ["blinker", " Blinker\n", "3o!", "x = 3, y = 1\n3o!", "OOO", "***", "[[1,1,1]]"] {
        assert_eq!(named(text).cells::<i8>().unwrap(), [(0, 0), (1, 0), (2, 0)], "{text}");
    }
    assert_eq!(named("soup:demo0").population(), 131u8.into());
    assert_eq!(Pattern::parse_in("A2C!", "WireWorld").unwrap().state(2, 0), 3);
    for (text, advice) in
        [("glidr", "did you mean `glider`"), ("gun.rle", "names a file"), ("3q$2!", "line 1")]
    {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
    let lacking = Pattern::from_rows(&[0, 1, 1, 2], 2, Rule::LIFE).unwrap_err();
    assert_eq!(lacking.to_string(), "the cell at (1, 1) is in state 2, but B3/S23 has the states 0 to 1");
}

#[test]
fn only_like_patterns_are_combined() {
    let (glider, within) = (named("glider"), |rule| Pattern::parse_in("block", rule).unwrap());
    assert!(glider.union(&within("HighLife")).unwrap_err().to_string().contains("B3/S23 and B36/S23"));
    assert!(within("Life:T9,9").union(&within("Life:P9,9")).is_err());
    assert_eq!(glider.union(&within("LifeHistory")).unwrap().rule().to_string(), "LifeHistory");
    assert_eq!(glider.union(&within("Life:T9,9")).unwrap().grid().to_string(), ":T9,9");
    assert!(at("glider", 9, 9).union(&within("Life:T9,9")).is_err());
    assert!(within("Life:P9,9").shift(9, 0).is_err());

    let later = glider.advance(8u8).unwrap();
    assert_eq!(
        [&later, &glider].map(|it| later.union(it).unwrap().generation()),
        [8u8, 0].map(BigUint::from)
    );
    let odd = |generations: u8| within("B03/S23").advance(generations).unwrap();
    assert!(odd(1).union(&odd(2)).is_err());
    assert_eq!(odd(3).union(&odd(5)).unwrap().generation(), 1u8.into());
}

#[test]
fn a_match_says_how_to_make_its_copy() {
    let (ash, glider) = (named("acorn").advance(5206u16).unwrap(), named("glider"));
    let matches = ash.find(&glider, Matching::ANY).unwrap();
    assert_eq!(matches.len(), 13);
    let copy = |it: &crate::Match| {
        glider.advance(it.phase)?.transform(it.transform)?.move_to(it.x.clone(), it.y.clone())
    };
    let copies = joined(&matches.iter().map(|it| copy(it).unwrap()).collect::<Vec<_>>());
    assert_eq!(
        ash.difference(&copies).unwrap(),
        ash.replace(&glider, &Pattern::default(), Matching::ANY).unwrap()
    );
    let ahead = glider.advance(4u8).unwrap();
    assert_eq!(copies.replace(&glider, &ahead, Matching::ANY).unwrap(), copies.advance(4u8).unwrap());

    let with_trails = named("acorn").with_rule_named("LifeHistory").unwrap().advance(5206u16).unwrap();
    assert_eq!(with_trails.find(&glider, Matching::ANY).unwrap(), matches);
    assert!(ash.find(&named("diehard"), Matching::ANY).unwrap_err().to_string().contains("repeats"));
    assert!(ash.find(&Pattern::default(), Matching::EXACT).is_err());
}

#[test]
fn a_long_stream_is_split_into_its_ships() {
    let stream = named("gosper-gun").advance(150_000u32).unwrap();
    let objects = stream.objects().unwrap();
    assert_eq!(objects.iter().filter(|it| it.population() == 5u8.into()).count(), 5000);
}

#[test]
fn objects_are_those_that_identify_counts() {
    let ash = named("acorn").advance(5206u16).unwrap();
    let mut counts = BTreeMap::new();
    for object in ash.objects().unwrap() {
        *counts.entry(object.identify().unwrap().apgcode.unwrap()).or_insert(0) += 1;
    }
    assert_eq!(
        counts,
        ash.identify().unwrap().objects.into_iter().map(|it| (it.apgcode, it.count)).collect()
    );

    let parted = named("pentadecathlon");
    for phase in 0..15u8 {
        let parts = [
            parted.advance(phase).unwrap(),
            at("r-pentomino", 0, 60),
            at("block", 0, 90),
            at("block", 3, 90),
        ];
        assert_eq!(joined(&parts).objects().unwrap(), parts);
    }
    let stream = named("gosper-gun").advance(3000u16).unwrap();
    assert!(stream.objects().unwrap().iter().filter(|it| it.population() == 5u8.into()).count() >= 100);
    let on_seam = Pattern::parse_in("beehive", "Life:T20,12").unwrap().shift(10, 6).unwrap();
    assert_eq!(on_seam.objects().unwrap(), [on_seam]);
}

#[test]
fn a_run_gives_what_advancing_does() {
    let start = named("r-pentomino").advance(3u8).unwrap();
    for (generations, step) in [(0u8, 1u8), (50, 1), (50, 7), (3, 9)] {
        let expected: Vec<_> =
            (0..=generations).step_by(step.into()).map(|n| start.advance(n).unwrap()).collect();
        let run: Vec<_> = start.run(generations.into(), step.into()).unwrap().map(Result::unwrap).collect();
        let counts: Vec<_> =
            start.populations(generations.into(), step.into()).unwrap().map(Result::unwrap).collect();
        assert_eq!((&run, counts), (&expected, expected.iter().map(Pattern::population).collect()));
    }
    assert!(start.run(5u8.into(), 0u8.into()).is_err());
}

#[test]
fn a_game_converts_both_ways() {
    let mut game = Game::builder().pattern("acorn").dimensions(40, 25).build().unwrap();
    game.advance(50).unwrap();
    game.set(-20, -12, true).unwrap();
    let pattern = Pattern::from(&game);
    let mut again = Game::try_from(&pattern).unwrap();
    assert_eq!((again.to_rle(), pattern.to_string()), (game.to_rle(), game.to_string()));
    again.advance(50).unwrap();
    assert_eq!((again.pattern(), again.generation()), (pattern.advance(50u8).unwrap(), 100u8.into()));
}

#[test]
fn resources_hold_only_for_their_work() {
    let soup = Pattern::random(2000, 2000, 50.0, 1, Rule::LIFE).unwrap();
    let stopped = Resources::new().stop_when(|| true);
    let kinds = stopped.apply(|| {
        let searched = crate::Search::new("a", 1 << 40).run();
        [
            soup.advance(9u8).err(),
            soup.identify().err(),
            soup.count(&named("block"), Matching::ANY).err(),
            searched.err(),
        ]
    });
    assert_eq!(kinds.map(|error| error.unwrap().kind()), [ErrorKind::Stopped; 4]);
    let starved = Resources::new().memory(1 << 16).apply(|| soup.advance(9u8));
    assert_eq!(starved.unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(soup.advance(9u8), Resources::new().threads(1).apply(|| soup.advance(9u8)));
}

#[test]
fn every_loader_keeps_to_the_memory_in_force() {
    let folder = tempfile::tempdir().unwrap();
    let (soup, table) = (folder.path().join("soup.rle"), folder.path().join("Wide.rule"));
    Pattern::random(1024, 1024, 50.0, 1, Rule::LIFE).unwrap().save(&soup).unwrap();
    let rows = "1,0,0,0,0,2\n".repeat(10_000);
    let text = format!("@RULE Wide\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{rows}");
    std::fs::write(&table, text).unwrap();
    let failures = || [Pattern::load(&soup).err(), Game::load(&soup).err(), Rule::load(&table).err()];
    let starved = Resources::new().memory(1 << 16);
    assert_eq!(starved.apply(failures).map(|error| error.unwrap().kind()), [ErrorKind::Limit; 3]);
    assert_eq!(failures(), [None, None, None]);
    assert!(starved.apply(|| Game::builder().file(&soup).memory(1 << 26).build()).is_ok());
}

#[test]
fn a_distant_wall_changes_no_objects() {
    for cells in ["2A.2A$2A.2A!", "2A.2A6.F$2A.2A!"] {
        let bi_block: Pattern = format!("x = 12, y = 2, rule = LifeHistory\n{cells}").parse().unwrap();
        assert_eq!(bi_block.objects().unwrap().len(), 2, "{cells}");
    }
}
