//! Which phases of a piece stand up to the ships that come at it, with the rest of the board left out.
//!
//! Along a stream the same meeting comes up at place after place, so each is run only once.

use hashbrown::HashMap;

use super::film::{Film, Form};
use crate::Result;
use crate::cells::Cells;
use crate::engine::Tiles;
use crate::rule::Rule;
use crate::shape::{self, Extent, Point, REACH};
use crate::topology::Topology;
use crate::universe::Settings;

/// The ships this near to the piece are fired at it.
const RANGE: i32 = 12;
/// A piece has this long to recover, and more for each of its cells.
const LEAST_TIME: u64 = 96;
const TIME_PER_CELL: u64 = 4;
/// An engine's generation, in the cells that a film steps in the same time.
const WORK_PER_GENERATION: u64 = 2;

pub struct Shooting {
    tiles: Tiles,
    /// For an orientation and the ships round its middle, the phases at that moment that do.
    tried: HashMap<(usize, Vec<Point>), Vec<Hit>>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub phase: usize,
    /// Something came out, or was left.
    pub has_output: bool,
}

impl Shooting {
    pub fn new(rule: &Rule, settings: Settings) -> Result<Self> {
        let setup = Settings { threads: 1, ..settings }.setup(rule, Topology::PLANE, &0u8.into());
        Ok(Self { tiles: Tiles::new(&Cells::default(), setup)?, tried: HashMap::new() })
    }

    /// The phases to place a still life or an oscillator in. There are none unless ships are the first to reach it.
    pub fn phases(&mut self, film: &mut Film, (number, form): (usize, &Form), at: Point) -> Result<Vec<Hit>> {
        let Some(frame) = film.first_near(form, at).map(|frame| film.even_frame(frame)) else {
            return Ok(Vec::new());
        };
        let area = form.extent.moved(at);
        let ships = film.ships_near(frame, area, RANGE);
        if !film.near(frame, area, REACH).iter().all(|cell| ships.binary_search(cell).is_ok()) {
            return Ok(Vec::new());
        }
        let key = (number, Vec::from_iter(ships.into_iter().map(|cell| cell - at)));
        if !self.tried.contains_key(&key) {
            let phases = self.fire(film, form, &key.1)?;
            self.tried.insert(key.clone(), phases);
        }
        let period = form.orbit.period();
        Ok(self.tried[&key]
            .iter()
            .map(|&hit| Hit { phase: (hit.phase + period - frame % period) % period, ..hit })
            .collect())
    }

    fn fire(&mut self, film: &mut Film, form: &Form, ships: &[Point]) -> Result<Vec<Hit>> {
        let time = (LEAST_TIME + TIME_PER_CELL * form.orbit.phases[0].len() as u64).next_multiple_of(4);
        let (missed, mut phases) = (self.after(ships, time, usize::MAX)?.unwrap_or_default(), Vec::new());
        for phase in film.phases(form) {
            let [before, whole] = [0, time as usize].map(|later| form.cells(Point::ORIGIN, phase + later));
            // Whatever comes out is no more than went in, give or take a change of ship.
            let end = self.after(&[&before, ships].concat(), time, whole.len() + 2 * ships.len())?;
            let has_survived = |end: &Vec<Point>| whole.iter().all(|cell| end.binary_search(cell).is_ok());
            let end = end
                .filter(has_survived)
                .filter(|end| *end != shape::joined(&[whole.clone(), missed.clone()]));
            phases.extend(end.map(|end| Hit { phase, has_output: end.len() > whole.len() }));
            film.work += time * WORK_PER_GENERATION;
        }
        Ok(phases)
    }

    /// `None` if there are more than `most` cells by then.
    fn after(&mut self, cells: &[Point], generations: u64, most: usize) -> Result<Option<Vec<Point>>> {
        if cells.is_empty() {
            return Ok(None);
        }
        let corner = Extent::of(cells).first;
        self.tiles.restart(&shape::gather(&shape::at_origin(cells), &Default::default()))?;
        self.tiles.take_passes(generations)?;
        Ok((self.tiles.count() <= most as u64).then(|| {
            let mut end = Vec::new();
            self.tiles.for_each_cell(|x, y| end.push(corner + Point { x: x as i32, y: y as i32 }));
            end.sort_unstable();
            end
        }))
    }
}
