//! Collecting garbage: mark what is wanted, slide it down over the rest, and renumber.

use super::leaf::HashLeaf;
use super::note::SuccessorNote;
use super::store::{EMPTY, Id, LEAF, Store};
use super::table::ItemTable;
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{NODE_BYTES, Node};

/// The bytes that a branch takes as a node of a `Cells`, with its entry in the table of copies.
const SNAPSHOT_BRANCH_BYTES: usize = NODE_BYTES + hash_entry_bytes::<(Id, Node)>();

/// The remembered successors that a collection keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Successors {
    /// The successors of everything that is kept.
    All,
    /// Only the successors of the nodes being worked on.
    Own,
}

/// A bit for each item of a table, which is set if the item is to be kept.
struct MarkBits {
    words: Vec<u64>,
    /// The number of bits set before each word, and last the number in all.
    counts: Vec<u32>,
}

impl MarkBits {
    fn new(length: usize) -> Self {
        let mut words = vec![0; length.div_ceil(64)];
        words[0] = 1 << EMPTY;
        Self { words, counts: Vec::new() }
    }

    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Sets an item's bit, and says whether it was clear.
    fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.contains(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        is_new
    }

    fn count(&mut self) {
        let totals = self.words.iter().scan(0, |total, word| {
            *total += word.count_ones();
            Some(*total)
        });
        self.counts = [0].into_iter().chain(totals).collect();
    }

    fn total(&self) -> usize {
        self.counts[self.words.len()] as usize
    }

    /// Returns how many set bits come before an item's own, if that is set.
    fn rank(&self, number: u32) -> Option<u32> {
        let word = number as usize / 64;
        self.contains(number)
            .then(|| self.counts[word] + (self.words[word] & !(u64::MAX << (number % 64))).count_ones())
    }
}

/// The nodes of a store that survive a collection.
pub struct Marks {
    branches: MarkBits,
    leaves: MarkBits,
}

impl Marks {
    /// Marks only the nodes that make up the current generation.
    pub fn from_root(store: &Store<impl HashLeaf>, root: Id) -> Self {
        Self::of_work(store, root, &[], Successors::Own)
    }

    /// Marks the nodes of the current generation, those of an unfinished step, and some of their successors.
    pub fn of_work(store: &Store<impl HashLeaf>, root: Id, unfinished: &[Id], keep: Successors) -> Self {
        let mut marks =
            Self { branches: MarkBits::new(store.branches.len()), leaves: MarkBits::new(store.leaves.len()) };
        let successors = |id: Id| {
            store.branches().notes(id).iter().filter_map(SuccessorNote::known).map(SuccessorNote::successor)
        };
        let own_successors = unfinished.iter().filter(|&id| id & LEAF == 0).flat_map(|&id| successors(id));
        let wanted = own_successors.chain(unfinished.iter().copied()).chain([root]);
        let mut pending: Vec<Id> = wanted.filter(|&id| marks.insert(id)).collect();
        while let Some(id) = pending.pop() {
            pending.extend(store.children(id).into_iter().filter(|&id| marks.insert(id)));
            if keep == Successors::All {
                pending.extend(successors(id).filter(|&id| marks.insert(id)));
            }
        }
        marks.branches.count();
        marks.leaves.count();
        marks
    }

    /// Marks a node, and says whether it is a branch that was not marked yet.
    fn insert(&mut self, id: Id) -> bool {
        if id & LEAF != 0 {
            self.leaves.insert(id & !LEAF);
        }
        id & LEAF == 0 && self.branches.insert(id)
    }

    /// Returns the bytes that the store would take after a sweep.
    pub fn bytes<L: HashLeaf>(&self) -> usize {
        ItemTable::<[Id; 4]>::bytes_for(self.branches.total(), L::MOST_PER_BUCKET)
            + ItemTable::<L>::bytes_for(self.leaves.total(), L::MOST_PER_BUCKET)
    }

    /// Returns the most bytes that the marked nodes take in each tree of a snapshot.
    pub fn snapshot_bytes<L: HashLeaf>(&self) -> usize {
        let patches = self.leaves.total() >> (2 * (L::PATCH_LEVEL - L::LEVEL));
        self.branches.total() * SNAPSHOT_BRANCH_BYTES + patches * L::SNAPSHOT_BYTES
    }

    /// Returns a node's id after the sweep, if it survives.
    pub fn renumbered(&self, id: Id) -> Option<Id> {
        match id {
            ..LEAF => self.branches.rank(id),
            _ => self.leaves.rank(id & !LEAF).map(|number| number | LEAF),
        }
    }

    pub fn sweep(&self, store: &mut Store<impl HashLeaf>) {
        store.leaves.retain(|number| self.leaves.contains(number), |leaf, _| leaf);
        store.branches.retain(
            |number| self.branches.contains(number),
            |children, notes| {
                for note in notes.iter().filter_map(SuccessorNote::known) {
                    self.renumbered(note.successor()).map_or_else(|| note.forget(), |id| note.remember(id));
                }
                children.map(|id| self.renumbered(id).expect("children are marked"))
            },
        );
    }
}
