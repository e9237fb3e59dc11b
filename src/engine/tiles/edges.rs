//! Where a board ends among the tiles, and what shows beyond its joined edges.

use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::area::{HEIGHT, TileArea, TilePlace, WIDTH};
use crate::kernel::{PaddedTile, TILE_MARGIN};
use crate::shape::Track;
use crate::topology::{Axis, Join, Topology};

const MARGIN: i64 = TILE_MARGIN as i64;
const SIZE: [i64; 2] = [WIDTH, HEIGHT];

/// Up to 64 cells of a row or a column, the lowest bit at `first`.
#[derive(Clone, Copy)]
struct EdgeRun {
    along: Axis,
    across: i64,
    first: i64,
    cells: u64,
}

/// The edges of a board, and the cells that show beyond them. Coordinates are counted from the corner of tile (0, 0).
pub struct TileEdges {
    /// The board's columns and rows.
    board: [Range<i64>; 2],
    /// The columns and rows of the tiles that have some of the board's cells.
    places: [Range<i64>; 2],
    /// The columns and rows of the tiles that are all on the board, with their margins.
    inner_places: [Range<i64>; 2],
    joins: Vec<Join>,
    /// The lines just outside the board, in words of 64 cells, before each generation of the latest pass.
    beyond: HashMap<(Axis, i64, i64), [u64; TILE_MARGIN as usize]>,
}

/// Returns the first cell of a tile's margin.
fn padded_corner((column, row): TilePlace) -> [i64; 2] {
    [column * WIDTH - MARGIN, row * HEIGHT - MARGIN]
}

/// Returns the bits, of 64 from `first` on, that lie in a range.
fn bits_in(range: Range<i64>, first: i64) -> u64 {
    let below = |end: i64| ((1u128 << (end - first).clamp(0, 64)) - 1) as u64;
    below(range.end) & !below(range.start)
}

impl TileEdges {
    /// Returns the edges of a board, unless it is the infinite plane. `anchor` is where the corner of tile (0, 0) is.
    pub fn new(topology: Topology, anchor: &(BigInt, BigInt)) -> Option<Self> {
        // Along an endless axis all places are alike.
        let shift = [(topology.width(), &anchor.0), (topology.height(), &anchor.1)]
            .map(|(size, at)| size.and(at.to_i64()).map_or(0, |at| -at));
        let cells = topology.columns_and_rows();
        let board = [0, 1].map(|axis| cells[axis].start + shift[axis]..cells[axis].end + shift[axis]);
        let place = |axis: usize, cell: i64| cell.div_euclid(SIZE[axis]);
        let moved = |join: Join| Join {
            inside: join.inside.moved(shift),
            outside: join.outside.moved(shift),
            ..join
        };
        (!topology.is_plane()).then(|| Self {
            places: [0, 1].map(|axis| place(axis, board[axis].start)..place(axis, board[axis].end - 1) + 1),
            inner_places: [0, 1].map(|axis| {
                place(axis, board[axis].start + MARGIN - 1) + 1..place(axis, board[axis].end - MARGIN)
            }),
            board,
            joins: topology.joins().into_iter().map(moved).collect(),
            beyond: HashMap::new(),
        })
    }

    pub fn has_cells_at(&self, (column, row): TilePlace) -> bool {
        self.places[0].contains(&column) && self.places[1].contains(&row)
    }

    /// Whether the tile at a place, or its margin, reaches past the board.
    #[inline]
    pub fn passes_through(&self, (column, row): TilePlace) -> bool {
        !(self.inner_places[0].contains(&column) && self.inner_places[1].contains(&row))
    }

    pub fn has_joins(&self) -> bool {
        !self.joins.is_empty()
    }

    /// Returns the cells that are a tile or more away from any edge.
    pub fn far_from_edges(&self) -> Track {
        let Self { board: [columns, rows], .. } = self;
        let first = [columns.start + HEIGHT, rows.start + HEIGHT].map(|at| at as f64);
        Track::between(first, [columns.end - HEIGHT, rows.end - HEIGHT].map(|at| at as f64))
    }

    /// Returns the cells of a padded tile that are on the board.
    pub fn board_at(&self, place: TilePlace) -> PaddedTile {
        let [columns, rows] =
            [0, 1].map(|axis| bits_in(self.board[axis].clone(), padded_corner(place)[axis]));
        PaddedTile::rectangle(columns as u32, rows)
    }

