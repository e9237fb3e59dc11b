//! Taking the board to a generation: a step, a step back or a jump.

use std::time::Duration;

use num_bigint::BigUint;

use crate::base::numbers::as_float;
use crate::base::text::grouped;
use crate::engine::Fuel;
use crate::moment::Moment;
use crate::player::wire::TaskProgress;
use crate::player::workbench::{Change, Workbench};
use crate::universe::Universe;
use crate::{Error, Result};

const SLICES_BETWEEN_REPLAY_CHECKPOINTS: u32 = 16;

/// A move to a generation that is under way.
pub struct Seek {
    from: BigUint,
    pub target: BigUint,
    pub began: Duration,
    /// Whether the seek passes generations without showing them.
    pub is_jump: bool,
    /// The replay of a seek backwards. Forwards, the board itself runs.
    pub replay: Option<Replay>,
}

impl Seek {
    /// Plans a seek to `target`. Fails if the history does not go back that far.
    pub fn plan(bench: &mut Workbench, target: BigUint, began: Duration) -> Result<Self> {
        let is_jump = target > bench.generation() + 1u8 || &target + 1u8 < *bench.generation();
        if target >= *bench.generation() {
            return Ok(Self { from: bench.generation().clone(), target, began, is_jump, replay: None });
        }
        let start = bench.round().timeline.before(&target).cloned().map_err(|earliest| {
            Error::invalid(format!("the history of this round goes back to generation {}", grouped(earliest)))
        })?;
        let from = start.generation.clone();
        let replay = Replay { start, universe: None, slices: 0, checkpoints: Vec::new() };
        Ok(Self { from, target, began, is_jump, replay: Some(replay) })
    }

    pub fn progress(&self, bench: &Workbench) -> TaskProgress {
        let Self { from, target, replay, .. } = self;
        let reached = match replay {
            Some(replay) => replay.universe.as_ref().map_or(from, Universe::generation),
            None => bench.generation(),
        };
        let progress = as_float(&((reached - from) * 1000u32 / (target - from).max(1u8.into()))) / 1000.0;
        TaskProgress { label: format!("Going to generation {}", grouped(target)), progress }
    }
}

/// A run from a checkpoint to an earlier generation. It runs beside the board, which stays as it is until it arrives.
pub struct Replay {
    start: Moment,
    universe: Option<Universe>,
    slices: u32,
    checkpoints: Vec<Moment>,
}

impl Replay {
    /// Does one slice. If that reaches `target`, it takes the board back there and says so.
    pub fn advance(&mut self, bench: &mut Workbench, target: &BigUint, fuel: Fuel) -> Result<bool> {
        let universe = match &mut self.universe {
            Some(universe) => universe,
            none => none.insert(Universe::new(&self.start, bench.settings())?),
        };
        universe.advance_toward(target, fuel)?;
        self.slices += 1;
        if universe.generation() == target {
            let mut round = bench.round().clone();
            self.checkpoints.iter().for_each(|moment| round.timeline.record(moment, bench.history_budget));
            round.move_to(universe.moment());
            bench.commit(round, Change::Rewind)?;
            return Ok(true);
        }
        if self.slices.is_multiple_of(SLICES_BETWEEN_REPLAY_CHECKPOINTS) {
            // The last two checkpoints make the next steps back quick.
            self.checkpoints.drain(..self.checkpoints.len().saturating_sub(1));
            self.checkpoints.push(universe.moment());
        }
        Ok(false)
    }
}
