//! A list in which no two items are equal, with an index to find them by content.
//!
//! Threads add to it side by side, without a lock. Each writes an item under a number that it has taken beforehand, and
//! then publishes it in the index. Only the owner moves items or builds the index, so a thread stops when the numbers
//! run out.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use super::arena::Arena;
use super::index::{Bucket, HashIndex};
use super::items::{ItemKey, ItemView};

/// The most items that are looked up together, and so the most numbers that are taken at once.
pub const MOST_AT_ONCE: usize = 288;
/// A thread takes at least one part in this many of the numbers so far, so that it seldom has to take more.
const SHARE_TAKEN: usize = 64;
/// The index is built this many items at a time.
const INDEXED_AT_ONCE: usize = 64;

/// What one thread needs to add items.
pub struct Inserter {
    /// The numbers that the thread has taken and not yet used. Their items are empty.
    free: Vec<u32>,
    hashes: [u32; MOST_AT_ONCE],
    /// The places, among the keys being looked up, of those that were not found at the first guess.
    missed: [u16; MOST_AT_ONCE],
}

impl Default for Inserter {
    fn default() -> Self {
        Self { free: Vec::new(), hashes: [0; _], missed: [0; _] }
    }
}

/// A number on cache lines of its own, since it changes and its neighbours are read all the time.
#[repr(align(128))]
struct Counter(AtomicUsize);

/// A numbered list of unequal items, with its index. Item 0 is the empty one, which is not in the index.
pub struct ItemTable<K> {
    arena: Arena,
    index: HashIndex,
    /// How many numbers have been given out.
    taken: Counter,
    /// The items that there is room for, in the arena and in the index.
    room: usize,
    /// The index grows before its buckets hold more items than this on average.
    most_per_bucket: usize,
    threads: usize,
    key: PhantomData<K>,
}

impl<K: ItemKey> ItemTable<K> {
    pub fn new(most_per_bucket: usize, memory: usize, threads: usize) -> Self {
        let (index, room, key) = Default::default();
        let (arena, taken) = (Arena::new((1 + MOST_AT_ONCE) * K::ITEM_WORDS, memory), Counter(1.into()));
        let mut table = Self { arena, index, taken, room, most_per_bucket, threads, key };
        table.reindex();
        table
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.taken.0.load(Relaxed)
    }

    fn buckets_for(count: usize, most_per_bucket: usize) -> usize {
        (count + MOST_AT_ONCE).div_ceil(most_per_bucket).next_power_of_two()
    }

    /// Returns the bytes that `count` items take, with their index.
    pub fn bytes_for(count: usize, most_per_bucket: usize) -> usize {
        count * K::ITEM_WORDS * size_of::<u64>()
            + Self::buckets_for(count, most_per_bucket) * size_of::<Bucket>()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.len() * K::ITEM_WORDS * size_of::<u64>() + self.index.buckets() * size_of::<Bucket>()
    }

