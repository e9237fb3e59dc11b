//! Whether parts and the paths of gliders keep out of each other's way, judged from their shapes without running them.

use super::pose::{Offset, Pose};
use super::signal::Signal;
use crate::base::sorting;
use crate::cells::Point;
use crate::shape::Extent;

/// A generation that stands for "for ever", with room to add to it.
const FAR: i64 = 1 << 58;
/// Cells that are more diagonals apart than this share no neighbour.
const DIAGONAL_REACH: i64 = 4;
/// Two gliders can cross each other's path if they reach the crossing this many generations apart.
const CROSSING_GAP: i64 = 28;

/// Numbers the two diagonals through a cell. A glider's path is a box in these coordinates.
fn diagonals([x, y]: Offset) -> Offset {
    [x + y, x - y]
}

/// A glider's flight from its signal's generation until a later one.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub glider: Signal,
    pub until: i64,
}

impl Leg {
    pub fn endless_from(glider: Signal) -> Self {
        Self { glider, until: FAR }
    }

    pub fn endless_to(glider: Signal) -> Self {
        Self { glider: glider.in_generation(-FAR), until: glider.generation }
    }

    pub fn then(self, outer: Pose) -> Self {
        Self { glider: self.glider.then(outer), until: self.until + outer.time }
    }

    /// Returns the least and the greatest of each diagonal that the glider covers, widened by a margin.
    fn ranges(&self, margin: i64) -> [[i64; 2]; 2] {
        let ends = self.glider.cells_at(self.glider.generation).chain(self.glider.cells_at(self.until));
        ends.map(diagonals).fold([[i64::MAX, i64::MIN]; 2], |ranges, cell| {
            [0, 1].map(|axis| {
                [ranges[axis][0].min(cell[axis] - margin), ranges[axis][1].max(cell[axis] + margin)]
            })
        })
    }

    /// The diagonal that stays the same along the leg.
    fn lane_axis(&self) -> usize {
        usize::from(diagonals(self.glider.heading())[1] == 0)
    }

    /// Returns about when the glider reaches a diagonal that lies across its lane.
    fn time_at(&self, diagonal: i64) -> i64 {
        let (pose, axis) = (self.glider.pose, 1 - self.lane_axis());
        let to_go = diagonal - diagonals(pose.apply([1, 1]))[axis];
        pose.time + to_go * diagonals(self.glider.heading())[axis]
    }

    /// Whether the gliders of two legs may collide. With a period, each leg carries a stream.
    pub fn meets(&self, other: &Self, period: Option<i64>) -> bool {
        let (own, theirs) = (self.ranges(DIAGONAL_REACH), other.ranges(0));
        if (0..2).any(|axis| own[axis][0] > theirs[axis][1] || theirs[axis][0] > own[axis][1]) {
            return false;
        }
        let lane = |ranges: [[i64; 2]; 2], leg: &Self| ranges[leg.lane_axis()].iter().sum::<i64>() / 2;
        let gap = (self.time_at(lane(theirs, other)) - other.time_at(lane(own, self))).abs();
        let gap = period.map_or(gap, |period| (gap % period).min(period - gap % period));
        self.lane_axis() == other.lane_axis() || gap < CROSSING_GAP
    }
}

/// Cells that nothing else may come near.
#[derive(Clone, Default)]
pub struct Clearance {
    cells: Vec<Point>,
    extent: Option<Extent>,
    /// The diagonals of every cell, sorted by the first of them, and again by the second.
    by_diagonal: [Vec<Offset>; 2],
}

impl Clearance {
    /// Takes cells in any order, and with any repeats.
    pub fn new(mut cells: Vec<Point>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        let by_diagonal = [0, 1].map(|axis| {
            let mut all = Vec::from_iter(cells.iter().map(|&cell| diagonals(Pose::default().place(cell))));
            sorting::sort_by(&mut all, |a, b| a[axis].cmp(&b[axis]));
            all
        });
        Self { extent: (!cells.is_empty()).then(|| Extent::of(&cells)), cells, by_diagonal }
    }

    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// Whether any of the cells is within a distance of a place.
    pub fn is_near(&self, [x, y]: Offset, distance: i32) -> bool {
        let (Ok(x), Ok(y), Some(extent)) = (i32::try_from(x), i32::try_from(y), self.extent) else {
            return false;
        };
        extent.grown(distance).contains(Point { x, y })
            && (y - distance..=y + distance).any(|y| {
                let next = self.cells.partition_point(|&cell| cell < Point { x: x - distance, y });
                self.cells.get(next).is_some_and(|cell| cell.y == y && cell.x <= x + distance)
            })
    }

    /// Whether any of some cells, in a pose, is within a distance of these.
    pub fn is_near_any(&self, cells: &[Point], pose: Pose, distance: i32) -> bool {
        cells.iter().any(|&cell| self.is_near(pose.place(cell), distance))
    }

    /// Whether a glider may be disturbed by these cells.
    pub fn disturbs(&self, leg: &Leg) -> bool {
        self.is_within(leg, DIAGONAL_REACH)
    }

    /// Whether a glider is sure to run into these cells.
    pub fn blocks(&self, leg: &Leg) -> bool {
        self.is_within(leg, 1)
    }

    fn is_within(&self, leg: &Leg, margin: i64) -> bool {
        let (ranges, axis) = (leg.ranges(margin), leg.lane_axis());
        let (cells, [first, last]) = (&self.by_diagonal[axis], ranges[1 - axis]);
        let from_lane = &cells[cells.partition_point(|cell| cell[axis] < ranges[axis][0])..];
        let mut on_lane = from_lane.iter().take_while(|cell| cell[axis] <= ranges[axis][1]);
        on_lane.any(|cell| (first..=last).contains(&cell[1 - axis]))
    }

    /// Returns the cells that a glider's leg leaves alone.
    pub fn beside(&self, leg: &Leg) -> Self {
        let ranges = leg.ranges(0);
        let is_on_leg = |cell: &Point| {
            (0..2).all(|axis| {
                (ranges[axis][0]..=ranges[axis][1]).contains(&diagonals(Pose::default().place(*cell))[axis])
            })
        };
        Self::new(self.cells.iter().filter(|cell| !is_on_leg(cell)).copied().collect())
    }
}
