//! Reads any text as a rule file. It must be refused in printable words, or run the same before and after a trip
//! through RLE.
#![no_main]

use gol::{Game, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule = match format!("@RULE Fuzzed\n{}", text.trim_start_matches("@RULE")).parse::<Rule>() {
        Ok(rule) => rule,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    let mut game = Game::builder().pattern("glider").rule(rule).build().unwrap();
    let mut again: Game = game.to_rle().unwrap().parse().unwrap();
    game.advance(3).unwrap();
    again.advance(3).unwrap();
    assert_eq!((again.population(), again.bounds()), (game.population(), game.bounds()));
});
