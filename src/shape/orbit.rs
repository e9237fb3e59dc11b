//! Running a small object alone until it repeats.

use super::{Extent, Point};
use crate::cells::Transform;
use crate::rule::BitRule;

/// Visits each place that has a live cell in its 3x3 square, in reading order, with that square as a rule takes it.
#[inline]
pub fn for_each_neighbourhood(mut cells: &[Point], mut visit: impl FnMut(Point, u16)) {
    // These are the rows above, through and below the places that are visited.
    let (mut rows, mut y): ([&[Point]; 3], i32) = Default::default();
    loop {
        y = match cells.first() {
            _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
            Some(next) => next.y - 1,
            None => return,
        };
        let (below, rest) = cells.split_at(cells.iter().take_while(|cell| cell.y == y + 1).count());
        (rows, cells) = ([rows[1], rows[2], below], rest);
        let (mut ahead, mut around, mut x) = (rows, 0u16, 0);
        loop {
            around = around << 1 & 0b110_110_110;
            let nexts = ahead.map(|row| row.first().map_or(i32::MAX, |cell| cell.x));
            x = if around == 0 { nexts[0].min(nexts[1]).min(nexts[2]) } else { x + 1 };
            if x == i32::MAX {
                break;
            }
            for i in 0..3 {
                around |= u16::from(nexts[i] == x) << (6 - 3 * i);
                ahead[i] = &ahead[i][usize::from(nexts[i] == x)..];
            }
            visit(Point { x: x - 1, y }, around);
        }
    }
}

/// Returns the next generation of sorted cells on the plane, under a table without B0.
pub fn step(cells: &[Point], table: &BitRule) -> Vec<Point> {
    let mut next = Vec::with_capacity(cells.len() + 4);
    for_each_neighbourhood(cells, |place, around| next.extend(table.next(around).then_some(place)));
    next
}

/// One whole period of an object that comes back to its own shape.
#[derive(Clone)]
pub struct Orbit {
    /// The sorted cells of each generation of the period.
    pub phases: Vec<Vec<Point>>,
    /// How far the object moves in one period.
    pub shift: Point,
}

impl Orbit {
    /// Runs cells alone until they repeat, for up to `longest` generations. `tables` step the first generation and the
    /// one after it, in turn.
    pub fn find(cells: &[Point], tables: &[BitRule; 2], longest: usize) -> Option<Self> {
        Self::find_counting(cells, tables, longest, &mut 0)
    }

    /// Does a [`find`](Self::find), and adds the number of cells that it steps to `work`.
    pub fn find_counting(
        cells: &[Point],
        tables: &[BitRule; 2],
        longest: usize,
        work: &mut usize,
    ) -> Option<Self> {
        let mut phases = vec![cells.to_vec()];
        for generation in 1..=longest {
            let next = step(&phases[generation - 1], &tables[(generation - 1) % 2]);
            *work += next.len();
            let shift = *next.first()? - cells[0];
            let is_in_step = generation % 2 == 0 || tables[0] == tables[1];
            if is_in_step && next.iter().copied().eq(cells.iter().map(|&cell| cell + shift)) {
                return Some(Self { phases, shift });
            }
            if next.len() > 8 * cells.len() + 200 {
                break;
            }
            phases.push(next);
        }
        None
    }

    pub fn turned(&self, turn: Transform) -> Self {
        let phases = self.phases.iter().map(|cells| turn.apply_to_all(cells)).collect();
        Self { phases, shift: turn.apply(self.shift) }
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// Returns the cells that the object moves in a generation, along x and y.
    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| f64::from(cells) / self.period() as f64)
    }

    /// Returns the longer side of the box round all the phases.
    pub fn span(&self) -> i32 {
        let Extent { first, last } = Extent::of(&self.phases.concat());
        (last - first).length() + 1
    }

    /// Returns the cells of [`Self::at`] as points, for a generation at which their coordinates fit in 32 bits.
    pub fn points_at(&self, generation: i64) -> impl Iterator<Item = Point> {
        self.at(generation).map(|(x, y)| Point { x: x as i32, y: y as i32 })
    }

    /// Returns the cells of [`Self::points_at`], moved by an offset.
    pub fn placed(&self, generation: i64, by: Point) -> Vec<Point> {
        self.points_at(generation).map(|cell| cell + by).collect()
    }

    /// Returns the object's cells at any generation, even one before the first.
    pub fn at(&self, generation: i64) -> impl Iterator<Item = (i64, i64)> {
        let period = self.period() as i64;
        let along =
            move |at: i32, shift: i32| i64::from(at) + generation.div_euclid(period) * i64::from(shift);
        self.phases[generation.rem_euclid(period) as usize]
            .iter()
            .map(move |cell| (along(cell.x, self.shift.x), along(cell.y, self.shift.y)))
    }
}
