//! Finding the number of an item from its hash.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, fence};

use crate::kernel::prefetch;

const SLOTS: usize = 8;
/// Keeps a tag from being 0.
const TAG_FLAG: u32 = 1 << 31;

/// Slots, filled from the first on. A free one is 0. Otherwise it has an item's number in the low bits, and in the
/// spare high bits a *tag*: some of its hash, which rules out most wrong items without fetching them.
#[derive(Default)]
#[repr(align(32))]
pub struct Bucket([AtomicU32; SLOTS]);

#[derive(Clone, Copy)]
pub struct Index<'a> {
    /// A power of two of them.
    pub buckets: &'a [Bucket],
    /// The bits of a slot that hold the number.
    pub mask: u32,
}

impl<'a> Index<'a> {
    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask | TAG_FLAG
    }

    #[inline(always)]
    fn bucket(self, place: u64) -> &'a [AtomicU32; SLOTS] {
        &self.buckets[place as usize & (self.buckets.len() - 1)].0
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    /// The number of some item: nearly always the one with this hash, if there is one. It does not branch.
    /// The item may be read only after an acquiring fence.
    #[inline(always)]
    pub fn guess(self, hash: u64) -> u32 {
        let (tag, slots) = (self.tag(hash), self.bucket(hash));
        let least = |a: u32, b: u32| select_unpredictable(a < b, a, b);
        let number = slots.iter().fold(u32::MAX, |found, slot| least(found, slot.load(Relaxed) ^ tag));
        select_unpredictable(number <= self.mask, number, 0)
    }

    /// Publishes an item, unless one that `is_equal` is there. Gives the number of whichever it is.
    #[inline(always)]
    pub fn put(self, hash: u64, number: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        debug_assert!(number != 0 && number <= self.mask, "the slot's tag would be spoilt");
        let (tag, mut place) = (self.tag(hash), hash);
        loop {
            let bucket = self.bucket(place);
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
                None => place = place.wrapping_add(1),
            }
        }
    }
}
