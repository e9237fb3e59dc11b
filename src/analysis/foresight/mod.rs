//! What would come of putting a piece on a board.
//!
//! The two are run together and each alone, in strides that double. Where together they first differ from their union,
//! they have met. From then on the piece *survives* for as long as it keeps coming back to what it would be alone.
//! Identify says how far there is anything new to see; without its proof, the forecast says that it cannot tell.

mod circuits;
mod effect;

pub mod fitting;

mod survival;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::circuit_map::{CircuitMap, CircuitPiece};
use super::cycle;
use super::identify::{Identification, Kind, identify};
use super::job::JobContext;
use crate::Result;
use crate::cells::Cells;
use crate::circuit::Part;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::topology::Topology;
use crate::universe::Settings;
pub use circuits::CircuitForecast;
pub use effect::{AffectedShips, Effect};
use survival::{PieceRuns, PieceTracker, TrackingOutcome};

/// A larger board cannot be looked at in slices short enough for a pointer.
const MOST_CELLS: u64 = 300_000;
/// Identify takes a census in one slice, so it is not asked about more than this.
const MOST_IDENTIFIED_CELLS: u64 = 20_000;
/// A forecast looks ahead by at most this many cells times generations, and at most `FURTHEST` generations.
const MOST_WORK: u64 = 400_000_000;
const FURTHEST: u64 = 1 << 15;
/// Most answers come this soon, and need no word from Identify.
const NEAR_FUTURE: u64 = 1024;
/// Identify's budget for saying what the piece is.
const PIECE_BUDGET: u64 = 2000;

/// What would become of a piece if it were put on the board.
#[derive(Debug, PartialEq)]
pub enum Forecast {
    Overlaps,
    NeverMeets(EndingAlone),
    Destroyed {
        at: BigUint,
    },
    Survives {
        meets_at: BigUint,
        effect: Effect,
    },
    /// The piece meets other cells. No more is said if it has no shape to keep, or if the rule has many states.
    Meets {
        at: BigUint,
    },
    /// The piece has met nothing, or has survived, as far as could be seen.
    CannotTell {
        has_met: bool,
        until: BigUint,
    },
    TooLarge,
    InCircuit(CircuitForecast),
}

/// What becomes of a piece that meets nothing.
#[derive(Debug, PartialEq)]
pub enum EndingAlone {
    GoesOn,
    Dies,
    HitsEdge,
}

/// The means to run and identify patterns for one forecast.
#[derive(Clone, Copy)]
struct Forecaster<'a> {
    context: &'a JobContext,
    settings: Settings,
    /// The most generations to follow.
    budget: u64,
}

/// How far a pattern has to be followed.
struct LookAhead {
    generation: BigUint,
    /// What the pattern does, if it is proved to do nothing new from that generation on.
    proof: Option<Identification>,
}

/// Makes a forecast that also knows the ports of the built-in parts, and of some of the user's own.
pub async fn foresee_in_circuit(
    context: &JobContext,
    board: &Moment,
    piece: &Cells,
    own_parts: &[Part],
    settings: Settings,
) -> Result<Forecast> {
    let plain = foresee(context, board, piece, settings).await?;
    let told =
        Forecaster { context, settings, budget: 0 }.in_circuit(board, piece, own_parts, &plain).await?;
    Ok(told.map_or(plain, Forecast::InCircuit))
}

/// Whether a part or a signal meets a port where it is, and any signal that is on its way gets through.
pub async fn is_joined(
    context: &JobContext,
    map: &CircuitMap,
    board: &Moment,
    piece: &Cells,
    own_parts: &[Part],
    settings: Settings,
) -> Result<bool> {
    let (forecaster, idle) =
        (Forecaster { context, settings, budget: 0 }, Forecast::NeverMeets(EndingAlone::GoesOn));
    let Some(held) = CircuitPiece::of(piece, &map.origin, own_parts) else { return Ok(false) };
    let told = forecaster.on_map(map, board, held, piece, &idle).await?;
    Ok(told.is_some_and(|told| !matches!(told, CircuitForecast::Clashes { .. })))
}

