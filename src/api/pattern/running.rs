//! What becomes of a pattern.

use std::iter;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Pattern;
use crate::analysis::identify::{Identification, USUAL_BUDGET, identify};
use crate::analysis::split;
use crate::api::resources;
use crate::base::limits;
use crate::engine::Fuel;
use crate::format::Document;
use crate::moment::Moment;
use crate::universe::Universe;
use crate::{Error, Result};

/// Short, since all its populations are held at once.
const RECORDED_SLICE: Fuel = Fuel::millis(2);

/// The generation that comes so many after the start.
fn later(start: &Moment, generations: BigUint) -> Result<BigUint> {
    let is_surely_short = generations.bits() <= 3 * limits::COUNT_DIGITS as u64;
    if is_surely_short || generations < BigUint::from(10u8).pow(limits::COUNT_DIGITS as u32) {
        return Ok(generations + &start.generation);
    }
    Err(Error::limit(format!("a count of generations may have at most {} digits", limits::COUNT_DIGITS)))
}

/// One engine on its way through a series of generations.
struct Run {
    universe: Universe,
    step: BigUint,
    last: BigUint,
}

impl Run {
    fn new(start: &Moment, generations: BigUint, step: BigUint) -> Result<Self> {
        if step.is_zero() {
            return Err(Error::invalid("a step is at least one generation"));
        }
        let last = later(start, generations)?;
        Ok(Self { universe: Universe::new(start, resources::settings())?, step, last })
    }

    /// Takes a step, unless that would pass the last generation.
    fn go_on(&mut self) -> Option<Result<()>> {
        let target = self.universe.generation() + &self.step;
        (target <= self.last).then(|| resources::advance_to(&mut self.universe, &target))
    }

    /// The populations of the next generations, or of the next step.
    fn count_on(&mut self) -> Option<Result<Vec<BigUint>>> {
        if self.step != 1u8.into() || *self.universe.generation() >= self.last || !self.universe.can_record()
        {
            return Some(self.go_on()?.map(|()| vec![self.universe.population()]));
        }
        let mut counts = Vec::new();
        let outcome = resources::control()
            .check()
            .and_then(|()| self.universe.record_toward(&self.last, RECORDED_SLICE, &mut counts));
        Some(outcome.map(|_| counts.into_iter().map(BigUint::from).collect()))
    }
}

/// `first`, and then the items of each batch until there is an error or no more.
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
    /// The pattern any number of generations later.
    ///
    /// # Errors
    /// If it outgrows the memory allowed, or comes to span more than 2^1022 cells, or the count has over 301 digits.
    pub fn advance(&self, generations: impl Into<BigUint>) -> Result<Self> {
        let target = later(self.moment(), generations.into())?;
        let mut universe = Universe::new(self.moment(), resources::settings())?;
        resources::advance_to(&mut universe, &target)?;
        Ok(self.at(universe.moment()))
    }

    /// The pattern now and after every `step` generations, for up to `generations` more. That is much faster than as many
    /// calls of [`advance`](Self::advance). It ends after an error.
    ///
    /// # Errors
    /// If the step is 0, and as for [`advance`](Self::advance).
    pub fn run(
        &self,
        generations: BigUint,
        step: BigUint,
    ) -> Result<impl Iterator<Item = Result<Self>> + Send + use<>> {
        let (mut run, start) = (Run::new(self.moment(), generations, step)?, self.at(self.moment().clone()));
        Ok(series(start.clone(), move || Some(run.go_on()?.map(|()| [start.at(run.universe.moment())]))))
    }

    /// The populations of such a [`run`](Self::run), for much less than its patterns would cost.
    ///
    /// ```
    /// let pulsar: gol::Pattern = "pulsar".parse()?;
    /// let counts: Vec<_> = pulsar.populations(3u8.into(), 1u8.into())?.collect::<gol::Result<_>>()?;
    /// assert_eq!(counts, [48u8, 56, 72, 48].map(gol::BigUint::from));
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn populations(
        &self,
        generations: BigUint,
        step: BigUint,
    ) -> Result<impl Iterator<Item = Result<BigUint>> + Send + use<>> {
        let mut run = Run::new(self.moment(), generations, step)?;
        Ok(series(self.population(), move || run.count_on()))
    }

    /// Says what it goes on to do.
    ///
    /// # Errors
    /// If it outgrows the memory allowed.
    pub fn identify(&self) -> Result<Identification> {
        self.identify_within(USUAL_BUDGET)
    }

    /// Like [`identify`](Self::identify), with a budget other than its 200,000 generations.
    ///
    /// # Errors
    /// As for [`identify`](Self::identify).
    pub fn identify_within(&self, budget: u64) -> Result<Identification> {
        resources::finish(identify(self.moment().clone(), budget, resources::settings()))
    }

    /// The objects that its live cells make up now, each in its place, from the top down.
    ///
    /// Still lifes, oscillators and ships with a period of up to 64 are told apart as [`identify`](Self::identify) does
    /// it. Whatever else there is, and everything in a rule of many states, is split between cells that share no neighbour.
    ///
    /// # Errors
    /// If it has more than 2^22 live cells.
    pub fn objects(&self) -> Result<Vec<Self>> {
        let objects = resources::finish(split::objects(self.moment().clone()))?;
        let placed =
            |pattern| Self::of(Document::untitled(Moment { cells: pattern, ..self.moment().clone() }));
        Ok(objects.into_iter().map(placed).collect())
    }
}
