//! Small objects as sorted lists of cells, which suits taking them apart better than a tree does.

mod orbit;
mod partition;
mod track;
mod two_state_rule;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::cells::Cells;
pub use crate::cells::Point;
use orbit::step;
pub use orbit::{Orbit, for_each_neighbourhood};
pub use partition::{Partition, clusters};
pub use track::Track;
pub use two_state_rule::TwoStateRule;

/// Cells further apart than this share no neighbour.
pub const REACH: i32 = 2;
/// A larger pattern is not listed.
const MOST_CELLS: u64 = 1 << 19;
const LONGEST_SIDE: u32 = 1 << 28;

/// The first and last column and row of some cells.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: Point,
    pub last: Point,
}

impl Extent {
    /// `cells` must not be empty.
    pub fn of(cells: &[Point]) -> Self {
        cells.iter().fold(Self { first: cells[0], last: cells[0] }, |Self { first, last }, cell| Self {
            first: Point { x: first.x.min(cell.x), y: first.y.min(cell.y) },
            last: Point { x: last.x.max(cell.x), y: last.y.max(cell.y) },
        })
    }

    pub fn moved(self, by: Point) -> Self {
        Self { first: self.first + by, last: self.last + by }
    }

    /// The distance between the nearest cells of the two; 0 or less if they overlap.
    pub fn gap(self, other: Self) -> i32 {
        let (ahead, behind) = (other.first - self.last, self.first - other.last);
        ahead.x.max(ahead.y).max(behind.x).max(behind.y)
    }
}

/// The cells of several lists, sorted as one.
pub fn joined(lists: &[Vec<Point>]) -> Vec<Point> {
    let mut cells = lists.concat();
    cells.sort_unstable();
    cells
}

/// The same cells with the corner of their box at the origin. They must not be empty.
pub fn at_origin(cells: &[Point]) -> Vec<Point> {
    let corner = Extent::of(cells).first;
    cells.iter().map(|&cell| cell - corner).collect()
}

/// A pattern's cells, measured from `origin`, unless they are too many or too far away.
pub fn list(cells: &Cells, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    list_up_to(MOST_CELLS, cells, origin)
}

pub fn list_up_to(most_cells: u64, cells: &Cells, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    let Some(bounds) = cells.bounds() else { return Some(Vec::new()) };
    let near = |offset: BigInt| offset.to_i32().filter(|offset| offset.unsigned_abs() < LONGEST_SIDE);
    near(bounds.right() - &origin.0).and(near(bounds.bottom() - &origin.1))?;
    let corner = Point { x: near(bounds.x - &origin.0)?, y: near(bounds.y - &origin.1)? };
    let listed =
        (cells.root().population() <= most_cells).then(|| cells.cells_from_corner().ok()).flatten()?;
    Some(listed.into_iter().map(|(x, y)| corner + Point { x: x as i32, y: y as i32 }).collect())
}

/// The other way round from [`list`].
pub fn gather(cells: &[Point], (x, y): &(BigInt, BigInt)) -> Cells {
    Cells::from_cells(cells.iter().map(|cell| (cell.x.into(), cell.y.into()))).translated(x, y)
}