/// Forecasts what would come of a piece on a board. The piece may reach over an edge that wraps.
pub async fn foresee(
    context: &JobContext,
    board: &Moment,
    piece: &Cells,
    settings: Settings,
) -> Result<Forecast> {
    let cells = board.cells.root().population().saturating_add(piece.root().population());
    if cells > MOST_CELLS {
        return Ok(Forecast::TooLarge);
    }
    let with = |cells: Cells| Moment { cells, ..board.clone() };
    let on_plane = Moment { topology: Topology::PLANE, ..with(piece.clone()) }.without_marks();
    let piece = &board.topology.wrapped(piece);
    if !with(piece.clone()).live_cells().intersection(&board.live_cells()).is_empty() {
        return Ok(Forecast::Overlaps);
    }
    let forecaster = Forecaster { context, settings, budget: (MOST_WORK / cells.max(1)).min(FURTHEST) };
    let starts =
        [with(board.cells.union(piece)), board.clone(), with(piece.clone())].map(Moment::without_marks);
    let (mut runs, mut stride, mut look_ahead) = (starts.clone(), 16u64, None::<LookAhead>);
    loop {
        let later = cycle::all_after(context, runs.clone(), stride.into(), settings).await?;
        if have_met(&later) {
            let at = cycle::onset(context, runs, later[0].generation.clone(), settings, have_met).await?;
            let [both, board, piece] = starts;
            return forecaster.after_meeting(PieceRuns { both, piece }, &board, &on_plane, at).await;
        }
        (runs, stride) = (later, 2 * stride);
        if look_ahead.is_none() && stride >= NEAR_FUTURE && !is_too_large(&runs[0]) {
            look_ahead = Some(forecaster.look_ahead(&starts[0]).await?);
        }
        let until = runs[0].generation.clone();
        match look_ahead.as_ref().filter(|look_ahead| look_ahead.generation <= until) {
            Some(LookAhead { proof: Some(_), .. }) => return forecaster.ending(&on_plane, &runs[2]).await,
            None if !is_too_large(&runs[0]) => {}
            _ => return Ok(Forecast::CannotTell { has_met: false, until }),
        }
    }
}

fn is_too_large(run: &Moment) -> bool {
    run.cells.root().population() > MOST_CELLS / 2
}

fn have_met(runs: &[Moment; 3]) -> bool {
    let [both, board, piece] = runs.each_ref().map(Moment::live_cells);
    !both.is_same_as(&board.union(&piece))
}

impl Forecaster<'_> {
    async fn runs_after(&self, PieceRuns { both, piece }: &PieceRuns, generations: u64) -> Result<PieceRuns> {
        let after = |run| cycle::after(self.context, run, generations, self.settings);
        Ok(PieceRuns { both: after(both).await?, piece: after(piece).await? })
    }

    async fn at(&self, start: &Moment, generation: &BigUint) -> Result<Moment> {
        cycle::after(self.context, start, generation - &start.generation, self.settings).await
    }

    async fn identify(&self, start: &Moment, budget: u64) -> Result<Identification> {
        if start.cells.root().population() > MOST_IDENTIFIED_CELLS {
            return Ok(Identification::default());
        }
        self.context.wait_for(identify(start.clone(), budget, self.settings)).await
    }

    async fn look_ahead(&self, start: &Moment) -> Result<LookAhead> {
        let report = self.identify(start, self.budget).await?;
        let furthest = &start.generation + self.budget;
        let settles_at = report.settles_at.as_ref().unwrap_or(&start.generation);
        let generation = match report.kind {
            Kind::Gun | Kind::Grows => furthest,
            _ if report.proved => settles_at + report.period.unwrap_or(0).min(FURTHEST),
            _ => furthest.min(report.observed_until.clone().unwrap_or(&start.generation + NEAR_FUTURE)),
        };
        Ok(LookAhead { generation, proof: report.proved.then_some(report) })
    }

    /// Says what becomes of a piece that has met nothing, by comparing its `end` on the board with its run on the
    /// plane.
    async fn ending(&self, on_plane: &Moment, end: &Moment) -> Result<Forecast> {
        let on_plane = self.at(on_plane, &end.generation).await?;
        Ok(Forecast::NeverMeets(match end.population() {
            cells if cells != on_plane.population() => EndingAlone::HitsEdge,
            cells if cells.bits() == 0 => EndingAlone::Dies,
            _ => EndingAlone::GoesOn,
        }))
    }

    /// Follows a piece that first meets the board's cells in generation `at`. `on_plane` is the piece alone, with no
    /// edges.
    async fn after_meeting(
        self,
        start: PieceRuns,
        board: &Moment,
        on_plane: &Moment,
        at: BigUint,
    ) -> Result<Forecast> {
        let Ok(rule) = TwoStateRule::of(&start.both, "foresight") else { return Ok(Forecast::Meets { at }) };
        let kind = self.identify(on_plane, PIECE_BUDGET).await?.kind;
        let Some(mut tracker) = PieceTracker::of(self, rule, &start.piece, kind) else {
            return Ok(Forecast::Meets { at });
        };
        let before = (&at - 1u8 - &start.both.generation).to_u64().unwrap_or(0);
        let mut runs = self.runs_after(&start, before).await?;
        let mut look_ahead = LookAhead { generation: &at + NEAR_FUTURE / 4, proof: None };
        for is_last in [false, true] {
            match tracker.follow(runs, &look_ahead.generation).await? {
                TrackingOutcome::Destroyed { at } => return Ok(Forecast::Destroyed { at }),
                TrackingOutcome::Lost { until } => return Ok(Forecast::CannotTell { has_met: true, until }),
                TrackingOutcome::Whole(later) => runs = *later,
            }
            if !is_last {
                look_ahead = self.look_ahead(&start.both).await?;
            }
        }
        let Some(report) = look_ahead.proof else {
            return Ok(Forecast::CannotTell { has_met: true, until: runs.both.generation });
        };
        let effect = effect::find(&tracker, runs, &start.both, board, &report).await?;
        Ok(Forecast::Survives { meets_at: at, effect })
    }
}
