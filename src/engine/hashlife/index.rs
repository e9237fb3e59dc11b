//! Finding the number of an item from its hash.
//!
//! ```text
//! hash      | flag |   tag   |  bucket  | |
//! slot      | flag |   tag   |   number   |
//! ```
//!
//! When the index doubles, the tag's lowest bit passes to the bucket, and its place to the number. So each bucket
//! splits in two without a look at the items.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, fence};

use crate::engine::pages;
use crate::kernel::prefetch;

const SLOTS: usize = 8;
/// The bit that keeps a tag from being 0.
const TAG_FLAG: u32 = 1 << 31;

/// The slots for one hash, filled from the first on. A free slot is 0. Their tags rule out most wrong items without
/// fetching them. An item that finds its bucket full goes in the next.
#[derive(Default)]
#[repr(align(32))]
pub struct Bucket([AtomicU32; SLOTS]);

/// A hash table of item numbers, to which threads add without a lock.
#[derive(Default)]
pub struct HashIndex {
    /// The buckets, of which there are a power of two.
    buckets: Vec<Bucket>,
    /// The bits of a slot that hold the number.
    mask: u32,
    /// How many more bits the number has than the place of a bucket.
    shift: u32,
}

impl HashIndex {
    #[inline]
    pub fn buckets(&self) -> usize {
        self.buckets.len()
    }

    /// Empties the index, and readies so many buckets for so many items each.
    pub fn reset(&mut self, buckets: usize, most_per_bucket: usize) {
        self.shift = most_per_bucket.next_power_of_two().ilog2();
        self.mask = ((buckets << self.shift) - 1) as u32;
        let shrinks = buckets < self.buckets.len();
        self.buckets.clear();
        pages::reserve(&mut self.buckets, buckets);
        self.buckets.resize_with(buckets, Bucket::default);
        if shrinks {
            pages::release(&mut self.buckets);
        }
    }

    /// Doubles the buckets. The numbers that may have overflowed into their bucket are taken out and returned, for the
    /// caller to put back.
    pub fn double(&mut self) -> Vec<u32> {
        let (length, bit, mut overflowed) = (self.buckets.len(), self.mask + 1, Vec::new());
        pages::reserve(&mut self.buckets, 2 * length);
        let mut follows_full = *self.buckets[length - 1].0[SLOTS - 1].get_mut() != 0;
        for place in 0..length {
            let slots = self.buckets[place].0.each_mut().map(|slot| std::mem::take(slot.get_mut()));
            self.buckets.push(Bucket::default());
            if std::mem::replace(&mut follows_full, slots[SLOTS - 1] != 0) {
                overflowed.extend(slots.iter().filter(|&&slot| slot != 0).map(|slot| slot & self.mask));
                continue;
            }
            // Free slots come last, so they overwrite nothing.
            let (lower, upper, mut moved) = (&self.buckets[place].0, &self.buckets[place + length].0, 0);
            for (done, slot) in slots.into_iter().enumerate() {
                let moves = slot & bit != 0;
                select_unpredictable(moves, &upper[moved], &lower[(done - moved) % SLOTS])
                    .store(slot & !bit, Relaxed);
                moved += usize::from(moves);
            }
        }
        self.mask |= bit;
        overflowed
    }

    #[inline(always)]
    pub fn slots(&self) -> IndexView<'_> {
        IndexView { buckets: &self.buckets, mask: self.mask, shift: self.shift }
    }
}

/// A view of an index, small enough for a loop to keep in registers.
#[derive(Clone, Copy)]
pub struct IndexView<'a> {
    buckets: &'a [Bucket],
    mask: u32,
    shift: u32,
}

impl<'a> IndexView<'a> {
    #[inline(always)]
    fn tag(self, hash: u32) -> u32 {
        hash & !self.mask | TAG_FLAG
    }

    #[inline(always)]
    fn bucket(self, hash: u32, further: usize) -> &'a [AtomicU32; SLOTS] {
        &self.buckets[((hash >> self.shift) as usize + further) & (self.buckets.len() - 1)].0
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u32) {
        prefetch(self.bucket(hash, 0));
    }

    /// Returns the number of some item: nearly always the one with this hash, if there is one. It does not branch. The
    /// item may be read only after an acquiring fence.
    #[inline(always)]
    pub fn guess(self, hash: u32) -> u32 {
        let (tag, slots) = (self.tag(hash), self.bucket(hash, 0));
        let least = |a: u32, b: u32| select_unpredictable(a < b, a, b);
        let number = slots.iter().fold(u32::MAX, |found, slot| least(found, slot.load(Relaxed) ^ tag));
        select_unpredictable(number <= self.mask, number, 0)
    }

    /// Publishes an item, unless one that `is_equal` is there. Returns the number of whichever it is.
    #[inline(always)]
    pub fn put(self, hash: u32, number: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        debug_assert!(number != 0 && number <= self.mask, "the slot's tag would be spoilt");
        let (tag, mut further) = (self.tag(hash), 0);
        loop {
            let bucket = self.bucket(hash, further);
            let slots: [u32; SLOTS] = from_fn(|slot| bucket[slot].load(Relaxed));
            fence(Acquire);
            let mut numbers = slots.iter().map(|slot| slot ^ tag).filter(|&number| number <= self.mask);
            if let Some(equal) = numbers.find(|&number| is_equal(number)) {
                return equal;
            }
            // If another thread takes the slot first, it may be for an equal item. So the bucket is read again.
            match bucket.get(slots.iter().map(|&slot| (slot / TAG_FLAG) as usize).sum::<usize>()) {
                Some(slot) if slot.compare_exchange(0, tag | number, Release, Relaxed).is_ok() => {
                    return number;
                }
                Some(_) => {}
                None => further += 1,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_found_after_each_doubling() {
        // Eleven numbers have each hash, so buckets overflow.
        let hash = |number: u32| (number / 11).wrapping_mul(0x9e37_79b9).rotate_left(13);
        let mut index = HashIndex::default();
        index.reset(4, 6);
        for number in 1..20_000 {
            if number as usize == 6 * index.buckets() {
                for moved in index.double() {
                    index.slots().put(hash(moved), moved, |_| false);
                }
                let is_found = |old| index.slots().put(hash(old), number, |found| found == old) == old;
                assert!((1..number).all(is_found));
                let slots = index.buckets.iter().flat_map(|bucket| &bucket.0);
                assert_eq!(slots.filter(|slot| slot.load(Relaxed) != 0).count() as u32, number - 1);
            }
            index.slots().put(hash(number), number, |_| false);
        }
    }
}
