//! B/S notation: the neighbour counts that give birth and survival.

use super::Rule;

/// Reads lower-case text without spaces: `b36/s23`, `s23/b36`, `b36s23`, `b2`, or `23/36`.
pub(super) fn parse(text: &str) -> Option<Rule> {
    let (birth, survival) = halves(text)?;
    Some(Rule::from_counts(mask(birth)?, mask(survival)?))
}

pub(super) fn spell(rule: &Rule) -> Option<String> {
    let digits = |mask: u16| -> String {
        ('0'..='8').enumerate().filter(|(count, _)| mask >> count & 1 == 1).map(|(_, digit)| digit).collect()
    };
    rule.totalistic().map(|(birth, survival)| format!("B{}/S{}", digits(birth), digits(survival)))
}

/// Splits a rule into its birth and survival conditions, without their letters.
pub(super) fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    // Without letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn mask(counts: &str) -> Option<u16> {
    counts.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
}
