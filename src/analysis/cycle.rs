//! Finding a board's exact period, and when it began, from a few generations of a fast run.
//!
//! When a fingerprint comes round again, the period divides the distance between the two generations. A side run tries
//! the divisors in order, comparing every cell.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::job::JobContext;
use crate::Result;
use crate::base::sorting;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// The boards that were seen are all forgotten when there are this many.
const MOST_BOARDS: usize = 1 << 16;
const LARGEST_TRIAL_DIVISOR: u64 = 1 << 17;

/// The generation at which each of some boards was first seen.
#[derive(Default)]
pub struct SeenBoards(HashMap<CellsKey, BigUint>);

/// A key by which cells are recognised. Where the background flashes, it tells odd generations from even ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellsKey {
    fingerprint: u64,
    is_in_odd_phase: bool,
}

impl CellsKey {
    pub fn of(moment: &Moment) -> Self {
        Self { fingerprint: moment.cells.fingerprint(), is_in_odd_phase: moment.is_in_odd_phase() }
    }
}

impl SeenBoards {
    /// Notes a moment, and gives the generation at which its cells were first seen.
    pub fn note(&mut self, now: &Moment) -> BigUint {
        if self.0.len() >= MOST_BOARDS {
            self.0.clear();
        }
        self.0.entry(CellsKey::of(now)).or_insert_with(|| now.generation.clone()).clone()
    }
}

/// Lists, in order, the divisors of `distance` that trial division finds.
pub fn divisors(distance: &BigUint) -> Vec<u64> {
    let mut found: Vec<u64> = match distance.to_u64().filter(|small| small.isqrt() <= LARGEST_TRIAL_DIVISOR) {
        Some(small) => (1..=small.isqrt()).filter(|d| small % d == 0).flat_map(|d| [d, small / d]).collect(),
        None => (1..=LARGEST_TRIAL_DIVISOR).filter(|&d| (distance % d).is_zero()).collect(),
    };
    sorting::sort(&mut found);
    found.dedup();
    found
}

/// Finds the period of a board that seems to recur after `distance` generations. Returns `None` if it does not recur.
pub async fn period(
    context: &JobContext,
    subject: &Moment,
    distance: &BigUint,
    settings: Settings,
) -> Result<Option<u64>> {
    let (mut universe, mut elapsed) = (Universe::new(subject, settings)?, 0);
    for period in divisors(distance).into_iter().filter(|&period| subject.rule.allows_period(period)) {
        context.advance(&mut universe, period - elapsed).await?;
        elapsed = period;
        if universe.cells().is_same_as(&subject.cells) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Runs a moment for some generations, on an engine of its own.
pub async fn after(
    context: &JobContext,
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
    /// The latest runs at which the test is known to fail, or the first runs while `is_untried`.
    runs: [Moment; N],
    is_untried: bool,
    /// The earliest generation at which the test is known to hold.
    latest: BigUint,
}

impl<const N: usize> Bisection<N> {
    pub fn new(runs: [Moment; N], latest: BigUint) -> Self {
        Self { runs, is_untried: true, latest }
    }

    /// Returns the runs to test next, or `None` once the search is over.
    pub async fn next(&mut self, context: &JobContext, settings: Settings) -> Result<Option<[Moment; N]>> {
        let (half, later) = ((&self.latest - &self.runs[0].generation) / 2u8, self.runs.clone());
        if std::mem::take(&mut self.is_untried) {
            return Ok(Some(later));
        }
        if half.is_zero() {
            return Ok(None);
        }
        all_after(context, later, half, settings).await.map(Some)
    }

    /// Takes in the result of testing what [`Self::next`] returned.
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

/// Runs each of several moments for the same number of generations.
pub async fn all_after<const N: usize>(
    context: &JobContext,
    mut runs: [Moment; N],
    generations: BigUint,
    settings: Settings,
) -> Result<[Moment; N]> {
    for run in &mut runs {
        *run = after(context, run, generations.clone(), settings).await?;
    }
    Ok(runs)
}

/// Does a whole [`Bisection`], for a test that needs no run of its own.
pub async fn onset<const N: usize>(
    context: &JobContext,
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
