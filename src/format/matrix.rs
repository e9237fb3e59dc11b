//! Rows of 0 and 1, written as JSON or as CSV. Both are read as any other grid of two symbols is.

use std::io;

use super::rows::Rows;
use super::{Document, losses, put};
use crate::Result;

/// Fewer columns of CSV could be taken for a list of pairs.
const LEAST_COLUMNS: usize = 3;

pub fn write_csv(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    Rows::new(&document.moment.pattern, "CSV")?.spell([b",0", b",1"], |row| {
        put(out, &row[1..])?;
        put(out, &b",0".repeat(LEAST_COLUMNS.saturating_sub(row.len() / 2)))?;
        put(out, b"\n")
    })?;
    Ok(losses::warnings(document, "CSV", &[]))
}

/// A row a line.
pub fn write_json(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let mut opening = "[\n  [";
    Rows::new(&document.moment.pattern, "a matrix")?.spell([b",0", b",1"], |row| {
        put(out, std::mem::replace(&mut opening, "],\n  [").as_bytes())?;
        put(out, &row[1..])
    })?;
    put(out, b"]\n]\n")?;
    Ok(losses::warnings(document, "a matrix", &[]))
}
