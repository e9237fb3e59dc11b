//! What the player answers.

use serde::Serialize;

use super::catalogue::{Catalogue, Sketch};
use super::frame::Frame;
use crate::analysis::identify::Fact;

wire! {
    Serialize:

    /// A message from the player to a front. Some kinds come with a payload of bytes.
    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Reply {
        /// The catalogue is sent once, before all else.
        Catalogue(Box<Catalogue>),
        /// A frame's payload is 256 RGB colours, then one colour index for each raster pixel, row by row.
        Frame(Box<Frame>),
        Notice { text: String, is_error: bool },
        /// What the selection, or else the whole board, does. `settles_at` is a later generation worth going to.
        Identified {
            text: String,
            budget: String,
            answer: u32,
            facts: Vec<Fact>,
            is_proved: bool,
            is_stopped: bool,
            has_recipe: bool,
            settles_at: Option<String>,
        },
        /// Whether the board meets a challenge, and why. `solved_id` names a built-in challenge that the user has
        /// solved.
        Verdict { solved_id: Option<&'static str>, is_solved: bool, text: String, answer: u32 },
        /// The payload is text for the clipboard.
        Copied { is_cut: bool },
        /// The payload is a file to download.
        File { name: String, media_type: String },
        /// A link to the board. `fragment` follows the `#` in a URL, and pasting either opens the board. The payload is
        /// the board's pattern file.
        Link { fragment: String, generation: String, is_answer: bool },
        /// The board is too large for a link. `format` is the id of a format that holds it.
        TooLargeToLink { format: &'static str, answer: u32 },
        /// The board is that of a link or a challenge for as long as the status has this revision.
        LinkOpened { revision: u32 },
        /// The payload is text to keep for `restore`.
        Saved { revision: u32, round: u32 },
        /// The payload is a round that was changed by hand, as it was left. It replaces any earlier drawing of that
        /// round.
        Drawing { round: u32, likeness: Box<DrawingPreview> },
        /// The preview of a drawing or a file. Drawings with one `fingerprint` have the same start and edits. For a
        /// file, the payload is its session.
        Described { likeness: Box<DrawingPreview>, fingerprint: String },
        /// The board is as it was stored for as long as the status has this revision.
        Restored { round: u32, revision: u32, is_drawing: bool },
        /// The last of the replies to a request that has an id. `error` says why the request was not carried out.
        Done { error: Option<String> },
        /// A notice of something that the Undo command takes back, for as long as the status has these `undoMoves`.
        Undoable { text: String, undo_moves: u32 },
        /// A question about a pattern that does not suit the board. The commands Stamp it anyway, which has the label
        /// `anyway` here, and Open instead answer it.
        Question { text: String, anyway: &'static str },
        /// The names of the patterns in a file or a paste that has several. `choose` takes one, any number of times.
        Choice { names: Vec<String> },
        /// What the script of a pattern that has just opened asks of the front. The player has seen to the rest.
        Scripted { starts_itself: bool, aims_view: bool, stops_at: Option<String> },
        /// A notice that goes with an offer of the command Find a parent.
        ParentOffer { text: String },
        /// A notice that a search has ended with no solution. It may come late, so it stays until the user acts.
        NoSolution { text: String },
        Comparison(ComparisonTable),
        /// The census of a soup search. The payload is the result as `gol search` saves it.
        Census(Box<CensusTable>),
    }

    /// What a soup search has found so far.
    pub struct CensusTable {
        pub rule: String,
        pub symmetry: String,
        pub prefix: String,
        pub is_running: bool,
        pub soups: String,
        /// The soups searched in a second.
        pub rate: Option<f64>,
        pub objects: String,
        pub kinds: usize,
        pub groups: Vec<FindGroup>,
    }

    /// The finds of one class, such as the spaceships.
    pub struct FindGroup {
        pub title: &'static str,
        pub finds: Vec<Find>,
        pub left_out: usize,
    }

    /// An object or a soup that a search has found.
    pub struct Find {
        pub id: String,
        pub label: String,
        pub detail: String,
        /// The figure beside the label, which is mostly how often the find was seen.
        pub figure: String,
        /// The first soup that has the find.
        pub soup: String,
        /// A picture of the find, which is sent only the first time that a search lists it.
        pub thumbnail: Option<Sketch>,
    }

    /// What a list shows of a drawing.
    pub struct DrawingPreview {
        pub name: Option<String>,
        pub population: String,
        pub thumbnail: Sketch,
        /// What the drawing began as, if it was last edited in a later generation.
        pub start: Option<StartPreview>,
    }

    /// The first cells of a drawing, and their generation.
    pub struct StartPreview {
        pub generation: String,
        pub thumbnail: Sketch,
    }

    /// The result of a race between the engines.
    pub struct ComparisonTable {
        /// The number of generations that were asked for.
        pub generations: String,
        pub rows: Vec<ComparisonRow>,
        /// Whether no engine's cells were found to differ.
        pub agree: bool,
        /// What was raced, as a phrase.
        pub board: String,
        /// Why `auto` can beat the engines that it uses on such a board.
        pub about_auto: &'static str,
        pub answer: u32,
    }

    /// How one engine did in a race.
    pub struct ComparisonRow {
        /// The id of one of the catalogue's engines.
        pub engine: String,
        pub title: String,
        /// How the engine works, in a sentence.
        pub summary: String,
        /// Whether this engine could take the board at all.
        pub has_run: bool,
        /// The number of generations that this engine managed.
        pub generations: String,
        pub finished: bool,
        pub seconds: f64,
        /// The generations that the engine took in a second.
        pub rate: f64,
        pub bytes: usize,
        /// Why the engine could not start or go on. An unfinished row without a refusal ran out of time.
        pub refusal: Option<String>,
        /// Whether the engine's cells agree with another engine's, or null if they could not be checked.
        pub agrees: Option<bool>,
    }
}
