//! Tiles of Generations and History, as planes of bits for the vector kernel.
//!
//! The first [`Plane`] of a tile has the live cells, and [`ExtraPlanes`] tells of the rest.

use super::stepper::{
    CellPiece, Geometry, LoadedTile, OnBoard, PartsAround, StatePass, TileStepper, whole_tiles,
};
use crate::cells::{Cells, Leaf, StateLeaf};
use crate::engine::Setup;
use crate::kernel::{self, AllowedCells, ExtraPlanes, Kernel, Plane, PlaneJob, Vectors};
use crate::rule::{BitRule, Family, WALL};

const MARGIN: usize = Plane::MARGIN;

/// The stepper for tiles that are planes of bits.
pub struct BitStepper {
    vectors: Vectors,
    base: BitRule,
    /// The bits of a neighbourhood that the rule looks at.
    neighbours: u16,
    kernel: Box<dyn Kernel>,
    extra: ExtraPlanes,
    /// The tile that is loaded, with its margin.
    planes: Vec<Plane>,
    own_cells: Plane,
}

fn row_on_board([columns, rows]: &OnBoard, y: usize) -> u64 {
    (((1u128 << columns.end) - 1) >> columns.start << columns.start) as u64 * u64::from(rows.contains(&y))
}

impl BitStepper {
    /// Returns a stepper, unless the rule or the states of these cells need bytes.
    pub fn new(cells: &Cells, setup: &Setup) -> Option<Self> {
        let (base, extra, planes) = match setup.rule.family() {
            Family::Generations(base, last) => (base, ExtraPlanes::Ages(last - 1), setup.rule.tree_count()),
            Family::Marked(base, _) if cells.plane_count() <= 1 => (base, ExtraPlanes::Marks, 2),
            Family::Marked(base, _) if cells.above_state(WALL).is_empty() => (base, ExtraPlanes::Marks, 4),
            _ => return None,
        };
        Some(Self {
            vectors: setup.vectors,
            base: *base,
            neighbours: base.neighbours(),
            kernel: kernel::for_rule(*base, setup.vectors),
            extra,
            planes: vec![Plane::default(); planes],
            own_cells: Plane::from_rows(|y| row_on_board(&Plane::OWN.map(|side| MARGIN..MARGIN + side), y)),
        })
    }

    /// Returns the cells in state 6, if there are any.
    fn walls(&self) -> Option<[u64; Plane::ROWS]> {
        let ([live, _, _, high], ExtraPlanes::Marks) = (self.planes.as_slice(), self.extra) else {
            return None;
        };
        Some(std::array::from_fn(|y| high.row(y) & !live.row(y))).filter(|walls| *walls != [0; Plane::ROWS])
    }

    /// Returns the cells of row `y` that have one of the walls as a neighbour.
    fn beside(&self, walls: &[u64; Plane::ROWS], y: usize) -> u64 {
        let from = |place: usize| {
            let row = walls[(y + Plane::ROWS - 1 + place / 3) % Plane::ROWS];
            [row << 1, row, row >> 1][place % 3] * u64::from(self.neighbours >> (8 - place) & 1)
        };
        (0..9).fold(0, |beside, place| beside | from(place))
    }

    /// Returns where cells may be born and where they may survive, unless that is everywhere.
    fn allowed(&self, confined_to: Option<&OnBoard>) -> Option<AllowedCells> {
        let walls = self.walls();
        if walls.is_none() && confined_to.is_none() {
            return None;
        }
        let board = |y| confined_to.map_or(u64::MAX, |on_board| row_on_board(on_board, y));
        Some(AllowedCells {
            may_be_born: Plane::from_rows(|y| board(y) & !walls.as_ref().map_or(0, |walls| walls[y])),
            may_survive: Plane::from_rows(|y| !walls.as_ref().map_or(0, |walls| self.beside(walls, y))),
        })
    }
}

impl TileStepper for BitStepper {
    type Word = Plane;

    fn another(&self) -> Self {
        Self { kernel: kernel::for_rule(self.base, self.vectors), planes: self.planes.clone(), ..*self }
    }

