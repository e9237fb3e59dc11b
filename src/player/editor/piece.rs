//! Cells that are moved and turned as one.

use num_bigint::{BigInt, BigUint};

use crate::analysis::job::complete;
use crate::analysis::rewind::rewind;
use crate::base::text::grouped;
use crate::cells::{Cells, Rect, Transform};
use crate::moment::Moment;
use crate::player::camera::CellPosition;
use crate::topology::Topology;
use crate::universe::{Settings, Universe};
use crate::work::control::Control;
use crate::{Error, Result};

/// A piece steps back at once, so it must be small and must repeat within this many generations.
const MOST_REWOUND_CELLS: u64 = 10_000;
const REWIND_BUDGET: u64 = 10_000;

/// Some cells, and the rectangle that was drawn round them.
#[derive(Clone)]
pub struct BoardPiece {
    pub cells: Cells,
    pub outline: Rect,
}

impl BoardPiece {
    /// Makes a piece of all the cells, or returns `None` if there are none.
    pub fn around(cells: Cells) -> Option<Self> {
        Some(Self { outline: cells.bounds()?, cells })
    }

    pub fn shift(&mut self, dx: &BigInt, dy: &BigInt) {
        self.cells = self.cells.translated(dx, dy);
        self.outline.x += dx;
        self.outline.y += dy;
    }

    pub fn centre_on(&mut self, (x, y): &CellPosition) {
        let (centre_x, centre_y) = self.centre();
        self.shift(&(x - centre_x), &(y - centre_y));
    }

    pub fn centre(&self) -> CellPosition {
        self.outline.centre()
    }

    /// Brings the piece's centre onto a torus, so that the rest of it is near enough to wrap.
    pub fn wrap_onto(&mut self, grid: Topology) {
        let (x, y) = self.centre();
        let (dx, dy) = grid.wrapping_shift(&x, &y);
        self.shift(&dx, &dy);
    }

    /// Moves the piece as little as brings it within `room`, or to the middle of a room that is too small.
    pub fn move_within(&mut self, room: &Rect) {
        let along = |start_gap: BigInt, end_gap: BigInt| match &start_gap + &end_gap < BigInt::ZERO {
            true => (end_gap - start_gap) / 2,
            false => end_gap.min(BigInt::ZERO) - start_gap.min(BigInt::ZERO),
        };
        let dx = along(&self.outline.x - &room.x, room.right() - self.outline.right());
        let dy = along(&self.outline.y - &room.y, room.bottom() - self.outline.bottom());
        self.shift(&dx, &dy);
    }

    /// Whether there is a place on the grid for all the piece's cells.
    pub fn fits(&self, grid: Topology) -> bool {
        grid.has_room_for(&self.cells)
    }

    /// Returns the piece turned or flipped. Fails if the grid is too narrow for it that way round.
    pub fn turned(&self, transform: Transform, grid: Topology) -> Result<Self> {
        let mut turned = self.clone();
        turned.transform(transform);
        turned.if_it_fits(grid, "turned, it would not fit the board")
    }

    /// Returns what the piece becomes by itself in one generation of this board's rule.
    pub fn stepped(&self, board: &Moment, settings: Settings) -> Result<Self> {
        let alone = Moment { cells: self.cells.clone(), topology: Topology::PLANE, ..board.clone() };
        let next =
            Universe::cells_at(&alone, &(&alone.generation + 1u8), Settings { engine: None, ..settings })?;
        let next =
            Self::around(next).ok_or_else(|| Error::invalid("the piece has no next phase: it dies"))?;
        next.if_it_fits(board.topology, "its next phase would not fit the board")
    }

    /// Returns what the piece was by itself one generation ago, if it is an oscillator or a spaceship.
    pub fn stepped_back(&self, board: &Moment, settings: Settings) -> Result<Self> {
        if self.cells.root().population() > MOST_REWOUND_CELLS {
            return Err(Error::limit(format!(
                "a piece that steps back has at most {} cells",
                grouped(MOST_REWOUND_CELLS)
            )));
        }
        let alone = Moment { cells: self.cells.clone(), topology: Topology::PLANE, ..board.clone() };
        let settings = Settings { engine: None, ..settings };
        let earlier = complete(&Control::default(), async |context| {
            rewind(context, &alone, &1u8.into(), REWIND_BUDGET, settings).await
        })?;
        let earlier = Self::around(earlier.cells).unwrap_or_else(|| self.clone());
        earlier.if_it_fits(board.topology, "its previous phase would not fit the board")
    }

    fn if_it_fits(self, grid: Topology, refusal: &str) -> Result<Self> {
        if self.fits(grid) { Ok(self) } else { Err(Error::invalid(refusal)) }
    }

    /// Turns the piece about its centre cell, so that four turns bring it back.
    fn transform(&mut self, transform: Transform) {
        let (centre, Rect { x, y, width, height }) = (self.centre(), self.outline.clone());
        self.cells = self.cells.translated(&-x, &-y).transformed(transform);
        let (width, height) = if transform.swaps_axes() { (height, width) } else { (width, height) };
        let start = |length: &BigUint, is_mirrored: bool| -BigInt::from(length * u8::from(is_mirrored));
        let (x, y) = (start(&width, transform.mirrors_x()), start(&height, transform.mirrors_y()));
        self.outline = Rect { x, y, width, height };
        self.centre_on(&centre);
    }
}
