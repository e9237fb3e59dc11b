//! The words for a pattern that is made of parts.

use super::objects::{ObjectCount, Place};
use super::report::Identification;
use crate::analysis::parts_seen::PartPlace;
use crate::cells::Rect;

/// The most pairs of a part and an object that are compared. Beyond that, both are listed.
const MOST_PAIRS: usize = 1_000_000;

/// A report's parts and objects, sorted so that nothing is named twice.
pub struct PartsAndRest<'a> {
    /// The parts that the report's objects consist of.
    pub whole: Vec<&'a str>,
    /// The other parts of the start, which are broken in the end or are only a little of something larger.
    pub others: Vec<&'a str>,
    /// The objects that are no piece of a whole part.
    pub rest: Vec<ObjectCount>,
}

fn area(place: &Place) -> Rect {
    Rect::new(place.x.clone(), place.y.clone(), place.width, place.height)
}

pub fn parts_and_rest(report: &Identification) -> PartsAndRest<'_> {
    let places = || report.objects.iter().filter(|it| !it.is_ship()).flat_map(|it| &it.places);
    // The parts that a signal passes through make one large oscillator with it.
    let works_in =
        |part: &PartPlace, place: &Place| place.period > 1 && place.envelope.overlap(&part.area()).is_some();
    let is_unbroken = |part: &&PartPlace| {
        let pieces = Vec::from_iter(
            places().filter(|it| part.includes(&area(it)) || it.envelope.encloses(&part.area())),
        );
        report.kind.repeats()
            || part.islands.iter().all(|island| pieces.iter().any(|it| it.envelope.encloses(island)))
    };
    // A few parts of a large oscillator or spaceship do not say what it is.
    let cells: u64 = report.parts.iter().map(|part| part.population).sum();
    let is_mostly_parts = report.population.as_ref().is_some_and(|all| *all <= (2 * cells).into());
    let is_one_of_few = |part: &PartPlace| !is_mostly_parts && places().any(|place| works_in(part, place));
    let can_match = (1..=MOST_PAIRS).contains(&(places().count() * report.parts.len()));
    let is_whole = |part: &&PartPlace| can_match && is_unbroken(part) && !is_one_of_few(part);
    let (whole, others): (Vec<_>, Vec<_>) = report.parts.iter().partition(is_whole);
    let mut rest = report.objects.clone();
    for object in rest.iter_mut().filter(|it| !it.is_ship()) {
        let is_piece =
            |place: &&Place| whole.iter().any(|part| part.includes(&area(place)) || works_in(part, place));
        object.count -= object.places.iter().filter(is_piece).count() as u64;
    }
    rest.retain(|object| object.count > 0);
    let [whole, others] = [whole, others].map(|parts| parts.into_iter().map(|part| &*part.name).collect());
    PartsAndRest { whole, others, rest }
}
