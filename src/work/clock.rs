//! Time, which the fronts hand to whatever needs it.

use std::sync::Arc;
use std::time::Duration;

/// A function that gives the time since any fixed instant.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Returns the system's clock, counting from now.
pub fn started_now() -> Clock {
    let epoch = std::time::Instant::now();
    Arc::new(move || epoch.elapsed())
}