    /// Lists the runs just outside the board that cross a padded tile, measured from its corner.
    fn runs_beyond(&self, place: TilePlace, generation: usize) -> impl Iterator<Item = EdgeRun> {
        let lines = [Axis::X, Axis::Y].into_iter().flat_map(|along| {
            let [_, lines] = along.along_and_across(self.board.each_ref());
            [(along, lines.start - 1), (along, lines.end)]
        });
        lines.filter_map(move |(along, line)| {
            let ([first, across], [length, breadth]) =
                (along.along_and_across(padded_corner(place)), along.along_and_across(SIZE));
            (across..across + breadth + 2 * MARGIN).contains(&line).then(|| {
                let cells = self.read(along, line, first, generation) & bits_in(0..length + 2 * MARGIN, 0);
                EdgeRun { along, across: line - across, first: 0, cells }
            })
        })
    }

    fn read(&self, along: Axis, across: i64, first: i64, generation: usize) -> u64 {
        let word = |index: i64| self.beyond.get(&(along, across, index)).map_or(0, |words| words[generation]);
        ((u128::from(word(first >> 6)) | u128::from(word((first >> 6) + 1)) << 64) >> (first & 63)) as u64
    }

    fn toggle(&mut self, run: EdgeRun, generation: usize) {
        let cells = u128::from(run.cells) << (run.first & 63);
        for (index, cells) in (run.first >> 6..).zip([cells as u64, (cells >> 64) as u64]) {
            if cells != 0 {
                let key = (run.along, run.across, index);
                let words = self.beyond.entry(key).or_default();
                words[generation] ^= cells;
                if *words == [0; TILE_MARGIN as usize] {
                    self.beyond.remove(&key);
                }
            }
        }
    }

    /// Whether anything lives beyond an edge, within a tile's margin, at any time in a pass.
    pub fn shows_life_at(&self, place: TilePlace) -> bool {
        (0..TILE_MARGIN as usize)
            .any(|generation| self.runs_beyond(place, generation).any(|run| run.cells != 0))
    }

    /// Draws what lies beyond the edges, this many generations into the pass.
    pub fn fill_in(&self, place: TilePlace, tile: &mut PaddedTile, generation: usize) {
        if !self.beyond.is_empty() {
            for run in self.runs_beyond(place, generation) {
                match run.along {
                    Axis::X => tile.add_to_row(run.across as usize, run.cells as u32),
                    Axis::Y => tile.add_to_column(run.across as usize, run.cells),
                }
            }
        }
    }

    /// Shows a tile's cells beyond the edges that they are joined to. Where they differ from the pass before, it lists
    /// the places that can see them.
    pub fn show(
        &mut self,
        place: TilePlace,
        tile: &PaddedTile,
        generation: usize,
        disturbed: &mut Vec<TilePlace>,
    ) {
        for index in 0..self.joins.len() {
            let Join { inside, outside, length, is_reversed } = self.joins[index];
            let ([first, across], [size, breadth]) =
                (inside.along.along_and_across(padded_corner(place)), inside.along.along_and_across(SIZE));
            let (start, end) =
                (inside.first.max(first + MARGIN), (inside.first + length).min(first + MARGIN + size));
            if !(MARGIN..MARGIN + breadth).contains(&(inside.across - across)) || start >= end {
                continue;
            }
            let line = (inside.across - across) as usize;
            let cells = if inside.along == Axis::X { tile.row(line).into() } else { tile.column(line) }
                >> (start - first);
            let (cells, done) = match is_reversed {
                true => (cells.reverse_bits() >> (64 - (end - start)), inside.first + length - end),
                false => (cells, start - inside.first),
            };
            let (along, across, first) = (outside.along, outside.across, outside.first + done);
            let changes = (cells ^ self.read(along, across, first, generation)) & bits_in(start..end, start);
            if changes != 0 {
                let run = EdgeRun { along, across, first, cells: changes };
                self.toggle(run, generation);
                disturbed.extend(self.places_that_see(run).places());
            }
        }
    }

    fn places_that_see(&self, run: EdgeRun) -> TileArea {
        let (first, last) =
            (run.first + i64::from(run.cells.trailing_zeros()), run.first + i64::from(run.cells.ilog2()));
        let place = |along: i64, reach: i64| {
            let cell = run.along.along_and_across([along + reach, run.across + reach]);
            let on_board = |axis: usize| cell[axis].clamp(self.board[axis].start, self.board[axis].end - 1);
            (on_board(0).div_euclid(WIDTH), on_board(1).div_euclid(HEIGHT))
        };
        TileArea::EMPTY.with(place(first, -MARGIN)).with(place(last, MARGIN))
    }
}
