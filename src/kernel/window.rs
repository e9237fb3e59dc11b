//! A window of 64x64 cells, for searches that run millions of small experiments.
//!
//! A row is a pair of words, and a block holds every eighth row. The rows above and below those of one block are thus
//! the blocks beside it, and with AVX-512 a whole window is eight registers.

use super::circuit::{RuleCircuit, SumRow};
use super::{Block, LANES, Words};
use crate::shape::{Extent, Point};

/// A square of cells whose top-left one is (0, 0). All cells outside it are dead, and stay so.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Window([Block; 8]);

/// Visits the place of each set bit, from the lowest up.
#[inline(always)]
pub fn for_each_bit(mut bits: u64, mut visit: impl FnMut(i32)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as i32);
        bits &= bits - 1;
    }
}

impl Window {
    pub const SIDE: i32 = 64;
    pub const AREA: Extent =
        Extent { first: Point::ORIGIN, last: Point { x: Self::SIDE - 1, y: Self::SIDE - 1 } };

    /// Makes a window of those of the cells that lie in it.
    pub fn of(cells: impl IntoIterator<Item = Point>) -> Self {
        let mut window = Self::default();
        cells.into_iter().for_each(|cell| window.add(cell));
        window
    }

    /// Returns the move that takes a box to the middle of a window.
    pub fn centring(Extent { first, last }: Extent) -> Point {
        let twice = Self::AREA.last - first - last;
        Point { x: twice.x.div_euclid(2), y: twice.y.div_euclid(2) }
    }

    /// Returns a row, with its leftmost cell as the lowest bit. `y` is counted round and round.
    #[inline(always)]
    pub fn row(&self, y: i32) -> u64 {
        let [west, east] = self.0[y as usize % 8].0.as_chunks().0[y as usize / 8 % 8];
        u64::from(west) | u64::from(east) << 32
    }

    #[inline(always)]
    pub fn add_to_row(&mut self, y: i32, cells: u64) {
        let row = self.row(y) | cells;
        self.0[y as usize % 8].0.as_chunks_mut().0[y as usize / 8 % 8] = [row as u32, (row >> 32) as u32];
    }

    /// Makes a cell alive, if it lies in the window.
    #[inline]
    pub fn add(&mut self, cell: Point) {
        if Self::AREA.contains(cell) {
            self.add_to_row(cell.y, 1 << cell.x);
        }
    }

    #[inline]
    pub fn is_alive(&self, cell: Point) -> bool {
        Self::AREA.contains(cell) && self.row(cell.y) >> cell.x & 1 == 1
    }

    /// Returns the 3x3 square round a place in the window, as a rule takes it.
    #[inline(always)]
    pub fn neighbourhood(&self, Point { x, y }: Point) -> u16 {
        const WEST_FIRST: [u16; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
        let three = |row: u64| WEST_FIRST[(if x == 0 { row << 1 } else { row >> (x - 1) } & 7) as usize];
        let above = if y > 0 { self.row(y - 1) } else { 0 };
        let below = if y < Self::SIDE - 1 { self.row(y + 1) } else { 0 };
        three(above) << 6 | three(self.row(y)) << 3 | three(below)
    }

    /// Lists the live cells in reading order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::with_capacity(64);
        (0..Self::SIDE).for_each(|y| for_each_bit(self.row(y), |x| cells.push(Point { x, y })));
        cells
    }

    pub fn population(&self) -> u32 {
        (0..Self::SIDE).map(|y| self.row(y).count_ones()).sum()
    }

    /// Returns the box round the live cells, if there are any.
    pub fn extent(&self) -> Option<Extent> {
        let (columns, rows) = (0..Self::SIDE).fold((0, 0), |(columns, rows), y| {
            (columns | self.row(y), rows | u64::from(self.row(y) != 0) << y)
        });
        let [x, y] =
            [columns, rows].map(|bits: u64| [bits.trailing_zeros(), bits.checked_ilog2().unwrap_or(0)]);
        let corner = |end: usize| Point { x: x[end] as i32, y: y[end] as i32 };
        (rows != 0).then(|| Extent { first: corner(0), last: corner(1) })
    }

    /// Whether some cell is alive in both windows.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let words = self.0.iter().zip(&other.0).flat_map(|(own, other)| own.0.iter().zip(&other.0));
        words.fold(0, |shared, (own, other)| shared | own & other) != 0
    }
}

/// Implements [`super::Kernel::step_window`].
#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    Window(rows): &mut Window,
    generations: u32,
) {
    let (parts, none) = (LANES / V::LEN, V::splat(simd, 0));
    for generation in 0..generations as usize {
        let (circuit, first, last) = (&mut circuits[generation % 2], rows[0], rows[7]);
        for part in 0..parts {
            let earlier = if part == 0 { none } else { last.part(simd, part - 1) };
            let later = if part + 1 == parts { none } else { first.part(simd, part + 1) };
            let top: V = first.part(simd, part);
            let (above, below) =
                (earlier.last_pair_then(last.part(simd, part)), unit!(top, top.slide::<2>(later)));
            let mut start = [row(above), row(top)];
            unrolled!(half in [0, 4] {
                let fourth = if half == 0 { rows[4].part(simd, part) } else { below };
                let [a, b, c] = rows[half + 1..].first_chunk().expect("each half has three more rows");
                let under: [V; 4] = [a.part(simd, part), b.part(simd, part), c.part(simd, part), fourth];
                start = circuit.step_four(
                    start,
                    #[inline(always)]
                    |i| row(under[i]),
                    #[inline(always)]
                    |i, cells| rows[half + i].set_part(part, cells),
                );
            });
            _ = start;
        }
    }
}

/// Lines a row up with its neighbours. Unlike [`SumRow::of_pairs`], this leaves its two ends right.
#[inline(always)]
fn row<V: Words>(cells: V) -> SumRow<V> {
    let (west, east) = cells.pair_neighbours();
    let mut row = SumRow::new([west, cells, east]);
    row.is_in_order = true;
    row
}
