//! Advancing a pattern, and asking what becomes of it.

use std::iter;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Pattern;
use crate::analysis::identify::{Identification, PartialReport, USUAL_BUDGET, identify};
use crate::analysis::job::{JobContext, complete};
use crate::analysis::rewind::rewind;
use crate::analysis::split;
use crate::api::resources::{self, RECORDED_SLICE};
use crate::base::limits;
use crate::format::Document;
use crate::moment::Moment;
use crate::universe::Universe;
use crate::{Error, Result};

/// Returns the number of the generation that comes so many after the start. Fails if the count has too many digits.
fn generation_after(start: &Moment, generations: BigUint) -> Result<BigUint> {
    let is_surely_short = generations.bits() <= 3 * limits::COUNT_DIGITS as u64;
    if is_surely_short || generations < BigUint::from(10u8).pow(limits::COUNT_DIGITS as u32) {
        return Ok(generations + &start.generation);
    }
    Err(Error::limit(format!("a count of generations may have at most {} digits", limits::COUNT_DIGITS)))
}

/// A universe that advances by equal steps, up to a last generation.
struct SteppedRun {
    universe: Universe,
    step: BigUint,
    last: BigUint,
}

impl SteppedRun {
    fn new(start: &Moment, generations: BigUint, step: BigUint) -> Result<Self> {
        if step.is_zero() {
            return Err(Error::invalid("a step is at least one generation"));
        }
        let last = generation_after(start, generations)?;
        Ok(Self { universe: Universe::new(start, resources::settings())?, step, last })
    }

    /// Takes a step, unless that would pass the last generation.
    fn take_step(&mut self) -> Option<Result<()>> {
        let target = self.universe.generation() + &self.step;
        (target <= self.last).then(|| resources::advance_to(&mut self.universe, &target))
    }

    /// Advances, and returns the population after one step, or after each of many steps of one generation.
    fn next_populations(&mut self) -> Option<Result<Vec<BigUint>>> {
        if self.step != 1u8.into() || *self.universe.generation() >= self.last || !self.universe.can_record()
        {
            return Some(self.take_step()?.map(|()| vec![self.universe.population()]));
        }
        let mut counts = Vec::new();
        let outcome = resources::control()
            .check()
            .and_then(|()| self.universe.record_toward(&self.last, RECORDED_SLICE, &mut counts));
        Some(outcome.map(|_| counts.into_iter().map(BigUint::from).collect()))
    }
}

/// Yields `first`, and then the items of each batch from `next`, until there is an error or no more.
fn series<T, Batch: IntoIterator<Item = T>>(
    first: T,
    mut next: impl FnMut() -> Option<Result<Batch>>,
) -> impl Iterator<Item = Result<T>> {
    let mut has_failed = false;
    let batches = iter::from_fn(move || {
        (!has_failed).then(&mut next).flatten().inspect(|outcome| has_failed = outcome.is_err())
    });
    iter::once(Ok(first)).chain(batches.flat_map(|outcome| {
        let (items, failure) = outcome.map_or_else(|error| (None, Some(error)), |items| (Some(items), None));
        items.into_iter().flatten().map(Ok).chain(failure.map(Err))
    }))
}

impl Pattern {
    /// Returns the pattern as it is any number of generations later.
    ///
    /// # Errors
    /// Fails if the pattern outgrows the memory allowed or comes to span more than 2^1022 cells, or if the count has
    /// over 301 digits.
    pub fn advance(&self, generations: impl Into<BigUint>) -> Result<Self> {
        let target = generation_after(self.moment(), generations.into())?;
        let mut universe = Universe::new(self.moment(), resources::settings())?;
        if let Some(moment) = universe.recall(&target)? {
            return Ok(self.at(moment));
        }
        resources::advance_to(&mut universe, &target)?;
        Ok(self.at(universe.moment()))
    }

