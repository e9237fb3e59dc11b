//! Long questions about a pattern, answered in slices so that a front can show progress and stop.

pub mod census;
pub mod circuit_map;
pub mod collide;
pub mod compare;
pub mod cycle;
pub mod foresight;
pub mod identify;
pub mod job;
pub mod matching;
pub mod names;
pub mod parts_seen;
pub mod rerun;
pub mod rewind;
pub mod search;
pub mod separate;
mod series;
pub mod soup;
pub mod split;
mod trial;
pub mod wanted;
