//! Whether a piece keeps coming back to what it would be alone.

use num_bigint::BigUint;

use super::{Forecaster, is_too_large};
use crate::Result;
use crate::analysis::identify::Kind;
use crate::cells::Rect;
use crate::moment::Moment;
use crate::shape::{self, TwoStateRule};
use crate::universe::Universe;

/// The generations that a piece is given to recover: after a long stride, and before it is given up.
const SHORT_RECOVERY: u64 = 48;
const RECOVERY_PER_CELL: u64 = 16;
const RECOVERY: std::ops::RangeInclusive<u64> = 128..=1024;
const MOST_LOOKS: u32 = 200;

/// The board with the piece, and the piece alone.
pub type Runs = [Moment; 2];

pub enum TrackingOutcome {
    /// In a generation in which it is whole.
    Whole(Box<Runs>),
    /// From this generation on it is never whole again.
    Destroyed { at: BigUint },
    /// It could not be followed further.
    Lost { until: BigUint },
}

pub struct PieceTracker<'a> {
    forecaster: Forecaster<'a>,
    pub rule: TwoStateRule,
    /// The place of a gun, whose stream is no part of it.
    gun_area: Option<Rect>,
    recovery: u64,
    looks: u32,
}

impl<'a> PieceTracker<'a> {
    /// `None` unless a piece of this kind has a form to keep.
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
            (RECOVERY_PER_CELL * piece.cells.root().population()).clamp(*RECOVERY.start(), *RECOVERY.end());
        Some(Self { forecaster, rule, gun_area, recovery, looks: 0 })
    }

    pub fn is_gun(&self) -> bool {
        self.gun_area.is_some()
    }

    /// Where the piece is.
    pub fn area(&self, piece: &Moment) -> Option<Rect> {
        self.gun_area.clone().or_else(|| piece.cells.bounds())
    }

    /// Goes on from runs in which the piece is whole, in strides that grow while it is and shrink when it is not.
    pub async fn follow(&mut self, mut runs: Runs, until: &BigUint) -> Result<TrackingOutcome> {
        let mut stride = 1;
        while runs[0].generation < *until {
            self.looks += 1;
            if self.looks > MOST_LOOKS || is_too_large(&runs[0]) {
                return Ok(TrackingOutcome::Lost { until: runs[0].generation.clone() });
            }
            match self
                .next_whole(&runs, stride, if stride == 1 { self.recovery } else { SHORT_RECOVERY })
                .await?
            {
                Some(later) => (runs, stride) = (later, 2 * stride),
                None if stride == 1 => {
                    return Ok(TrackingOutcome::Destroyed { at: &runs[0].generation + 1u8 });
                }
                None => stride = stride.div_ceil(4),
            }
        }
        Ok(TrackingOutcome::Whole(runs.into()))
    }

    /// The first runs in which it is whole, from `stride` generations on.
    pub async fn next_whole(&self, [both, piece]: &Runs, stride: u64, recovery: u64) -> Result<Option<Runs>> {
        let Forecaster { context, settings, .. } = self.forecaster;
        let mut universes = [Universe::new(both, settings)?, Universe::new(piece, settings)?];
        for generations in [stride].into_iter().chain((0..recovery).map(|_| 1)) {
            for universe in &mut universes {
                context.advance(universe, generations).await?;
            }
            let runs = universes.each_mut().map(Universe::moment);
            if self.is_whole(&runs) {
                return Ok(Some(runs));
            }
        }
        Ok(None)
    }

    /// All its cells are there, and no other touches them.
    fn is_whole(&self, [both, piece]: &Runs) -> bool {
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
