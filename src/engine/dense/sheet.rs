//! A rectangle of cells, laid out so that a cell's neighbours are the same bit of other blocks.
//!
//! The sheet is cut into 32 stretches across and 16 bands down. Each of those 512 patches has one bit of every block:
//!
//! ```text
//! cell (x, y) is in column x % stretch, row y % band; there it is bit x / stretch of lane y / band
//! ```
//!
//! To be read or written in bulk it is *unshuffled*. Column `k` then holds the cells from `32 * k` on, as plain words.

use std::array::from_fn;

use crate::kernel::{Block, COLUMN_BATCH, DRIFT, Kernel, LANES, Sweep};

const BITS: usize = 32;

/// The cells of one strip and of its borrowed rows, in the order that [`Kernel::sweep`] steps.
pub struct ShuffledSheet {
    width: usize,
    /// The width of a stretch, which is the number of columns of blocks.
    pub stretch: usize,
    /// The height of a band, which is the number of rows of blocks.
    pub band: usize,
    /// The blocks column by column, with a spare block on every side.
    blocks: Vec<Block>,
    /// The columns of room to the left of the sheet.
    drift: usize,
}

/// The row of blocks and the lane that hold a row of cells.
pub type RowPlace = (usize, usize);

impl ShuffledSheet {
    pub fn new(width: usize, band: usize) -> Self {
        let blocks = vec![Block::default(); Self::block_count(width, band)];
        Self { width, stretch: width.div_ceil(BITS), band, blocks, drift: DRIFT }
    }

    pub fn block_count(width: usize, band: usize) -> usize {
        (width.div_ceil(BITS).next_multiple_of(COLUMN_BATCH) + 2 + DRIFT) * (band + 2)
    }

    fn place_of(&self, y: usize) -> RowPlace {
        (y % self.band, y / self.band)
    }

    /// Lists the places of the rows from `y` on.
    pub fn places_from(&self, y: usize) -> impl Iterator<Item = RowPlace> + Clone + use<> {
        let band = self.band;
        let next =
            move |&(row, lane): &RowPlace| Some(if row + 1 < band { (row + 1, lane) } else { (0, lane + 1) });
        std::iter::successors(Some(self.place_of(y)), next)
    }

    /// Returns the index of a column's first block. Column -1 is the spare one on the left.
    fn start_of(&self, column: isize) -> usize {
        (self.drift + 1).wrapping_add_signed(column) * (self.band + 2) + 1
    }

    pub fn column(&self, column: usize) -> &[Block] {
        &self.blocks[self.start_of(column as isize)..][..self.band]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [Block] {
        let start = self.start_of(column as isize);
        &mut self.blocks[start..][..self.band]
    }

    /// Copies rows from row `y` on into as many words as there are.
    pub fn read_rows(&self, y: usize, words: &mut [u32]) {
        for (words, (row, lane)) in words.chunks_mut(self.stretch).zip(self.places_from(y)) {
            let columns = self.blocks[self.start_of(0) + row..].chunks(self.band + 2);
            words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[0].0[lane % LANES]);
        }
    }

    pub fn write_rows(&mut self, y: usize, words: &[u32]) {
        for (words, (row, lane)) in words.chunks(self.stretch).zip(self.places_from(y)) {
            let start = self.start_of(0) + row;
            let columns = self.blocks[start..].chunks_mut(self.band + 2);
            words.iter().zip(columns).for_each(|(&word, column)| column[0].0[lane % LANES] = word);
        }
    }

    pub fn clear_row(&mut self, y: usize) {
        let (row, lane) = self.place_of(y);
        (0..self.stretch).for_each(|column| self.column_mut(column)[row].0[lane] = 0);
    }

    /// Returns the bits of a column that are within the width.
    pub fn bits_within(&self, column: usize) -> u32 {
        u32::MAX >> (BITS - (self.width - column).div_ceil(self.stretch))
    }

    /// Returns the column and bit of a cell. Cells just outside the width are where their neighbours will look for
    /// them.
    fn locate(&self, x: isize) -> (isize, usize) {
        let bit = x.clamp(0, self.width as isize - 1) as usize / self.stretch;
        (x - (bit * self.stretch) as isize, bit)
    }

    pub fn cell(&self, x: usize, y: usize) -> bool {
        let ((column, bit), (row, lane)) = (self.locate(x as isize), self.place_of(y));
        self.blocks[self.start_of(column) + row].0[lane] >> bit & 1 == 1
    }

    /// Sets a cell, which may lie just outside the width once the sides have been joined.
    pub fn set_cell(&mut self, x: isize, y: usize, alive: bool) {
        let ((column, bit), (row, lane)) = (self.locate(x), self.place_of(y));
        let start = self.start_of(column);
        let word = &mut self.blocks[start + row].0[lane];
        *word = *word & !(1 << bit) | u32::from(alive) << bit;
    }

