//! What a document loses in a format that holds little more than cells.

use num_traits::Zero;

use super::Document;
use crate::moment::Moment;
use crate::rule::Rule;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Rule,
    Board,
    Position,
    Generation,
    Notes,
}

/// Says what became of the states, if there were any but 0 and 1.
pub fn of_states(moment: &Moment, format: &str) -> Option<String> {
    let live = if moment.rule.is_marked() { "the odd states" } else { "all states but 0" };
    (moment.pattern.plane_count() > 0).then(|| {
        format!("{format} cannot hold states, so {live} are written as live; RLE and macrocell keep them")
    })
}

/// Names the details that the document has and the format does not keep.
pub fn warnings(document: &Document, format: &str, kept: &[Detail]) -> Vec<String> {
    let is_moved =
        document.moment.pattern.bounds().is_some_and(|bounds| !bounds.x.is_zero() || !bounds.y.is_zero());
    let details = [
        (Detail::Rule, "rule", document.moment.rule != Rule::LIFE),
        (Detail::Board, "board", !document.moment.topology.is_plane()),
        (Detail::Position, "position", is_moved),
        (Detail::Generation, "generation", !document.moment.generation.is_zero()),
        (Detail::Notes, "name", document.name.is_some()),
        (Detail::Notes, "comments", !document.comments.is_empty()),
    ];
    let lost = details.into_iter().filter(|(detail, _, is_present)| *is_present && !kept.contains(detail));
    let lost: Vec<_> = lost.map(|(_, name, _)| name).collect();
    let Some((last, others)) = lost.split_last() else { return Vec::new() };
    let others = if others.is_empty() { String::new() } else { others.join(", ") + " or " };
    vec![format!("{format} does not keep the {others}{last}; RLE does")]
}
