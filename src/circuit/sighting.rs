//! Seeing parts among other cells.
//!
//! A part at work is never whole, so it is looked for by its *islands*, the groups of its cells that touch. A log notes
//! in which of some generations each island of a board is there. A part is seen if all its islands are there at once.
//! For a still part it is enough that each rests in its place for a while, which those of a passing ship do not.

use std::sync::LazyLock;

use hashbrown::{HashMap, HashSet};

use super::catalogue::built_in_parts;
use super::part::{Part, PlacedPart};
use super::pose::Pose;
use crate::base::sorting;
use crate::cells::{Point, Transform};
use crate::shape;

/// No island of a part has more cells than this.
const LARGEST_ISLAND: usize = 400;
/// An island rests if it is there in so many generations in a row.
const SHORTEST_REST: u32 = 3;

/// A group of cells that touch, as a hash of its shape and its first cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Island {
    shape: u64,
    first: Point,
}

/// A part in one orientation, with its islands from the largest down.
#[derive(Clone)]
struct PartTemplate {
    part: PlacedPart,
    islands: Vec<(Island, usize)>,
}

/// The templates of the built-in parts. A lone eater is an everyday object, and is left out.
static BUILT_IN: LazyLock<Vec<PartTemplate>> = LazyLock::new(|| {
    built_in_parts().iter().filter(|part| part.id() != Some("eater")).flat_map(templates).collect()
});
static BUILT_IN_SHAPES: LazyLock<HashSet<u64>> = LazyLock::new(|| shapes(&BUILT_IN));

impl Island {
    fn of(cells: &[Point]) -> Self {
        let mix = |hash: u64, Point { x, y }| {
            (hash.rotate_left(23) ^ (u64::from(y as u32) << 32 | u64::from(x as u32)))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        Self { shape: cells.iter().map(|&cell| cell - cells[0]).fold(1, mix), first: cells[0] }
    }
}

fn templates(part: &Part) -> [PartTemplate; 8] {
    Transform::ALL.map(|turn| {
        let part = part.at(Pose { turn, ..Pose::default() });
        let mut islands = Vec::from_iter(
            shape::clusters(&part.points_at(0), 1).iter().map(|it| (Island::of(it), it.len())),
        );
        sorting::sort_by_key(&mut islands, |&(_, cells)| usize::MAX - cells);
        PartTemplate { part, islands }
    })
}

fn shapes(templates: &[PartTemplate]) -> HashSet<u64> {
    templates.iter().flat_map(|it| &it.islands).map(|(island, _)| island.shape).collect()
}

/// The islands of a board that belong to some part, over its first generations.
pub struct IslandLog {
    own_templates: Vec<PartTemplate>,
    own_shapes: HashSet<u64>,
    /// For each island, a bit for each generation in which it is there.
    seen: HashMap<Island, u128>,
}

impl IslandLog {
    /// The most generations that a log holds.
    pub const LENGTH: u32 = u128::BITS;

    /// Starts a log for the built-in parts and for some of the user's own.
    pub fn new(own_parts: &[Part]) -> Self {
        let own_templates = Vec::from_iter(own_parts.iter().flat_map(templates));
        Self { own_shapes: shapes(&own_templates), own_templates, seen: HashMap::new() }
    }

    /// Notes an island of a generation, and returns whether any part has such an island.
    pub fn note(&mut self, cells: &[Point], generation: u32) -> bool {
        let is_known =
            |it: &Island| BUILT_IN_SHAPES.contains(&it.shape) || self.own_shapes.contains(&it.shape);
        let island = (cells.len() <= LARGEST_ISLAND).then(|| Island::of(cells)).filter(is_known);
        island.map(|island| *self.seen.entry(island).or_default() |= 1 << generation).is_some()
    }

    fn has_rested(&self, island: &Island) -> bool {
        let times = self.seen.get(island).copied().unwrap_or(0);
        (0..SHORTEST_REST).fold(times, |run, later| run & times >> later) != 0
    }

    /// Lists the parts that were seen, from the top down. Where one contains another, only the larger counts.
    pub fn parts(&self) -> Vec<PlacedPart> {
        let mut places = HashMap::<u64, Vec<Point>>::new();
        self.seen.keys().for_each(|island| places.entry(island.shape).or_default().push(island.first));
        places.values_mut().for_each(|places| places.sort_unstable());
        let mut all = Vec::from_iter(self.own_templates.iter().chain(&*BUILT_IN));
        sorting::sort_by_key(&mut all, |it| usize::MAX - it.part.part.body().phases[0].len());
        let (mut taken, mut found) = (HashSet::new(), Vec::new());
        for PartTemplate { part, islands } in all {
            let largest = islands[0].0;
            for by in places.get(&largest.shape).into_iter().flatten().map(|&first| first - largest.first) {
                let moved = islands.iter().map(|&(it, cells)| (Island { first: it.first + by, ..it }, cells));
                let times =
                    moved.clone().try_fold(u128::MAX, |times, (it, _)| Some(times & self.seen.get(&it)?));
                let is_still = part.part.period() == 1;
                let all_rest = || is_still && moved.clone().all(|(it, _)| self.has_rested(&it));
                let Some(times) = times.filter(|&times| times != 0 || all_rest()) else { continue };
                // Neighbours in a track may share an eater.
                let shared: usize =
                    moved.clone().filter(|(it, _)| taken.contains(it)).map(|(_, cells)| cells).sum();
                if 2 * shared < part.part.body().phases[0].len() {
                    taken.extend(moved.map(|(island, _)| island));
                    let time = if is_still { 0 } else { times.trailing_zeros().into() };
                    found.push(part.then(Pose { time, ..Pose::moving(by) }));
                }
            }
        }
        PlacedPart::sort(&mut found);
        found
    }
}

/// Returns the part that some sorted cells are in generation 0, in any orientation and phase, if they are just one. A
/// part of the user's own may have its signal in it, as a saved chain has.
pub fn whole_part(cells: &[Point], own_parts: &[Part]) -> Option<PlacedPart> {
    let forms = own_parts.iter().chain(built_in_parts()).flat_map(|part| {
        let signal = Some(part.unmoved().input()).filter(|_| part.id().is_none());
        let phases = (0..).zip(&part.body().phases).map(|(phase, own)| (phase, own.len(), None));
        let fed =
            signal.map(|it| (0, part.body().phases[0].len() + it.cells_at(it.generation).count(), Some(it)));
        phases
            .chain(fed)
            .filter(|&(_, length, _)| length == cells.len())
            .map(move |(phase, _, signal)| (part, phase, signal))
    });
    forms.flat_map(|form| Transform::ALL.map(|turn| (form, turn))).find_map(
        |((part, phase, signal), turn)| {
            let part = part.at(Pose { turn, at: [0, 0], time: -phase });
            let own = shape::joined(&[
                part.points_at(0),
                signal.map(|it| it.then(part.pose).points()).unwrap_or_default(),
            ]);
            let by = cells[0] - own[0];
            own.iter().map(|&cell| cell + by).eq(cells.iter().copied()).then(|| part.then(Pose::moving(by)))
        },
    )
}
