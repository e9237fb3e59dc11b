//! One thread's share of a pass.

use super::changes::ChangedLanes;
use crate::engine::Links;
use crate::kernel::{
    self, Kernel, Lanes, PaddedTile, PassCounts, Surroundings, TILE_MARGIN, Tile, Vectors, prefetch,
};
use crate::rule::BitRule;

/// Up to this many tiles fit the cache, and need no prefetching.
const CACHED_TILES: usize = 256;

/// What a pass reads.
#[derive(Clone, Copy)]
pub struct PassInput<'a> {
    pub tiles: &'a [Tile],
    pub links: &'a [Links],
    pub changes: &'a ChangedLanes,
    pub odd: bool,
    pub is_counting: bool,
}

/// One thread's kernel, and what the thread has found in its share of a pass.
pub struct TileWorker {
    pub kernel: Box<dyn Kernel>,
    pub changes: ChangedLanes,
    /// The tiles that changed next to a place that has no tile, with where they changed.
    pub frontier: Vec<(usize, Lanes)>,
    /// The tiles that were counted, with their populations.
    pub counted: Vec<(usize, PassCounts)>,
}

impl TileWorker {
    pub fn new(phases: [BitRule; 2], vectors: Vectors) -> Self {
        let kernel = kernel::for_phases(phases, vectors);
        Self { kernel, changes: ChangedLanes::default(), frontier: Vec::new(), counted: Vec::new() }
    }

    /// Steps the given tiles into `next`, which begins with tile `first`.
    pub fn step(&mut self, awake: &[u32], pass: PassInput, first: usize, next: &mut [Tile]) {
        let PassInput { tiles, links, changes, odd, is_counting } = pass;
        self.changes.fit(tiles.len());
        for (done, index) in (1..).zip(awake.iter().map(|&index| index as usize)) {
            if let Some(&soon) = awake.get(done + 1).filter(|_| tiles.len() > CACHED_TILES) {
                prefetch(&tiles[soon as usize]);
                prefetch(&next[soon as usize - first]);
            }
            let (links, output) = (&links[index], &mut next[index - first]);
            let from = Surroundings { tiles, around: links, changed: changes.of(index) };
            let changed = if is_counting {
                let (mut cells, mut populations) = (self.kernel.pad(&from), PassCounts::default());
                self.kernel.step_padded(&mut cells, &PaddedTile::FULL, &mut populations, odd);
                self.counted.push((index, populations));
                self.kernel.unpad(&cells, &tiles[index], output)
            } else {
                self.kernel.step_tile(&from, output, TILE_MARGIN, odd)
            };
            if self.changes.spread(links, changed) {
                self.frontier.push((index, changed));
            }
        }
    }
}
