//! The population in every generation of a pass, kept up by the tiles that wake.

use crate::kernel::{Populations, TILE_MARGIN};

/// The live cells after each generation of a pass.
pub type Totals = [u64; TILE_MARGIN as usize];

/// The populations of every tile in each generation of a pass, and their totals.
#[derive(Default)]
pub struct Tally {
    /// The populations of each tile in the last pass that stepped it. A sleeping tile repeats them.
    tiles: Vec<Populations>,
    pub totals: Totals,
}

impl Tally {
    pub fn set(&mut self, tile: usize, populations: Populations) {
        if tile >= self.tiles.len() {
            self.tiles.resize(tile + 1, Populations::default());
        }
        let old = std::mem::replace(&mut self.tiles[tile], populations);
        for (total, (old, new)) in self.totals.iter_mut().zip(old.into_iter().zip(populations)) {
            *total = *total + u64::from(new) - u64::from(old);
        }
    }

    /// Returns the counts of these tiles alone, numbered afresh in order.
    pub fn of(&self, kept: impl Iterator<Item = usize>) -> Self {
        let mut tally = Self::default();
        for (new, old) in kept.enumerate() {
            tally.set(new, self.tiles.get(old).copied().unwrap_or_default());
        }
        tally
    }
}
