//! The nodes of the tree. Equal squares have equal ids.

use super::leaf::Leaf;
use super::table::{Item, SALT, Table, mix};
use crate::kernel::prefetch;

/// A branch's number, or a leaf's with [`LEAF`] set.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;
/// A successor that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;
/// Keeps ids clear of the flag, and the index within 32 bits.
const MOST_ITEMS: usize = (1 << 30) - (1 << 20);

/// Two to a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Branch {
    /// NW, NE, SW, SE.
    pub children: [Id; 4],
    /// After the longest step that its size allows.
    pub full: Id,
    /// After the shorter step that `short_step` names.
    pub short: Id,
    short_step: u32,
}

/// How far on a successor is.
#[derive(Clone, Copy, PartialEq)]
pub enum Stride {
    /// As far as the square's size allows.
    Full,
    /// Less. The number tells one such stride from another.
    Short(u32),
}

impl Branch {
    /// [`UNKNOWN`] if it is not remembered.
    #[inline]
    pub fn successor(&self, stride: Stride) -> Id {
        match stride {
            Stride::Short(step) if self.children != [EMPTY; 4] => {
                if self.short_step == step {
                    self.short
                } else {
                    UNKNOWN
                }
            }
            _ => self.full,
        }
    }

    #[inline]
    pub fn remember(&mut self, stride: Stride, successor: Id) {
        debug_assert!(successor != UNKNOWN);
        match stride {
            Stride::Full => self.full = successor,
            Stride::Short(step) => (self.short, self.short_step) = (successor, step),
        }
    }
}

impl Item for Branch {
    type Key = [Id; 4];

    fn key(&self) -> &[Id; 4] {
        &self.children
    }

    #[inline]
    fn hash(children: &[Id; 4]) -> u64 {
        mix(*children, SALT)
    }

    fn new(children: &[Id; 4]) -> Self {
        Self { children: *children, full: UNKNOWN, short: UNKNOWN, short_step: 0 }
    }
}

/// The 2x2 block of a grid that starts at this column and row.
#[inline]
pub fn block<const N: usize>(grid: &[[Id; N]], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}

/// Whether all are known, and the occupied ones are all branches or all leaves.
fn are_siblings(children: [Id; 4]) -> bool {
    let flag = (children[0] | children[1] | children[2] | children[3]) & LEAF;
    children.iter().all(|&id| id == EMPTY || id != UNKNOWN && id & LEAF == flag)
}

pub struct Store<L> {
    pub branches: Table<Branch>,
    pub leaves: Table<L>,
}

impl<L: Leaf> Default for Store<L> {
    fn default() -> Self {
        let empty = Branch { full: EMPTY, ..Branch::new(&[EMPTY; 4]) };
        Self {
            branches: Table::new(empty, L::MOST_PER_BUCKET),
            leaves: Table::new(L::default(), L::MOST_PER_BUCKET),
        }
    }
}

impl<L: Leaf> Store<L> {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub fn is_full(&self, memory: usize) -> bool {
        self.bytes() > memory || self.branches.items.len().max(self.leaves.items.len()) > MOST_ITEMS
    }

    #[inline]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches.items[id as usize]
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &L {
        debug_assert!(id == EMPTY || id & LEAF != 0, "{id} is a branch");
        &self.leaves.items[(id & !LEAF) as usize]
    }

    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branch(id).children
    }

    /// A branch's sixteenths, row by row.
    #[inline]
    pub fn grandchildren(&self, id: Id) -> [[Id; 4]; 4] {
        self.grid_of(self.children(id))
    }

    /// The quarters of a block of four branches, row by row.
    #[inline]
    pub fn grid_of(&self, [a, b, c, d]: [Id; 4]) -> [[Id; 4]; 4] {
        let [a, b, c, d] = [self.children(a), self.children(b), self.children(c), self.children(d)];
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    #[inline]
    pub fn add_leaf(&mut self, square: &L) -> Id {
        if square.is_empty() { EMPTY } else { LEAF | self.leaves.intern(square, L::hash(square)) }
    }

    #[inline]
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        debug_assert!(are_siblings(children), "{children:?}");
        if children == [EMPTY; 4] { EMPTY } else { self.branches.intern(&children, Branch::hash(&children)) }
    }

    /// Joins many at once. Asking for all their buckets, then all their nodes, lets the waits for memory overlap.
    pub fn join_all(&mut self, all: &[[Id; 4]], ids: &mut [Id]) {
        for children in all {
            self.branches.prefetch_bucket(Branch::hash(children));
        }
        for (id, children) in ids.iter_mut().zip(all) {
            *id = self.branches.guess(Branch::hash(children));
            prefetch(self.branch(*id));
        }
        for (id, children) in ids.iter_mut().zip(all) {
            if self.children(*id) != *children {
                *id = self.join(*children);
            }
        }
    }

    #[inline]
    pub fn prefetch_children(&self, id: Id) {
        for child in self.children(id) {
            if child & LEAF == 0 { prefetch(self.branch(child)) } else { prefetch(self.leaf(child)) }
        }
    }
}
