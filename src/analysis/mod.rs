//! Long questions about a pattern, answered in slices so that a front can show progress and stop.

mod census;
pub mod collide;
#[cfg(has_front)]
pub mod compare;
pub mod cycle;
#[cfg(has_front)]
pub mod foresight;
pub mod identify;
pub mod job;
pub mod matching;
pub mod names;
pub mod rerun;
#[cfg(any(has_front, not(target_family = "wasm")))]
pub mod search;
mod separate;
mod series;
#[cfg(any(has_front, not(target_family = "wasm")))]
pub mod soup;
pub mod split;
