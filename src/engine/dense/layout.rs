//! Where a dense board lies, and how it is cut into strips.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::sheet::ShuffledSheet;
use crate::Result;
use crate::cells::{Cells, TREE_BYTES_PER_LEAF};
use crate::engine::Setup;
use crate::kernel::{Block, LANES, ROW_BATCH};
use crate::topology::Seams;

/// The most generations in a pass. Deeper passes touch memory less, but step more borrowed rows.
pub const DEPTH: usize = 16;
/// A board of up to this many cells stays in the caches, and its passes are half as deep.
const CACHED_CELLS: usize = 1 << 26;
/// The most rows of blocks in a strip. Tall strips step fewer borrowed rows. Short ones fit the cache, and can be
/// shared among more threads.
const TALLEST_BAND: usize = 72;
const SHORTEST_BAND: usize = 16;
const CACHED_BLOCKS: usize = 1 << 15;
const STRIPS_PER_THREAD: usize = 2;
/// The bytes that the memory limit must leave for each leaf: in the cells that were loaded, and in a snapshot.
const SNAPSHOT_BYTES_PER_LEAF: u128 = 2 * TREE_BYTES_PER_LEAF as u128;
/// The least distance to the walls of an endless axis.
const CLEARANCE: u64 = 64;

/// The rectangle that the dense engine covers, and how it is cut into strips.
pub struct StripLayout {
    pub x: BigInt,
    pub y: BigInt,
    pub width: usize,
    pub height: usize,
    /// How the left and right edges are joined.
    pub across: Seams,
    /// How the top and bottom edges are joined.
    pub down: Seams,
    pub strips: usize,
    /// The rows of blocks in a strip.
    pub band: usize,
    /// The most generations in a pass.
    pub depth: usize,
    /// The rows that a strip borrows on each side: as many as the `depth`, unless it closes into a ring by itself.
    pub margin: usize,
    /// The generations until the board must be rebuilt.
    pub lifetime: u64,
}

/// The part of one axis that the board covers.
struct AxisSpan {
    start: BigInt,
    length: BigUint,
    seams: Seams,
    lifetime: u64,
}

impl AxisSpan {
    fn bounded(start: i64, length: u32, seams: Seams) -> Self {
        Self { start: start.into(), length: length.into(), seams, lifetime: u64::MAX }
    }

    /// Covers some cells of an endless axis, with walls far enough away for a while.
    fn around(start: BigInt, length: BigUint) -> Self {
        let lifetime = (length.to_u64().unwrap_or(u64::MAX) / 8).max(CLEARANCE);
        // A start on the grid of leaves keeps loading cheap.
        Self {
            start: (start - lifetime) >> 4u8 << 4u8,
            length: length + 2 * lifetime + 16u8,
            seams: Seams::Walls,
            lifetime,
        }
    }
}

impl StripLayout {
    pub fn plan(cells: &Cells, setup: &Setup) -> Result<Self> {
        let topology = setup.topology;
        let (x, y, width, height) = cells.bounds().map(|b| (b.x, b.y, b.width, b.height)).unwrap_or_default();
        let bounded = |start, length| AxisSpan::bounded(start, length, topology.seams());
        let across = topology
            .width()
            .map_or_else(|| AxisSpan::around(x, width), |length| bounded(topology.left(), length));
        let down = topology
            .height()
            .map_or_else(|| AxisSpan::around(y, height), |length| bounded(topology.top(), length));
        let what = match (&across.length).max(&down.length).bits() {
            ..=32 => format!("a board of {}x{}", across.length, down.length),
            _ => "a board that holds the whole pattern".into(),
        };
        // A first, low estimate shows that the sizes fit a machine word.
        let least_bytes = (&across.length + 32u8) * &down.length / 8u8;
        setup.check_memory(least_bytes.to_u128().unwrap_or(u128::MAX), &what)?;
        let [width, height] = [&across, &down].map(|span| span.length.to_usize().unwrap_or(usize::MAX));

        let deepest = if width.saturating_mul(height) > CACHED_CELLS { DEPTH } else { DEPTH / 2 };
        let depth = if across.seams == Seams::Twisted { 1 } else { deepest.min(height) };
        let (strips, band) = cut_into_strips([width, height], depth, setup.threads);
        // The last lane of a sheet goes on into its first.
        let is_ring = strips == 1 && down.seams == Seams::Wrapped && height.is_multiple_of(LANES * ROW_BATCH);
        let (margin, band) = if is_ring { (0, height / LANES) } else { (depth, band) };
        let layout = Self {
            x: across.start,
            y: down.start,
            width,
            height,
            across: across.seams,
            down: down.seams,
            strips,
            band,
            depth,
            margin,
            lifetime: across.lifetime.min(down.lifetime),
        };
        let snapshots = width as u128 * height as u128 / 256 * SNAPSHOT_BYTES_PER_LEAF;
        setup.check_memory(layout.bytes() + snapshots, &what)?;
        Ok(layout)
    }

    /// Returns the rows of a strip. Strips are as even as can be, so each has at least `depth` rows to lend.
    pub fn rows_of(&self, strip: usize) -> Range<usize> {
        let start = |strip: usize| (strip as u64 * self.height as u64).div_ceil(self.strips as u64) as usize;
        start(strip)..start(strip + 1)
    }

    pub fn strip_of(&self, y: usize) -> usize {
        (y as u64 * self.strips as u64 / self.height as u64) as usize
    }

    /// Lists each strip that holds some of the sixteen rows from `top` on, and how many of those rows lie above it.
    pub fn strips_under_leaf(&self, top: usize) -> impl Iterator<Item = (usize, usize)> {
        let (first, last) = (self.strip_of(top), self.strip_of((top + 15).min(self.height - 1)));
        (first..=last)
            .map(move |strip| (strip, if strip == first { 0 } else { self.rows_of(strip).start - top }))
    }

    /// Returns the number of blocks that are stepped in a generation.
    pub fn blocks(&self) -> usize {
        self.strips * self.band * self.width.div_ceil(32)
    }

    pub fn bytes(&self) -> u128 {
        let outer_rows = 4 * self.depth * self.width.div_ceil(8);
        self.strips as u128
            * (ShuffledSheet::block_count(self.width, self.band) as u128 * size_of::<Block>() as u128
                + outer_rows as u128)
    }
}

/// Returns the number of strips, and the rows of blocks in each.
fn cut_into_strips([width, height]: [usize; 2], depth: usize, threads: usize) -> (usize, usize) {
    let strips_for = |band: usize| height.div_ceil(band * LANES - 2 * depth);
    let cached = strips_for((CACHED_BLOCKS / width.div_ceil(32)).clamp(SHORTEST_BAND, TALLEST_BAND));
    let shared = if threads > 1 { (threads * STRIPS_PER_THREAD).min(strips_for(SHORTEST_BAND)) } else { 1 };
    let fewest = cached.max(shared);
    let with_band = |strips: usize| {
        (strips, (height.div_ceil(strips) + 2 * depth).div_ceil(LANES).next_multiple_of(ROW_BATCH))
    };
    // Bands are rounded up, so a few more strips may waste less. What matters is the work of the busiest thread.
    let choices = (fewest..=(2 * fewest).min(height / depth)).map(with_band);
    choices
        .min_by_key(|(strips, band)| strips.div_ceil(threads.max(1)) * (band + 2))
        .unwrap_or(with_band(fewest))
}
