//! Well-known patterns give the figures that Golly and lifelib give, through the public API.

use std::collections::BTreeSet;

use gol::{BigInt, BigUint, Edge, Game};

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

type CellSet = BTreeSet<(i64, i64)>;

fn on_plane(rle: &str) -> Game {
    rle.parse().unwrap()
}

fn cells(game: &Game) -> CellSet {
    game.board().cells().unwrap().collect()
}

fn population_at(game: &mut Game, generation: u64) -> u64 {
    let now = u64::try_from(game.generation()).unwrap();
    game.advance(generation - now).unwrap();
    game.population().try_into().unwrap()
}

fn populations(game: &mut Game, generations: impl IntoIterator<Item = u64>) -> Vec<u64> {
    generations.into_iter().map(|generation| population_at(game, generation)).collect()
}

fn box_size(game: &Game) -> (u64, u64) {
    let bounds = game.bounds().unwrap();
    (bounds.width.try_into().unwrap(), bounds.height.try_into().unwrap())
}

/// Returns the first generation up to `limit` that shows the starting cells, moved by (dx, dy).
fn first_return(game: &mut Game, (dx, dy): (i64, i64), limit: u64) -> Option<u64> {
    let moved: CellSet = cells(game).iter().map(|(x, y)| (x + dx, y + dy)).collect();
    (1..=limit).find(|_| {
        game.step().unwrap();
        cells(game) == moved
    })
}

/// Checks the peak, and that the population changes for the last time at `settles`.
fn assert_peaks_and_settles(game: &mut Game, peak_at: usize, peak: u64, settles: usize, remaining: u64) {
    let counts = populations(game, 0..settles as u64 + 100);
    assert_eq!(counts[peak_at], peak);
    assert_eq!(counts.iter().max(), Some(&peak));
    assert_eq!(counts.iter().rposition(|&count| count != remaining), Some(settles - 1));
}

#[test]
fn a_glider_moves_one_cell_diagonally_in_four_generations_for_ever() {
    let mut game = on_plane(GLIDER);
    assert_eq!(first_return(&mut game, (1, 1), 10), Some(4));
    assert_eq!(populations(&mut game, [5, 6, 7, 1000, 100_001]), [5; 5]);
}

#[test]
fn a_glider_comes_back_round_a_torus() {
    for (width, height, lap) in [(30, 30, 120), (24, 16, 192)] {
        let mut game = Game::builder().text(GLIDER).dimensions(width, height).build().unwrap();
        assert_eq!(first_return(&mut game, (0, 0), 200), Some(lap));
    }
}

#[test]
fn a_glider_that_meets_a_wall_becomes_a_block() {
    let from_file = on_plane(&format!("x = 3, y = 3, rule = B3/S23:P30,30\n{GLIDER}"));
    for mut game in [from_file, Game::builder().edge(Edge::Dead).build().unwrap()] {
        assert_eq!(populations(&mut game, 52..=55), [5, 4, 3, 4]);
        assert_eq!(box_size(&game), (2, 2));
        assert_eq!(first_return(&mut game, (0, 0), 1), Some(1));
    }
}

#[test]
fn the_t_tetromino_grows_into_four_blinkers() {
    let mut game = on_plane("3o$bo!");
    let start = cells(&game);
    assert_eq!(populations(&mut game, 0..=1), [4, 7]);
    assert!(cells(&game).is_superset(&start), "three births and no deaths");
    assert_eq!(populations(&mut game, 2..=10), [6, 6, 8, 8, 12, 12, 20, 12, 12]);
    assert_eq!(first_return(&mut game, (0, 0), 5), Some(2));
}

#[test]
fn diehard_vanishes_at_130() {
    let mut game = on_plane("6bo$2o$bo3b3o!");
    assert_eq!(populations(&mut game, [129, 130]), [2, 0]);
    assert_eq!(game.bounds(), None);
}

#[test]
fn the_r_pentomino_settles_at_1103() {
    assert_peaks_and_settles(&mut on_plane("b2o$2o$bo!"), 821, 319, 1103, 116);
    let mut game = on_plane("b2o$2o$bo!");
    game.advance(1103).unwrap();
    assert_eq!(box_size(&game), (501, 525));
}

