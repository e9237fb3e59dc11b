//! Rows of states, written as JSON or as CSV. Both are read as any other grid is.

use std::io::{self, Write};

use super::rows::StateRows;
use super::{Document, put};
use crate::Result;

/// The fewest columns that CSV is written with. Fewer could be taken for a list of pairs.
const LEAST_COLUMNS: usize = 3;

/// Spells the states, with commas between them.
fn spelled(states: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(2 * states.len());
    for &state in states {
        match state {
            0..10 => text.extend([b'0' + state, b',']),
            _ => write!(text, "{state},").expect("memory takes any text"),
        }
    }
    text.pop();
    text
}

pub fn write_csv(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    StateRows::new(document, "CSV")?.for_each(|row| {
        put(out, &spelled(row))?;
        put(out, &b",0".repeat(LEAST_COLUMNS.saturating_sub(row.len())))?;
        put(out, b"\n")
    })?;
    Ok(Vec::new())
}

/// Writes an array of rows, with each row on a line of its own.
pub fn write_json(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let mut opening = "[\n  [";
    StateRows::new(document, "a matrix")?.for_each(|row| {
        put(out, std::mem::replace(&mut opening, "],\n  [").as_bytes())?;
        put(out, &spelled(row))
    })?;
    put(out, b"]\n]\n")?;
    Ok(Vec::new())
}
