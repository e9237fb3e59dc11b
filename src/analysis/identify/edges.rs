//! Finding whether the edges of a board changed what became of a pattern.

use num_bigint::BigUint;

use super::report::{Identification, Kind};
use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::cycle;
use crate::moment::Moment;
use crate::topology::Topology;

/// A run this short is also followed to its end on the plane, in case it crossed a seam and came to no harm.
const SHORT_RUN: u64 = 2000;
const SMALL_PATTERN: u64 = 10_000;

/// Finds the first generation that is not as it would be on the plane, unless the end is the same.
pub async fn first_effect(task: IdentifyTask<'_>, report: &Identification) -> Result<Option<BigUint>> {
    let IdentifyTask { context, start, settings, .. } = task;
    // A pattern has a code only if it does the same on the plane, though it may lie across a seam.
    if report.apgcode.is_some() {
        return Ok(None);
    }
    let cycle_end = || report.settles_at.as_ref().unwrap_or(&start.generation) + report.period.unwrap_or(0);
    let length = report.observed_until.clone().unwrap_or_else(cycle_end) - &start.generation;
    let open = Moment { topology: Topology::PLANE, ..start.clone() };
    let differ = |[a, b]: &[Moment; 2]| !a.live_cells().is_same_as(&b.live_cells());
    let (mut runs, mut elapsed) = ([start.clone(), open.clone()], BigUint::ZERO);
    let (before, after) = loop {
        if elapsed >= length {
            return Ok(None);
        }
        let (stride, before) = ((&elapsed / 2u8 + 1u8).min(&length - &elapsed), runs.clone());
        runs = cycle::all_after(context, runs, stride.clone(), settings).await?;
        if differ(&runs) {
            break (before, &runs[0].generation);
        }
        elapsed += stride;
    };
    let has_ended = report.kind == Kind::Dies || report.proved && !report.objects.is_empty();
    let is_short = length <= SHORT_RUN.into() && start.cells.root().population() <= SMALL_PATTERN;
    if has_ended && is_short && !report.objects.iter().any(|object| object.is_ship()) {
        let ends = cycle::all_after(context, [start.clone(), open], length, settings).await?;
        let [on_board, on_plane] = ends.map(|end| end.live_cells());
        let wrapped = start.topology.wrapped(&on_plane);
        if wrapped.population() == on_plane.population() && wrapped.is_same_as(&on_board) {
            return Ok(None);
        }
    }
    cycle::onset(context, before, after.clone(), settings, differ).await.map(Some)
}
