//! What a file held when it was read, which a save over it must not lose.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::rule::Rule;

/// A file as it is at one time: its path without links, its length and the time of its last change.
#[derive(PartialEq)]
pub struct FileVersion {
    pub path: PathBuf,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

/// A file that a document was read from.
pub struct InputFile {
    pub version: FileVersion,
    /// For each of `Format::ALL`, what a save of the very same pattern would lose.
    pub lost_in: Vec<Vec<String>>,
    pub has_name: bool,
    /// The comments without their scripts, whose places change as the cells move.
    pub comments: Vec<String>,
    pub has_script: bool,
    pub rule: Rule,
    pub has_states: bool,
    pub has_generation: bool,
}
