//! The notations of two-state rules, tried in turn.

use super::hensel::HENSEL;
use super::totalistic::{self, SpelledConditions};
use super::{BitRule, hexagonal, map, wolfram};

/// Reads text without spaces. Returns `None` if the text is in none of these notations.
pub(super) fn parse(text: &str) -> Option<Result<BitRule, String>> {
    let lower = text.to_ascii_lowercase();
    parse_conditions(&lower).or_else(|| wolfram::parse(&lower)).or_else(|| map::parse(text, false))
}

/// Reads a birth and a survival condition, in lower case.
pub(super) fn parse_conditions(text: &str) -> Option<Result<BitRule, String>> {
    totalistic::parse(text).or_else(|| HENSEL.parse(text)).or_else(|| hexagonal::parse(text))
}

/// Spells the rule's conditions with counts and perhaps letters, unless only a MAP can spell the rule.
pub(super) fn conditions(rule: &BitRule) -> Option<SpelledConditions> {
    totalistic::spell(rule).or_else(|| HENSEL.spell(rule)).or_else(|| hexagonal::spell(rule))
}

/// Spells a rule as B/S or as a MAP. Golly accepts either with a suffix such as History.
pub(super) fn spell(rule: &BitRule) -> String {
    let Some(SpelledConditions { birth, survival, suffix }) = conditions(rule) else {
        return map::spell(rule);
    };
    format!("B{birth}/S{survival}{suffix}")
}
