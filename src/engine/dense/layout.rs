//! Where a dense board lies, and how it is cut into columns and strips.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::Result;
use crate::engine::Setup;
use crate::kernel::{Block, LANES, ROW_BATCH};
use crate::pattern::{Pattern, TREE_BYTES_PER_LEAF};
use crate::topology::Seams;

pub const BLOCK_CELLS: usize = LANES * 32;

/// The most generations in a pass. Deeper passes touch memory less, but step more borrowed rows.
pub const DEPTH: usize = 16;
/// A wrapped row with less room than this many generations need gets another block.
const LEAST_DEPTH: usize = 4;
/// Tall strips step fewer borrowed rows. Short ones fit the cache, and can be shared among more threads.
const TALLEST_STRIP: usize = 512;
const SHORTEST_STRIP: usize = 128;
const STRIPS_PER_THREAD: usize = 2;
/// The memory limit must leave room for the pattern that was loaded and for a snapshot.
const SNAPSHOT_BYTES_PER_LEAF: u128 = 2 * TREE_BYTES_PER_LEAF as u128;
/// The least distance to the walls of an endless axis.
const CLEARANCE: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Border {
    Wall,
    Wrap,
    /// Joined with a shift or a mirror, and so looked up cell by cell.
    Twisted,
}

/// The column and lane of a word.
pub type Place = (usize, usize);

pub struct Layout {
    pub x: BigInt,
    pub y: BigInt,
    pub width: usize,
    pub height: usize,
    pub across: Border,
    pub down: Border,
    /// Blocks in a row.
    pub columns: usize,
    /// For each of them, the cells that are on the board.
    pub masks: Vec<Block>,
    pub strips: usize,
    /// The most generations in a pass, which is also the number of rows borrowed on each side.
    pub depth: usize,
    /// Generations until the board must be rebuilt.
    pub lifetime: u64,
}

/// The stretch of one axis that the board covers.
struct Span {
    start: BigInt,
    length: BigUint,
    border: Border,
    lifetime: u64,
}

impl Span {
    fn bounded(start: i64, length: u32, seams: Seams) -> Self {
        let border = match seams {
            Seams::Walls => Border::Wall,
            Seams::Wrapped => Border::Wrap,
            Seams::Twisted => Border::Twisted,
        };
        Self { start: start.into(), length: length.into(), border, lifetime: u64::MAX }
    }

    fn around(start: BigInt, length: BigUint) -> Self {
        let lifetime = (length.to_u64().unwrap_or(u64::MAX) / 8).max(CLEARANCE);
        // A start on the grid of leaves keeps loading cheap.
        Self {
            start: (start - lifetime) >> 4u8 << 4u8,
            length: length + 2 * lifetime + 16u8,
            border: Border::Wall,
            lifetime,
        }
    }
}

impl Layout {
    pub fn plan(pattern: &Pattern, setup: &Setup) -> Result<Self> {
        let topology = setup.topology;
        let (x, y, width, height) =
            pattern.bounds().map(|b| (b.x, b.y, b.width, b.height)).unwrap_or_default();
        let bounded = |start, length| Span::bounded(start, length, topology.seams());
        let across = topology
            .width()
            .map_or_else(|| Span::around(x, width), |length| bounded(topology.left(), length));
        let down = topology
            .height()
            .map_or_else(|| Span::around(y, height), |length| bounded(topology.top(), length));
        let what = match (&across.length).max(&down.length).bits() {
            ..=32 => format!("a board of {}x{}", across.length, down.length),
            _ => "a board that holds the whole pattern".into(),
        };
        // A first, low estimate shows that the sizes fit a machine word.
        let least_bytes = (&across.length + BLOCK_CELLS) * &down.length / 8u8;
        setup.afford(least_bytes.to_u128().unwrap_or(u128::MAX), &what)?;
        let [width, height] = [&across, &down].map(|span| span.length.to_usize().unwrap_or(usize::MAX));

        let (columns, depth) = match across.border {
            Border::Wrap if width.is_multiple_of(BLOCK_CELLS) => (width / BLOCK_CELLS, DEPTH),
            Border::Wrap => {
                let columns = (width + 2 * LEAST_DEPTH).div_ceil(BLOCK_CELLS);
                (columns, DEPTH.min(width).min((columns * BLOCK_CELLS - width) / 2))
            }
            Border::Wall => ((width + 1).div_ceil(BLOCK_CELLS), DEPTH),
            Border::Twisted => ((width + 2).div_ceil(BLOCK_CELLS), 1),
        };
        let strip_rows =
            height.div_ceil(setup.threads.max(1) * STRIPS_PER_THREAD).clamp(SHORTEST_STRIP, TALLEST_STRIP);
        let mut layout = Self {
            x: across.start,
            y: down.start,
            width,
            height,
            across: across.border,
            down: down.border,
            columns,
            masks: Vec::new(),
            strips: height.div_ceil(strip_rows),
            depth: depth.min(height),
            lifetime: across.lifetime.min(down.lifetime),
        };
        setup
            .afford(layout.bytes() + width as u128 * height as u128 / 256 * SNAPSHOT_BYTES_PER_LEAF, &what)?;
        let word = |index: usize| ((1u64 << width.saturating_sub(32 * index).min(32)) - 1) as u32;
        layout.masks =
            (0..columns).map(|k| Block(std::array::from_fn(|lane| word(lane * columns + k)))).collect();
        Ok(layout)
    }

    pub fn place_of(&self, x: usize) -> Place {
        (x / 32 % self.columns, x / 32 / self.columns)
    }

    /// The cells in a row's ring, spare ones included.
    pub fn ring_width(&self) -> usize {
        self.columns * BLOCK_CELLS
    }

    /// Strips are as even as can be, so each has at least `depth` rows to lend.
    pub fn rows_of(&self, strip: usize) -> Range<usize> {
        let start = |strip: usize| (strip as u64 * self.height as u64).div_ceil(self.strips as u64) as usize;
        start(strip)..start(strip + 1)
    }

    pub fn strip_of(&self, y: usize) -> usize {
        (y as u64 * self.strips as u64 / self.height as u64) as usize
    }

    /// Each strip that holds some of the sixteen rows from `top` on, and how many of them lie above it.
    pub fn strips_under_leaf(&self, top: usize) -> impl Iterator<Item = (usize, usize)> {
        let (first, last) = (self.strip_of(top), self.strip_of((top + 15).min(self.height - 1)));
        (first..=last)
            .map(move |strip| (strip, if strip == first { 0 } else { self.rows_of(strip).start - top }))
    }

    /// The blocks in a strip's column: its own rows, the borrowed ones, and room to finish a batch.
    pub fn column_length(&self) -> usize {
        self.height.div_ceil(self.strips) + 2 * self.depth + ROW_BATCH
    }

    pub fn blocks(&self) -> usize {
        self.columns * self.height
    }

    pub fn bytes(&self) -> u128 {
        let blocks_with_copies = self.column_length() + 4 * self.depth;
        self.strips as u128 * self.columns as u128 * (blocks_with_copies * size_of::<Block>()) as u128
    }
}
