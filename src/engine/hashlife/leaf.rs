//! The squares at the bottom of the tree. All else in HashLife is the same for any kind of cell.

use super::items::ItemKey;
use crate::cells::{Node, StateNode};
use crate::kernel::Vectors;

/// A straight cut, just before a column or a row.
#[derive(Clone, Copy)]
pub struct LineCut<At> {
    /// The axis that is cut: 0 for x, at a column, and 1 for y, at a row.
    pub axis: usize,
    pub at: At,
    pub keeps_after: bool,
}

/// A square of cells at the bottom of the tree, which a kernel steps outright.
///
/// Groups of four are in the order NW, NE, SW, SE. No method can fail.
pub trait HashLeaf: ItemKey + Send + 'static {
    /// The binary logarithm of a leaf's side.
    const LEVEL: u32;
    /// The lowest level at which squares become nodes of a `Cells`. It is at least [`Self::LEVEL`].
    const PATCH_LEVEL: u32;
    /// The leaves in a square of [`Self::PATCH_LEVEL`], row by row.
    type Patch: AsRef<[Self]> + AsMut<[Self]> + Default;
    /// The bytes that a patch takes in each tree of a snapshot.
    const SNAPSHOT_BYTES: usize;
    /// How full the store's index may get, out of 8. Up to 4, a search nearly always ends in its first bucket.
    const MOST_PER_BUCKET: usize;
    /// The rule, in the form that a kernel is made from.
    type Rule: Send;
    /// What one thread needs to step leaves.
    type Kernel: Send;

    /// Makes a kernel for one thread. The caller must ensure that the rule has range 1.
    fn kernel(rule: &Self::Rule, vectors: Vectors) -> Self::Kernel;

    /// Returns the fuel for the longest step of four leaves, while all fits the caches.
    fn nanos_per_step(kernel: &Self::Kernel) -> u64;

    /// Writes to each `middles[i]` the middle of the square `four(i)`, some generations on. `odd` is the parity of the
    /// generation stepped from.
    ///
    /// The caller must ensure that `generations` is from one to half the side of a leaf. Nothing outside the four
    /// leaves can then reach their middle, so it is exact. The result depends on no earlier call.
    fn step(
        kernel: &mut Self::Kernel,
        four: impl Fn(usize) -> [Self; 4],
        middles: &mut [Self],
        generations: u32,
        odd: bool,
    );

    /// Returns the number of cells in each quarter that count as alive: those in odd states, or else all.
    fn populations(&self, only_odd_states: bool) -> [u64; 4];

    /// Returns the leaf with the cells on one side of a cut cleared. The caller must ensure that the cut is at less
    /// than the side of a leaf.
    fn cut(&self, cut: LineCut<usize>) -> Self;

    /// Returns the square that starts this far right of and below the corner of four leaves. The caller must ensure
    /// that both offsets are less than the side of a leaf.
    fn window(four: &[Self; 4], offset: [usize; 2]) -> Self;

    /// Returns the cells of both leaves. The caller must ensure that where both have a cell, it is in the same state.
    fn merged(&self, other: &Self) -> Self;

    /// Cuts one square of a `Cells` into leaves. The caller must ensure that the square is of [`Self::PATCH_LEVEL`], is
    /// not empty, and has no state that a leaf cannot hold.
    fn patch_of(trees: StateNode) -> Self::Patch;

    /// Writes a patch as one node for each tree of a `Cells`, which undoes [`Self::patch_of`]. The caller must pass as
    /// many nodes as the rule has trees.
    fn to_trees(patch: &Self::Patch, trees: &mut [Node]);
}
