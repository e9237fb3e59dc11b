//! Proving that a pattern has settled, and listing what it has settled into.
//!
//! Cells are gathered into groups too far apart to affect each other, and each group is run alone until it
//! repeats. Groups whose phases come close are merged and tried again. If every group repeats and no ship is on
//! course for anything, the whole future is known.

use std::sync::Arc;

use hashbrown::HashMap;

use super::separate::{self, Separation};
use crate::base::numbers::least_common_multiple;
use crate::cells::Cells;
use crate::format::apgcode::{self, ORBIT_CELLS};
use crate::shape::{Extent, Orbit, Partition, Point, REACH, Track, TwoStateRule, clusters};

/// A group that does not repeat first takes in only the groups this near, lest it swallow a whole fleet.
const FIRST_GAP: i32 = 4;
/// The most rounds of merging once no new shape may be run. A gun would take in its whole stream, a ship in each round.
const LATE_ROUNDS: usize = 16;
/// The cache is emptied when it has grown to this many cells.
const MOST_CACHED_CELLS: usize = 1 << 21;

/// The limits on how hard a census tries.
#[derive(Clone, Copy)]
pub struct CensusEffort {
    pub longest_period: usize,
    /// A group that does not repeat alone may be part of something that includes the groups this near.
    pub widest_gap: i32,
    /// The cells times generations after which no new shape is run.
    pub most_work: usize,
}

/// Why a pattern does not count as settled.
pub enum Unsettled {
    Active,
    /// A ship may meet something within this many generations.
    ShipsMayMeet(u64),
}

/// What a group of cells that repeats does alone, with its first cell at the origin.
pub struct GroupBehaviour {
    pub orbit: Orbit,
    /// Every cell that is alive in some phase.
    pub envelope: Vec<Point>,
    /// The box round the envelope.
    pub extent: Extent,
    /// The independent objects that the group consists of.
    pub objects: Vec<CodedObject>,
    /// Whether one of the objects may really be several.
    pub is_unseparated: bool,
}

/// One object of a group, with its apgcode.
pub struct CodedObject {
    pub code: Arc<str>,
    pub orbit: Orbit,
}

/// Cells sorted into the objects that repeat, and the groups that do not. Each has a list of its own.
#[derive(Default)]
pub struct ObjectsAndRest {
    pub objects: Vec<Vec<Point>>,
    pub rest: Vec<Vec<Point>>,
}

/// A group that repeats, and the place of its first cell.
#[derive(Clone)]
pub struct PlacedGroup {
    pub at: Point,
    pub behaviour: Arc<GroupBehaviour>,
}

/// Cells that are looked at together while the groups are formed.
struct Group {
    cells: Vec<Point>,
    /// The box round its envelope if it repeats, and otherwise round its cells.
    extent: Extent,
    behaviour: Option<Arc<GroupBehaviour>>,
}

/// Groups of cells that each repeat alone.
#[derive(Default)]
pub struct Ash(pub Vec<PlacedGroup>);

/// Sorts cells into objects in one rule, and remembers the shapes that it has met.
///
/// Every question takes the sorted cells of an even generation.
pub struct Census {
    pub rule: TwoStateRule,
    cache: HashMap<Vec<Point>, Arc<GroupBehaviour>>,
    cached_cells: usize,
    /// The group that is being looked up, with its first cell at the origin.
    shape: Vec<Point>,
    /// The cells times generations that the last question took.
    pub work: usize,
}

impl Census {
    pub fn new(rule: TwoStateRule) -> Self {
        Self { rule: rule.even(), cache: HashMap::new(), cached_cells: 0, shape: Vec::new(), work: 0 }
    }

    /// Proves that every group repeats and that no ship will meet anything, or else says why that cannot be proved.
    pub fn settled(&mut self, cells: &[Point], effort: CensusEffort) -> Result<Ash, Unsettled> {
        let ash = self.groups(cells, effort).ok_or(Unsettled::Active)?;
        ash.next_encounter().map_or(Ok(ash), |generations| Err(Unsettled::ShipsMayMeet(generations)))
    }

    /// Returns the groups if they all repeat, without asking where the ships are heading.
    pub fn groups(&mut self, cells: &[Point], effort: CensusEffort) -> Option<Ash> {
        self.form_groups(cells, effort).into_iter().map(Group::placed).collect::<Option<_>>().map(Ash)
    }

    /// Returns the groups of some cells that are known to repeat with a period.
    pub fn groups_of_repeating(&mut self, cells: &[Point], period: usize) -> Ash {
        let effort = CensusEffort { longest_period: period, widest_gap: 12, most_work: usize::MAX };
        self.groups(cells, effort).or_else(|| self.as_one_group(cells, period)).unwrap_or_default()
    }

    /// Returns the groups that repeat, whatever the others do.
    pub fn repeating_groups(&mut self, cells: &[Point], effort: CensusEffort) -> Ash {
        Ash(self.form_groups(cells, effort).into_iter().filter_map(Group::placed).collect())
    }

