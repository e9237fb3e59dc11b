//! What the library's long calls may use, and how they are stopped.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use crate::analysis::job::Job;
use crate::engine::Fuel;
use crate::universe::{Settings, Universe};
use crate::work::machine::{cores, usual_memory};
use crate::{Error, ErrorKind, Result};

pub const SLICE: Fuel = Fuel::millis(20);

thread_local! {
    static IN_FORCE: RefCell<Resources> = RefCell::default();
}

/// The threads and the memory that gol may use for a piece of work, and a way to stop it. None of this changes a result.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let soup = gol::Pattern::random(4096, 4096, 50.0, 1, gol::Rule::LIFE)?;
/// let deadline = Instant::now() + Duration::from_millis(50);
/// let resources = gol::Resources::new().threads(1).stop_when(move || Instant::now() > deadline);
/// let outcome = resources.apply(|| soup.advance(1_000_000u32));
/// assert_eq!(outcome.unwrap_err().kind(), gol::ErrorKind::Stopped);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Resources {
    threads: Option<usize>,
    memory: Option<usize>,
    should_stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Resources {
    /// A thread for each core, and half of the memory that the machine or its container has.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads to use. 0 asks for one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }

    /// The most bytes that one run may hold. A pattern that outgrows them gives an error.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// A question that long calls ask many times a second, on the thread that made them. After a yes they fail with
    /// [`ErrorKind::Stopped`].
    pub fn stop_when(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { should_stop: Some(Arc::new(should_stop)), ..self }
    }

    /// Does some work, in which every call to gol from this thread keeps to these resources.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Puts the earlier ones back, also after a panic.
        struct Earlier(Resources);
        impl Drop for Earlier {
            fn drop(&mut self) {
                IN_FORCE.set(std::mem::take(&mut self.0));
            }
        }
        let _earlier = Earlier(IN_FORCE.replace(self.clone()));
        work()
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { threads, memory, .. } = self;
        f.debug_struct("Resources").field("threads", threads).field("memory", memory).finish_non_exhaustive()
    }
}

pub fn settings() -> Settings {
    settings_or(usual_memory())
}

/// With this memory, unless the resources in force name another amount.
pub fn settings_or(memory: usize) -> Settings {
    IN_FORCE.with_borrow(|given| Settings {
        threads: given.threads.unwrap_or_else(cores),
        memory: given.memory.unwrap_or(memory),
        ..Settings::default()
    })
}

/// Fails once the work is to stop.
pub fn check() -> Result<()> {
    // The question may itself call gol, so nothing stays borrowed while it is asked.
    let should_stop = IN_FORCE.with_borrow(|given| given.should_stop.clone());
    if should_stop.is_some_and(|should_stop| should_stop()) {
        return Err(Error::new(ErrorKind::Stopped, "the work was stopped"));
    }
    Ok(())
}

pub fn finish<T>(mut job: Job<Result<T>>) -> Result<T> {
    loop {
        match job.work() {
            Some(outcome) => return outcome,
            None => check()?,
        }
    }
}

pub fn advance_to(universe: &mut Universe, target: &BigUint) -> Result<()> {
    while universe.generation() < target {
        check()?;
        universe.advance_toward(target, SLICE)?;
    }
    Ok(())
}

/// Hands work on several threads a way to ask whether to stop. Only this thread knows, and tells the others.
pub fn stoppable<T>(work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Result<T>) -> Result<T> {
    let stop = OnceLock::new();
    let result = work(&|| {
        let _ = check().map_err(|reason| stop.set(reason));
        stop.get().is_some()
    })?;
    stop.into_inner().map_or(Ok(result), Err)
}
