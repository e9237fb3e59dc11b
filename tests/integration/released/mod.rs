//! What release 6d5d6dd promised. These tests pass on that release, and must pass unchanged on every later one.

mod api;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod files;
