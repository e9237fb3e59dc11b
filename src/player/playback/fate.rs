//! Noticing that a board has died, frozen or begun to repeat, though a fast run is only seen now and then.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::Result;
use crate::analysis::cycle::{self, SeenBoards};
use crate::analysis::job::{Job, JobContext};
use crate::base::text::grouped;
use crate::moment::Moment;
use crate::player::wire::{FateKind, FateLine};
use crate::universe::Settings;

/// How a board has ended up. `Died` and `Frozen` hold the first generation without change, and `Repeats` the period.
pub enum BoardFate {
    Died(BigUint),
    Frozen(BigUint),
    Repeats(u64),
}

impl BoardFate {
    pub fn line(&self) -> FateLine {
        use FateKind::*;
        let (kind, text) = match self {
            Self::Died(at) if at.is_zero() => (Died, "The board is empty.".into()),
            Self::Died(at) => (Died, format!("Everything died at generation {}.", grouped(at))),
            Self::Frozen(at) => {
                (Frozen, format!("Frozen since generation {}: nothing changes.", grouped(at)))
            }
            Self::Repeats(period) => (Repeats, format!("Repeating with period {}.", grouped(period))),
        };
        FateLine { kind, text }
    }
}

/// The boards that a run has been seen in, and the job that works out its fate once one of them comes again.
#[derive(Default)]
pub struct FateWatcher {
    sightings: SeenBoards,
    /// The last moment that had not been seen before.
    last_new: Option<Moment>,
    /// The new moment before `last_new`, at which the board was surely still changing.
    last_changing: Option<Moment>,
    job: Option<Job<Result<Option<BoardFate>>>>,
    /// Whether the job has been started, so that there is nothing more to watch for.
    has_started: bool,
    pub fate: Option<BoardFate>,
}

impl FateWatcher {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Notes the board, which has run undisturbed since `origin`. Each generation must come at most once, and in order.
    pub fn observe(&mut self, now: &Moment, origin: &Moment, settings: Settings) {
        if self.has_started {
            return;
        }
        let first_seen = self.sightings.note(now);
        if first_seen == now.generation {
            self.last_changing = self.last_new.replace(now.clone());
        }
        if first_seen < now.generation || now.cells.is_empty() && self.last_changing.is_some() {
            let (now, changing) = (now.clone(), self.last_changing.take().unwrap_or_else(|| origin.clone()));
            self.job = Some(Job::new(async move |context| {
                find_fate(&context, now, first_seen, changing, settings).await
            }));
            self.has_started = true;
        }
    }

    /// Does one slice of the job. A job that fails is given up, since nobody asked for it.
    pub fn work(&mut self) {
        if let Some(outcome) = self.job.as_mut().and_then(Job::work) {
            (self.job, self.fate) = (None, outcome.ok().flatten());
        }
    }
}

/// Works out the fate of a board that was already seen at `first_seen`. `changing` is the last moment known before
/// that.
async fn find_fate(
    context: &JobContext,
    now: Moment,
    first_seen: BigUint,
    changing: Moment,
    settings: Settings,
) -> Result<Option<BoardFate>> {
    if !now.cells.is_empty() {
        let period = cycle::period(context, &now, &(&now.generation - &first_seen), settings).await?;
        if period != Some(1) {
            return Ok(period.map(BoardFate::Repeats));
        }
    }
    let is_as_now = |[moment]: &[Moment; 1]| moment.cells.is_same_as(&now.cells);
    let since = cycle::onset(context, [changing], first_seen, settings, is_as_now).await?;
    Ok(Some(if now.live_cells().is_empty() { BoardFate::Died(since) } else { BoardFate::Frozen(since) }))
}