    pub fn objects_and_rest(&mut self, cells: &[Point], effort: CensusEffort) -> ObjectsAndRest {
        let mut sorted = ObjectsAndRest::default();
        for Group { cells, behaviour, .. } in self.form_groups(cells, effort) {
            match behaviour.map(|behaviour| PlacedGroup { at: cells[0], behaviour }) {
                Some(placed) => sorted.objects.extend(placed.objects().map(|(_, cells)| cells)),
                None => sorted.rest.push(cells),
            }
        }
        sorted
    }

    /// Returns the ash that is only the [`group`](Self::group) of some cells.
    pub fn as_one_group(&mut self, cells: &[Point], period: usize) -> Option<Ash> {
        Some(Ash(vec![self.group(cells, period)?]))
    }

    /// Treats the cells as one group, and returns it if it repeats within `period` generations.
    pub fn group(&mut self, cells: &[Point], period: usize) -> Option<PlacedGroup> {
        self.work = 0;
        let effort = CensusEffort { longest_period: period, widest_gap: 0, most_work: usize::MAX };
        Some(PlacedGroup { at: cells[0], behaviour: self.behaviour_of(cells, effort)? })
    }

    fn form_groups(&mut self, cells: &[Point], mut effort: CensusEffort) -> Vec<Group> {
        self.work = cells.len();
        let mut groups: Vec<Group> =
            clusters(cells, REACH).into_iter().map(|cells| self.group_of(cells, effort)).collect();
        let (mut gap, mut late_rounds) = (effort.widest_gap.min(FIRST_GAP), 0);
        loop {
            late_rounds += usize::from(self.work >= effort.most_work);
            if late_rounds > LATE_ROUNDS {
                (gap, effort.widest_gap) = (0, 0);
            }
            groups.sort_unstable_by_key(|group| group.extent.first.x);
            let (labels, count) = groups_to_merge(&groups, gap).labels();
            if count == groups.len() {
                if gap == effort.widest_gap || groups.iter().all(|group| group.behaviour.is_some()) {
                    return groups;
                }
                gap = effort.widest_gap.min(gap + gap / 2);
                continue;
            }
            let mut merged: Vec<Option<Group>> = (0..count).map(|_| None).collect();
            let mut has_grown = vec![false; count];
            for (group, label) in groups.drain(..).zip(labels) {
                has_grown[label] = merged[label].is_some();
                match &mut merged[label] {
                    Some(first) => first.cells.extend(group.cells),
                    none => *none = Some(group),
                }
            }
            for (mut group, has_grown) in merged.into_iter().flatten().zip(has_grown) {
                if has_grown {
                    group.cells.sort_unstable();
                    group = self.group_of(group.cells, effort);
                }
                groups.push(group);
            }
        }
    }

    fn group_of(&mut self, cells: Vec<Point>, effort: CensusEffort) -> Group {
        let behaviour = self.behaviour_of(&cells, effort);
        let extent = behaviour.as_ref().map_or_else(|| Extent::of(&cells), |it| it.extent.moved(cells[0]));
        Group { cells, extent, behaviour }
    }

    fn behaviour_of(&mut self, cells: &[Point], effort: CensusEffort) -> Option<Arc<GroupBehaviour>> {
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| cell - cells[0]));
        let longest = effort.longest_period.min(ORBIT_CELLS / cells.len());
        // A long period learnt earlier is ignored, so that results do not depend on what came before.
        match self.cache.get(&self.shape) {
            Some(known) => (known.orbit.period() <= longest).then(|| known.clone()),
            None => (self.work < effort.most_work).then(|| self.run_shape(longest)).flatten(),
        }
    }

    /// Runs `self.shape` for up to `longest` generations, and caches its behaviour if it repeats.
    fn run_shape(&mut self, longest: usize) -> Option<Arc<GroupBehaviour>> {
        let orbit = self.rule.orbit_counting(&self.shape, longest, &mut self.work)?;
        let Separation { objects, is_unseparated } = separate::objects(&orbit, &self.rule);
        let coded = |orbit| CodedObject { code: apgcode::of(&orbit, &self.rule).into(), orbit };
        let objects = objects.into_iter().map(coded).collect();
        let mut envelope = orbit.phases.concat();
        self.cached_cells += 2 * envelope.len();
        if self.cached_cells > MOST_CACHED_CELLS {
            (self.cache, self.cached_cells) = Default::default();
        }
        envelope.sort_unstable();
        envelope.dedup();
        let extent = Extent::of(&envelope);
        let behaviour = Arc::new(GroupBehaviour { orbit, extent, envelope, objects, is_unseparated });
        self.cache.insert(self.shape.clone(), behaviour.clone());
        Some(behaviour)
    }
}

