//! Rectangles of cells, of any size.

use num_bigint::{BigInt, BigUint};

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

    /// Where Golly puts a board of this size.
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

    /// This rectangle with a margin all round.
    pub fn grown(&self, margin: &BigUint) -> Self {
        let (shift, growth) = (BigInt::from(margin.clone()), margin * 2u8);
        Self::new(&self.x - &shift, &self.y - &shift, &self.width + &growth, &self.height + &growth)
    }

    /// A rectangle of another size with the same middle.
    #[cfg(has_front)]
    pub fn resized(&self, width: BigUint, height: BigUint) -> Self {
        let (new, old) =
            (Self::centred(width, height), Self::centred(self.width.clone(), self.height.clone()));
        Self { x: new.x + &self.x - old.x, y: new.y + &self.y - old.y, ..new }
    }

    #[cfg(has_front)]
    fn between(left: BigInt, top: BigInt, right: BigInt, bottom: BigInt) -> Option<Self> {
        let (width, height) = ((right - &left).to_biguint()?, (bottom - &top).to_biguint()?);
        (width.bits() > 0 && height.bits() > 0).then(|| Self::new(left, top, width, height))
    }

    /// The smallest rectangle round both. Neither may be empty.
    #[cfg(has_front)]
    pub fn hull(&self, other: &Self) -> Self {
        let (left, top) = ((&self.x).min(&other.x).clone(), (&self.y).min(&other.y).clone());
        Self::between(left, top, self.right().max(other.right()), self.bottom().max(other.bottom()))
            .expect("neither is empty")
    }

    #[cfg(has_front)]
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let (left, top) = ((&self.x).max(&other.x).clone(), (&self.y).max(&other.y).clone());
        Self::between(left, top, self.right().min(other.right()), self.bottom().min(other.bottom()))
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }
}
