//! An attempt at a challenge, as sessions and links spell it. Every later release must be able to read it.

use serde::{Deserialize, Serialize};

/// A stored attempt at a challenge. It has either the id of a built-in challenge, or terms and a given board.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredAttempt {
    pub author: Author,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<ChallengeTerms>,
    /// The pattern file of the board that every attempt starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<String>,
}

/// Who made the cells on a challenge's board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Author {
    User,
    /// The cells are gol's own solution.
    Gol,
    /// The cells came in a link, as somebody's answer.
    Sender,
}

/// What a teacher asks for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChallengeTerms {
    pub goal: OwnGoal,
    /// The most cells that may be added to the given ones.
    pub most_added: Option<u32>,
    pub words: String,
}

/// What the cells must do in a challenge that a teacher has set.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OwnGoal {
    Still,
    Period {
        period: u32,
    },
    Travels,
    Dies,
    Lasts {
        generations: u32,
    },
    /// The pattern is the name of a built-in one, or the text of a file.
    Becomes {
        pattern: String,
    },
}
