//! Backtracking: deciding a network's variables one at a time, in a fixed order.
//!
//! The tree of decisions is the same however it is walked, so a place in it is a *path*: 0 for each first choice, and 1
//! for each second. The open parts of the search are the paths of subtrees. Each thread takes the first of those and
//! walks it until its slice is over, and then hands back what is left as smaller parts. The answer is the solution with
//! the first path, so it does not depend on which thread got there when.

mod frontiers;
mod walker;

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::findings::Findings;
use super::method::{Method, MethodStart, OpenParts, WorkSlice, damaged_parts};
use super::network::Network;
use super::question::Question;
use crate::Result;
use crate::work::ordered;
use frontiers::Frontiers;
use walker::{DecisionPath, Walker};

/// The least number of parts into which each shard's search is cut at first, by which its progress is told.
const PARTS_FOR_A_SHARD: u64 = 200;
/// A thread looks for a better bound, or for others that lack work, after this many nanoseconds.
const LONGEST_WALK: u64 = 4_000_000;

/// A search by backtracking.
pub struct Backtracking {
    /// A walker that has yet to move. It is `None` if the givens alone break the rule.
    fresh: Option<Walker>,
    walkers: Vec<Walker>,
    first_parts: Vec<DecisionPath>,
    open: BTreeSet<DecisionPath>,
    memory: usize,
}

/// What the threads share during a slice.
struct SharedParts<'a> {
    open: &'a mut BTreeSet<DecisionPath>,
    findings: &'a mut Findings,
    /// The number of threads that hold a part, and so may soon hand back more.
    busy: usize,
    is_slice_over: bool,
    outcome: Result<()>,
}

impl Backtracking {
    pub fn new(question: &Arc<Question>, network: Network, start: MethodStart) -> Result<Self> {
        let MethodStart { shard, resumed, memory } = start;
        let frontiers = Frontiers::of(&network);
        let mut fresh = Walker::new(Arc::clone(question), Arc::new(network), Arc::new(frontiers));
        let all_parts = fresh.as_mut().map_or(Vec::new(), |it| it.split(PARTS_FOR_A_SHARD * shard.of));
        let own = (0..).zip(all_parts).filter(|(number, _)| shard.has(*number));
        let first_parts: Vec<DecisionPath> = own.map(|(_, path)| path).collect();
        let open =
            resumed.map_or(&first_parts, |resumed| &resumed.parts).iter().cloned().collect::<BTreeSet<_>>();
        if open.iter().flatten().any(|&choice| choice > 1) || fresh.is_none() && !open.is_empty() {
            return Err(damaged_parts());
        }
        Ok(Self { fresh, walkers: Vec::new(), first_parts, open, memory })
    }
}

impl Method for Backtracking {
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()> {
        let Some(fresh) = &self.fresh else { return Ok(()) };
        // Each walker needs room for its own assignment, so a small memory allows only a few.
        let threads = slice.threads.min(self.memory / 2 / fresh.bytes()).max(1);
        self.walkers
            .resize_with(threads, || fresh.with_memo((self.memory / threads).saturating_sub(fresh.bytes())));
        let shared =
            SharedParts { open: &mut self.open, findings, busy: 0, is_slice_over: false, outcome: Ok(()) };
        let (shared, changed) = (Mutex::new(shared), Condvar::new());
        ordered::for_each(&mut self.walkers, threads, |walker| {
            walk_parts(walker, &shared, &changed, slice.nanos)
        })?;
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }

    fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    fn open_parts(&self) -> OpenParts {
        OpenParts { parts: self.open.iter().cloned().collect(), ..OpenParts::default() }
    }

    fn progress(&self) -> Option<f64> {
        let begun = self.open.first().map(|first| self.first_parts.partition_point(|part| part <= first));
        Some(begun.map_or(1.0, |begun| begun.saturating_sub(1) as f64 / self.first_parts.len().max(1) as f64))
    }
}

/// Walks the first open part, again and again, until one of the threads has spent its time.
fn walk_parts(walker: &mut Walker, shared: &Mutex<SharedParts>, changed: &Condvar, mut nanos: u64) {
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut guard = lock();
    while !guard.is_slice_over {
        let Some(part) = guard.open.pop_first() else {
            if guard.busy == 0 {
                return;
            }
            guard = changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        let limit = walker.limit_after(guard.findings.best(), &part);
        guard.busy += 1;
        drop(guard);
        let walk = walker.walk(&part, limit, nanos.min(LONGEST_WALK));
        nanos = nanos.saturating_sub(walk.nanos);
        guard = lock();
        guard.busy -= 1;
        guard.open.extend(walk.left_open);
        walker.report_partial(guard.findings);
        let offered = walk.solutions.into_iter().try_for_each(|solution| guard.findings.offer(solution));
        guard.is_slice_over |= nanos == 0 || offered.is_err();
        guard.outcome = guard.outcome.clone().and(offered);
        changed.notify_all();
    }
}
