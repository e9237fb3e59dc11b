//! Cells that are moved and turned as one.

use num_bigint::BigInt;

use super::camera::Cell;
use crate::pattern::{Pattern, Rect, Transformation};

/// Some cells, and the rectangle that was drawn round them.
#[derive(Clone)]
pub struct Piece {
    pub cells: Pattern,
    pub outline: Rect,
}

impl Piece {
    /// All the live cells, unless there are none.
    pub fn around(cells: Pattern) -> Option<Self> {
        Some(Self { outline: cells.bounds()?, cells })
    }

    pub fn shift(&mut self, dx: &BigInt, dy: &BigInt) {
        self.cells = self.cells.translated(dx, dy);
        self.outline.x += dx;
        self.outline.y += dy;
    }

    pub fn centre_on(&mut self, (x, y): &Cell) {
        let (centre_x, centre_y) = self.centre();
        self.shift(&(x - centre_x), &(y - centre_y));
    }

    pub fn centre(&self) -> Cell {
        let Rect { x, y, width, height } = &self.outline;
        (x + BigInt::from(width / 2u8), y + BigInt::from(height / 2u8))
    }

    /// Turns it about its centre cell, so that four turns bring it back.
    pub fn transform(&mut self, transformation: Transformation) {
        let (centre, Rect { x, y, width, height }) = (self.centre(), self.outline.clone());
        self.cells = self.cells.translated(&-x, &-y).transformed(transformation);
        let (width, height) = if transformation.swaps_axes { (height, width) } else { (width, height) };
        let start =
            |length: &_, mirrored| if mirrored { -BigInt::from(Clone::clone(length)) } else { BigInt::ZERO };
        self.outline = Rect {
            x: start(&width, transformation.mirrors_x),
            y: start(&height, transformation.mirrors_y),
            width,
            height,
        };
        self.centre_on(&centre);
    }
}
