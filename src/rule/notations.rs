//! The notations that spell a rule out, tried one after another.

use super::{Family, Markers, Rule, alternating, generations, investigator, names, range, two_states};
use crate::{Error, Result};

/// Reads text without spaces. Returns `None` if the text is in no notation.
pub(super) fn notation(text: &str) -> Option<Result<Rule>> {
    let Some((even, odd)) = text.split_once('|') else { return single(text) };
    let [even, odd] = [even, odd].map(|half| single(names::look_up(half).unwrap_or(half)));
    let (even, odd) = even.zip(odd)?;
    Some(even.and_then(|even| alternating::of([even, odd?])))
}

/// Reads a rule that does not alternate.
fn single(text: &str) -> Option<Result<Rule>> {
    let outcome = match two_states::parse(text) {
        Some(Ok(bits)) => Some(Ok(Rule::from_bits(bits))),
        other => generations::parse(text).or(other.map(|fault| fault.map(Rule::from_bits))),
    };
    let range = || range::parse(text).map(|rule| rule.map(|rule| Rule(Family::Range(rule))));
    outcome.map(|outcome| outcome.map_err(Error::invalid)).or_else(range)
}

/// Reads a rule with History, Super or Investigator after it.
pub(super) fn suffixed(text: &str) -> Option<Result<Rule>> {
    let core = core_of(text)?;
    let base = notation(names::look_up(core).unwrap_or(core))?;
    Some(base.and_then(|base| match Markers::split_off(text) {
        Some((_, markers)) => base.with_markers(markers),
        None => investigator::of(&base),
    }))
}

/// Returns what stands before History, Super or Investigator.
pub(super) fn core_of(text: &str) -> Option<&str> {
    Markers::split_off(text)
        .map(|(core, _)| core)
        .or_else(|| names::before_suffix(text, investigator::SUFFIX))
}

impl Rule {
    /// Returns the History or Super form of this rule.
    pub(crate) fn with_markers(&self, markers: Markers) -> Result<Self> {
        let refusal = || {
            Error::unsupported(format!("{} needs a single rule of two states and range 1", markers.suffix()))
        };
        self.unmarked().bits().map(|bits| Self(Family::Marked(bits, markers))).ok_or_else(refusal)
    }
}
