//! Every way in which a ship can meet another object.
//!
//! Two objects fly as if alone until one last generation, after which they do not. That generation is the same for all
//! starts that differ only by a shift in time, so a meeting is a pair of phases and an offset at which the two affect
//! each other, and would never have done so before. Meetings that a turn makes alike have one key.

use hashbrown::HashSet;

use crate::rule::BitRule;
use crate::shape::{self, Extent, Orbit, Point, REACH, Symmetry, joined};

/// At the start, the boxes round the two are this far apart.
const START_GAP: i32 = 4;

pub struct Meeting {
    /// The two, a little before they meet, in an even generation.
    pub start: Vec<Point>,
    /// The first generation from that start at which they are not as they would be alone.
    pub meets_at: u64,
    /// Whether the generation before that is odd, and both objects then, in the orientation that sorts first.
    pub key: (bool, [Vec<Point>; 2]),
}

/// Two objects, each in one of its phases.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub orbits: [&'a Orbit; 2],
    phases: [i64; 2],
    tables: &'a [BitRule; 2],
    symmetry: Symmetry,
}

/// Each orientation of the ship that can catch up with the other, in all their phases.
pub fn pairs<'a>(
    ships: &'a [Orbit],
    other: &'a Orbit,
    tables: &'a [BitRule; 2],
    symmetry: Symmetry,
) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for ship in ships.iter().filter(|ship| ship.velocity() != other.velocity()) {
        for (i, j) in (0..ship.period() as i64).flat_map(|i| (0..other.period() as i64).map(move |j| (i, j)))
        {
            // Where the background flashes, it does so for both.
            if tables[0] == tables[1] || i % 2 == j % 2 {
                pairs.push(Pair { orbits: [ship, other], phases: [i, j], tables, symmetry });
            }
        }
    }
    pairs
}

impl Pair<'_> {
    /// The offsets of the ship at which some cells of the two share a neighbour.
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

    /// If the two first affect each other now, with the ship at this offset.
    pub fn meeting(&self, offset: Point) -> Option<Meeting> {
        let mut past = (1..=self.time_to_part()).map(|ago| -ago);
        if past.next().is_some_and(|time| self.interacts(time, offset))
            || !self.interacts(0, offset)
            || past.any(|time| self.interacts(time, offset))
        {
            return None;
        }
        let is_apart = |[ship, other]: &[Vec<Point>; 2]| Extent::of(ship).gap(Extent::of(other)) >= START_GAP;
        let starts = (1..).filter(|ago| !self.is_odd(-ago)).map(|ago| (ago, self.at(-ago, offset)));
        let (ago, start) = starts.into_iter().find(|(_, objects)| is_apart(objects))?;
        let key = (self.is_odd(0), self.least_orientation(self.at(0, offset)));
        Some(Meeting { start: shape::at_origin(&joined(&start)), meets_at: ago as u64 + 1, key })
    }

    fn is_odd(&self, time: i64) -> bool {
        self.tables[0] != self.tables[1] && (self.phases[0] + time).rem_euclid(2) == 1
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
        let table = &self.tables[usize::from(self.is_odd(time))];
        !both.is_sorted_by(|a, b| a < b) || shape::step(&both, table) != joined(&self.at(time + 1, offset))
    }

    /// Any longer ago, they were surely out of each other's reach.
    fn time_to_part(&self) -> i64 {
        let [ship, other] = self.orbits.map(Orbit::velocity);
        let speed = (ship[0] - other[0]).abs().max((ship[1] - other[1]).abs());
        let room = self.orbits.map(|orbit| orbit.span() + 2 * orbit.shift.length());
        (f64::from(room[0] + room[1] + 2 * REACH) / speed).ceil() as i64
    }

    fn least_orientation(&self, objects: [Vec<Point>; 2]) -> [Vec<Point>; 2] {
        let oriented = |turn: shape::Turn| {
            let mut turned = objects.each_ref().map(|cells| turn.apply_to_all(cells));
            turned.sort_unstable();
            let first = turned[0][0];
            turned.map(|cells| cells.into_iter().map(|cell| cell - first).collect::<Vec<_>>())
        };
        self.symmetry.turns().map(oriented).min().unwrap_or_default()
    }
}
