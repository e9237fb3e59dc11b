//! Telling objects that merely stand close from the parts of one object.
//!
//! Cells that touch in space or time form an *island*. A set of islands is split wherever both sides, left
//! alone, do just what they did together.

use crate::rule::BitRule;
use crate::shape::{Orbit, Partition, step};

/// With up to this many islands every split is tried; with more, only single islands are peeled off.
const ISLANDS_FOR_EVERY_SPLIT: usize = 10;
/// Cells times generations that trying splits may cost.
const WORK: usize = 3_000_000;

struct Islands<'a> {
    orbit: &'a Orbit,
    tables: &'a [BitRule; 2],
    /// The island of each cell, phase by phase.
    labels: Vec<Vec<usize>>,
    work_left: usize,
}

/// The independent objects in a periodic group of cells.
pub fn objects(orbit: &Orbit, tables: &[BitRule; 2]) -> Vec<Orbit> {
    let (labels, count) = label_islands(orbit);
    let mut islands = Islands { orbit, tables, labels, work_left: WORK };
    let (mut pending, mut found) = (vec![(0..count).collect::<Vec<_>>()], Vec::new());
    while let Some(set) = pending.pop() {
        match islands.split(&set) {
            Some(sides) => pending.extend(sides),
            None => found.extend(Orbit::find(&islands.cells(&set, 0), tables, orbit.period())),
        }
    }
    found
}

fn label_islands(orbit: &Orbit) -> (Vec<Vec<usize>>, usize) {
    let starts: Vec<usize> = orbit
        .phases
        .iter()
        .scan(0, |total, cells| Some(std::mem::replace(total, *total + cells.len())))
        .collect();
    let mut partition = Partition::new(orbit.phases.iter().map(Vec::len).sum());
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let next = (phase + 1) % orbit.period();
        for (index, &cell) in (starts[phase]..).zip(cells) {
            for (other, centre) in [(phase, cell), (next, if next == 0 { cell - orbit.shift } else { cell })]
            {
                let touching =
                    centre.square().filter_map(|place| orbit.phases[other].binary_search(&place).ok());
                touching.for_each(|found| partition.join(index, starts[other] + found));
            }
        }
    }
    let (labels, count) = partition.labels();
    (
        orbit
            .phases
            .iter()
            .zip(starts)
            .map(|(cells, start)| labels[start..][..cells.len()].to_vec())
            .collect(),
        count,
    )
}

impl Islands<'_> {
    fn cells(&self, set: &[usize], phase: usize) -> Vec<crate::shape::Point> {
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
            self.work_left > 0 && step(&cells, &self.tables[phase % 2]).into_iter().eq(expected)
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