    fn geometry(&self) -> Geometry {
        let planes = self.planes.len() as u64;
        Geometry {
            size: Plane::OWN,
            margin: MARGIN,
            longest_pass: MARGIN as u32,
            words: self.planes.len(),
            tile_bytes: size_of_val(self.planes.as_slice()),
            working_bytes: size_of_val(self.planes.as_slice()),
            pass_nanos: 40 + 35 * planes,
            generation_nanos: 18 * self.kernel.cost() + 8 * planes,
            skips_parts: false,
        }
    }

    fn load(&mut self, around: [&[Plane]; 9]) {
        self.kernel.pad_planes(around, &mut self.planes);
    }

    fn load_piece(&mut self, tile: &[Plane], &CellPiece { from, to, size: [width, height] }: &CellPiece) {
        for (plane, source) in self.planes.iter_mut().zip(tile) {
            for y in 0..height {
                let cells = source.row(MARGIN + from[1] + y) >> (MARGIN + from[0]) & ((1 << width) - 1);
                plane.add_to_row(to[1] + y, cells << to[0]);
            }
        }
    }

    // This is inlined because to copy the result would wait for all the cells to be stored.
    #[inline(always)]
    fn step(
        &mut self,
        pass: StatePass,
        LoadedTile { on_board, old, upcoming, .. }: LoadedTile<Plane>,
        to: &mut [Plane],
    ) -> PartsAround {
        let allowed = self.allowed(on_board.filter(|_| pass.has_walls));
        let (planes, extra) = (&mut self.planes, self.extra);
        let cells = PlaneJob { planes, extra, allowed: allowed.as_ref(), upcoming: [to, upcoming] };
        self.kernel.step_planes(cells, pass.generations, pass.odd);
        let kept = match on_board {
            Some(on_board) => &Plane::from_rows(|y| self.own_cells.row(y) & row_on_board(on_board, y)),
            None => &self.own_cells,
        };
        whole_tiles(self.kernel.unpad_planes(&self.planes, kept, old, to))
    }

    fn occupied(&mut self, tile: &[Plane], empty: &[Plane]) -> PartsAround {
        whole_tiles(self.kernel.unpad_planes(tile, &self.own_cells, empty, &mut self.planes))
    }

    fn population(&self, tile: &[Plane]) -> u64 {
        self.kernel.count_planes(if matches!(self.extra, ExtraPlanes::Marks) { &tile[..1] } else { tile })
    }

    fn put_leaf(&self, tile: &mut [Plane], [x, y]: [usize; 2], &StateLeaf(mut trees): &StateLeaf) {
        let without = |cells: Leaf, others: &Leaf| std::array::from_fn(|y| cells[y] & !others[y]);
        match self.extra {
            ExtraPlanes::Ages(_) => trees[0] = trees[1..].iter().fold(trees[0], without),
            ExtraPlanes::Marks => (trees[0], trees[1]) = (without(trees[0], &trees[1]), trees[0]),
        }
        for (plane, leaf) in tile.iter_mut().zip(trees) {
            (MARGIN + y..)
                .zip(leaf)
                .for_each(|(y, cells)| plane.add_to_row(y, u64::from(cells) << (MARGIN + x)));
        }
    }

    fn leaf(&self, tile: &[Plane], [x, y]: [usize; 2]) -> StateLeaf {
        let StateLeaf(mut trees) = StateLeaf::default();
        for (plane, leaf) in tile.iter().zip(&mut trees) {
            *leaf = plane.leaf([x / 16, y / 16]);
        }
        let with = |cells: Leaf, others: &Leaf| std::array::from_fn(|y| cells[y] | others[y]);
        match self.extra {
            ExtraPlanes::Ages(_) => trees[0] = trees[1..self.planes.len()].iter().fold(trees[0], with),
            ExtraPlanes::Marks => {
                (trees[0], trees[1]) = (trees[1], std::array::from_fn(|y| trees[1][y] ^ trees[0][y]))
            }
        }
        StateLeaf(trees)
    }
}
