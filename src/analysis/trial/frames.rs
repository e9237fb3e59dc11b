//! Looking cells up in a reaction's frames, and stepping a piece's changes from one frame to the next.

use super::{OrientedPiece, Reaction};
use crate::analysis::census::CensusEffort;
use crate::shape::{self, Extent, Point, REACH};

/// The effort that is spent on finding the ships in a frame.
const EFFORT: CensusEffort = CensusEffort { longest_period: 12, widest_gap: 0, most_work: 1 << 16 };

impl Reaction {
    /// Lists the cells of a frame within a margin of an area.
    pub(super) fn near(&mut self, frame: usize, area: Extent, margin: i32) -> Vec<Point> {
        let (cells, columns) = (&self.frames[frame], area.first.x - margin..=area.last.x + margin);
        let row = |y: i32| cells.partition_point(|cell| cell.y < y);
        let rows = &cells[row(area.first.y - margin)..row(area.last.y + margin + 1)];
        self.work += 1 + rows.len() as u64 / 32;
        rows.iter().filter(|cell| columns.contains(&cell.x)).copied().collect()
    }

    /// Finds the first frame in which something may be near the piece.
    pub(super) fn first_near(&mut self, piece: &OrientedPiece, at: Point) -> Option<usize> {
        if piece.orbit.shift != Point::ORIGIN {
            return Some(0);
        }
        self.work += 1 + piece.surroundings.len() as u64 / 24;
        piece.surroundings.iter().filter_map(|&cell| self.first_alive.get(&(cell + at)).copied()).min()
    }

    /// Returns this frame, or the one beside it if this is an odd generation of a background that flashes.
    pub(super) fn even_frame(&self, frame: usize) -> usize {
        frame.abs_diff(self.rule.is_odd_after(frame as i64).into()).min(self.frames.len() - 1)
    }

    /// Lists the cells of the ships that reach within a margin of an area, in an [even frame](Self::even_frame).
    pub(super) fn ships_near(&mut self, frame: usize, area: Extent, margin: i32) -> Vec<Point> {
        let ships = self.ships.entry(frame).or_insert_with(|| {
            let ash = self.census.repeating_groups(&self.frames[frame], EFFORT);
            self.work += self.census.work as u64;
            ash.ships().map(|ship| ship.behaviour.orbit.placed(0, ship.at)).collect()
        });
        self.work += 1 + ships.len() as u64 / 16;
        let near = ships.iter().filter(|ship| Extent::of(ship).gap(area) <= margin);
        shape::joined(&Vec::from_iter(near.cloned()))
    }

    /// Works out the changed cells of a frame from those of the one before. Returns `None` if there were none.
    ///
    /// `untouched` has the piece's cells in this frame, for as long as nothing has touched it.
    pub(super) fn step(
        &mut self,
        frame: usize,
        changed: &[Point],
        untouched: Option<&[Point]>,
    ) -> Option<Vec<Point>> {
        let area = (!changed.is_empty()).then(|| Extent::of(changed))?;
        let around = self.near(frame - 1, area, REACH);
        if let Some(piece) = untouched.filter(|_| around.is_empty()) {
            return Some(piece.to_vec());
        }
        let now = exclusive_or(around, changed);
        self.work += now.len() as u64;
        let mut next = self.rule.step(&now, frame as i64 - 1);
        next.retain(|&cell| area.gap(Extent::of(&[cell])) <= 1);
        Some(exclusive_or(next, &self.near(frame, area, 1)))
    }
}

/// The cells that are in one of two sorted lists and not in both.
fn exclusive_or(mut cells: Vec<Point>, others: &[Point]) -> Vec<Point> {
    cells.extend_from_slice(others);
    cells.sort();
    cells.chunk_by(Point::eq).filter(|same| same.len() == 1).map(|same| same[0]).collect()
}
