//! One bit of each cell of a tile of many states, and the margin that it borrows.
//!
//! A tile's own 48x112 cells lie in the middle of 64x128. The margin around them is clear while it is stored.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::gates::parity;
use super::{Block, Vector};

pub const BLOCKS: usize = 16;

/// One bit for each of 64x128 cells.
///
/// Row `r` is in block `r % 16`, pair `r / 16`, much as in [`super::tile`]. So the top margin is the first pair of the
/// first eight blocks, and the bottom margin is the last pair of the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Plane(pub(super) [Block; BLOCKS]);

impl Plane {
    pub const ROWS: usize = 8 * BLOCKS;
    /// A tile's own columns and rows.
    pub const OWN: [usize; 2] = [64 - 2 * Self::MARGIN, Self::ROWS - 2 * Self::MARGIN];
    pub const MARGIN: usize = 8;

    #[inline(always)]
    pub fn from_rows(row: impl Fn(usize) -> u64) -> Self {
        let mut plane = Self::default();
        (0..Self::ROWS).for_each(|y| plane.add_to_row(y, row(y)));
        plane
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        let words = &self.0[y % BLOCKS].0[y / BLOCKS * 2..];
        u64::from(words[0]) | u64::from(words[1]) << 32
    }

    /// Returns one of the squares of 16x16 that the tile's own cells make.
    #[inline(always)]
    pub fn leaf(&self, [column, row]: [usize; 2]) -> [u16; 16] {
        // Knowing the limits, the compiler need not check each row.
        let start = |leaf: usize, axis: usize| Self::MARGIN + 16 * leaf.min(Self::OWN[axis] / 16 - 1);
        let (left, top) = (start(column, 0), start(row, 1));
        std::array::from_fn(|y| (self.row(top + y) >> left) as u16)
    }

    #[inline(always)]
    pub fn add_to_row(&mut self, y: usize, cells: u64) {
        let cells = cells | self.row(y);
        self.0[y % BLOCKS].0[y / BLOCKS * 2..][..2].copy_from_slice(&[cells as u32, (cells >> 32) as u32]);
    }
}

/// Returns the blocks of three tiles side by side, as the middle one sees them.
#[inline(always)]
fn across<S: Simd>(simd: S, [west, middle, east]: [&Block; 3]) -> Vector<S> {
    let middle = middle.load(simd);
    let (west, east) = unit!(middle, {
        let [west, east]: [u64x8<S>; 2] = [west.load(simd).bitcast(), east.load(simd).bitcast()];
        ((west >> Plane::OWN[0] as u32).bitcast(), (east << Plane::OWN[0] as u32).bitcast())
    });
    parity(west, middle, east)
}

/// Implements [`super::Kernel::pad_planes`].
#[inline(always)]
pub fn pad<S: Simd>(simd: S, around: [&[Plane]; 9], to: &mut [Plane]) {
    let none = Vector::splat(simd, 0);
    for (index, plane) in to.iter_mut().enumerate() {
        let mut blocks = [&around[0][index].0; 9];
        unrolled!(at in [1, 2, 3, 4, 5, 6, 7, 8] { blocks[at] = &around[at][index].0 });
        let [nw, n, ne, w, own, e, sw, s, se] = blocks;
        for i in 0..Plane::MARGIN {
            let north = across(simd, [&nw[i], &n[i], &ne[i]]);
            let middle = across(simd, [&w[i], &own[i], &e[i]]);
            plane.0[i].store(unit!(none, middle | north.slide::<14>(none)));
        }
        for i in Plane::MARGIN..BLOCKS {
            let south = across(simd, [&sw[i], &s[i], &se[i]]);
            let middle = across(simd, [&w[i], &own[i], &e[i]]);
            plane.0[i].store(unit!(none, middle | none.slide::<2>(south)));
        }
    }
}

/// Implements [`super::Kernel::unpad_planes`].
#[inline(always)]
pub fn unpad<S: Simd>(simd: S, cells: &[Plane], kept: &Plane, old: &[Plane], to: &mut [Plane]) -> u16 {
    let mut changed = [Vector::splat(simd, 0); 2];
    for ((cells, old), to) in cells.iter().zip(old).zip(to) {
        for (half, changed) in changed.iter_mut().enumerate() {
            for i in 8 * half..8 * half + 8 {
                let new = unit!(changed, cells.0[i].load(simd) & kept.0[i].load(simd));
                *changed = unit!(new, *changed | (new ^ old.0[i].load(simd)));
                to.0[i].store(new);
            }
        }
    }
    let [first, second]: [[u64; 8]; 2] =
        [changed[0].bitcast::<u64x8<S>>().into(), changed[1].bitcast::<u64x8<S>>().into()];
    let rows = [second[0], (0..8).fold(0, |any, pair| any | first[pair] | second[pair]), first[7]];
    let columns = [0xff << Plane::MARGIN, u64::MAX, 0xff << Plane::OWN[0]];
    (0..9).fold(0, |seen, at| seen | u16::from(rows[at / 3] & columns[at % 3] != 0) << at)
}

/// Implements [`super::Kernel::count_planes`].
#[inline(always)]
pub fn count<S: Simd>(simd: S, planes: &[Plane]) -> u64 {
    let mut counts = Vector::splat(simd, 0);
    for i in 0..BLOCKS {
        let mut cells = Vector::splat(simd, 0);
        for plane in planes {
            cells = unit!(cells, cells | plane.0[i].load(simd));
        }
        counts = unit!(cells, counts + cells.count_ones());
    }
    counts.as_slice().iter().map(|&count| u64::from(count)).sum()
}
