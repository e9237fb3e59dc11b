//! The nodes of the tree. Equal squares have equal ids.

use super::items::{ItemKey, ItemView};
use super::leaf::HashLeaf;
use super::note::{Stride, SuccessorNote};
use super::table::{Inserter, ItemTable};

/// A branch's number, or a leaf's with [`LEAF`] set.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;
/// The bit that is set in the id of a leaf.
pub const LEAF: Id = 1 << 31;
/// The most items in a table, which keeps ids clear of [`LEAF`] and the index within 32 bits.
const MOST_ITEMS: usize = (1 << 30) - (1 << 20);

/// A branch is its children: NW, NE, SW and SE. With its notes it takes half a cache line.
impl ItemKey for [Id; 4] {
    const WORDS: usize = 2;
    /// A branch has one [`SuccessorNote`] for the longest step that its size allows, and one for a shorter step.
    const NOTES: usize = 2;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from(self[2 * index]) | u64::from(self[2 * index + 1]) << 32
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let [north, south] = [word(0), word(1)];
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }
}

/// A view of the branches of a store.
pub type Branches<'a> = ItemView<'a, [Id; 4]>;

impl<'a> Branches<'a> {
    #[inline(always)]
    pub fn note(self, id: Id, stride: Stride) -> SuccessorNote<'a> {
        SuccessorNote { word: &self.notes(id)[usize::from(stride != Stride::FULL)], stride }
    }

    #[inline(always)]
    pub fn children(self, id: Id) -> [Id; 4] {
        self.key(id)
    }

    /// Returns a branch's sixteenths, row by row.
    #[inline(always)]
    pub fn grandchildren(self, id: Id) -> [[Id; 4]; 4] {
        self.grid_of(self.children(id))
    }

    /// Returns the quarters of a block of four branches, row by row.
    #[inline(always)]
    pub fn grid_of(self, [a, b, c, d]: [Id; 4]) -> [[Id; 4]; 4] {
        let [a, b, c, d] = [self.children(a), self.children(b), self.children(c), self.children(d)];
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }
}

/// Returns the 2x2 block of a grid that starts at this column and row.
#[inline]
pub fn block<const N: usize>(grid: &[[Id; N]], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}

/// Whether the children that are not empty are all branches or all leaves.
fn are_siblings(children: [Id; 4]) -> bool {
    let flag = (children[0] | children[1] | children[2] | children[3]) & LEAF;
    children.iter().all(|&id| id == EMPTY || id & LEAF == flag)
}

/// All the nodes that HashLife knows, each of them once.
pub struct Store<L> {
    pub branches: ItemTable<[Id; 4]>,
    pub leaves: ItemTable<L>,
}

impl<L: HashLeaf> Store<L> {
    pub fn new(memory: usize, threads: usize) -> Self {
        let per_bucket = L::MOST_PER_BUCKET;
        Self {
            branches: ItemTable::new(per_bucket, memory, threads),
            leaves: ItemTable::new(per_bucket, memory, threads),
        }
    }

    pub fn grow_if_due(&mut self) {
        self.branches.grow_if_due();
        self.leaves.grow_if_due();
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub fn is_full(&self, memory: usize) -> bool {
        self.bytes() > memory || self.branches.len().max(self.leaves.len()) > MOST_ITEMS
    }

    #[inline(always)]
    pub fn branches(&self) -> Branches<'_> {
        self.branches.items()
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> L {
        debug_assert!(id == EMPTY || id & LEAF != 0, "{id} is a branch");
        self.leaves.items().key(id & !LEAF)
    }

    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branches().children(id)
    }

    pub fn add_leaf(&mut self, square: &L) -> Id {
        if square.is_empty() { EMPTY } else { LEAF | self.leaves.add(square) }
    }

    pub fn join(&mut self, children: [Id; 4]) -> Id {
        debug_assert!(are_siblings(children), "{children:?}");
        self.branches.add(&children)
    }

    /// Finds or adds many leaves at once, from any thread. Returns `None` if the store must first grow.
    pub fn add_leaves(&self, squares: &[L], ids: &mut [Id], inserter: &mut Inserter) -> Option<()> {
        self.leaves.intern_all(squares, ids, inserter)?;
        ids.iter_mut().for_each(|id| *id |= if *id == EMPTY { 0 } else { LEAF });
        Some(())
    }

    /// Finds or adds many branches at once, from any thread. Returns `None` if the store must first grow.
    pub fn join_all(&self, all: &[[Id; 4]], ids: &mut [Id], inserter: &mut Inserter) -> Option<()> {
        debug_assert!(all.iter().copied().all(are_siblings), "{all:?}");
        self.branches.intern_all(all, ids, inserter)
    }

    #[inline(always)]
    pub fn prefetch_children(&self, children: [Id; 4], are_leaves: bool) {
        let (branches, leaves) = (self.branches(), self.leaves.items());
        for child in children {
            if are_leaves { leaves.prefetch(child & !LEAF) } else { branches.prefetch(child) }
        }
    }
}
