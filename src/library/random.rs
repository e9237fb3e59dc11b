//! Random boards that say how to make them again.

use crate::Result;
use crate::allowance::Allowance;
use crate::format::Document;
use crate::pattern::{Pattern, Rect};

/// A random fill of `area`, with a comment that gives its seed.
pub fn document(area: &Rect, percent: f64, seed: u64, memory: Allowance) -> Result<Document> {
    let Rect { width, height, .. } = area;
    let comment = format!("Started from a {width}x{height} fill of {percent}% with random seed {seed}.");
    Ok(Document {
        comments: vec![comment],
        ..Document::untitled(Pattern::random_within(area, percent, seed, memory)?)
    })
}
