//! Small objects as sorted lists of cells, which suits taking them apart better than a tree does.

mod orbit;
mod partition;
mod track;
mod two_state_rule;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub use crate::cells::Point;
use crate::cells::{Cells, Rect, Transform};
use orbit::step;
pub use orbit::{Orbit, for_each_neighbourhood};
pub use partition::{Partition, clusters};
pub use track::{Flight, Track};
pub use two_state_rule::TwoStateRule;

/// The greatest distance at which two cells share a neighbour.
pub const REACH: i32 = 2;
/// The most cells that [`list`] lists.
const MOST_CELLS: u64 = 1 << 19;
/// The distance from the origin at which cells are too far away to list.
const LONGEST_SIDE: u32 = 1 << 28;

/// The box round some points, as its top-left and bottom-right cell.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: Point,
    pub last: Point,
}

impl Extent {
    /// Returns the box round `cells`, which must not be empty.
    pub fn of(cells: &[Point]) -> Self {
        cells.iter().fold(Self { first: cells[0], last: cells[0] }, |Self { first, last }, cell| Self {
            first: Point { x: first.x.min(cell.x), y: first.y.min(cell.y) },
            last: Point { x: last.x.max(cell.x), y: last.y.max(cell.y) },
        })
    }

    /// Returns the box of a width and a height whose top-left cell is at the origin.
    pub fn of_size(size: Point) -> Self {
        Self { first: Point::ORIGIN, last: size - Point { x: 1, y: 1 } }
    }

    pub fn size(self) -> Point {
        self.last - self.first + Point { x: 1, y: 1 }
    }

    /// Returns the box as an area of the plane, if its cells are measured from `origin`.
    pub fn area_from(self, (x, y): &(BigInt, BigInt)) -> Rect {
        Rect::new(x + self.first.x, y + self.first.y, self.size().x as u32, self.size().y as u32)
    }

    pub const fn grown(self, by: i32) -> Self {
        let Self { first, last } = self;
        Self {
            first: Point { x: first.x - by, y: first.y - by },
            last: Point { x: last.x + by, y: last.y + by },
        }
    }

    /// Returns the middle cell, or the one to the right of the middle and below it.
    pub fn middle(self) -> Point {
        self.first + Point { x: self.size().x / 2, y: self.size().y / 2 }
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }

    /// Lists the box's cells in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Point { x, y }))
    }

    /// Turns a cell about the middle of the box, which must be square if the transform swaps the axes.
    pub fn image(self, cell: Point, transform: Transform) -> Point {
        let twice_middle = self.first + self.last;
        let twice = transform.apply(cell + cell - twice_middle) + twice_middle;
        Point { x: twice.x / 2, y: twice.y / 2 }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { first: self.first + by, last: self.last + by }
    }

    /// Returns the distance between the nearest cells of two boxes, which is 0 or less if they overlap.
    pub fn gap(self, other: Self) -> i32 {
        let (ahead, behind) = (other.first - self.last, self.first - other.last);
        ahead.x.max(ahead.y).max(behind.x).max(behind.y)
    }
}

/// Merges several lists of cells into one sorted list.
pub fn joined(lists: &[Vec<Point>]) -> Vec<Point> {
    let mut cells = lists.concat();
    cells.sort_unstable();
    cells
}

/// Moves cells so that the corner of their box is at the origin. The list must not be empty.
pub fn at_origin(cells: &[Point]) -> Vec<Point> {
    let corner = Extent::of(cells).first;
    cells.iter().map(|&cell| cell - corner).collect()
}

/// Lists [`Cells`] as points measured from `origin`, unless they are too many or too far away.
pub fn list(cells: &Cells, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    list_up_to(MOST_CELLS, cells, origin)
}

pub fn list_up_to(most_cells: u64, cells: &Cells, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    let Some(bounds) = cells.bounds() else { return Some(Vec::new()) };
    let near = |offset: BigInt| offset.to_i32().filter(|offset| offset.unsigned_abs() < LONGEST_SIDE);
    near(bounds.right() - &origin.0).and(near(bounds.bottom() - &origin.1))?;
    let corner = Point { x: near(bounds.x - &origin.0)?, y: near(bounds.y - &origin.1)? };
    let listed =
        (cells.root().population() <= most_cells).then(|| cells.coordinates_from_corner().ok()).flatten()?;
    Some(listed.into_iter().map(|(x, y)| corner + Point { x: x as i32, y: y as i32 }).collect())
}

/// Makes [`Cells`] from points that are measured from (x, y), which undoes [`list`].
pub fn to_cells(cells: &[Point], (x, y): &(BigInt, BigInt)) -> Cells {
    Cells::from_coordinates(cells.iter().map(|cell| (cell.x.into(), cell.y.into()))).translated(x, y)
}
