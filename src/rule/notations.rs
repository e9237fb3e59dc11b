//! The notations that spell a rule out, tried one after another.

use super::{Family, Markers, Rule, generations, names, range, two_states};
use crate::{Error, Result};

/// Reads text without spaces. Returns `None` if the text is in no notation.
pub(super) fn notation(text: &str) -> Option<Result<Rule>> {
    let outcome = match two_states::parse(text) {
        Some(Ok(bits)) => Some(Ok(Rule::from_bits(bits))),
        other => generations::parse(text).or(other.map(|fault| fault.map(Rule::from_bits))),
    };
    let range = || range::parse(text).map(|rule| rule.map(|rule| Rule(Family::Range(rule))));
    outcome.map(|outcome| outcome.map_err(Error::invalid)).or_else(range)
}

/// Reads a rule with History or Super after it.
pub(super) fn marked(text: &str) -> Option<Result<Rule>> {
    let (core, markers) = Markers::split_off(text)?;
    Some(notation(names::look_up(core).unwrap_or(core))?.and_then(|base| base.with_markers(markers)))
}

impl Rule {
    /// Returns the History or Super form of this rule.
    pub(crate) fn with_markers(&self, markers: Markers) -> Result<Self> {
        let refusal =
            || Error::unsupported(format!("{} needs a rule of two states and range 1", markers.suffix()));
        self.unmarked().bits().map(|bits| Self(Family::Marked(bits, markers))).ok_or_else(refusal)
    }
}
