//! Closing a track that lies on a board into a loop of a given period.

use super::eaters::{SpareGliders, joined};
use super::loops::LoopRunner;
use super::periodic::of_loop;
use super::{Construction, checked_time};
use crate::analysis::circuit_map::CircuitMap;
use crate::analysis::job::JobContext;
use crate::analysis::names::{of_part, with_article};
use crate::base::error::Hindrance;
use crate::base::text::grouped;
use crate::cells::{Cells, Point};
use crate::circuit::{Part, PlacedPart, Pose, Signal, built_in, points};
use crate::moment::Moment;
use crate::shape::{self, REACH};
use crate::universe::Settings;
use crate::{Error, Result};

/// The longest track that is closed, in generations.
const LONGEST_TRACK: i64 = 20_000;

/// A loop, and the board that it is to go on.
pub struct ClosedLoop {
    pub built: Construction,
    /// The board's cells without the track and its signals.
    pub rest: Cells,
    /// Whether gliders leave the loop.
    pub is_gun: bool,
}

/// The parts of a track in the order in which a signal passes them, timed for that signal.
struct BoardTrack {
    parts: Vec<PlacedPart>,
    /// The outputs that no part takes, beginning with the track's end.
    outputs: Vec<Signal>,
    /// The generations that a signal takes to go round, if the track is closed already.
    lap: Option<i64>,
}

/// Closes the track that is nearest to a cell. The loop lies on the plane, and may reach past the board's edges.
pub async fn close_loop(
    context: &JobContext,
    board: &Moment,
    near: &(num_bigint::BigInt, num_bigint::BigInt),
    own_parts: &[Part],
    period: u64,
    settings: Settings,
) -> Result<ClosedLoop> {
    let runner = LoopRunner { context, settings, period: checked_time(period, "a period")? };
    if !CircuitMap::suits(board) {
        return Err(Error::unsupported("loops are built only in Life"));
    }
    let map = CircuitMap::of(context, board, near, own_parts, settings).await?;
    let map = map.ok_or_else(|| Error::limit("the board is too large to look for a track on"))?;
    let track = nearest_track(&map, board)?;
    check_period(&track, runner.period)?;

    // The track's own cells and signals are taken off the board, as the loop brings them back in their right phases.
    let swept = PlacedPart::all_swept(&track.parts);
    let ports =
        Vec::from_iter(track.parts.iter().map(PlacedPart::input).chain(track.outputs.iter().copied()));
    let is_signal = |glider: &&Signal| ports.iter().any(|port| port.lead_over(glider).is_some());
    let signals = points(map.gliders.iter().filter(is_signal).flat_map(|glider| glider.cells_at(0)));
    let is_own = |cell: &Point| swept.is_near(Pose::default().place(*cell), 0) || signals.contains(cell);
    let own = board
        .topology
        .wrapped(&shape::to_cells(&Vec::from_iter(map.now.cells().iter().copied().filter(is_own)), near));
    let rest = board.cells.difference(&own);
    let alone = Moment { cells: rest.clone(), ..board.clone() }.live_cells().translated(&-&near.0, &-&near.1);
    let others = CircuitMap::of(context, &alone.clone().into(), &Default::default(), &[], settings).await?;
    let obstacles = others.map(|others| others.obstacles()).unwrap_or_default();
    let still =
        if runner.after(&alone, 1).await?.is_same_as(&alone) { alone.clone() } else { Cells::default() };

    let input = track.parts[0].input();
    let mut filled = match track.lap {
        Some(lap) => runner.fill(&track.parts, input, lap, &still).await?.ok_or_else(|| {
            Error::hindered(
                Hindrance::NoRoom,
                "the loop is closed already, but its gliders collide at that period",
            )
        })?,
        None => {
            let whole = joined(track.parts, input, &track.outputs, SpareGliders::Harmful).map_err(|_| {
                Error::hindered(
                    Hindrance::NoRoom,
                    "the parts of the track are in the way of each other or of its last glider",
                )
            })?;
            runner.close(&whole.unmoved(), obstacles, &still, None).await?
        }
    };
    filled.cells = filled.cells.difference(&still);
    if !alone.is_same_as(&still) {
        let generations = (2 * filled.gliders * runner.period).min(LONGEST_TRACK);
        let apart =
            runner.after(&alone, generations).await?.union(&runner.after(&filled.cells, generations).await?);
        if !runner.after(&alone.union(&filled.cells), generations).await?.is_same_as(&apart) {
            return Err(Error::hindered(
                Hindrance::NoRoom,
                "something else that moves on the board runs into the loop",
            ));
        }
    }
    filled.cells = filled.cells.translated(&near.0, &near.1);
    Ok(ClosedLoop { is_gun: filled.emitted > 0, built: of_loop(filled, period), rest })
}

