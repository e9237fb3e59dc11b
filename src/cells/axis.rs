//! The two axes of the plane.

/// One of the two directions of the plane: x runs to the right, and y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    /// Turns x and y into the coordinates along and across this axis, and back again.
    pub fn along_and_across<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self == Self::X { [x, y] } else { [y, x] }
    }

    /// Whether a node's quarter lies in the right half (for x) or the bottom half (for y).
    pub(super) fn is_far(self, quarter: usize) -> bool {
        quarter >> self as usize & 1 == 1
    }
}
