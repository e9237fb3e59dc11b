//! Small objects as sorted lists of cells, which suits taking them apart better than a tree does.

use std::ops::{Add, Sub};

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::pattern::Pattern;
use crate::rule::Rule;

/// A larger pattern is not listed.
const MOST_CELLS: u64 = 1 << 19;
const LONGEST_SIDE: u32 = 1 << 28;

/// A cell or an offset. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl std::hash::Hash for Point {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.y as u32) << 32 | u64::from(self.x as u32));
    }
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };

    /// The 3x3 square around it, in reading order.
    pub fn square(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |i| self + Self { x: i % 3 - 1, y: i / 3 - 1 })
    }

    /// The number of king's moves from the origin.
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// The first and last column and row of some cells.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: Point,
    pub last: Point,
}

impl Extent {
    /// `cells` must not be empty.
    pub fn of(cells: &[Point]) -> Self {
        cells.iter().fold(Self { first: cells[0], last: cells[0] }, |Self { first, last }, cell| Self {
            first: Point { x: first.x.min(cell.x), y: first.y.min(cell.y) },
            last: Point { x: last.x.max(cell.x), y: last.y.max(cell.y) },
        })
    }

    pub fn moved(self, by: Point) -> Self {
        Self { first: self.first + by, last: self.last + by }
    }

    /// The distance between the nearest cells of the two; 0 or less if they overlap.
    pub fn gap(self, other: Self) -> i32 {
        let (ahead, behind) = (other.first - self.last, self.first - other.last);
        ahead.x.max(ahead.y).max(behind.x).max(behind.y)
    }
}

/// A pattern's cells, measured from `origin`, unless they are too many or too far away.
pub fn list(pattern: &Pattern, origin: &(BigInt, BigInt)) -> Option<Vec<Point>> {
    let Some(bounds) = pattern.bounds() else { return Some(Vec::new()) };
    let near = |offset: BigInt| offset.to_i32().filter(|offset| offset.unsigned_abs() < LONGEST_SIDE);
    near(bounds.right() - &origin.0).and(near(bounds.bottom() - &origin.1))?;
    let corner = Point { x: near(bounds.x - &origin.0)?, y: near(bounds.y - &origin.1)? };
    let cells =
        (pattern.root().population() <= MOST_CELLS).then(|| pattern.cells_from_corner().ok()).flatten()?;
    Some(cells.into_iter().map(|(x, y)| corner + Point { x: x as i32, y: y as i32 }).collect())
}

/// The next generation on the plane, under a table without B0.
pub fn step(cells: &[Point], table: &Rule) -> Vec<Point> {
    let mut neighbourhoods: HashMap<Point, u16> = HashMap::with_capacity(cells.len() * 4);
    for cell in cells {
        // A cell is the south-east neighbour, the lowest bit, of the first place around it.
        for (bit, place) in cell.square().enumerate() {
            *neighbourhoods.entry(place).or_default() |= 1 << bit;
        }
    }
    let mut next: Vec<Point> =
        neighbourhoods.into_iter().filter(|&(_, cells)| table.next(cells)).map(|(place, _)| place).collect();
    next.sort_unstable();
    next
}

/// The generations of something that comes back to its own shape.
pub struct Orbit {
    pub phases: Vec<Vec<Point>>,
    /// How far it has moved by then.
    pub shift: Point,
}

impl Orbit {
    /// Runs cells alone for up to `longest` generations. `tables` are for even and odd ones.
    pub fn find(cells: &[Point], tables: &[Rule; 2], longest: usize) -> Option<Self> {
        let mut phases = vec![cells.to_vec()];
        for generation in 1..=longest {
            let next = step(&phases[generation - 1], &tables[(generation - 1) % 2]);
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

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// Its cells at any generation, before the first too.
    pub fn at(&self, generation: i64) -> impl Iterator<Item = (i64, i64)> {
        let period = self.period() as i64;
        let along =
            move |at: i32, shift: i32| i64::from(at) + generation.div_euclid(period) * i64::from(shift);
        self.phases[generation.rem_euclid(period) as usize]
            .iter()
            .map(move |cell| (along(cell.x, self.shift.x), along(cell.y, self.shift.y)))
    }
}

/// Sets that can be merged: union-find.
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Each item's set, numbered from 0 in order of appearance, and the number of sets.
    pub fn labels(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        // An item's parent is never after it, so that is already labelled.
        for item in 0..self.0.len() {
            let is_root = self.0[item] == item;
            self.0[item] = if is_root { count } else { self.0[self.0[item]] };
            count += usize::from(is_root);
        }
        (self.0, count)
    }
}
