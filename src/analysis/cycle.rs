//! Finding a board's exact period, and when it began, from a few generations of a fast run.
//!
//! When a fingerprint comes round again, the period divides the distance between the two generations. A side run tries
//! the divisors in order, comparing every cell.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::job::JobContext;
use crate::Result;
use crate::base::numbers::as_float;
use crate::base::sorting;
use crate::cells::Cells;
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

/// How far a pattern has moved, if `now` is its first shape again.
pub fn shift(Moment { cells, topology, .. }: &Moment, now: &Cells) -> Option<[i64; 2]> {
    let (before, after) = (cells.bounds()?, now.bounds()?);
    let shift @ [dx, dy] = [(after.x - before.x).to_i64()?, (after.y - before.y).to_i64()?];
    // Moving sideways in a tube or a strip is not the same place again.
    let is_allowed = (dx == 0 || topology.width().is_none()) && (dy == 0 || topology.height().is_none());
    let is_same_size = (before.width, before.height) == (after.width, after.height);
    (is_allowed && is_same_size && cells.shifted(shift).is_same_as(now)).then_some(shift)
}

/// Finds the least period that divides `multiple`, and how far the pattern moves in it. If there is none, it returns
/// what the pattern is after `multiple` generations.
pub async fn least_period(
    context: &JobContext,
    start: &Moment,
    multiple: u64,
    settings: Settings,
) -> Result<Result<(u64, [i64; 2]), Moment>> {
    let (mut multiple, mut found) = (multiple, None);
    loop {
        // Any shorter period divides the multiple with one of its prime factors taken out.
        let shorter = prime_factors(context, multiple).await.into_iter().rev().map(|prime| multiple / prime);
        let (mut universe, longest) = (Universe::new(start, settings)?, multiple);
        for period in shorter.chain(found.is_none().then_some(longest)) {
            let ahead = &start.generation + period - universe.generation();
            let progress =
                |now: &BigUint| context.set_progress(as_float(&(now - &start.generation)) / longest as f64);
            context.advance_watched(&mut universe, ahead, progress).await?;
            if let Some(shift) = shift(start, &universe.cells()).filter(|_| start.rule.allows_period(period))
            {
                (multiple, found) = (period, Some((period, shift)));
                break;
            }
        }
        if multiple == longest {
            return Ok(found.ok_or_else(|| universe.moment()));
        }
    }
}

/// Lists the different prime factors of a number, from the least up.
async fn prime_factors(context: &JobContext, mut number: u64) -> Vec<u64> {
    let (mut primes, mut divisor) = (Vec::new(), 2);
    while divisor <= number / divisor {
        primes.extend(number.is_multiple_of(divisor).then_some(divisor));
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1 + divisor % 2;
        if divisor % (1 << 20) == 1 {
            context.pause().await;
        }
    }
    primes.extend((number > 1).then_some(number));
    primes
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
