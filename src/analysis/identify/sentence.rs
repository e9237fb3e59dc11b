//! The answer to "what does this do?", in words.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::circuitry::{PartsAndRest, parts_and_rest};
use super::objects::{ObjectClass, ObjectCount, class_of};
use super::report::{Form, Identification, Kind, PeriodBreak};
use crate::analysis::names;
use crate::analysis::parts_seen::{counted_parts, parts_in_words};
use crate::base::sorting;
use crate::base::text::{grouped, joined};
use crate::moment::Moment;

/// A long list names this many kinds of object, and only counts the rarer ones.
const MOST_LISTED: usize = 12;
/// A long list of objects with oscillators of this many periods is replaced by a list of those periods.
const FEWEST_PERIODS: usize = 5;
const MOST_PERIODS: usize = 24;
/// An object with no name and a longer code is described in words.
const LONGEST_CODE: usize = 24;

/// Writes a number. Up to four digits have no comma, as generations are quoted in the literature.
fn number(value: impl ToString) -> String {
    Some(value.to_string()).filter(|digits| digits.len() <= 4).unwrap_or_else(|| grouped(value.to_string()))
}

fn cells(count: impl ToString) -> String {
    let count = number(count);
    if count == "1" { "1 cell".into() } else { format!("{count} cells") }
}

/// How to speak of one object of a kind, and of several after their number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wording {
    one: String,
    many: String,
}

fn wording(ObjectCount { apgcode, name, .. }: &ObjectCount) -> Wording {
    if let Some(name) = name {
        return Wording { one: names::with_article(name), many: names::plural(name) };
    }
    if apgcode.len() <= LONGEST_CODE && apgcode.starts_with('x') {
        return Wording { one: format!("1 {apgcode}"), many: apgcode.clone() };
    }
    let (noun, detail) = match class_of(apgcode) {
        ObjectClass { letter: "s", number } => ("still life", cells(number)),
        ObjectClass { letter: "p", number } => ("oscillator", format!("period {number}")),
        ObjectClass { number, .. } => ("spaceship", format!("period {number}")),
    };
    Wording {
        one: format!("{} of {detail}", names::with_article(noun)),
        many: format!("{noun}s of {detail}"),
    }
}

/// The fewest words for one object with this code and name.
pub fn label_of(apgcode: &str, name: Option<&str>) -> String {
    name.map(Into::into).unwrap_or_else(|| match class_of(apgcode) {
        ObjectClass { letter: "s", number } => format!("{number}-cell still life"),
        ObjectClass { letter: "p", number } => format!("p{number} oscillator"),
        ObjectClass { number, .. } => format!("p{number} spaceship"),
    })
}

/// Sums a collection up by the periods of its oscillators, if there are several. Its still lifes are often mere labels.
fn summary_by_periods(objects: &[ObjectCount]) -> Option<String> {
    let count = |class: &'static str| objects.iter().filter(move |it| class_of(&it.apgcode).letter == class);
    let periods: BTreeSet<u64> =
        count("p").filter_map(|it| class_of(&it.apgcode).number.parse().ok()).collect();
    if periods.len() < FEWEST_PERIODS {
        return None;
    }
    let [oscillators, still_lifes, ships] =
        ["p", "s", "q"].map(|class| count(class).map(|it| it.count).sum::<u64>());
    let periods = match periods.len() {
        ..=MOST_PERIODS => format!("periods {}", joined(periods.iter().map(number).collect())),
        many => format!("{many} periods from {} to {}", periods.first()?, number(periods.last()?)),
    };
    let others =
        [(still_lifes, "still life"), (ships, "spaceship")].into_iter().filter(|(count, _)| *count > 0);
    let others = others.map(|(count, noun)| match count {
        1 => format!(", and a {noun}"),
        _ => format!(", and {} {noun}s", number(count)),
    });
    Some(format!("{} oscillators of {periods}{}", number(oscillators), others.collect::<String>()))
}

/// The fewest words for a gun or a moving source.
pub fn source_label(report: &Identification) -> Option<String> {
    Some(format!("p{} {}", report.source_period?, source_noun(report)?))
}

fn source_noun(report: &Identification) -> Option<&'static str> {
    match report.form {
        Some(Form::Puffer) => Some("puffer"),
        Some(Form::Rake) => Some("rake"),
        Some(Form::Wickstretcher) => Some("wickstretcher"),
        _ => (report.kind == Kind::Gun).then_some("gun"),
    }
}

/// Lists objects as a phrase, such as "2 blocks and a glider".
pub fn objects_in_words(objects: &[ObjectCount]) -> String {
    joined(counted_objects(objects))
}

