//! Conway's Game of Life.

mod engine;
mod error;
mod kernel;
mod format;
mod limits;
mod text;
mod rule;
#[cfg(not(target_family = "wasm"))]
mod storage;
mod topology;
mod pattern;
mod universe;

pub use error::{Error, ErrorKind, Result};
pub use rule::Rule;
