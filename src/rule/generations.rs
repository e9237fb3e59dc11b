//! Generations: a cell that does not survive ages through further states, in which it neither counts nor can be born.

use super::totalistic::SpelledConditions;
use super::{BitRule, Family, MOST_STATES, Rule, map, two_states};

/// Reads text without spaces: `345/2/4`, `B2/S345/C4`, `g4b2s345`, `G4/S345/B2`, `b2s345g4` or `MAP../4`. Returns
/// `None` if the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<Rule, String>> {
    let lower = text.to_ascii_lowercase();
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let (digits, base) = match lower.strip_prefix('g') {
        Some(rest) => {
            let (digits, conditions) = rest.split_at(rest.find(['b', 's', '/'])?);
            (digits, two_states::parse_conditions(conditions.strip_prefix('/').unwrap_or(conditions))?)
        }
        None => {
            let ends_in_g = lower.starts_with(['b', 's'])
                && lower.contains('g')
                && !lower.contains("/g")
                && !lower.contains("_g");
            let (conditions, last) =
                lower.rsplit_once(['/', '_']).filter(|_| !ends_in_g).or_else(|| lower.rsplit_once('g'))?;
            let last = last.strip_prefix(['c', 'g']).unwrap_or(last);
            let digits = last.trim_end_matches(['v', 'h']);
            let base = match &last[digits.len()..] {
                "" if lower.starts_with("map") => map::parse(&text[..conditions.len()], true),
                suffix => two_states::parse_conditions(&format!("{conditions}{suffix}")),
            };
            (digits, base?)
        }
    };
    (!digits.is_empty() && digits.chars().all(is_digit))
        .then(|| with_states(base?, digits.parse().unwrap_or(0)))
}

/// Returns the rule that has these births and survivals and this many states.
pub(super) fn with_states(base: BitRule, states: usize) -> Result<Rule, String> {
    match states {
        2 => Ok(Rule::from_bits(base)),
        3..=MOST_STATES if base.next(0) => Err("a Generations rule cannot have B0".into()),
        3..=MOST_STATES => Ok(Rule(Family::Generations(base, (states - 1) as u8))),
        _ => Err(format!("a Generations rule has from 2 to {MOST_STATES} states")),
    }
}

pub(super) fn spell(base: &BitRule, states: usize) -> String {
    match two_states::conditions(base) {
        Some(SpelledConditions { birth, survival, suffix }) => format!("{survival}/{birth}/{states}{suffix}"),
        None => format!("{}/{states}", map::spell(base)),
    }
}

/// The next state of a cell, given whether the base rule would have it live.
#[inline]
pub(super) fn next(state: u8, lives: bool, last: u8) -> u8 {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state == last => 0,
        _ => state + 1,
    }
}