impl Group {
    fn placed(self) -> Option<PlacedGroup> {
        Some(PlacedGroup { at: self.cells[0], behaviour: self.behaviour? })
    }
}

impl PlacedGroup {
    /// Lists the apgcode and the cells of each object, where the group lies.
    pub fn objects(&self) -> impl Iterator<Item = (&Arc<str>, Vec<Point>)> {
        self.behaviour.objects.iter().map(|object| (&object.code, object.orbit.placed(0, self.at)))
    }
}

/// Finds which groups have to be looked at together. The groups must be sorted by their left edges.
fn groups_to_merge(groups: &[Group], widest_gap: i32) -> Partition {
    let mut partition = Partition::new(groups.len());
    let widest = groups.iter().map(|group| {
        group.behaviour.as_ref().map_or(widest_gap, |known| REACH + 2 * known.orbit.shift.length())
    });
    let widest = widest.max().unwrap_or(0);
    for (i, a) in groups.iter().enumerate() {
        let later = groups.iter().enumerate().skip(i + 1);
        for (j, b) in later.take_while(|(_, b)| b.extent.first.x <= a.extent.last.x + widest) {
            let gap = a.extent.gap(b.extent);
            let belong_together = gap <= widest
                && match (&a.behaviour, &b.behaviour) {
                    (Some(first), Some(second)) => first.may_touch(second, b.cells[0] - a.cells[0], gap),
                    _ => gap <= widest_gap,
                };
            if belong_together {
                partition.join(i, j);
            }
        }
    }
    partition
}

impl GroupBehaviour {
    pub fn is_ship(&self) -> bool {
        self.orbit.shift != Point::ORIGIN
    }

    /// Whether this group stays near another, which lies at `offset` and keeps pace with it.
    fn may_touch(&self, other: &Self, offset: Point, gap: i32) -> bool {
        if self.is_ship() || other.is_ship() {
            return self.orbit.velocity() == other.orbit.velocity()
                && gap <= REACH + self.orbit.shift.length() + other.orbit.shift.length();
        }
        let is_near = |&own: &Point| other.envelope.iter().any(|&it| (it + offset - own).length() <= REACH);
        gap <= REACH && self.envelope.iter().any(is_near)
    }
}

impl Ash {
    /// Finds every way in which a ship might meet something, and returns the generations until the first is over.
    fn next_encounter(&self) -> Option<u64> {
        // A stream may have thousands of ships, which need not be compared with each other.
        let mut fleets = Vec::<Vec<Track>>::new();
        for PlacedGroup { at, behaviour } in &self.0 {
            let track = Track::of(behaviour.extent.moved(*at), &behaviour.orbit);
            match fleets.iter_mut().find(|fleet| fleet[0].keeps_pace_with(&track)) {
                Some(fleet) => fleet.push(track),
                None => fleets.push(vec![track]),
            }
        }
        let encounters = fleets.iter().enumerate().flat_map(|(i, fleet)| {
            let others = fleets[..i].iter().flatten();
            others.flat_map(move |other| fleet.iter().filter_map(move |track| track.last_meets(other)))
        });
        encounters.min()
    }

    pub fn ships(&self) -> impl Iterator<Item = &PlacedGroup> {
        self.0.iter().filter(|group| group.behaviour.is_ship())
    }

    /// Whether one of the objects may really be several.
    pub fn is_unseparated(&self) -> bool {
        self.0.iter().any(|group| group.behaviour.is_unseparated)
    }

    pub fn codes(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.iter().flat_map(|group| &group.behaviour.objects).map(|object| &object.code)
    }

    /// The generations after which every object is back in the same phase, unless that overflows.
    pub fn period(&self) -> Option<u64> {
        self.0.iter().map(|group| group.behaviour.orbit.period() as u64).try_fold(1, least_common_multiple)
    }

    /// Lists the population of all the objects now, a generation earlier, and so on.
    pub fn populations_backwards(&self) -> impl Iterator<Item = u64> {
        let mut by_period = HashMap::<usize, Vec<u64>>::new();
        for Orbit { phases, .. } in self.0.iter().map(|group| &group.behaviour.orbit) {
            let sums = by_period.entry(phases.len()).or_insert_with(|| vec![0; phases.len()]);
            sums.iter_mut().zip(phases).for_each(|(sum, cells)| *sum += cells.len() as u64);
        }
        (0i64..).map(move |earlier| {
            by_period.values().map(|sums| sums[(-earlier).rem_euclid(sums.len() as i64) as usize]).sum()
        })
    }

    /// The objects as they are this many generations later, or as they would have been earlier.
    pub fn after(&self, generations: i64) -> Cells {
        Cells::from_coordinates(self.0.iter().flat_map(|PlacedGroup { at, behaviour }| {
            behaviour.orbit.at(generations).map(|(x, y)| (x + i64::from(at.x), y + i64::from(at.y)))
        }))
    }
}
