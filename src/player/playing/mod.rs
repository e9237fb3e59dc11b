//! What the player is doing, a slice at a time, and watching the board as it runs.

mod journey;

use std::time::Duration;

use num_bigint::BigUint;

use super::Player;
use super::graph::Graph;
use super::pace::Pace;
use super::side_job::SideJob;
use super::watch::{Finding, Watch};
use crate::Result;
use crate::engine::Fuel;
use crate::moment::Moment;
use journey::Journey;

const SLICE: Duration = Duration::from_millis(4);
/// The work between checkpoints, and so about the longest that Back takes.
const CHECKPOINT_WORK: Duration = Duration::from_millis(40);
/// The engine gets this many times as long as looking at the board takes.
const WORK_PER_LOOK: u32 = 8;
/// Shorter journeys are not worth a progress bar.
const PATIENCE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Play {
    pub pace: Pace,
    pub watch: Watch,
    pub graph: Graph,
    /// Keep running when the board dies or freezes.
    pub runs_on: bool,
    /// A run stops at this generation.
    pub last_generation: Option<BigUint>,
    activity: Activity,
    /// The end of the stride under way.
    goal: Option<BigUint>,
    work_since_checkpoint: Duration,
    work_since_look: Duration,
    cost_of_look: Duration,
    looked_at: Option<BigUint>,
    /// How much longer than its cost model the engine takes here, as a binary logarithm.
    slowness: f64,
    /// When a frame last took a snapshot, which looking can share.
    framed_at: Option<Duration>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Paused,
    Running,
    Seeking(Box<Journey>),
    Aside(Box<dyn SideJob>),
}

impl Play {
    pub fn is_running(&self) -> bool {
        matches!(self.activity, Activity::Running)
    }

    /// Whether there is work under way that ends by itself.
    pub fn is_busy(&self) -> bool {
        matches!(self.activity, Activity::Seeking(_) | Activity::Aside(_))
    }

    fn slice(&self) -> Fuel {
        Fuel::nanos((SLICE.as_nanos() as f64 / self.slowness.exp2()) as u64)
    }

    fn is_look_affordable(&self) -> bool {
        self.work_since_look >= self.cost_of_look * WORK_PER_LOOK
    }

    /// Drops what was known about where the board was heading.
    pub fn forget_course(&mut self) {
        (self.watch, self.goal, self.looked_at) = (Watch::default(), None, None);
        if self.is_busy() {
            self.activity = Activity::Paused;
        }
    }
}

impl Player {
    /// Does one slice of work. Returns how soon there is more, or `None` if not before the next request.
    pub fn tick(&mut self) -> Option<Duration> {
        if self.editor.is_mid_gesture() {
            return None;
        }
        let began = (self.clock)();
        let outcome = match self.play.activity {
            _ if self.play.watch.is_inquiring() && !self.play.is_busy() => {
                self.inquire();
                Ok(())
            }
            Activity::Paused => return None,
            Activity::Running if self.play.goal.is_none() && began < self.play.pace.due() => {
                return Some(self.play.pace.due() - began);
            }
            Activity::Running => self.run(began),
            Activity::Seeking(_) => self.seek(began),
            Activity::Aside(_) => self.work_aside(),
        };
        if outcome.is_err() {
            self.stop();
            self.report(outcome);
        }
        Some(Duration::ZERO)
    }

    fn run(&mut self, began: Duration) -> Result<()> {
        let goal = self
            .play
            .goal
            .take()
            .unwrap_or_else(|| self.simulation.generation() + self.play.pace.take_stride(began));
        let goal = self.play.last_generation.iter().fold(goal, |goal, last| goal.min(last.clone()));
        self.advance(&goal, began)?;
        if self.play.last_generation.as_ref() == Some(self.simulation.generation()) {
            self.stop();
        }
        self.play.pace.note((self.clock)(), self.simulation.generation());
        self.play.goal = (*self.simulation.generation() < goal).then_some(goal);
        let has_time_to_spare = self.play.goal.is_none() && (self.clock)() < self.play.pace.due();
        let is_being_framed = self.play.framed_at.is_some_and(|at| began < at + PATIENCE);
        if has_time_to_spare || !is_being_framed && self.play.is_look_affordable() {
            self.look();
        }
        Ok(())
    }

