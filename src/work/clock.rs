//! Time, which the fronts hand to whatever needs it.

use std::sync::Arc;
use std::time::Duration;

/// Gives the time since any fixed instant.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// The system's clock, from now on.
pub fn started_now() -> Clock {
    let epoch = std::time::Instant::now();
    Arc::new(move || epoch.elapsed())
}
