//! Rotations and reflections about the origin.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::base::text::name_key;
use crate::{Error, Result};

const NAMES: [&str; 8] =
    ["identity", "rot90", "rot180", "rot270", "flipx", "flipy", "transpose", "antitranspose"];

/// One of the eight ways to turn a pattern round or over. It prints and parses as its name in lower case.
///
/// ```
/// use gol::Transform;
///
/// assert_eq!(Transform::Rot90.then(Transform::FlipX), Transform::Transpose);
/// assert_eq!(Transform::Rot90.inverse().to_string(), "rot270");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Where a step to the right goes.
    right: Point,
    /// Where a step down goes.
    down: Point,
}

#[allow(non_upper_case_globals, reason = "these are used as an enum's variants are")]
impl Transform {
    /// No change.
    pub const Identity: Self = Self::new([1, 0], [0, 1]);
    /// A quarter turn clockwise: (x, y) goes to (-y, x).
    pub const Rot90: Self = Self::new([0, 1], [-1, 0]);
    /// A half turn: (x, y) goes to (-x, -y).
    pub const Rot180: Self = Self::new([-1, 0], [0, -1]);
    /// A quarter turn anticlockwise: (x, y) goes to (y, -x).
    pub const Rot270: Self = Self::new([0, -1], [1, 0]);
    /// Left for right: (x, y) goes to (-x, y).
    pub const FlipX: Self = Self::new([-1, 0], [0, 1]);
    /// Top for bottom: (x, y) goes to (x, -y).
    pub const FlipY: Self = Self::new([1, 0], [0, -1]);
    /// Rows for columns: (x, y) goes to (y, x).
    pub const Transpose: Self = Self::new([0, 1], [1, 0]);
    /// A mirror on the other diagonal: (x, y) goes to (-y, -x).
    pub const Antitranspose: Self = Self::new([0, -1], [-1, 0]);
    /// A sixth of a turn of the hexagonal grid, which is drawn skewed. It applies only to points, and the public API
    /// never returns it.
    pub(crate) const Rot60: Self = Self::new([1, 1], [-1, 0]);

    /// The eight transforms, in the order above.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rot90,
        Self::Rot180,
        Self::Rot270,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::Antitranspose,
    ];

    const fn new(right: [i32; 2], down: [i32; 2]) -> Self {
        Self { right: Point { x: right[0], y: right[1] }, down: Point { x: down[0], y: down[1] } }
    }

    /// Returns the transform that applies this one and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self { right: next.apply(self.right), down: next.apply(self.down) }
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let (Self { right, down }, sign) = (self, if self.is_mirror() { -1 } else { 1 });
        Self::new([sign * down.y, -sign * right.y], [-sign * down.x, sign * right.x])
    }

    pub(crate) fn apply(self, Point { x, y }: Point) -> Point {
        Point { x: x * self.right.x + y * self.down.x, y: x * self.right.y + y * self.down.y }
    }

    /// Transforms some points, and sorts them into reading order.
    pub(crate) fn apply_to_all(self, points: &[Point]) -> Vec<Point> {
        let mut turned: Vec<Point> = points.iter().map(|&point| self.apply(point)).collect();
        turned.sort_unstable();
        turned
    }

    pub(crate) fn is_mirror(self) -> bool {
        self.right.x * self.down.y < self.right.y * self.down.x
    }

    /// Whether the transform swaps x and y. Each of [`Self::ALL`] is three steps, any of which it may skip: swapping
    /// the axes, mirroring x, and mirroring y.
    pub(crate) fn swaps_axes(self) -> bool {
        self.right.x == 0
    }

    pub(crate) fn mirrors_x(self) -> bool {
        self.right.x + self.down.x < 0
    }

    pub(crate) fn mirrors_y(self) -> bool {
        self.right.y + self.down.y < 0
    }

    /// For a square that is turned about its middle, gives the place from which each place gets its cell.
    pub(crate) fn sources(self, side: usize) -> impl Fn(usize, usize) -> (usize, usize) {
        let (swaps_axes, mirrors_x, mirrors_y) = (self.swaps_axes(), self.mirrors_x(), self.mirrors_y());
        move |x, y| {
            let (x, y) = (if mirrors_x { side - 1 - x } else { x }, if mirrors_y { side - 1 - y } else { y });
            if swaps_axes { (y, x) } else { (x, y) }
        }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::Identity
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL.iter().position(|known| known == self).map_or("hexagonal", |place| NAMES[place]))
    }
}

impl fmt::Debug for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transform({self})")
    }
}

impl FromStr for Transform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A minus would change the meaning, where the underscore of `flip_x` does not.
        let wanted = if text.contains("t-") { String::new() } else { name_key(text) };
        NAMES.iter().position(|name| *name == wanted).map(|place| Self::ALL[place]).ok_or_else(|| {
            let (given, names) = (Error::excerpt(text), NAMES.join(", "));
            Error::invalid(format!("`{given}` is not a way to turn a pattern: choose {names}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transforms_compose_and_invert() {
        let point = Point { x: 3, y: -7 };
        let all = || Transform::ALL.into_iter().chain([Transform::Rot60]);
        for first in all() {
            assert_eq!(first.inverse().apply(first.apply(point)), point);
            for second in all() {
                assert_eq!(first.then(second).apply(point), second.apply(first.apply(point)));
            }
        }
    }
}
