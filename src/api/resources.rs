//! What the library's long calls may use, and how they are stopped.

use std::cell::RefCell;
use std::fmt;

use num_bigint::BigUint;

use crate::Result;
use crate::analysis::job::Job;
use crate::engine::Fuel;
use crate::universe::{Settings, Universe};
use crate::work::control::Control;
use crate::work::machine::{cores, usual_memory};

/// The work that an engine does between two checks for a stop.
pub const SLICE: Fuel = Fuel::millis(20);
/// The slice of an engine that records each generation's population. It is short, since all those are held at once.
pub const RECORDED_SLICE: Fuel = Fuel::millis(2);

thread_local! {
    /// The resources of the innermost [`Resources::apply`] that is running on this thread.
    static IN_FORCE: RefCell<Resources> = RefCell::default();
}

/// The threads and the memory that gol may use for a piece of work, and a way to stop it. None of this changes a
/// result, except that a solver in very little memory may come to another solution first.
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
    control: Control,
}

impl Resources {
    /// Returns the default resources: a thread for each core, and half of the memory that the machine or its container
    /// has.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most threads to use. 0 asks for one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }

    /// Sets the most bytes that one run may hold. A pattern that outgrows them gives an error.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Sets a test that long calls make many times a second, on the thread that made the call. Once it returns `true`,
    /// they fail with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    pub fn stop_when(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { control: Control::stopping_when(should_stop), ..self }
    }

    pub(crate) fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Returns these resources, with those in force for whatever they leave unset.
    pub(crate) fn or_in_force(&self) -> Self {
        IN_FORCE.with_borrow(|outer| Self {
            threads: self.threads.or(outer.threads),
            memory: self.memory.or(outer.memory),
            control: outer.control.clone(),
        })
    }

    /// Does some work, in which every call to gol from this thread keeps to these resources.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        /// The resources that were in force before. Dropping this puts them back, also after a panic.
        struct RestoreOnDrop(Resources);
        impl Drop for RestoreOnDrop {
            fn drop(&mut self) {
                IN_FORCE.set(std::mem::take(&mut self.0));
            }
        }
        let _restore = RestoreOnDrop(IN_FORCE.replace(self.clone()));
        work()
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { threads, memory, .. } = self;
        f.debug_struct("Resources").field("threads", threads).field("memory", memory).finish_non_exhaustive()
    }
}

/// Returns the threads and the memory that the resources in force allow.
pub fn settings() -> Settings {
    IN_FORCE.with_borrow(|given| Settings {
        threads: given.threads.unwrap_or_else(cores),
        memory: given.memory.unwrap_or_else(usual_memory),
        ..Settings::default()
    })
}

/// Returns the control of the resources in force. It is a copy, since the test whether to stop may itself call gol.
pub fn control() -> Control {
    IN_FORCE.with_borrow(|given| given.control.clone())
}

/// Works a job to its end, unless the resources in force stop it.
pub fn finish<T>(job: Job<Result<T>>) -> Result<T> {
    job.run(&control().without_progress(), "")
}

/// Advances a universe, unless the resources in force stop it.
pub fn advance_to(universe: &mut Universe, target: &BigUint) -> Result<()> {
    while universe.generation() < target {
        control().check()?;
        universe.advance_toward(target, SLICE)?;
    }
    Ok(())
}
