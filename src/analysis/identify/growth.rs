//! Telling a gun from other steady growth.
//!
//! One period later, a gun and its streams cover all the same cells as before, and new ships lead each stream.
//! So the difference between the two generations is nothing but ships, and there are more of them after.

use super::inquiry::Inquiry;
use super::report::{Identification, Kind, ObjectCount};
use crate::Result;
use crate::analysis::census::{Ash, Effort};
use crate::analysis::cycle;
use crate::moment::Moment;
use crate::pattern::Pattern;
use crate::shape::{self, Extent, Track};
use crate::universe::Universe;

const SHIPS: Effort = Effort { longest_period: 128, widest_gap: 4 };
/// Of all the kinds of ship that one gun emits.
const LONGEST_COMMON_PERIOD: usize = 1024;

/// Steady growth must last this long before it is reported, since a fuse burns steadily too.
pub const LEAST_GROWTH: usize = 4000;

/// Whether it has grown by half or more in each of the last three doublings of time.
pub fn has_kept_growing(populations: &[u64]) -> bool {
    let highest_until = |halvings: u32| {
        populations[..=(populations.len() - 1) >> halvings].iter().max().map_or(0.0, |&most| most as f64)
    };
    let last = populations[populations.len() - 1] as f64;
    // Methuselahs grow like this for a while, but stay small.
    last > 5000.0
        && last > 1.4 * highest_until(1)
        && (1..3).all(|halvings| highest_until(halvings) > 1.4 * highest_until(halvings + 1))
}

/// `None` if it is no gun. `Some(None)` if it is one for now, but its ships are heading for something.
pub async fn gun(
    inquiry: &mut Inquiry<'_>,
    now: &Moment,
    population_period: usize,
) -> Result<Option<Option<Identification>>> {
    // Ships that change in population stretch its period, and symmetries of the gun shorten it.
    let quarters = [1, 2, 4, 8, 12, 16, 24, 32].map(|quarters| quarters * population_period as u64);
    let periods = quarters.into_iter().filter(|quarters| quarters % 4 == 0).map(|quarters| quarters / 4);
    for period in periods.filter(|period| now.topology.is_plane() && (period % 2 == 0 || !now.rule.strobes()))
    {
        let later = cycle::after(inquiry.meter, now, period, inquiry.settings).await?.pattern;
        let (lost, gained) = (now.pattern.difference(&later), later.difference(&now.pattern));
        if !may_be_ships(inquiry, &Moment { pattern: lost.clone(), ..now.clone() }).await? {
            continue;
        }
        let Some((before, after)) =
            ships(inquiry, &lost).and_then(|before| Some((before, ships(inquiry, &gained)?)))
        else {
            continue;
        };
        let mut emitted: Vec<_> = after.codes().collect();
        let are_all_matched = before.codes().all(|code| {
            emitted.iter().position(|other| *other == code).map(|i| emitted.swap_remove(i)).is_some()
        });
        if !are_all_matched || emitted.is_empty() {
            continue;
        }
        let staying = shape::list(&later.difference(&gained), &inquiry.origin).unwrap_or_default();
        let is_in_the_way = |&cell| {
            after.0.iter().any(|(at, ship)| {
                ship.track(*at)
                    .last_meets(&Track::still(Extent { first: cell, last: cell }))
                    .is_some_and(|until| until > 8 * ship.orbit.period() as u64)
            })
        };
        let emits = ObjectCount::tally(emitted, now.rule);
        return Ok(Some((!staying.iter().any(is_in_the_way)).then(|| Identification {
            period: Some(period),
            emits,
            ..Identification::of_kind(Kind::Gun)
        })));
    }
    Ok(None)
}

/// Ships left alone come back to their population. This spares a puffer's burning exhaust a slow census.
async fn may_be_ships(inquiry: &Inquiry<'_>, alone: &Moment) -> Result<bool> {
    let (mut universe, population) = (Universe::new(alone, inquiry.settings)?, alone.pattern.population());
    for _ in 0..LONGEST_COMMON_PERIOD {
        inquiry.meter.advance(&mut universe, 1u8).await?;
        match universe.population() {
            now if now == population => return Ok(true),
            now if now > &population * 8u8 => break,
            _ => {}
        }
    }
    Ok(false)
}

fn ships(inquiry: &mut Inquiry, cells: &Pattern) -> Option<Ash> {
    let ash = inquiry.census.groups(&shape::list(cells, &inquiry.origin)?, SHIPS)?;
    ash.0.iter().all(|(_, behaviour)| behaviour.is_ship()).then_some(ash)
}
