//! Proving that a pattern on the plane or in a tube repeats or has settled, and since when.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::objects::ObjectCount;
use super::parts::{ObjectFinder, RepeatingParts};
use super::populations::PopulationHistory;
use super::report::{Identification, Kind};
use super::task::{GenerationBudget, IdentifyTask};
use super::{bounded, figures, flight};
use crate::Result;
use crate::analysis::cycle::{self, Bisection};
use crate::format::apgcode::{self, ORBIT_CELLS};
use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape;
use crate::universe::Universe;

/// Several objects together get a code of their own only up to this size, as on Catagolue.
const LONGEST_CODED_SIDE: u32 = 40;
/// A collection is first tried after this many generations, and then each time that they have grown fourfold.
const FIRST_COLLECTION: u64 = 200;
/// A small part is given this many times as long to repeat as the whole has been watched.
const WAIT_FACTOR: u64 = 64;

/// The report on a start that is back to its shape after `period` generations.
pub async fn periodic(finder: &mut ObjectFinder<'_>, period: u64, shift: [i64; 2]) -> Result<Identification> {
    let IdentifyTask { context, start, settings, partial, .. } = finder.task;
    let report = Identification::periodic(period, shift.into());
    let report = Identification { population: Some(start.cells.population()), ..report };
    partial.set(report.clone());
    if !start.topology.is_plane() {
        return Ok(report);
    }
    let even = cycle::after(context, start, u8::from(start.is_in_odd_phase()), settings).await?;
    let mut parts = finder.small_parts(&even, period.try_into().unwrap_or(usize::MAX)).await;
    if parts.is_none() {
        parts = finder.collection(&even, period, period).await?;
    }
    if parts.is_none() {
        parts = finder.as_one(&even, period).await;
    }
    match parts {
        Some(parts) => of_parts(finder, report, &parts, &even).await,
        None => figures::add(finder.task, Identification { unseparated: true, ..report }, start).await,
    }
}

/// Completes the report on a start that repeats.
async fn of_parts(
    finder: &mut ObjectFinder<'_>,
    report: Identification,
    parts: &RepeatingParts,
    now: &Moment,
) -> Result<Identification> {
    let task @ IdentifyTask { start, .. } = finder.task;
    let found = parts.objects(task, &(&now.generation - &start.generation)).await?;
    let apgcode = match &found[..] {
        [(only, _)] => Some(only.to_string()).filter(|_| parts.are_separated()),
        _ => common_code(finder, now, report.period.unwrap_or(u64::MAX)),
    };
    let objects = ObjectCount::grouped(found, &start.rule);
    let report = Identification {
        apgcode: apgcode.filter(|_| finder.census.rule.symmetry() != Symmetry::None),
        in_flight: flight::ships_inside(finder, now, &objects).await?,
        objects,
        unseparated: !parts.are_separated(),
        ..report
    };
    task.partial.set(report.clone());
    figures::add(task, report, start).await
}

fn common_code(finder: &ObjectFinder, now: &Moment, period: u64) -> Option<String> {
    let bounds = now.cells.bounds().filter(|it| (&it.width).max(&it.height) <= &LONGEST_CODED_SIDE.into())?;
    let cells = shape::list(&now.cells, &(bounds.x, bounds.y))?;
    let period = period.to_usize().filter(|&period| period <= ORBIT_CELLS / cells.len())?;
    let rule = &finder.census.rule;
    Some(apgcode::of(&rule.orbit(&cells, period)?, rule))
}

/// Decides when a census is worth its cost.
pub struct Settling {
    next_collection: u64,
}

impl Default for Settling {
    fn default() -> Self {
        Self { next_collection: FIRST_COLLECTION }
    }
}

