//! What a document loses in each format, and what a file would lose if gol saved over it.

use std::path::PathBuf;
use std::time::SystemTime;

use num_traits::Zero;

use super::{Document, Format, Loaded, rows};
use crate::rule::Rule;

pub fn keeps_states(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell | Format::Csv | Format::Matrix)
}

/// The names of the details that the document has and the format does not keep, apart from its states.
fn lost_details(document: &Document, format: Format) -> Vec<&'static str> {
    let moment = &document.moment;
    let is_moved = || {
        let (x, y) = match format {
            Format::Apgcode => moment.pattern.corner(),
            Format::Life106 => return false,
            Format::Plaintext if !moment.topology.is_plane() => return false,
            _ if rows::whole_board(document).is_some() => return false,
            _ => Some(rows::area(document)).map(|area| (area.x, area.y)).unwrap_or_default(),
        };
        !x.is_zero() || !y.is_zero()
    };
    let keeps_rule = match format {
        Format::Rle | Format::Macrocell => return Vec::new(),
        _ => matches!(format, Format::Plaintext | Format::Life106),
    };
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

/// Names what the document has and the format does not keep.
pub fn warnings(document: &Document, format: Format) -> Vec<String> {
    let (name, moment) = (format.name(), &document.moment);
    let details = listed(&lost_details(document, format), "or");
    let details = details.map(|lost| format!("{name} does not keep the {lost}; RLE does"));
    let live = if moment.rule.is_marked() { "the odd states" } else { "all states but 0" };
    let states = (moment.pattern.plane_count() > 0 && !keeps_states(format)).then(|| {
        format!("{name} cannot hold states, so {live} are written as live; RLE and macrocell keep them")
    });
    details.into_iter().chain(states).collect()
}

/// A file as it is at one time: its path without links, its length and the time of its last change.
#[derive(PartialEq)]
pub struct FileStamp {
    pub path: PathBuf,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

/// What a file held when it was read.
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "there are no files to read"))]
pub struct InputFile {
    pub stamp: FileStamp,
    /// For each of [`Format::ALL`], what a save of the very same pattern would lose.
    lost_in: [Vec<String>; Format::ALL.len()],
    name: Option<String>,
    comments: Vec<String>,
    rule: Rule,
    has_states: bool,
    has_generation: bool,
}

#[cfg(not(target_family = "wasm"))]
impl InputFile {
    pub fn new(stamp: FileStamp, loaded: &Loaded) -> Self {
        let Document { moment, name, comments, frame, .. } = &loaded.document;
        let has_states = moment.pattern.plane_count() > 0;
        let lost_in = Format::ALL.map(|format| {
            let mut lost = lost_details(&loaded.document, format);
            // A file that states no rule has only borrowed the one that it is run by.
            lost.retain(|&detail| detail != "rule" || loaded.has_rule);
            lost.extend((has_states && !keeps_states(format)).then_some("states"));
            let is_grid = matches!(format, Format::Plaintext | Format::Csv | Format::Matrix);
            lost.extend(
                (frame.is_some() && !is_grid && moment.topology.is_plane()).then_some("dead margins"),
            );
            lost.iter().map(|detail| format!("its {detail}")).chain(loaded.left_out.clone()).collect()
        });
        let rule = if loaded.has_rule || has_states { moment.rule } else { Rule::LIFE };
        Self {
            stamp,
            lost_in,
            name: name.clone(),
            comments: comments.clone(),
            rule,
            has_states,
            has_generation: !moment.generation.is_zero(),
        }
    }

    /// What any save in this format would lose.
    pub fn lost_in(&self, format: Format) -> &[String] {
        &self.lost_in[format as usize]
    }

    /// What the file would lose if a document took its place.
    pub fn lost_to(&self, document: &Document, format: Format) -> Vec<String> {
        let rule = document.moment.rule;
        let drops_marks = self.rule.is_marked() && !rule.is_marked();
        // An apgcode is short to write, and its writer warns if it has turned or advanced the cells.
        let is_turned =
            || super::apgcode::write(document, &mut std::io::sink()).is_ok_and(|it| !it.is_empty());
        let changes = [
            ("its name", self.name.is_some() && document.name.is_none()),
            ("its comments", !document.comments.starts_with(&self.comments)),
            ("its generation", self.has_generation && lost_details(document, format).contains(&"generation")),
            ("its marks", self.has_states && drops_marks),
            ("its states", self.has_states && !drops_marks && rule.states() < self.rule.states()),
            ("its rule table", self.rule.file_text().is_some() && rule != self.rule),
            ("its phase or orientation", format == Format::Apgcode && is_turned()),
        ];
        let mut lost = self.lost_in(format).to_vec();
        for (phrase, _) in changes.into_iter().filter(|(_, is_lost)| *is_lost) {
            lost.extend((!lost.iter().any(|known| known == phrase)).then(|| phrase.into()));
        }
        lost
    }
}
