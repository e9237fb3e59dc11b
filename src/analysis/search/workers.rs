//! Sharing out a search's soups among threads.
//!
//! Each thread claims a batch, runs it alone and sends back its tally. Batches join the search in order, so
//! that one number says which soups are done.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::{Plan, Search, Tally};
use crate::analysis::soup::SoupRunner;
use crate::universe::Settings;
use crate::{Error, Result};

/// Long enough to make handing over a batch cheap, and short enough that all threads end together.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Places in the shard, and what their soups came to.
type Batch = (Range<u64>, Tally);

struct Queue {
    plan: Plan,
    next: AtomicU64,
    is_closed: AtomicBool,
}

/// Runs the soups that are left. `goes_on` is shown the search often, and can stop it.
pub fn run(search: &mut Search, settings: Settings, mut goes_on: impl FnMut(&Search) -> bool) -> Result<()> {
    let queue = Queue { plan: search.plan.clone(), next: search.done().into(), is_closed: false.into() };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let threads = (settings.threads as u64).min(search.plan.share() - search.done());
        let mut outcome = (0..threads).try_for_each(|_| {
            let (queue, sender) = (&queue, sender.clone());
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                // A thread that vanished with its batch would hold up all the later ones for ever.
                let worked = panic::catch_unwind(AssertUnwindSafe(|| queue.work(settings, &sender)));
                if let Err(error) =
                    worked.unwrap_or_else(|_| Err(Error::invalid("a thread of the search failed")))
                {
                    let _ = sender.send(Err(error));
                }
            });
            worker.map(drop).map_err(|cause| Error::io("cannot start a thread", &cause))
        });
        drop(sender);
        let mut waiting = BTreeMap::new();
        loop {
            match receiver.recv_timeout(LONGEST_WAIT) {
                Ok(Ok((places, tally))) => drop(waiting.insert(places.start, (places.end, tally))),
                Ok(Err(error)) => outcome = outcome.and(Err(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            while let Some((end, tally)) = waiting.remove(&search.done()) {
                search.add(end - search.done(), tally);
            }
            if outcome.is_err() || !goes_on(search) {
                queue.is_closed.store(true, Relaxed);
            }
        }
    })
}

impl Queue {
    fn work(&self, settings: Settings, results: &Sender<Result<Batch>>) -> Result<()> {
        let (mut runner, mut size) = (SoupRunner::new(self.plan.rule, settings)?, 1);
        while let Some(places) = self.claim(size) {
            let began = Instant::now();
            let _ = results.send(Ok(self.plan.run(&mut runner, places, || self.is_closed.load(Relaxed))?));
            size = if began.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) };
        }
        Ok(())
    }

    fn claim(&self, size: u64) -> Option<Range<u64>> {
        let end = |start: u64| start.saturating_add(size).min(self.plan.share());
        let is_open = |start| start < self.plan.share() && !self.is_closed.load(Relaxed);
        let start =
            self.next.fetch_update(Relaxed, Relaxed, |start| is_open(start).then(|| end(start))).ok()?;
        Some(start..end(start))
    }
}
