//! Conway's Game of Life.

mod engine;
mod error;
mod kernel;
mod limits;
mod text;
mod rule;
mod topology;
mod pattern;
mod universe;

pub use error::{Error, ErrorKind, Result};
pub use rule::Rule;
