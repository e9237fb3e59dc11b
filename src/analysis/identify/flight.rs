//! Finding the ships inside an oscillator, which is all that a gun is once it has an eater.

use std::collections::BTreeMap;

use super::objects::ObjectCount;
use super::parts::ObjectFinder;
use crate::Result;
use crate::analysis::census::{Ash, CodedObject, PlacedGroup};
use crate::moment::Moment;
use crate::shape::{self, Point, REACH};

/// Gliders cannot follow each other more closely, so an oscillator of a shorter period is not searched.
const SHORTEST_PERIOD: u64 = 14;
/// A shape counts as a ship only if it flies on for this long. That is even, for the sake of strobing rules.
const FLIGHT: u8 = 16;
/// The generations between two looks, which are even too, and the most looks.
const STRIDE: u64 = 14;
const MOST_LOOKS: u64 = 32;
const LONGEST_SHIP_PERIOD: usize = 12;
const LARGEST_SHIP: usize = 200;
const MOST_CELLS: u64 = 200_000;

/// Counts the ships in `now` that are not among the `objects` that it consists of. The one glider of a loop may be
/// inside a reflector just now, so later generations are tried until one has more than that.
pub async fn ships_inside(
    finder: &mut ObjectFinder<'_>,
    now: &Moment,
    objects: &[ObjectCount],
) -> Result<Vec<ObjectCount>> {
    let periods = objects.iter().filter(|it| !it.is_ship()).flat_map(|it| &it.places).map(|it| it.period);
    let period =
        periods.max().filter(|&it| it >= SHORTEST_PERIOD && now.cells.root().population() <= MOST_CELLS);
    let (mut now, mut most) = (now.clone(), Vec::new());
    for _ in 0..period.map_or(0, |period| period.div_ceil(STRIDE).min(MOST_LOOKS)) {
        let ships = ships_at(finder, &now, objects).await?;
        match ships.iter().map(|it| it.count).sum::<u64>() {
            0 => {}
            1 => most = ships,
            _ => return Ok(ships),
        }
        now = finder.task.after(&now, STRIDE).await?;
    }
    Ok(most)
}

async fn ships_at(
    finder: &mut ObjectFinder<'_>,
    now: &Moment,
    objects: &[ObjectCount],
) -> Result<Vec<ObjectCount>> {
    let origin = now.cells.corner();
    let Some(cells) = shape::list(&now.cells, &origin) else { return Ok(Vec::new()) };
    let later = finder.task.after(now, FLIGHT).await?;
    let later = shape::list(&later.cells, &origin).unwrap_or_default();
    let mut counts = BTreeMap::<String, u64>::new();
    // A ship may be in several pieces, or may pass close to something else.
    let (mut pending, mut groups) = (shape::clusters(&cells, 2 * REACH), Ash::default());
    while let Some(cells) = pending.pop() {
        let is_small = cells.len() <= LARGEST_SHIP;
        match finder.ask(|census| census.as_one_group(is_small.then_some(&cells)?, LONGEST_SHIP_PERIOD)).await
        {
            Some(ash) => groups.0.extend(ash.0),
            None => {
                pending.extend(shape::clusters(&cells, REACH).into_iter().filter(|it| it.len() < cells.len()))
            }
        }
    }
    for PlacedGroup { at, behaviour } in groups.ships() {
        for CodedObject { code, orbit } in &behaviour.objects {
            let is_there = |cell: Point| later.binary_search(&(*at + cell)).is_ok();
            *counts.entry(code.to_string()).or_default() +=
                u64::from(orbit.points_at(FLIGHT.into()).all(is_there));
        }
    }
    for object in objects {
        counts.entry(object.apgcode.clone()).and_modify(|count| *count = count.saturating_sub(object.count));
    }
    counts.retain(|_, count| *count > 0);
    Ok(ObjectCount::ranked(counts, &now.rule))
}