    #[inline(always)]
    pub fn items(&self) -> ItemView<'_, K> {
        ItemView(self.arena.words(), PhantomData)
    }

    /// Finds or adds the items with these keys. Returns `None` if the table must first grow.
    ///
    /// Asking for all their buckets, then all their items, lets the waits for memory overlap.
    #[inline(never)]
    pub fn intern_all(&self, keys: &[K], found: &mut [u32], inserter: &mut Inserter) -> Option<()> {
        let (items, index, Inserter { free, hashes, missed }) = (self.items(), self.index.slots(), inserter);
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = key.hash();
            index.prefetch(*hash);
        }
        for (number, &hash) in found.iter_mut().zip(&*hashes) {
            *number = index.guess(hash);
            items.prefetch(*number);
        }
        fence(Acquire);
        let mut count = 0;
        for (place, (&number, key)) in (0..).zip(found.iter().zip(keys)) {
            missed[count] = place;
            count += usize::from(!items.has_key(number, key));
        }
        if count > free.len() {
            self.take_numbers(free, count)?;
        }
        for place in missed[..count].iter().map(|&place| usize::from(place)) {
            let fresh = free[free.len() - 1];
            found[place] = self.intern(&keys[place], hashes[place], fresh);
            free.truncate(free.len() - usize::from(found[place] == fresh));
        }
        Some(())
    }

    #[cold]
    fn take_numbers(&self, free: &mut Vec<u32>, least: usize) -> Option<()> {
        let count = (self.len() / SHARE_TAKEN).clamp(least, MOST_AT_ONCE);
        let take = |taken: usize| Some(taken + count).filter(|&taken| taken <= self.room);
        let first = self.taken.0.fetch_update(Relaxed, Relaxed, take).ok()?;
        free.splice(..0, (first as u32..(first + count) as u32).rev());
        if self.threads > 1 {
            self.arena.fetch_page_after(first * K::ITEM_WORDS..(first + count) * K::ITEM_WORDS);
        }
        Some(())
    }

    /// Finds or adds one item for the table's owner, who needs no [`Inserter`].
    pub fn add(&mut self, key: &K) -> u32 {
        self.grow_if_due();
        let fresh = self.len() as u32;
        let number = self.intern(key, key.hash(), fresh);
        *self.taken.0.get_mut() += usize::from(number == fresh);
        number
    }

    /// Returns the number of the item with this key, which is `fresh` if it is new.
    #[inline(always)]
    fn intern(&self, key: &K, hash: u32, fresh: u32) -> u32 {
        if key.is_empty() {
            return 0;
        }
        let items = self.items();
        items.set_key(fresh, key);
        let number = self.index.slots().put(hash, fresh, |number| items.has_key(number, key));
        if number != fresh {
            items.set_key(fresh, &K::default());
        }
        number
    }

    /// Makes room for the most numbers that a thread may take.
    #[inline]
    pub fn grow_if_due(&mut self) {
        if self.len() + MOST_AT_ONCE > self.room {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let (length, wanted) = (self.len(), self.len() + MOST_AT_ONCE);
        if wanted * K::ITEM_WORDS > self.arena.words().len() {
            self.arena.renew(length * K::ITEM_WORDS, (wanted + length / 8) * K::ITEM_WORDS);
        }
        while wanted > self.index.buckets() * self.most_per_bucket {
            let overflowed = self.index.double();
            overflowed.chunks(INDEXED_AT_ONCE).for_each(|numbers| self.list_in_index(numbers));
        }
        self.measure_room();
    }

    fn measure_room(&mut self) {
        self.room =
            (self.arena.words().len() / K::ITEM_WORDS).min(self.index.buckets() * self.most_per_bucket);
    }

    /// Slides the items that are kept down over the others, and lets `update` change each one's key and notes. No
    /// [`Inserter`] from before may be used afterwards.
    pub fn retain(&mut self, is_kept: impl Fn(u32) -> bool, update: impl Fn(K, &[AtomicU64]) -> K) {
        let (items, mut kept) = (self.items(), 0);
        for number in (0..self.len() as u32).filter(|&number| is_kept(number)) {
            items.copy(number, kept);
            items.set_key(kept, &update(items.key(kept), items.notes(kept)));
            kept += 1;
        }
        let kept = kept as usize;
        *self.taken.0.get_mut() = kept;
        // Which table will grow next is unknown, so neither may sit on memory.
        self.arena.renew(kept * K::ITEM_WORDS, (kept + MOST_AT_ONCE) * K::ITEM_WORDS);
        self.reindex();
    }

    /// Builds the index afresh, after the items have changed.
    fn reindex(&mut self) {
        self.index.reset(Self::buckets_for(self.len(), self.most_per_bucket), self.most_per_bucket);
        self.measure_room();
        for first in (1..self.len()).step_by(INDEXED_AT_ONCE) {
            let numbers: [u32; INDEXED_AT_ONCE] = std::array::from_fn(|i| (first + i) as u32);
            self.list_in_index(&numbers[..INDEXED_AT_ONCE.min(self.len() - first)]);
        }
    }

    /// Adds items to the index. They must not be empty, or be in it already.
    fn list_in_index(&self, numbers: &[u32]) {
        let (items, index, mut hashes) = (self.items(), self.index.slots(), [0; INDEXED_AT_ONCE]);
        numbers.iter().for_each(|&number| items.prefetch(number));
        for (hash, &number) in hashes.iter_mut().zip(numbers) {
            *hash = items.key(number).hash();
            index.prefetch(*hash);
        }
        for (hash, &number) in hashes.into_iter().zip(numbers) {
            index.put(hash, number, |_| false);
        }
    }
}
