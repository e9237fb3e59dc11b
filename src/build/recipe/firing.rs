//! Firing random ships at each other or at an object, in a window, and seeing what is left.
//!
//! A trial takes a microsecond or two and proves nothing: its ships may not be able to come from afar, and its reaction
//! may have hit the window's edge. What seems of use is run again as a [`ShipStage`].

use std::sync::{Arc, LazyLock};

use super::movers::Mover;
use super::ships::{Ammunition, Shot};
use super::stage::ShipStage;
use crate::analysis::census::{Census, CensusEffort};
use crate::cells::{SplitMix64, Transform};
use crate::circuit::Pose;
use crate::kernel::{self, Kernel, Vectors, Window};
use crate::shape::{Extent, Point};

/// The generations between two looks at a trial. Most ash is in the same phase after them.
const STRIDE: u32 = 12;
const MOST_STRIDES: u32 = 30;
/// A trial is also compared with itself at every so many strides, which shows periods such as 5, 8 and 15.
const STRIDES_TO_COMPARE: u32 = 10;
/// The part of the window that a trial must keep to. What has just left it has yet to be spoilt by the edge.
const ARENA: Extent = Window::AREA.grown(-6);
static OUTSIDE_ARENA: LazyLock<Window> =
    LazyLock::new(|| Window::of(Window::AREA.points().filter(|&cell| !ARENA.contains(cell))));
/// What leaves the arena is kept if it is this small, since it may be a ship.
const LARGEST_SHIP: i32 = 14;
const MOST_CELLS: u32 = 80;
/// The work has no limit, or a result would depend on what the thread's census has met before.
const STANDING: CensusEffort = CensusEffort { longest_period: 120, widest_gap: 6, most_work: usize::MAX };
const FLYING: CensusEffort = CensusEffort { longest_period: 24, widest_gap: 0, ..STANDING };
/// How far from its target a ship may be aimed, and over how many cells of flight the ships may arrive. Each trial
/// picks one of each.
const SPREADS: [i32; 4] = [2, 3, 4, 6];
const STAGGERS: [i32; 4] = [2, 4, 7, 12];
/// The tries at placing a ship clear of the others.
const TRIES: usize = 4;

/// What ships are fired at, in the middle of a window.
#[derive(Clone)]
pub struct FiringTarget {
    pub object: Option<Mover>,
    window: Window,
    /// The move from the object's own coordinates to the window's.
    offset: Point,
}

/// How a trial has ended.
pub struct TrialEnd {
    window: Window,
    /// Whether the cells repeat in place. Otherwise they have left the arena.
    is_settled: bool,
}

/// The means for trials in one rule. Each thread needs its own.
pub struct Gunner {
    pub ammunition: Arc<Ammunition>,
    pub random: SplitMix64,
    kernel: Box<dyn Kernel>,
    census: Census,
}

impl FiringTarget {
    pub fn new(object: Option<Mover>) -> Self {
        let offset = Window::centring(Self::extent_of(object.as_ref()));
        let window = Window::of(object.iter().flat_map(|it| it.points_at(0)).map(|cell| cell + offset));
        Self { object, window, offset }
    }

    /// Returns the box round the object, which is the origin if there is none.
    pub fn extent(&self) -> Extent {
        Self::extent_of(self.object.as_ref())
    }

    fn extent_of(object: Option<&Mover>) -> Extent {
        object.map_or(Extent::of(&[Point::ORIGIN]), |it| it.extent_at(0))
    }
}

impl TrialEnd {
    pub fn population(&self) -> u32 {
        self.window.population()
    }

    /// Returns a number that stands for the cells, wherever they lie.
    pub fn fingerprint(&self) -> u64 {
        let Some(Extent { first, last }) = self.window.extent() else { return 0 };
        let mix = |hash: u64, y| SplitMix64(hash ^ self.window.row(y) >> first.x).word();
        (first.y..=last.y).fold(0, mix)
    }
}

impl Gunner {
    pub fn new(ammunition: Arc<Ammunition>) -> Self {
        let (kernel, census) =
            (kernel::for_rule(ammunition.rule.bits(), Vectors::default()), Census::new(ammunition.rule));
        Self { ammunition, random: SplitMix64(0), kernel, census }
    }

