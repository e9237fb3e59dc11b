//! Random boards that say how to make them again.

use crate::Result;
use crate::cells::{Cells, Rect};
use crate::format::Document;
use crate::moment::Moment;
use crate::rule::Rule;
use crate::work::allowance::Allowance;

/// Fills `area` at random. A seed picks the same places in every rule.
pub fn moment(area: &Rect, percent: f64, seed: u64, rule: &Rule, memory: Allowance) -> Result<Moment> {
    let cells = match rule.random_states() {
        1 => Cells::random_within(area, percent, seed, memory)?,
        last => Cells::random_within(area, percent, seed, memory.shared_among(2 * rule.tree_count()))?
            .with_random_states(area, last, seed),
    };
    Ok(Moment { cells, rule: rule.clone(), ..Moment::default() })
}

/// Fills `area` at random, and adds a comment that gives the seed.
pub fn document(area: &Rect, percent: f64, seed: u64, rule: &Rule, memory: Allowance) -> Result<Document> {
    let Rect { width, height, .. } = area;
    let comment = format!("Started from a {width}x{height} fill of {percent}% with random seed {seed}.");
    Ok(Document { comments: vec![comment], ..Document::untitled(moment(area, percent, seed, rule, memory)?) })
}
