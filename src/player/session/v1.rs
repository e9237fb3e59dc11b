//! Sessions of version 1, which hold only a round's start, its last edit and its present.

use serde::Deserialize;

use super::{Session, StoredMark, StoredPresent};
use crate::format::stored_view::StoredView;
use crate::player::workbench::{ChosenSettings, Origin};

/// A session as version 1 stored it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SessionV1 {
    /// The start, the last edit and the present as pattern files, leaving out those that coincide.
    moments: Vec<String>,
    /// The number of moments that were made by the user and do not follow from the one before.
    edits: usize,
    /// Whether no other edit lies between the first two moments.
    is_whole_history: bool,
    #[serde(flatten)]
    stored: StoredView,
}

impl From<SessionV1> for Session {
    fn from(SessionV1 { mut moments, edits, is_whole_history, stored }: SessionV1) -> Self {
        let present = if moments.len() > edits.max(1) { moments.pop() } else { None };
        let last = moments.len().saturating_sub(1);
        Self {
            version: super::VERSION,
            marks: moments
                .into_iter()
                .map(|file| StoredMark { file, is_edit: true, outside: None })
                .collect(),
            gap_before: (!is_whole_history).then_some(last),
            present: present.map_or(StoredPresent::Mark(last), StoredPresent::File),
            // Version 1 does not say where the cells came from, and they may be somebody's work.
            origin: Origin::ByHand,
            chosen: ChosenSettings::default(),
            challenge: None,
            reached: None,
            stored,
        }
    }
}
