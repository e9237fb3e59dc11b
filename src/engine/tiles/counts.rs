//! The population in every generation of a pass, kept up by the tiles that wake.

use crate::kernel::{PassCounts, TILE_MARGIN};

/// The live cells after each generation of a pass.
pub type PassTotals = [u64; TILE_MARGIN as usize];

/// The populations of every tile in each generation of a pass, and their totals.
#[derive(Default)]
pub struct TileCounts {
    /// The populations of each tile in the last pass that stepped it. A sleeping tile repeats them.
    tiles: Vec<PassCounts>,
    pub totals: PassTotals,
}

impl TileCounts {
    pub fn set(&mut self, tile: usize, populations: PassCounts) {
        if tile >= self.tiles.len() {
            self.tiles.resize(tile + 1, PassCounts::default());
        }
        let old = std::mem::replace(&mut self.tiles[tile], populations);
        for (total, (old, new)) in self.totals.iter_mut().zip(old.into_iter().zip(populations)) {
            *total = *total + u64::from(new) - u64::from(old);
        }
    }

    /// Returns the counts of these tiles alone, numbered afresh in order.
    pub fn of(&self, kept: impl Iterator<Item = usize>) -> Self {
        let mut counts = Self::default();
        for (new, old) in kept.enumerate() {
            counts.set(new, self.tiles.get(old).copied().unwrap_or_default());
        }
        counts
    }
}
