//! What would come of putting a piece on a board.
//!
//! The two are run together and each alone, in strides that double. Where together they first differ from their union,
//! they have met. From then on the piece *survives* for as long as it keeps coming back to what it would be alone.
//! Identify says how far there is anything new to see; without its proof, the forecast says that it cannot tell.

mod effect;
mod film;
pub mod fitting;
mod shooting;
mod survival;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cycle;
use super::identify::{Identification, Kind, identify};
use super::job::Meter;
use crate::Result;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::topology::Topology;
use crate::universe::Settings;
pub use effect::{Effect, Ships};
use survival::{PieceTracker, TrackingOutcome};

/// A larger board cannot be looked at in slices short enough for a pointer.
const MOST_CELLS: u64 = 300_000;
/// Identify takes a census in one slice, so it is not asked about more than this.
const MOST_IDENTIFIED_CELLS: u64 = 20_000;
/// Cells times generations, and generations, that are looked ahead.
const MOST_WORK: u64 = 400_000_000;
const FURTHEST: u64 = 1 << 15;
/// Most answers come this soon, and need no word from Identify.
const NEAR_FUTURE: u64 = 1024;
const PIECE_BUDGET: u64 = 2000;

#[derive(Debug, PartialEq)]
pub enum Forecast {
    Overlaps,
    NeverMeets(Ending),
    Destroyed {
        at: BigUint,
    },
    Survives {
        meets_at: BigUint,
        effect: Effect,
    },
    /// For a piece that has no form to keep, or a rule of many states.
    Meets {
        at: BigUint,
    },
    /// It has met nothing, or has survived, as far as could be seen.
    CannotTell {
        has_met: bool,
        until: BigUint,
    },
    TooLarge,
}

/// What becomes of a piece that meets nothing.
#[derive(Debug, PartialEq)]
pub enum Ending {
    GoesOn,
    Dies,
    HitsEdge,
}

#[derive(Clone, Copy)]
struct Forecaster<'a> {
    context: &'a Meter,
    settings: Settings,
    /// The most generations to follow.
    budget: u64,
}

/// How long something has to be followed.
struct LookAhead {
    generation: BigUint,
    /// What it does, if it is proved to do nothing new from there on.
    proof: Option<Identification>,
}

/// The piece may reach over an edge that wraps.
pub async fn foresee(context: &Meter, board: &Moment, piece: &Cells, settings: Settings) -> Result<Forecast> {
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
    let (mut runs, mut stride, mut look_ahead) = (starts.clone(), 16, None::<LookAhead>);
    loop {
        let later = forecaster.after(&runs, stride).await?;
        if have_met(&later) {
            let at = cycle::onset(context, runs, later[0].generation.clone(), settings, have_met).await?;
            return forecaster.after_meeting(&starts, &on_plane, at).await;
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
    !both.same_cells(&board.union(&piece))
}

impl Forecaster<'_> {
    async fn after<const N: usize>(&self, runs: &[Moment; N], generations: u64) -> Result<[Moment; N]> {
        cycle::all_after(self.context, runs.clone(), generations.into(), self.settings).await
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
        let generation = match report.kind {
            Kind::Gun | Kind::Grows => furthest,
            _ if !report.proved => {
                furthest.min(report.observed_until.clone().unwrap_or(&start.generation + NEAR_FUTURE))
            }
            _ => {
                report.settles_at.as_ref().unwrap_or(&start.generation)
                    + report.period.unwrap_or(0).min(FURTHEST)
            }
        };
        Ok(LookAhead { generation, proof: report.proved.then_some(report) })
    }

    async fn ending(&self, on_plane: &Moment, end: &Moment) -> Result<Forecast> {
        let on_plane = self.at(on_plane, &end.generation).await?;
        Ok(Forecast::NeverMeets(match end.population() {
            cells if cells != on_plane.population() => Ending::HitsEdge,
            cells if cells.bits() == 0 => Ending::Dies,
            _ => Ending::GoesOn,
        }))
    }

    async fn after_meeting(
        &self,
        [both, board, piece]: &[Moment; 3],
        alone: &Moment,
        at: BigUint,
    ) -> Result<Forecast> {
        let Ok(rule) = TwoStateRule::of(both, "foresight") else { return Ok(Forecast::Meets { at }) };
        let Some(mut tracker) =
            PieceTracker::of(*self, rule, piece, self.identify(alone, PIECE_BUDGET).await?.kind)
        else {
            return Ok(Forecast::Meets { at });
        };
        let before = (&at - 1u8 - &both.generation).to_u64().unwrap_or(0);
        let mut runs = self.after(&[both.clone(), piece.clone()], before).await?;
        let mut look_ahead = LookAhead { generation: &at + NEAR_FUTURE / 4, proof: None };
        for is_last in [false, true] {
            match tracker.follow(runs, &look_ahead.generation).await? {
                TrackingOutcome::Destroyed { at } => return Ok(Forecast::Destroyed { at }),
                TrackingOutcome::Lost { until } => return Ok(Forecast::CannotTell { has_met: true, until }),
                TrackingOutcome::Whole(later) => runs = *later,
            }
            if !is_last {
                look_ahead = self.look_ahead(both).await?;
            }
        }
        let Some(report) = look_ahead.proof else {
            return Ok(Forecast::CannotTell { has_met: true, until: runs[0].generation.clone() });
        };
        Ok(Forecast::Survives {
            meets_at: at,
            effect: effect::find(self, &tracker, runs, [both, board], &report).await?,
        })
    }
}
