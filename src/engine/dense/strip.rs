//! One horizontal strip of a dense board, and the margins that let it run alone for a pass.

use std::mem::swap;
use std::ops::Range;

use super::layout::{Border, Layout, Place};
use crate::kernel::{Block, Kernel, ROW_BATCH, Sweep};

/// One block of every row, top to bottom.
type Column = Vec<Block>;

pub struct Strip {
    index: usize,
    /// The rows of the board that are its own.
    pub rows: Range<usize>,
    /// The borrowed rows above them, and as many below.
    depth: usize,
    columns: Vec<Column>,
}

/// A copy of a strip's first and last `depth` rows, column by column.
pub struct OuterRows {
    top: Vec<Block>,
    bottom: Vec<Block>,
}

/// The cells just outside a twisted board.
pub struct Ring {
    /// Left and right of each row, from the one above the board to the one below it.
    pub sides: Vec<[bool; 2]>,
    /// The rows above and below.
    pub ends: [Vec<bool>; 2],
}

/// Columns to step into. They trade places with a strip's own, so the memory written is already in the cache.
pub struct Spares([Column; 3]);

impl Spares {
    pub fn new(layout: &Layout) -> Self {
        Self([(); 3].map(|()| vec![Block::default(); layout.column_length()]))
    }
}

impl OuterRows {
    pub fn of(strip: &Strip, layout: &Layout) -> Self {
        let rows = vec![Block::default(); layout.columns * layout.depth];
        let mut outer = Self { top: rows.clone(), bottom: rows };
        outer.copy_from(strip, layout);
        outer
    }

    pub fn copy_from(&mut self, strip: &Strip, layout: &Layout) {
        let depth = layout.depth;
        for ((column, top), bottom) in
            strip.columns.iter().zip(self.top.chunks_mut(depth)).zip(self.bottom.chunks_mut(depth))
        {
            top.copy_from_slice(&column[depth..][..depth]);
            bottom.copy_from_slice(&column[strip.rows.len()..][..depth]);
        }
    }
}

impl Strip {
    pub fn new(layout: &Layout, index: usize) -> Self {
        debug_assert!(layout.rows_of(index).len() >= layout.depth, "a strip lends only rows of its own");
        let columns = vec![vec![Block::default(); layout.column_length()]; layout.columns];
        Self { index, rows: layout.rows_of(index), depth: layout.depth, columns }
    }

    pub fn word(&self, (column, lane): Place, y: usize) -> u32 {
        self.columns[column][y + self.depth - self.rows.start].0[lane]
    }

    /// A column's blocks from row `y` to the last of the strip's own.
    pub fn rows_from(&self, column: usize, y: usize) -> &[Block] {
        &self.columns[column][y + self.depth - self.rows.start..self.depth + self.rows.len()]
    }

    pub fn own_rows(&self, column: usize) -> &[Block] {
        self.rows_from(column, self.rows.start)
    }

    pub fn population(&self, layout: &Layout, kernel: &dyn Kernel) -> u64 {
        layout
            .masks
            .iter()
            .enumerate()
            .map(|(k, on_board)| kernel.count_blocks(self.own_rows(k), on_board))
            .sum()
    }

    pub fn rows_from_mut(&mut self, column: usize, y: usize) -> &mut [Block] {
        &mut self.columns[column][y + self.depth - self.rows.start..self.depth + self.rows.len()]
    }

    /// Its rows, the borrowed ones included.
    fn height(&self) -> usize {
        self.rows.len() + 2 * self.depth
    }

    /// The rows just above and just below the board, where this strip has them.
    fn rows_outside(&self, layout: &Layout) -> [Option<usize>; 2] {
        [
            (self.index == 0).then(|| self.depth - 1),
            (self.index + 1 == layout.strips).then(|| self.depth + self.rows.len()),
        ]
    }

    /// Fills in what lies around the strip, apart from walls.
    pub fn borrow_margins(&mut self, layout: &Layout, outer_rows: &[OuterRows], ring: Option<&Ring>) {
        let above = &outer_rows[(self.index + layout.strips - 1) % layout.strips].bottom;
        let below = &outer_rows[(self.index + 1) % layout.strips].top;
        let depth = self.depth;
        for ((column, above), below) in
            self.columns.iter_mut().zip(above.chunks(depth)).zip(below.chunks(depth))
        {
            column[..depth].copy_from_slice(above);
            column[depth + self.rows.len()..][..depth].copy_from_slice(below);
        }
        if let Some(ring) = ring {
            self.copy_ring(layout, ring);
        } else if layout.across == Border::Wrap && layout.width < layout.ring_width() {
            self.copy_cells(layout, 0, layout.width, depth);
            self.copy_cells(layout, layout.width - depth, layout.ring_width() - depth, depth);
        }
    }

