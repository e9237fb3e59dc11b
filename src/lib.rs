//! Conway's Game of Life.

mod error;
mod limits;

pub use error::{Error, ErrorKind, Result};
