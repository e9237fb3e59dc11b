//! Says why a rule string is refused, naming its family where that is recognisable.

use super::{names, totalistic};
use crate::Error;

/// Returns the error for a rule that gol cannot read. `text` is the rule in lower case and without spaces, `shown` is
/// the rule as written, and `missing` says where its rule file was looked for.
pub(super) fn unreadable_rule(text: &str, shown: &str, missing: &str) -> Error {
    if text.is_empty() {
        return Error::invalid("the rule is empty; Life is B3/S23");
    }
    if let Some(family) = family(text) {
        return Error::unsupported(format!("rule {shown} is not supported: it is {family}"));
    }
    let advice = match names::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "use B/S notation such as B36/S23, or a name such as HighLife.".into(),
    };
    Error::missing_rule_file(format!("rule {shown} is not supported or unknown; {advice} {missing}"))
}

/// Describes the unsupported family that a rule belongs to, if it is recognisable.
fn family(text: &str) -> Option<&'static str> {
    let ends_in = |suffix| text.strip_suffix(suffix).and_then(totalistic::halves).is_some_and(all_digits);
    Some(if ["nobili32", "jvn-32"].contains(&text) {
        "Nobili32, an extension of JvN29 that only Golly's code defines in full"
    } else if ["hutton32", "modjvn-32"].contains(&text) {
        "Hutton32, an extension of JvN29 that only Golly's code defines in full"
    } else if text.ends_with("investigator") {
        "an Investigator rule, which runs only from a .rule file"
    } else if ["l", "le", "lv"].into_iter().any(ends_in) {
        "a triangular rule"
    } else if text.contains(['/', '_'])
        && text.strip_suffix('h').and_then(totalistic::halves).is_some_and(has_counts)
    {
        "a non-totalistic hexagonal rule; MAP notation can spell those"
    } else {
        return None;
    })
}

fn all_digits((birth, survival): (&str, &str)) -> bool {
    birth.chars().chain(survival.chars()).all(|c| c.is_ascii_digit())
}

fn has_counts((birth, survival): (&str, &str)) -> bool {
    [birth, survival].iter().all(|half| half.is_empty() || half.starts_with(|c: char| c.is_ascii_digit()))
}
