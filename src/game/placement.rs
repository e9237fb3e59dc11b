//! The board that a size and an edge ask for, and where a pattern goes on it.

use crate::pattern::{Pattern, Rect};
use crate::topology::{Seams, Topology};

pub const DEFAULT_SIDE: u32 = 30;

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// The opposite side of the board.
    Wrap,
    /// Cells that never live.
    Dead,
    /// More of the plane. The size is only the area that is printed or filled at random.
    Infinite,
}

/// The `stated` board, changed only in what is given.
pub fn topology(stated: Topology, size: Option<(u32, u32)>, edge: Option<Edge>) -> Topology {
    if size.is_none() && edge.is_none() {
        return stated;
    }
    let (width, height) = size.unwrap_or(match (stated.width(), stated.height()) {
        (None, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
        (width, height) => (width.unwrap_or(0), height.unwrap_or(0)),
    });
    match edge {
        Some(Edge::Infinite) => Topology::PLANE,
        Some(Edge::Dead) => Topology::walled(width, height),
        None if !stated.is_plane() && stated.seams() == Seams::Walls => Topology::walled(width, height),
        Some(Edge::Wrap) | None => Topology::torus(width, height),
    }
}

/// The board's cells. Along an endless axis it reaches as far as `live` does.
pub fn area(board: Topology, mut live: Rect) -> Rect {
    if let Some(width) = board.width() {
        (live.x, live.width) = (board.left().into(), width.into());
    }
    if let Some(height) = board.height() {
        (live.y, live.height) = (board.top().into(), height.into());
    }
    live
}

/// Centres a pattern on a bounded board, unless it has a position of its own there.
pub fn place(pattern: Pattern, positioned: bool, board: Topology) -> Pattern {
    let fits = |live: Rect| area(board, live.clone()).encloses(&live);
    if board.is_plane() || positioned && pattern.bounds().is_some_and(fits) {
        pattern
    } else {
        pattern.centred()
    }
}