    /// Draws a number from 0 up to but not including a bound.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.random.word() >> 32) * bound as u64) >> 32) as usize
    }

    fn within(&mut self, Extent { first, last }: Extent) -> Point {
        let [x, y] =
            [last.x - first.x, last.y - first.y].map(|length| self.below(length as usize + 1) as i32);
        first + Point { x, y }
    }

    /// Aims some ships at random round an area. A ship for which no room is found is left out.
    pub fn aim(&mut self, area: Extent, count: usize, shots: &mut Vec<Shot>) {
        let (spread, stagger) = (SPREADS[self.below(SPREADS.len())], STAGGERS[self.below(STAGGERS.len())]);
        let (aims, radius) = (area.grown(spread), area.size().length() / 2 + spread);
        let [soonest, longest] = [radius + 3, stagger].map(|cells| self.ammunition.time_to_fly(cells));
        let beat = self.ammunition.rule.background_period() as i64;
        shots.clear();
        for _ in 0..count * TRIES {
            let arrival = (soonest + self.below(longest as usize + 1) as i64) / beat * beat;
            let shot = Shot { way: self.below(self.ammunition.ways.len()), aim: self.within(aims), arrival };
            let start = |shot: &Shot| self.ammunition.ways[shot.way].extent_at(-shot.arrival).moved(shot.aim);
            if shots.iter().all(|other| start(other).gap(start(&shot)) > 0) {
                shots.push(shot);
            }
            if shots.len() == count {
                break;
            }
        }
    }

    /// Adds the mirror image or the half turn of each ship, so that what they make has that symmetry.
    pub fn double(&mut self, shots: &mut Vec<Shot>) {
        let turns = Vec::from_iter(
            (self.ammunition.rule.symmetry().transforms())
                .filter(|&turn| turn != Transform::Identity && turn.inverse() == turn),
        );
        let turn = turns[self.below(turns.len())];
        // The two halves may be a cell further apart, but only across the axis of a mirror.
        let nudge = self.within(Extent::of_size(Point { x: 2, y: 2 }));
        let by = if turn.apply(nudge) + nudge == Point::ORIGIN { nudge } else { Point::ORIGIN };
        for number in 0..shots.len() {
            let image = self.ammunition.ship(shots[number]).posed(Pose { turn, ..Pose::moving(by) });
            shots.extend(self.ammunition.shot_of(&image, shots[number].arrival));
        }
    }

    /// Runs a trial. Returns `None` if it sprawls, or takes too long to settle.
    pub fn fire(&mut self, target: &FiringTarget, shots: &[Shot]) -> Option<TrialEnd> {
        let mut window = target.window;
        for shot in shots {
            let cells = self.ammunition.ways[shot.way].points_at(-shot.arrival);
            for cell in cells.map(|cell| cell + shot.aim + target.offset) {
                window.add(Some(cell).filter(|&cell| ARENA.grown(3).contains(cell))?);
            }
        }
        let mut older = window;
        for stride in 1..=MOST_STRIDES {
            let previous = window;
            self.kernel.step_window(&mut window, STRIDE);
            if window == previous || window == older {
                return Some(TrialEnd { window, is_settled: true });
            }
            if window.overlaps(&OUTSIDE_ARENA) {
                let is_small = window.extent()?.size().length() <= LARGEST_SHIP;
                return is_small.then_some(TrialEnd { window, is_settled: false });
            }
            if stride % STRIDES_TO_COMPARE == 0 {
                older = window;
            }
        }
        None
    }

    /// Lists the sorted apgcodes of what a trial has left, if that is a few objects that stand still or one that flies.
    pub fn objects(&mut self, end: &TrialEnd) -> Option<Vec<Arc<str>>> {
        let cells = (end.population() <= MOST_CELLS).then(|| end.window.cells())?;
        let ash = self.census.groups(&cells, if end.is_settled { STANDING } else { FLYING })?;
        let mut codes = Vec::from_iter(ash.codes().cloned());
        codes.sort_unstable();
        (end.is_settled || codes.len() == 1 && ash.ships().count() == 1).then_some(codes)
    }

    /// Runs a trial again, on the plane.
    pub fn confirm(&self, target: &FiringTarget, shots: &[Shot]) -> Option<ShipStage> {
        let ships = shots.iter().map(|&shot| self.ammunition.ship(shot)).collect();
        ShipStage::run(target.object.clone(), ships, &self.ammunition.rule)
    }
}
