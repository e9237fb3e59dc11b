//! The figures of an answer, as rows that every front shows under its sentence.

use serde::Serialize;

use super::objects::{Course, ObjectCount};
use super::report::{Figures, Identification, Kind};
use super::sentence::label_of;
use crate::analysis::parts_seen::PartPlace;
use crate::base::text::grouped;
use crate::circuit::{Signal, built_in};
use crate::shape::Extent;

/// A longer code than this, or a list of more than `MOST_COURSES` courses, is left to the JSON.
const LONGEST_CODE: usize = 400;
const MOST_COURSES: usize = 8;

/// Writes a number to two decimal places, without zeros at the end.
fn rounded(value: f64) -> String {
    format!("{}", (value * 100.0).round() / 100.0)
}

/// One figure of an answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
    /// What the figure is, in plain words.
    pub meaning: &'static str,
}

/// Makes a fact that has yet to be given its value.
const fn fact(label: &'static str, meaning: &'static str) -> Fact {
    Fact { label, value: String::new(), meaning }
}

impl Fact {
    fn with(self, value: Option<String>) -> Option<Self> {
        Some(Self { value: value?, ..self })
    }
}

const APGCODE: Fact = fact("apgcode", "A short code that spells out its cells, by which catalogues list it.");
const REPEATS: Fact = fact("Repeats", "How often what is left comes back to the same shapes.");
const PERIOD: Fact = fact("Period", "The generations that it takes to repeat itself.");
const MOVE: Fact = fact("Each period", "How many cells it moves to the right, and how many down.");
const GROWTH: Fact = fact("Growth", "How fast the number of live cells rises.");
const HEADING: Fact =
    fact("Heading", "Where its ships fly, with north up. A lane numbers one of the parallel paths.");
const INPUT: Fact = fact("In", "The signal that this part takes, with the place of its top-left corner.");
const OUTPUT: Fact = fact("Out", "A signal that then comes out.");
const REPEAT_TIME: Fact = fact("Repeat time", "The fewest generations between two signals that it can take.");
const PEAK: Fact = fact("Peak", "The most live cells that it ever has.");
const POPULATION: Fact =
    fact("Population", "The number of live cells, at its least and its most if it varies.");
const BOX: Fact = fact("Box", "The width and height of the room that it takes.");
const HEAT: Fact = fact("Heat", "How many cells are born or die in a generation, on average.");
const VOLATILITY: Fact = fact("Volatility", "The share of its cells that ever change: 1 means all of them.");
const ROTOR: Fact =
    fact("Rotor", "The rotor is the cells that change, and the stator those that always live.");
const MOD: Fact =
    fact("Mod", "The generations until it has its shape again, though perhaps turned or mirrored.");
const SYMMETRY: Fact = fact(
    "Symmetry",
    "How it can be moved onto itself. C1 is not at all, C2 by a half turn and C4 by a quarter turn. D2, D4 and D8 \
     have one, two and four mirror lines.",
);
const LEAST_RULE: Fact = fact(
    "Least rule",
    "The rule with the fewest ways to be born (B) and to survive (S) in which it does just the same.",
);
const MOST_RULE: Fact =
    fact("Most rule", "The rule with the most such ways. It does the same in every rule between.");

/// Lists each fact that applies to an answer.
pub fn facts(report: &Identification) -> Vec<Fact> {
    let repeats = report.kind.repeats();
    let grows = report.kind.grows() || report.until_then.is_some();
    let period = report.period.filter(|&period| period > 1).map(grouped);
    let peak = report.peak_population.as_ref().zip(report.peak_at.as_ref()).filter(|_| !repeats && !grows);
    let mut rows = vec![
        APGCODE.with(report.apgcode.clone().filter(|code| code.len() <= LONGEST_CODE)),
        match report.kind {
            Kind::Settles => REPEATS.with(period.map(|it| format!("every {it} generations, once settled"))),
            _ => PERIOD.with(period),
        },
        MOVE.with(report.displacement.map(|(dx, dy)| format!("moves by ({dx}, {dy})"))),
        GROWTH.with(report.growth.map(|cells| format!("{} cells each period", grouped(cells)))),
        HEADING.with(courses(if report.emits.is_empty() { &report.objects } else { &report.emits })),
        PEAK.with(
            peak.map(|(most, at)| format!("population {} at generation {}", grouped(most), grouped(at))),
        ),
    ];
    if let [only] = &report.parts[..]
        && report.population == Some(only.population.into())
    {
        rows.extend(of_ports(only));
    }
    rows.extend(report.figures.iter().flat_map(|it| of_figures(it, report.kind != Kind::StillLife)));
    rows.into_iter().flatten().collect()
}

/// Lists the facts of a built-in part that is the whole pattern.
fn of_ports(place: &PartPlace) -> Vec<Option<Fact>> {
    let Some(part) = place.id.map(|id| built_in(id).at(place.pose)) else { return Vec::new() };
    let in_words = |signal: Signal| {
        let (corner, generation) = (Extent::of(&signal.points()).first, signal.generation);
        format!(
            "{signal}, {} at ({}, {}) in generation {generation}",
            signal.rle(),
            &place.x + corner.x,
            &place.y + corner.y
        )
    };
    let outputs = part.outputs().into_iter().map(|output| OUTPUT.with(Some(in_words(output))));
    let repeat_time = REPEAT_TIME.with(part.part.repeat_time().map(grouped));
    [INPUT.with(Some(in_words(part.input())))].into_iter().chain(outputs).chain([repeat_time]).collect()
}

/// Lists the facts that come from the figures. `changes` is false for a still life.
fn of_figures(figures: &Figures, changes: bool) -> [Option<Fact>; 9] {
    let Figures { min_population: least, max_population: most, size: (width, height), .. } = figures;
    let population =
        if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
    let cells = figures.rotor.map(grouped).zip(figures.stator.map(grouped)).filter(|_| changes);
    [
        POPULATION.with(Some(population)),
        BOX.with(Some(format!("{} x {}", grouped(width), grouped(height)))),
        HEAT.with(changes.then(|| rounded(figures.heat))),
        VOLATILITY.with(figures.volatility.filter(|_| changes).map(rounded)),
        ROTOR.with(cells.map(|(rotor, stator)| format!("{rotor} cells, and {stator} in the stator"))),
        MOD.with(changes.then(|| grouped(figures.modulus))),
        SYMMETRY.with(Some(figures.symmetry.clone())),
        LEAST_RULE.with(figures.min_rule.clone()),
        MOST_RULE.with(figures.max_rule.clone()),
    ]
}

/// Says where the ships are going, if there are only a few.
fn courses(objects: &[ObjectCount]) -> Option<String> {
    let ships: Vec<&ObjectCount> = objects.iter().filter(|object| object.is_ship()).collect();
    let of_kind = |object: &&ObjectCount| {
        let of_places = object.places.iter().filter_map(|place| place.course.as_ref());
        let name = (ships.len() > 1).then(|| label_of(&object.apgcode, object.name.as_deref()) + " ");
        let in_words = |Course { direction, lane }: &Course| {
            let lane = lane.as_ref().map(|lane| format!(" in lane {lane}")).unwrap_or_default();
            format!("{}{direction}{lane}", name.as_deref().unwrap_or_default())
        };
        Vec::from_iter(object.courses.iter().chain(of_places).map(in_words).take(MOST_COURSES + 1))
    };
    let courses: Vec<String> = ships.iter().flat_map(of_kind).collect();
    (1..=MOST_COURSES).contains(&courses.len()).then(|| courses.join(", "))
}
