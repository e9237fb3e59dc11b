//! What the terminal is asked to play, and how that ends.

use std::path::PathBuf;

use num_bigint::BigUint;

/// How to play, until the user says otherwise.
#[derive(Clone)]
pub struct Programme {
    pub last_generation: Option<BigUint>,
    /// Generations a second.
    pub speed: f64,
    /// Where the pattern came from.
    pub file: Option<PathBuf>,
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The last generation was reached, or the user quit.
    Finished,
    /// Ctrl+C was pressed or a signal came.
    Interrupted,
}
