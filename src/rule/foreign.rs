//! Says why a rule string is refused, naming its family where that is recognisable.

use super::{hensel, names, totalistic};
use crate::Error;

/// `text` is in lower case and has no spaces; `shown` is the rule as written.
pub(super) fn refusal(text: &str, shown: &str) -> Error {
    if text.is_empty() {
        return Error::invalid("the rule is empty; Life is B3/S23");
    }
    if let Some(family) = family(text) {
        return Error::unsupported(format!("rule {shown} is not supported: it is {family}"));
    }
    let advice = match names::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "use B/S notation such as B36/S23, or a name such as HighLife".into(),
    };
    Error::unsupported(format!("rule {shown} is not supported or unknown; {advice}"))
}

fn family(text: &str) -> Option<&'static str> {
    let ends_in = |suffix| text.strip_suffix(suffix).and_then(totalistic::halves).is_some_and(all_digits);
    Some(if is_generations(text) {
        "a Generations rule, with more than two states"
    } else if numbered(text, "r") && text.contains(',') {
        "a Larger than Life rule"
    } else if numbered(text, "w") {
        "a one-dimensional rule"
    } else if numbered(text, "jvn") || numbered(text, "nobili") || numbered(text, "hutton") {
        "one of von Neumann's many-state automata"
    } else if text.ends_with("investigator") {
        "an Investigator rule, with more than two states"
    } else if text == "wireworld" {
        "a rule table, with more than two states"
    } else if ["l", "le", "lv"].into_iter().any(ends_in) {
        "a triangular rule"
    } else if text.strip_suffix('h').and_then(totalistic::halves).is_some() {
        "a non-totalistic hexagonal rule; MAP notation can spell those"
    } else {
        return None;
    })
}

pub(super) fn is_generations(text: &str) -> bool {
    let Some((rule, states)) = text.rsplit_once('/') else {
        return numbered(text, "g") && text.contains('b');
    };
    let states = states.trim_start_matches(['c', 'g']).trim_end_matches(['v', 'h']);
    let is_map = rule.starts_with("map") && [9, 25, 89].contains(&rule.trim_end_matches('=').len());
    states.parse::<u16>().is_ok() && (is_map || hensel::conditions(rule).is_some() && rule.contains('/'))
}

fn numbered(text: &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn all_digits((birth, survival): (&str, &str)) -> bool {
    birth.chars().chain(survival.chars()).all(|c| c.is_ascii_digit())
}
