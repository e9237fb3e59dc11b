//! Tiles of Generations and History, as planes of bits for the vector kernel.
//!
//! A tile of 48x48 cells and a margin of 8 make a square of 64x64. Each plane is a word for each row, with the bits of
//! the margin clear. The first has the live cells, and [`Further`] tells of the rest.

use super::stepper::{Geometry, OnBoard, Parts, Pass, Piece, Reach, Stepper, reach};
use crate::engine::Setup;
use crate::kernel::{self, Further, Kernel, Plane, Planes};
use crate::pattern::{Leaf, Pattern, StateLeaf};
use crate::rule::{BitRule, Family, WALL};

const SIDE: usize = 48;
const MARGIN: usize = 8;
/// The west, all and the east columns of a tile's own.
const COLUMNS: [u64; 3] = [0xff << MARGIN, ((1 << SIDE) - 1) << MARGIN, 0xff << SIDE];

type Rows = [u64; SIDE];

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
            words: self.planes.len() * SIDE,
            working_bytes: size_of_val(self.planes.as_slice()),
            nanos: [40 + 45 * planes, 12 * self.kernel.cost() + 6 * planes],
            skips_parts: false,
        }
    }

    fn load(&mut self, around: [&[u64]; 9]) {
        self.setup.vectors.run(
            #[inline(always)]
            || {
                for (index, plane) in self.planes.iter_mut().enumerate() {
                    let mut rows = [0; 64];
                    for (band, from, to) in
                        [(0, SIDE - MARGIN, 0..MARGIN), (3, 0, MARGIN..64 - MARGIN), (6, 0, 64 - MARGIN..64)]
                    {
                        let part = |tile: usize| &around[band + tile][index * SIDE + from..][..to.len()];
                        let sides = part(0).iter().zip(part(2));
                        for ((row, centre), (west, east)) in
                            rows[to.clone()].iter_mut().zip(part(1)).zip(sides)
                        {
                            *row = west >> SIDE | centre | east << SIDE;
                        }
                    }
                    (0..64).for_each(|y| plane.set_row(y, rows[y]));
                }
            },
        );
    }

    fn load_piece(&mut self, tile: &[u64], &Piece { from, to, size: [width, height] }: &Piece) {
        for (plane, rows) in self.planes.iter_mut().zip(tile.chunks(SIDE)) {
            for (y, row) in (to[1]..).zip(&rows[from[1]..][..height]) {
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
                for (plane, rows) in self.planes.iter().zip(to.as_chunks_mut::<SIDE>().0) {
                    (0..SIDE).for_each(|y| rows[y] = plane.row(MARGIN + y) & COLUMNS[1]);
                    if on_board.is_some() {
                        (MARGIN..).zip(rows).for_each(|(y, row)| *row &= board(y));
                    }
                }
            },
        );
    }

    fn differences(&self, a: &[u64], b: &[u64]) -> Reach {
        let [top, inner, bottom] = self.setup.vectors.run(
            #[inline(always)]
            || {
                let mut rows: Rows = [0; SIDE];
                for (a, b) in a.as_chunks::<SIDE>().0.iter().zip(b.as_chunks::<SIDE>().0) {
                    (0..SIDE).for_each(|y| rows[y] |= a[y] ^ b[y]);
                }
                let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
                [any(&rows[..MARGIN]), any(&rows[MARGIN..SIDE - MARGIN]), any(&rows[SIDE - MARGIN..])]
            },
        );
        reach(|columns, rows| [top, top | inner | bottom, bottom][rows] & COLUMNS[columns] != 0)
    }

    fn population(&self, tile: &[u64]) -> u64 {
        let counted = if matches!(self.further, Further::Marks) { &tile[..SIDE] } else { tile };
        self.setup.vectors.run(
            #[inline(always)]
            || {
                let mut cells: Rows = [0; SIDE];
                counted
                    .as_chunks::<SIDE>()
                    .0
                    .iter()
                    .for_each(|rows| (0..SIDE).for_each(|y| cells[y] |= rows[y]));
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
        for (rows, leaf) in tile.chunks_mut(SIDE).zip(trees) {
            rows[y..].iter_mut().zip(leaf).for_each(|(row, cells)| *row |= u64::from(cells) << (MARGIN + x));
        }
    }

    fn leaf(&self, tile: &[u64], [x, y]: [usize; 2]) -> StateLeaf {
        let StateLeaf(mut trees) = StateLeaf::default();
        for (rows, leaf) in tile.chunks(SIDE).zip(&mut trees) {
            leaf.iter_mut()
                .zip(&rows[y..y + 16])
                .for_each(|(cells, row)| *cells = (row >> (MARGIN + x)) as u16);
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
