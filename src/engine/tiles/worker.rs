//! One thread's share of a pass.

use super::changes::ChangedLanes;
use crate::engine::Links;
use crate::kernel::{
    self, Kernel, Lanes, PaddedTile, PassCounts, Surroundings, TILE_MARGIN, Tile, Vectors, fits_window,
    prefetch,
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
    pairs_tiles: bool,
    /// Room for the tiles of a share that are stepped in pairs, and for the others.
    sorted: [Vec<u32>; 2],
}

/// Asks for a tile and for the place of its successor, in a share of those that starts at `first`.
#[inline(always)]
fn prefetch_tile(index: u32, tiles: &[Tile], first: usize, next: &[Tile]) {
    if tiles.len() > CACHED_TILES {
        prefetch(&tiles[index as usize]);
        prefetch(&next[index as usize - first]);
    }
}

impl TileWorker {
    pub fn new(phases: [BitRule; 2], vectors: Vectors) -> Self {
        let kernel = kernel::for_phases(phases, vectors);
        let (changes, frontier, counted, sorted) = Default::default();
        Self { pairs_tiles: kernel.pairs_tiles(), kernel, changes, frontier, counted, sorted }
    }

    /// Steps the given tiles into `next`, which begins with tile `first`.
    pub fn step(&mut self, awake: &[u32], pass: PassInput, first: usize, next: &mut [Tile]) {
        self.changes.fit(pass.tiles.len());
        if !self.pairs_tiles || pass.is_counting {
            return self.step_singly(awake, pass, first, next);
        }
        // Which tiles fit a window cannot be predicted, so they are sorted without branching.
        let (mut sorted, mut lengths) = (std::mem::take(&mut self.sorted), [0; 2]);
        sorted.iter_mut().for_each(|list| list.resize(list.len().max(awake.len()), 0));
        for &index in awake {
            let list = usize::from(!fits_window(pass.changes.of(index as usize)));
            sorted[list][lengths[list]] = index;
            lengths[list] += 1;
        }
        let (pairs, odd_one) = sorted[0][..lengths[0]].as_chunks();
        self.step_pairs(pairs, pass, first, next);
        self.step_singly(odd_one, pass, first, next);
        self.step_singly(&sorted[1][..lengths[1]], pass, first, next);
        self.sorted = sorted;
    }

    fn step_pairs(&mut self, pairs: &[[u32; 2]], pass: PassInput, first: usize, next: &mut [Tile]) {
        let PassInput { tiles, links, changes, odd, .. } = pass;
        for (done, pair) in (1..).zip(pairs.iter().map(|pair| pair.map(|index| index as usize))) {
            pairs.get(done).into_iter().flatten().for_each(|&soon| prefetch_tile(soon, tiles, first, next));
            let from =
                pair.map(|index| Surroundings { tiles, around: &links[index], changed: changes.of(index) });
            let to = next.get_disjoint_mut(pair.map(|index| index - first)).expect("a tile wakes only once");
            for (index, changed) in pair.into_iter().zip(self.kernel.step_two_tiles(&from, to, odd)) {
                self.note(index, &links[index], changed);
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, index: usize, links: &Links, changed: Lanes) {
        if self.changes.spread(links, changed) {
            self.frontier.push((index, changed));
        }
    }

    fn step_singly(&mut self, awake: &[u32], pass: PassInput, first: usize, next: &mut [Tile]) {
        let PassInput { tiles, links, changes, odd, is_counting } = pass;
        for (done, index) in (1..).zip(awake.iter().map(|&index| index as usize)) {
            if let Some(&soon) = awake.get(done + 1) {
                prefetch_tile(soon, tiles, first, next);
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
            self.note(index, links, changed);
        }
    }
}
