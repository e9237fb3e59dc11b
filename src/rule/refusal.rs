//! Says why a rule string is refused, naming its family where that is recognisable.

use super::{names, notations, totalistic};
use crate::Error;

const MARGOLUS: &str = "a Margolus rule, which works on blocks of 2x2 cells";

/// Returns the error for a rule that gol cannot read. `text` is the rule in lower case and without spaces, `shown` is
/// the rule as written, and `missing` says where its rule file was looked for.
pub(super) fn unreadable_rule(text: &str, shown: &str, missing: &str) -> Error {
    if text.is_empty() {
        return Error::invalid("the rule is empty; Life is B3/S23");
    }
    if let Some(family) = family(text) {
        return Error::unsupported(format!("rule {shown} is not supported: it is {family}"));
    }
    if ["nobili32", "hutton32"].contains(&text) {
        return Error::missing_rule_file(format!("rule {shown} runs only from its table. {missing}"));
    }
    let advice = match names::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "use B/S notation such as B36/S23, or a name such as HighLife.".into(),
    };
    Error::missing_rule_file(format!("rule {shown} is not supported or unknown; {advice} {missing}"))
}

/// Describes the unsupported family that a rule belongs to, if it is recognisable.
fn family(text: &str) -> Option<&'static str> {
    let is_list = |rest: &str| {
        rest.contains([',', ';', '/']) && rest.chars().all(|c| c.is_ascii_digit() || ",;/.-".contains(c))
    };
    let lists_after = |starts: &[&str]| starts.iter().filter_map(|it| text.strip_prefix(it)).any(is_list);
    let is_in_space = |rest: &str| is_list(rest.trim_end_matches(['m', 'f', 'c', 'e', 'h']));
    Some(match text {
        "none" => "LifeViewer's name for a picture that has no rule",
        "bbm" | "critters" | "tron" => MARGOLUS,
        _ if lists_after(&["m", "ms,d"]) => MARGOLUS,
        _ if lists_after(&["2pca4,"])
            || text.strip_prefix("pca_").is_some_and(|it| it.parse::<u8>().is_ok()) =>
        {
            "a partitioned cellular automaton"
        }
        _ if text.strip_prefix("3d").is_some_and(is_in_space) => "a rule in three dimensions",
        _ if text.split('|').any(is_triangular) => "a triangular rule",
        _ => return None,
    })
}

/// Whether a rule has counts and then the letters of a triangular neighbourhood, with or without further states.
fn is_triangular(text: &str) -> bool {
    let core = notations::core_of(text).unwrap_or(text);
    let Some(counts) =
        ["l", "le", "lv", "li", "lo", "lb", "lr"].iter().find_map(|suffix| core.strip_suffix(suffix))
    else {
        return false;
    };
    let is_counts = |half: &str| half.chars().all(|c| c.is_ascii_digit() || "xyz/cg".contains(c));
    totalistic::halves(counts).is_some_and(|(birth, survival)| is_counts(birth) && is_counts(survival))
}
