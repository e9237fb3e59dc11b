//! What the engine needs to know of a tile's cells. How they are laid out is up to the stepper.

use std::ops::Range;

use crate::cells::StateLeaf;

#[derive(Clone, Copy)]
pub struct Geometry {
    /// A tile's own columns and rows, in whole leaves.
    pub size: [usize; 2],
    /// The cells that it borrows on each side, which all come from the eight tiles around.
    pub margin: usize,
    /// The most generations that such a margin lasts for.
    pub longest_pass: u32,
    /// The length of a tile.
    pub words: usize,
    /// What a stepper holds to work in.
    pub working_bytes: usize,
    /// The fuel for a tile: in each pass, and in each of its generations if all its parts are awake.
    pub nanos: [u64; 2],
    /// Whether sleeping parts cost nothing.
    pub skips_parts: bool,
}

/// A rectangle of some tile's own cells, and where it goes among a tile and its margin.
pub struct Piece {
    pub from: [usize; 2],
    pub to: [usize; 2],
    pub size: [usize; 2],
}

/// The columns and rows of a tile and its margin that are on the board.
pub type OnBoard = [Range<usize>; 2];

#[derive(Clone, Copy)]
pub struct Pass {
    pub generations: u32,
    pub odd: bool,
    /// Whether nothing lives beyond the edges of the board.
    pub has_walls: bool,
}

/// What a stepper is told of the tile that it has taken up.
pub struct Turn<'a, Word> {
    /// Only these can change.
    pub parts: Parts,
    pub on_board: Option<&'a OnBoard>,
    pub old: &'a [Word],
    /// A tile that is soon to be read.
    pub upcoming: &'a [Word],
}

/// A bit for each part of a tile. A stepper that does not cut tiles into parts sets all or none.
pub type Parts = u64;

/// For each of the 3x3 tiles around one, in reading order, the parts that have some cells in them or beside them.
pub type Reach = [Parts; 9];

/// All the parts of each tile whose bit is set.
#[inline]
pub fn reach_of(tiles: u16) -> Reach {
    std::array::from_fn(|at| Parts::from(tiles >> at & 1).wrapping_neg())
}

pub trait Stepper: Send {
    type Word: Copy + Default + PartialEq + Send + Sync;

    /// One more of the same, for another thread.
    fn another(&self) -> Self;

    fn geometry(&self) -> Geometry;

    /// Takes up the middle one of 3x3 tiles, with its margin.
    fn load(&mut self, around: [&[Self::Word]; 9]);

    /// Adds cells at a place that is empty so far.
    fn load_piece(&mut self, tile: &[Self::Word], piece: &Piece);

    /// Steps what it has taken up, and writes the tile's own cells that are on the board. Returns where they changed.
    fn step(&mut self, pass: Pass, turn: Turn<Self::Word>, to: &mut [Self::Word]) -> Reach;

    /// Where a tile differs from the `void`, which has no cells.
    fn occupied(&mut self, tile: &[Self::Word], void: &[Self::Word]) -> Reach;

    /// The cells that count as alive.
    fn population(&self, tile: &[Self::Word]) -> u64;

    /// Places are those of a leaf's first cell.
    fn put_leaf(&self, tile: &mut [Self::Word], place: [usize; 2], leaf: &StateLeaf);

    fn leaf(&self, tile: &[Self::Word], place: [usize; 2]) -> StateLeaf;
}
