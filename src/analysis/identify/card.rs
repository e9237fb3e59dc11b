//! The figures of an answer, as rows that every front shows under its sentence.

use super::objects::ObjectCount;
use super::report::{Figures, Identification, Kind};
use super::sentence::label_of;
use crate::text::grouped;

/// Longer codes and lists are left to the JSON.
const LONGEST_CODE: usize = 400;
const MOST_COURSES: usize = 8;

/// Two decimal places, and none that are only zeros.
fn rounded(value: f64) -> String {
    format!("{}", (value * 100.0).round() / 100.0)
}

/// Each fact that applies, with its label.
pub fn facts(report: &Identification) -> Vec<(&'static str, String)> {
    let repeats = report.kind.repeats();
    let grows = matches!(report.kind, Kind::Gun | Kind::Grows) || report.until_then.is_some();
    let period = report.period.filter(|&period| period > 1).map(grouped);
    let peak = report.peak_population.as_ref().zip(report.peak_at.as_ref()).filter(|_| !repeats && !grows);
    let mut rows = vec![
        ("apgcode", report.apgcode.clone().filter(|code| code.len() <= LONGEST_CODE)),
        match report.kind {
            Kind::Settles => {
                ("Repeats", period.map(|period| format!("every {period} generations, once settled")))
            }
            _ => ("Period", period),
        },
        ("Each period", report.displacement.map(|(dx, dy)| format!("moves by ({dx}, {dy})"))),
        ("Growth", report.growth.map(|cells| format!("{} cells each period", grouped(cells)))),
        ("Heading", courses(if report.emits.is_empty() { &report.objects } else { &report.emits })),
        (
            "Peak",
            peak.map(|(cells, at)| format!("population {} at generation {}", grouped(cells), grouped(at))),
        ),
    ];
    rows.extend(
        report.figures.iter().flat_map(|figures| of_figures(figures, report.kind != Kind::StillLife)),
    );
    rows.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

fn of_figures(figures: &Figures, changes: bool) -> [(&'static str, Option<String>); 9] {
    let Figures { min_population: least, max_population: most, size: (width, height), .. } = figures;
    let population =
        if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
    let cells = figures.rotor.zip(figures.stator).filter(|_| changes);
    [
        ("Population", Some(population)),
        ("Box", Some(format!("{} x {}", grouped(width), grouped(height)))),
        ("Heat", changes.then(|| rounded(figures.heat))),
        ("Volatility", figures.volatility.filter(|_| changes).map(rounded)),
        (
            "Rotor",
            cells.map(|(rotor, stator)| {
                format!("{} cells, and {} in the stator", grouped(rotor), grouped(stator))
            }),
        ),
        ("Mod", changes.then(|| grouped(figures.modulus))),
        ("Symmetry", Some(figures.symmetry.clone())),
        ("Least rule", figures.min_rule.clone()),
        ("Most rule", figures.max_rule.clone()),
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
