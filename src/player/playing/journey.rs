//! Going to a generation: a step, a step back, a reset or a jump.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Activity, PATIENCE};
use crate::moment::Moment;
use crate::numbers::as_float;
use crate::player::Player;
use crate::player::wire::Task;
use crate::text::grouped;
use crate::universe::Universe;
use crate::{Error, Result};

const SLICES_BETWEEN_REPLAY_CHECKPOINTS: u32 = 16;

pub struct Journey {
    from: BigUint,
    target: BigUint,
    began: Duration,
    replay: Option<Replay>,
}

/// The way back runs beside the board, which stays as it is until the replay arrives.
struct Replay {
    start: Moment,
    universe: Option<Universe>,
    slices: u32,
    checkpoints: Vec<Moment>,
}

impl Player {
    /// The generation that the board is at, or on its way to.
    fn destination(&self) -> &BigUint {
        match &self.play.activity {
            Activity::Seeking(journey) => &journey.target,
            _ => self.simulation.generation(),
        }
    }

    pub(in crate::player) fn step(&mut self) -> Result<()> {
        if self.task().is_some() {
            self.stop();
            return Ok(());
        }
        self.go_to(self.destination() + 1u8)
    }

    pub(in crate::player) fn step_back(&mut self) -> Result<()> {
        let destination = self.destination().clone();
        if destination <= self.simulation.round().timeline.start.generation {
            self.tell("This is the start of the round.");
            return Ok(());
        }
        self.go_to(destination - 1u8)
    }

    pub(in crate::player) fn reset(&mut self) {
        self.stop();
        let before = self.simulation.round().clone();
        if before.now.generation > before.timeline.start.generation {
            let mut round = before.clone();
            round.return_to(before.timeline.start.clone());
            self.show(round);
            self.record(before);
        }
    }

    pub(in crate::player) fn go_to(&mut self, target: BigUint) -> Result<()> {
        let mut from = self.simulation.generation().clone();
        let mut replay = None;
        if target < from {
            let timeline = &self.simulation.round().timeline;
            let start =
                timeline.before(&target).or((timeline.start.generation == target).then_some(&timeline.start));
            let start = start.cloned().ok_or_else(|| {
                Error::invalid(format!(
                    "the history of this round goes back to generation {}",
                    grouped(timeline.earliest())
                ))
            })?;
            from = start.generation.clone();
            replay = Some(Replay { start, universe: None, slices: 0, checkpoints: Vec::new() });
        }
        self.play.activity =
            Activity::Seeking(Box::new(Journey { from, target, began: (self.clock)(), replay }));
        // Most journeys take one slice, and are then over before the next request.
        self.tick();
        Ok(())
    }

    pub(super) fn seek(&mut self, began: Duration) -> Result<()> {
        let slice = self.play.slice();
        let Activity::Seeking(journey) = &mut self.play.activity else { return Ok(()) };
        self.has_changed |= began >= journey.began + PATIENCE;
        let target = journey.target.clone();
        let Some(replay) = &mut journey.replay else {
            self.advance(&target, began)?;
            if *self.simulation.generation() == target {
                self.stop();
                self.look();
            }
            return Ok(());
        };
        let universe = match &mut replay.universe {
            Some(universe) => universe,
            none => none.insert(Universe::new(&replay.start, self.simulation.settings())?),
        };
        universe.advance_toward(&target, slice)?;
        let arrival = (*universe.generation() == target).then(|| universe.moment());
        replay.slices += 1;
        if let Some(moment) = arrival {
            let checkpoints = std::mem::take(&mut replay.checkpoints);
            self.arrive_back(moment, &checkpoints);
        } else if let Some(universe) =
            replay.universe.as_mut().filter(|_| replay.slices % SLICES_BETWEEN_REPLAY_CHECKPOINTS == 0)
        {
            // The last two make the next steps back quick.
            replay.checkpoints.drain(..replay.checkpoints.len().saturating_sub(1));
            replay.checkpoints.push(universe.moment());
        }
        Ok(())
    }

    fn arrive_back(&mut self, moment: Moment, checkpoints: &[Moment]) {
        let before = self.simulation.round().clone();
        let leaves_an_edit = before.timeline.edits().any(|edit| edit.generation > moment.generation);
        let mut round = before.clone();
        checkpoints.iter().for_each(|checkpoint| round.timeline.record(checkpoint, self.history_budget));
        round.return_to(moment);
        self.stop();
        self.show(round);
        if leaves_an_edit {
            self.record(before);
        }
    }

    pub(in crate::player) fn task(&self) -> Option<Task> {
        let journey = match &self.play.activity {
            Activity::Seeking(journey) => journey,
            Activity::Aside(job) => return Some(job.task()),
            Activity::Paused | Activity::Running => return None,
        };
        let Journey { from, target, began, replay } = &**journey;
        let reached = match replay {
            Some(replay) => replay.universe.as_ref().map_or(from, Universe::generation),
            None => self.simulation.generation(),
        };
        let progress = as_float(&((reached - from) * 1000u32 / (target - from).max(1u8.into()))) / 1000.0;
        ((self.clock)() >= *began + PATIENCE)
            .then(|| Task { label: format!("Going to generation {}", grouped(target)), progress })
    }
}
