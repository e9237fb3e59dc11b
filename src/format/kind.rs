//! Tells what sort of file some bytes are, for a save that must not destroy them.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::{
    HISTORY_HEADER, ReadOptions, detect, gzip, is_search_result, is_solver_record, losses, read_as, text,
};
use crate::{ErrorKind, Result};

/// What a file holds.
#[derive(PartialEq)]
pub enum FileKind {
    Pattern,
    History,
    /// Any other content, described by a phrase such as "a rule table".
    Other(String),
}

/// Tells the kind of a file from its first bytes, if they show it.
pub fn begins_as(start: &[u8]) -> Option<FileKind> {
    let mut unpacked = Vec::new();
    if gzip::is_packed(start) {
        // The stream may well be cut off, and what came before that is enough.
        let _ = MultiGzDecoder::new(start).take(1 << 20).read_to_end(&mut unpacked);
    }
    let text = text::decode(if unpacked.is_empty() { start } else { &unpacked }).ok()?;
    if text.lines().next() == Some(HISTORY_HEADER) {
        Some(FileKind::History)
    } else if is_search_result(start) || is_solver_record(start) {
        Some(FileKind::Other("the result of a search".into()))
    } else {
        detect::has_signature(&text).then_some(FileKind::Pattern)
    }
}

/// Tells the kind of a file from the `whole` of it, or from its `start` if the whole cannot be read.
///
/// A file counts as a pattern only if it has nothing else that a save would drop. The pattern may be a damaged one.
pub fn of(whole: Result<Vec<u8>>, start: &[u8], reading: ReadOptions) -> FileKind {
    let other = |phrase: &str| FileKind::Other(phrase.into());
    match whole.and_then(|bytes| read_as(&bytes, reading)) {
        Ok(loaded) if loaded.bare_rule.is_some() => other("a rule table"),
        Ok(loaded) => match losses::listed(&loaded.left_out, "and") {
            Some(more) => FileKind::Other(format!("more than a pattern as gol writes one: {more}")),
            None => FileKind::Pattern,
        },
        Err(error) => begins_as(start).unwrap_or_else(|| match error.kind() {
            ErrorKind::Limit => other("more than gol can look through"),
            _ => other("something other than a pattern"),
        }),
    }
}
