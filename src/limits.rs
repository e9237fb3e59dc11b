//! Every limit on the size of input, in one place.

/// The deepest quadtree: a pattern spans at most 2^this cells a side.
pub const TREE_DEPTH: u32 = 1024;

/// Occupied 16x16 squares that may be listed one by one: a billion cells of soup, in about 700 MB.
pub const LEAVES: usize = 1 << 22;

/// The longest side of a bounded grid, the same as Golly's.
pub const GRID_SIDE: u32 = 2_000_000_000;

/// Decimal digits in a typed count of generations. `2^99999999999` would otherwise take all the memory.
pub const COUNT_DIGITS: usize = 1000;
