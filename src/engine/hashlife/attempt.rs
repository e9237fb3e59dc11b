//! What the threads work with during an attempt at a step.

use std::sync::atomic::AtomicBool;

use super::leaf::HashLeaf;
use super::store::{EMPTY, Id};
use super::table::{Inserter, MOST_AT_ONCE};

/// The most squares that are worked out together. Each has nine blocks to look up.
pub const BATCH: usize = MOST_AT_ONCE / 9;

/// What holds for all threads during one attempt at a step.
#[repr(align(128))]
pub struct StepAttempt {
    /// The binary logarithm of the generations to take.
    pub step: u32,
    pub odd: bool,
    pub memory: usize,
    /// The number with which squares are claimed. It is never 0, and unlike those of earlier attempts.
    pub claim: u32,
    /// Whether more than one thread takes part.
    pub is_shared: bool,
    /// Whether a thread has stopped, after which all do.
    pub is_over: AtomicBool,
}

/// What a thread keeps from one attempt to the next.
#[repr(align(128))]
pub struct ThreadState<L: HashLeaf> {
    pub kernel: L::Kernel,
    pub branch_inserter: Inserter,
    pub leaf_inserter: Inserter,
    /// The lists of the recursion, one frame for each level.
    pub frames: Vec<BatchFrame>,
    /// The squares that are about to be looked up, each as its children.
    pub blocks: [[Id; 4]; 9 * BATCH],
    /// The leaves that are about to be looked up.
    pub leaves: Vec<L>,
}

impl<L: HashLeaf> ThreadState<L> {
    pub fn new(kernel: L::Kernel) -> Self {
        let (branch_inserter, leaf_inserter, frames, leaves) = Default::default();
        Self { kernel, branch_inserter, leaf_inserter, frames, blocks: [[EMPTY; 4]; _], leaves }
    }
}

/// The squares that a batch has at work, one level down.
#[derive(Clone)]
pub struct BatchFrame {
    pub first_round: [Id; 9 * BATCH],
    pub second_round: [Id; 4 * BATCH],
    /// The squares of the present round whose successors are not yet known.
    pub unknown: [Id; 9 * BATCH],
}
