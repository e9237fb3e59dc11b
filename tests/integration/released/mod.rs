//! A program that follows the manual keeps working.
//!
//! These tests use the names, flags, JSON fields and exit codes that the manual shows, and pin nothing else. They
//! change only when the manual does. Old stored data is tested in `cli/stored_data.rs` and `cli/samples.rs`.

mod api;
#[cfg(feature = "cli")]
mod commands;
