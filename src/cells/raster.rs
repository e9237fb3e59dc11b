//! Drawing [`Cells`] as pixels.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::node::leaf_population;
use super::window::{BlockOffset, low_bits};
use super::{Cells, LEAF_LEVEL, Leaf, Node, level_for};

/// A grid of pixels laid over the plane.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PixelGrid {
    /// The top-left cell of the first pixel.
    pub x: BigInt,
    pub y: BigInt,
    /// Each pixel covers 2^shrink cells a side.
    pub shrink: u32,
    pub width: usize,
    pub height: usize,
}

impl PixelGrid {
    /// Moves the grid by at most half a pixel, so that a pixel starts at cell (x, y).
    pub fn snapped_to(&self, x: i64, y: i64) -> Self {
        let half = BigInt::from(1) << self.shrink >> 1u8;
        let nearest = |first: &BigInt, at: i64| ((first - at + &half) >> self.shrink << self.shrink) + at;
        Self { x: nearest(&self.x, x), y: nearest(&self.y, y), ..*self }
    }
}

impl Cells {
    /// Returns a byte for each pixel, row by row: 0 where no cell lives, and otherwise the share that is alive, from 1
    /// to 255.
    ///
    /// The result depends on the cells alone, however the tree is aligned with the pixels.
    pub fn raster(&self, grid: &PixelGrid) -> Vec<u8> {
        // The walk starts some whole pixels early, so that it lies less than a pixel off the tree. Mostly it is
        // then aligned, and no leaf has to be cut.
        let depth = level_for(grid.width.max(grid.height) as u64);
        let [left, top] = [&grid.x - &self.x, &grid.y - &self.y]
            .map(|offset| -(low_bits(&(offset >> grid.shrink), depth) as i64));
        let start = |first: &BigInt, pixels: i64| first + (BigInt::from(pixels) << grid.shrink);
        let level = depth + 1 + grid.shrink;
        let (block, offset) =
            self.block_around(&self.root, &start(&grid.x, left), &start(&grid.y, top), level);
        let pixels = vec![0; grid.width * grid.height];
        let mut rasteriser =
            Rasteriser { grid, offset, pixels, counts: HashMap::new(), drawn: HashMap::new() };
        rasteriser.draw_straddling(block.each_ref(), level, left, top);
        rasteriser.pixels
    }

    /// Returns the state of each cell of a grid that is not shrunk, row by row.
    pub fn state_raster(&self, grid: &PixelGrid) -> Vec<u8> {
        debug_assert!(grid.shrink == 0, "a pixel of several cells has no one state");
        let mut states: Vec<u8> = self.raster(grid).into_iter().map(|cell| cell & 1).collect();
        for bit in 0..self.planes.len() {
            let plane = self.plane(bit).raster(grid);
            states.iter_mut().zip(plane).for_each(|(state, cell)| *state += cell & 1 << bit);
        }
        states
    }
}

/// The part of a node to count, along one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CountedPart {
    Whole,
    BeforeOffset,
    FromOffset,
}

/// One walk over the squares of a pixel grid, which takes each as the block of four nodes that it straddles.
struct Rasteriser<'a> {
    grid: &'a PixelGrid,
    offset: BlockOffset,
    pixels: Vec<u8>,
    /// The populations of the parts of shared nodes that have been counted.
    counts: HashMap<(usize, [CountedPart; 2]), u64>,
    /// Where in the pixels each block with a shared node first appears.
    drawn: HashMap<[usize; 4], usize>,
}

