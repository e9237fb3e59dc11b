//! Says why a rule string is refused, naming its family where that is recognisable.

use super::{names, totalistic};
use crate::Error;

/// The Hensel letters in the order that counts 1, 2, 3 and 4 bring them in.
const SHAPES: &str = "ceaiknjqrytwz";
const SHAPES_FOR_COUNT: [usize; 9] = [0, 2, 6, 10, 13, 10, 6, 2, 0];

/// `text` is in lower case and has no spaces; `shown` is the rule as written.
pub(super) fn refusal(text: &str, shown: &str) -> Error {
    if text.is_empty() {
        return Error::invalid("the rule is empty; Life is B3/S23");
    }
    if let Some(fault) = fault(text) {
        return Error::invalid(format!("rule {shown}: {fault}"));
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
    } else if text.starts_with("map") && text.len() > 8 {
        "in MAP notation"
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
    } else if ends_in("v") {
        "a rule for the von Neumann neighbourhood"
    } else if ends_in("h") {
        "a hexagonal rule"
    } else if ["l", "le", "lv"].into_iter().any(ends_in) {
        "a triangular rule"
    } else if conditions(text).is_some() {
        "an isotropic non-totalistic rule (Hensel notation)"
    } else {
        return None;
    })
}

/// A mistake within a notation that is otherwise recognised.
fn fault(text: &str) -> Option<String> {
    if let Some(data) = text.strip_prefix("map").filter(|data| data.len() > 5 && !is_generations(text)) {
        let length = data.trim_end_matches('=').chars().count();
        return (![6, 22, 86].contains(&length))
            .then(|| format!("MAP needs 6, 22 or 86 characters and has {length}"));
    }
    for half in conditions(text)? {
        let mut count = 0;
        for symbol in half.chars() {
            match (symbol.to_digit(10), SHAPES.find(symbol)) {
                (Some(9), _) => return Some("a cell has at most 8 neighbours, not 9".into()),
                (Some(digit), _) => count = digit as usize,
                (_, Some(shape)) if shape >= SHAPES_FOR_COUNT[count] => {
                    return Some(format!("letter {symbol} does not exist for count {count}"));
                }
                _ => {}
            }
        }
    }
    None
}

/// The two halves of a rule made only of counts and Hensel letters.
fn conditions(text: &str) -> Option<[&str; 2]> {
    let halves: [&str; 2] = totalistic::halves(text)?.into();
    let is_conditions = |half: &&str| {
        !half.starts_with(|c: char| !c.is_ascii_digit())
            && half.chars().all(|c| c.is_ascii_digit() || c == '-' || SHAPES.contains(c))
    };
    halves.iter().all(is_conditions).then_some(halves)
}

fn is_generations(text: &str) -> bool {
    let Some((rule, states)) = text.rsplit_once('/') else {
        return numbered(text, "g") && text.contains('b');
    };
    let states = states.trim_start_matches(['c', 'g']).trim_end_matches(['v', 'h']);
    let is_map = rule.starts_with("map") && [9, 25, 89].contains(&rule.trim_end_matches('=').len());
    states.parse::<u16>().is_ok() && (is_map || conditions(rule).is_some() && rule.contains('/'))
}

fn numbered(text: &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn all_digits((birth, survival): (&str, &str)) -> bool {
    birth.chars().chain(survival.chars()).all(|c| c.is_ascii_digit())
}
