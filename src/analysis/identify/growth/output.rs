//! What a source makes, read from the changes at the ends of its streams.
//!
//! Each period adds the same changes one drift further on. So those changes, folded onto one drift's length, are one
//! length of the stream, and whatever merely moves along cancels itself.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::ends::{Displacement, SourceView, minus};
use crate::Result;
use crate::analysis::cycle;
use crate::analysis::identify::objects::{self, PlacedObject};
use crate::analysis::identify::parts::{ObjectFinder, WIDEST_GAP};
use crate::shape::{self, Point, REACH};

/// A stream is laid out this far each way, so that no object of the middle length is cut.
const LONGEST_OBJECT: i32 = 200;
const MOST_CELLS: usize = 1 << 19;
const LONGEST_PERIOD: u64 = 1024;
/// A length of stream is cut in this many places, in search of one that parts no object's cells.
const CUTS: i64 = 3;

/// What a stream of output is made of.
pub enum Stream {
    Objects {
        flows: Vec<ObjectFlow>,
        /// The generations after which the stream of a gun looks the same.
        period: u64,
    },
    /// The stream is all of a piece.
    Wick,
    Unclear,
}

/// An object in one length of a stream.
pub struct ObjectFlow {
    pub object: PlacedObject,
    /// The share of the object that leaves the source in a period. That is less than 0 for what comes in.
    pub share: f64,
}

fn dot(cell: Point, [x, y]: Displacement) -> i64 {
    i64::from(cell.x) * x + i64::from(cell.y) * y
}

/// Reads the stream that leads to the ends with this drift. The source moves by `shift` in each `period`.
pub async fn stream(
    finder: &mut ObjectFinder<'_>,
    view: &SourceView,
    drift: Displacement,
    shift: Displacement,
    period: u64,
) -> Result<Stream> {
    let Some(first) = view.ends_with(drift).next() else { return Ok(Stream::Unclear) };
    let origin = (first.bounds.x.clone(), first.bounds.y.clone());
    let Some(length) = fold(view, drift, &origin) else { return Ok(Stream::Unclear) };
    let step = Point { x: drift[0] as i32, y: drift[1] as i32 };
    let (square, copies) = (dot(step, drift), LONGEST_OBJECT / step.length() + 2);
    if length.len() * (2 * copies as usize + 1) > MOST_CELLS {
        return Ok(Stream::Unclear);
    }
    let copy = |i: i32| length.iter().map(move |&cell| cell + Point { x: step.x * i, y: step.y * i });
    let mut laid_out: Vec<Point> = (-copies..=copies).flat_map(copy).collect();
    laid_out.sort_unstable();

    // Ships in close file interlock, so that no straight cut parts them. But those at the head of the stream are whole.
    let gained = view.ends_with(drift).fold(Default::default(), |all, end| end.changes.union(&all));
    let gained =
        shape::list(&gained.difference(&view.frames[0]), &origin).filter(|cells| cells.len() == length.len());
    let (mut samples, mut is_connected) = (Vec::from_iter(gained), false);
    for gap in [REACH, 2 * REACH, WIDEST_GAP / 2, 1] {
        let clusters = shape::clusters(&laid_out, gap);
        for cut in (0..CUTS).map(|cut| cut * square / CUTS) {
            let middle = clusters.iter().filter(|cells| (cut..cut + square).contains(&dot(cells[0], drift)));
            let mut cells: Vec<Point> = middle.flatten().copied().collect();
            cells.sort_unstable();
            is_connected |= gap <= 2 * REACH && cells.len() != length.len();
            samples.extend((cells.len() == length.len()).then_some(cells));
        }
    }
    samples.dedup();
    for cells in samples {
        let Some(ash) = finder.objects_in_stream(&cells, period.min(LONGEST_PERIOD)).await? else { continue };
        let with_flow = |object: PlacedObject| {
            let (periods, own) = (period / object.place.period, object.place.shift);
            let [x, y] = minus([own.x, own.y].map(|cells| i64::from(cells) * periods as i64), shift);
            let is_along = periods * object.place.period == period && x * drift[1] == y * drift[0];
            is_along
                .then(|| ObjectFlow { object, share: (x * drift[0] + y * drift[1]) as f64 / square as f64 })
        };
        if let Some(flows) = objects::in_ash(&ash, 0, &origin).into_iter().map(with_flow).collect() {
            let after = |generations: u64| -> Option<BTreeSet<Point>> {
                let cells = shape::list(&ash.after(generations as i64), &Default::default())?;
                cells.into_iter().map(|cell| folded(cell, drift)).collect()
            };
            let mut divisors = cycle::divisors(&period.into()).into_iter().filter(|_| shift == [0, 0]);
            let period = divisors.find(|&divisor| after(divisor) == after(0)).unwrap_or(period);
            return Ok(Stream::Objects { flows, period });
        }
    }
    Ok(if is_connected { Stream::Wick } else { Stream::Unclear })
}

/// Lists the cells of one length of the stream, measured from `origin`.
fn fold(view: &SourceView, drift @ [dx, dy]: Displacement, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    let (square, mut length) = (dx * dx + dy * dy, BTreeSet::new());
    for end in view.ends_with(drift) {
        let (x, y) = (&end.bounds.x - &origin.0, &end.bounds.y - &origin.1);
        let lengths = (x * dx + y * dy).div_floor(&square.into());
        for cell in shape::list(&end.changes, &(&origin.0 + &lengths * dx, &origin.1 + lengths * dy))? {
            let cell = folded(cell, drift)?;
            if !length.remove(&cell) {
                length.insert(cell);
            }
        }
    }
    Some(length.into_iter().collect())
}

/// Moves a cell along the stream to the same place in its first length.
fn folded(cell: Point, drift @ [dx, dy]: Displacement) -> Option<Point> {
    let lengths = dot(cell, drift).div_euclid(dx * dx + dy * dy);
    Some(cell - Point { x: (lengths * dx).to_i32()?, y: (lengths * dy).to_i32()? })
}
