//! Finding where a shape stands alone in a pattern, and putting another in its place. Both work on the trees.
//!
//! ```text
//! corners = every place
//! for each cell of the shape:      keep the corners that have such a cell at that offset
//! for each place that touches it:  drop the corners that have any cell at that offset
//! ```
//!
//! The corners are themselves a pattern, so there may be more of them than could ever be listed.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::job::JobContext;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::{Cells, Footprint};
use crate::moment::Moment;
use crate::topology::Topology;
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

const NANOS_PER_CALL: u64 = 3000;
const NANOS_PER_BYTE: u64 = 2;

/// The cells of a board, made ready to be searched for shapes.
pub struct ShapeFinder {
    /// The board's cells, with some of the copies that surround a torus.
    cells: Cells,
    grid: Topology,
    /// The cells in each state that has been asked for.
    by_state: BTreeMap<u8, Cells>,
}

fn listed(cells: &Cells) -> Result<Vec<(BigInt, BigInt, u8)>> {
    let mut list = Vec::new();
    cells.for_each_cell(&mut |x, y, state| {
        list.push((x, y, state));
        Ok(())
    })?;
    Ok(list)
}

/// The nanoseconds that one pass over a tree takes.
fn cost(cells: &Cells) -> u64 {
    NANOS_PER_CALL + Footprint::default().add(cells) as u64 * NANOS_PER_BYTE
}

impl ShapeFinder {
    /// Prepares a search for shapes with no side longer than `longest`.
    pub fn new(cells: &Cells, grid: Topology, longest: &BigUint) -> Self {
        Self { cells: grid.with_wrapped_margin(cells, longest), grid, by_state: BTreeMap::new() }
    }

    /// Finds the places at which the shape's cell (0, 0) can lie, so that it is all there and nothing else touches it.
    pub async fn corners(&mut self, context: &JobContext, shape: &Cells) -> Result<Cells> {
        let widened = |cells: Cells, [dx, dy]: [i64; 2]| {
            cells.union(&cells.shifted([dx, dy])).union(&cells.shifted([-dx, -dy]))
        };
        let rim = [[1, 0], [0, 1]].into_iter().fold(shape.occupied(), widened).difference(shape);
        let (mut corners, mut nanos): (Option<Cells>, _) = (None, cost(&self.cells));
        let tests = listed(shape)?.into_iter().chain(listed(&rim)?.into_iter().map(|(x, y, _)| (x, y, 0)));
        for (done, (x, y, state)) in (1u64..).zip(tests) {
            let (dx, dy) = (-x, -y);
            let left = match (corners, state) {
                (Some(corners), 0) => corners.difference(&self.cells.translated(&dx, &dy)),
                (corners, _) => {
                    let alike = self.by_state.entry(state).or_insert_with(|| self.cells.in_state(state));
                    let alike = alike.translated(&dx, &dy);
                    corners.map_or_else(|| alike.clone(), |corners| corners.intersection(&alike))
                }
            };
            context.spend(nanos).await;
            if left.is_empty() {
                return Ok(left);
            }
            if done.is_power_of_two() {
                nanos = cost(&left);
            }
            corners = Some(left);
        }
        let corners = corners.unwrap_or_default();
        Ok(corners.bounds().map_or_else(Cells::default, |bounds| corners.cropped(&self.grid.area(bounds))))
    }
}

/// Makes a copy of the shape for each of the corners, moved from (0, 0) to there.
pub async fn copies(context: &JobContext, shape: &Cells, corners: &Cells) -> Result<Cells> {
    // Moving the corners to each cell of the shape comes to the same, so the smaller of the two is listed.
    let are_corners_few = corners.population() <= shape.population();
    let (few, many) = if are_corners_few { (corners, shape) } else { (shape, corners) };
    if few.population() > limits::SOUGHT_CELLS.into() {
        let most = grouped(limits::SOUGHT_CELLS);
        return Err(Error::limit(format!(
            "over {most} matches can each be replaced by at most {most} cells"
        )));
    }
    // Unions of like size are joined first, as a binary counter carries, so that no tree is copied often.
    let (mut unions, nanos) = (Vec::<Cells>::new(), cost(many));
    for (done, (x, y, state)) in (1u64..).zip(listed(few)?) {
        let copy = if are_corners_few { many.clone() } else { many.all_in_state(state) };
        let carried = unions.drain(unions.len() - done.trailing_zeros() as usize..);
        let joined = carried.rfold(copy.translated(&x, &y), |later, earlier| earlier.union(&later));
        unions.push(joined);
        context.spend(nanos).await;
    }
    Ok(unions.iter().fold(Cells::default(), |all, later| all.union(later)))
}

/// Lists each generation of a pattern until it has its first shape again. Fails if that takes too long.
pub async fn phases(context: &JobContext, alone: &Moment, settings: Settings) -> Result<Vec<Moment>> {
    let shape = |now: &Moment| now.cells.moved_to(&BigInt::ZERO, &BigInt::ZERO);
    let (first, mut universe) = (shape(alone), Universe::new(alone, settings)?);
    let (mut phases, mut cells) = (vec![alone.clone()], 0);
    while phases.len() as u64 <= limits::SOUGHT_PERIOD && cells <= limits::SOUGHT_CELLS {
        context.advance(&mut universe, 1u8).await?;
        let now = universe.moment();
        if alone.rule.allows_period(phases.len() as u64) && shape(&now).is_same_as(&first) {
            return Ok(phases);
        }
        cells += now.cells.root().population();
        phases.push(now);
    }
    Err(Error::invalid(format!(
        "only what repeats can be found in any phase, and in {} the pattern sought does not within {} generations",
        alone.rule,
        grouped(phases.len() - 1)
    )))
}
