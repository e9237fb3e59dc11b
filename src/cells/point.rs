//! A place near the origin, in machine words.

use std::ops::{Add, Sub};

/// A cell's place, or the offset between two. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl std::hash::Hash for Point {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.y as u32) << 32 | u64::from(self.x as u32));
    }
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };

    /// The nine places of the 3x3 square around this one, in reading order.
    pub fn square(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |i| self + Self { x: i % 3 - 1, y: i / 3 - 1 })
    }

    /// The number of king's moves from the origin.
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
