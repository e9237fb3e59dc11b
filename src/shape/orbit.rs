//! Running a small object alone until it repeats.

use hashbrown::HashMap;

use super::Point;
use crate::rule::BitRule;

/// The next generation on the plane, under a table without B0.
pub fn step(cells: &[Point], table: &BitRule) -> Vec<Point> {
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
    pub fn find(cells: &[Point], tables: &[BitRule; 2], longest: usize) -> Option<Self> {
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

    /// In cells a generation, along x and y.
    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| f64::from(cells) / self.period() as f64)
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
