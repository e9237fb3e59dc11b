//! Finding the part that a pattern is.

use super::declaration::{agrees_with, checked};
use super::part::Part;
use super::pose::Pose;
use super::sighting::whole_part;
use crate::Result;
use crate::format::Document;
use crate::rule::Rule;
use crate::shape;

/// Returns the part that a document declares, or else the built-in part that has its cells. A built-in part keeps its
/// comments when it is turned, so those give way to its cells.
pub fn declared(document: &Document) -> Result<Option<Part>> {
    let live = document.moment.live_cells();
    let cells = shape::list_up_to(1000, &live, &live.corner()).unwrap_or_default();
    let known = whole_part(&cells, &[])
        .filter(|it| document.moment.rule.unmarked() == Rule::LIFE && agrees_with(document, &it.part));
    match known {
        Some(known) if known.pose == Pose::default() => Ok(Some(known.part)),
        Some(known) => {
            // An oscillating part may be in a later phase, and then the signal comes in its next period.
            let known =
                known.then(Pose::delaying(if known.pose.time < 0 { known.part.period() as i64 } else { 0 }));
            let (input, name) = (known.input(), known.part.name().into());
            let input = if input.is_glider() { input.in_generation(0) } else { input };
            Ok(Part::new(name, None, &cells, input, known.outputs(), known.part.stated_repeat_time()))
        }
        None => checked(document),
    }
}
