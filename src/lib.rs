//! Conway's Game of Life.

mod error;
mod limits;
mod text;
mod rule;
mod topology;

pub use error::{Error, ErrorKind, Result};
pub use rule::Rule;
