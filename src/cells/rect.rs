//! Rectangles of cells, of any size.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::base::numbers::times_in_box;

/// A rectangle of cells, given by its top-left cell and its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: BigInt,
    pub y: BigInt,
    pub width: BigUint,
    pub height: BigUint,
}

impl Rect {
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigUint>,
        height: impl Into<BigUint>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// Returns the rectangle in which Golly puts a board of this size.
    pub fn centred(width: impl Into<BigUint>, height: impl Into<BigUint>) -> Self {
        let (width, height): (BigUint, BigUint) = (width.into(), height.into());
        Self { x: -BigInt::from(&width >> 1u8), y: -BigInt::from(&height >> 1u8), width, height }
    }

    /// The first column past the right edge.
    pub fn right(&self) -> BigInt {
        &self.x + BigInt::from(self.width.clone())
    }

    /// The first row past the bottom edge.
    pub fn bottom(&self) -> BigInt {
        &self.y + BigInt::from(self.height.clone())
    }

    /// Returns the middle cell, or the cell just right of and below the middle.
    pub fn centre(&self) -> (BigInt, BigInt) {
        (&self.x + BigInt::from(&self.width / 2u8), &self.y + BigInt::from(&self.height / 2u8))
    }

    /// Adds a margin all round.
    pub fn grown(&self, margin: &BigUint) -> Self {
        let (shift, growth) = (BigInt::from(margin.clone()), margin * 2u8);
        Self::new(&self.x - &shift, &self.y - &shift, &self.width + &growth, &self.height + &growth)
    }

    /// Returns a rectangle of another size with the same middle.
    pub fn resized(&self, width: BigUint, height: BigUint) -> Self {
        let (new, old) =
            (Self::centred(width, height), Self::centred(self.width.clone(), self.height.clone()));
        Self { x: new.x + &self.x - old.x, y: new.y + &self.y - old.y, ..new }
    }

    fn between(left: BigInt, top: BigInt, right: BigInt, bottom: BigInt) -> Option<Self> {
        let (width, height) = ((right - &left).to_biguint()?, (bottom - &top).to_biguint()?);
        (width.bits() > 0 && height.bits() > 0).then(|| Self::new(left, top, width, height))
    }

    /// Returns the smallest rectangle round this one and `other`. Neither may be empty.
    pub fn hull(&self, other: &Self) -> Self {
        let (left, top) = ((&self.x).min(&other.x).clone(), (&self.y).min(&other.y).clone());
        Self::between(left, top, self.right().max(other.right()), self.bottom().max(other.bottom()))
            .expect("neither is empty")
    }

    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let (left, top) = ((&self.x).max(&other.x).clone(), (&self.y).max(&other.y).clone());
        Self::between(left, top, self.right().min(other.right()), self.bottom().min(other.bottom()))
    }

    pub fn moved(&self, [dx, dy]: [i64; 2]) -> Self {
        Self { x: &self.x + dx, y: &self.y + dy, ..self.clone() }
    }

    /// Cuts the rectangle in two across its longer side.
    pub fn halves(&self) -> [Self; 2] {
        let (mut first, mut second) = (self.clone(), self.clone());
        if self.width >= self.height {
            first.width >>= 1u8;
            (second.x, second.width) = (first.right(), &self.width - &first.width);
        } else {
            first.height >>= 1u8;
            (second.y, second.height) = (first.bottom(), &self.height - &first.height);
        }
        [first, second]
    }

    /// Returns the number of steps after which this rectangle, gliding evenly, first overlaps `other`, or infinity if
    /// it never does. Rounding errs on the early side.
    pub fn steps_until_overlap(&self, other: &Self, step: [i64; 2]) -> f64 {
        let float = |at: BigInt| at.to_f64().unwrap_or(0.0).clamp(-1e300, 1e300);
        let low = [&other.x - self.right() + 1u8, &other.y - self.bottom() + 1u8].map(float);
        let high = [other.right() - &self.x - 1u8, other.bottom() - &self.y - 1u8].map(float);
        let (low, high) = (low.map(|at| at - at.abs() * 1e-14), high.map(|at| at + at.abs() * 1e-14));
        times_in_box(low, high, step.map(|cells| cells as f64)).map_or(f64::INFINITY, |times| *times.start())
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }
}
