//! Finding a board's exact period, and when it began, from glimpses of a fast run.
//!
//! When a fingerprint comes round again, the period divides the distance between the two sightings. A side run
//! tries the divisors in order, comparing every cell.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::job::Meter;
use crate::Result;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

const MOST_SIGHTINGS: usize = 1 << 16;
const LARGEST_TRIAL_DIVISOR: u64 = 1 << 17;

/// When each board was first seen.
#[derive(Default)]
pub struct Sightings(HashMap<(u64, bool), BigUint>);

impl Sightings {
    /// Notes a moment, and gives the generation at which its cells were first seen.
    pub fn note(&mut self, now: &Moment) -> BigUint {
        if self.0.len() >= MOST_SIGHTINGS {
            self.0.clear();
        }
        let key = (now.cells.fingerprint(), now.is_in_odd_phase());
        self.0.entry(key).or_insert_with(|| now.generation.clone()).clone()
    }
}

/// The divisors of `distance` that trial division finds, in order.
pub fn divisors(distance: &BigUint) -> Vec<u64> {
    let mut found: Vec<u64> = match distance.to_u64().filter(|small| small.isqrt() <= LARGEST_TRIAL_DIVISOR) {
        Some(small) => (1..=small.isqrt()).filter(|d| small % d == 0).flat_map(|d| [d, small / d]).collect(),
        None => (1..=LARGEST_TRIAL_DIVISOR).filter(|&d| (distance % d).is_zero()).collect(),
    };
    found.sort_unstable();
    found.dedup();
    found
}

/// The period of a board that seems to recur after `distance` generations.
pub async fn period(
    context: &Meter,
    subject: &Moment,
    distance: &BigUint,
    settings: Settings,
) -> Result<Option<u64>> {
    let (mut universe, mut elapsed) = (Universe::new(subject, settings)?, 0);
    for period in divisors(distance).into_iter().filter(|&period| subject.rule.allows_period(period)) {
        context.advance(&mut universe, period - elapsed).await?;
        elapsed = period;
        if universe.cells().same_cells(&subject.cells) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// The moment some generations later.
pub async fn after(
    context: &Meter,
    moment: &Moment,
    generations: impl Into<BigUint>,
    settings: Settings,
) -> Result<Moment> {
    let mut universe = Universe::new(moment, settings)?;
    context.advance(&mut universe, generations).await?;
    Ok(universe.moment())
}

/// The search for the first generation at which a test holds, given that it holds from then on and by `latest`.
///
/// The test sees several runs, which are advanced in step. The generations are those of the first.
pub struct Bisection<const N: usize> {
    /// The test fails here, unless it has yet to be tried.
    runs: [Moment; N],
    is_untried: bool,
    latest: BigUint,
}

impl<const N: usize> Bisection<N> {
    pub fn new(runs: [Moment; N], latest: BigUint) -> Self {
        Self { runs, is_untried: true, latest }
    }

    /// What to test next, until the search is over.
    pub async fn next(&mut self, context: &Meter, settings: Settings) -> Result<Option<[Moment; N]>> {
        let (half, later) = ((&self.latest - &self.runs[0].generation) / 2u8, self.runs.clone());
        if std::mem::take(&mut self.is_untried) {
            return Ok(Some(later));
        }
        if half.is_zero() {
            return Ok(None);
        }
        all_after(context, later, half, settings).await.map(Some)
    }

    pub fn narrow(&mut self, tested: [Moment; N], holds: bool) {
        if holds {
            self.latest = tested[0].generation.clone();
        } else {
            self.runs = tested;
        }
    }

    pub fn onset(self) -> BigUint {
        self.latest
    }
}

/// As [`after`], for several runs.
pub async fn all_after<const N: usize>(
    context: &Meter,
    mut runs: [Moment; N],
    generations: BigUint,
    settings: Settings,
) -> Result<[Moment; N]> {
    for run in &mut runs {
        *run = after(context, run, generations.clone(), settings).await?;
    }
    Ok(runs)
}

/// A whole [`Bisection`], for a test that needs no run of its own.
pub async fn onset<const N: usize>(
    context: &Meter,
    runs: [Moment; N],
    latest: BigUint,
    settings: Settings,
    holds: impl Fn(&[Moment; N]) -> bool,
) -> Result<BigUint> {
    let mut bisection = Bisection::new(runs, latest);
    while let Some(moments) = bisection.next(context, settings).await? {
        let holds = holds(&moments);
        bisection.narrow(moments, holds);
    }
    Ok(bisection.onset())
}
