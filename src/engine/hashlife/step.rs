//! One step, from the root to the next root.

use super::board::BoardEdges;
use super::leaf::HashLeaf;
use super::square::{Cutter, PlacedNode};
use super::{HashLife, partial};
use crate::base::limits;
use crate::cells::Rect;
use crate::engine::{Fuel, PopulationLog};
use crate::{Error, Result};

const NANOS_PER_PADDING: u64 = 300;
/// The fuel for cutting and moving in a step that meets the edges, besides that for each node visited.
const NANOS_PER_BOARD_STEP: u64 = 3000;
const NANOS_PER_VISIT: u64 = 120;
/// The fuel for each node that the last cut visits, which also pays for the way down to it in [`partial`].
const NANOS_PER_EDGE_SQUARE: u64 = 1000;
/// The fuel for passing on the population of one generation.
const NANOS_PER_COUNT: u64 = 8;

/// A step, ready to be worked on.
pub struct StepPlan {
    /// The binary logarithm of the step's generations.
    step: u32,
    /// The binary logarithm of the step that was asked for, which may be longer.
    wanted: u32,
    /// The square whose successor is the next root.
    start: PlacedNode,
    /// Whether the edges of a board come into the step.
    meets_edges: bool,
}

impl<L: HashLeaf> HashLife<L> {
    /// Readies a step of up to 2^wanted generations. Returns `None` if memory ran out, and room was made.
    fn plan(&mut self, wanted: u32, is_counting: bool, fuel: &mut Fuel) -> Result<Option<StepPlan>> {
        let mut cutter = Cutter::new(&mut self.store);
        // A step that is counted must not wrap, since the copies would be counted too.
        let choose =
            |board: &mut BoardEdges| board.choose_step(&self.root, wanted, !is_counting, &mut cutter);
        let (step, is_clear) = self.board.as_mut().map_or((wanted, true), choose);
        let board = self.board.as_ref().filter(|_| !is_clear);
        // The successor must have room for all that can grow in that time.
        let (mut start, least) = (self.root.clone(), self.root.level.max(step + 1) + 2);
        if least > limits::TREE_DEPTH {
            return Err(Error::limit(format!(
                "the pattern would be more than 2^{} cells across",
                limits::TREE_DEPTH - 2
            )));
        }
        while start.level < least || board.is_some_and(|board| !board.is_within_middle(&start)) {
            start = start.padded(cutter.store);
            fuel.burn(NANOS_PER_PADDING);
        }
        let memory = self.setup.memory;
        let id = board.map_or(Some(start.id), |board| board.surrounded(&start, step, &mut cutter, memory));
        fuel.burn(cutter.visits * NANOS_PER_VISIT + board.map_or(0, |_| NANOS_PER_BOARD_STEP));
        if id.is_none() {
            self.start_afresh(step, fuel)?;
        }
        Ok(id.map(|id| StepPlan { step, wanted, start: PlacedNode { id, ..start }, meets_edges: !is_clear }))
    }

    /// Works on a step. If the step gets done, this appends to the `log` and returns its binary logarithm.
    pub(super) fn try_step(
        &mut self,
        wanted: u32,
        fuel: &mut Fuel,
        log: PopulationLog,
    ) -> Result<Option<u32>> {
        let is_counting = log.is_some();
        let still_fits =
            |plan: &StepPlan| plan.wanted == wanted && !(is_counting && plan.meets_edges && plan.step > 0);
        let resumed = self.plan.take().filter(still_fits);
        let plan = if resumed.is_some() { resumed } else { self.plan(wanted, is_counting, fuel)? };
        let Some(plan @ StepPlan { step, .. }) = plan else { return Ok(None) };
        let start = &plan.start;
        let area = self.board.as_ref().filter(|_| plan.meets_edges).map(|board| board.area(start));
        let outcome = self.threads.attempt(
            &mut self.store,
            &self.setup,
            step,
            fuel,
            |stepper| match &area {
                Some(area) => partial::successor_within(stepper, start, area, &mut Default::default()),
                None => stepper.successor(start.id, start.level),
            },
            |stepper, id| {
                if !is_counting || step == 0 {
                    return Some((id, None));
                }
                stepper.unfinished.push(start.id);
                Some((id, Some(self.counts.during_step(stepper, start.id, start.level)?)))
            },
        );
        let (id, counted) = match outcome {
            Ok(done) => done,
            Err(unfinished) => {
                self.plan = Some(plan);
                let is_full = self.store.is_full(self.setup.memory);
                if step > 0 && is_counting && (is_full || self.counts.is_full()) {
                    // Counts do not outlive a collection, so such a step might never end.
                    self.start_afresh(step, fuel)?;
                } else if is_full {
                    self.make_room(&unfinished, step, fuel)?;
                }
                return Ok(None);
            }
        };
        self.take_as_root(start.part(id, 1, 1), area.as_ref(), fuel);
        if let Some(list) = log {
            match counted {
                Some(counted) => list.extend(counted.iter()),
                None => list.push(self.count()),
            }
            fuel.burn(NANOS_PER_COUNT << step);
        }
        Ok(Some(step))
    }

    fn take_as_root(&mut self, successor: PlacedNode, board: Option<&Rect>, fuel: &mut Fuel) {
        self.root = successor;
        if let Some(board) = board {
            let mut cutter = Cutter::new(&mut self.store);
            self.root.id = cutter.cropped(&self.root, board);
            fuel.burn(cutter.visits * NANOS_PER_EDGE_SQUARE);
        }
        while let Some(smaller) = self.root.trimmed(&mut self.store) {
            self.root = smaller;
        }
        self.longest_step =
            self.longest_step.saturating_add(u32::from(!std::mem::take(&mut self.has_collected_in_step)));
    }
}
