//! The board that a size and an edge ask for, and where a pattern goes on it.

use crate::pattern::{Pattern, Rect};
use crate::topology::{Seams, Topology};
use crate::{Error, Result};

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
pub fn topology(stated: Topology, size: Option<(u32, u32)>, edge: Option<Edge>) -> Result<Topology> {
    if size.is_none() && edge.is_none() {
        return Ok(stated);
    }
    let (width, height) = size.unwrap_or(match (stated.width(), stated.height()) {
        (None, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
        (width, height) => (width.unwrap_or(0), height.unwrap_or(0)),
    });
    Ok(match edge {
        None if stated.seams() == Seams::Twisted => stated.resized(width, height)?,
        Some(Edge::Infinite) => Topology::PLANE,
        Some(Edge::Dead) => Topology::walled(width, height),
        None if !stated.is_plane() && stated.seams() == Seams::Walls => Topology::walled(width, height),
        Some(Edge::Wrap) | None => Topology::torus(width, height),
    })
}

impl Topology {
    /// The board's cells. Along an endless axis it reaches as far as `otherwise` does.
    pub(crate) fn area(&self, mut otherwise: Rect) -> Rect {
        if let Some(width) = self.width() {
            (otherwise.x, otherwise.width) = (self.left().into(), width.into());
        }
        if let Some(height) = self.height() {
            (otherwise.y, otherwise.height) = (self.top().into(), height.into());
        }
        otherwise
    }

    /// Whether every live cell is on the board.
    pub(crate) fn holds(&self, pattern: &Pattern) -> bool {
        self.is_plane() || pattern.bounds().is_none_or(|live| self.area(live.clone()).encloses(&live))
    }

    /// Centres a pattern on a bounded board, unless it has a position of its own there.
    pub(crate) fn place(&self, pattern: Pattern, positioned: bool) -> Pattern {
        if self.is_plane() || positioned && self.holds(&pattern) { pattern } else { pattern.centred() }
    }

    /// Fails unless the board holds the pattern.
    pub(crate) fn check_fit(&self, pattern: &Pattern) -> Result<()> {
        let Some(live) = (!self.holds(pattern)).then(|| pattern.bounds()).flatten() else { return Ok(()) };
        let side = |size: Option<u32>| size.map_or("endless".into(), |size| size.to_string());
        let board = format!("{}x{}", side(self.width()), side(self.height()));
        Err(Error::invalid(if self.holds(&pattern.centred()) {
            format!(
                "the pattern, with its corner at ({}, {}), lies outside its {board} board",
                live.x, live.y
            )
        } else {
            format!("the pattern is {}x{}, larger than its {board} board", live.width, live.height)
        }))
    }
}
