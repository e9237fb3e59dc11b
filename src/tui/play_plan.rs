//! What the terminal is asked to play, and how that ends.

use std::path::PathBuf;

use num_bigint::BigUint;

/// How the terminal is to play, until the user says otherwise.
#[derive(Clone)]
pub struct PlayPlan {
    pub last_generation: Option<BigUint>,
    /// The speed in generations a second.
    pub speed: f64,
    /// The file that the pattern came from.
    pub file: Option<PathBuf>,
    pub ascii: bool,
}

/// How play in the terminal ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayEnding {
    /// The last generation was reached, or the user quit.
    Finished,
    /// Ctrl+C was pressed or a signal came.
    Interrupted,
}
