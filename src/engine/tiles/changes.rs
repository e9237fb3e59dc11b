//! Which tiles are awake.

use crate::engine::{Links, NO_TILE};
use crate::kernel::Lanes;

/// Tiles are searched this many at a time, since most are asleep.
const BATCH: usize = 16;

/// For each tile, the lanes that have changed in it or in its margin. A tile with none is asleep.
#[derive(Default)]
pub struct ChangedLanes(Vec<u16>);

impl ChangedLanes {
    pub fn fit(&mut self, tiles: usize) {
        self.0.resize(tiles.next_multiple_of(BATCH), 0);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn of(&self, tile: usize) -> u16 {
        self.0[tile]
    }

    pub fn set(&mut self, tile: usize, lanes: u16) {
        self.0[tile] = lanes;
    }

    /// Tells a tile and its neighbours of a change, and says whether it reaches a place with no tile.
    /// It does not branch, since which tiles are reached cannot be predicted.
    #[inline(always)]
    pub fn spread(&mut self, links: &Links, changed: Lanes) -> bool {
        let (all, mut beyond) = (self.0.as_mut_slice(), 0);
        for (tile, lanes) in (*links).into_iter().zip(changed.as_seen_around()) {
            all[tile as usize] |= lanes;
        }
        std::mem::swap(&mut beyond, &mut all[NO_TILE as usize]);
        beyond != 0
    }

    /// Drops the changes held here, and takes over all that `other` holds.
    pub fn replace_with(&mut self, other: &mut Self) {
        other.0.resize(self.0.len(), 0);
        std::mem::swap(self, other);
        other.clear();
    }

    /// Adds all the changes that `other` holds, and clears them there.
    pub fn absorb(&mut self, other: &mut Self) {
        self.0.iter_mut().zip(&mut other.0).for_each(|(own, other)| *own |= std::mem::take(other));
    }

    pub fn list_awake(&self, awake: &mut Vec<u32>) {
        awake.clear();
        for (first, batch) in (0u32..).step_by(BATCH).zip(self.0.as_chunks::<BATCH>().0) {
            let mut found: u32 = (0..BATCH).map(|tile| u32::from(batch[tile] != 0) << tile).sum();
            while found != 0 {
                awake.push(first + found.trailing_zeros());
                found &= found - 1;
            }
        }
    }
}
