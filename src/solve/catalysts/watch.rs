//! Following the catalysts of one run from generation to generation, until one is lost or all have recovered.

use super::MOST_CATALYSTS;
use super::shapes::{CatalystShape, CatalystShapes, Spot};
use crate::kernel::Window;
use crate::shape::Point;

/// A run is given up this many generations after the last in which a catalyst may be touched.
pub const LONGEST_AFTERMATH: u32 = 400;

/// A catalyst that has been placed, and how it has fared.
#[derive(Clone, Copy, Default)]
pub struct WatchedCatalyst {
    pub spot: Spot,
    /// The last generation in which the reaction was as it would be without this catalyst.
    pub touched_at: u32,
    /// The last generation in which it was whole: all its cells were alive, and none beside them.
    pub whole_at: u32,
}

/// The catalysts of a run, in the order in which they were touched.
#[derive(Clone, Copy, Default)]
pub struct CatalystWatch {
    catalysts: [WatchedCatalyst; MOST_CATALYSTS],
    count: usize,
    pub generation: u32,
    /// The generation from which all have been whole, and none has been added.
    pub whole_from: u32,
}

impl CatalystShape {
    #[inline(always)]
    pub fn is_whole(&self, cells: &Window, Point { x, y }: Point) -> bool {
        (y..).zip(&self.rows).fold(0, |wrong, (y, row)| wrong | (cells.row(y) >> x ^ row.alive) & row.zone)
            == 0
    }

    #[inline(always)]
    pub fn has_room(&self, cells: &Window, Point { x, y }: Point) -> bool {
        (y..).zip(&self.rows).fold(0, |taken, (y, row)| taken | cells.row(y) >> x & row.zone) == 0
    }

    #[inline(always)]
    fn cells_lost(&self, cells: &Window, Point { x, y }: Point) -> u32 {
        (y..).zip(&self.rows).map(|(y, row)| (!(cells.row(y) >> x) & row.alive).count_ones()).sum()
    }

    #[inline(always)]
    pub fn draw(&self, cells: &mut Window, Point { x, y }: Point) {
        (y..).zip(&self.rows).for_each(|(y, row)| cells.add_to_row(y, row.alive << x));
    }
}

impl CatalystWatch {
    #[inline(always)]
    pub fn catalysts(&self) -> &[WatchedCatalyst] {
        &self.catalysts[..self.count]
    }

    /// Begins to follow a catalyst that is touched in this generation.
    #[inline(always)]
    pub fn add(&mut self, spot: Spot) {
        self.catalysts[self.count] =
            WatchedCatalyst { spot, touched_at: self.generation, whole_at: self.generation };
        (self.count, self.whole_from) = (self.count + 1, self.generation + 1);
    }

    /// Looks at the next generation, and returns the catalyst that is lost by then, if any is.
    #[inline(always)]
    pub fn look(&mut self, cells: &Window, shapes: &CatalystShapes) -> Option<WatchedCatalyst> {
        self.generation += 1;
        for catalyst in &mut self.catalysts[..self.count] {
            let (shape, corner) = (&shapes.all[catalyst.spot.shape], catalyst.spot.corner);
            if shape.is_whole(cells, corner) {
                catalyst.whole_at = self.generation;
                continue;
            }
            self.whole_from = self.generation + 1;
            let is_wrecked = shape.most_lost.is_some_and(|most| shape.cells_lost(cells, corner) > most);
            if is_wrecked || self.generation - catalyst.whole_at > shape.recovery {
                return Some(*catalyst);
            }
        }
        None
    }

    /// Whether all the catalysts have been whole for so many generations, up to this one.
    #[inline(always)]
    pub fn has_held_for(&self, generations: u32) -> bool {
        self.generation + 1 >= self.whole_from + generations
    }
}
