//! The threads that take a step together.
//!
//! Nobody hands out work. All run the same recursion from the root, and claim each square before they work it out. A
//! thread leaves claimed squares for last. If they are still unfinished then, it follows their owner into them, until
//! it finds squares further down that have no claim. Whatever two threads both do comes out the same, so none depends
//! on another's progress. To keep that rare, each thread leaves half of some list high in the tree *on offer*.
//!
//! Some patterns have too few new squares at a time for that. Where most are worked out twice, one thread goes on alone
//! for a while, since the second only makes it wait for the other's cache.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attempt::{StepAttempt, ThreadState};
use super::leaf::HashLeaf;
use super::store::{Id, Store};
use super::successor::NodeStepper;
use crate::engine::{Fuel, Setup, workers};

/// The most threads that share a step. The gain from more is unmeasured.
const MOST_THREADS: usize = 2;
/// The fuel that a step takes before it is worth waking another thread.
const NANOS_ALONE: u64 = 300_000;
/// The threads are judged each time that they have claimed this many squares.
const JUDGED_SQUARES: u64 = 20_000;
/// If they did badly, one works alone until it has claimed so many times as many.
const ALONE_PER_JUDGED: u64 = 16;
/// Shared attempts are cut at this much fuel, so that they are judged in time.
const NANOS_SHARED: u64 = 10_000_000;

pub fn threads_for(setup: &Setup) -> usize {
    setup.threads.clamp(1, MOST_THREADS)
}

/// The threads that work on HashLife's steps, with what each keeps between attempts.
pub struct StepThreads<L: HashLeaf> {
    rule: L::Rule,
    states: Vec<ThreadState<L>>,
    attempts: u32,
    /// The fuel that the step under way has taken.
    spent: u64,
    /// The fuel that the step before it took.
    spent_before: u64,
    /// The squares that the threads have claimed since they were last judged, and those that both have worked on.
    claimed: u64,
    followed: u64,
    /// The squares that one thread is yet to claim alone.
    alone_for: u64,
}

impl<L: HashLeaf> StepThreads<L> {
    pub fn new(rule: L::Rule) -> Self {
        Self {
            rule,
            states: Vec::new(),
            attempts: 0,
            spent: 0,
            spent_before: 0,
            claimed: 0,
            followed: 0,
            alone_for: 0,
        }
    }

    /// Whether steps are long enough for more than one thread.
    fn is_needed(&self) -> bool {
        self.spent.max(self.spent_before) >= NANOS_ALONE
    }

    /// Whether more than one thread is at work just now.
    pub fn is_shared(&self) -> bool {
        self.is_needed() && self.alone_for == 0
    }

    /// Forgets the numbers that the threads have taken, as they must once the store has been renumbered.
    pub fn reset_inserters(&mut self) {
        for state in &mut self.states {
            (state.branch_inserter, state.leaf_inserter) = Default::default();
        }
    }

    /// Has each thread do the same `work` on a step of 2^step generations. The first to finish goes on to `conclude`
    /// alone. If that gives nothing, the error lists the squares that were left unfinished.
    pub fn attempt<T>(
        &mut self,
        store: &mut Store<L>,
        setup: &Setup,
        step: u32,
        fuel: &mut Fuel,
        work: impl Fn(&mut NodeStepper<L>) -> Option<Id> + Sync,
        conclude: impl FnOnce(&mut NodeStepper<L>, Id) -> Option<T>,
    ) -> Result<T, Vec<Id>> {
        let (threads, portion) = match threads_for(setup) {
            1 => (1, u64::MAX),
            _ if !self.is_needed() => (1, NANOS_ALONE),
            threads => (if self.alone_for > 0 { 1 } else { threads }, NANOS_SHARED),
        };
        let new_state = || ThreadState::new(L::kernel(&self.rule, setup.vectors));
        self.states.resize_with(threads.max(self.states.len()), new_state);
        self.attempts = self.attempts.checked_add(1).unwrap_or(1);
        store.grow_if_due();
        let odd = setup.odd && setup.rule.strobes();
        debug_assert!(!odd || step == 0, "only single steps are remembered for odd generations");
        let (memory, claim, is_over) = (setup.memory, self.attempts, AtomicBool::new(false));
        let attempt = StepAttempt { step, odd, memory, claim, is_shared: threads > 1, is_over };
        let start = |state| (NodeStepper::new(store, &attempt, state, fuel.portion(portion)), None);
        let mut steppers: Vec<_> = self.states[..threads].iter_mut().map(start).collect();
        workers::run_all(&mut vec![(); threads], steppers.iter_mut(), |(), (stepper, successor)| {
            *successor = work(stepper);
            attempt.is_over.store(true, Relaxed);
        });
        attempt.is_over.store(false, Relaxed);
        let finished = steppers.iter_mut().find_map(|(stepper, successor)| Some((stepper, (*successor)?)));
        let outcome = finished.and_then(|(stepper, successor)| conclude(stepper, successor));
        let spent = steppers.iter().map(|(stepper, _)| stepper.fuel.spent()).max().unwrap_or(0);
        fuel.burn(spent);
        for (stepper, _) in &steppers {
            self.alone_for = self.alone_for.saturating_sub(stepper.claimed);
            if threads > 1 {
                (self.claimed, self.followed) =
                    (self.claimed + stepper.claimed, self.followed + stepper.followed);
            }
        }
        if self.claimed >= JUDGED_SQUARES {
            self.alone_for =
                if 2 * self.followed > self.claimed { ALONE_PER_JUDGED * self.claimed } else { 0 };
            (self.claimed, self.followed) = (0, 0);
        }
        self.spent = self.spent.saturating_add(spent);
        if outcome.is_some() {
            self.spent_before = std::mem::take(&mut self.spent);
        }
        outcome.ok_or_else(|| steppers.into_iter().flat_map(|(stepper, _)| stepper.unfinished).collect())
    }
}
