//! Telling objects that merely stand close from the parts of one object.
//!
//! Cells that touch in space or time form an *island*. A set of islands is split wherever both sides, left
//! alone, do just what they did together. Many islands are first sorted into *bundles*, by which of them
//! hold back each other's births.

use hashbrown::HashSet;

use crate::base::sorting;
use crate::rule::CENTRE;
use crate::shape::{Orbit, Partition, Point, TwoStateRule, for_each_neighbourhood};

/// With up to this many islands every split is tried; with more, only single islands are peeled off.
const ISLANDS_FOR_EVERY_SPLIT: usize = 10;
/// The cells times generations that trying splits may cost.
const MOST_WORK: usize = 3_000_000;

/// The island of each cell, phase by phase.
type IslandLabels = Vec<Vec<usize>>;

/// The objects that a group of cells was split into.
#[derive(Default)]
pub struct Separation {
    pub objects: Vec<Orbit>,
    /// Whether the search gave up, so that one of the objects may really be several.
    pub is_unseparated: bool,
}

/// Some islands that together surely stand alone. In its labels, islands that surely belong together count as one.
struct Bundle {
    orbit: Orbit,
    labels: IslandLabels,
}

/// The search for splits among the islands of one orbit. A *set* is a sorted list of its islands.
struct Islands<'a> {
    orbit: &'a Orbit,
    rule: &'a TwoStateRule,
    labels: IslandLabels,
    work_left: usize,
}

/// Finds the independent objects in a group of cells that repeats.
pub fn objects(orbit: &Orbit, rule: &TwoStateRule) -> Separation {
    let (labels, count) = label_islands(orbit, rule.symmetry().neighbourhood());
    let mut separation = Separation::default();
    if count <= ISLANDS_FOR_EVERY_SPLIT {
        Islands { orbit, rule, labels, work_left: MOST_WORK }.separate(&mut separation);
        return separation;
    }
    let mut work_left = MOST_WORK;
    for Bundle { orbit, labels } in bundles(orbit, rule, &labels, count) {
        let mut islands = Islands { orbit: &orbit, rule, labels, work_left };
        islands.separate(&mut separation);
        work_left = islands.work_left;
    }
    separation
}

/// Labels each cell with its island, and counts the islands.
fn label_islands(orbit: &Orbit, neighbourhood: u16) -> (IslandLabels, usize) {
    let count_on =
        |total: &mut usize, cells: &Vec<Point>| Some(std::mem::replace(total, *total + cells.len()));
    let starts: Vec<usize> = orbit.phases.iter().scan(0, count_on).collect();
    let mut partition = Partition::new(orbit.phases.iter().map(Vec::len).sum());
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let next = (phase + 1) % orbit.period();
        let shift = if next == 0 { orbit.shift } else { Point::ORIGIN };
        for (other, back) in [(phase, Point::ORIGIN), (next, shift)] {
            let (others, mut firsts) = (&orbit.phases[other], [0; 3]);
            for (index, &cell) in (starts[phase]..).zip(cells) {
                for (row, first) in (0..3).zip(&mut firsts) {
                    let left = cell - back + Point { x: -1, y: row - 1 };
                    *first += others[*first..].iter().take_while(|&&place| place < left).count();
                    let is_near = |found: &usize| others[*found] <= left + Point { x: 2, y: 0 };
                    (*first..others.len())
                        .take_while(is_near)
                        .filter(|&found| neighbourhood >> (8 - 3 * row - (others[found].x - left.x)) & 1 == 1)
                        .for_each(|found| partition.join(index, starts[other] + found));
                }
            }
        }
    }
    let (labels, count) = partition.labels();
    let of_phase = |(cells, start): (&Vec<Point>, usize)| labels[start..][..cells.len()].to_vec();
    (orbit.phases.iter().zip(starts).map(of_phase).collect(), count)
}

