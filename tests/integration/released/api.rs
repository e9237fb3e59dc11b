//! A program that uses every exported item, with its exact type and its traits. Most of the test is that it compiles.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;

use gol::{
    BigInt, BigUint, Board, Bounds, Edge, Error, ErrorKind, Game, GameBuilder, Identification, Kind,
    ObjectCount, Result, Rule,
};
use serde::Serialize;

/// Compiles only if the type has these traits, and all those that the compiler grants by itself.
macro_rules! has {
    ($($type:ty: [$($bounds:tt)*];)*) => {$(
        const _: fn() = || {
            fn check<T: $($bounds)* + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
            check::<$type>();
        };
    )*};
}

has! {
    Board: [Clone + Debug + Display];
    Bounds: [Clone + Debug + Eq];
    Edge: [Copy + Debug + Eq];
    Error: [Clone + Eq + std::error::Error];
    ErrorKind: [Copy + Debug + Eq];
    Game: [Debug + Display + FromStr<Err = Error>];
    GameBuilder: [Clone + Debug + Default];
    Identification: [Clone + Debug + Default + Display + PartialEq + Serialize];
    Kind: [Copy + Debug + Default + Eq + Serialize];
    ObjectCount: [Clone + Debug + Eq + Serialize];
    Rule: [Clone + Debug + Default + Display + Eq + FromStr<Err = Error> + Hash];
}

const LIFE: Rule = Rule::LIFE;

#[test]
fn a_game_is_built_played_and_read() -> Result<()> {
    let builder: GameBuilder = Game::builder().generations(4u64).size(8u32).edge(Edge::Dead).rule(LIFE);
    let mut game: Game = builder.memory(1usize << 24).threads(1usize).pattern("glider").build()?;
    let boards: Vec<Board> = game.generations().collect::<Result<_>>()?;
    assert_eq!(boards.len(), 5);
    () = game.run()?;
    () = game.step()?;
    () = game.advance(1u64)?;
    () = game.advance_to(7u8)?;
    () = game.advance_to(BigUint::from(8u8))?;
    () = game.set(-4i64, -4i64, true)?;

    let read: (BigUint, BigUint, Rule, bool, &[String]) =
        (game.generation(), game.population(), game.rule(), game.get(-4i64, -4i64), game.warnings());
    assert_eq!(read, (8u8.into(), 6u8.into(), Rule::default(), true, &[][..]));
    let Some(Bounds { x, y, width, height, .. }) = game.bounds() else { panic!("no bounds") };
    let corner_and_size: ([BigInt; 2], [BigUint; 2]) = ([x, y], [width, height]);
    assert_eq!(corner_and_size, ([(-4).into(), (-4).into()], [8u8.into(), 8u8.into()]));

    let board: Board = game.board();
    let read: (BigUint, BigUint, Option<Bounds>, bool) =
        (board.generation(), board.population(), board.bounds(), board.get(-4i64, -4i64));
    assert_eq!(read, (game.generation(), game.population(), game.bounds(), true));
    assert_eq!(board.to_string(), game.to_string());
    // The cells outlive their board, and can go to another thread.
    let cells: Box<dyn Iterator<Item = (i64, i64)> + Send + Sync> = Box::new(board.cells()?);
    drop(board);
    assert_eq!(cells.collect::<Vec<_>>(), [(-4, -4), (2, 1), (3, 2), (1, 3), (2, 3), (3, 3)]);
    let _: Box<dyn Iterator<Item = Result<Board>> + Send + Sync + '_> = Box::new(game.generations());
    Ok(())
}

#[test]
fn each_kind_of_start_lies_where_it_did() -> Result<()> {
    let plane = || GameBuilder::default().edge(Edge::Infinite);
    let placed = "#CXRLE Pos=50,60\nx = 3, y = 1\n3o!";
    for (builder, corner) in [
        (Game::builder(), (-1, -1)),
        (plane().pattern(String::from("acorn")), (-3, -1)),
        (plane().pattern("xq4_153"), (-1, -1)),
        (plane().pattern("soup:demo1"), (-8, -8)),
        (plane().text("3o!"), (0, 0)),
        (plane().text(String::from("3o!")).size(9), (-1, 0)),
        (plane().text(placed), (50, 60)),
        (plane().text(placed).size(9), (-1, 0)),
        (plane().cells(vec![(50i64, 60i64)]).size(9), (50, 60)),
        (Game::builder().text(placed).dimensions(200u32, 200u32).edge(Edge::Wrap), (50, 60)),
        (Game::builder().text(placed).edge(Edge::Wrap), (-1, 0)),
        (Game::builder().dimensions(7, 4).random(100.0f64, 1u64), (-3, -2)),
    ] {
        let bounds = builder.clone().build()?.bounds().unwrap();
        assert_eq!((bounds.x, bounds.y), (corner.0.into(), corner.1.into()), "{builder:?}");
    }
    Ok(())
}

