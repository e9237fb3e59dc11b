//! Running a solver on all its threads, with its time limit and its file.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Solver, SolverResult};
use crate::api::resources;
use crate::solve::{SolverRecord, SolverRun, WorkSlice};
use crate::storage::{self, LockedFile};
use crate::work::control::stopped;
use crate::{Error, Result};

const SLICE_NANOS: u64 = 40_000_000;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// A large record stretches the interval to this many times the time that saving it takes.
const WORK_PER_SAVE: u32 = 20;

impl Solver {
    /// Searches, with the threads and the memory that the [`Resources`](crate::Resources) allow. The threads never
    /// change the answer.
    ///
    /// # Errors
    /// Fails if the settings do not go together, the rule has more than two states or a wider range, the search is too
    /// large, or its file holds anything else or is in use.
    pub fn run(&self) -> Result<SolverResult> {
        let (result, was_interrupted) = self.run_watched(&mut |_| {})?;
        if was_interrupted { Err(stopped()) } else { Ok(result) }
    }

    /// Searches, and shows `watch` the run after each slice. Also returns whether the resources' control stopped it.
    pub(crate) fn run_watched(&self, watch: &mut dyn FnMut(&SolverRun)) -> Result<(SolverResult, bool)> {
        let (settings, control, began) = (resources::settings(), resources::control(), Instant::now());
        let shard = format!("{}/{}", self.shard[0], self.shard[1]).parse()?;
        let mut run = SolverRun::new(self.question()?, shard, settings.memory)?;
        let mut file =
            self.file.as_deref().map(|path| lock_and_resume(path, &mut run, settings.memory)).transpose()?;
        let mut save = |run: &SolverRun| match &mut file {
            Some(file) => file.replace(run.record().to_json()?.as_bytes()),
            None => Ok(()),
        };
        let (mut save_at, mut was_interrupted) = (began + SAVE_INTERVAL, false);
        while !run.is_over()
            && !was_interrupted
            && self.time_limit.is_none_or(|limit| began.elapsed() < limit)
        {
            run.advance(WorkSlice { threads: settings.threads, nanos: SLICE_NANOS })?;
            watch(&run);
            let now = Instant::now();
            if now >= save_at {
                save(&run)?;
                save_at = Instant::now() + SAVE_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
            }
            was_interrupted = !run.is_over() && control.is_stopped();
        }
        save(&run)?;
        Ok((SolverResult::of(run.outcome()), was_interrupted))
    }
}

/// Locks a file against other searches, and takes up the run that it holds. Anything else in the file is an error, so
/// that it is not overwritten.
fn lock_and_resume(path: &Path, run: &mut SolverRun, memory: usize) -> Result<LockedFile> {
    let fresh = run.record();
    let refuse = |text: &str| Error::invalid(text).within(path.display());
    if !storage::is_replaceable(path) {
        return Err(refuse("a search can be kept only in an ordinary file"));
    }
    let (file, bytes) = LockedFile::open(path, fresh.to_json()?.as_bytes())?.ok_or_else(|| {
        refuse("another search is using it; wait for that one to end, or choose another file")
    })?;
    if !bytes.is_empty() {
        let resume = || match SolverRecord::from_json(&bytes)? {
            saved if saved.question != fresh.question => Err(Error::invalid("it holds another search")),
            saved if saved.shard != fresh.shard => {
                Err(Error::invalid(format!("it holds shard {}", saved.shard)))
            }
            saved => SolverRun::resumed(saved, memory),
        };
        *run = resume().map_err(|error| {
            error.suffixed("; it is left as it is, so choose another file").within(path.display())
        })?;
    }
    Ok(file)
}
