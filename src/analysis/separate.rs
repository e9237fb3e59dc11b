//! Telling objects that merely stand close from the parts of one object.
//!
//! Cells that touch in space or time form an *island*. A set of islands is split wherever both sides, left
//! alone, do just what they did together. Many islands are first sorted into *bundles*, by which of them
//! hold back each other's births.

use hashbrown::HashSet;

use crate::shape::{Orbit, Partition, Point, TwoStateRule, for_each_neighbourhood};

/// With up to this many islands every split is tried; with more, only single islands are peeled off.
const ISLANDS_FOR_EVERY_SPLIT: usize = 10;
/// Cells times generations that trying splits may cost.
const MOST_WORK: usize = 3_000_000;
const CENTRE: u16 = 1 << 4;

/// The island of each cell, phase by phase.
type IslandLabels = Vec<Vec<usize>>;

#[derive(Default)]
pub struct Separation {
    pub objects: Vec<Orbit>,
    /// Some of them may yet be several objects.
    pub has_given_up: bool,
}

struct Islands<'a> {
    orbit: &'a Orbit,
    rule: &'a TwoStateRule,
    labels: IslandLabels,
    work_left: usize,
}

/// The independent objects in a periodic group of cells.
pub fn objects(orbit: &Orbit, rule: &TwoStateRule) -> Separation {
    let (labels, count) = label_islands(orbit, rule.symmetry().neighbourhood());
    let mut separation = Separation::default();
    if count <= ISLANDS_FOR_EVERY_SPLIT {
        Islands { orbit, rule, labels, work_left: MOST_WORK }.separate(&mut separation);
        return separation;
    }
    let mut work_left = MOST_WORK;
    for (orbit, labels) in bundles(orbit, rule, &labels, count) {
        let mut islands = Islands { orbit: &orbit, rule, labels, work_left };
        islands.separate(&mut separation);
        work_left = islands.work_left;
    }
    separation
}

fn label_islands(orbit: &Orbit, neighbourhood: u16) -> (IslandLabels, usize) {
    let starts: Vec<usize> = orbit
        .phases
        .iter()
        .scan(0, |total, cells| Some(std::mem::replace(total, *total + cells.len())))
        .collect();
    let mut partition = Partition::new(orbit.phases.iter().map(Vec::len).sum());
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let next = (phase + 1) % orbit.period();
        for (other, back) in
            [(phase, Point::ORIGIN), (next, if next == 0 { orbit.shift } else { Point::ORIGIN })]
        {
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

/// Parts that surely stand alone. In their labels, islands that surely belong together count as one.
fn bundles(
    orbit: &Orbit,
    rule: &TwoStateRule,
    labels: &IslandLabels,
    count: usize,
) -> Vec<(Orbit, IslandLabels)> {
    // The dead cells between islands: the parity of the phase, and the bit and the island of each neighbour.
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
    // Where one party would give birth but for the others, it needs them. With only one other, there is no choice.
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
    let empty = |_| {
        (
            Orbit { phases: vec![Vec::new(); orbit.period()], shift: orbit.shift },
            vec![Vec::new(); orbit.period()],
        )
    };
    let mut bundles: Vec<(Orbit, IslandLabels)> = (0..bundles).map(empty).collect();
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for (&cell, &island) in cells.iter().zip(&labels[phase]) {
            let (orbit, labels) = &mut bundles[bundle_of[island]];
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
            separation.has_given_up |=
                set.len() > ISLANDS_FOR_EVERY_SPLIT || set.len() > 1 && self.work_left == 0;
            separation.objects.extend(self.rule.orbit(&self.cells(&set, 0), self.orbit.period()));
        }
    }

    fn cells(&self, set: &[usize], phase: usize) -> Vec<Point> {
        let labelled = self.orbit.phases[phase].iter().zip(&self.labels[phase]);
        labelled.filter(|(_, island)| set.binary_search(island).is_ok()).map(|(&cell, _)| cell).collect()
    }

    fn stands_alone(&mut self, set: &[usize]) -> bool {
        (0..self.orbit.period()).all(|phase| {
            let next = (phase + 1) % self.orbit.period();
            let expected = self
                .cells(set, next)
                .into_iter()
                .map(|cell| if next == 0 { cell + self.orbit.shift } else { cell });
            let cells = self.cells(set, phase);
            self.work_left = self.work_left.saturating_sub(cells.len() + self.labels[phase].len() / 8);
            self.work_left > 0 && self.rule.step(&cells, phase as i64).into_iter().eq(expected)
        })
    }

    fn split(&mut self, set: &[usize]) -> Option<Vec<Vec<usize>>> {
        if set.len() < 2 {
            return None;
        }
        if set.iter().all(|&island| self.stands_alone(&[island])) {
            return Some(set.iter().map(|&island| vec![island]).collect());
        }
        let mut sides: Vec<Vec<usize>> = if set.len() <= ISLANDS_FOR_EVERY_SPLIT {
            let side = |mask: usize| (0..set.len()).filter(|i| mask >> i & 1 == 1).map(|i| set[i]).collect();
            (1..1 << set.len())
                .filter(|mask: &usize| 2 * mask.count_ones() as usize <= set.len())
                .map(side)
                .collect()
        } else {
            set.iter().map(|&island| vec![island]).collect()
        };
        sides.sort_by_key(Vec::len);
        sides.into_iter().find_map(|side| {
            let rest = || set.iter().copied().filter(|island| !side.contains(island)).collect::<Vec<_>>();
            (self.stands_alone(&side) && self.stands_alone(&rest())).then(|| vec![rest(), side.clone()])
        })
    }
}
