//! What the player answers.

use serde::Serialize;

use super::catalogue::{Catalogue, Sketch};
use super::frame::Frame;
use crate::analysis::identify::Fact;

wire! {
    Serialize:

    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Reply {
        /// Sent once, first.
        Catalogue(Box<Catalogue>),
        /// The payload is 256 RGB colours, then one colour index for each raster pixel, row by row.
        Frame(Box<Frame>),
        Notice { text: String, is_error: bool },
        /// What the selection, or else the whole board, does. `settles_at` is a generation to come that is worth going to.
        Identified {
            text: String,
            budget: String,
            answer: u32,
            facts: Vec<Fact>,
            is_proved: bool,
            is_stopped: bool,
            settles_at: Option<String>,
        },
        /// Whether the board meets a challenge, and why. `solved_id` names a built-in one that the user has solved.
        Verdict { solved_id: Option<&'static str>, is_solved: bool, text: String, answer: u32 },
        /// The payload is text for the clipboard.
        Copied,
        /// The payload is a file to download.
        File { name: String, media_type: String },
        /// What follows the `#` in a URL. Pasting either opens the board. The payload is its pattern file.
        Link { fragment: String, generation: String, is_answer: bool },
        /// `format` is the id of one that holds the board.
        TooLargeToLink { format: &'static str, answer: u32 },
        /// The board is that of a link or a challenge for as long as the status has this revision.
        LinkOpened { revision: u32 },
        /// The payload is text to keep for `restore`.
        Saved { revision: u32, round: u32 },
        /// The payload is a round that was changed by hand, as it was left. It replaces any earlier one of that round.
        Drawing { round: u32, likeness: Box<Likeness> },
        /// Drawings with one `fingerprint` have the same start and edits. For a file, the payload is its session.
        Described { likeness: Box<Likeness>, fingerprint: String },
        /// The board is as it was stored for as long as the status has this revision.
        Restored { round: u32, revision: u32, is_drawing: bool },
        /// Ends the replies to a request that has an id. `error` says why it was not carried out.
        Done { error: Option<String> },
        /// News that the Undo command takes back, for as long as the status has these `undoMoves`.
        Undoable { text: String, undo_moves: u32 },
        /// About a pattern that does not suit the board. The commands Stamp it anyway, which has the label `anyway`
        /// here, and Open instead answer it.
        Question { text: String, anyway: &'static str },
        Comparison(Comparison),
        /// The payload is the result as `gol search` saves it.
        Census(Box<Census>),
    }

    pub struct Census {
        pub rule: String,
        pub symmetry: String,
        pub prefix: String,
        pub is_running: bool,
        pub soups: String,
        /// Soups a second.
        pub rate: Option<f64>,
        pub objects: String,
        pub kinds: usize,
        pub groups: Vec<FindGroup>,
    }

    pub struct FindGroup {
        pub title: &'static str,
        pub finds: Vec<Find>,
        pub left_out: usize,
    }

    pub struct Find {
        pub id: String,
        pub label: String,
        pub detail: String,
        /// How often it was seen.
        pub figure: String,
        /// The first that has it.
        pub soup: String,
        /// Only the first time that a search lists it.
        pub thumbnail: Option<Sketch>,
    }

    /// What a list shows of a drawing.
    pub struct Likeness {
        pub name: Option<String>,
        pub population: String,
        pub thumbnail: Sketch,
        /// What it began as, if it was last edited in a later generation.
        pub start: Option<StartLikeness>,
    }

    pub struct StartLikeness {
        pub generation: String,
        pub thumbnail: Sketch,
    }

    pub struct Comparison {
        /// The number of generations that were asked for.
        pub generations: String,
        pub rows: Vec<ComparisonRow>,
        /// No engine's cells were found to differ.
        pub agree: bool,
        /// What was raced, as a phrase.
        pub board: String,
        /// Why `auto` can beat the engines that it uses on such a board.
        pub about_auto: &'static str,
        pub answer: u32,
    }

    pub struct ComparisonRow {
        /// The id of one of the catalogue's engines.
        pub engine: String,
        pub title: String,
        /// How it works, in a sentence.
        pub summary: String,
        /// Whether this engine could take the board at all.
        pub has_run: bool,
        /// The number of generations that this engine managed.
        pub generations: String,
        pub finished: bool,
        pub seconds: f64,
        /// Generations a second.
        pub rate: f64,
        pub bytes: usize,
        /// Why it could not start or go on. An unfinished row without one ran out of time.
        pub refusal: Option<String>,
        /// Null if its cells could not be checked against another engine's.
        pub agrees: Option<bool>,
    }
}
