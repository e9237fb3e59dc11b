//! Which tiles are neighbours.

use crate::kernel::{Surroundings, Tile};

/// Tile 0 is always empty and never stepped. It stands in wherever there is no tile.
pub const NO_TILE: u32 = 0;

/// The numbers of a tile's neighbours.
#[derive(Clone, Copy)]
pub struct Links {
    /// The 3x3 tiles with this one in the middle, in reading order.
    pub around: [u32; 9],
}

impl Links {
    pub const NONE: Self = Self { around: [NO_TILE; 9] };

    #[inline(always)]
    pub fn surroundings<'a>(&'a self, tiles: &'a [Tile], changed: u16) -> Surroundings<'a> {
        Surroundings { tiles, around: &self.around, changed }
    }
}
