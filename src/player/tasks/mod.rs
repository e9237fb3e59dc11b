//! The player's background work: one list of tasks, and the scheduler that shares the time among them.
//!
//! A [`Task`] is a job, a [`TaskKind`] and what to do with the job's result. In each tick the oldest task of every kind
//! gets one slice. The player reports each [`TaskEvent`] to the list, and the kinds say which tasks that cancels. The
//! scheduler knows no kind by name.

mod kinds;

use std::time::Duration;

use super::wire::TaskProgress;
use super::{Player, Replies};
use crate::analysis::job::Job;
pub use kinds::*;

/// What a task does to the player as it ends.
type Completion = Box<dyn FnOnce(&mut Player) -> Replies + Send>;

/// A piece of long work that the player does a slice at a time.
pub struct Task {
    pub kind: &'static TaskKind,
    /// The text beside the progress bar, unless the job names its stages.
    pub label: String,
    pub job: Job<Completion>,
    /// The time before which the task gets no slice.
    pub starts_at: Duration,
    /// A function that is called after each slice but the last, and may send what has been found so far.
    pub after_slice: fn(&mut Player),
    /// What is done in place of the job's completion if the user stops the task.
    pub when_stopped: Option<Completion>,
}

impl Task {
    /// Makes a task that passes the result of `job` to `finish`, and sends the replies of that.
    pub fn new<T: Send + 'static>(
        kind: &'static TaskKind,
        label: &str,
        job: Job<T>,
        finish: impl FnOnce(&mut Player, T) -> Replies + Send + 'static,
    ) -> Self {
        let job = job.map(|result| Box::new(|player: &mut Player| finish(player, result)) as Completion);
        Self {
            kind,
            label: label.into(),
            job,
            starts_at: Duration::ZERO,
            after_slice: |_| {},
            when_stopped: None,
        }
    }
}

/// The tasks under way, oldest first.
#[derive(Default)]
pub struct TaskList(Vec<Task>);

impl TaskList {
    pub fn count(&self, kind: &TaskKind) -> usize {
        self.0.iter().filter(|task| task.kind == kind).count()
    }

    pub fn has(&self, kind: &TaskKind) -> bool {
        self.count(kind) > 0
    }

    pub fn pauses_board(&self) -> bool {
        self.0.iter().any(|task| task.kind.pauses_board)
    }

    /// Takes the oldest task of a kind off the list, which cancels it.
    pub fn remove_oldest(&mut self, kind: &TaskKind) -> Option<Task> {
        Some(self.0.remove(self.0.iter().position(|task| task.kind == kind)?))
    }

    /// Cancels the tasks whose rules name this event, and returns them.
    pub fn cancel_on(&mut self, event: TaskEvent) -> Vec<Task> {
        self.0.extract_if(.., |task| (task.kind.is_cancelled_by)(event)).collect()
    }

    /// Returns the progress of the oldest task that shows in this bar. Its label counts any others.
    pub fn progress(&self, bar: ProgressBar) -> Option<TaskProgress> {
        let mut shown = self.0.iter().filter(|task| task.kind.bar == Some(bar));
        let (Task { label, job, .. }, others) = (shown.next()?, shown.count());
        let label = job.stage().unwrap_or_else(|| label.clone());
        let label = if others == 0 { label } else { format!("{label}, and {others} more") };
        Some(TaskProgress { label, progress: job.progress() })
    }
}

impl Player {
    pub(super) fn start_task(&mut self, task: Task) {
        if task.kind.pauses_board {
            self.playback.stop(&mut self.bench);
            self.bench.unload_engine();
        }
        if (task.kind.is_cancelled_by)(TaskEvent::Superseded) {
            self.tasks.remove_oldest(task.kind);
        }
        self.tasks.0.push(task);
    }

    /// Stops the board and the tasks that stop with it, which may still tell what they have found.
    pub(super) fn stop(&mut self) {
        let stopped = self.tasks.cancel_on(TaskEvent::Stopped);
        for completion in stopped.into_iter().filter_map(|task| task.when_stopped) {
            let replies = completion(self);
            self.send(replies);
        }
        self.playback.stop(&mut self.bench);
    }

    /// Gives each kind of task its slice. Returns how soon there is more work, or `None` if no task can go on.
    pub(super) fn tick_tasks(&mut self) -> Option<Duration> {
        // A completion may start or cancel other tasks, so their places in the list do not last.
        let mut kinds = Vec::new();
        for task in &self.tasks.0 {
            kinds.extend((!kinds.contains(&task.kind)).then_some(task.kind));
        }
        kinds.into_iter().filter_map(|kind| self.tick_oldest(kind)).min()
    }

    fn tick_oldest(&mut self, kind: &TaskKind) -> Option<Duration> {
        let must_wait = kind.waits_for_pointer && self.pointer.is_changing_cells()
            || kind.waits_for.is_some_and(|other| self.tasks.has(other));
        let task = self.tasks.0.iter_mut().find(|task| task.kind == kind && !must_wait)?;
        let delay = task.starts_at.saturating_sub((self.clock)());
        if delay.is_zero() {
            self.has_changed |= kind.bar.is_some();
            match task.job.work() {
                None => (task.after_slice)(self),
                Some(completion) => {
                    self.tasks.remove_oldest(kind);
                    let replies = completion(self);
                    self.send(replies);
                }
            }
        }
        Some(delay)
    }
}
