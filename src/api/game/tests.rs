//! Tests of building, playing, editing and saving a game.

use crate::ErrorKind;
use crate::{Board, Edge, Game};

fn cells(game: &Game) -> Vec<(i64, i64)> {
    game.board().cells().unwrap().collect()
}

#[test]
fn the_default_is_a_glider_on_30_by_30_for_100_generations() {
    let mut game = Game::builder().build().unwrap();
    let boards: Vec<Board> = game.generations().map(Result::unwrap).collect();
    assert_eq!(boards.len(), 101);
    assert_eq!(game.generation(), 100u8.into());
    assert_eq!(boards[0].cells().unwrap().collect::<Vec<_>>(), [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]);
    assert_eq!(game.to_string().lines().map(str::len).collect::<Vec<_>>(), [30; 30]);
}

#[test]
fn a_run_counts_from_the_loaded_generation_and_never_goes_back() {
    let text = "#CXRLE Pos=0,0 Gen=7\nx = 3, y = 1\n3o!";
    let mut game = Game::builder().text(text).generations(10).build().unwrap();
    game.advance(4).unwrap();
    game.run().unwrap();
    assert_eq!(game.generation(), 17u8.into());
    game.step().unwrap();
    game.run().unwrap();
    assert_eq!(game.generations().count(), 1);
    assert_eq!(game.advance_to(3u8).unwrap_err().to_string(), "cannot go back from generation 18 to 3");
}

#[test]
fn edits_show_at_once_and_reach_the_engine() {
    let mut game = Game::builder().cells([(5, 5)]).build().unwrap();
    let before = game.board();
    for x in -1..=2 {
        game.set(x, 0, true).unwrap();
        assert!(game.get(x, 0));
    }
    assert_eq!(game.population(), 5u8.into());
    game.set(2, 0, false).unwrap();
    game.set(5, 5, false).unwrap();
    assert!(!game.get(5, 5) && game.get(0, 0) && before.get(5, 5));
    game.step().unwrap();
    assert_eq!(cells(&game), [(0, -1), (0, 0), (0, 1)]);
}

#[test]
fn a_cell_off_the_board_is_refused() {
    let mut game = Game::builder().dimensions(30, 5).cells([(-15, -2), (14, 2)]).build().unwrap();
    let refusal = game.set(15, 0, true).unwrap_err();
    assert_eq!(refusal.to_string(), "(15, 0) is off the board, whose columns run from -15 to 14");
    assert!(game.set(0, -3, true).is_err());
    assert_eq!(game.population(), 2u8.into());
}

#[test]
fn the_plane_has_cells_at_the_ends_of_the_coordinate_range() {
    let mut game = Game::builder().edge(Edge::Infinite).cells([]).build().unwrap();
    game.set(i64::MAX, i64::MIN, true).unwrap();
    assert_eq!(cells(&game), [(i64::MAX, i64::MIN)]);
}

#[test]
fn life_goes_on_outside_the_window_of_an_infinite_board() {
    let mut game = Game::builder().size(3).edge(Edge::Infinite).build().unwrap();
    assert_eq!(game.to_string(), ".O.\n..O\nOOO\n");
    game.run().unwrap();
    assert_eq!(game.to_string(), "...\n...\n...\n");
    assert_eq!(game.population(), 5u8.into());
}

#[test]
fn settings_override_only_their_part_of_a_file() {
    let walled = Game::builder().text("x = 3, y = 1, rule = B36/S23:P8,6\n3o!");
    for (builder, rule) in [
        (walled.clone(), "B36/S23:P8,6"),
        (walled.clone().size(9), "B36/S23:P9,9"),
        (walled.clone().edge(Edge::Wrap), "B36/S23:T8,6"),
        (walled.clone().edge(Edge::Infinite), "B36/S23"),
        (walled.rule(crate::Rule::LIFE), "B3/S23:P8,6"),
    ] {
        let rle = builder.build().unwrap().to_rle().unwrap();
        assert!(rle.contains(&format!("rule = {rule}\n")), "{rle}");
    }
}

#[test]
fn a_position_off_the_board_is_centred_with_a_warning() {
    let at =
        |position: &str| Game::builder().text(format!("#CXRLE Pos={position}\nx = 3, y = 1\n3o!")).size(9);
    let moved = at("50,0").build().unwrap();
    assert_eq!(cells(&moved), [(-1, 0), (0, 0), (1, 0)]);
    assert_eq!(moved.warnings(), ["the pattern's position reaches outside the board, so it is centred"]);
    assert!(at("2,4").build().unwrap().warnings().is_empty());
    assert!(Game::builder().text("3o!").size(3).build().unwrap().warnings().is_empty());
}

#[test]
fn a_saved_game_loads_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rle");
    let mut game = Game::builder().pattern("acorn").dimensions(40, 25).build().unwrap();
    game.run().unwrap();
    game.set(-20, -12, true).unwrap();
    game.save(&path).unwrap();
    let loaded = Game::load(&path).unwrap();
    assert_eq!((loaded.generation(), loaded.to_string()), (100u8.into(), game.to_string()));
    assert!(loaded.to_rle().unwrap().contains("#N Acorn"));
}

#[test]
fn bad_settings_are_errors() {
    for builder in [
        Game::builder().size(0),
        Game::builder().dimensions(5, 0),
        Game::builder().pattern("glidr"),
        Game::builder().pattern("gosper-gun"),
        Game::builder().cells([(15, 0)]),
        Game::builder().random(101.0, 1),
        Game::builder().random(f64::NAN, 1),
    ] {
        assert!(builder.clone().build().is_err(), "{builder:?}");
    }
    assert_eq!(Game::load("no/such/file.rle").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn printing_a_huge_pattern_stops_and_says_so() {
    let printed = "o99999bo!".parse::<Game>().unwrap().to_string();
    assert_eq!(printed, format!("O{}\n! The top-left 1024x1 cells of 100001x1\n", ".".repeat(1023)));
}

#[test]
fn a_game_can_be_shared_between_threads() {
    let game = Game::builder().build().unwrap();
    let board = std::thread::scope(|scope| scope.spawn(|| game.board()).join().unwrap());
    assert_eq!(board.population(), 5u8.into());
}
