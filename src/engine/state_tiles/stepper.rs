//! What the engine needs to know of a tile's cells. How they are laid out is up to the stepper.

use std::ops::Range;

use crate::cells::StateLeaf;

/// The size and the cost of a stepper's tiles.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// A tile's own columns and rows, in whole leaves.
    pub size: [usize; 2],
    /// The cells that a tile borrows on each side, which all come from the eight tiles around.
    pub margin: usize,
    /// The most generations that such a margin lasts for.
    pub longest_pass: u32,
    /// The number of words in a tile.
    pub words: usize,
    pub tile_bytes: usize,
    /// The bytes that a stepper holds to work in.
    pub working_bytes: usize,
    /// The fuel for a tile in each pass.
    pub pass_nanos: u64,
    /// The fuel for a tile in each generation, if all its parts are awake.
    pub generation_nanos: u64,
    /// Whether sleeping parts cost nothing.
    pub skips_parts: bool,
}

/// A rectangle of some tile's own cells, and where it goes among a tile and its margin.
pub struct CellPiece {
    pub from: [usize; 2],
    pub to: [usize; 2],
    pub size: [usize; 2],
}

/// The columns and rows of a tile and its margin that are on the board.
pub type OnBoard = [Range<usize>; 2];

/// What holds for all the tiles of a pass.
#[derive(Clone, Copy)]
pub struct StatePass {
    pub generations: u32,
    pub odd: bool,
    /// Whether nothing lives beyond the edges of the board.
    pub has_walls: bool,
}

/// What a stepper is told of the tile that it has loaded.
pub struct LoadedTile<'a, Word> {
    /// The only parts that can change.
    pub parts: PartMask,
    /// The cells that are on the board, unless the tile and its margin all are.
    pub on_board: Option<&'a OnBoard>,
    /// The tile's cells as they are stored.
    pub old: &'a [Word],
    /// A tile that is soon to be read.
    pub upcoming: &'a [Word],
}

/// A bit for each part of a tile. A stepper that does not cut tiles into parts sets all or none.
pub type PartMask = u64;

/// For each of the 3x3 tiles around one, in reading order, the parts that have some cells in them or beside them.
pub type PartsAround = [PartMask; 9];

/// Returns all the parts of each tile whose bit is set.
#[inline]
pub fn whole_tiles(tiles: u16) -> PartsAround {
    std::array::from_fn(|at| PartMask::from(tiles >> at & 1).wrapping_neg())
}

/// A way to lay out and step the cells of a tile of many states. Each thread has a stepper of its own.
///
/// A tile is stepped by [`Self::load`], then [`Self::load_piece`] for each piece from across an edge, then
/// [`Self::step`]. The caller must ensure that every tile that it passes has [`Geometry::words`] words, and was written
/// by a stepper like this one. No method can fail.
pub trait TileStepper: Send {
    /// The unit in which a tile is stored. A tile of default words is empty.
    type Word: Copy + Default + PartialEq + Send + Sync;

    /// Returns a stepper for another thread, with the same rule and geometry. It must load a tile before it steps.
    fn another(&self) -> Self;

    /// Returns the size and the cost of the tiles, which never change.
    fn geometry(&self) -> Geometry;

    /// Copies in the middle one of 3x3 tiles, with the margin that the others lend it, in place of whatever was loaded.
    /// The caller must pass them in reading order, with an empty tile wherever there is none.
    fn load(&mut self, around: [&[Self::Word]; 9]);

    /// Copies a piece of another tile into what is loaded. The caller must ensure that the place it goes to is empty so
    /// far, and lies within the loaded tile and its margin.
    fn load_piece(&mut self, tile: &[Self::Word], piece: &CellPiece);

    /// Steps what is loaded, and overwrites `to` with the tile's own cells that are on the board. Returns the parts
    /// that have a change in them or beside them.
    ///
    /// The caller must ensure that the pass has from one to [`Geometry::longest_pass`] generations, and that
    /// `loaded.parts` has every part that can change. Afterwards nothing is loaded.
    fn step(&mut self, pass: StatePass, loaded: LoadedTile<Self::Word>, to: &mut [Self::Word])
    -> PartsAround;

    /// Returns the parts that have a cell of `tile` in them or beside them. The caller must ensure that `empty` is an
    /// empty tile. Afterwards nothing is loaded.
    fn occupied(&mut self, tile: &[Self::Word], empty: &[Self::Word]) -> PartsAround;

    /// Returns the number of cells in a tile that count as alive.
    fn population(&self, tile: &[Self::Word]) -> u64;

    /// Writes a leaf into a tile. The caller must ensure that `place`, which is that of the leaf's first cell, is a
    /// multiple of 16 within the tile on both axes, and that the tile is empty there.
    fn put_leaf(&self, tile: &mut [Self::Word], place: [usize; 2], leaf: &StateLeaf);

    /// Returns the leaf whose first cell is at `place`, as [`Self::put_leaf`] would have been given it. The caller must
    /// ensure that `place` is a multiple of 16 within the tile on both axes.
    fn leaf(&self, tile: &[Self::Word], place: [usize; 2]) -> StateLeaf;
}
