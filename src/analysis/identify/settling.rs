//! Proving that a pattern on the plane or in a tube repeats or has settled, and since when.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::inquiry::{Inquiry, Purse};
use super::objects::ObjectCount;
use super::parts::{Dissector, Parts};
use super::populations::Populations;
use super::report::{Identification, Kind};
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
const PATIENCE: u64 = 64;

/// The report on a start that is back to its shape after `period` generations.
pub async fn periodic(dissector: &mut Dissector<'_>, period: u64, shift: [i64; 2]) -> Result<Identification> {
    let Inquiry { meter, start, settings, interim, .. } = dissector.inquiry;
    let report = Identification::periodic(period, shift.into());
    let report = Identification { population: Some(start.cells.population()), ..report };
    interim.set(report.clone());
    if !start.topology.is_plane() {
        return Ok(report);
    }
    let even = cycle::after(meter, start, u8::from(start.is_in_odd_phase()), settings).await?;
    let mut parts = dissector.small_parts(&even, period.try_into().unwrap_or(usize::MAX)).await;
    if parts.is_none() {
        parts = dissector.collection(&even, period, period).await?;
    }
    if parts.is_none() {
        parts = dissector.as_one(&even, period).await;
    }
    match parts {
        Some(parts) => of_parts(dissector, report, &parts, &even).await,
        None => figures::add(dissector.inquiry, Identification { unseparated: true, ..report }, start).await,
    }
}

/// Completes the report on a start that repeats.
async fn of_parts(
    dissector: &mut Dissector<'_>,
    report: Identification,
    parts: &Parts,
    now: &Moment,
) -> Result<Identification> {
    let inquiry @ Inquiry { start, .. } = dissector.inquiry;
    let found = parts.objects(inquiry, &(&now.generation - &start.generation)).await?;
    let apgcode = match &found[..] {
        [(only, _)] => Some(only.to_string()).filter(|_| parts.are_separated()),
        _ => common_code(dissector, now, report.period.unwrap_or(u64::MAX)),
    };
    let objects = ObjectCount::tally(found, &start.rule);
    let report = Identification {
        apgcode: apgcode.filter(|_| dissector.census.rule.symmetry() != Symmetry::None),
        in_flight: flight::ships_inside(dissector, now, &objects).await?,
        objects,
        unseparated: !parts.are_separated(),
        ..report
    };
    inquiry.interim.set(report.clone());
    figures::add(inquiry, report, start).await
}

fn common_code(dissector: &Dissector, now: &Moment, period: u64) -> Option<String> {
    let bounds = now.cells.bounds().filter(|it| (&it.width).max(&it.height) <= &LONGEST_CODED_SIDE.into())?;
    let cells = shape::list(&now.cells, &(bounds.x, bounds.y))?;
    let period = period.to_usize().filter(|&period| period <= ORBIT_CELLS / cells.len())?;
    let rule = &dissector.census.rule;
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
        dissector: &mut Dissector<'_>,
        universe: &mut Universe,
        populations: &Populations,
        period: Option<u64>,
        purse: &mut Purse,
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
            parts = dissector.small_parts(now, (8 * period as usize).max(64)).await;
        }
        if parts.is_none() && may_be_collection && now.topology.is_plane() {
            self.next_collection = 4 * followed;
            let price = purse.price(values[values.len() - 1]);
            parts = dissector.collection(now, followed, (PATIENCE * followed).min(purse.budget / 2)).await?;
            purse.pay(followed, price);
        }
        match (parts, period) {
            (Some(parts), _) => settled(dissector, now, populations, &parts).await.map(Some),
            (None, Some(period)) => settled_as_a_whole(dissector.inquiry, now, period).await,
            (None, None) => Ok(None),
        }
    }
}

async fn settled(
    dissector: &mut Dissector<'_>,
    now: &Moment,
    populations: &Populations,
    parts: &Parts,
) -> Result<Identification> {
    let inquiry @ Inquiry { meter, start, settings, .. } = dissector.inquiry;
    // Ships traced back through each other can match the cells by chance, before their last collision.
    let counts = populations.values.iter().rev().zip(parts.populations_backwards());
    let matching = counts.take_while(|(seen, expected)| *seen == expected).count();
    let earliest =
        if matching == populations.values.len() { BigUint::ZERO } else { &now.generation + 1u8 - matching };
    if !inquiry.wants_ash && earliest > start.generation {
        return Ok(Identification::of_kind(Kind::Settles));
    }
    let mut bisection = Bisection::new([start.clone()], now.generation.clone());
    while let Some([moment]) = bisection.next(meter, settings).await? {
        let holds = moment.generation >= earliest
            && parts
                .before(inquiry, &(&now.generation - &moment.generation))
                .await?
                .same_cells(&moment.cells);
        bisection.learn([moment], holds);
    }
    let (at, period) = (bisection.onset(), parts.period());
    let since = &now.generation - &at;
    let population = Some(parts.before(inquiry, &since).await?.population());
    if let Some((period, shift)) = period.zip(parts.shift()).filter(|_| at == start.generation) {
        let report = Identification { population, ..Identification::periodic(period, shift.into()) };
        return of_parts(dissector, report, parts, now).await;
    }
    let objects = ObjectCount::tally(parts.objects(inquiry, &since).await?, &now.rule);
    Ok(Identification {
        period,
        population,
        in_flight: flight::ships_inside(dissector, now, &objects).await?,
        objects,
        unseparated: !parts.are_separated(),
        settles_at: Some(at),
        ..Identification::of_kind(Kind::Settles)
    })
}

/// For what cannot be taken apart: a huge oscillator, or anything in a tube.
async fn settled_as_a_whole(
    Inquiry { meter, start, settings, .. }: Inquiry<'_>,
    now: &Moment,
    population_period: u64,
) -> Result<Option<Identification>> {
    let Some(period) = cycle::period(meter, now, &(4 * population_period).into(), settings).await? else {
        return Ok(None);
    };
    let at = bounded::entry(meter, start, period, now.generation.clone(), settings).await?;
    let population = cycle::after(meter, start, &at - &start.generation, settings).await?.population();
    Ok(Some(Identification {
        period: Some(period),
        settles_at: Some(at),
        population: Some(population),
        unseparated: now.topology.is_plane(),
        ..Identification::of_kind(Kind::Settles)
    }))
}
