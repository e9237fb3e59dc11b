//! The squares at the bottom of the tree. All else in HashLife is the same for any kind of cell.

use super::items::Key;
use crate::cells::Node;
use crate::engine::Setup;

/// A straight cut, just before a column or a row.
#[derive(Clone, Copy)]
pub struct Cut<At> {
    /// 0 for a column, 1 for a row.
    pub axis: usize,
    pub at: At,
    pub keeps_after: bool,
}

/// Groups of four are in the order NW, NE, SW, SE.
pub trait Leaf: Key + Send + 'static {
    /// The binary logarithm of its side.
    const LEVEL: u32;
    /// The lowest level at which squares become nodes of a pattern.
    const PATTERN_LEVEL: u32;
    /// The leaves in a square of that level, row by row.
    type Patch: AsRef<[Self]> + AsMut<[Self]> + Default;
    /// What that square comes to in a snapshot, for each tree of the pattern.
    const SNAPSHOT_BYTES: usize;
    /// How full the store's index may get, out of 8. Up to 4, a search nearly always ends in its first bucket.
    const MOST_PER_BUCKET: usize;
    type Kernel: Send;

    fn kernel(setup: &Setup) -> Self::Kernel;

    /// The fuel for the longest step, while all fits the caches.
    fn nanos_per_step(kernel: &Self::Kernel) -> u64;

    /// The middle of each `four` leaves, after one to half as many generations as one is wide.
    fn step(
        kernel: &mut Self::Kernel,
        four: impl Fn(usize) -> [Self; 4],
        middles: &mut [Self],
        generations: u32,
        odd: bool,
    );

    /// The cells of each quarter that count as alive: those in odd states, or else all.
    fn populations(&self, only_odd_states: bool) -> [u64; 4];

    fn cut(&self, cut: Cut<usize>) -> Self;

    /// The square that starts this far right of and below the corner of four leaves.
    fn window(four: &[Self; 4], offset: [usize; 2]) -> Self;

    /// Where both have a cell, it is in the same state.
    fn merged(&self, other: &Self) -> Self;

    /// `trees` are one square of a pattern's root and of its planes.
    fn patch_of(trees: crate::cells::Trees) -> Self::Patch;

    fn to_trees(patch: &Self::Patch, trees: &mut [Node]);
}
