//! What is known of a branch's successor.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A code for how far on a successor is: 1 for as far as the square's size allows, and more for each shorter step.
#[derive(Clone, Copy, PartialEq)]
pub struct Stride(u32);

impl Stride {
    pub const FULL: Self = Self(1);

    pub fn short(step: u32, odd: bool) -> Self {
        Self(2 + 2 * step + u32::from(odd))
    }
}

/// The word in which a branch remembers its successor. It has a stride in its high half and the successor's id in the
/// low, or else 0 and a claim.
///
/// A claim says that some thread is working the successor out. Each attempt at a step has a claim of its own, so that
/// none need be withdrawn.
#[derive(Clone, Copy)]
pub struct SuccessorNote<'a> {
    pub word: &'a AtomicU64,
    /// The stride that is asked about, which the word may not have.
    pub stride: Stride,
}

impl<'a> SuccessorNote<'a> {
    /// Returns the note in this word, if it has a successor after whatever stride.
    pub fn known(word: &'a AtomicU64) -> Option<Self> {
        let stride = (word.load(Relaxed) >> 32) as u32;
        (stride != 0).then_some(Self { word, stride: Stride(stride) })
    }

    #[inline(always)]
    pub fn is_known(self) -> bool {
        (self.word.load(Relaxed) >> 32) as u32 == self.stride.0
    }

    #[inline(always)]
    pub fn successor(self) -> u32 {
        debug_assert!(self.is_known());
        self.word.load(Acquire) as u32
    }

    #[inline(always)]
    pub fn remember(self, successor: u32) {
        self.word.store(u64::from(self.stride.0) << 32 | u64::from(successor), Release);
    }

    pub fn forget(self) {
        self.word.store(0, Relaxed);
    }

    /// Whether the successor is neither known nor claimed.
    #[inline(always)]
    pub fn is_free(self, claim: u32) -> bool {
        !self.is_known() && self.word.load(Relaxed) != u64::from(claim)
    }

    /// Claims the successor if it is free, and says whether it was.
    #[inline(always)]
    pub fn claim(self, claim: u32, is_shared: bool) -> bool {
        let (old, claim) = (self.word.load(Relaxed), u64::from(claim));
        let is_free = ((old >> 32) as u32 != self.stride.0) & (old != claim);
        if is_shared {
            return is_free && self.word.compare_exchange(old, claim, Relaxed, Relaxed).is_ok();
        }
        self.word.store(if is_free { claim } else { old }, Relaxed);
        is_free
    }
}
