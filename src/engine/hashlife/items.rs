//! The items of a table, as words that threads share.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::kernel::prefetch;

/// The part of an item that tells it from every other. The default key must be that of the empty item.
pub trait ItemKey: Copy + Default + Sync {
    /// The number of words in the key, which must be even.
    const WORDS: usize;
    /// The number of further words in the item, which start as zeros.
    const NOTES: usize = 0;
    const ITEM_WORDS: usize = Self::WORDS + Self::NOTES;

    /// Returns a word of the key. The caller must ensure that `index` is below [`Self::WORDS`]. Two keys must be equal
    /// exactly if all their words are, and only the empty key may be all zeros.
    fn word(&self, index: usize) -> u64;

    /// Puts a key back together from what [`Self::word`] gave. It asks only for words below [`Self::WORDS`].
    fn from_words(word: impl Fn(usize) -> u64) -> Self;

    /// Whether this is the key of the empty item.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        (0..Self::WORDS).fold(0, |any, index| any | self.word(index)) == 0
    }

    /// Returns a hash that depends only on the words. It multiplies and folds, which spreads every bit of both words of
    /// a pair over the result.
    #[inline(always)]
    fn hash(&self) -> u32 {
        (0..Self::WORDS / 2).fold(0, |hash: u32, pair| {
            let salt = 0xa076_1d64_78bd_642f_u64.wrapping_mul(2 * pair as u64 + 1);
            let [a, b] = [self.word(2 * pair) ^ salt, self.word(2 * pair + 1) ^ salt.rotate_left(29)];
            let product = u128::from(a) * u128::from(b ^ 0xe703_7ed1_a0b4_28db);
            let folded = product as u64 ^ (product >> 64) as u64;
            hash.wrapping_add((folded ^ folded >> 32) as u32)
        })
    }
}

/// A view of all the items of a table, small enough for a loop to keep in registers.
#[derive(Clone, Copy)]
pub struct ItemView<'a, K>(pub &'a [AtomicU64], pub PhantomData<K>);

impl<'a, K: ItemKey> ItemView<'a, K> {
    #[inline(always)]
    fn words(self, number: u32) -> &'a [AtomicU64] {
        let first = number as usize * K::ITEM_WORDS;
        &self.0[first..first + K::ITEM_WORDS]
    }

    #[inline(always)]
    pub fn key(self, number: u32) -> K {
        let words = self.words(number);
        K::from_words(|index| words[index].load(Relaxed))
    }

    #[inline(always)]
    pub fn has_key(self, number: u32, key: &K) -> bool {
        let words = self.words(number);
        (0..K::WORDS).fold(0, |differences, index| differences | words[index].load(Relaxed) ^ key.word(index))
            == 0
    }

    #[inline(always)]
    pub fn set_key(self, number: u32, key: &K) {
        let words = self.words(number);
        (0..K::WORDS).for_each(|index| words[index].store(key.word(index), Relaxed));
    }

    #[inline(always)]
    pub fn notes(self, number: u32) -> &'a [AtomicU64] {
        &self.words(number)[K::WORDS..]
    }

    pub fn copy(self, from: u32, to: u32) {
        self.words(from)
            .iter()
            .zip(self.words(to))
            .for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
    }

    #[inline(always)]
    pub fn prefetch(self, number: u32) {
        self.words(number).iter().step_by(8).for_each(prefetch);
    }
}
