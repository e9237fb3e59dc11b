//! Where an object can be at any time to come.

use super::{Extent, Orbit, Point, REACH};
use crate::base::numbers::times_in_box;

/// A box that moves at a steady velocity and always holds its object. Each pair is x, then y.
#[derive(Clone, Copy)]
pub struct Track {
    first: [f64; 2],
    last: [f64; 2],
    velocity: [f64; 2],
}

impl Track {
    /// Makes a box that stands still, from its top-left and bottom-right corner.
    pub fn between(first: [f64; 2], last: [f64; 2]) -> Self {
        Self { first, last, velocity: [0.0; 2] }
    }

    pub fn still(extent: Extent) -> Self {
        let [first, last] = [extent.first, extent.last].map(|corner| [corner.x, corner.y].map(f64::from));
        Self::between(first, last)
    }

    /// Returns the track of an orbit. `extent` must hold all the phases of the first period.
    pub fn of(extent: Extent, orbit: &Orbit) -> Self {
        Self::moving(extent, orbit.shift, orbit.period())
    }

    /// Returns the track of an object that moves by `shift` in each `period`, and whose first period lies in `extent`.
    pub fn moving(extent: Extent, shift: Point, period: usize) -> Self {
        // The object moves by fits and starts, so it strays from an even pace by up to one shift.
        let (Self { first, last, .. }, stray) = (Self::still(extent), f64::from(shift.length()));
        Self {
            first: first.map(|at| at - stray),
            last: last.map(|at| at + stray),
            velocity: [shift.x, shift.y].map(|cells| f64::from(cells) / period as f64),
        }
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.velocity == other.velocity
    }

    pub fn later(&self, generations: u64) -> Self {
        let moved =
            |corner: [f64; 2]| [0, 1].map(|axis| corner[axis] + self.velocity[axis] * generations as f64);
        Self { first: moved(self.first), last: moved(self.last), ..*self }
    }

    /// Returns the number of generations for which this box stays inside a still one.
    pub fn time_within(&self, area: &Self) -> u64 {
        let along = |axis: usize| {
            let (behind, ahead) = (self.first[axis] - area.first[axis], area.last[axis] - self.last[axis]);
            let room = if self.velocity[axis] < 0.0 { behind } else { ahead };
            if behind.min(ahead) <= 0.0 { 0 } else { (room / self.velocity[axis].abs()) as u64 }
        };
        along(0).min(along(1))
    }

    /// Returns the last generation from now on at which the two objects may affect each other, if there is any.
    pub fn last_meets(&self, other: &Self) -> Option<u64> {
        let low = [0, 1].map(|axis| other.first[axis] - self.last[axis] - f64::from(REACH));
        let high = [0, 1].map(|axis| other.last[axis] - self.first[axis] + f64::from(REACH));
        let velocity = [0, 1].map(|axis| self.velocity[axis] - other.velocity[axis]);
        times_in_box(low, high, velocity).map(|times| times.end().ceil() as u64)
    }
}

/// The track of a ship that is moved by arithmetic, from the generation in which its cells were taken away.
#[derive(Clone, Copy)]
pub struct Flight {
    pub track: Track,
    pub since: u64,
}

impl Flight {
    /// Whether the ship may meet something whose track starts `now`.
    pub fn may_meet(&self, other: &Track, now: u64) -> bool {
        self.track.later(now - self.since).last_meets(other).is_some()
    }

    /// Whether a flight that is about to begin misses the `core` of the pattern, and the ships that left earlier.
    pub fn is_clear(&self, core: Option<Track>, mut earlier: impl Iterator<Item = Self>) -> bool {
        !core.is_some_and(|core| self.may_meet(&core, self.since))
            && !earlier.any(|other| other.may_meet(&self.track, self.since))
    }
}