    /// In every row, copies `count` cells from column `from` on to column `to` on.
    fn copy_cells(&mut self, layout: &Layout, mut from: usize, mut to: usize, count: usize) {
        debug_assert!(
            from + count <= layout.width && to >= layout.width,
            "cells go from the board to spare bits"
        );
        let (end, height) = (from + count, self.height());
        while from < end {
            let count = (end - from).min(32 - from % 32).min(32 - to % 32);
            let ((source, source_lane), (target, target_lane)) = (layout.place_of(from), layout.place_of(to));
            let (mask, turn) = (u32::MAX >> (32 - count) << (to % 32), (to.wrapping_sub(from) % 32) as u32);
            let merge = |old: u32, new: u32| old & !mask | new.rotate_left(turn) & mask;
            if let Ok([source, target]) = self.columns.get_disjoint_mut([source, target]) {
                for (source, target) in source.iter().zip(&mut target[..height]) {
                    target.0[target_lane] = merge(target.0[target_lane], source.0[source_lane]);
                }
            } else {
                for Block(words) in &mut self.columns[target][..height] {
                    words[target_lane] = merge(words[target_lane], words[source_lane]);
                }
            }
            (from, to) = (from + count, to + count);
        }
    }

    fn copy_ring(&mut self, layout: &Layout, ring: &Ring) {
        debug_assert!(
            self.depth == 1 && layout.width + 2 <= layout.ring_width(),
            "the ring is one cell thick"
        );
        let (outside, sides) = (self.rows_outside(layout), &ring.sides[self.rows.start..][..self.height()]);
        let mut set = |x: usize, row: usize, alive: bool| {
            let (column, lane) = layout.place_of(x);
            let word = &mut self.columns[column][row].0[lane];
            *word = *word & !(1 << (x % 32)) | u32::from(alive) << (x % 32);
        };
        for (row, cells) in outside.into_iter().zip(&ring.ends).filter_map(|(row, cells)| Some((row?, cells)))
        {
            cells.iter().enumerate().for_each(|(x, &alive)| set(x, row, alive));
        }
        for (row, &[left, right]) in sides.iter().enumerate() {
            set(layout.ring_width() - 1, row, left);
            set(layout.width, row, right);
        }
    }

    /// Kills the cells that touch the board from beyond a wall. What lies further out cannot get past them.
    fn clear_walls(&mut self, layout: &Layout) {
        if layout.down == Border::Wall {
            for row in self.rows_outside(layout).into_iter().flatten() {
                self.columns.iter_mut().for_each(|column| column[row] = Block::default());
            }
        }
        if layout.across == Border::Wall {
            for x in [layout.width, layout.ring_width() - 1] {
                let (column, lane) = layout.place_of(x);
                self.columns[column].iter_mut().for_each(|block| block.0[lane] &= !(1 << (x % 32)));
            }
        }
    }

    /// Adds its cells after each generation to the `populations`, as far as they go.
    pub fn step(
        &mut self,
        layout: &Layout,
        kernel: &mut dyn Kernel,
        spares: &mut Spares,
        (generations, populations): (usize, &mut [u64]),
        odd: bool,
    ) {
        for done in 0..generations {
            self.clear_walls(layout);
            // Only the borrowed rows that later generations depend on are stepped.
            let margin = generations - done - 1;
            let (first, count) =
                (self.depth - margin, (self.rows.len() + 2 * margin).next_multiple_of(ROW_BATCH));
            self.step_rows(kernel, spares, first..first + count, odd ^ (done % 2 == 1));
            if let Some(population) = populations.get_mut(done) {
                *population += self.population(layout, kernel);
            }
        }
    }

    fn step_rows(&mut self, kernel: &mut dyn Kernel, spares: &mut Spares, rows: Range<usize>, odd: bool) {
        let last = self.columns.len() - 1;
        let mut sweep = |columns: &[Column], k: usize, output: &mut Column| {
            let input = |k: usize| &columns[k][rows.start - 1..=rows.end];
            let (is_first, is_last) = (k == 0, k == last);
            let (left, right) =
                (input(if is_first { last } else { k - 1 }), input(if is_last { 0 } else { k + 1 }));
            kernel.sweep(
                Sweep { left, centre: input(k), right, output: &mut output[rows.clone()], is_first, is_last },
                odd,
            );
        };
        // A new column waits in a spare until the old one's neighbours have both been stepped.
        let [first, waiting, newest] = &mut spares.0;
        sweep(&self.columns, 0, first);
        for k in 1..=last {
            sweep(&self.columns, k, newest);
            if k > 1 {
                swap(&mut self.columns[k - 1], waiting);
            }
            swap(waiting, newest);
        }
        if last > 0 {
            swap(&mut self.columns[last], waiting);
        }
        swap(&mut self.columns[0], first);
    }
}
