//! The limits on work that nobody asked for, which is given up when it proves costly.

use crate::Result;
use crate::analysis::job::Job;
use crate::universe::Settings;

const MOST_SLICES: u32 = 200;
const MOST_MEMORY: usize = 16 << 20;

/// Starts a job with one thread and little memory. The result is `None` if the job fails or takes too many slices.
pub fn limited<T: 'static>(
    settings: Settings,
    start: impl FnOnce(Settings) -> Job<Result<T>>,
) -> Job<Option<T>> {
    let memory = settings.memory.min(MOST_MEMORY);
    let mut job = start(Settings { engine: None, threads: 1, memory, ..settings });
    Job::new(async move |context| {
        for _ in 0..MOST_SLICES {
            if let Some(result) = job.work() {
                return result.ok();
            }
            context.pause().await;
        }
        None
    })
}
