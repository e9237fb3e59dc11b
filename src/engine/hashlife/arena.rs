//! Words that threads share, and that start as zeros.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::pages::{self, Advice};

/// A cache line and a huge page, in words.
const LINE: usize = 8;
const PAGE: usize = 1 << 18;
/// A large arena sets aside a quarter of the memory allowed, within these bounds.
const AMPLE_BYTES: [usize; 2] = [64 << 20, 1 << 30];

pub struct Arena {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    /// The words that it takes once it is large, where those that are never written cost nothing.
    ample: usize,
}

impl Arena {
    pub fn new(length: usize, memory: usize) -> Self {
        let ample = if pages::ARE_LAZY { (memory / 4).clamp(AMPLE_BYTES[0], AMPLE_BYTES[1]) } else { 0 };
        let mut arena = Self { words: Box::default(), start: 0, ample: ample / size_of::<u64>() };
        arena.renew(0, length);
        arena
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.words[self.start..]
    }

    /// Has the system provide the next page, if these words reach a new one. That takes a while, and would otherwise
    /// hold up all threads at once.
    pub fn fetch_page_after(&self, words: Range<usize>) {
        let page = words.end / PAGE;
        if let Some(word) = self.words().get((page + 1) * PAGE).filter(|_| words.start / PAGE < page) {
            // A write that changes nothing.
            let _ = word.compare_exchange(0, 0, Relaxed, Relaxed);
        }
    }

    /// Keeps the first `kept` words, in new memory for at least `length`.
    #[cold]
    pub fn renew(&mut self, kept: usize, length: usize) {
        let is_large = length * size_of::<u64>() >= pages::LARGE;
        let wanted = (length + length / 2).max(if is_large { self.ample } else { 0 });
        // Under a limit on addresses there may be no room for all that.
        let mut words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box(wanted + LINE)
            .unwrap_or_else(|()| bytemuck::zeroed_slice_box(length + LINE));
        if is_large {
            pages::advise(&mut words, Advice::HugePages);
        }
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE;
        // The old pages go as the new ones fill.
        for (old, new) in
            self.words[self.start..][..kept].chunks_mut(PAGE).zip(words[start..].chunks_mut(PAGE))
        {
            old.iter_mut().zip(new).for_each(|(old, new)| *new.get_mut() = *old.get_mut());
            pages::advise(old, Advice::Discard);
        }
        (self.words, self.start) = (words, start);
    }
}
