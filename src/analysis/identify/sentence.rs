//! The answer to "what does this do?", in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::report::{Identification, Kind, ObjectCount};
use crate::analysis::names;
use crate::moment::Moment;
use crate::text::grouped;

/// Rarer objects are only counted.
const MOST_LISTED: usize = 12;
/// An object with no name and a longer code is described in words.
const LONGEST_CODE: usize = 24;

/// Generations stay plain while they are short, as they are quoted in the literature.
fn number(value: impl ToString) -> String {
    Some(value.to_string()).filter(|digits| digits.len() <= 4).unwrap_or_else(|| grouped(value.to_string()))
}

fn cells(count: impl ToString) -> String {
    let count = number(count);
    if count == "1" { "1 cell".into() } else { format!("{count} cells") }
}

/// How to speak of one such object, and of several after their number.
fn wording(object: &ObjectCount) -> (String, String) {
    let code = &object.apgcode;
    if let Some(name) = &object.name {
        return (names::with_article(name), names::plural(name));
    }
    let (family, size) = code.split('_').next().unwrap_or_default().split_at(2);
    let (noun, detail) = match family {
        _ if code.len() <= LONGEST_CODE => return (format!("1 {code}"), code.clone()),
        "xs" => ("still life", cells(size)),
        "xp" => ("oscillator", format!("period {size}")),
        _ => ("spaceship", format!("period {size}")),
    };
    (format!("{} of {detail}", names::with_article(noun)), format!("{noun}s of {detail}"))
}

fn list(objects: &[ObjectCount]) -> String {
    let mut kinds = BTreeMap::new();
    for (place, object) in objects.iter().enumerate() {
        kinds.entry(wording(object)).or_insert((0, place)).0 += object.count;
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|&(_, (count, place))| (Reverse(count), place));
    let rest = kinds.split_off(if kinds.len() > MOST_LISTED + 1 { MOST_LISTED } else { kinds.len() });
    let others: u64 = rest.iter().map(|(_, (count, _))| count).sum();
    let mut items: Vec<String> = kinds
        .into_iter()
        .map(|((one, many), (count, _))| if count == 1 { one } else { format!("{} {many}", number(count)) })
        .collect();
    items.extend((others > 0).then(|| format!("{} others", number(others))));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn describe(report: &Identification, start: &Moment) -> String {
    let known = |value: &Option<num_bigint::BigUint>| value.clone().unwrap_or_default();
    let (period, at, population) = (
        number(report.period.unwrap_or(0)),
        number(known(&report.settles_at)),
        cells(known(&report.population)),
    );
    let objects =
        if report.objects.is_empty() { String::new() } else { format!(": {}", list(&report.objects)) };
    let is_one_object = report.objects.iter().map(|object| object.count).sum::<u64>() <= 1;
    let named = report.name.as_ref().map_or_else(
        || if is_one_object { String::new() } else { objects.clone() },
        |name| format!(": the {name}"),
    );
    let seen = format!(
        "This was seen up to generation {}, and is not proved.",
        number(known(&report.observed_until))
    );
    let sentence = match report.kind {
        Kind::StillLife => format!("A still life of {population}{named}."),
        Kind::Oscillator => format!("An oscillator of period {period}{named}."),
        Kind::Spaceship => format!(
            "A spaceship of period {period} that moves at {}{named}.",
            report.velocity.as_deref().unwrap_or_default()
        ),
        Kind::Gun => format!("A gun of period {period} that emits {} each time. {seen}", list(&report.emits)),
        Kind::Dies if start.live_cells().is_empty() => "There are no live cells.".into(),
        Kind::Dies => format!("Dies out at generation {at}."),
        Kind::Settles if report.settles_at.as_ref() == Some(&start.generation) => {
            format!("Has already settled, with {population}{objects}.")
        }
        Kind::Settles if !start.topology.is_plane() && report.proved && report.period > Some(1) => {
            format!("Settles at generation {at} into a cycle of period {period}, with {population}{objects}.")
        }
        Kind::Settles => format!("Settles at generation {at} into {population}{objects}."),
        Kind::Grows => match report.growth {
            Some(growth) if period == "1" => {
                format!("Grows steadily, by {} every generation. {seen}", cells(growth))
            }
            Some(growth) => {
                format!("Grows steadily, by {} every {period} generations. {seen}", cells(growth))
            }
            None => format!("Keeps growing, and has reached {population}. {seen}"),
        },
        Kind::Unknown => {
            format!(
                "Unknown: it has not settled by generation {}, when it has {population}. A larger budget may tell.",
                number(known(&report.observed_until))
            )
        }
    };
    let is_provisional = !report.proved && matches!(report.kind, Kind::Spaceship | Kind::Settles);
    if is_provisional {
        sentence + " That holds until a spaceship reaches an edge of the board."
    } else {
        sentence
    }
}
