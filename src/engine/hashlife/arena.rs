//! The memory of a table: words that threads share, and that start as zeros.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::pages::{self, PageAdvice};

/// The words in a cache line.
const LINE: usize = 8;
/// The words in a huge page.
const PAGE: usize = 1 << 18;
/// With this much memory allowed, a large arena sets aside a quarter of it, up to as much again, and asks for pages
/// early.
const PLENTIFUL_MEMORY: usize = 1 << 30;

/// A block of zeroed words that starts on a cache line, and that its owner can replace with a larger one.
pub struct Arena {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    /// The most bytes that the engine may hold.
    memory: usize,
}

impl Arena {
    pub fn new(length: usize, memory: usize) -> Self {
        let mut arena = Self { words: Box::default(), start: 0, memory };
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
        let is_due = words.start / PAGE < page && self.memory >= PLENTIFUL_MEMORY;
        if let Some(word) = self.words().get((page + 1) * PAGE).filter(|_| is_due) {
            // This write changes nothing.
            let _ = word.compare_exchange(0, 0, Relaxed, Relaxed);
        }
    }

    /// Keeps the first `kept` words, in new memory for at least `length`.
    #[cold]
    pub fn renew(&mut self, kept: usize, length: usize) {
        let is_large = length * size_of::<u64>() >= pages::LARGE_BYTES;
        let is_plentiful = pages::ARE_LAZY && self.memory >= PLENTIFUL_MEMORY;
        let reserved =
            if is_plentiful { PLENTIFUL_MEMORY.min(self.memory / 4) } else { pages::RESERVED_BYTES };
        let wanted = (length + length / 2).max(if is_large { reserved / size_of::<u64>() } else { 0 });
        let Ok(mut words) = bytemuck::try_zeroed_slice_box::<AtomicU64>(wanted + LINE) else {
            return self.renew_in_place(kept, length);
        };
        if is_large {
            pages::advise(&mut words, PageAdvice::HugePages);
        }
        let start = first_of_line(&words);
        // The old pages go as the new ones fill.
        for (old, new) in
            self.words[self.start..][..kept].chunks_mut(PAGE).zip(words[start..].chunks_mut(PAGE))
        {
            old.iter_mut().zip(new).for_each(|(old, new)| *new.get_mut() = *old.get_mut());
            pages::advise(old, PageAdvice::Discard);
        }
        (self.words, self.start) = (words, start);
    }

    /// Renews the arena within its own allocation, which the allocator can extend. Under a limit on addresses there may
    /// be no room for a second.
    fn renew_in_place(&mut self, kept: usize, length: usize) {
        let mut words = std::mem::take(&mut self.words).into_vec();
        words.truncate(self.start + kept);
        words.drain(..self.start);
        words.reserve_exact(length + LINE - kept);
        words.resize_with(length + LINE, AtomicU64::default);
        self.words = words.into();
        self.start = first_of_line(&self.words);
        self.words.rotate_right(self.start);
    }
}

fn first_of_line(words: &[AtomicU64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_renew_keep_some_words_and_clear_the_rest() {
        for renew in [Arena::renew, Arena::renew_in_place] {
            let mut arena = Arena::new(1000, 0);
            (1..).zip(arena.words()).for_each(|(value, word)| word.store(value, Relaxed));
            renew(&mut arena, 700, 200_000);
            let words = arena.words()[..200_000].iter().map(|word| word.load(Relaxed));
            assert!(
                words.eq((1..=700).chain(std::iter::repeat_n(0, 199_300)))
                    && first_of_line(arena.words()) == 0
            );
        }
    }
}
