//! Sessions of version 1, which hold only a round's start, its last edit and its present.

use serde::Deserialize;

use super::{Mark, Present, Session};
use crate::format::stored_view::StoredView;
use crate::player::workbench::{Chosen, Origin};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FirstSession {
    /// Pattern files of the three, leaving out those that coincide.
    moments: Vec<String>,
    /// How many of them were made by the user and do not follow from the one before.
    edits: usize,
    /// Whether no other edit lies between the first two.
    is_whole_history: bool,
    #[serde(flatten)]
    stored: StoredView,
}

impl From<FirstSession> for Session {
    fn from(FirstSession { mut moments, edits, is_whole_history, stored }: FirstSession) -> Self {
        let present = if moments.len() > edits.max(1) { moments.pop() } else { None };
        let last = moments.len().saturating_sub(1);
        Self {
            version: super::VERSION,
            marks: moments.into_iter().map(|file| Mark { file, is_edit: true, outside: None }).collect(),
            gap_before: (!is_whole_history).then_some(last),
            present: present.map_or(Present::Mark(last), Present::File),
            // There is no telling, and it may be somebody's work.
            origin: Origin::ByHand,
            chosen: Chosen::default(),
            challenge: None,
            reached: None,
            stored,
        }
    }
}