#[test]
fn a_game_goes_through_text_and_files() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path: PathBuf = folder.path().join("a.rle");
    let game = Game::from_str("x = 3, y = 1, rule = HighLife\n3o!")?;
    let (rle, warnings): (String, Vec<String>) = (game.to_rle()?, game.save(&path)?);
    assert!(warnings.is_empty() && rle.ends_with("rule = B36/S23\n3o!\n"), "{rle}");
    assert_eq!(Game::load(path.to_str().unwrap())?.to_rle()?, rle);
    assert_eq!(Game::builder().file(path).build()?.rule(), "23/36".parse()?);
    Ok(())
}

#[test]
fn an_identification_has_its_fields() -> Result<()> {
    let game: Game = "bo$2bo$3o!".parse()?;
    let found: Identification = game.identify()?;
    assert_eq!(found, game.identify_within(1000u64)?);
    let verdict: (Kind, bool) = (found.kind, found.proved);
    assert_eq!(verdict, (Kind::Spaceship, true));
    let motion: ([Option<u64>; 2], Option<(i64, i64)>) = ([found.period, found.growth], found.displacement);
    assert_eq!(motion, ([Some(4), None], Some((1, 1))));
    let words: [Option<String>; 3] = [found.velocity, found.apgcode, found.name];
    assert_eq!(words, ["c/4 diagonal", "xq4_153", "glider"].map(|word| Some(word.into())));
    let counts: [Option<BigUint>; 5] =
        [found.settles_at, found.population, found.peak_population, found.peak_at, found.observed_until];
    assert_eq!(counts, [None, Some(5u8), Some(5), Some(0), None].map(|count| count.map(BigUint::from)));
    let [emits, mut objects]: [Vec<ObjectCount>; 2] = [found.emits, found.objects];
    let ObjectCount { apgcode, name, count, .. } = objects.remove(0);
    let object: (String, Option<String>, u64) = (apgcode, name, count);
    assert_eq!((emits, object), (vec![], ("xq4_153".into(), Some("glider".into()), 1)));

    use Kind::{Dies, Grows, Gun, Oscillator, Settles, Spaceship, StillLife, Unknown};
    assert_eq!(
        serde_json::json!([StillLife, Oscillator, Spaceship, Gun, Dies, Settles, Grows, Unknown]),
        serde_json::json!([
            "still-life",
            "oscillator",
            "spaceship",
            "gun",
            "dies",
            "settles",
            "grows",
            "unknown"
        ])
    );
    assert_eq!(Kind::default(), Unknown);
    Ok(())
}

#[test]
fn an_error_has_its_kind_and_its_line() {
    let facts = |outcome: Result<Game, Error>| -> (ErrorKind, Option<usize>) {
        outcome.map_err(|error| (error.kind(), error.line())).unwrap_err()
    };
    assert_eq!(facts("x = 1, y = 1\n3".parse()), (ErrorKind::Invalid, Some(2)));
    assert_eq!(facts("PK\x03\x04".parse()), (ErrorKind::Unsupported, None));
    assert_eq!(facts(Game::builder().size(1 << 30).random(50.0, 1).build()), (ErrorKind::Limit, None));
    assert_eq!(facts(Game::load("no/such/file")), (ErrorKind::Io, None));
}

#[test]
fn the_names_of_the_built_in_patterns_stay() {
    const RELEASED: &str = "block beehive loaf boat ship tub pond barge mango snake eater blinker toad beacon \
        clock pulsar mold octagon-2 unix figure-eight koks-galaxy tumbler pentadecathlon queen-bee-shuttle \
        twin-bees-shuttle glider lwss mwss hwss loafer copperhead weekender canada-goose schick-engine \
        gosper-gun simkin-gun puffer-1 puffer-2 blinker-puffer space-rake block-layer r-pentomino acorn diehard \
        century herschel b-heptomino pi-heptomino rabbits lidka";
    let names: Box<dyn Iterator<Item = &'static str> + Send + Sync> = Box::new(gol::pattern_names());
    let names: Vec<_> = names.collect();
    RELEASED.split(' ').for_each(|name| assert!(names.contains(&name), "{name}"));
}

/// The big integers are those of this version of `num-bigint`, so its traits apply to them.
const _: fn(BigInt, BigUint) -> (num_bigint::BigInt, num_bigint::BigUint) = |a, b| (a, b);

#[cfg(feature = "cli")]
const _: fn() -> std::process::ExitCode = gol::cli_main;