/// Sorts `count` islands into bundles.
fn bundles(orbit: &Orbit, rule: &TwoStateRule, labels: &IslandLabels, count: usize) -> Vec<Bundle> {
    // A contact is a dead cell between islands: the parity of its phase, and the bit and the island of each neighbour.
    let mut contacts = HashSet::<(usize, Vec<(u16, usize)>)>::new();
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for_each_neighbourhood(cells, |place, around| {
            if around & CENTRE == 0 && around.count_ones() > 1 {
                let bits = place.square().zip((0..9).rev().map(|bit| 1 << bit));
                let live = bits.filter(|(_, bit)| around & bit != 0);
                let islands: Vec<_> = live
                    .filter_map(|(cell, bit)| Some((bit, labels[phase][cells.binary_search(&cell).ok()?])))
                    .collect();
                if islands.iter().any(|(_, island)| *island != islands[0].1) {
                    contacts.insert((phase % 2, islands));
                }
            }
        });
    }
    // A set of islands that would give birth but for the other sets needs them. With only one other, there is no
    // choice.
    let bind = |partition: &mut Partition, most_sets: usize| loop {
        let mut has_joined = false;
        for (parity, islands) in &contacts {
            let mut sets = Vec::<(usize, u16)>::new();
            for &(bit, island) in islands {
                let root = partition.root(island);
                match sets.iter_mut().find(|(set, _)| *set == root) {
                    Some((_, cells)) => *cells |= bit,
                    None => sets.push((root, bit)),
                }
            }
            if (2..=most_sets).contains(&sets.len())
                && sets.iter().any(|it| rule.table_after(*parity as i64).next(it.1))
            {
                sets.iter().for_each(|(set, _)| partition.join(sets[0].0, *set));
                has_joined = true;
            }
        }
        if !has_joined {
            break partition.clone().labels();
        }
    };
    let mut partition = Partition::new(count);
    let ((units, _), (bundle_of, bundles)) = (bind(&mut partition, 2), bind(&mut partition, 8));
    let empty = |_| Bundle {
        orbit: Orbit { phases: vec![Vec::new(); orbit.period()], shift: orbit.shift },
        labels: vec![Vec::new(); orbit.period()],
    };
    let mut bundles: Vec<Bundle> = (0..bundles).map(empty).collect();
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for (&cell, &island) in cells.iter().zip(&labels[phase]) {
            let Bundle { orbit, labels } = &mut bundles[bundle_of[island]];
            orbit.phases[phase].push(cell);
            labels[phase].push(units[island]);
        }
    }
    bundles
}

impl Islands<'_> {
    fn separate(&mut self, separation: &mut Separation) {
        let mut all = self.labels[0].clone();
        all.sort_unstable();
        all.dedup();
        let mut pending = vec![all];
        while let Some(set) = pending.pop() {
            if let Some(sides) = self.split(&set) {
                pending.extend(sides);
                continue;
            }
            separation.is_unseparated |=
                set.len() > ISLANDS_FOR_EVERY_SPLIT || set.len() > 1 && self.work_left == 0;
            separation.objects.extend(self.rule.orbit(&self.cells(&set, 0), self.orbit.period()));
        }
    }

    fn cells(&self, set: &[usize], phase: usize) -> Vec<Point> {
        let labelled = self.orbit.phases[phase].iter().zip(&self.labels[phase]);
        labelled.filter(|(_, island)| set.binary_search(island).is_ok()).map(|(&cell, _)| cell).collect()
    }

    /// Whether a set, left alone, does just what it did among the others. That is false once the work is used up.
    fn stands_alone(&mut self, set: &[usize]) -> bool {
        (0..self.orbit.period()).all(|phase| {
            let next = (phase + 1) % self.orbit.period();
            let shift = if next == 0 { self.orbit.shift } else { Point::ORIGIN };
            let expected = self.cells(set, next).into_iter().map(|cell| cell + shift);
            let cells = self.cells(set, phase);
            self.work_left = self.work_left.saturating_sub(cells.len() + self.labels[phase].len() / 8);
            self.work_left > 0 && self.rule.step(&cells, phase as i64).into_iter().eq(expected)
        })
    }

    /// Splits a set into smaller ones that each stand alone, if it can.
    fn split(&mut self, set: &[usize]) -> Option<Vec<Vec<usize>>> {
        if set.len() < 2 {
            return None;
        }
        let mut sides: Vec<Vec<usize>> = set.iter().map(|&island| vec![island]).collect();
        if sides.iter().all(|side| self.stands_alone(side)) {
            return Some(sides);
        }
        if set.len() <= ISLANDS_FOR_EVERY_SPLIT {
            let side = |mask: usize| (0..set.len()).filter(|i| mask >> i & 1 == 1).map(|i| set[i]).collect();
            let is_smaller_side = |mask: &usize| 2 * mask.count_ones() as usize <= set.len();
            sides = (1..1 << set.len()).filter(is_smaller_side).map(side).collect();
        }
        sorting::sort_by_key(&mut sides, Vec::len);
        sides.into_iter().find_map(|side| {
            let rest = || set.iter().copied().filter(|island| !side.contains(island)).collect::<Vec<_>>();
            (self.stands_alone(&side) && self.stands_alone(&rest())).then(|| vec![rest(), side.clone()])
        })
    }
}
