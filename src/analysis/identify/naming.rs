//! The names of patterns that have no apgcode to be named by: two that are active, and two puffers.

use std::sync::LazyLock;

use super::report::{Form, Identification};
use crate::cells::{Point, Transform};
use crate::moment::Moment;
use crate::rule::{BitRule, Rule};
use crate::shape::{self, TwoStateRule};

/// Each active pattern in its earliest usual form, and the generations for which it is still called so.
const ACTIVE: [(&str, &str, usize); 2] =
    [("queen bee", "2o$2bo$3bo$3bo$3bo$2bo$2o!", 16), ("switch engine", "bobo$o$bo2bo$3b3o!", 8)];
const MOST_CELLS: u64 = 40;

static ACTIVE_SHAPES: LazyLock<Vec<(&str, Vec<Point>)>> = LazyLock::new(|| {
    let life = TwoStateRule::new(BitRule::LIFE);
    let phases = ACTIVE.into_iter().flat_map(|(name, rle, generations)| {
        let cells = crate::format::read(rle.as_bytes()).ok().map(|it| it.document.moment.cells);
        let first = cells.and_then(|cells| shape::list(&cells, &cells.corner()));
        std::iter::successors(first, |cells| Some(life.step(cells, 0)))
            .take(generations)
            .map(move |cells| (name, cells))
    });
    phases.map(|(name, cells)| (name, shape::at_origin(&cells))).collect()
});

/// Returns the name of a start that does not repeat, if it has one.
pub fn of_active(report: &Identification, start: &Moment) -> Option<&'static str> {
    if start.rule != Rule::LIFE {
        return None;
    }
    if report.form == Some(Form::Puffer) && report.velocity.as_deref() == Some("c/12 diagonal") {
        let made =
            [&report.leaves, &report.emits].map(|objects| objects.iter().map(|it| it.count).sum::<u64>());
        return match (report.source_period?, made) {
            (288, [8, 0]) => Some("block-laying switch engine"),
            (384, [12, 1]) => Some("glider-producing switch engine"),
            _ => None,
        };
    }
    let cells =
        shape::list_up_to(MOST_CELLS, &start.cells, &start.cells.corner()).filter(|it| !it.is_empty())?;
    let is_start = |shape: &Vec<Point>| {
        shape.len() == cells.len()
            && Transform::ALL.iter().any(|turn| shape::at_origin(&turn.apply_to_all(&cells)) == *shape)
    };
    ACTIVE_SHAPES.iter().find(|(_, shape)| is_start(shape)).map(|&(name, _)| name)
}
