//! Sorting items into groups, and cells into clusters.

use std::ops::Range;

use super::Point;

/// A division of numbered items into sets that can be merged: union-find.
#[derive(Clone)]
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// Returns the item that stands for the set that `item` is in.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Returns each item's set, numbered from 0 in order of appearance, and the number of sets.
    pub fn labels(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        // An item's parent is never after it, so the parent is already labelled.
        for item in 0..self.0.len() {
            let is_root = self.0[item] == item;
            self.0[item] = if is_root { count } else { self.0[self.0[item]] };
            count += usize::from(is_root);
        }
        (self.0, count)
    }
}

/// Splits sorted cells wherever they are more than `gap` apart.
pub fn clusters(cells: &[Point], gap: i32) -> Vec<Vec<Point>> {
    // Within a row the cells fall into runs, which are joined to those of the rows above.
    let runs: Vec<&[Point]> = cells.chunk_by(|a, b| a.y == b.y && b.x - a.x <= gap).collect();
    let (mut partition, mut rows) = (Partition::new(runs.len()), Vec::<Range<usize>>::new());
    let reach = |run: usize| (runs[run][0].x, runs[run][runs[run].len() - 1].x + gap);
    for row in runs.chunk_by(|a, b| a[0].y == b[0].y) {
        let start = rows.last().map_or(0, |above| above.end);
        for above in rows.iter().rev().take_while(|above| row[0][0].y - runs[above.start][0].y <= gap) {
            let (mut own, mut other) = (start, above.start);
            while own < start + row.len() && other < above.end {
                let (a, b) = (reach(own), reach(other));
                if a.0.max(b.0) <= a.1.min(b.1) {
                    partition.join(own, other);
                }
                (own, other) = (own + usize::from(a.1 < b.1), other + usize::from(a.1 >= b.1));
            }
        }
        rows.push(start..start + row.len());
    }
    let (labels, count) = partition.labels();
    let mut clusters: Vec<Vec<Point>> = (0..count).map(|_| Vec::with_capacity(8)).collect();
    runs.iter().zip(labels).for_each(|(run, label)| run.iter().for_each(|&cell| clusters[label].push(cell)));
    clusters
}
