//! Reads any bytes as a pattern file. They must load and survive a trip through RLE, or be refused in printable words.
#![no_main]

use gol::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Only a file can hold bytes that are not UTF-8.
    let path = std::env::temp_dir().join(format!("gol-fuzz-{}", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    let outcome = Game::builder().file(&path).memory(4 << 20).build();
    // A file of several patterns reads each in its own way.
    let second = Game::builder().file(format!("{}#2", path.display())).memory(4 << 20).build();
    std::fs::remove_file(&path).unwrap();
    [outcome, second].into_iter().for_each(check);
});

fn check(outcome: gol::Result<Game>) {
    match outcome {
        Ok(game) if game.population() < 10_000u32.into() => {
            let Ok(rle) = game.to_rle() else { return };
            let again: Game = rle.parse().unwrap();
            assert_eq!((again.population(), again.bounds()), (game.population(), game.bounds()));
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}