#[test]
fn the_acorn_settles_at_5206() {
    assert_peaks_and_settles(&mut on_plane("bo$3bo$2o2b3o!"), 4408, 1057, 5206, 633);
}

#[test]
fn lidka_has_1623_cells_at_30000() {
    assert_eq!(population_at(&mut on_plane("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"), 30_000), 1623);
}

#[test]
fn the_gosper_gun_adds_a_glider_every_30_generations() {
    assert_eq!(populations(&mut on_plane(GUN), [0, 30, 60, 300]), [36, 41, 46, 86]);
}

#[test]
fn an_eater_stops_the_gun_only_from_the_right_place() {
    for (left, expected) in [(33, [49, 49]), (32, [81, 131])] {
        let mut game = on_plane(GUN);
        for (x, y) in cells(&on_plane("2o$obo$2bo$2b2o!")) {
            game.set(left + x, 19 + y, true).unwrap();
        }
        assert_eq!(populations(&mut game, [300, 600]), expected);
    }
}

#[test]
fn the_pulsar_has_period_three() {
    let mut game = Game::builder().pattern("pulsar").build().unwrap();
    assert_eq!(populations(&mut game, 0..3), [48, 56, 72]);
    assert_eq!(first_return(&mut game, (0, 0), 5), Some(3));
}

#[test]
fn the_lightweight_spaceship_moves_two_cells_in_four_generations() {
    let mut game = Game::builder().pattern("lwss").edge(Edge::Infinite).build().unwrap();
    assert_eq!(first_return(&mut game, (-2, 0), 10), Some(4));
}

#[test]
fn a_domino_explodes_in_seeds() {
    let mut game = Game::builder().text("2o!").rule("B2/S".parse().unwrap()).build().unwrap();
    assert_eq!(populations(&mut game, 0..=5), [2, 4, 6, 8, 14, 8]);
}

#[test]
fn a_long_row_thickens_and_splits() {
    assert_eq!(populations(&mut on_plane("1000o!"), 0..=2), [1000, 2994, 1998]);
}

#[test]
fn two_blocks_a_cell_apart_are_still() {
    let mut game = on_plane("2o$2o2$2o$2o!");
    assert_eq!(first_return(&mut game, (0, 0), 1), Some(1));
    assert_eq!((population_at(&mut game, 1), box_size(&game)), (8, (2, 5)));
}

#[test]
fn three_cells_in_a_walled_corner_become_a_block() {
    let corner = [(0, -1), (-1, 0), (0, 0)];
    let mut game = Game::builder().size(3).edge(Edge::Dead).cells(corner).build().unwrap();
    assert_eq!(game.to_string(), ".O.\nOO.\n...\n");
    game.step().unwrap();
    assert_eq!(game.to_string(), "OO.\nOO.\n...\n");
}

#[test]
fn the_gun_is_counted_exactly_at_any_generation() {
    let mut gun = on_plane(GUN);
    for (power, population) in [(6, 166_713u128), (12, 166_666_666_713), (21, 166_666_666_666_666_666_713)] {
        gun.advance_to(10u128.pow(power)).unwrap();
        assert_eq!(gun.population(), population.into());
    }
}

#[test]
fn a_glider_is_placed_exactly_after_2_to_the_200_generations() {
    let mut glider = on_plane(GLIDER);
    let start = glider.bounds().unwrap();
    glider.advance_to(BigUint::from(1u8) << 200).unwrap();
    let (end, distance) = (glider.bounds().unwrap(), BigInt::from(1) << 198);
    assert_eq!((end.x, end.y), (start.x + &distance, start.y + &distance));
    assert!(glider.to_rle().unwrap().ends_with(&format!("\n{GLIDER}\n")));
}

#[test]
fn a_game_keeps_to_its_memory() {
    let board = || Game::builder().size(4096).threads(1);
    let soup = || board().random(50.0, 1);
    assert_eq!(soup().memory(1 << 20).build().unwrap_err().kind(), gol::ErrorKind::Limit);
    assert!(soup().memory(64 << 20).build().is_ok());
    // The dead cells of a board take no room.
    assert_eq!(board().memory(1 << 20).build().unwrap().population(), 5u8.into());
}
