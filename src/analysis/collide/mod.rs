//! What comes of each way in which a ship can meet another object.

mod meetings;

use hashbrown::HashSet;
use serde::Serialize;

use super::identify::{Identification, identify};
use super::job::{JobContext, complete};
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::format::apgcode::ORBIT_CELLS;
use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape::{self, Orbit, TwoStateRule};
use crate::universe::Settings;
use crate::work::control::Control;
use crate::work::ordered::map_all;
use crate::{Error, Result};
use meetings::{Meeting, PhasePair};

/// The most pairs of phases, times offsets, times cells. That is about a minute of one core.
const MOST_WORK: f64 = 2e10;
const NANOS_PER_CELL: u64 = 100;

/// How a ship comes at what it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Approach {
    /// What the ship hits is a still life or an oscillator.
    Standing,
    /// The two ships fly in opposite directions.
    HeadOn,
    /// The ships' paths cross at a right angle, on square cells.
    RightAngle,
    /// The ships' paths cross at another angle.
    Oblique,
    /// One ship catches up with the other.
    Overtaking,
}

/// One collision, and what comes of it.
pub struct CollisionResult {
    pub start: Moment,
    pub approach: Approach,
    /// The first generation at which the two objects are not as they would be alone.
    pub meets_at: u64,
    pub outcome: Identification,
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

/// Returns the rule of an object that is to collide. Fails unless it is isotropic, and the object is on the plane.
pub fn rule_of(object: &Moment) -> Result<TwoStateRule> {
    let rule = TwoStateRule::of(object, "a collision")?;
    if rule.symmetry() == Symmetry::None {
        let rule = Error::excerpt(&rule.to_string());
        return Err(Error::unsupported(format!("collisions need an isotropic rule, unlike {rule}")));
    }
    let on_plane = object.topology.is_plane().then_some(rule);
    on_plane
        .ok_or_else(|| Error::invalid("collisions take place on the infinite plane, so they take no board"))
}

/// Lists the phases of an object's live cells from an even generation on. `report` is what Identify says of it.
pub fn orbit(live: &Cells, rule: TwoStateRule, report: &Identification) -> Result<Orbit> {
    let period = report.period.filter(|_| report.kind.repeats());
    let period = period.ok_or_else(|| {
        Error::invalid(format!("only a spaceship, a still life or an oscillator can collide. {report}"))
    })?;
    shape::list_up_to(ORBIT_CELLS as u64 / period, live, &live.corner())
        .and_then(|cells| rule.even().orbit(&rule.to_even_phase(cells), 2 * period as usize))
        .ok_or_else(|| Error::limit("it is too large to collide"))
}

/// Tries every different collision, and lists first those that leave least. Identify has `budget` for each.
pub fn collide(
    orbits: [&Orbit; 2],
    rule: TwoStateRule,
    budget: u64,
    settings: Settings,
    control: &Control,
) -> Result<Vec<CollisionResult>> {
    let [ship, other] = ship_first(orbits)?;
    let ships = rule.orientations(ship);
    check_size(&ships, other)?;
    let pairs = meetings::pairs(&ships, other, &rule);
    let found = map_all(&pairs, settings.threads, &control.without_progress(), "", |pair, control| {
        complete(control, async |context| Ok(meetings_of(context, pair).await))
    })?;
    let (mut seen, mut starts) = (HashSet::new(), Vec::new());
    for (pair, meetings) in pairs.iter().zip(found) {
        let new = meetings.into_iter().filter(|meeting| seen.insert(meeting.key.clone()));
        starts.extend(new.map(|meeting| (meeting, Approach::of(pair.orbits, rule.symmetry()))));
    }
    // Each collision may use all the memory, since its outcome must not depend on the number of threads.
    let (threads, alone) = (settings.threads, Settings { threads: 1, ..settings });
    let mut encounters = map_all(&starts, threads, control, "tried", |(meeting, approach), control| {
        let start =
            Moment { rule: rule.to_rule(), ..shape::to_cells(&meeting.start, &Default::default()).into() };
        let outcome = identify(start.clone(), budget, alone).run(control, "")?;
        Ok(CollisionResult { start, approach: *approach, meets_at: meeting.meets_at, outcome })
    })?;
    encounters.sort_by_cached_key(|CollisionResult { outcome, approach, .. }| {
        let codes: Vec<String> = outcome.objects.iter().map(|object| object.apgcode.clone()).collect();
        let objects: u64 = outcome.objects.iter().map(|object| object.count).sum();
        let settles_at = outcome.settles_at.clone();
        (settles_at.is_none(), objects, codes, *approach, settles_at)
    });
    Ok(encounters)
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

async fn meetings_of(context: &JobContext, pair: &PhasePair<'_>) -> Vec<Meeting> {
    let (mut found, cells) = (Vec::new(), pair.orbits.map(|orbit| orbit.phases[0].len() as u64));
    for offset in pair.offsets() {
        found.extend(pair.meeting(offset));
        context.spend((cells[0] + cells[1]) * NANOS_PER_CELL).await;
    }
    found
}
