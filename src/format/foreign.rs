//! Formats that are recognised only to be refused by name, lest they be misread as another.

use super::{Line, Loaded};
use crate::{Error, Result};

pub fn refuse_archive(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::unsupported("this is a zip archive; unpack it first"));
    }
    Ok(())
}

/// Formats whose first line settles the matter.
pub fn refuse_by_signature(lines: &[Line]) -> Option<Result<Loaded>> {
    refuse(lines[0], &[("#MCell", "MCell"), ("#Life 1.06", "Life 1.06")])
}

/// Formats whose first line also occurs above an RLE header.
pub fn refuse_by_shape(lines: &[Line]) -> Option<Result<Loaded>> {
    let first = lines[0];
    let is_apgcode = first.text.trim().split_once('_').is_some_and(|(prefix, _)| {
        ["xs", "xp", "xq", "yl", "zz", "ov"].contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()))
    });
    if is_apgcode {
        return Some(Err(refusal(first, "apgcode")));
    }
    refuse(first, &[("#Life 1.05", "Life 1.05"), ("#P", "Life 1.05")])
}

fn refuse(first: Line, signatures: &[(&str, &str)]) -> Option<Result<Loaded>> {
    let (_, name) = signatures.iter().find(|(start, _)| first.text.trim_start().starts_with(start))?;
    Some(Err(refusal(first, name)))
}

fn refusal(first: Line, name: &str) -> Error {
    Error::unsupported(format!("the {name} format is not supported; convert the pattern to RLE"))
        .at_line(first.number)
}
