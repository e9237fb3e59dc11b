//! Noticing that a board has died, frozen or begun to repeat.
//!
//! A fast run is only seen now and then. When a fingerprint comes round again, the period divides the distance
//! between the two sightings, and a side run tries the divisors in order. For a board that stopped changing, a
//! second side run bisects for the generation at which it did.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::timeline::Moment;
use super::wire::{Fate, FateKind};
use crate::Result;
use crate::engine::Fuel;
use crate::text::grouped;
use crate::universe::{Settings, Universe};

const MOST_SIGHTINGS: usize = 1 << 14;
const LARGEST_TRIAL_DIVISOR: u64 = 1 << 17;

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
    /// When each fingerprint was first seen, apart for odd generations under rules that tell them apart.
    sightings: HashMap<(u64, bool), BigUint>,
    latest: Option<(u64, Moment)>,
    /// The last moment seen that differs from the latest.
    previous: Option<Moment>,
    inquiry: Option<Inquiry>,
    is_closed: bool,
    pub finding: Option<Finding>,
}

struct Inquiry {
    subject: Moment,
    /// The subject's cells were there at this generation already.
    seen_at: BigUint,
    /// Periods still to try, the smallest last. Empty once the subject is known not to change.
    periods: Vec<u64>,
    side_run: Option<Universe>,
}

/// The divisors of `distance` that trial division finds, largest first.
fn divisors(distance: &BigUint) -> Vec<u64> {
    let mut found: Vec<u64> = match distance.to_u64().filter(|small| small.isqrt() <= LARGEST_TRIAL_DIVISOR) {
        Some(small) => (1..=small.isqrt()).filter(|d| small % d == 0).flat_map(|d| [d, small / d]).collect(),
        None => (1..=LARGEST_TRIAL_DIVISOR).filter(|&d| (distance % d).is_zero()).collect(),
    };
    found.sort_unstable_by(|a, b| b.cmp(a));
    found.dedup();
    found
}

impl Watch {
    pub fn is_inquiring(&self) -> bool {
        self.inquiry.is_some()
    }

    pub fn observe(&mut self, now: &Moment) {
        if self.is_closed
            || self.latest.as_ref().is_some_and(|(_, latest)| latest.generation == now.generation)
        {
            return;
        }
        let fingerprint = now.pattern.fingerprint();
        let Some((last_fingerprint, last)) = self.latest.replace((fingerprint, now.clone())) else {
            self.sight(fingerprint, now);
            return;
        };
        if last_fingerprint != fingerprint {
            self.previous = Some(last);
        }
        let seen_at = self.sight(fingerprint, now);
        if seen_at < now.generation || now.pattern.is_empty() {
            let periods =
                if now.pattern.is_empty() { Vec::new() } else { divisors(&(&now.generation - &seen_at)) };
            self.inquiry = Some(Inquiry { subject: now.clone(), seen_at, periods, side_run: None });
            self.is_closed = true;
        }
    }

    fn sight(&mut self, fingerprint: u64, now: &Moment) -> BigUint {
        if self.sightings.len() >= MOST_SIGHTINGS {
            self.sightings.clear();
        }
        let key = (fingerprint, now.rule.strobes() && now.generation.bit(0));
        self.sightings.entry(key).or_insert_with(|| now.generation.clone()).clone()
    }

    /// Does one slice of the inquiry. One that fails is given up: it is only a courtesy.
    pub fn inquire(&mut self, settings: Settings, fuel: Fuel) {
        let Some(mut inquiry) = self.inquiry.take() else { return };
        let goes_on = if inquiry.periods.is_empty() {
            self.bisect(&mut inquiry, settings, fuel)
        } else {
            self.try_period(&mut inquiry, settings, fuel)
        };
        self.inquiry = goes_on.is_ok_and(|goes_on| goes_on).then_some(inquiry);
    }

    fn try_period(&mut self, inquiry: &mut Inquiry, settings: Settings, fuel: Fuel) -> Result<bool> {
        let Inquiry { subject, periods, side_run, .. } = inquiry;
        let period = periods[periods.len() - 1];
        let Some(later) = run_to(side_run, subject, &(&subject.generation + period), settings, fuel)? else {
            return Ok(true);
        };
        periods.pop();
        if !later.pattern.same_cells(&subject.pattern) || subject.rule.strobes() && period % 2 == 1 {
            return Ok(!periods.is_empty());
        }
        if period > 1 {
            self.finding = Some(Finding::Repeats(period));
        }
        (*periods, *side_run) = (Vec::new(), None);
        Ok(period == 1)
    }

    fn bisect(&mut self, inquiry: &mut Inquiry, settings: Settings, fuel: Fuel) -> Result<bool> {
        let Inquiry { subject, seen_at, side_run, .. } = inquiry;
        let Some(changing) = self.previous.as_mut().filter(|changing| &changing.generation + 1u8 < *seen_at)
        else {
            let finding = if subject.pattern.is_empty() { Finding::Died } else { Finding::Frozen };
            self.finding = Some(finding(seen_at.clone()));
            return Ok(false);
        };
        let middle = (&changing.generation + &*seen_at) / 2u8;
        match run_to(side_run, changing, &middle, settings, fuel)? {
            Some(found) if found.pattern.same_cells(&subject.pattern) => {
                (*seen_at, *side_run) = (middle, None)
            }
            Some(found) => *changing = found,
            None => {}
        }
        Ok(true)
    }
}

/// One slice of a side run from `start`, which gives the moment at `target` once it is there.
pub fn run_to(
    side_run: &mut Option<Universe>,
    start: &Moment,
    target: &BigUint,
    settings: Settings,
    fuel: Fuel,
) -> Result<Option<Moment>> {
    let universe = match side_run {
        Some(universe) => universe,
        none => none.insert(start.universe(settings)?),
    };
    universe.advance_toward(target, fuel)?;
    Ok((universe.generation() == target).then(|| start.followed_by(universe)))
}
