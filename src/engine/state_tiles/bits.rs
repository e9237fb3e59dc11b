//! Tiles of Generations and History, as planes of bits for the vector kernel.
//!
//! A tile of 48x48 cells and a margin of 8 make a square of 64x64. Each plane is a word for each row of that square,
//! in the kernel's order and with the margin clear. The first has the live cells, and [`Further`] tells of the rest.

use super::stepper::{Geometry, OnBoard, Parts, Pass, Piece, Reach, Stepper, reach};
use crate::engine::Setup;
use crate::kernel::{self, Further, Kernel, Plane, Planes};
use crate::pattern::{Leaf, Pattern, StateLeaf};
use crate::rule::{BitRule, Family, WALL};

const SIDE: usize = 48;
const MARGIN: usize = 8;
/// The west, all and the east columns of a tile's own.
const COLUMNS: [u64; 3] = [0xff << MARGIN, ((1 << SIDE) - 1) << MARGIN, 0xff << SIDE];
/// Those of a group of rows.
const OWN_CELLS: [u64; 8] = [0, COLUMNS[1], COLUMNS[1], COLUMNS[1], COLUMNS[1], COLUMNS[1], COLUMNS[1], 0];

/// Where in a plane one of the tile's own rows is.
fn word_of(y: usize) -> usize {
    y % 8 * 8 + 1 + y / 8
}

/// A tile's planes, each in eight groups of every eighth row. The first and last of a group are in the margin.
#[inline(always)]
fn groups(tile: &[u64]) -> &[[[u64; 8]; 8]] {
    tile.as_chunks().0.as_chunks().0
}

pub struct Bits {
    setup: Setup,
    base: BitRule,
    neighbours: u16,
    kernel: Box<dyn Kernel>,
    further: Further,
    planes: Vec<Plane>,
    everywhere: Plane,
}

fn bits_in(range: &std::ops::Range<usize>) -> u64 {
    (((1u128 << range.end) - 1) >> range.start << range.start) as u64
}

impl Bits {
    /// `None` unless the cells can be run this way.
    pub fn new(pattern: &Pattern, setup: Setup) -> Option<Self> {
        let (base, further, planes) = match setup.rule.family() {
            Family::Generations(base, last) => (base, Further::Ages(last - 1), setup.rule.tree_count()),
            Family::Marked(base, _) if pattern.plane_count() <= 1 => (base, Further::Marks, 2),
            Family::Marked(base, _) if pattern.above_state(WALL).is_empty() => (base, Further::Marks, 4),
            _ => return None,
        };
        let (kernel, everywhere) = (kernel::for_rule(base, setup.vectors), Plane::from_rows(|_| u64::MAX));
        Some(Self {
            setup,
            base,
            neighbours: base.neighbours(),
            kernel,
            further,
            planes: vec![everywhere; planes],
            everywhere,
        })
    }

    /// The cells in state 6, if there are any.
    fn walls(&self) -> Option<[u64; 64]> {
        let ([live, _, _, high], Further::Marks) = (self.planes.as_slice(), self.further) else {
            return None;
        };
        Some(std::array::from_fn(|y| high.row(y) & !live.row(y))).filter(|walls| *walls != [0; 64])
    }

    fn beside(&self, walls: &[u64; 64], y: usize) -> u64 {
        let from = |place: usize| {
            let row = walls[(y + 63 + place / 3) % 64];
            [row << 1, row, row >> 1][place % 3] * u64::from(self.neighbours >> (8 - place) & 1)
        };
        (0..9).fold(0, |beside, place| beside | from(place))
    }
}

impl Stepper for Bits {
    type Word = u64;

    fn another(&self) -> Self {
        Self { kernel: kernel::for_rule(self.base, self.setup.vectors), planes: self.planes.clone(), ..*self }
    }

    fn geometry(&self) -> Geometry {
        let planes = self.planes.len() as u64;
        Geometry {
            size: [SIDE; 2],
            margin: MARGIN,
            longest_pass: MARGIN as u32,
            words: self.planes.len() * 64,
            working_bytes: size_of_val(self.planes.as_slice()),
            nanos: [40 + 25 * planes, 12 * self.kernel.cost() + 6 * planes],
            skips_parts: false,
        }
    }

    fn load(&mut self, around: [&[u64]; 9]) {
        self.setup.vectors.run(
            #[inline(always)]
            || {
                for (index, plane) in self.planes.iter_mut().enumerate() {
                    let tiles: [&[u64; 64]; 9] =
                        std::array::from_fn(|tile| &around[tile].as_chunks().0[index]);
                    let row = |band: usize, word: usize| {
                        tiles[band][word] >> SIDE | tiles[band + 1][word] | tiles[band + 2][word] << SIDE
                    };
                    plane.set_words(|word| row(3, word));
                    for y in 0..MARGIN {
                        plane.set_row(y, row(0, word_of(SIDE - MARGIN + y)));
                        plane.set_row(MARGIN + SIDE + y, row(6, word_of(y)));
                    }
                }
            },
        );
    }