pub fn objects_or_nothing(objects: &[ObjectCount]) -> String {
    if objects.is_empty() { "nothing".into() } else { objects_in_words(objects) }
}

/// Counts objects by their kinds, the commonest first.
fn counted_objects(objects: &[ObjectCount]) -> Vec<String> {
    let mut kinds = BTreeMap::new();
    for (place, object) in objects.iter().enumerate() {
        kinds.entry(wording(object)).or_insert((0, place)).0 += object.count;
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    sorting::sort_by_key(&mut kinds, |&(_, (count, place))| (Reverse(count), place));
    let is_long = kinds.len() > MOST_LISTED + 1;
    if let Some(summary) = summary_by_periods(objects).filter(|_| is_long) {
        return vec![summary];
    }
    let rest = kinds.split_off(if is_long { MOST_LISTED } else { kinds.len() });
    let others: u64 = rest.iter().map(|(_, (count, _))| count).sum();
    let in_words = |(Wording { one, many }, (count, _))| {
        if count == 1 { one } else { format!("{} {many}", number(count)) }
    };
    let mut items: Vec<String> = kinds.into_iter().map(in_words).collect();
    items.extend((others > 0).then(|| format!("{} others", number(others))));
    items
}

/// Says what grows and how, without a full stop.
pub fn growth_in_words(report: &Identification) -> String {
    let (period, speed) =
        (number(report.source_period.unwrap_or(0)), report.velocity.as_deref().unwrap_or_default());
    let made = [("leaves", &report.leaves), ("sends out", &report.emits)];
    let made = made.into_iter().filter(|(_, objects)| !objects.is_empty());
    let clauses = Vec::from_iter(made.map(|(verb, objects)| format!("{verb} {}", objects_in_words(objects))));
    let moving = |noun: &str| {
        let what =
            format!("A {noun} of period {period}, moving at {}", speed.trim_end_matches(" orthogonal"));
        if clauses.is_empty() { what } else { format!("{what}, that {} each time", clauses.join(", and ")) }
    };
    let population = cells(report.population.clone().unwrap_or_default());
    match (report.form, report.growth.map(cells), report.period) {
        _ if report.kind == Kind::Gun => {
            let output = report.output_period.map(|it| format!(", in a stream of period {}", number(it)));
            let ships = objects_in_words(&report.emits);
            format!("A gun of period {period} that emits {ships} each time{}", output.unwrap_or_default())
        }
        (Some(Form::Puffer | Form::Rake | Form::Wickstretcher), ..) => {
            moving(source_noun(report).unwrap_or_default())
        }
        (Some(Form::Replicator), ..) => {
            format!("A replicator that turns into {} copies of itself in {period} generations", report.copies)
        }
        (Some(Form::Quadratic), ..) => format!("Grows quadratically, and has reached {population}"),
        (Some(Form::Explosive), ..) => {
            format!("Explodes into chaos that keeps spreading, and has reached {population}")
        }
        (None, Some(growth), Some(1)) => format!("Grows steadily, by {growth} every generation"),
        (None, Some(growth), Some(period)) => {
            format!("Grows steadily, by {growth} every {} generations", number(period))
        }
        (None, ..) => format!("Keeps growing, and has reached {population}"),
    }
}

/// Writes the sentence of a report on `start`, with any caveats after it.
pub fn describe(report: &Identification, start: &Moment) -> String {
    let known = |value: &Option<num_bigint::BigUint>| value.clone().unwrap_or_default();
    let (period, at) = (number(report.period.unwrap_or(0)), number(known(&report.settles_at)));
    let population = cells(known(&report.population));
    let PartsAndRest { whole, others, rest } = parts_and_rest(report);
    let items = [counted_parts(whole.iter().copied()), counted_objects(&rest)].concat();
    let formation = report.formation.map(|name| format!(" They make {}.", names::with_article(name)));
    let objects = if items.is_empty() { String::new() } else { format!(": {}", joined(items)) };
    let is_one_object = report.objects.iter().map(|object| object.count).sum::<u64>() <= 1;
    let named = match &report.name {
        Some(name) if report.formation.is_none() => format!(": the {name}"),
        _ if is_one_object && whole.is_empty() => String::new(),
        _ => objects.clone(),
    };
    let (until, speed) =
        (number(known(&report.observed_until)), report.velocity.as_deref().unwrap_or_default());
    let sentence = match report.kind {
        Kind::StillLife => format!("A still life of {population}{named}."),
        Kind::Oscillator if is_one_object && report.objects.iter().any(ObjectCount::is_ship) => {
            format!("An oscillator of period {period}{objects} that goes round the board.")
        }
        Kind::Oscillator => format!("An oscillator of period {period}{named}."),
        Kind::Spaceship if is_one_object => {
            format!("A spaceship of period {period} that moves at {speed}{named}.")
        }
        Kind::Spaceship => format!("A fleet of period {period} that moves at {speed}{named}."),
        Kind::Gun | Kind::Grows if report.proved => format!("{}.", growth_in_words(report)),
        Kind::Gun | Kind::Grows => {
            format!("{}. This was seen up to generation {until}, and is not proved.", growth_in_words(report))
        }
        Kind::Dies if start.live_cells().is_empty() => "There are no live cells.".into(),
        Kind::Dies => format!("Dies out at generation {at}."),
        Kind::Settles if report.settles_at.as_ref() == Some(&start.generation) => {
            format!("Has already settled, with {population}{objects}.")
        }
        Kind::Settles if !start.topology.is_plane() && report.proved && report.period > Some(1) => {
            format!("Settles at generation {at} into a cycle of period {period}, with {population}{objects}.")
        }
        Kind::Settles => format!("Settles at generation {at} into {population}{objects}."),
        Kind::Unknown => match &report.until_then {
            Some(now) => format!(
                "{}, for now. Something lies in the way, and is reached at about generation {}.",
                growth_in_words(now),
                number(known(&report.obstacle_at))
            ),
            None => format!("Unknown: it has not settled by generation {until}, when it has {population}."),
        },
    };
    let is_provisional = !report.proved && matches!(report.kind, Kind::Spaceship | Kind::Settles);
    let edges = report.edges_matter_from.as_ref().map(number).map(|from| {
        format!(" The edges of the board changed its fate: on the plane, generation {from} is different.")
    });
    let flight = (!report.in_flight.is_empty()).then(|| {
        let kinds: BTreeSet<String> = report.in_flight.iter().map(|ship| wording(ship).many).collect();
        let ships = joined(Vec::from_iter(kinds));
        match &report.in_flight[..] {
            [only] if only.count == 1 => {
                format!(" Inside it flies {}, which never gets out.", wording(only).one)
            }
            _ if report.parts.is_empty() => {
                format!(" Inside it fly {ships}, which never get out, as in a gun with an eater.")
            }
            _ => format!(" Inside it fly {ships}, which never get out."),
        }
    });
    let own_name =
        report.name.as_ref().filter(|_| !report.kind.repeats()).map(|name| format!(" It is the {name}."));
    let parts = (!others.is_empty()).then(|| {
        let lasts = report.kind.repeats() || report.kind == Kind::Gun;
        let opening = match (lasts, whole.is_empty()) {
            (true, _) => "Its parts include",
            (false, true) => "At the start it has",
            (false, false) => "At the start it also has",
        };
        format!(" {opening} {}.", parts_in_words(others.iter().copied()))
    });
    let next = report.next_budget.as_ref().map(|next| {
        format!(
            " A budget of {} would reach about generation {}.",
            number(next.budget),
            number(&next.reaches)
        )
    });
    let caveats = [
        formation.as_deref(),
        own_name.as_deref(),
        parts.as_deref(),
        flight.as_deref(),
        report.consumed.then_some(" What it makes is used up again at the far end, as by a fuse."),
        is_provisional.then_some(" That holds until a spaceship reaches an edge of the board."),
        edges.as_deref(),
        (report.unseparated && whole.is_empty()).then_some(match is_one_object {
            true => " It is too large to take apart, so it may be several objects.",
            false => " Some are too large to take apart, and may each be several objects.",
        }),
        next.as_deref(),
    ];
    let opening = if report.stopped { "Stopped early. " } else { "" };
    [opening, &verdict_on_period(report), &sentence]
        .into_iter()
        .chain(caveats.into_iter().flatten())
        .collect()
}

/// Says whether a stated period holds, with a space after it.
fn verdict_on_period(report: &Identification) -> String {
    let Some(period) = report.stated_period.map(number) else { return String::new() };
    let Some(PeriodBreak { generation, x, y, whole_until }) = &report.breaks_at else {
        return format!("Period {period} holds. ");
    };
    let cause = whole_until
        .as_ref()
        .map(|at| format!(", where a still life is last whole at generation {}", number(at)));
    format!(
        "Period {period} fails at generation {}, at ({x}, {y}){}. ",
        number(generation),
        cause.unwrap_or_default()
    )
}
