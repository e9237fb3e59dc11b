//! Paths as they are typed: `~`, and completing with Tab.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};

/// Returns the path that was typed, with any `~` expanded, since there is no shell here to do that.
pub fn path_of(text: &str) -> PathBuf {
    let in_home = Path::new(text).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

/// Returns the text carried on as far as all the names that it could begin agree, and those names. A folder's name ends
/// in `/`.
pub fn complete(text: &str) -> (String, Vec<String>) {
    if text == "~" {
        return complete("~/");
    }
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |separator| separator + 1));
    let entries =
        fs::read_dir(path_of(if folder.is_empty() { "." } else { folder })).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_offered = name.starts_with(start) && (!start.is_empty() || !name.starts_with('.'));
            is_offered.then(|| name + if entry.path().is_dir() { MAIN_SEPARATOR_STR } else { "" })
        })
        .collect();
    names.sort();
    let shared: String = match (names.first(), names.last()) {
        (Some(first), Some(last)) => {
            first.chars().zip(last.chars()).map_while(|(a, b)| (a == b).then_some(a)).collect()
        }
        _ => start.into(),
    };
    (format!("{folder}{shared}"), names)
}
