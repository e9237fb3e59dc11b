//! B/S notation: the neighbour counts that give birth and survival.

use super::{BitRule, CENTRE, NEIGHBOURHOODS};

/// The parts from which a rule is spelled in B/S, Hensel or Generations notation.
pub(super) struct SpelledConditions {
    pub birth: String,
    pub survival: String,
    /// The letter of the neighbourhood, which is empty for the usual eight cells.
    pub suffix: &'static str,
}

/// Reads lower-case text without spaces: `b36/s23`, `s23/b36`, `b36s23`, `b2`, `23/36` or `b2/s34h`. Returns `None` if
/// the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<BitRule, String>> {
    let (counts, neighbours) = NEIGHBOURHOODS
        .iter()
        .rev()
        .find_map(|&(suffix, cells)| Some((text.strip_suffix(&suffix.to_lowercase())?, cells)))?;
    let (birth, survival) = halves(counts)?;
    let (birth, survival) = (mask(birth)?, mask(survival)?);
    let (most, highest) = (neighbours.count_ones(), (birth | survival | 1).ilog2());
    if highest > most {
        return Some(Err(format!("a cell has at most {most} neighbours, not {highest}")));
    }
    let counts = |cells: u16| if cells & CENTRE == 0 { birth } else { survival };
    Some(Ok(BitRule::from_fn(|cells| counts(cells) >> (cells & neighbours).count_ones() & 1 == 1)))
}

/// Spells the conditions of a rule that goes only by the number of live cells in one of the neighbourhoods.
pub(super) fn spell(rule: &BitRule) -> Option<SpelledConditions> {
    NEIGHBOURHOODS.iter().find_map(|&(suffix, neighbours)| {
        let (birth, survival) = rule.counts_among(neighbours)?;
        let digits = |mask: u16| -> String {
            (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect()
        };
        Some(SpelledConditions { birth: digits(birth), survival: digits(survival), suffix })
    })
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

/// Turns digits into a mask with a bit for each.
fn mask(counts: &str) -> Option<u16> {
    counts.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(10)?))
}
