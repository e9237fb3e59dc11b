//! Sorting things into groups.

use super::Point;

/// Sets that can be merged: union-find.
#[derive(Clone)]
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// The item that stands for its set.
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

    /// Each item's set, numbered from 0 in order of appearance, and the number of sets.
    pub fn labels(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        // An item's parent is never after it, so that is already labelled.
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
    let mut partition = Partition::new(cells.len());
    // For this row and each of those above within reach, the first cell not yet left behind.
    let mut firsts = vec![0; gap as usize + 1];
    for (index, &cell) in cells.iter().enumerate() {
        for (up, first) in (0..).zip(&mut firsts) {
            let (from, to) =
                (Point { x: cell.x - gap, y: cell.y - up }, Point { x: cell.x + gap, y: cell.y - up });
            while cells[*first] < from {
                *first += 1;
            }
            (*first..index)
                .take_while(|&other| cells[other] <= to)
                .for_each(|other| partition.join(index, other));
        }
    }
    let (labels, count) = partition.labels();
    let mut clusters: Vec<Vec<Point>> = (0..count).map(|_| Vec::with_capacity(8)).collect();
    cells.iter().zip(labels).for_each(|(&cell, label)| clusters[label].push(cell));
    clusters
}
