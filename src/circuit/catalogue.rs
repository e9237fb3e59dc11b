//! The built-in parts. The tests prove what their files state, so they are not run when they are read.

use std::sync::LazyLock;

use super::declaration::stated;
use super::part::Part;
use crate::library;

static PARTS: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let entries = library::all().iter().filter(|entry| entry.is_part());
    entries.filter_map(|entry| stated(&entry.document(), Some(entry.id)).ok()?).collect()
});

/// Returns every built-in part, including the eater, which is listed as a still life.
pub fn built_in_parts() -> &'static [Part] {
    &PARTS
}

/// Returns the built-in part with an id that the code itself gives.
pub fn built_in(id: &str) -> &'static Part {
    PARTS.iter().find(|part| part.id() == Some(id)).expect("the tests use every id that the code names")
}
