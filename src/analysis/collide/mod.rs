//! What comes of each way in which a ship can meet another object.

mod meetings;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashSet;
use serde::Serialize;

use super::identify::{Identification, identify};
use super::job::{Meter, complete};
use crate::base::text::grouped;
use crate::engine::run_all;
use crate::format::apgcode::ORBIT_CELLS;
use crate::moment::Moment;
use crate::rule::BitRule;
use crate::shape::{self, Orbit, Symmetry};
use crate::universe::Settings;
use crate::{Error, Result};
use meetings::{Meeting, Pair};

/// Pairs of phases, times offsets, times cells: about a minute of one core.
const MOST_WORK: f64 = 2e10;
const NANOS_PER_CELL: u64 = 100;

/// How a ship comes at what it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Approach {
    /// The other is a still life or an oscillator.
    Standing,
    /// They fly in opposite directions.
    HeadOn,
    /// Their paths cross at a right angle, on square cells.
    RightAngle,
    /// Their paths cross at another angle.
    Oblique,
    /// One catches up with the other.
    Overtaking,
}

pub struct Encounter {
    pub start: Moment,
    pub approach: Approach,
    pub meets_at: u64,
    pub outcome: Identification,
}

/// What all the work is to keep to.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// Of Identify, for each collision.
    pub budget: u64,
    pub settings: Settings,
    /// Is told often how much of the work is done, from 0 to 1, and may stop it.
    pub should_stop: &'a (dyn Fn(f64) -> bool + Sync),
}

impl Approach {
    fn of(orbits: [&Orbit; 2], symmetry: Symmetry) -> Self {
        let [a, b] = orbits.map(|orbit| [orbit.shift.x, orbit.shift.y].map(i64::from));
        match (a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]) {
            (0, 0) => Self::Standing,
            (0, ..0) => Self::HeadOn,
            (0, _) => Self::Overtaking,
            (_, 0) if symmetry == Symmetry::Square => Self::RightAngle,
            _ => Self::Oblique,
        }
    }
}

/// Fails unless every orientation of an object is as good as another in this rule.
pub fn collidable(blank: &Moment) -> Result<BitRule> {
    let rule = Error::excerpt(&blank.rule.to_string());
    let bits = blank.rule.bits().filter(|bits| Symmetry::of(bits) != Symmetry::None).ok_or_else(|| {
        Error::unsupported(format!(
            "collisions need an isotropic rule of two states and range 1, unlike {rule}"
        ))
    })?;
    let on_plane = blank.topology.is_plane().then_some(bits);
    on_plane
        .ok_or_else(|| Error::invalid("collisions take place on the infinite plane, so they take no board"))
}

/// The phases of an object from an even generation on. `report` is what Identify says of it.
pub fn orbit(object: &Moment, report: &Identification) -> Result<Orbit> {
    let period = report.period.filter(|_| report.kind.repeats());
    let period = period.ok_or_else(|| {
        Error::invalid(format!("only a spaceship, a still life or an oscillator can collide. {report}"))
    })?;
    let (rule, corner) = (collidable(object)?, object.cells.corner());
    let cells = shape::list_up_to(ORBIT_CELLS as u64 / period, &object.cells, &corner);
    let is_odd = rule.strobes() && object.generation.bit(0);
    let cells = cells.map(|cells| if is_odd { shape::step(&cells, &rule.phases()[1]) } else { cells });
    let orbit = cells.and_then(|cells| Orbit::find(&cells, &rule.phases(), 2 * period as usize));
    orbit.ok_or_else(|| Error::limit("it is too large to collide"))
}

