//! What comes of each way in which a ship can meet another object.

mod meetings;

use hashbrown::HashSet;
use serde::Serialize;

use super::identify::{Identification, identify};
use super::job::{Meter, complete};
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

/// The rule of an object that is to collide. It must be one in which every orientation is as good as another.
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

/// The phases of an object's live cells from an even generation on. `report` is what Identify says of it.
pub fn orbit(live: &Cells, rule: TwoStateRule, report: &Identification) -> Result<Orbit> {
    let period = report.period.filter(|_| report.kind.repeats());
    let period = period.ok_or_else(|| {
        Error::invalid(format!("only a spaceship, a still life or an oscillator can collide. {report}"))
    })?;
    shape::list_up_to(ORBIT_CELLS as u64 / period, live, &live.corner())
        .and_then(|cells| rule.even().orbit(&rule.to_even_phase(cells), 2 * period as usize))
        .ok_or_else(|| Error::limit("it is too large to collide"))
}

/// Every different collision, the one that leaves least first. Identify follows each for `budget` generations.
pub fn collide(
    orbits: [&Orbit; 2],
    rule: TwoStateRule,
    budget: u64,
    settings: Settings,
    control: &Control,
) -> Result<Vec<Encounter>> {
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
    let mut encounters =
        map_all(&starts, settings.threads, control, "tried", |(meeting, approach), control| {
            let start =
                Moment { rule: rule.to_rule(), ..shape::gather(&meeting.start, &Default::default()).into() };
            // Each collision may use all the memory, since its outcome must not depend on the number of threads.
            let outcome =
                identify(start.clone(), budget, Settings { threads: 1, ..settings }).run(control, "")?;
            Ok(Encounter { start, approach: *approach, meets_at: meeting.meets_at, outcome })
        })?;
    encounters.sort_by_cached_key(|Encounter { outcome, approach, .. }| {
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

async fn meetings_of(context: &Meter, pair: &PhasePair<'_>) -> Vec<Meeting> {
    let (mut found, cells) = (Vec::new(), pair.orbits.map(|orbit| orbit.phases[0].len() as u64));
    for offset in pair.offsets() {
        found.extend(pair.meeting(offset));
        context.spend((cells[0] + cells[1]) * NANOS_PER_CELL).await;
    }
    found
}
