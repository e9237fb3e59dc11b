//! Stopping long work, and hearing how far it has got.

use std::sync::Arc;

use crate::{Error, ErrorKind, Result};

/// A function that makes the words that go with a report of progress. It is called only if somebody will read them.
pub type Caption<'a> = &'a dyn Fn() -> String;

/// A function that is told the share of the work that is done, from 0 to 1, or `None` if the work has no known end.
type ProgressListener = dyn Fn(Option<f64>, Caption) + Send + Sync;

/// The handle through which long work asks whether to stop, and reports its progress. The default does neither.
///
/// Work uses the handle between slices, and fails with [`ErrorKind::Stopped`] once it is told to stop.
#[derive(Clone, Default)]
pub struct Control {
    should_stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    listener: Option<Arc<ProgressListener>>,
}

// A panic in the work cannot leave a control half changed, since nothing changes it.
impl std::panic::UnwindSafe for Control {}
impl std::panic::RefUnwindSafe for Control {}

impl Control {
    pub fn stopping_when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { should_stop: Some(Arc::new(should_stop)), listener: None }
    }

    pub fn with_progress(&self, listener: impl Fn(Option<f64>, Caption) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self.clone() }
    }

    pub fn without_progress(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    pub fn is_stopped(&self) -> bool {
        self.should_stop.as_ref().is_some_and(|should_stop| should_stop())
    }

    /// Fails if the work is to stop.
    pub fn check(&self) -> Result<()> {
        if self.is_stopped() { Err(stopped()) } else { Ok(()) }
    }

    /// Reports the share of the work that is done, or `None` if the work has no known end.
    pub fn report(&self, share: Option<f64>, caption: Caption) {
        if let Some(listener) = &self.listener {
            listener(share, caption);
        }
    }
}

/// Returns the error of work that was stopped.
pub fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the work was stopped")
}

/// Gives `None` in place of the error of work that was stopped.
pub fn unless_stopped<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
        outcome => outcome.map(Some),
    }
}