impl Settling {
    /// `period` is that of the populations, if they have one.
    pub async fn check(
        &mut self,
        finder: &mut ObjectFinder<'_>,
        universe: &mut Universe,
        populations: &PopulationHistory,
        period: Option<u64>,
        purse: &mut GenerationBudget,
    ) -> Result<Option<Identification>> {
        // Oscillators of many periods side by side take ages to repeat as a whole, but keep about their size.
        let values = &populations.values;
        let (followed, first) = (values.len() as u64, values[0]);
        let may_be_collection = followed >= self.next_collection
            && (period.is_some() || values.iter().all(|value| value.abs_diff(first) <= first / 2));
        if period.is_none() && !may_be_collection {
            return Ok(None);
        }
        let (now, mut parts) = (&universe.moment(), None);
        if let Some(period) = period.filter(|_| now.topology.is_plane()) {
            parts = finder.small_parts(now, (8 * period as usize).max(64)).await;
        }
        if parts.is_none() && may_be_collection && now.topology.is_plane() {
            self.next_collection = 4 * followed;
            let cost = purse.cost(values[values.len() - 1]);
            parts = finder.collection(now, followed, (WAIT_FACTOR * followed).min(purse.budget / 2)).await?;
            purse.pay(followed, cost);
        }
        match (parts, period) {
            (Some(parts), _) => settled(finder, now, populations, &parts).await.map(Some),
            (None, Some(period)) => settled_as_a_whole(finder.task, now, period).await,
            (None, None) => Ok(None),
        }
    }
}

async fn settled(
    finder: &mut ObjectFinder<'_>,
    now: &Moment,
    populations: &PopulationHistory,
    parts: &RepeatingParts,
) -> Result<Identification> {
    let task @ IdentifyTask { context, start, settings, .. } = finder.task;
    // Ships traced back through each other can match the cells by chance, before their last collision.
    let counts = populations.values.iter().rev().zip(parts.populations_backwards());
    let matching = counts.take_while(|(seen, expected)| *seen == expected).count();
    let earliest =
        if matching == populations.values.len() { BigUint::ZERO } else { &now.generation + 1u8 - matching };
    if !task.wants_ash && earliest > start.generation {
        return Ok(Identification::of_kind(Kind::Settles));
    }
    let mut bisection = Bisection::new([start.clone()], now.generation.clone());
    while let Some([moment]) = bisection.next(context, settings).await? {
        let holds = moment.generation >= earliest
            && parts.before(task, &(&now.generation - &moment.generation)).await?.same_cells(&moment.cells);
        bisection.narrow([moment], holds);
    }
    let (at, period) = (bisection.onset(), parts.period());
    let since = &now.generation - &at;
    let population = Some(parts.before(task, &since).await?.population());
    if let Some((period, shift)) = period.zip(parts.shift()).filter(|_| at == start.generation) {
        let report = Identification { population, ..Identification::periodic(period, shift.into()) };
        return of_parts(finder, report, parts, now).await;
    }
    let objects = ObjectCount::grouped(parts.objects(task, &since).await?, &now.rule);
    Ok(Identification {
        period,
        population,
        in_flight: flight::ships_inside(finder, now, &objects).await?,
        objects,
        unseparated: !parts.are_separated(),
        settles_at: Some(at),
        ..Identification::of_kind(Kind::Settles)
    })
}

/// For what cannot be taken apart: a huge oscillator, or anything in a tube.
async fn settled_as_a_whole(
    IdentifyTask { context, start, settings, .. }: IdentifyTask<'_>,
    now: &Moment,
    population_period: u64,
) -> Result<Option<Identification>> {
    let Some(period) = cycle::period(context, now, &(4 * population_period).into(), settings).await? else {
        return Ok(None);
    };
    let at = bounded::cycle_start(context, start, period, now.generation.clone(), settings).await?;
    let population = cycle::after(context, start, &at - &start.generation, settings).await?.population();
    Ok(Some(Identification {
        period: Some(period),
        settles_at: Some(at),
        population: Some(population),
        unseparated: now.topology.is_plane(),
        ..Identification::of_kind(Kind::Settles)
    }))
}
