//! One horizontal strip of a dense board, and the margins that let it run alone for a pass.

use std::ops::Range;

use super::layout::StripLayout;
use super::sheet::{RowPlace, ShuffledSheet};
use crate::kernel::{Block, Kernel, Vectors};
use crate::topology::Seams;

/// Some whole rows of a dense board, with those that it borrows from the strips above and below.
pub struct Strip {
    index: usize,
    /// The rows of the board that are the strip's own.
    pub rows: Range<usize>,
    /// The number of rows that are borrowed above, and also below.
    margin: usize,
    pub sheet: ShuffledSheet,
    /// For each row of blocks, the lanes that hold the strip's own rows.
    pub own_lanes: Vec<Block>,
}

/// A copy of a strip's first and last `margin` rows.
pub struct OuterRows([Vec<u32>; 2]);

/// The cells just outside a twisted board.
pub struct Ring {
    /// The cells left and right of each row, from the row above the board to the one below it.
    pub sides: Vec<[bool; 2]>,
    /// The rows above and below the board.
    pub ends: [Vec<bool>; 2],
}

impl OuterRows {
    pub fn of(strip: &Strip) -> Self {
        let mut outer = Self([(); 2].map(|()| vec![0; strip.sheet.stretch * strip.margin]));
        outer.copy_from(strip);
        outer
    }

    pub fn copy_from(&mut self, strip: &Strip) {
        for (rows, first) in self.0.iter_mut().zip([strip.margin, strip.rows.len()]) {
            strip.sheet.read_rows(first, rows);
        }
    }
}

impl Strip {
    pub fn new(layout: &StripLayout, index: usize) -> Self {
        let (rows, margin) = (layout.rows_of(index), layout.margin);
        debug_assert!(rows.len() >= margin, "a strip lends only rows of its own");
        let sheet = ShuffledSheet::new(layout.width, layout.band);
        let mut own_lanes = vec![Block::default(); layout.band];
        sheet.places_from(margin).take(rows.len()).for_each(|(row, lane)| own_lanes[row].0[lane] = u32::MAX);
        Self { index, rows, margin, sheet, own_lanes }
    }

    pub fn cell(&self, x: usize, y: usize) -> bool {
        self.sheet.cell(x, y + self.margin - self.rows.start)
    }

    /// Lists the places of the board's rows from `y` to the last of the strip's own.
    pub fn places_from(&self, y: usize) -> impl Iterator<Item = RowPlace> + use<> {
        self.sheet.places_from(y + self.margin - self.rows.start).take(self.rows.end - y)
    }

    pub fn population(&self, kernel: &dyn Kernel) -> u64 {
        let sheet = &self.sheet;
        (0..sheet.stretch)
            .map(|k| kernel.count_blocks(sheet.column(k), &self.own_lanes, sheet.bits_within(k)))
            .sum()
    }

    /// Returns the rows just above and just below the board, where this strip has them.
    fn rows_outside(&self, layout: &StripLayout) -> [Option<usize>; 2] {
        [
            self.margin.checked_sub(1).filter(|_| self.index == 0),
            (self.index + 1 == layout.strips).then(|| self.margin + self.rows.len()),
        ]
    }

    pub fn borrow_margins(&mut self, outer_rows: &[OuterRows]) {
        let strips = outer_rows.len();
        let above = &outer_rows[(self.index + strips - 1) % strips].0[1];
        let below = &outer_rows[(self.index + 1) % strips].0[0];
        self.sheet.write_rows(0, above);
        self.sheet.write_rows(self.margin + self.rows.len(), below);
    }

    /// Fills in the cells that touch the board from outside. What lies further out cannot get past them.
    pub fn surround(&mut self, layout: &StripLayout, ring: Option<&Ring>, vectors: Vectors) {
        for (end, y) in self.rows_outside(layout).into_iter().enumerate() {
            match (y, ring) {
                (Some(y), Some(ring)) => {
                    (0..).zip(&ring.ends[end]).for_each(|(x, &alive)| self.sheet.set_cell(x, y, alive))
                }
                (Some(y), None) if layout.down == Seams::Walls => self.sheet.clear_row(y),
                _ => {}
            }
        }
        vectors.run(
            #[inline(always)]
            || self.sheet.join_sides(layout.across == Seams::Wrapped),
        );
        if let Some(ring) = ring {
            debug_assert!(self.margin == 1, "the ring is one cell thick");
            for (y, &[left, right]) in ring.sides[self.rows.start..self.rows.end + 2].iter().enumerate() {
                self.sheet.set_cell(-1, y, left);
                self.sheet.set_cell(layout.width as isize, y, right);
            }
        }
    }
}
