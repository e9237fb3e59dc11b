//! Plaintext (`.cells`): a picture with a character for each cell, and comments behind `!`. It is read as any other
//! grid of two symbols is.

use std::io;

use super::losses::{self, Detail};
use super::rows::Rows;
use super::{Document, Line, notes, put, stated_rule, text};
use crate::Result;
use crate::text::printable;

pub fn comment<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.text.trim_ascii_start().strip_prefix('!').map(str::trim_end)
}

/// The name that a comment gives.
pub fn name(comment: &str) -> Option<&str> {
    text::strip_word(comment.trim_start(), "Name:").map(str::trim)
}

pub fn add_comment(document: &mut Document, comment: &str) {
    match name(comment) {
        Some(name) if document.name.is_none() => document.name = Some(printable(name)),
        _ => document.comments.push(printable(comment.strip_prefix(' ').unwrap_or(comment))),
    }
}

pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let rows = Rows::new(&document.moment.pattern, "plaintext")?;
    let notes = notes(document, "!Name: ", "! ");
    // The first rule that is stated counts, and a comment may state another.
    if notes.lines().any(|line| stated_rule::stated_in(line).is_some()) {
        put(out, format!("!Rule: {}\n", document.moment.rule).as_bytes())?;
    }
    put(out, notes.as_bytes())?;
    rows.spell([b".", b"O"], |row| put(out, row).and_then(|()| put(out, b"\n")))?;
    Ok(losses::warnings(document, "plaintext", &[Detail::Notes]))
}
