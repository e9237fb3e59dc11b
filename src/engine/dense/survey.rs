//! How much of a dense board is busy, which tells what tiles would cost.
//!
//! Now and then the board is hashed to one word for each patch of about a tile's size. Four generations later that is
//! done again, and the patches that differ are those that would be awake.

use super::strip::Strip;
use crate::kernel::{Block, LANES, TILE_HEIGHT, TILE_MARGIN, Vectors};

/// The generations between surveys are this many, and an eighth of those gone by.
const LEAST_INTERVAL: u64 = 60;
/// Of many strips, about this many are surveyed, evenly spaced.
const SAMPLED_STRIPS: usize = 4;

/// The latest measure of how busy a dense board is, and when the next is due.
pub struct BusySurvey {
    elapsed: u64,
    due: u64,
    /// The hashes from the first half of a survey that is under way.
    hashes: Option<Vec<u32>>,
    pub busy_share: Option<f64>,
}

impl BusySurvey {
    /// Schedules the next survey, when `elapsed` generations have already passed.
    fn after(elapsed: u64, busy_share: Option<f64>) -> Self {
        Self { elapsed, due: elapsed + LEAST_INTERVAL + elapsed / 8, hashes: None, busy_share }
    }

    pub fn new() -> Self {
        Self::after(0, None)
    }

    /// Drops any survey under way, for the same cells in another layout.
    pub fn restarted(&self) -> Self {
        Self::after(self.elapsed, self.busy_share)
    }

    /// Returns the generations until the survey must see the board.
    pub fn wait(&self) -> u64 {
        self.due - self.elapsed
    }

    /// Notes that a pass has been taken, and surveys the board if that is due.
    pub fn follow(&mut self, generations: u64, strips: &[Strip], vectors: Vectors) {
        self.elapsed += generations;
        if self.elapsed < self.due {
            return;
        }
        let mut now = Vec::new();
        for strip in strips.iter().step_by((strips.len() / SAMPLED_STRIPS).max(1)) {
            vectors.run(
                #[inline(always)]
                || add_hashes(strip, &mut now),
            );
        }
        if let Some(before) = &self.hashes {
            let (busy, patches) =
                (before.iter().zip(&now).filter(|(before, now)| before != now).count(), now.len());
            *self = Self::after(self.elapsed, Some(busy as f64 / patches as f64));
        } else {
            (self.hashes, self.due) = (Some(now), self.elapsed + u64::from(TILE_MARGIN));
        }
    }
}

#[inline(always)]
fn add_hashes(strip: &Strip, hashes: &mut Vec<u32>) {
    let (stretch, band) = (strip.sheet.stretch, strip.sheet.band);
    let fold = |hash: u32, word: u32| hash.rotate_left(7).wrapping_add(word);
    // A tall band makes several patches, and several short bands make one.
    let (pieces, lanes) = ((band / TILE_HEIGHT).max(1), ((TILE_HEIGHT + band / 2) / band).clamp(1, LANES));
    let mut blocks = vec![Block::default(); pieces * stretch];
    strip.sheet.for_each_plain_row(
        #[inline(always)]
        |row, plain| {
            let Block(own) = strip.own_lanes[row];
            for (Block(hash), Block(words)) in blocks[row * pieces / band * stretch..].iter_mut().zip(plain) {
                *hash = std::array::from_fn(|lane| fold(hash[lane], words[lane] & own[lane]));
            }
        },
    );
    let used = strip.rows.len().div_ceil(band);
    let patches = blocks.iter().flat_map(|Block(words)| words[..used].chunks(lanes));
    hashes.extend(patches.map(|words| words.iter().copied().fold(0, fold)));
}
