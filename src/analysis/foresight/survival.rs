//! Following a piece, to see whether it keeps coming back to what it would be alone.

use num_bigint::BigUint;

use super::{Forecaster, is_too_large};
use crate::Result;
use crate::analysis::identify::Kind;
use crate::cells::Rect;
use crate::moment::Moment;
use crate::shape::{self, TwoStateRule};
use crate::universe::Universe;

/// The generations that a piece is given to recover after a long stride.
const SHORT_RECOVERY: u64 = 48;
/// Before a piece is given up, it gets this many generations for each of its cells, within the two limits below.
const RECOVERY_PER_CELL: u64 = 16;
const LEAST_RECOVERY: u64 = 128;
const MOST_RECOVERY: u64 = 1024;
const MOST_LOOKS: u32 = 200;

/// The board with the piece on it, and the piece alone, at the same generation.
#[derive(Clone)]
pub struct PieceRuns {
    pub both: Moment,
    pub piece: Moment,
}

/// What came of following a piece.
pub enum TrackingOutcome {
    /// The piece was followed to the end, and is whole in these runs.
    Whole(Box<PieceRuns>),
    /// From this generation on the piece is never whole again.
    Destroyed { at: BigUint },
    /// The piece could not be followed further.
    Lost { until: BigUint },
}

/// Follows a piece that has met other cells.
pub struct PieceTracker<'a> {
    pub(super) forecaster: Forecaster<'a>,
    pub rule: TwoStateRule,
    /// The piece's box if it is a gun, whose stream is no part of it.
    gun_area: Option<Rect>,
    recovery: u64,
    looks: u32,
}

impl<'a> PieceTracker<'a> {
    /// Returns `None` unless a piece of this kind has a shape to keep.
    pub(super) fn of(
        forecaster: Forecaster<'a>,
        rule: TwoStateRule,
        piece: &Moment,
        kind: Kind,
    ) -> Option<Self> {
        let gun_area = match kind {
            Kind::StillLife | Kind::Oscillator | Kind::Spaceship => None,
            Kind::Gun => piece.cells.bounds(),
            _ => return None,
        };
        let recovery =
            (RECOVERY_PER_CELL * piece.cells.root().population()).clamp(LEAST_RECOVERY, MOST_RECOVERY);
        Some(Self { forecaster, rule, gun_area, recovery, looks: 0 })
    }

    pub fn is_gun(&self) -> bool {
        self.gun_area.is_some()
    }

    /// The box in which the piece now lies.
    pub fn area(&self, piece: &Moment) -> Option<Rect> {
        self.gun_area.clone().or_else(|| piece.cells.bounds())
    }

    /// Goes on from runs in which the piece is whole, in strides that grow while it is and shrink when it is not.
    pub async fn follow(&mut self, mut runs: PieceRuns, until: &BigUint) -> Result<TrackingOutcome> {
        let mut stride = 1;
        while runs.both.generation < *until {
            self.looks += 1;
            if self.looks > MOST_LOOKS || is_too_large(&runs.both) {
                return Ok(TrackingOutcome::Lost { until: runs.both.generation.clone() });
            }
            let recovery = if stride == 1 { self.recovery } else { SHORT_RECOVERY };
            match self.next_whole(&runs, stride, recovery).await? {
                Some(later) => (runs, stride) = (later, 2 * stride),
                None if stride == 1 => {
                    return Ok(TrackingOutcome::Destroyed { at: &runs.both.generation + 1u8 });
                }
                None => stride = stride.div_ceil(4),
            }
        }
        Ok(TrackingOutcome::Whole(runs.into()))
    }

    /// Finds the first runs in which the piece is whole, after `stride` generations and at most `recovery` more.
    pub async fn next_whole(
        &self,
        runs: &PieceRuns,
        stride: u64,
        recovery: u64,
    ) -> Result<Option<PieceRuns>> {
        let Forecaster { context, settings, .. } = self.forecaster;
        let mut universes = [Universe::new(&runs.both, settings)?, Universe::new(&runs.piece, settings)?];
        for generations in [stride].into_iter().chain((0..recovery).map(|_| 1)) {
            for universe in &mut universes {
                context.advance(universe, generations).await?;
            }
            let runs = PieceRuns { both: universes[0].moment(), piece: universes[1].moment() };
            if self.is_whole(&runs) {
                return Ok(Some(runs));
            }
        }
        Ok(None)
    }

    /// Whether all the piece's cells are there, and no other cell touches them.
    fn is_whole(&self, PieceRuns { both, piece }: &PieceRuns) -> bool {
        let Some(area) = self.area(piece) else { return false };
        let (own, near) = (piece.cells.cropped(&area), both.cells.cropped(&area.grown(&1u8.into())));
        let listed = |cells| shape::list(cells, &(area.x.clone(), area.y.clone())).unwrap_or_default();
        own.difference(&near).is_empty() && {
            let others = near.difference(&piece.cells);
            let (own, others) = (if others.is_empty() { Vec::new() } else { listed(&own) }, listed(&others));
            !others.iter().flat_map(|cell| cell.square()).any(|cell| own.binary_search(&cell).is_ok())
        }
    }
}