/// Finds the track that is nearest to the map's origin, and gives it gliders at both ends. A glider with no parts
/// about gets a Snark in its way.
fn nearest_track(map: &CircuitMap, board: &Moment) -> Result<BoardTrack> {
    let distance = |cells: Vec<Point>| cells.iter().map(|cell| cell.length()).min();
    let passing = map.parts.iter().enumerate().filter(|(_, part)| part.first_output().is_some());
    let Some((mut first, _)) = passing.min_by_key(|(_, part)| distance(part.points_at(0))) else {
        let glider = map.gliders.iter().min_by_key(|glider| distance(glider.points()));
        let no_track = || Error::invalid("there is no track to close: first place a part, such as a Snark");
        let snark = built_in("snark").taking(glider.ok_or_else(no_track)?, (2 * REACH).into());
        return Ok(BoardTrack { outputs: snark.outputs(), parts: vec![snark], lap: None });
    };
    // A torus shows each part several times over.
    let identity =
        |place: usize| board.topology.wrapped(&map.to_cells(&map.parts[place].points_at(0))).fingerprint();
    let mut seen = vec![identity(first)];
    while let Some(earlier) = map.feeder_of(first).filter(|&earlier| !seen.contains(&identity(earlier))) {
        seen.push(identity(earlier));
        first = earlier;
    }
    let (mut place, mut parts, mut outputs) = (first, vec![map.parts[first].clone()], Vec::new());
    seen = vec![identity(first)];
    let lap = loop {
        let mut own = parts[parts.len() - 1].outputs();
        let goes_on =
            |output: Signal| map.taker_of(&output).filter(|&next| map.parts[next].first_output().is_some());
        let link = map.parts[place]
            .outputs()
            .into_iter()
            .enumerate()
            .find_map(|(port, output)| Some((port, goes_on(output)?)));
        let link = link.filter(|&(_, next)| next == first || !seen.contains(&identity(next)));
        let output = own.remove(link.map_or(0, |(port, _)| port));
        outputs.extend(own);
        let lead = link.and_then(|(_, next)| output.lead_over(&map.parts[next].input()));
        match link.zip(lead) {
            Some(((_, next), lead)) if next != first => {
                parts.push(map.parts[next].then(Pose::delaying(-lead)));
                seen.push(identity(next));
                place = next;
            }
            closing => {
                outputs.insert(0, output);
                break closing.map(|(_, lead)| -lead);
            }
        }
    };
    if outputs[0].generation - parts[0].input().generation > LONGEST_TRACK {
        return Err(Error::limit(format!(
            "a track to close can be at most {} generations long",
            grouped(LONGEST_TRACK)
        )));
    }
    if lap.is_none() {
        add_converters(&mut parts, &mut outputs[0]);
    }
    Ok(BoardTrack { parts, outputs, lap })
}

/// Adds a syringe before a track that takes a Herschel, and a converter after one that gives a Herschel.
fn add_converters(parts: &mut Vec<PlacedPart>, end: &mut Signal) {
    let (input, syringe) = (parts[0].input(), built_in("syringe").unmoved());
    if let Some(output) = syringe.first_output().filter(|_| !input.is_glider()) {
        parts.insert(0, syringe.then(input.pose_for(&output, 0)));
    }
    if !end.is_glider() {
        parts.push(built_in("nw31").taking(end, 0));
        *end = parts[parts.len() - 1].first_output().unwrap_or(*end);
    }
}

fn check_period(track: &BoardTrack, period: i64) -> Result<()> {
    for part in track.parts.iter().map(|placed| &placed.part) {
        let (name, least, beat) = (
            with_article(&of_part(part.name())),
            part.stated_repeat_time().unwrap_or(0),
            part.period() as i64,
        );
        if period < least {
            let words = format!("the track has {name}, and {period} is below its repeat time of {least}");
            return Err(Error::hindered(Hindrance::RepeatTime, words));
        }
        if period % beat != 0 {
            let words = format!("the track has {name}, so the period must be a multiple of {beat}");
            return Err(Error::hindered(Hindrance::Timing, words));
        }
    }
    match track.lap.filter(|lap| lap % period != 0).map(grouped) {
        Some(lap) => Err(Error::hindered(
            Hindrance::Timing,
            format!(
                "the loop is closed already, and a lap takes {lap} generations. \
                 Choose a period that divides that, or open the loop: undo its closing, or take a reflector away"
            ),
        )),
        None => Ok(()),
    }
}