    /// Returns what a still life, an oscillator or a spaceship was any number of generations ago. A generation that
    /// would be before 0 is counted whole periods later.
    ///
    /// # Errors
    /// Fails unless [`identify`](Self::identify) finds that the pattern repeats.
    pub fn rewind(&self, generations: impl Into<BigUint>) -> Result<Self> {
        let (generations, settings) = (generations.into(), resources::settings());
        generation_after(self.moment(), generations.clone())?;
        let earlier = async |context: &JobContext| {
            rewind(context, self.moment(), &generations, USUAL_BUDGET, settings).await
        };
        Ok(self.rearranged(complete(&resources::control(), earlier)?))
    }

    /// Yields the pattern now and after every `step` generations, for up to `generations` more. That is much faster
    /// than as many calls of [`advance`](Self::advance). The iterator ends after an error.
    ///
    /// # Errors
    /// Fails if the step is 0, and wherever [`advance`](Self::advance) does.
    pub fn run(
        &self,
        generations: BigUint,
        step: BigUint,
    ) -> Result<impl Iterator<Item = Result<Self>> + Send + use<>> {
        let (mut run, start) =
            (SteppedRun::new(self.moment(), generations, step)?, self.at(self.moment().clone()));
        Ok(series(start.clone(), move || Some(run.take_step()?.map(|()| [start.at(run.universe.moment())]))))
    }

    /// Yields the population of each pattern that [`run`](Self::run) would yield, at a much lower cost.
    ///
    /// ```
    /// let pulsar: gol::Pattern = "pulsar".parse()?;
    /// let counts: Vec<_> = pulsar.populations(3u8.into(), 1u8.into())?.collect::<gol::Result<_>>()?;
    /// assert_eq!(counts, [48u8, 56, 72, 48].map(gol::BigUint::from));
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails as [`run`](Self::run) does.
    pub fn populations(
        &self,
        generations: BigUint,
        step: BigUint,
    ) -> Result<impl Iterator<Item = Result<BigUint>> + Send + use<>> {
        let mut run = SteppedRun::new(self.moment(), generations, step)?;
        Ok(series(self.population(), move || run.next_populations()))
    }

    /// Says what the pattern goes on to do.
    ///
    /// # Errors
    /// Fails if the pattern outgrows the memory allowed.
    pub fn identify(&self) -> Result<Identification> {
        self.identify_within(USUAL_BUDGET)
    }

    /// Does what [`identify`](Self::identify) does, with a budget other than its 200,000 generations.
    ///
    /// # Errors
    /// Fails as [`identify`](Self::identify) does.
    pub fn identify_within(&self, budget: u64) -> Result<Identification> {
        resources::finish(identify(self.moment().clone(), budget, resources::settings()))
    }

    /// Does what [`identify_within`](Self::identify_within) does, but first tests a period, however long that is. If it
    /// fails, [`breaks_at`](Identification::breaks_at) says when and where.
    ///
    /// # Errors
    /// Fails if the period is 0, and as [`identify`](Self::identify) does.
    pub fn test_period(&self, period: u64, budget: Option<u64>) -> Result<Identification> {
        if period == 0 {
            return Err(Error::invalid("a period is at least 1"));
        }
        let (start, budget) = (self.moment().clone(), budget.unwrap_or(USUAL_BUDGET));
        resources::finish(PartialReport::with_job(start, budget, Some(period), resources::settings()).1)
    }

    /// Splits the live cells into objects, each in its place, and lists them from the top down.
    ///
    /// Still lifes, oscillators and ships with a period of up to 64 are told apart as [`identify`](Self::identify) does
    /// it. Whatever else there is, and everything in a rule of many states, is split between cells that share no
    /// neighbour.
    ///
    /// # Errors
    /// Fails if the pattern has more than 2^22 live cells.
    pub fn objects(&self) -> Result<Vec<Self>> {
        let objects = resources::finish(split::objects(self.moment().clone()))?;
        let placed = |cells| Self::of(Document::untitled(Moment { cells, ..self.moment().clone() }));
        Ok(objects.into_iter().map(placed).collect())
    }
}
