//! Every way in which a ship can meet another object.
//!
//! Two objects fly as if alone until one last generation, after which they do not. That generation is the same for all
//! starts that differ only by a shift in time, so a meeting is a pair of phases and an offset at which the two affect
//! each other, and would never have done so before. Meetings that a turn makes alike have one key.

use hashbrown::HashSet;

use crate::cells::Transform;
use crate::shape::{self, Extent, Orbit, Point, REACH, TwoStateRule, joined};

/// At the start, the boxes round the two objects are this far apart.
const START_GAP: i32 = 4;
/// Going back in time, the boxes are given this many generations to part.
const LONGEST_APPROACH: i64 = 512;
/// Going back in time, the distance between the two is looked at this often, so that empty space can be skipped.
const LOOK_INTERVAL: i64 = 64;

/// One way in which two objects can first affect each other.
pub struct Meeting {
    /// The cells of both objects a little before they meet, in an even generation.
    pub start: Vec<Point>,
    /// The first generation from the start at which the objects are not as they would be alone.
    pub meets_at: u64,
    pub key: MeetingKey,
}

/// The last generation before a meeting, which is the same for all meetings that are alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MeetingKey {
    is_odd: bool,
    /// The cells of each object, in the orientation that sorts first.
    objects: [Vec<Point>; 2],
}

/// A ship and another object, each in one of its phases. Its methods count `time` in generations from those phases.
#[derive(Clone, Copy)]
pub struct PhasePair<'a> {
    pub orbits: [&'a Orbit; 2],
    phases: [i64; 2],
    rule: &'a TwoStateRule,
}

/// Pairs the other object with each orientation of the ship that can catch up with it, in all their phases.
pub fn pairs<'a>(ships: &'a [Orbit], other: &'a Orbit, rule: &'a TwoStateRule) -> Vec<PhasePair<'a>> {
    let mut pairs = Vec::new();
    for ship in ships.iter().filter(|ship| ship.velocity() != other.velocity()) {
        let phases = (0..ship.period() as i64).flat_map(|i| (0..other.period() as i64).map(move |j| [i, j]));
        // Where the background flashes, it does so for both objects.
        let phases = phases.filter(|&[i, j]| rule.is_odd_after(i) == rule.is_odd_after(j));
        pairs.extend(phases.map(|phases| PhasePair { orbits: [ship, other], phases, rule }));
    }
    pairs
}

/// The king's moves between the nearest cells of two objects.
fn distance(a: &[Point], b: &[Point]) -> i32 {
    a.iter().flat_map(|&own| b.iter().map(move |&cell| (cell - own).length())).min().unwrap_or(i32::MAX)
}

impl PhasePair<'_> {
    /// Lists the offsets of the ship at which some cells of the two objects share a neighbour.
    pub fn offsets(&self) -> Vec<Point> {
        let [ship, other] = self.at(0, Point::ORIGIN);
        let touching: HashSet<Point> =
            ship.iter().flat_map(|&own| other.iter().map(move |&cell| cell - own)).collect();
        let near: HashSet<Point> =
            touching.into_iter().flat_map(Point::square).flat_map(Point::square).collect();
        let mut near = Vec::from_iter(near);
        near.sort_unstable();
        near
    }

    /// Returns the meeting if the two objects first affect each other now, with the ship at this offset.
    pub fn meeting(&self, offset: Point) -> Option<Meeting> {
        if self.interacts(-1, offset) || !self.interacts(0, offset) || self.has_met_earlier(offset) {
            return None;
        }
        // A ship may fly for long inside the box of a sparse object, and there it is the cells that must be apart.
        let is_apart = |ago: i64, [ship, other]: &[Vec<Point>; 2]| {
            Extent::of(ship).gap(Extent::of(other)) >= START_GAP
                || ago > LONGEST_APPROACH && distance(ship, other) >= START_GAP
        };
        let starts = (1..).filter(|ago| !self.is_odd(-ago)).map(|ago| (ago, self.at(-ago, offset)));
        let (ago, start) = starts.into_iter().find(|(ago, objects)| is_apart(*ago, objects))?;
        let key = MeetingKey { is_odd: self.is_odd(0), objects: self.least_orientation(self.at(0, offset)) };
        Some(Meeting { start: shape::at_origin(&joined(&start)), meets_at: ago as u64 + 1, key })
    }

    /// Whether the two objects would have affected each other before the last generation.
    fn has_met_earlier(&self, offset: Point) -> bool {
        let (mut ago, longest) = (2, self.time_to_part());
        while ago <= longest {
            if self.interacts(-ago, offset) {
                return true;
            }
            ago += 1 + if ago % LOOK_INTERVAL == 0 { self.time_out_of_reach(-ago, offset) } else { 0 };
        }
        false
    }

    /// The generations before `time` in which the two objects were surely out of each other's reach.
    fn time_out_of_reach(&self, time: i64, offset: Point) -> i64 {
        // Each object stays within the cells of all its phases, which move by its shift once in a period.
        let [ship, other] = [0, 1].map(|i| {
            let (orbit, by) = (self.orbits[i], if i == 0 { offset } else { Point::ORIGIN });
            let period = orbit.period() as i64;
            let first = (self.phases[i] + time).div_euclid(period) * period;
            let cells = (first..first + period).flat_map(|generation| orbit.placed(generation, by));
            Vec::from_iter(HashSet::<Point>::from_iter(cells))
        });
        let shifts = self.orbits.map(|orbit| orbit.shift.length());
        let room = distance(&ship, &other) - REACH - 1 - shifts[0] - shifts[1];
        (f64::from(room.max(0)) / self.closing_speed()) as i64
    }

    /// The cells a generation by which the objects near each other, along the axis on which that is greater.
    fn closing_speed(&self) -> f64 {
        let [ship, other] = self.orbits.map(Orbit::velocity);
        (ship[0] - other[0]).abs().max((ship[1] - other[1]).abs())
    }

    fn is_odd(&self, time: i64) -> bool {
        self.rule.is_odd_after(self.phases[0] + time)
    }

    fn at(&self, time: i64, offset: Point) -> [Vec<Point>; 2] {
        [0, 1].map(|i| {
            let by = if i == 0 { offset } else { Point::ORIGIN };
            self.orbits[i].placed(self.phases[i] + time, by)
        })
    }

    fn interacts(&self, time: i64, offset: Point) -> bool {
        let now = self.at(time, offset);
        if Extent::of(&now[0]).gap(Extent::of(&now[1])) > REACH {
            return false;
        }
        let both = joined(&now);
        !both.is_sorted_by(|a, b| a < b)
            || self.rule.step(&both, self.phases[0] + time) != joined(&self.at(time + 1, offset))
    }

    /// The generations ago before which the two objects were surely out of each other's reach.
    fn time_to_part(&self) -> i64 {
        let room = self.orbits.map(|orbit| orbit.span() + 2 * orbit.shift.length());
        (f64::from(room[0] + room[1] + 2 * REACH) / self.closing_speed()).ceil() as i64
    }

    fn least_orientation(&self, objects: [Vec<Point>; 2]) -> [Vec<Point>; 2] {
        let oriented = |turn: Transform| {
            let mut turned = objects.each_ref().map(|cells| turn.apply_to_all(cells));
            turned.sort_unstable();
            let first = turned[0][0];
            turned.map(|cells| cells.into_iter().map(|cell| cell - first).collect::<Vec<_>>())
        };
        self.rule.symmetry().transforms().map(oriented).min().unwrap_or_default()
    }
}
