//! What a document loses in each format.

use num_traits::Zero;

use super::{Document, Format, rows};
use crate::rule::Rule;

pub fn keeps_states(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell | Format::Csv | Format::Matrix)
}

/// Names the details that the document has and the format does not keep, apart from its states.
pub fn lost_details(document: &Document, format: Format) -> Vec<&'static str> {
    if matches!(format, Format::Rle | Format::Macrocell) {
        return Vec::new();
    }
    let moment = &document.moment;
    let is_moved = || {
        let (x, y) = match format {
            Format::Apgcode => moment.cells.corner(),
            Format::Life106 => return false,
            Format::Plaintext if !moment.topology.is_plane() => return false,
            _ if rows::whole_board(document).is_some() => return false,
            _ => {
                let area = rows::area(document);
                (area.x, area.y)
            }
        };
        !x.is_zero() || !y.is_zero()
    };
    let keeps_rule = matches!(format, Format::Plaintext | Format::Life106);
    let details = [
        ("rule", moment.rule != Rule::LIFE && !keeps_rule),
        ("board", !moment.topology.is_plane() && !keeps_rule),
        ("position", is_moved()),
        ("generation", !(moment.generation.is_zero() || keeps_rule && moment.is_in_odd_phase())),
        ("name", document.name.is_some() && format != Format::Plaintext),
        ("comments", !document.comments.is_empty() && format != Format::Plaintext),
    ];
    details.into_iter().filter(|(_, is_lost)| *is_lost).map(|(name, _)| name).collect()
}

/// Joins phrases as in "a, b or c".
pub fn listed(phrases: &[impl std::borrow::Borrow<str>], conjunction: &str) -> Option<String> {
    let (last, others) = phrases.split_last()?;
    let last = last.borrow();
    Some(if others.is_empty() { last.into() } else { format!("{} {conjunction} {last}", others.join(", ")) })
}

/// Returns warnings about what the document has and the format does not keep.
pub fn warnings(document: &Document, format: Format) -> Vec<String> {
    let (name, moment) = (format.name(), &document.moment);
    let details = listed(&lost_details(document, format), "or");
    let details = details.map(|lost| format!("{name} does not keep the {lost}; RLE does"));
    let live = if moment.rule.is_marked() { "the odd states" } else { "all states but 0" };
    let states = (moment.cells.plane_count() > 0 && !keeps_states(format)).then(|| {
        format!("{name} cannot hold states, so {live} are written as live; RLE and macrocell keep them")
    });
    details.into_iter().chain(states).collect()
}
