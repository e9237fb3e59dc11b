//! Proving that a pattern on the plane or in a tube repeats or has settled, and since when.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::objects::ObjectCount;
use super::parts::{ObjectFinder, RepeatingParts};

use super::report::{Identification, Kind, Repeat};
use super::task::IdentifyTask;
use super::{figures, flight};
use crate::Result;
use crate::analysis::cycle::{self, Bisection};
use crate::analysis::names;
use crate::format::apgcode::{self, ORBIT_CELLS};
use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape;

/// Several objects together get a code of their own only up to this size, as on Catagolue.
const LONGEST_CODED_SIDE: u32 = 40;

/// Reports on a start that is back to its own shape, and takes it apart into objects if it can.
pub async fn periodic(finder: &mut ObjectFinder<'_>, repeat: Repeat) -> Result<Identification> {
    let (task @ IdentifyTask { start, .. }, period) = (finder.task, repeat.period);
    let report =
        Identification { population: Some(start.cells.population()), ..Identification::periodic(repeat) };
    task.partial.set(report.clone());
    if !start.topology.is_plane() {
        return Ok(report);
    }
    let even = task.after(start, u8::from(start.is_in_odd_phase())).await?;
    let mut parts = finder.small_parts(&even, period.try_into().unwrap_or(usize::MAX)).await;
    if parts.is_none() {
        parts = finder.collection(&even, period, period).await?;
    }
    if parts.is_none() {
        parts = finder.as_one_part(&even, period).await;
    }
    match parts {
        Some(parts) => of_parts(finder, report, &parts, &even).await,
        None => figures::add(task, Identification { unseparated: true, ..report }, start).await,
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
    let found = parts.objects(task, ago(now, &start.generation)).await?;
    let apgcode = match &found[..] {
        [only] => Some(only.code.to_string()).filter(|_| parts.are_separated()),
        _ => common_code(finder, now, report.period.unwrap_or(u64::MAX)),
    };
    let objects = ObjectCount::by_kind(found, &start.rule);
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

/// The generations from an earlier one to `now`.
fn ago(now: &Moment, generation: &BigUint) -> i64 {
    (&now.generation - generation).to_i64().unwrap_or(0)
}

/// The apgcode of several objects together, if they are small enough to have one.
fn common_code(finder: &ObjectFinder, now: &Moment, period: u64) -> Option<String> {
    let bounds = now.cells.bounds().filter(|it| (&it.width).max(&it.height) <= &LONGEST_CODED_SIDE.into())?;
    let cells = shape::list(&now.cells, &(bounds.x, bounds.y))?;
    let period = period.to_usize().filter(|&period| period <= ORBIT_CELLS / cells.len())?;
    let rule = &finder.census.rule;
    Some(apgcode::of(&rule.orbit(&cells, period)?, rule))
}

/// Reports on a pattern that has come apart into `parts`, and finds since when. `populations` run up to `now`.
pub async fn settled(
    finder: &mut ObjectFinder<'_>,
    now: &Moment,
    populations: &[u64],
    parts: &RepeatingParts,
) -> Result<Identification> {
    let task @ IdentifyTask { context, start, settings, .. } = finder.task;
    // Ships traced back through each other can match the cells by chance, before their last collision.
    let counts = populations.iter().rev().zip(parts.populations_backwards());
    let matching = counts.take_while(|(seen, expected)| *seen == expected).count();
    let earliest =
        if matching == populations.len() { BigUint::ZERO } else { &now.generation + 1u8 - matching };
    if !task.wants_ash && earliest > start.generation {
        return Ok(Identification::of_kind(Kind::Settles));
    }
    let mut bisection = Bisection::new([start.clone()], now.generation.clone());
    while let Some([moment]) = bisection.next(context, settings).await? {
        let holds = moment.generation >= earliest
            && parts.before(task, ago(now, &moment.generation)).await?.is_same_as(&moment.cells);
        bisection.narrow([moment], holds);
    }
    let at = bisection.onset();
    let since = ago(now, &at);
    let population = parts.before(task, since).await?.population();
    if let Some(repeat) = parts.repeat().filter(|_| at == start.generation) {
        let report = Identification { population: Some(population), ..Identification::periodic(repeat) };
        return of_parts(finder, report, parts, now).await;
    }
    let objects = ObjectCount::by_kind(parts.objects(task, since).await?, &now.rule);
    let in_flight = flight::ships_inside(finder, now, &objects).await?;
    let is_group = matches!(&objects[..], [only] if only.count > 1 && !only.is_ship());
    let code = parts.period().filter(|_| is_group).and_then(|period| common_code(finder, now, period));
    let formation = code.and_then(|code| names::of(&code, &now.rule));
    let report = Identification::settles(at, parts.period(), population);
    Ok(Identification { formation, in_flight, objects, unseparated: !parts.are_separated(), ..report })
}

/// Looks for a cycle of the whole pattern, for what cannot be taken apart: a huge oscillator, or anything in a tube.
pub async fn settled_as_a_whole(
    task: IdentifyTask<'_>,
    now: &Moment,
    population_period: u64,
) -> Result<Option<Identification>> {
    let period = cycle::period(task.context, now, &(4 * population_period).into(), task.settings).await?;
    let Some(period) = period else { return Ok(None) };
    let first = task.cycle_start(period, now.generation.clone()).await?;
    let report = Identification::settles(first.generation.clone(), Some(period), first.population());
    Ok(Some(Identification { unseparated: now.topology.is_plane(), ..report }))
}
