//! Numbers and sentences, cut to fit a terminal.

use num_traits::ToPrimitive;
use ratatui::text::Span;

use crate::base::count::parse_count;
use crate::base::text::{grouped, printable};

/// Longer numbers are written with an exponent.
const MOST_DIGITS: usize = 15;

pub fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().or_else(|| parse_count(text).ok()?.to_f64());
    speed
        .filter(|&speed| speed > 0.0 && speed.is_finite())
        .ok_or("expected a number above 0, such as 0.5 or 60")
}

/// Groups the decimal digits of a count, or shortens them if there are many.
pub fn count(digits: &str) -> String {
    if digits.len() <= MOST_DIGITS {
        return grouped(digits);
    }
    format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1)
}

/// Writes a measurement to about three figures.
pub fn amount(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        0.01..100.0 => {
            let decimals = (2.0 - value.log10().floor()).min(3.0) as usize;
            format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        100.0..1e9 => grouped(value.round()),
        _ => format!("{value:.2e}"),
    }
}

/// Returns the letter that shows a state from 1 up where there is no colour: the last letter of its symbol in RLE.
pub fn letter_of(state: u8) -> char {
    char::from(b'A' + (state - 1) % 24)
}

pub fn width(text: &str) -> usize {
    Span::raw(text).width()
}

/// Breaks text into printable lines of at most `columns`, between words where that can be done.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in printable(text).chars() {
        line.push(letter);
        if width(&line) > columns && line.chars().count() > 1 {
            let rest =
                line.split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().into());
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stay_short() {
        assert_eq!(["1103", "1267650600228229401496703205376"].map(count), ["1,103", "1.267e30"]);
        assert_eq!(
            [0.0, 0.125, 1.001, 20.0, 99.99, 4096.4, 3e12].map(amount),
            ["0", "0.125", "1", "20", "100", "4,096", "3.00e12"]
        );
    }

    #[test]
    fn long_words_are_broken_and_control_characters_dropped() {
        assert_eq!(wrap("a bc\x1b defghij 生命游戏", 4), ["a bc", "defg", "hij", "生命", "游戏"]);
    }
}
