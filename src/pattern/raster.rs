//! A pattern as pixels.

use num_bigint::BigInt;

use super::window::low_bits;
use super::{LEAF_LEVEL, Leaf, Node, Pattern, level_for};

/// A grid of pixels laid over the plane.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PixelGrid {
    /// The top-left cell.
    pub x: BigInt,
    pub y: BigInt,
    /// Each pixel covers 2^shrink cells a side.
    pub shrink: u32,
    pub width: usize,
    pub height: usize,
}

impl Pattern {
    /// One byte a pixel, row by row: 0 where no cell lives, else the share alive from 1 to 255.
    ///
    /// When pixels cover several cells they follow the tree's own grid, so cells may show half a pixel off.
    pub fn raster(&self, pixel_grid: &PixelGrid) -> Vec<u8> {
        let nearest_pixel =
            |offset: BigInt| (offset + (BigInt::from(1) << pixel_grid.shrink >> 1u8)) >> pixel_grid.shrink;
        let (left, top) = (nearest_pixel(&pixel_grid.x - &self.x), nearest_pixel(&pixel_grid.y - &self.y));
        let depth = level_for(pixel_grid.width.max(pixel_grid.height) as u64);
        let level = depth + pixel_grid.shrink;
        let mut rasteriser = Rasteriser { pixel_grid, pixels: vec![0; pixel_grid.width * pixel_grid.height] };
        for (i, node) in (0i64..).zip(&self.aligned_block(&(&left >> depth), &(&top >> depth), level)) {
            let start = |index: i64, offset: &BigInt| (index << depth) - low_bits(offset, depth) as i64;
            rasteriser.draw(node, level, start(i % 2, &left), start(i / 2, &top));
        }
        rasteriser.pixels
    }
}

struct Rasteriser<'a> {
    pixel_grid: &'a PixelGrid,
    pixels: Vec<u8>,
}

impl Rasteriser<'_> {
    fn draw(&mut self, node: &Node, level: u32, x: i64, y: i64) {
        let PixelGrid { shrink, width, height, .. } = *self.pixel_grid;
        let side = 1i64 << (level - shrink);
        if node.is_empty() || x >= width as i64 || y >= height as i64 || x + side <= 0 || y + side <= 0 {
            return;
        }
        if level == shrink {
            self.pixels[y as usize * width + x as usize] = share(node.population(), shrink);
        } else if level == LEAF_LEVEL {
            match shrink {
                0 => self.draw_leaf::<0>(node.rows(), x, y),
                1 => self.draw_leaf::<1>(node.rows(), x, y),
                2 => self.draw_leaf::<2>(node.rows(), x, y),
                _ => self.draw_leaf::<3>(node.rows(), x, y),
            }
        } else {
            for (i, child) in (0..).zip(node.children()) {
                self.draw(child, level - 1, x + i % 2 * side / 2, y + i / 2 * side / 2);
            }
        }
    }

    fn draw_leaf<const SHRINK: u32>(&mut self, rows: &Leaf, left: i64, top: i64) {
        let (width, height) = (self.pixel_grid.width as i64, self.pixel_grid.height as i64);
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
}

/// For each row of eight cells, how many are alive in each pixel: a byte a pixel, so that rows can be added.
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
fn share(population: u64, shrink: u32) -> u8 {
    if population == 0 {
        return 0;
    }
    ((u128::from(population) * 255 - 1).checked_shr(2 * shrink).unwrap_or(0) + 1) as u8
}
