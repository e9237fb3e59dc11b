//! How much of a dense board is busy, which tells what tiles would cost.
//!
//! Now and then the board is boiled down to one word for each patch of about a tile's size. Four generations later
//! it is done again, and the patches that differ are those that would be awake.

use super::layout::Layout;
use super::strip::Strip;
use crate::kernel::{Block, TILE_HEIGHT, TILE_MARGIN};

/// The generations between surveys are this many, and an eighth of those gone by.
const LEAST_INTERVAL: u64 = 60;

pub struct Survey {
    elapsed: u64,
    due: u64,
    /// The first half of a survey that is under way.
    digests: Option<Vec<Block>>,
    pub busy_share: Option<f64>,
}

impl Survey {
    /// `elapsed` generations have already passed.
    fn after(elapsed: u64, busy_share: Option<f64>) -> Self {
        Self { elapsed, due: elapsed + LEAST_INTERVAL + elapsed / 8, digests: None, busy_share }
    }

    pub fn new() -> Self {
        Self::after(0, None)
    }

    /// For the same cells in another layout.
    pub fn restarted(&self) -> Self {
        Self::after(self.elapsed, self.busy_share)
    }

    /// The generations until it must see the board.
    pub fn wait(&self) -> u64 {
        self.due - self.elapsed
    }

    /// Catches up with a pass.
    pub fn follow(&mut self, generations: u64, strips: &[Strip], layout: &Layout) {
        self.elapsed += generations;
        if self.elapsed < self.due {
            return;
        }
        let now = digests(strips, layout);
        if let Some(before) = &self.digests {
            let words = before.iter().zip(&now).flat_map(|(before, now)| before.0.iter().zip(&now.0));
            let patches = now.len() / layout.columns * layout.width.div_ceil(32);
            let busy = words.filter(|(before, now)| before != now).count();
            *self = Self::after(self.elapsed, Some(busy as f64 / patches as f64));
        } else {
            (self.digests, self.due) = (Some(now), self.elapsed + u64::from(TILE_MARGIN));
        }
    }
}

fn digests(strips: &[Strip], layout: &Layout) -> Vec<Block> {
    let mut digests = Vec::new();
    for (column, on_board) in layout.masks.iter().enumerate() {
        for patches in strips.iter().flat_map(|strip| strip.own_rows(column).chunks(TILE_HEIGHT)) {
            let mut digest = Block::default();
            for block in patches {
                for ((digest, word), on_board) in digest.0.iter_mut().zip(&block.0).zip(&on_board.0) {
                    *digest = digest.rotate_left(7).wrapping_add(word & on_board);
                }
            }
            digests.push(digest);
        }
    }
    digests
}
