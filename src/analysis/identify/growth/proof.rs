//! Proving how long a source and the ends of its output go on as they are.
//!
//! Take a window round an end, with a margin that light cannot cross both ways before the next look. If all that the
//! window shows comes back a period later, moved by the end's drift, then so do the changes in it, and there are none
//! elsewhere. By induction that goes on until the moving window takes in a *mismatch*: a cell that does not come back
//! so moved. The source is made of mismatches, and so is anything in the way.
//!
//! Mismatches stay where they are, but for those that other ends make. Of these, some travel with their end, and the
//! rest are left behind it as a trail.

use num_traits::ToPrimitive;

use super::ends::{Displacement, SourceView, minus};
use crate::cells::{Cells, Rect};

/// The periods until a window may take in a mismatch. That is 0 if one has already, and infinity if none ever will.
pub fn undisturbed_periods(view: &SourceView, margin: u64) -> f64 {
    meetings(view, margin).fold(f64::INFINITY, f64::min)
}

/// The periods until a window takes in a mismatch that it is still clear of.
pub fn next_meeting(view: &SourceView, margin: u64) -> f64 {
    meetings(view, margin).filter(|&periods| periods > 0.0).fold(f64::INFINITY, f64::min)
}

fn meetings(view: &SourceView, margin: u64) -> impl Iterator<Item = f64> {
    view.drifts().into_iter().flat_map(move |drift| of_ends_with(view, drift, margin))
}

/// Lists the periods until each way in which the windows of the ends with this drift may take in a mismatch.
fn of_ends_with(view: &SourceView, drift: Displacement, margin: u64) -> Vec<f64> {
    let windows: Vec<Rect> = view.ends_with(drift).map(|end| end.bounds.grown(&margin.into())).collect();
    let mut mismatches =
        view.frames[0].shifted(drift).exclusive_or(&view.frames[1]).shifted(minus([0, 0], drift));
    let mut periods = Vec::new();
    for other in view.drifts().into_iter().filter(|&other| other != drift) {
        let gain = minus(other, drift);
        let (mut made, mut carried, mut areas) = (Cells::default(), Cells::default(), Vec::new());
        for end in view.ends_with(other) {
            let area = end.bounds.hull(&end.bounds.moved(gain));
            made = made.exclusive_or(&end.changes.exclusive_or(&end.changes.shifted(gain)));
            carried = carried.union(&mismatches.cropped(&area));
            areas.push(area);
        }
        let trail = made.exclusive_or(&carried.exclusive_or(&carried.shifted(other)));
        mismatches = mismatches.exclusive_or(&carried);
        for area in areas {
            let laid = trail.cropped(&area.hull(&area.moved(other))).bounds();
            for window in &windows {
                // The time of a crossing is only an estimate, so nothing can be skipped.
                let crossing = laid.as_ref().and_then(|laid| crossing(window, drift, laid, other));
                periods.extend(crossing.into_iter().flat_map(|estimate| [0.0, estimate]));
                periods.push(window.steps_until_overlap(&area, minus(drift, other)));
            }
        }
    }
    periods.extend(windows.iter().map(|window| mismatches.steps_until_in_window(window, drift)));
    periods
}

/// Estimates the periods until a window comes to the trail that an end with the `other` drift has `laid`, if ever.
fn crossing(window: &Rect, drift: Displacement, laid: &Rect, other: Displacement) -> Option<f64> {
    // Seen from the newest piece of the trail and from the oldest, the window goes two ways, and sweeps all between.
    let sides = [drift, minus(drift, other)];
    let offset = [&laid.x - &window.x, &laid.y - &window.y].map(|cells| cells.to_f64().unwrap_or(0.0));
    let [first, second] = sides.map(|side| side.map(|cells| cells as f64));
    let turn = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
    let spread = turn(first, second);
    if turn(first, offset) * spread > 0.0 && turn(offset, second) * spread > 0.0 {
        return Some((turn(first, offset) + turn(offset, second)) / spread);
    }
    sides
        .iter()
        .map(|&side| window.steps_until_overlap(laid, side))
        .filter(|it| it.is_finite())
        .reduce(f64::min)
}
