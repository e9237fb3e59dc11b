//! Reads any text as a rule, and as a rule with a grid. It must be refused, or its canonical spelling must mean the
//! same.
#![no_main]

use gol::{Game, Rule};

fn respelled(rle: &str) -> gol::Result<String> {
    Game::builder().text(rle).memory(1 << 20).build()?.to_rle()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        // A table is known by its text, not by its name.
        Ok(_) if text.contains("@RULE") => {}
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
    if text.contains(':')
        && !text.contains(['\n', '\r', '!', '$', '[', '`'])
        && let Ok(rle) = respelled(&format!("x = 0, y = 0, rule = {text}\n!"))
    {
        assert_eq!(respelled(&rle), Ok(rle));
    }
});
