//! Long work that reads the board and leaves it as it is: Identify, the engine race and a challenge's check.
//!
//! One job runs at a time, a slice a tick while the board is paused, and shows as the status's task. Stop, a move
//! through time or a change to the board cancels it.

use super::answers::Answers;
use super::wire::{Message, Task};
use super::workbench::Workbench;
use super::{attempts, race};
use crate::Result;
use crate::analysis::identify::Identification;
use crate::analysis::job::Job;
use crate::work::clock::Clock;

pub enum Finished {
    Reply(Message),
    Identified(Box<Identification>),
}

pub struct SideJob {
    /// Shown unless the job names its stages.
    label: String,
    job: Job<Result<Finished>>,
    pub is_identifying: bool,
}

impl SideJob {
    pub fn identify(job: Job<Result<Identification>>) -> Self {
        let job = job.map(|report| Ok(Finished::Identified(Box::new(report?))));
        Self { label: "Identifying".into(), job, is_identifying: true }
    }

    fn replying(label: &str, job: Job<Result<Message>>) -> Self {
        Self { label: label.into(), job: job.map(|reply| reply.map(Finished::Reply)), is_identifying: false }
    }

    /// Races the engines from the current board.
    pub fn compare(
        bench: &mut Workbench,
        generations: &str,
        clock: Clock,
        answers: &mut Answers,
    ) -> Result<Self> {
        Ok(Self::replying("Comparing the engines", race::start(bench, generations, clock, answers)?))
    }

    /// Judges the board by its challenge.
    pub fn check(bench: &mut Workbench, answers: &mut Answers) -> Result<Self> {
        Ok(Self::replying("Checking", attempts::check(bench, answers)?))
    }

    /// Does one slice, and gives the answer once there is one.
    pub fn work(&mut self) -> Option<Result<Finished>> {
        self.job.work()
    }

    pub fn task(&self) -> Task {
        Task { label: self.job.stage().unwrap_or_else(|| self.label.clone()), progress: self.job.progress() }
    }
}
