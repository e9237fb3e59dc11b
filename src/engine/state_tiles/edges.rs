//! Where a board ends among the tiles, and which cells show in a margin that lies beyond a joined edge.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::stepper::{CellPiece, Geometry, OnBoard};
use crate::topology::{Seams, Topology};

/// A tile's column and row.
pub type GridPlace = [i64; 2];

/// What there is to know of a tile whose margin reaches past the board.
pub struct AtEdge {
    pub on_board: OnBoard,
    /// What shows in the margin from across an edge. Any tile that sees this one across an edge is among the sources
    /// too.
    pub pieces: Vec<EdgePiece>,
}

/// A piece of a margin that lies beyond an edge, and the tile that it is copied from.
pub struct EdgePiece {
    pub source: GridPlace,
    pub piece: CellPiece,
}

/// Some cells along one axis that start at `to`, and show those that start at `from`.
struct AxisSegment {
    from: i64,
    to: i64,
    length: i64,
}

/// The edges of a board, as the state tiles meet them. Coordinates are counted from the first cell of tile (0, 0).
pub struct StateEdges {
    topology: Topology,
    /// What is added to those coordinates to give the board's own.
    offset: [i64; 2],
    board: [Range<i64>; 2],
    size: [i64; 2],
    margin: i64,
}

impl StateEdges {
    pub fn new(topology: Topology, anchor: &[BigInt; 2], geometry: &Geometry) -> Self {
        // Along an endless axis all places are alike.
        let (sides, cells) = ([topology.width(), topology.height()], topology.columns_and_rows());
        let offset = [0, 1].map(|axis| sides[axis].and(anchor[axis].to_i64()).unwrap_or(0));
        let board = [0, 1].map(|axis| cells[axis].start - offset[axis]..cells[axis].end - offset[axis]);
        Self {
            topology,
            offset,
            board,
            size: geometry.size.map(|side| side as i64),
            margin: geometry.margin as i64,
        }
    }

    /// Returns the columns or the rows of the tiles that have some of the board's cells.
    pub fn places(&self, axis: usize) -> Range<i64> {
        let (cells, size) = (&self.board[axis], self.size[axis]);
        cells.start.div_euclid(size)..(cells.end - 1).div_euclid(size) + 1
    }

    pub fn has_cells_at(&self, place: GridPlace) -> bool {
        (0..2).all(|axis| self.places(axis).contains(&place[axis]))
    }

    /// Returns how the tile at a place meets the edges, or `None` if it and its margin are all on the board.
    pub fn at(&self, place: GridPlace) -> Option<AtEdge> {
        let padded = [0, 1].map(|axis| {
            let first = place[axis] * self.size[axis];
            first - self.margin..first + self.size[axis] + self.margin
        });
        let within = |reach: i64| {
            [0, 1].map(|axis| {
                let (padded, board) = (&padded[axis], &self.board[axis]);
                padded.start.max(board.start - reach)..padded.end.min(board.end + reach)
            })
        };
        let corner = padded.each_ref().map(|cells| cells.start);
        let pieces = match self.topology.seams() {
            _ if within(0) == padded => return None,
            Seams::Walls => Vec::new(),
            Seams::Wrapped => self.wrapped_pieces(within(self.margin), corner),
            Seams::Twisted => self.ring(within(1), corner),
        };
        let on_board = [0, 1].map(|axis| {
            let cells = &within(0)[axis];
            (cells.start - corner[axis]) as usize..(cells.end - corner[axis]) as usize
        });
        Some(AtEdge { on_board, pieces })
    }

    fn piece(&self, from: [i64; 2], to: [i64; 2], size: [i64; 2], corner: [i64; 2]) -> EdgePiece {
        let piece = CellPiece {
            from: [0, 1].map(|axis| from[axis].rem_euclid(self.size[axis]) as usize),
            to: [0, 1].map(|axis| (to[axis] - corner[axis]) as usize),
            size: size.map(|side| side as usize),
        };
        EdgePiece { source: [0, 1].map(|axis| from[axis].div_euclid(self.size[axis])), piece }
    }

    /// Cuts some cells of an axis into segments that each show part of one tile.
    fn segments(&self, axis: usize, cells: &Range<i64>) -> Vec<AxisSegment> {
        let (board, size, mut to, mut segments) =
            (&self.board[axis], self.size[axis], cells.start, Vec::new());
        while to < cells.end {
            let from = board.start + (to - board.start).rem_euclid(board.end - board.start);
            let length = (cells.end - to).min(board.end - from).min(size - from.rem_euclid(size));
            segments.push(AxisSegment { from, to, length });
            to += length;
        }
        segments
    }

    fn wrapped_pieces(&self, cells: [Range<i64>; 2], corner: [i64; 2]) -> Vec<EdgePiece> {
        let [across, down] = [0, 1].map(|axis| self.segments(axis, &cells[axis]));
        let both = down.iter().flat_map(|y| across.iter().map(move |x| (x, y)));
        both.filter(|(x, y)| x.from != x.to || y.from != y.to)
            .map(|(x, y)| self.piece([x.from, y.from], [x.to, y.to], [x.length, y.length], corner))
            .collect()
    }

    /// Returns the pieces beyond a twisted edge. It shows one ring of cells, each of which is looked up alone.
    fn ring(&self, [columns, rows]: [Range<i64>; 2], corner: [i64; 2]) -> Vec<EdgePiece> {
        let cells = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        let outside = cells.filter(|cell| (0..2).any(|axis| !self.board[axis].contains(&cell[axis])));
        let piece = |[x, y]: [i64; 2]| {
            let (from_x, from_y) = self.topology.resolve(x + self.offset[0], y + self.offset[1])?;
            Some(self.piece([from_x - self.offset[0], from_y - self.offset[1]], [x, y], [1, 1], corner))
        };
        outside.filter_map(piece).collect()
    }
}
