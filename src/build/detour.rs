//! Routing a glider from one lane to another, round what is on a board.

use super::layout::{LayoutSearch, RouteLayout, RouteSurroundings};
use super::loops::LoopRunner;
use super::route::{RouteEnds, RouteTiming};
use super::{Construction, checked_time};
use crate::analysis::circuit_map::CircuitMap;
use crate::analysis::job::JobContext;
use crate::analysis::parts_seen::parts_in_words;
use crate::base::error::Hindrance;
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::circuit::{Leg, PlacedPart, Pose, Signal};
use crate::shape;
use crate::universe::Settings;
use crate::{Error, Result};

/// The gliders of a stream that are sent through a route to try it.
const STREAM_GLIDERS: i64 = 3;
/// The generations that the last reflector is given to recover.
const RECOVERY: i64 = 400;

/// The request for a route.
#[derive(Clone, Default)]
pub struct Detour {
    /// A glider, in generation 0.
    pub from: Cells,
    /// The glider as it is to arrive.
    pub to: Cells,
    /// The generation of arrival, unless any will do.
    pub arrival: Option<u64>,
    /// The period of the stream that the route must be able to carry.
    pub period: Option<u64>,
    pub board: Cells,
}

/// Builds the reflectors of a route. The result has the first glider too, and not the board.
pub async fn detour(context: &JobContext, request: &Detour, settings: Settings) -> Result<Construction> {
    let period = request.period.map(|period| checked_time(period, "a period")).transpose()?;
    let arrival = request.arrival.map(|time| checked_time(time, "the generation of arrival")).transpose()?;
    let glider = |cells: &Cells, generation: i64, role: &str| {
        let listed = shape::list_up_to(5, cells, &Default::default());
        listed.and_then(|cells| Signal::of(&cells, generation)).filter(Signal::is_glider).ok_or_else(|| {
            Error::invalid(format!("a route's {role} must be one glider, within 268,435,455 cells of (0, 0)"))
        })
    };
    let (from, to) = (glider(&request.from, 0, "start")?, glider(&request.to, arrival.unwrap_or(0), "end")?);
    let board = request.board.difference(&request.from);
    let map = CircuitMap::of(context, &board.clone().into(), &Default::default(), &[], settings).await?;
    let map = map.ok_or_else(|| Error::limit("the board is too large to route round"))?;
    // The gliders that follow the first take the route too, and all others fly on.
    let (following, lanes): (Vec<_>, _) = map.gliders.iter().partition(|it| from.lead_over(it) > Some(0));
    let obstacles = map.obstacles().beside(&Leg::endless_to(from));
    let around = RouteSurroundings { track: None, exits: lanes, obstacles };
    let timing = if arrival.is_some() { RouteTiming::Exact } else { RouteTiming::Soonest };
    let mut search =
        LayoutSearch::new(RouteEnds { from, to, timing, period, most_cells: None }, &around, true)?;
    loop {
        let layout @ RouteLayout { lag, .. } = search.next(context).await?;
        let parts = Vec::from_iter(layout.parts.iter().flat_map(PlacedPart::members));
        let (body, end) = (PlacedPart::all_cells(&parts, 0), to.then(Pose::delaying(lag)));
        let runner = LoopRunner { context, settings, period: end.generation };
        let cells = body.union(&request.from);
        let (both, alone) = (
            runner.after(&cells.union(&board), end.generation).await?,
            runner.after(&board, end.generation).await?,
        );
        // A board that feeds the first lane is changed by the route, so then only the arrival can be checked.
        let is_undisturbed = match following.is_empty() {
            false => end.cells().difference(&both).is_empty(),
            true => both.is_same_as(&alone.union(&runner.after(&cells, end.generation).await?)),
        };
        if is_undisturbed && delivers(runner, &body, from, end, period).await? {
            let summary = match parts_in_words(parts.iter().map(|it| it.part.name())) {
                names if names.is_empty() => {
                    format!("The glider flies straight there by generation {}.", grouped(end.generation))
                }
                names => format!(
                    "A route of {names}, by which the glider arrives at generation {}.",
                    grouped(end.generation)
                ),
            };
            return Ok(Construction {
                arrival: Some(end.generation as u64),
                ..Construction::new(None, summary, cells, parts)
            });
        }
        if parts.is_empty() && arrival.is_some() {
            return Err(Error::hindered(Hindrance::NoRoom, "the glider's straight way there is not clear"));
        }
    }
}

/// Whether a glider, or the first few of a stream, come through some reflectors and leave them whole.
async fn delivers(
    runner: LoopRunner<'_>,
    body: &Cells,
    from: Signal,
    to: Signal,
    period: Option<i64>,
) -> Result<bool> {
    let delays = || (0..period.map_or(1, |_| STREAM_GLIDERS)).map(|count| count * period.unwrap_or(0));
    let end = to.generation + delays().max().unwrap_or(0) + RECOVERY;
    let with_stream = |first: Signal, generation: i64| {
        let gliders =
            delays().map(|delay| first.then(Pose::delaying(delay)).in_generation(generation).cells());
        gliders.fold(body.clone(), |all, glider| all.union(&glider))
    };
    Ok(runner.after(&with_stream(from, 0), end).await?.is_same_as(&with_stream(to, end)))
}
