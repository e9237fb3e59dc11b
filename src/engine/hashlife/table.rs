//! A list in which no two items are equal, with an index to find them by content.

use crate::engine::pages;
use crate::kernel::prefetch;

const BUCKET: usize = 8;
const FEWEST_BUCKETS: usize = 32;
/// How many items ahead the index is fetched while it is built.
const LOOKAHEAD: usize = 24;

/// Multiplies and folds, which spreads every bit of both words over the result.
#[inline]
pub fn mix([a, b, c, d]: [u32; 4], salt: u64) -> u64 {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let product =
        u128::from(pair(a, b) ^ salt) * u128::from(pair(c, d) ^ salt.rotate_left(29) ^ 0xe703_7ed1_a0b4_28db);
    product as u64 ^ (product >> 64) as u64
}

pub const SALT: u64 = 0xa076_1d64_78bd_642f;

pub trait Item: Copy {
    type Key: PartialEq;

    fn key(&self) -> &Self::Key;

    fn hash(key: &Self::Key) -> u64;

    fn new(key: &Self::Key) -> Self;
}

/// Slots, filled from the first on. A free one is 0. Otherwise it has an item's number in the low bits, and in the
/// spare high bits some of its hash, which rules out most wrong items without fetching them.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; BUCKET]);

impl Bucket {
    #[inline]
    fn filled(&self) -> usize {
        self.0.iter().map(|&slot| u32::from(slot != 0)).sum::<u32>() as usize
    }
}

/// Item 0 is there from the start, and is never searched for.
pub struct Table<T> {
    pub items: Vec<T>,
    buckets: Vec<Bucket>,
    /// The index grows before its buckets hold more items than this on average.
    most_per_bucket: usize,
    /// The bits of a slot that hold the number.
    mask: u32,
}

impl<T: Item> Table<T> {
    pub fn new(first: T, most_per_bucket: usize) -> Self {
        let mut table = Self { items: vec![first], buckets: Vec::new(), most_per_bucket, mask: 0 };
        table.reindex();
        table
    }

    fn buckets_for(count: usize, most_per_bucket: usize) -> usize {
        count.div_ceil(most_per_bucket).next_power_of_two().max(FEWEST_BUCKETS)
    }

    /// What `count` items take, with their index.
    pub fn bytes_for(count: usize, most_per_bucket: usize) -> usize {
        count * size_of::<T>() + Self::buckets_for(count, most_per_bucket) * size_of::<Bucket>()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.items.len() * size_of::<T>() + self.buckets.len() * size_of::<Bucket>()
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub fn prefetch_bucket(&self, hash: u64) {
        prefetch(&self.buckets[self.place(hash)]);
    }

    /// The number of some item: nearly always the one with this hash, if there is one. It does not branch.
    #[inline]
    pub fn guess(&self, hash: u64) -> u32 {
        let (mask, tag) = (self.mask, self.tag(hash));
        let slots = self.buckets[self.place(hash)].0.iter();
        let number = slots.fold(0, |found, &slot| found | if slot & !mask == tag { slot } else { 0 }) & mask;
        if (number as usize) < self.items.len() { number } else { 0 }
    }

    /// The number of the item with this key, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, key: &T::Key, hash: u64) -> u32 {
        let (mask, tag, mut place) = (self.mask, self.tag(hash), self.place(hash));
        loop {
            let slots = &self.buckets[place].0;
            let is_tagged = |slot: u32| (slot & !mask == tag) & (slot != 0);
            if slots.iter().fold(false, |any, &slot| any | is_tagged(slot)) {
                let mut numbers = slots.iter().filter(|&&slot| is_tagged(slot)).map(|slot| slot & mask);
                if let Some(number) = numbers.find(|&number| self.items[number as usize].key() == key) {
                    return number;
                }
            }
            if slots[BUCKET - 1] == 0 {
                break;
            }
            place = self.place(place as u64 + 1);
        }
        let number = self.items.len() as u32;
        pages::reserve(&mut self.items, number as usize + 1);
        self.items.push(T::new(key));
        if self.items.len() > self.buckets.len() * self.most_per_bucket {
            self.reindex();
        } else {
            self.index(number, hash);
        }
        number
    }

    #[inline]
    fn index(&mut self, number: u32, hash: u64) {
        debug_assert!(number != 0 && number <= self.mask, "the slot would look free, or its tag be spoilt");
        let (slot, mut place) = (self.tag(hash) | number, self.place(hash));
        while self.buckets[place].0[BUCKET - 1] != 0 {
            place = self.place(place as u64 + 1);
        }
        let bucket = &mut self.buckets[place];
        bucket.0[bucket.filled()] = slot;
    }

    /// Builds the index afresh, after the items have changed or outgrown it.
    #[cold]
    pub fn reindex(&mut self) {
        let length = Self::buckets_for(self.items.len(), self.most_per_bucket);
        self.mask = ((length * self.most_per_bucket).next_power_of_two() - 1) as u32;
        let shrinks = length < self.buckets.len();
        self.buckets.clear();
        pages::reserve(&mut self.buckets, length);
        self.buckets.resize(length, Bucket::default());
        if shrinks {
            pages::release(&mut self.buckets);
        }
        for number in 1..self.items.len() {
            if let Some(soon) = self.items.get(number + LOOKAHEAD) {
                self.prefetch_bucket(T::hash(soon.key()));
            }
            self.index(number as u32, T::hash(self.items[number].key()));
        }
    }
}
