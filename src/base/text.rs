//! Writing numbers and names for people to read, and comparing the names that they type.

use std::fmt::Display;

/// Writes a whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// Writes a number with its noun, which takes an s unless the number is 1.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Serialises a big integer as a decimal string, or anything else as the text that it prints.
pub fn decimal<S: serde::Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// Joins phrases with commas and a last "and".
pub fn joined(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Breaks text into lines of up to so many letters, between its words. A longer word gets a line to itself.
pub fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < letters) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Writes an amount of memory, rounded up, in a unit that keeps it short.
pub fn memory_size(bytes: u128) -> String {
    let short = [("MB", 20), ("GB", 30), ("TB", 40)]
        .into_iter()
        .map(|(unit, bits)| (bytes.div_ceil(1 << bits), unit))
        .find(|&(count, _)| count < 10_000);
    short.map_or("over 9,999 TB".into(), |(count, unit)| format!("{} {unit}", grouped(count)))
}

/// Strips a name of its case, spaces and punctuation, so that the ways to type it compare equal.
pub fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Makes text into one line that is safe to show in a terminal: no control characters, and nothing that reorders text.
pub fn printable(text: &str) -> String {
    let reorders = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|c| !c.is_control() && !reorders(c))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let texts = [0, 999, 1000, -100, -123_456, 1_234_567].map(grouped);
        assert_eq!(texts, ["0", "999", "1,000", "-100", "-123,456", "1,234,567"]);
    }

    #[test]
    fn memory_never_takes_more_than_four_digits() {
        let texts = [1, 1 << 30, 10_000 << 20, 1 << 50, u128::MAX].map(memory_size);
        assert_eq!(texts, ["1 MB", "1,024 MB", "10 GB", "1,024 TB", "over 9,999 TB"]);
    }

    #[test]
    fn control_characters_are_dropped() {
        assert_eq!(printable("a\x1b[2J\x07\u{9b}b\u{202e}\tç\n"), "a[2Jb ç ");
    }
}
