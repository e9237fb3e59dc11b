//! Which phases of a piece stand up to the ships that come at it, with the rest of the board left out.
//!
//! Along a stream the same meeting comes up at place after place, so each is run only once.

use hashbrown::HashMap;

use super::{OrientedPiece, SurvivingPhase, is_in};
use crate::Result;
use crate::engine::Tiles;
use crate::shape::{self, Extent, Point, TwoStateRule};
use crate::topology::Topology;
use crate::universe::Settings;

/// A piece has this many generations to recover, and more for each of its cells.
const LEAST_TIME: u64 = 96;
const TIME_PER_CELL: u64 = 4;
/// One generation of the engine takes as long as stepping this many listed cells.
const WORK_PER_GENERATION: u64 = 2;

/// Runs pieces against ships on an engine of its own, and remembers the results.
pub struct ShipTrials {
    tiles: Tiles,
    /// For each piece's id, the surviving phases by the cells of the ships round it.
    results: Vec<HashMap<Vec<Point>, Vec<SurvivingPhase>>>,
}

impl ShipTrials {
    pub fn new(rule: TwoStateRule, settings: Settings) -> Result<Self> {
        let setup = Settings { threads: 1, ..settings }.setup(&rule.to_rule(), Topology::PLANE, &0u8.into());
        Ok(Self { tiles: Tiles::new(&Default::default(), setup)?, results: Vec::new() })
    }

    /// Makes room for the results of another piece, and returns its id.
    pub fn add_piece(&mut self) -> usize {
        self.results.push(HashMap::new());
        self.results.len() - 1
    }

    /// Picks the phases in which a piece at the origin survives these ships, and adds the cost to `work`.
    pub fn surviving_phases(
        &mut self,
        piece: &OrientedPiece,
        ships: Vec<Point>,
        work: &mut u64,
    ) -> Result<Vec<SurvivingPhase>> {
        if let Some(known) = self.results[piece.id].get(&ships) {
            return Ok(known.clone());
        }
        let time = (LEAST_TIME + TIME_PER_CELL * piece.orbit.phases[0].len() as u64).next_multiple_of(4);
        let (missed, mut phases) = (self.after(&ships, time, usize::MAX)?.unwrap_or_default(), Vec::new());
        for &phase in &piece.phases {
            let [before, whole] =
                [0, time].map(|later| piece.orbit.placed(phase as i64 + later as i64, Point::ORIGIN));
            // Whatever comes out is no more than went in, give or take a change of ship.
            let end = self.after(&[&before[..], &ships].concat(), time, whole.len() + 2 * ships.len())?;
            let end = end.filter(|end| whole.iter().all(|cell| is_in(end, cell)));
            let end = end.filter(|end| *end != shape::joined(&[whole.clone(), missed.clone()]));
            phases.extend(end.map(|end| SurvivingPhase { phase, has_output: end.len() > whole.len() }));
            *work += time * WORK_PER_GENERATION;
        }
        self.results[piece.id].insert(ships, phases.clone());
        Ok(phases)
    }

    /// Runs cells for some generations. Returns `None` if there were none, or if there are then more than `most`.
    fn after(&mut self, cells: &[Point], generations: u64, most: usize) -> Result<Option<Vec<Point>>> {
        if cells.is_empty() {
            return Ok(None);
        }
        let corner = Extent::of(cells).first;
        self.tiles.restart(&shape::to_cells(&shape::at_origin(cells), &Default::default()))?;
        self.tiles.take_passes(generations)?;
        Ok((self.tiles.count() <= most as u64).then(|| {
            let mut end = Vec::new();
            self.tiles.for_each_cell(|x, y| end.push(corner + Point { x: x as i32, y: y as i32 }));
            end.sort_unstable();
            end
        }))
    }
}
