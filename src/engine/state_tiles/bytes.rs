//! Tiles with a byte for each cell, row by row: for rule tables, Larger than Life and the higher states of Super.

use super::stepper::{
    CellPiece, Geometry, LoadedTile, OnBoard, PartMask, PartsAround, StatePass, TileStepper, whole_tiles,
};
use crate::cells::StateLeaf;
use crate::engine::Setup;
use crate::kernel::{self, Cellwise, RangeKernel, STEP_CHUNK};
use crate::rule::Family;

/// The size of a tile for a rule of range 1. Each cell is dear, so small tiles let more of them sleep.
const CELLWISE_SIZE: [usize; 2] = [4 * PART, 16];
/// Within such a tile, this many cells of a row make a part, which may sleep by itself.
const PART: usize = 8;
/// The first part of each row.
const WEST_PARTS: PartMask = 0x1111_1111_1111_1111;
/// The least size of a tile for Larger than Life. Cells are cheap, so a tile must be large beside its margin.
const LEAST_RANGE_SIZE: [usize; 2] = [2 * STEP_CHUNK, 64];

/// The kernel that steps the bytes.
enum ByteKernel {
    Cellwise(Cellwise),
    Range(Box<dyn RangeKernel>),
}

/// The stepper for tiles that have a byte for each cell.
pub struct ByteStepper {
    setup: Setup,
    kernel: ByteKernel,
    size: [usize; 2],
    margin: usize,
    /// The tile that is loaded, with its margin.
    cells: Vec<u8>,
}

impl ByteStepper {
    pub fn new(setup: &Setup) -> Self {
        let margin = setup.rule.range();
        let (kernel, size) = match setup.rule.family() {
            Family::Range(rule) => {
                let side = |least: usize, board: Option<u32>, unit: usize| {
                    least
                        .max(2 * margin)
                        .min(board.map_or(usize::MAX, |side| side as usize))
                        .next_multiple_of(unit)
                };
                let [width, height] = LEAST_RANGE_SIZE;
                let size = [
                    side(width, setup.topology.width(), STEP_CHUNK),
                    side(height, setup.topology.height(), 16),
                ];
                (ByteKernel::Range(kernel::for_range_rule(rule, size, setup.vectors)), size)
            }
            _ => (ByteKernel::Cellwise(Cellwise::new(&setup.rule)), CELLWISE_SIZE),
        };
        Self { setup: setup.clone(), kernel, size, margin, cells: Vec::new() }
    }

    fn padded_size(&self) -> [usize; 2] {
        self.size.map(|side| side + 2 * self.margin)
    }

    fn clear_off_board(&self, [columns, rows]: &OnBoard, to: &mut [u8]) {
        let [left, right] =
            [columns.start, columns.end].map(|x| x.saturating_sub(self.margin).min(self.size[0]));
        for (y, row) in (self.margin..).zip(to.chunks_mut(self.size[0])) {
            let left = if rows.contains(&y) { left } else { right };
            if left > 0 || right < row.len() {
                row[..left].fill(0);
                row[right..].fill(0);
            }
        }
    }

    fn differences(&self, a: &[u8], b: &[u8]) -> PartsAround {
        if matches!(self.kernel, ByteKernel::Cellwise(_)) {
            return self.setup.vectors.run(
                #[inline(always)]
                || parts_reached(a, b),
            );
        }
        let [columns, rows] = self.size.map(|side| [0..self.margin, 0..side, side - self.margin..side]);
        tiles_that_see(|across, down| {
            let (columns, rows, width) = (&columns[across], &rows[down], self.size[0]);
            let [a, b] = [a, b].map(|tile| &tile[rows.start * width..rows.end * width]);
            let differs = |(a, b): (&[u8], &[u8])| a[columns.clone()].iter().ne(&b[columns.clone()]);
            if across == 1 { a != b } else { a.chunks(width).zip(b.chunks(width)).any(differs) }
        })
    }
}

/// Finds the tiles around that see some cells. `has_any` is asked about the west, all or the east columns, in the top,
/// all or the bottom rows.
fn tiles_that_see(has_any: impl Fn(usize, usize) -> bool) -> PartsAround {
    // The whole tile is asked about first, then its sides, then the corners between sides that have any.
    let order = [
        (4, 0),
        (1, 1 << 4),
        (3, 1 << 4),
        (5, 1 << 4),
        (7, 1 << 4),
        (0, 0xa),
        (2, 0x22),
        (6, 0x88),
        (8, 0xa0),
    ];
    let tiles = order.into_iter().fold(0, |tiles, (at, needs)| {
        tiles | u16::from(tiles & needs == needs && has_any(at % 3, at / 3)) << at
    });
    whole_tiles(tiles)
}

/// Returns the parts that see a difference between two tiles of [`CELLWISE_SIZE`].
#[inline(always)]
fn parts_reached(a: &[u8], b: &[u8]) -> PartsAround {
    let [a, b] = [a, b].map(|tile| &tile.as_chunks::<PART>().0[..PartMask::BITS as usize]);
    let [mut any, mut first, mut last]: [PartMask; 3] = [0; 3];
    for part in 0..PartMask::BITS as usize {
        let cells = u64::from_le_bytes(a[part]) ^ u64::from_le_bytes(b[part]);
        any |= PartMask::from(cells != 0) << part;
        first |= PartMask::from(cells << 56 != 0) << part;
        last |= PartMask::from(cells >> 56 != 0) << part;
    }
    let east_parts = WEST_PARTS << 3;
    let own = any | (first & !WEST_PARTS) >> 1 | (last & !east_parts) << 1;
    let across = [(first & WEST_PARTS) << 3, own, (last & east_parts) >> 3];
    std::array::from_fn(|at| {
        let parts = across[at % 3];
        [parts << 60, parts | parts << 4 | parts >> 4, parts >> 60][at / 3]
    })
}

