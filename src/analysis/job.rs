//! Long analyses as futures, so that they read as plain loops and still run a slice at a time.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use num_bigint::BigUint;

use crate::Result;
use crate::engine::Fuel;
use crate::universe::Universe;
use crate::work::control::Control;

const SLICE_NANOS: u64 = 5_000_000;

/// Long work that gives a `T` in the end, and is done a slice at a time.
pub struct Job<T> {
    future: Pin<Box<dyn Future<Output = T> + Send>>,
    context: JobContext,
}

/// The handle through which a job's own code reports its work and progress, and is paused when its slice is over.
#[derive(Clone, Default)]
pub struct JobContext(Arc<JobState>);

/// What a job and its context share.
#[derive(Default)]
struct JobState {
    nanos_in_slice: AtomicU64,
    /// The bits of the `f64` that [`Job::progress`] returns.
    progress_bits: AtomicU64,
    stage: std::sync::Mutex<Option<String>>,
}

impl<T> Job<T> {
    pub fn new<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(JobContext) -> F) -> Self {
        let context = JobContext::default();
        Self { future: Box::pin(work(context.clone())), context }
    }

    /// Turns this job into one whose result has passed through `convert`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + Send + 'static) -> Job<U>
    where
        T: 'static,
    {
        let Self { future, context } = self;
        Job { future: Box::pin(async { convert(future.await) }), context }
    }

    /// Works for a few milliseconds. It must not be called again once it has given its result.
    pub fn work(&mut self) -> Option<T> {
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.context.0.progress_bits.load(Relaxed))
    }

    /// What is under way, for a job that has several stages.
    pub fn stage(&self) -> Option<String> {
        self.context.0.stage.lock().ok()?.clone()
    }
}

impl<T> Job<Result<T>> {
    /// Works to the end on this thread, unless `control` stops it. Progress is reported with the caption.
    pub fn run(mut self, control: &Control, caption: &str) -> Result<T> {
        loop {
            if let Some(outcome) = self.work() {
                return outcome;
            }
            control.report(Some(self.progress()), &|| caption.into());
            control.check()?;
        }
    }

    #[cfg(test)]
    pub fn finish(self) -> Result<T> {
        self.run(&Control::default(), "")
    }
}

/// Does work on this thread, unless `control` stops it between two slices. Unlike a job, the work may borrow.
pub fn complete<T>(control: &Control, work: impl AsyncFnOnce(&JobContext) -> Result<T>) -> Result<T> {
    let context = JobContext::default();
    let mut future = std::pin::pin!(work(&context));
    loop {
        control.check()?;
        if let Poll::Ready(outcome) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
    }
}

impl JobContext {
    /// Does another job as a part of this one.
    pub async fn wait_for<T>(&self, mut job: Job<T>) -> T {
        loop {
            match job.work() {
                Some(result) => return result,
                None => self.pause().await,
            }
        }
    }

    pub fn set_progress(&self, share: f64) {
        self.0.progress_bits.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    pub fn set_stage(&self, text: String) {
        if let Ok(mut stage) = self.0.stage.lock() {
            *stage = Some(text);
        }
    }

    /// Ends the slice.
    pub async fn pause(&self) {
        self.spend(SLICE_NANOS).await;
    }

    /// Accounts for work done, and pauses if that ends the slice.
    pub async fn spend(&self, nanos: u64) {
        let spent = &self.0.nanos_in_slice;
        spent.fetch_add(nanos, Relaxed);
        std::future::poll_fn(|_| {
            if spent.load(Relaxed) < SLICE_NANOS {
                return Poll::Ready(());
            }
            spent.store(0, Relaxed);
            Poll::Pending
        })
        .await;
    }

    /// Advances a universe, and adds the population of each new generation to a list. Those must be far below 2^64.
    pub async fn record(&self, universe: &mut Universe, generations: u64, list: &mut Vec<u64>) -> Result<()> {
        let target = universe.generation() + generations;
        while *universe.generation() < target {
            let spent = universe.record_toward(&target, Fuel::nanos(SLICE_NANOS), list)?;
            self.spend(spent + 1000).await;
        }
        Ok(())
    }

    /// Advances a universe, and pauses whenever a slice is over.
    pub async fn advance(&self, universe: &mut Universe, generations: impl Into<BigUint>) -> Result<()> {
        self.advance_watched(universe, generations.into(), |_| {}).await
    }

    /// Advances a universe, and shows `watch` the generation that each slice reaches.
    pub async fn advance_watched(
        &self,
        universe: &mut Universe,
        generations: BigUint,
        watch: impl Fn(&BigUint),
    ) -> Result<()> {
        let target = universe.generation() + generations;
        while *universe.generation() < target {
            let spent = universe.advance_toward(&target, Fuel::nanos(SLICE_NANOS))?;
            watch(universe.generation());
            // Callers go on to look at the cells, which costs in step with the engine's memory.
            let has_arrived = *universe.generation() == target;
            let looking = if has_arrived { 1000 + universe.memory().min(1 << 26) as u64 / 8 } else { 0 };
            self.spend(spent + looking).await;
        }
        Ok(())
    }
}