    fn advance(&mut self, target: &BigUint, began: Duration) -> Result<()> {
        if self.play.looked_at.is_none() {
            self.look();
        }
        let before = self.simulation.generation().clone();
        let spent = self.simulation.advance_toward(target, self.play.slice())?;
        let work = (self.clock)().saturating_sub(began);
        if work > SLICE / 4 && spent > 0 {
            let slowness = (work.as_nanos() as f64 / spent as f64).log2().clamp(-2.0, 5.0);
            self.play.slowness += (slowness - self.play.slowness) / 4.0;
        }
        self.play.work_since_checkpoint += work;
        self.play.work_since_look += work;
        self.has_changed |= *self.simulation.generation() != before;
        Ok(())
    }

    /// Brings the graph up to date for a frame, and all else if there is time for it.
    pub(super) fn glance(&mut self) {
        self.play.framed_at = Some((self.clock)());
        if !self.play.is_running() || self.play.is_look_affordable() {
            self.look();
        }
        self.play.graph.note(&self.simulation.round().now);
    }

    /// Shows the current generation to the graph, the watch and the timeline.
    fn look(&mut self) {
        if self.play.looked_at.as_ref() == Some(self.simulation.generation()) {
            return;
        }
        let (began, settings) = ((self.clock)(), self.simulation.settings());
        let now = &self.simulation.round().now;
        self.play.graph.note(now);
        self.play.watch.observe(now, settings);
        self.play.looked_at = Some(now.generation.clone());
        if self.play.work_since_checkpoint >= CHECKPOINT_WORK {
            self.simulation.checkpoint(self.history_budget);
            self.play.work_since_checkpoint = Duration::ZERO;
        }
        (self.play.cost_of_look, self.play.work_since_look) =
            ((self.clock)().saturating_sub(began), Duration::ZERO);
    }

    fn inquire(&mut self) {
        self.play.watch.inquire();
        self.has_changed |= self.play.watch.finding.is_some();
        if let Some(Finding::Died(at) | Finding::Frozen(at)) = &self.play.watch.finding
            && self.play.is_running()
            && !self.play.runs_on
        {
            // The cells have been the same since then, so only the count is put back.
            let mut round = self.simulation.round().clone();
            round.return_to(Moment { generation: at.clone(), ..round.now.clone() });
            self.simulation.replace(round);
            self.stop();
        }
    }

    pub(super) fn start(&mut self) {
        self.play.pace.restart((self.clock)());
        (self.play.activity, self.play.goal) = (Activity::Running, None);
    }

    pub(super) fn stop(&mut self) {
        if !matches!(std::mem::take(&mut self.play.activity), Activity::Paused) {
            self.revision = self.revision.wrapping_add(1);
            self.has_changed = true;
        }
    }

    pub(super) fn start_side_job(&mut self, job: impl SideJob + 'static) {
        self.stop();
        // Dropping the board's engine leaves its memory to the job.
        let round = self.simulation.round().clone();
        self.simulation.replace(round);
        self.play.activity = Activity::Aside(Box::new(job));
    }

    fn work_aside(&mut self) -> Result<()> {
        let Activity::Aside(job) = &mut self.play.activity else { return Ok(()) };
        self.has_changed = true;
        if let Some(answer) = job.work(&*self.clock)? {
            self.outbox.push(answer);
            self.play.activity = Activity::Paused;
        }
        Ok(())
    }

    pub(super) fn set_speed(&mut self, speed: Option<f64>) {
        self.play.pace.set_speed(speed, (self.clock)());
        self.play.goal = None;
    }
}
