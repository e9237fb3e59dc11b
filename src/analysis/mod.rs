//! Long questions about a pattern, answered in slices so that a front can show progress and stop.

pub mod compare;
