//! The nodes of the tree. Equal squares have equal ids.

use super::table::{Item, Table};
use crate::engine::prefetch::prefetch;
use crate::kernel::BitSquare;

/// A branch's number, or a bit square's with [`BIT_SQUARE`] set.
pub type Id = u32;

/// The empty square of any size.
pub const EMPTY: Id = 0;
pub const BIT_SQUARE: Id = 1 << 31;
/// A successor that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;
/// The level of the 32x32 bit squares at the bottom of the tree.
pub const BIT_SQUARE_LEVEL: u32 = 5;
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

/// Multiplies and folds, which spreads every bit of both words over the result.
#[inline]
fn mix([a, b, c, d]: [u32; 4], salt: u64) -> u64 {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let product =
        u128::from(pair(a, b) ^ salt) * u128::from(pair(c, d) ^ salt.rotate_left(29) ^ 0xe703_7ed1_a0b4_28db);
    product as u64 ^ (product >> 64) as u64
}

const SALT: u64 = 0xa076_1d64_78bd_642f;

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

impl Item for BitSquare {
    type Key = Self;

    fn key(&self) -> &Self {
        self
    }

    #[inline]
    fn hash(square: &Self) -> u64 {
        (1..)
            .zip(square.0)
            .fold(0, |hash: u64, (i, group)| hash.wrapping_add(mix(group, SALT.wrapping_mul(2 * i + 1))))
    }

    fn new(square: &Self) -> Self {
        *square
    }
}

/// The 2x2 block of a grid that starts at this column and row.
#[inline]
pub fn block<const N: usize>(grid: &[[Id; N]], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}

/// Whether all are known, and the occupied ones are all branches or all bit squares.
fn are_siblings(children: [Id; 4]) -> bool {
    let flag = (children[0] | children[1] | children[2] | children[3]) & BIT_SQUARE;
    children.iter().all(|&id| id == EMPTY || id != UNKNOWN && id & BIT_SQUARE == flag)
}

pub struct Store {
    pub branches: Table<Branch>,
    pub bit_squares: Table<BitSquare>,
}

impl Default for Store {
    fn default() -> Self {
        let empty = Branch { full: EMPTY, ..Branch::new(&[EMPTY; 4]) };
        Self { branches: Table::new(empty), bit_squares: Table::new(BitSquare::default()) }
    }
}

impl Store {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.bit_squares.bytes()
    }

    #[inline]
    pub fn is_full(&self, memory: usize) -> bool {
        self.bytes() > memory || self.branches.items.len().max(self.bit_squares.items.len()) > MOST_ITEMS
    }

    #[inline]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches.items[id as usize]
    }

    #[inline]
    pub fn bit_square(&self, id: Id) -> &BitSquare {
        debug_assert!(id == EMPTY || id & BIT_SQUARE != 0, "{id} is a branch");
        &self.bit_squares.items[(id & !BIT_SQUARE) as usize]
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
    pub fn add_bit_square(&mut self, square: &BitSquare) -> Id {
        if square.0.as_flattened().iter().fold(0, |any, row| any | row) == 0 {
            EMPTY
        } else {
            BIT_SQUARE | self.bit_squares.intern(square, BitSquare::hash(square))
        }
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
            if child & BIT_SQUARE == 0 {
                prefetch(self.branch(child))
            } else {
                prefetch(self.bit_square(child))
            }
        }
    }
}