/// Every different collision, the one that leaves least first. `None` if the work is stopped.
pub fn collide(orbits: [&Orbit; 2], blank: &Moment, terms: Terms) -> Option<Result<Vec<Encounter>>> {
    let work = || -> Result<_> {
        let rule = collidable(blank)?;
        let (tables, symmetry) = (rule.phases(), Symmetry::of(&rule));
        let [ship, other] = ship_first(orbits)?;
        let ships = ship.orientations(symmetry, rule.strobes());
        check_size(&ships, other)?;
        let pairs = meetings::pairs(&ships, other, &tables, symmetry);
        let Some(found) =
            for_each(&pairs, Terms { should_stop: &|_| (terms.should_stop)(0.0), ..terms }, meet)
        else {
            return Ok(None);
        };
        let (mut seen, mut starts) = (HashSet::new(), Vec::new());
        for (pair, meetings) in pairs.iter().zip(found) {
            for Meeting { start, meets_at, .. } in
                meetings.into_iter().filter(|it| seen.insert(it.key.clone()))
            {
                let start = Moment { cells: shape::gather(&start, &Default::default()), ..blank.clone() };
                starts.push((start, Approach::of(pair.orbits, symmetry), meets_at));
            }
        }
        // The outcome must not depend on how many share the memory.
        let settings = Settings { threads: 1, ..terms.settings };
        let follow = async |meter: &Meter, (start, approach, meets_at): &(Moment, Approach, u64)| {
            let outcome = meter.wait_for(identify(start.clone(), terms.budget, settings)).await?;
            Ok(Encounter { start: start.clone(), approach: *approach, meets_at: *meets_at, outcome })
        };
        for_each(&starts, terms, follow).map(|all| all.into_iter().collect::<Result<Vec<_>>>()).transpose()
    };
    Some(work().transpose()?.map(|mut encounters| {
        encounters.sort_by_cached_key(|Encounter { outcome, approach, .. }| {
            let codes: Vec<String> = outcome.objects.iter().map(|object| object.apgcode.clone()).collect();
            let objects: u64 = outcome.objects.iter().map(|object| object.count).sum();
            let settles_at = outcome.settles_at.clone();
            (settles_at.is_none(), objects, codes, *approach, settles_at)
        });
        encounters
    }))
}

fn ship_first([a, b]: [&Orbit; 2]) -> Result<[&Orbit; 2]> {
    let found = [[a, b], [b, a]].into_iter().find(|[first, _]| first.shift != shape::Point::ORIGIN);
    found.ok_or_else(|| Error::invalid("neither is a spaceship, so they never meet"))
}

fn check_size(ships: &[Orbit], other: &Orbit) -> Result<()> {
    let phases = (ships.len() * ships[0].period()) as f64 * other.period() as f64;
    let [own, others] = [&ships[0], other].map(|orbit| orbit.phases[0].len() as f64);
    let offsets = f64::from(ships[0].span() + other.span() + 4).powi(2).min(25.0 * own * others);
    if phases * (offsets * (own + others) + own * others) <= MOST_WORK {
        return Ok(());
    }
    let trials = grouped((phases * offsets).round());
    Err(Error::limit(format!(
        "the two are too large to collide: there are about {trials} places and phases to try"
    )))
}

async fn meet(meter: &Meter, pair: &Pair<'_>) -> Vec<Meeting> {
    let (mut found, cells) = (Vec::new(), pair.orbits.map(|orbit| orbit.phases[0].len() as u64));
    for offset in pair.offsets() {
        found.extend(pair.meeting(offset));
        meter.spend((cells[0] + cells[1]) * NANOS_PER_CELL).await;
    }
    found
}

/// The results in the order of the items, from all threads.
fn for_each<T: Sync, U: Send>(
    items: &[T],
    terms: Terms,
    work: impl AsyncFn(&Meter, &T) -> U + Sync,
) -> Option<Vec<U>> {
    let (results, done) = (Vec::from_iter(items.iter().map(|_| Mutex::new(None))), AtomicUsize::new(0));
    let should_stop = || (terms.should_stop)(done.load(Relaxed) as f64 / items.len() as f64);
    let threads = terms.settings.threads.min(items.len()).max(1);
    run_all(&mut vec![(); threads], items.iter().zip(&results), |(), (item, result)| {
        if let Ok(mut result) = result.lock() {
            *result = complete(async |meter| work(meter, item).await, should_stop);
        }
        done.fetch_add(1, Relaxed);
    });
    results.into_iter().map(|result| result.into_inner().ok()?).collect()
}