    fn load_piece(&mut self, tile: &[u64], &Piece { from, to, size: [width, height] }: &Piece) {
        for (plane, rows) in self.planes.iter_mut().zip(tile.chunks(64)) {
            for (y, row) in (to[1]..).zip((from[1]..from[1] + height).map(|y| rows[word_of(y)])) {
                plane.set_row(y, plane.row(y) | (row >> (MARGIN + from[0]) & ((1 << width) - 1)) << to[0]);
            }
        }
    }

    fn step(&mut self, pass: Pass, _: Parts, on_board: Option<&OnBoard>, to: &mut [u64]) {
        let board = |y: usize| {
            on_board.map_or(u64::MAX, |[columns, rows]| bits_in(columns) * u64::from(rows.contains(&y)))
        };
        let (walls, is_confined) = (self.walls(), pass.has_walls && on_board.is_some());
        let open =
            |y| (if is_confined { board(y) } else { u64::MAX }) & !walls.as_ref().map_or(0, |walls| walls[y]);
        let may_be_born = (is_confined || walls.is_some()).then(|| Plane::from_rows(open));
        let may_survive = walls.as_ref().map(|walls| Plane::from_rows(|y| !self.beside(walls, y)));
        let [may_be_born, may_survive] =
            [&may_be_born, &may_survive].map(|plane| plane.as_ref().unwrap_or(&self.everywhere));
        let cells = Planes { planes: &mut self.planes, further: self.further, may_be_born, may_survive };
        self.kernel.step_planes(cells, pass.generations, pass.odd);
        self.setup.vectors.run(
            #[inline(always)]
            || {
                for (plane, rows) in self.planes.iter().zip(to.as_chunks_mut::<64>().0) {
                    for (group, own) in rows.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                        let all = plane.every_eighth_row(group);
                        *own = std::array::from_fn(|at| all[at] & OWN_CELLS[at]);
                    }
                    if on_board.is_some() {
                        (0..SIDE).for_each(|y| rows[word_of(y)] &= board(MARGIN + y));
                    }
                }
            },
        );
    }

    fn differences(&self, a: &[u64], b: &[u64]) -> Reach {
        let bands = self.setup.vectors.run(
            #[inline(always)]
            || {
                let mut bands = [0; 8];
                for (a, b) in groups(a).iter().zip(groups(b)) {
                    for (a, b) in a.iter().zip(b) {
                        bands = std::array::from_fn(|at| bands[at] | (a[at] ^ b[at]));
                    }
                }
                bands
            },
        );
        let rows = [bands[1], bands.iter().fold(0, |any, band| any | band), bands[6]];
        reach(|across, down| rows[down] & COLUMNS[across] != 0)
    }

    fn population(&self, tile: &[u64]) -> u64 {
        let counted = if matches!(self.further, Further::Marks) { &tile[..64] } else { tile };
        self.setup.vectors.run(
            #[inline(always)]
            || {
                let mut cells = [0u64; 64];
                for rows in counted.as_chunks::<64>().0 {
                    cells.iter_mut().zip(rows).for_each(|(any, row)| *any |= row);
                }
                cells.iter().map(|row| u64::from(row.count_ones())).sum()
            },
        )
    }

    fn put_leaf(&self, tile: &mut [u64], [x, y]: [usize; 2], &StateLeaf(mut trees): &StateLeaf) {
        let without = |cells: Leaf, others: &Leaf| std::array::from_fn(|y| cells[y] & !others[y]);
        match self.further {
            Further::Ages(_) => trees[0] = trees[1..].iter().fold(trees[0], without),
            Further::Marks => (trees[0], trees[1]) = (without(trees[0], &trees[1]), trees[0]),
        }
        for (rows, leaf) in tile.chunks_mut(64).zip(trees) {
            (y..).zip(leaf).for_each(|(y, cells)| rows[word_of(y)] |= u64::from(cells) << (MARGIN + x));
        }
    }

    fn leaf(&self, tile: &[u64], [x, y]: [usize; 2]) -> StateLeaf {
        let StateLeaf(mut trees) = StateLeaf::default();
        for (rows, leaf) in tile.chunks(64).zip(&mut trees) {
            (y..).zip(leaf).for_each(|(y, cells)| *cells = (rows[word_of(y)] >> (MARGIN + x)) as u16);
        }
        let with = |cells: Leaf, others: &Leaf| std::array::from_fn(|y| cells[y] | others[y]);
        match self.further {
            Further::Ages(_) => trees[0] = trees[1..self.planes.len()].iter().fold(trees[0], with),
            Further::Marks => {
                (trees[0], trees[1]) = (trees[1], std::array::from_fn(|y| trees[1][y] ^ trees[0][y]))
            }
        }
        StateLeaf(trees)
    }
}
