//! Long questions about a pattern, answered in slices so that a front can show progress and stop.

mod census;
#[cfg(has_front)]
pub mod compare;
pub mod cycle;
pub mod identify;
pub mod job;
pub mod names;
#[cfg(feature = "cli")]
pub mod search;
mod separate;
mod series;
#[cfg(feature = "cli")]
pub mod soup;
