//! Objects that repeat, each with its cells at any time, and whether several of them can have come from afar.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::numbers::{least_common_multiple, times_in_box};
use crate::cells::Transform;
use crate::circuit::Pose;
use crate::shape::{self, Extent, Orbit, Point, REACH, TwoStateRule};

/// Times are kept within this many generations of 0, which stands in for all time.
const EVER: f64 = 1e9;

/// A ship, a still life or an oscillator, as it would be alone in every generation.
#[derive(Clone)]
pub struct Mover {
    orbit: Arc<Orbit>,
    /// The box round the orbit's first period.
    extent: Extent,
    /// The orbit's own generation in generation 0.
    age: i64,
    at: Point,
}

/// Two objects that would have affected each other.
pub struct EarlierMeeting {
    /// The numbers of the two in their list.
    pub pair: [usize; 2],
    /// The last generation in which they would have.
    pub generation: i64,
}

impl Mover {
    pub fn new(orbit: Orbit) -> Self {
        Self { extent: Extent::of(&orbit.phases.concat()), orbit: Arc::new(orbit), age: 0, at: Point::ORIGIN }
    }

    /// Makes the object whose orbit has its origin at a place.
    pub fn placed(orbit: Orbit, at: Point) -> Self {
        Self { at, ..Self::new(orbit) }
    }

    pub fn orbit(&self) -> &Orbit {
        &self.orbit
    }

    pub fn period(&self) -> i64 {
        self.orbit.period() as i64
    }

    pub fn is_ship(&self) -> bool {
        self.orbit.shift != Point::ORIGIN
    }

    /// Lists the cells of a generation in reading order.
    pub fn points_at(&self, generation: i64) -> impl Iterator<Item = Point> {
        self.orbit.points_at(self.age + generation).map(|cell| cell + self.at)
    }

    pub fn cells_at(&self, generation: i64) -> Vec<Point> {
        self.points_at(generation).collect()
    }

    /// Returns the box round the whole period that a generation lies in.
    pub fn extent_at(&self, generation: i64) -> Extent {
        let (periods, Point { x, y }) =
            ((self.age + generation).div_euclid(self.period()) as i32, self.orbit.shift);
        self.extent.moved(self.at + Point { x: x * periods, y: y * periods })
    }

    pub fn posed(&self, pose: Pose) -> Self {
        let turned = match pose.turn {
            Transform::Identity => self.clone(),
            turn => Self::new(self.orbit.turned(turn)),
        };
        Self { age: self.age - pose.time, at: pose.place_nearby(self.at), ..turned }
    }

    /// Finds the pose with some turn that gives this object some cells in generation 0. It takes them from the first
    /// generation, from `from` on, in which the object has their shape.
    pub fn pose_onto(
        &self,
        wanted: &[Point],
        turn: Transform,
        from: i64,
        rule: &TwoStateRule,
    ) -> Option<Pose> {
        (from..from + self.period()).filter(|&generation| !rule.is_odd_after(generation)).find_map(
            |generation| {
                let cells = turn.apply_to_all(&self.cells_at(generation));
                let by = wanted[0] - cells[0];
                let is_same = cells.iter().map(|&cell| cell + by).eq(wanted.iter().copied());
                is_same.then_some(Pose { turn, time: -generation, ..Pose::moving(by) })
            },
        )
    }

    /// Lists the poses that make this object into another, one for each turn that can.
    pub fn poses_onto(&self, other: &Self, from: i64, rule: &TwoStateRule) -> Vec<Pose> {
        let wanted = other.cells_at(0);
        rule.symmetry().transforms().filter_map(|turn| self.pose_onto(&wanted, turn, from, rule)).collect()
    }

    /// Returns the generations in which this object may be within reach of a box that moves at a velocity.
    fn times_near_box(&self, other: Extent, velocity: [f64; 2]) -> Option<RangeInclusive<i64>> {
        // An object moves by fits and starts, so it strays from an even pace by up to one shift.
        let own = self.extent_at(0).grown(REACH + self.orbit.shift.length());
        let closing = [0, 1].map(|axis| self.orbit.velocity()[axis] - velocity[axis]);
        let corner =
            |Point { x, y }: Point| [0, 1].map(|axis| f64::from([x, y][axis]) + closing[axis] * EVER);
        let times = times_in_box(corner(other.first - own.last), corner(other.last - own.first), closing)?;
        Some((times.start() - EVER).floor() as i64..=(times.end() - EVER).min(EVER).ceil() as i64)
    }

    /// Returns the generations in which this object may be within reach of a box that stands still.
    pub fn times_near_area(&self, area: Extent) -> Option<RangeInclusive<i64>> {
        self.times_near_box(area, [0.0; 2])
    }

    /// Returns the generations in which two objects may be within reach of each other.
    pub fn times_near(&self, other: &Self) -> Option<RangeInclusive<i64>> {
        self.times_near_box(other.extent_at(0).grown(other.orbit.shift.length()), other.orbit.velocity())
    }
}

/// Merges the cells that some objects have in a generation into one sorted list.
pub fn all_cells<'a>(objects: impl IntoIterator<Item = &'a Mover>, generation: i64) -> Vec<Point> {
    shape::joined(&Vec::from_iter(objects.into_iter().map(|object| object.cells_at(generation))))
}

/// Returns the generations after which all of some objects, and the background, are in the same phase again.
pub fn common_period<'a>(objects: impl IntoIterator<Item = &'a Mover>, rule: &TwoStateRule) -> i64 {
    let mut periods = objects.into_iter().map(|object| object.period() as u64);
    periods.try_fold(rule.background_period() as u64, least_common_multiple).unwrap_or(1) as i64
}

/// Finds two objects that, traced back from generation `now`, would have affected each other. Only pairs with one of
/// the first `ships` objects are looked at.
pub fn earlier_meeting(
    objects: &[Mover],
    ships: usize,
    now: i64,
    rule: &TwoStateRule,
) -> Option<EarlierMeeting> {
    let mut pairs =
        (0..ships).flat_map(|first| (first + 1..objects.len()).map(move |second| [first, second]));
    pairs.find_map(|pair| {
        let [a, b] = pair.map(|number| &objects[number]);
        let times = a.times_near(b)?;
        let keeps_pace = a.orbit.velocity() == b.orbit.velocity();
        let earliest = if keeps_pace { now - common_period([a, b], rule) } else { *times.start() };
        let interacts = |&generation: &i64| {
            let area = a.extent_at(generation);
            let near = || objects.iter().filter(|other| other.extent_at(generation).gap(area) <= REACH);
            b.extent_at(generation).gap(area) <= REACH
                && share_a_neighbour(&a.cells_at(generation), &b.cells_at(generation))
                && rule.step(&all_cells(near(), generation), generation) != all_cells(near(), generation + 1)
        };
        let generation = (earliest..=(now - 1).min(*times.end())).rev().find(interacts)?;
        Some(EarlierMeeting { pair, generation })
    })
}

fn share_a_neighbour(a: &[Point], b: &[Point]) -> bool {
    a.iter().any(|&own| b.iter().any(|&other| (own - other).length() <= REACH))
}
