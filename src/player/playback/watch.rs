//! Noticing that a board has died, frozen or begun to repeat, though a fast run is only seen now and then.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::Result;
use crate::analysis::cycle::{self, Sightings};
use crate::analysis::job::{Job, Meter};
use crate::base::text::grouped;
use crate::moment::Moment;
use crate::player::wire::{Fate, FateKind};
use crate::universe::Settings;

pub enum Finding {
    /// The first generation of a board that no longer changes.
    Died(BigUint),
    Frozen(BigUint),
    Repeats(u64),
}

impl Finding {
    pub fn fate(&self) -> Fate {
        let (kind, text) = match self {
            Self::Died(at) if at.is_zero() => (FateKind::Died, "The board is empty.".into()),
            Self::Died(at) => (FateKind::Died, format!("Everything died at generation {}.", grouped(at))),
            Self::Frozen(at) => {
                (FateKind::Frozen, format!("Frozen since generation {}: nothing changes.", grouped(at)))
            }
            Self::Repeats(period) => {
                (FateKind::Repeats, format!("Repeating with period {}.", grouped(period)))
            }
        };
        Fate { kind, text }
    }
}

#[derive(Default)]
pub struct Watch {
    sightings: Sightings,
    /// The last moment that had not been seen before.
    last_new: Option<Moment>,
    /// The new moment before `last_new`, at which the board was surely still changing.
    last_changing: Option<Moment>,
    inquiry: Option<Job<Result<Option<Finding>>>>,
    is_closed: bool,
    pub finding: Option<Finding>,
}

impl Watch {
    pub fn is_inquiring(&self) -> bool {
        self.inquiry.is_some()
    }

    /// Each generation is shown at most once, in order. The board has run undisturbed since `origin`.
    pub fn observe(&mut self, now: &Moment, origin: &Moment, settings: Settings) {
        if self.is_closed {
            return;
        }
        let first_seen = self.sightings.note(now);
        if first_seen == now.generation {
            self.last_changing = self.last_new.replace(now.clone());
        }
        if first_seen < now.generation || now.cells.is_empty() && self.last_changing.is_some() {
            let (now, changing) = (now.clone(), self.last_changing.take().unwrap_or_else(|| origin.clone()));
            self.inquiry =
                Some(Job::new(async move |meter| find(&meter, now, first_seen, changing, settings).await));
            self.is_closed = true;
        }
    }

    /// Does one slice of the inquiry. One that fails is given up: it is only a courtesy.
    pub fn inquire(&mut self) {
        if let Some(outcome) = self.inquiry.as_mut().and_then(Job::work) {
            (self.inquiry, self.finding) = (None, outcome.ok().flatten());
        }
    }
}

/// `changing` is the last moment known before `first_seen`.
async fn find(
    meter: &Meter,
    now: Moment,
    first_seen: BigUint,
    changing: Moment,
    settings: Settings,
) -> Result<Option<Finding>> {
    if !now.cells.is_empty() {
        let period = cycle::period(meter, &now, &(&now.generation - &first_seen), settings).await?;
        if period != Some(1) {
            return Ok(period.map(Finding::Repeats));
        }
    }
    let is_as_now = |[moment]: &[Moment; 1]| moment.cells.same_cells(&now.cells);
    let since = cycle::onset(meter, [changing], first_seen, settings, is_as_now).await?;
    Ok(Some(if now.live_cells().is_empty() { Finding::Died(since) } else { Finding::Frozen(since) }))
}
