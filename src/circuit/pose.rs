//! Where, which way round and when something is.

use crate::cells::{Point, Transform};

/// A place or a distance as x and y. It is wider than a [`Point`], since a loop may be as long as its period.
pub type Offset = [i64; 2];

/// A turn about the origin, then a move, and a delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    pub turn: Transform,
    pub at: Offset,
    pub time: i64,
}

impl Pose {
    pub fn moving(by: Point) -> Self {
        Self { at: [by.x.into(), by.y.into()], ..Self::default() }
    }

    pub fn delaying(time: i64) -> Self {
        Self { time, ..Self::default() }
    }

    /// Turns a distance, which a move does not change.
    pub fn turned(self, [x, y]: Offset) -> Offset {
        let [x, y] = if self.turn.swaps_axes() { [y, x] } else { [x, y] };
        [if self.turn.mirrors_x() { -x } else { x }, if self.turn.mirrors_y() { -y } else { y }]
    }

    pub fn apply(self, place: Offset) -> Offset {
        let [x, y] = self.turned(place);
        [x + self.at[0], y + self.at[1]]
    }

    pub fn place(self, cell: Point) -> Offset {
        self.apply([cell.x.into(), cell.y.into()])
    }

    /// Places a cell by a pose that keeps it within the range of a point.
    pub fn place_nearby(self, cell: Point) -> Point {
        let [x, y] = self.place(cell).map(|along| along as i32);
        Point { x, y }
    }

    /// Returns the pose that applies this one and then `outer`.
    pub fn then(self, outer: Self) -> Self {
        Self { turn: self.turn.then(outer.turn), at: outer.apply(self.at), time: self.time + outer.time }
    }

    pub fn inverse(self) -> Self {
        let back = Self { turn: self.turn.inverse(), at: [0, 0], time: -self.time };
        Self { at: back.turned(self.at.map(|along| -along)), ..back }
    }
}

/// Sorts places that lie near the origin into a list of points.
pub fn points(places: impl IntoIterator<Item = Offset>) -> Vec<Point> {
    let mut points = Vec::from_iter(places.into_iter().map(|[x, y]| Point { x: x as i32, y: y as i32 }));
    points.sort_unstable();
    points
}
