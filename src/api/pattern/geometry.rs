//! Moving, turning and cropping a pattern.

use num_bigint::{BigInt, BigUint};

use super::{Cells, Pattern};
use crate::base::limits::TREE_DEPTH;
use crate::cells::{Rect, Transform};
use crate::moment::Moment;
use crate::topology::Topology;
use crate::{Error, Result};

/// A rectangle of cells, such as the smallest that holds every live one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Bounds {
    /// Makes the rectangle of this size whose top-left cell is at (x, y).
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigUint>,
        height: impl Into<BigUint>,
    ) -> Self {
        Self::of(Rect::new(x, y, width, height))
    }

    pub(crate) fn of(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn rect(&self) -> Rect {
        let Self { x, y, width, height } = self.clone();
        Rect { x, y, width, height }
    }
}

impl Transform {
    /// Turns cells about the middle of the grid that they end up on, which along an endless axis is cell 0.
    pub(super) fn apply_on(self, cells: &Cells, grid: Topology) -> Cells {
        let back =
            |mirrors: bool, side: Option<u32>| i64::from(mirrors && side.is_none_or(|side| side % 2 == 1));
        cells
            .transformed(self)
            .shifted([back(self.mirrors_x(), grid.width()), back(self.mirrors_y(), grid.height())])
    }
}

impl Pattern {
    /// Returns the pattern moved right by `dx` and down by `dy`. What leaves a torus comes back in on the other side.
    ///
    /// # Errors
    /// Fails if cells would leave a board that is not a torus, or come to lie 2^1023 cells from (0, 0).
    pub fn shift(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Result<Self> {
        let (grid, cells) = (self.moment().topology, self.all_cells());
        let by = [dx.into(), dy.into()];
        let cells = grid.moved(cells, &by);
        let (x, y) = cells.origin();
        if x.bits().max(y.bits()) >= TREE_DEPTH.into() {
            return Err(Error::limit(format!(
                "a pattern must lie within 2^{} cells of (0, 0)",
                TREE_DEPTH - 1
            )));
        }
        grid.check_fit(&cells)?;
        let mut moved = self.with_cells(cells);
        crate::format::script::shift(&mut moved.document.comments, &by[0], &by[1]);
        Ok(moved)
    }

    /// Returns the pattern moved so that the top-left corner of its [`bounds`](Self::bounds) is at (x, y).
    ///
    /// # Errors
    /// Fails as [`shift`](Self::shift) does.
    pub fn move_to(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Result<Self> {
        let corner = self.moment().live_cells().bounds().or_else(|| self.all_cells().bounds());
        corner.map_or_else(|| self.shift(0, 0), |corner| self.shift(x.into() - corner.x, y.into() - corner.y))
    }

    /// Returns the pattern turned or mirrored about cell (0, 0), so that parts which are turned alike still fit
    /// together. A board turns with its cells.
    ///
    /// Only the places of cells change, never their states. In a rule that tells directions apart, such as a hexagonal
    /// one, the result has a [warning](Self::warnings).
    ///
    /// # Errors
    /// Fails if there is no such board as the turned one, as with some turns of a sphere or a shifted Klein bottle.
    pub fn transform(&self, transform: Transform) -> Result<Self> {
        let (old, rule) = (self.moment().topology, &self.moment().rule);
        let topology = old.turned(transform).ok_or_else(|| {
            Error::unsupported(format!(
                "{transform} would join the edges of the board {old} in a way that no grid does"
            ))
        })?;
        let cells = transform.apply_on(self.all_cells(), topology);
        let mut turned = self.rearranged(Moment { cells, topology, ..self.moment().clone() });
        if !rule.is_symmetric_under(transform) {
            turned.warnings.push(format!(
                "{rule} tells directions apart, so after {transform} the pattern may behave differently"
            ));
        }
        Ok(turned)
    }

    /// Returns only the cells inside a rectangle, which stay where they are.
    #[must_use]
    pub fn crop(&self, area: &Bounds) -> Self {
        self.with_cells(self.all_cells().cropped(&area.rect()))
    }
}
