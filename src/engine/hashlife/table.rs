//! A list in which no two items are equal, with an index to find them by content.

use crate::engine::pages;

/// The index is kept at most half full, so that a search mostly ends at its first slot.
const SLOTS_PER_ITEM: usize = 2;
const FEWEST_SLOTS: usize = 256;

pub trait Item: Copy {
    type Key: PartialEq;

    fn key(&self) -> &Self::Key;

    fn hash(key: &Self::Key) -> u64;

    fn new(key: &Self::Key) -> Self;
}

/// Item 0 is there from the start, and is never searched for.
pub struct Table<T> {
    pub items: Vec<T>,
    /// 0 where free. Otherwise an item's number in the low bits, and in the spare high bits some of its hash,
    /// which rules out most wrong items without fetching them.
    slots: Vec<u32>,
}

impl<T: Item> Table<T> {
    pub fn new(first: T) -> Self {
        Self { items: vec![first], slots: vec![0; FEWEST_SLOTS] }
    }

    /// What `count` items take, with their index.
    pub fn bytes_for(count: usize) -> usize {
        count * size_of::<T>() + (count * SLOTS_PER_ITEM).next_power_of_two() * size_of::<u32>()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.items.len() * size_of::<T>() + self.slots.len() * size_of::<u32>()
    }

    #[inline]
    fn mask(&self) -> u32 {
        self.slots.len() as u32 - 1
    }

    /// The item that a search for this hash would look at first.
    #[inline]
    pub fn first_candidate(&self, hash: u64) -> u32 {
        let slot = self.slots[(hash as u32 & self.mask()) as usize];
        if (slot ^ (hash >> 32) as u32) & !self.mask() == 0 { slot & self.mask() } else { 0 }
    }

    /// The number of the item with this key, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, key: &T::Key, hash: u64) -> u32 {
        let mask = self.mask();
        let (mut place, tag) = (hash as u32 & mask, (hash >> 32) as u32 & !mask);
        loop {
            let slot = self.slots[place as usize];
            if slot == 0 {
                break;
            }
            if slot & !mask == tag && self.items[(slot & mask) as usize].key() == key {
                return slot & mask;
            }
            place = (place + 1) & mask;
        }
        let number = self.items.len() as u32;
        pages::reserve(&mut self.items, number as usize + 1);
        self.items.push(T::new(key));
        self.slots[place as usize] = tag | number;
        if self.items.len() * SLOTS_PER_ITEM > self.slots.len() {
            self.reindex();
        }
        number
    }

    /// Builds the index afresh, after the items have changed or outgrown it.
    #[cold]
    pub fn reindex(&mut self) {
        let length = (self.items.len() * SLOTS_PER_ITEM).next_power_of_two().max(FEWEST_SLOTS);
        let shrinks = length < self.slots.len();
        self.slots.clear();
        pages::reserve(&mut self.slots, length);
        self.slots.resize(length, 0);
        if shrinks {
            pages::release(&mut self.slots);
        }
        let mask = self.mask();
        for (number, item) in (0..).zip(&self.items).skip(1) {
            let hash = T::hash(item.key());
            let mut place = hash as u32 & mask;
            while self.slots[place as usize] != 0 {
                place = (place + 1) & mask;
            }
            self.slots[place as usize] = (hash >> 32) as u32 & !mask | number;
        }
    }
}
