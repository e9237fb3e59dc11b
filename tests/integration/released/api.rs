//! The names that `docs/library.md` gives. That page's examples run as doctests.

use gol::{BigUint, Board, Edge, Error, Game, Identification, Rule};

#[test]
fn a_game_is_built_played_and_read() -> Result<(), Error> {
    let rule: Rule = "B36/S23".parse()?;
    let builder = Game::builder().generations(4).size(30).edge(Edge::Dead).rule(rule);
    let mut game = builder.memory(1 << 24).threads(1).pattern("glider").build()?;
    let boards: Vec<Board> = game.generations().collect::<Result<_, _>>()?;
    assert_eq!(boards.len(), 5);
    game.run()?;
    game.step()?;
    game.advance(1)?;
    game.advance_to(BigUint::from(8u8))?;
    game.set(-15, -15, true)?;
    assert!(game.get(-15, -15) && game.board().bounds().is_some());
    assert_eq!((game.generation(), u64::try_from(game.population())), (8u8.into(), Ok(6)));
    assert_eq!(game.board().cells()?.count(), 6);
    Ok(())
}

#[test]
fn a_game_has_each_kind_of_start() -> Result<(), Error> {
    for builder in [
        Game::builder().pattern("soup:demo1"),
        Game::builder().text("3o!").edge(Edge::Wrap),
        Game::builder().cells([(50, 60)]).edge(Edge::Infinite),
        Game::builder().dimensions(7, 4).random(100.0, 1),
    ] {
        assert_ne!(builder.build()?.population(), 0u8.into());
    }
    Ok(())
}

#[test]
fn a_game_goes_through_text_and_files() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let game: Game = "x = 3, y = 1, rule = HighLife\n3o!".parse()?;
    assert!(game.warnings().is_empty() && game.save(&path)?.is_empty());
    assert_eq!(Game::load(&path)?.to_rle()?, game.to_rle()?);
    assert_eq!(Game::builder().file(&path).build()?.to_rle()?, game.to_rle()?);
    Ok(())
}

#[test]
fn a_game_is_identified() -> Result<(), Error> {
    let game: Game = "bo$2bo$3o!".parse()?;
    let answers: [Identification; 2] = [game.identify()?, game.identify_within(1000)?];
    assert_eq!(answers.map(|answer| answer.period), [Some(4); 2]);
    Ok(())
}

#[test]
fn an_error_has_its_kind_and_its_line() {
    let malformed = "x = 1, y = 1\n3".parse::<Game>().unwrap_err();
    assert_eq!(malformed.line(), Some(2));
    assert_ne!(malformed.kind(), Game::load("no/such/file").unwrap_err().kind());
}

#[test]
fn the_patterns_that_the_manual_names_are_built_in() {
    let shown =
        "acorn beehive blinker block diehard eater glider gosper-gun pulsar r-pentomino wireworld-xor";
    for name in shown.split(' ') {
        assert!(gol::pattern_names().any(|known| known == name), "{name}");
    }
}

#[test]
fn a_rule_file_is_loaded_or_found_in_a_folder() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mine.rule");
    let table = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    std::fs::write(&path, table).unwrap();
    let game = Game::builder().rules(folder.path()).text("x = 1, y = 1, rule = Mine\nA!").build()?;
    assert_eq!((game.rule(), game.rule().states()), (Rule::load(&path)?, 3));
    Ok(())
}