impl Rasteriser<'_> {
    /// Draws the square whose top-left pixel is (x, y), out of the block that it straddles.
    fn draw_straddling(&mut self, block: [&Node; 4], level: u32, x: i64, y: i64) {
        if self.offset.is_aligned(level) {
            return self.draw(block[0], level, x, y);
        }
        let side = 1i64 << (level - self.grid.shrink);
        if block.iter().all(|node| node.is_empty()) || self.is_outside(side, x, y) {
            return;
        }
        if side == 1 {
            let population = self.population(block, level);
            self.set_pixel(population, x, y);
        } else if level == LEAF_LEVEL {
            self.draw_leaf(&self.offset.leaf(block), x, y);
        } else if !(block.iter().any(|node| node.is_shared())
            && self.copy_earlier(block.map(Node::id), side, x, y))
        {
            for (i, quarter) in (0..).zip(self.offset.quarters(block, level)) {
                self.draw_straddling(quarter, level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
            }
        }
    }

    /// Draws a square that is one whole node, in half the time of [`Self::draw_straddling`].
    fn draw(&mut self, node: &Node, level: u32, x: i64, y: i64) {
        let side = 1i64 << (level - self.grid.shrink);
        if node.is_empty() || self.is_outside(side, x, y) {
            return;
        }
        if side == 1 {
            self.set_pixel(node.population(), x, y);
        } else if level == LEAF_LEVEL {
            self.draw_leaf(node.rows(), x, y);
        } else {
            for (i, child) in (0..).zip(node.children()) {
                self.draw(child, level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
            }
        }
    }

    fn is_outside(&self, side: i64, x: i64, y: i64) -> bool {
        x >= self.grid.width as i64 || y >= self.grid.height as i64 || x + side <= 0 || y + side <= 0
    }

    fn set_pixel(&mut self, population: u64, x: i64, y: i64) {
        self.pixels[y as usize * self.grid.width + x as usize] = live_share(population, self.grid.shrink);
    }

    fn draw_leaf(&mut self, rows: &Leaf, x: i64, y: i64) {
        match self.grid.shrink {
            0 => self.draw_shrunk::<0>(rows, x, y),
            1 => self.draw_shrunk::<1>(rows, x, y),
            2 => self.draw_shrunk::<2>(rows, x, y),
            _ => self.draw_shrunk::<3>(rows, x, y),
        }
    }

    /// Copies the pixels of a block that has been drawn before, and says whether it could. If not, the caller must draw
    /// the block here, since later copies may come from here.
    fn copy_earlier(&mut self, block: [usize; 4], side: i64, x: i64, y: i64) -> bool {
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else { return false };
        let (PixelGrid { width, height, .. }, side) = (self.grid, side as usize);
        if x + side > *width || y + side > *height {
            return false;
        }
        let here = y * width + x;
        let first = *self.drawn.entry(block).or_insert(here);
        if first != here {
            for row in (0..side).map(|row| row * width) {
                self.pixels.copy_within(first + row..first + row + side, here + row);
            }
        }
        first != here
    }

    fn draw_shrunk<const SHRINK: u32>(&mut self, rows: &Leaf, left: i64, top: i64) {
        let (width, height) = (self.grid.width as i64, self.grid.height as i64);
        let (counts, side) = (&const { counts_by_pixel(SHRINK) }, 16 >> SHRINK);
        let columns = left.max(0)..(left + side).min(width);
        for (y, band) in (top..).zip(rows.chunks_exact(1 << SHRINK)).filter(|(y, _)| (0..height).contains(y))
        {
            let half =
                |shift: u32| band.iter().map(|row| counts[usize::from((row >> shift) as u8)]).sum::<u64>();
            let counts = (u128::from(half(0)) | u128::from(half(8)) << (64 >> SHRINK)).to_le_bytes();
            let shares = counts.map(|count| (u16::from(count) * 255).div_ceil(1 << (2 * SHRINK)) as u8);
            let pixels =
                &mut self.pixels[(y * width + columns.start) as usize..(y * width + columns.end) as usize];
            if pixels.len() == side as usize {
                pixels.copy_from_slice(&shares[..side as usize]);
            } else {
                pixels
                    .copy_from_slice(&shares[(columns.start - left) as usize..(columns.end - left) as usize]);
            }
        }
    }

    /// Counts the live cells of a square, up to `u64::MAX`. The square takes a corner from each node of its block.
    fn population(&mut self, block: [&Node; 4], level: u32) -> u64 {
        if level == LEAF_LEVEL {
            return leaf_population(&self.offset.leaf(block));
        }
        let side = |index: usize| [CountedPart::FromOffset, CountedPart::BeforeOffset][index];
        (0..4).map(|i| self.count(block[i], level, [side(i % 2), side(i / 2)])).fold(0, u64::saturating_add)
    }

    /// Counts the live cells in part of a node. Only the nodes that the offset cuts through are visited, since the
    /// others know their populations.
    fn count(&mut self, node: &Node, level: u32, parts: [CountedPart; 2]) -> u64 {
        if node.is_empty() || parts == [CountedPart::Whole; 2] {
            return node.population();
        }
        if level == LEAF_LEVEL {
            let [columns, rows] = [0, 1].map(|axis| match parts[axis] {
                CountedPart::Whole => u16::MAX,
                CountedPart::BeforeOffset => !(u16::MAX << self.offset.within_leaf[axis]),
                CountedPart::FromOffset => u16::MAX << self.offset.within_leaf[axis],
            });
            return leaf_population(&std::array::from_fn(|y| (node.rows()[y] & columns) * (rows >> y & 1)));
        }
        if node.is_shared()
            && let Some(&known) = self.counts.get(&(node.id(), parts))
        {
            return known;
        }
        let mut count = 0u64;
        for (i, child) in node.children().iter().enumerate() {
            let inner = |axis: usize| {
                let is_far = i >> axis & 1 == 1;
                match parts[axis] {
                    CountedPart::Whole => Some(CountedPart::Whole),
                    part if is_far == self.offset.bits[axis][level as usize - 1] => Some(part),
                    part => (is_far == (part == CountedPart::FromOffset)).then_some(CountedPart::Whole),
                }
            };
            if let (Some(across), Some(down)) = (inner(0), inner(1)) {
                count = count.saturating_add(self.count(child, level - 1, [across, down]));
            }
        }
        if node.is_shared() {
            self.counts.insert((node.id(), parts), count);
        }
        count
    }
}

/// Returns, for each row of eight cells, how many are alive in each pixel. A pixel takes a byte, so that rows can be
/// added.
const fn counts_by_pixel(shrink: u32) -> [u64; 256] {
    let mut counts = [0; 256];
    let mut cells = 1usize;
    while cells < 256 {
        counts[cells] = counts[cells & (cells - 1)] + (1 << (8 * (cells.trailing_zeros() >> shrink)));
        cells += 1;
    }
    counts
}

/// The share of a pixel that is alive, rounded up so that no cell vanishes.
#[inline]
fn live_share(population: u64, shrink: u32) -> u8 {
    if population == 0 {
        return 0;
    }
    ((u128::from(population) * 255 - 1).checked_shr(2 * shrink).unwrap_or(0) + 1) as u8
}
