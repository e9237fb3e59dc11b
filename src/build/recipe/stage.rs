//! One stage of a recipe: ships that meet each other, or what the stage before has left.

use hashbrown::HashMap;

use super::movers::{Mover, all_cells, common_period, earlier_meeting};
use crate::circuit::Pose;
use crate::shape::{self, Extent, Orbit, Point, TwoStateRule};

/// A stage that has not begun to repeat by this generation, or has more cells, counts as failed.
const LONGEST_STAGE: i64 = 600;
const MOST_CELLS: usize = 1500;

/// A reaction that has been run on the plane, and whose ships can come from afar.
#[derive(Clone)]
pub struct ShipStage {
    pub before: Option<Mover>,
    pub ships: Vec<Mover>,
    /// All that is left, unless nothing is.
    pub after: Option<Mover>,
    /// The last generation in which the ships and what stood before are as they would be alone.
    pub meets_at: i64,
    /// The first generation in which there is nothing but what is left.
    pub done_at: i64,
    /// Every cell that is alive from the meeting on, but for a ship that flies away. The list is not sorted.
    pub swept: Vec<Point>,
}

impl ShipStage {
    /// Runs some ships from generation 0. Returns `None` unless they can come from afar, and all repeats in the end.
    pub fn run(before: Option<Mover>, ships: Vec<Mover>, rule: &TwoStateRule) -> Option<Self> {
        let objects = Vec::from_iter(ships.iter().chain(&before).cloned());
        if earlier_meeting(&objects, ships.len(), 0, rule).is_some() {
            return None;
        }
        let meets_at = (0..LONGEST_STAGE)
            .find(|&at| rule.step(&all_cells(&objects, at), at) != all_cells(&objects, at + 1))?;
        let (mut frames, mut seen) = (vec![all_cells(&objects, meets_at)], HashMap::new());
        let (done_at, after) = loop {
            let generation = meets_at + frames.len() as i64;
            let cells = rule.step(frames.last()?, generation - 1);
            if cells.is_empty() {
                break (generation, None);
            }
            if generation > LONGEST_STAGE || cells.len() > MOST_CELLS {
                return None;
            }
            if let Some(first) =
                seen.insert((shape::at_origin(&cells), rule.is_odd_after(generation)), generation)
            {
                // An orbit starts in an even generation.
                let even = generation - i64::from(rule.is_odd_after(generation));
                let start = if even == generation { &cells } else { frames.last()? };
                let orbit: Orbit = rule.orbit(start, (generation - first) as usize)?;
                break (first, Some(Mover::new(orbit).posed(Pose::delaying(even))));
            }
            frames.push(cells);
        };
        let mut swept = shape::joined(&frames);
        swept.dedup();
        Some(Self { before, ships, after, meets_at, done_at, swept })
    }

    /// Makes the stage in which a ship meets nothing.
    pub fn of_lone_ship(ship: Mover) -> Self {
        let swept = ship.cells_at(0);
        Self { before: None, ships: vec![ship.clone()], after: Some(ship), meets_at: 0, done_at: 0, swept }
    }

    pub fn posed(&self, pose: Pose) -> Self {
        let moved = |object: &Mover| object.posed(pose);
        Self {
            before: self.before.as_ref().map(moved),
            ships: self.ships.iter().map(moved).collect(),
            after: self.after.as_ref().map(moved),
            meets_at: self.meets_at + pose.time,
            done_at: self.done_at + pose.time,
            swept: self.swept.iter().map(|&cell| pose.place_nearby(cell)).collect(),
        }
    }

    pub fn area(&self) -> Extent {
        Extent::of(&self.swept)
    }

    /// Returns the first even generation in which the stage is done.
    pub fn end(&self, rule: &TwoStateRule) -> i64 {
        self.done_at + i64::from(rule.is_odd_after(self.done_at))
    }

    /// Returns what is left, with the stage's [`end`](Self::end) as its generation 0.
    pub fn remains(&self, rule: &TwoStateRule) -> Option<Mover> {
        Some(self.after.as_ref()?.posed(Pose::delaying(-self.end(rule))))
    }

    /// Returns the least delay that leaves the phases of what stands before and after as they are.
    pub fn beat(&self, rule: &TwoStateRule) -> i64 {
        common_period(self.before.iter().chain(&self.after).filter(|it| !it.is_ship()), rule)
    }

    /// Whether the stage does just the same beside some objects that stand still, and leaves them as they were.
    pub fn works_beside(&self, others: &[Mover], rule: &TwoStateRule) -> bool {
        let own = Vec::from_iter(self.ships.iter().chain(&self.before).cloned());
        if earlier_meeting(&[&own, others].concat(), self.ships.len(), self.meets_at, rule).is_some() {
            return false;
        }
        let area = self.area();
        let near = Vec::from_iter(others.iter().filter(|it| it.extent_at(0).gap(area) <= shape::REACH));
        let mut alone = all_cells(&own, self.meets_at);
        let beside =
            |cells: &[Point], at| shape::joined(&[cells.into(), all_cells(near.iter().copied(), at)]);
        (self.meets_at..self.done_at).all(|generation| {
            let together = rule.step(&beside(&alone, generation), generation);
            alone = rule.step(&alone, generation);
            together == beside(&alone, generation + 1)
        })
    }
}

/// Turns, moves and delays all the stages of a recipe alike.
pub fn pose_all(stages: &[ShipStage], pose: Pose) -> Vec<ShipStage> {
    stages.iter().map(|stage| stage.posed(pose)).collect()
}

/// Lists the poses of some stages after which the last one leaves an object in its place and phase.
pub fn poses_leaving(stages: &[ShipStage], object: &Mover, rule: &TwoStateRule) -> Vec<Pose> {
    let poses = |last: &ShipStage| Some(last.after.as_ref()?.poses_onto(object, last.done_at, rule));
    stages.last().and_then(poses).unwrap_or_default()
}
