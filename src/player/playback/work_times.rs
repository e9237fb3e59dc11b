//! Sharing playback's time among the engine, observing the board and checkpoints.

use std::time::Duration;

use crate::engine::Fuel;

const SLICE: Duration = Duration::from_millis(4);
/// The work between checkpoints, and so about the longest that Back takes.
const CHECKPOINT_WORK: Duration = Duration::from_millis(40);
/// The engine gets this many times as long as observing the board takes.
const WORK_PER_OBSERVATION: u32 = 8;

/// The times that the engine and observing have lately taken, from which their next shares follow.
#[derive(Default)]
pub struct WorkTimes {
    work_since_checkpoint: Duration,
    work_since_observing: Duration,
    cost_of_observing: Duration,
    /// How much longer than its cost model the engine takes here, as a binary logarithm.
    slowness: f64,
}

impl WorkTimes {
    /// Returns the fuel that lasts for a slice on this machine.
    pub fn slice(&self) -> Fuel {
        Fuel::nanos((SLICE.as_nanos() as f64 / self.slowness.exp2()) as u64)
    }

    /// Notes that the engine took this long to spend this much fuel.
    pub fn note_work(&mut self, time: Duration, fuel: u64) {
        if time > SLICE / 4 && fuel > 0 {
            let slowness = (time.as_nanos() as f64 / fuel as f64).log2().clamp(-2.0, 5.0);
            self.slowness += (slowness - self.slowness) / 4.0;
        }
        self.work_since_checkpoint += time;
        self.work_since_observing += time;
    }

    pub fn note_observing(&mut self, time: Duration) {
        (self.cost_of_observing, self.work_since_observing) = (time, Duration::ZERO);
    }

    pub fn can_afford_observing(&self) -> bool {
        self.work_since_observing >= self.cost_of_observing * WORK_PER_OBSERVATION
    }

    /// Whether a checkpoint is due. If so, the wait for the next begins.
    pub fn take_due_checkpoint(&mut self) -> bool {
        let is_due = self.work_since_checkpoint >= CHECKPOINT_WORK;
        if is_due {
            self.work_since_checkpoint = Duration::ZERO;
        }
        is_due
    }
}