    /// Has each stretch go on into the next. Beyond the sides lie the opposite sides if it `wraps`, and else nothing.
    #[inline(always)]
    pub fn join_sides(&mut self, wraps: bool) {
        let ((beyond, bit), stretch, kept) =
            (self.locate(self.width as isize), self.stretch as isize, u32::from(wraps));
        let [west, first, edge, beyond, last, east] =
            [-1, 0, beyond - 1, beyond, stretch - 1, stretch].map(|column| self.start_of(column));
        for row in 0..self.band {
            let [first, edge, last] = [first, edge, last].map(|start| self.blocks[start + row].0);
            self.blocks[west + row] = Block(from_fn(|lane| last[lane] << 1 | edge[lane] >> bit & kept));
            let mut old = from_fn(|lane| first[lane] >> 1);
            if beyond != east {
                (self.blocks[east + row], old) = (Block(old), self.blocks[beyond + row].0);
            }
            self.blocks[beyond + row] =
                Block(from_fn(|lane| old[lane] & !(1 << bit) | (first[lane] & kept) << bit));
        }
    }

    /// Takes one generation. The sides must have been joined. The last row is taken to lie above the first.
    pub fn step(&mut self, kernel: &mut dyn Kernel, odd: bool) {
        kernel.sweep(
            Sweep { blocks: &mut self.blocks, length: self.band + 2, drifts_left: self.drift > 0 },
            odd,
        );
        self.drift = DRIFT - self.drift;
    }

    /// Calls `visit` for each row of blocks, as it would be unshuffled.
    #[inline(always)]
    pub fn for_each_plain_row(&self, mut visit: impl FnMut(usize, &[Block])) {
        let mut plain = vec![Block::default(); self.stretch + 1];
        for row in 0..self.band {
            self.unshuffle_row(row, &mut plain);
            visit(row, &plain[..self.stretch]);
        }
    }

    /// Writes one row of blocks as plain words. Cells beyond the width come out dead.
    #[inline(always)]
    fn unshuffle_row(&self, row: usize, plain: &mut [Block]) {
        plain.fill(Block::default());
        for first in (0..self.stretch).step_by(BITS) {
            let mut square = [Block::default(); BITS];
            for (block, column) in square.iter_mut().zip(first..self.stretch) {
                *block = self.blocks[self.start_of(column as isize) + row];
            }
            transpose(&mut square);
            for (bit, Block(words)) in square.iter().enumerate() {
                let x = bit * self.stretch + first;
                let [Block(low), Block(high)] = [plain[x / BITS], plain[x / BITS + 1]];
                plain[x / BITS] = Block(from_fn(|lane| low[lane] | words[lane] << (x % BITS)));
                plain[x / BITS + 1] = Block(from_fn(|lane| high[lane] | words[lane] >> 1 >> (31 - x % BITS)));
            }
        }
        let within = u32::MAX >> (BITS * self.stretch - self.width);
        plain[self.stretch - 1].0.iter_mut().for_each(|word| *word &= within);
    }

    #[inline(always)]
    pub fn unshuffle(&mut self) {
        let mut plain = vec![Block::default(); self.stretch + 1];
        for row in 0..self.band {
            self.unshuffle_row(row, &mut plain);
            (0..self.stretch).for_each(|column| self.column_mut(column)[row] = plain[column]);
        }
    }

    #[inline(always)]
    pub fn shuffle(&mut self) {
        let mut plain = vec![Block::default(); self.stretch + 1];
        for row in 0..self.band {
            (0..self.stretch).for_each(|column| plain[column] = self.column(column)[row]);
            for first in (0..self.stretch).step_by(BITS) {
                let mut square = [Block::default(); BITS];
                for (bit, block) in square.iter_mut().enumerate() {
                    let x = bit * self.stretch + first;
                    let [Block(low), Block(high)] = [plain[x / BITS], plain[x / BITS + 1]];
                    *block =
                        Block(from_fn(|lane| low[lane] >> (x % BITS) | high[lane] << 1 << (31 - x % BITS)));
                }
                transpose(&mut square);
                for (block, column) in square.iter().zip(first..self.stretch) {
                    self.column_mut(column)[row] = *block;
                }
            }
        }
    }
}

/// Swaps bit `i` of block `j` with bit `j` of block `i`, in every lane.
#[inline(always)]
fn transpose(square: &mut [Block; BITS]) {
    for size in [16, 8, 4, 2, 1] {
        let low_halves = u32::MAX / ((1 << size) + 1);
        for pair in 0..BITS / 2 {
            let i = pair / size * 2 * size + pair % size;
            let [Block(a), Block(b)] = [square[i], square[i + size]];
            let swapped: [u32; LANES] = from_fn(|lane| (a[lane] >> size ^ b[lane]) & low_halves);
            square[i] = Block(from_fn(|lane| a[lane] ^ swapped[lane] << size));
            square[i + size] = Block(from_fn(|lane| b[lane] ^ swapped[lane]));
        }
    }
}
