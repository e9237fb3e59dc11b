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
use survival::{Fate, Watch};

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
struct Seer<'a> {
    meter: &'a Meter,
    settings: Settings,
    /// The most generations to follow.
    budget: u64,
}

/// How long something has to be followed.
struct Horizon {
    generation: BigUint,
    /// What it does, if it is proved to do nothing new from there on.
    proof: Option<Identification>,
}

/// The piece may reach over an edge that wraps.
pub async fn foresee(meter: &Meter, board: &Moment, piece: &Cells, settings: Settings) -> Result<Forecast> {
    let cells = board.cells.root().population().saturating_add(piece.root().population());
    if cells > MOST_CELLS {
        return Ok(Forecast::TooLarge);
    }
    let with = |pattern: Cells| Moment { cells: pattern, ..board.clone() };
    let in_the_open = Moment { topology: Topology::PLANE, ..with(piece.clone()) }.without_marks();
    let piece = &board.topology.wrapped(piece);
    if !with(piece.clone()).live_cells().intersection(&board.live_cells()).is_empty() {
        return Ok(Forecast::Overlaps);
    }
    let seer = Seer { meter, settings, budget: (MOST_WORK / cells.max(1)).min(FURTHEST) };
    let starts =
        [with(board.cells.union(piece)), board.clone(), with(piece.clone())].map(Moment::without_marks);
    let (mut runs, mut stride, mut horizon) = (starts.clone(), 16, None::<Horizon>);
    loop {
        let later = seer.after(&runs, stride).await?;
        if have_met(&later) {
            let at = cycle::onset(meter, runs, later[0].generation.clone(), settings, have_met).await?;
            return seer.after_meeting(&starts, &in_the_open, at).await;
        }
        (runs, stride) = (later, 2 * stride);
        if horizon.is_none() && stride >= NEAR_FUTURE && !is_too_large(&runs[0]) {
            horizon = Some(seer.horizon(&starts[0]).await?);
        }
        let until = runs[0].generation.clone();
        match horizon.as_ref().filter(|horizon| horizon.generation <= until) {
            Some(Horizon { proof: Some(_), .. }) => return seer.ending(&in_the_open, &runs[2]).await,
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

impl Seer<'_> {
    async fn after<const N: usize>(&self, runs: &[Moment; N], generations: u64) -> Result<[Moment; N]> {
        cycle::all_after(self.meter, runs.clone(), generations.into(), self.settings).await
    }

    async fn at(&self, start: &Moment, generation: &BigUint) -> Result<Moment> {
        cycle::after(self.meter, start, generation - &start.generation, self.settings).await
    }

    async fn identify(&self, start: &Moment, budget: u64) -> Result<Identification> {
        if start.cells.root().population() > MOST_IDENTIFIED_CELLS {
            return Ok(Identification::default());
        }
        self.meter.wait_for(identify(start.clone(), budget, self.settings)).await
    }

    async fn horizon(&self, start: &Moment) -> Result<Horizon> {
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
        Ok(Horizon { generation, proof: report.proved.then_some(report) })
    }

    async fn ending(&self, in_the_open: &Moment, end: &Moment) -> Result<Forecast> {
        let in_the_open = self.at(in_the_open, &end.generation).await?;
        Ok(Forecast::NeverMeets(match end.population() {
            cells if cells != in_the_open.population() => Ending::HitsEdge,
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
        let Some(mut watch) = Watch::of(*self, rule, piece, self.identify(alone, PIECE_BUDGET).await?.kind)
        else {
            return Ok(Forecast::Meets { at });
        };
        let before = (&at - 1u8 - &both.generation).to_u64().unwrap_or(0);
        let mut runs = self.after(&[both.clone(), piece.clone()], before).await?;
        let mut horizon = Horizon { generation: &at + NEAR_FUTURE / 4, proof: None };
        for is_last in [false, true] {
            match watch.follow(runs, &horizon.generation).await? {
                Fate::Destroyed { at } => return Ok(Forecast::Destroyed { at }),
                Fate::Lost { until } => return Ok(Forecast::CannotTell { has_met: true, until }),
                Fate::Whole(later) => runs = *later,
            }
            if !is_last {
                horizon = self.horizon(both).await?;
            }
        }
        let Some(report) = horizon.proof else {
            return Ok(Forecast::CannotTell { has_met: true, until: runs[0].generation.clone() });
        };
        Ok(Forecast::Survives {
            meets_at: at,
            effect: effect::find(self, &watch, runs, [both, board], &report).await?,
        })
    }
}
