//! The figures of an answer, as rows that every front shows under its sentence.

use serde::Serialize;

use super::objects::ObjectCount;
use super::report::{Figures, Identification, Kind};
use super::sentence::label_of;
use crate::base::text::grouped;

/// Longer codes and lists are left to the JSON.
const LONGEST_CODE: usize = 400;
const MOST_COURSES: usize = 8;

/// Two decimal places, and none that are only zeros.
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

/// A label and its meaning.
type Term = (&'static str, &'static str);

const APGCODE: Term = ("apgcode", "A short code that spells out its cells, by which catalogues list it.");
const REPEATS: Term = ("Repeats", "How often what is left comes back to the same shapes.");
const PERIOD: Term = ("Period", "The generations that it takes to repeat itself.");
const MOVE: Term = ("Each period", "How many cells it moves to the right, and how many down.");
const GROWTH: Term = ("Growth", "How fast the number of live cells rises.");
const HEADING: Term =
    ("Heading", "Where its ships fly, with north up. A lane numbers one of the parallel paths.");
const PEAK: Term = ("Peak", "The most live cells that it ever has.");
const POPULATION: Term = ("Population", "The number of live cells, at its least and its most if it varies.");
const BOX: Term = ("Box", "The width and height of the room that it takes.");
const HEAT: Term = ("Heat", "How many cells are born or die in a generation, on average.");
const VOLATILITY: Term = ("Volatility", "The share of its cells that ever change: 1 means all of them.");
const ROTOR: Term = ("Rotor", "The rotor is the cells that change, and the stator those that always live.");
const MOD: Term = ("Mod", "The generations until it has its shape again, though perhaps turned or mirrored.");
const SYMMETRY: Term = (
    "Symmetry",
    "How it can be moved onto itself. C1 is not at all, C2 by a half turn and C4 by a quarter turn. D2, D4 and D8 \
     have one, two and four mirror lines.",
);
const LEAST_RULE: Term = (
    "Least rule",
    "The rule with the fewest ways to be born (B) and to survive (S) in which it does just the same.",
);
const MOST_RULE: Term =
    ("Most rule", "The rule with the most such ways. It does the same in every rule between.");

/// Each fact that applies.
pub fn facts(report: &Identification) -> Vec<Fact> {
    let repeats = report.kind.repeats();
    let grows = matches!(report.kind, Kind::Gun | Kind::Grows) || report.until_then.is_some();
    let period = report.period.filter(|&period| period > 1).map(grouped);
    let peak = report.peak_population.as_ref().zip(report.peak_at.as_ref()).filter(|_| !repeats && !grows);
    let mut rows = vec![
        (APGCODE, report.apgcode.clone().filter(|code| code.len() <= LONGEST_CODE)),
        match report.kind {
            Kind::Settles => {
                (REPEATS, period.map(|period| format!("every {period} generations, once settled")))
            }
            _ => (PERIOD, period),
        },
        (MOVE, report.displacement.map(|(dx, dy)| format!("moves by ({dx}, {dy})"))),
        (GROWTH, report.growth.map(|cells| format!("{} cells each period", grouped(cells)))),
        (HEADING, courses(if report.emits.is_empty() { &report.objects } else { &report.emits })),
        (
            PEAK,
            peak.map(|(cells, at)| format!("population {} at generation {}", grouped(cells), grouped(at))),
        ),
    ];
    rows.extend(
        report.figures.iter().flat_map(|figures| of_figures(figures, report.kind != Kind::StillLife)),
    );
    rows.into_iter()
        .filter_map(|((label, meaning), value)| Some(Fact { label, value: value?, meaning }))
        .collect()
}

fn of_figures(figures: &Figures, changes: bool) -> [(Term, Option<String>); 9] {
    let Figures { min_population: least, max_population: most, size: (width, height), .. } = figures;
    let population =
        if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
    let cells = figures.rotor.zip(figures.stator).filter(|_| changes);
    [
        (POPULATION, Some(population)),
        (BOX, Some(format!("{} x {}", grouped(width), grouped(height)))),
        (HEAT, changes.then(|| rounded(figures.heat))),
        (VOLATILITY, figures.volatility.filter(|_| changes).map(rounded)),
        (
            ROTOR,
            cells.map(|(rotor, stator)| {
                format!("{} cells, and {} in the stator", grouped(rotor), grouped(stator))
            }),
        ),
        (MOD, changes.then(|| grouped(figures.modulus))),
        (SYMMETRY, Some(figures.symmetry.clone())),
        (LEAST_RULE, figures.min_rule.clone()),
        (MOST_RULE, figures.max_rule.clone()),
    ]
}

/// Where the ships are going, if there are only a few.
fn courses(objects: &[ObjectCount]) -> Option<String> {
    let ships: Vec<&ObjectCount> = objects.iter().filter(|object| object.is_ship()).collect();
    let of_kind = |object: &&ObjectCount| {
        let courses =
            object.courses.iter().chain(object.places.iter().filter_map(|place| place.course.as_ref()));
        let name = if ships.len() > 1 {
            label_of(&object.apgcode, object.name.as_deref()) + " "
        } else {
            String::new()
        };
        let lane = |lane| format!(" in lane {lane}");
        courses
            .map(|course| {
                format!("{name}{}{}", course.direction, course.lane.as_ref().map(lane).unwrap_or_default())
            })
            .take(MOST_COURSES + 1)
            .collect::<Vec<_>>()
    };
    let courses: Vec<String> = ships.iter().flat_map(of_kind).collect();
    (1..=MOST_COURSES).contains(&courses.len()).then(|| courses.join(", "))
}