impl TileStepper for ByteStepper {
    type Word = u8;

    fn another(&self) -> Self {
        Self::new(&self.setup)
    }

    fn geometry(&self) -> Geometry {
        let (words, padded) = (self.size[0] * self.size[1], self.padded_size().iter().product::<usize>());
        let (tables, generation_nanos) = match &self.kernel {
            ByteKernel::Cellwise(kernel) => (0, kernel.cost() * words as u64 / 10),
            ByteKernel::Range(kernel) => (kernel.bytes(), kernel.cost() * (words + padded) as u64 / 1280),
        };
        Geometry {
            size: self.size,
            margin: self.margin,
            longest_pass: 1,
            words,
            tile_bytes: words,
            working_bytes: padded + tables,
            pass_nanos: 100 + 8 * self.padded_size()[1] as u64,
            generation_nanos,
            skips_parts: matches!(self.kernel, ByteKernel::Cellwise(_)),
        }
    }

    fn load(&mut self, around: [&[u8]; 9]) {
        let (margin, padded) = (self.margin, self.padded_size());
        self.cells.resize(padded[0] * padded[1], 0);
        let parts =
            self.size.map(|side| [(side - margin, 0, margin), (0, margin, side), (0, margin + side, margin)]);
        for (at, tile) in around.into_iter().enumerate() {
            let (across, down) = (parts[0][at % 3], parts[1][at / 3]);
            self.load_piece(
                tile,
                &CellPiece { from: [across.0, down.0], to: [across.1, down.1], size: [across.2, down.2] },
            );
        }
    }

    fn load_piece(&mut self, tile: &[u8], &CellPiece { from, to, size: [width, height] }: &CellPiece) {
        let [stride, _] = self.padded_size();
        let sources = tile[from[1] * self.size[0] + from[0]..].chunks(self.size[0]).take(height);
        let rows = self.cells[to[1] * stride + to[0]..].chunks_mut(stride).zip(sources);
        // A call for each row would cost more than a narrow piece.
        fn by_ends<'a, const N: usize>(rows: impl Iterator<Item = (&'a mut [u8], &'a [u8])>, width: usize) {
            for (to, from) in rows {
                to[..N].copy_from_slice(&from[..N]);
                to[width - N..width].copy_from_slice(&from[width - N..width]);
            }
        }
        match width {
            1..=2 => by_ends::<1>(rows, width),
            3..=4 => by_ends::<2>(rows, width),
            5..=8 => by_ends::<4>(rows, width),
            9..=16 => by_ends::<8>(rows, width),
            17..=32 => by_ends::<16>(rows, width),
            _ => rows.for_each(|(to, from)| to[..width].copy_from_slice(&from[..width])),
        }
    }

    fn step(
        &mut self,
        pass: StatePass,
        LoadedTile { mut parts, on_board, old, .. }: LoadedTile<u8>,
        to: &mut [u8],
    ) -> PartsAround {
        const STRIDE: usize = CELLWISE_SIZE[0] + 2;
        match &mut self.kernel {
            ByteKernel::Cellwise(kernel) => {
                for (row, before) in
                    to.as_chunks_mut().0.iter_mut().zip(self.cells[STRIDE + 1..].chunks(STRIDE))
                {
                    *row = before.as_chunks::<{ STRIDE - 2 }>().0[0];
                }
                let to = to.as_chunks_mut().0;
                while parts != 0 {
                    let part = parts.trailing_zeros() as usize;
                    let from = &self.cells[part / 4 * STRIDE + part % 4 * PART..];
                    kernel.step::<STRIDE, PART>(from, &mut to[part..=part], pass.odd);
                    parts &= parts - 1;
                }
            }
            ByteKernel::Range(kernel) => kernel.step(&self.cells, to, pass.odd),
        }
        if let Some(on_board) = on_board {
            self.clear_off_board(on_board, to);
        }
        self.differences(old, to)
    }

    fn occupied(&mut self, tile: &[u8], empty: &[u8]) -> PartsAround {
        self.differences(tile, empty)
    }

    fn population(&self, tile: &[u8]) -> u64 {
        let counted = if self.setup.rule.is_marked() { 1 } else { u8::MAX };
        let count = |cells: &[u8]| cells.iter().map(|state| u8::from(state & counted != 0)).sum::<u8>();
        tile.chunks(128).map(|cells| u64::from(count(cells))).sum()
    }

    fn put_leaf(&self, tile: &mut [u8], [x, y]: [usize; 2], leaf: &StateLeaf) {
        for (row, states) in tile.chunks_mut(self.size[0]).skip(y).zip(leaf.states()) {
            row[x..x + 16].copy_from_slice(&states);
        }
    }

    fn leaf(&self, tile: &[u8], [x, y]: [usize; 2]) -> StateLeaf {
        let states = std::array::from_fn(|row| tile[(y + row) * self.size[0] + x..].as_chunks().0[0]);
        if states == [[0; 16]; 16] { StateLeaf::default() } else { StateLeaf::from_states(&states) }
    }
}
