//! Expanding `*` and `?` in a list of files, which the shells of Windows leave to the program.

use std::path::PathBuf;

/// Gives the files that each argument matches, in order. An argument that matches none stays as it is.
#[cfg(windows)]
pub fn expanded(arguments: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let options =
        glob::MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..Default::default() };
    let matches = |argument: &PathBuf| {
        // No name on Windows has either wildcard in it, but many have brackets.
        let wanted = argument.to_str().filter(|text| text.contains(['*', '?']))?.replace('[', "[[]");
        Some(Vec::from_iter(glob::glob_with(&wanted, options).ok()?.flatten()))
            .filter(|files| !files.is_empty())
    };
    arguments.into_iter().flat_map(|argument| matches(&argument).unwrap_or_else(|| vec![argument])).collect()
}

/// Gives the arguments as they are, since the shell has expanded them.
#[cfg(not(windows))]
pub fn expanded(arguments: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    Vec::from_iter(arguments)
}
