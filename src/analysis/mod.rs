//! Long questions about a pattern, answered in slices so that a front can show progress and stop.

mod apgcode;
mod census;
pub mod compare;
pub mod cycle;
pub mod identify;
pub mod job;
pub mod names;
mod separate;
mod series;
mod shape;
pub mod soup;
