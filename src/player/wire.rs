//! What a front and the player say to each other.
//!
//! The page sends each [`Request`] as JSON text, and a file as plain bytes after [`Request::Upload`]. It gets
//! [`Message`]s back.
//! Positions are in screen pixels from the top-left of the board's area; big integers are decimal strings.
//! `web/wire.d.ts` is generated from this file.

use serde::{Deserialize, Serialize};

use super::commands::{Command, CommandInfo};
use crate::Error;
use crate::picture::Theme;

macro_rules! wire {
    ($serde:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, $serde)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

wire! {
    Deserialize:

    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Request {
        /// Asks for one frame. It is sent as soon as something differs from the last, which may be never.
        Frame,
        /// The size of the board's area. The first one also sizes and fills a board that was not given a size.
        Viewport(Viewport),
        Command { command: Command },
        Pointer { phase: PointerPhase, x: f64, y: f64 },
        /// Drags the board along by this many pixels.
        Pan { dx: f64, dy: f64 },
        /// Magnifies by `factor` around a point.
        Zoom { factor: f64, x: f64, y: f64 },
        /// The most CSS pixels to a cell that fitting chooses.
        FitLimit { cell: f64 },
        /// Generations a second; null is as fast as the engine goes.
        Speed { rate: Option<f64> },
        /// A count such as `300`, `1e12` or `2^100`.
        GoTo { generation: String },
        /// Pauses, and times every engine on this many generations from the current board, which stays as it is.
        /// Shows as the status's task and ends in a `comparison` reply, unless Stop or an edit cancels it.
        Compare { generations: String },
        /// The percentage alive for Randomize and for random fills.
        Density { percent: f64 },
        /// Any notation or name, with or without a grid suffix.
        Rule { text: String },
        /// The state to draw in: one of the status's.
        Pen { state: u8 },
        /// A B/S rule from its neighbour counts. It keeps History or Super.
        RuleCounts { birth: Vec<u8>, survival: Vec<u8> },
        /// `edge` is the id of one of the catalogue's edges.
        Board { width: u32, height: u32, edge: String },
        /// The id of one of the catalogue's engines.
        Engine { id: String },
        Look { theme: Theme, dark: bool, reduced_motion: bool },
        /// Whether a run stops when the board dies or freezes.
        AutoStop { on: bool },
        /// Starts a new round with a pattern of the catalogue.
        Open { id: String },
        /// Picks up a pattern of the catalogue, to be put down with the pointer.
        Stamp { id: String },
        /// Starts a new round with the lesson at this place in the catalogue.
        Lesson { place: usize },
        /// Starts a new round with a challenge of the catalogue, or with its solution, and answers `linkOpened`.
        Challenge { id: String, is_solution: bool },
        /// Judges the board by a challenge. Shows as the status's task and ends in a `verdict` reply.
        Check { id: String },
        /// Picks up the pattern in this text. On a board with nothing to lose it opens, and it may lead to a `question`.
        Paste { text: String },
        /// Starts a new round with what a `link` reply gave.
        Link { text: String },
        /// Says what the next file is called, and whether it is pasted rather than opened. It may be a `.rule` file.
        Upload { name: String, is_pasted: bool },
        /// Keeps the text of a `.rule` file for patterns that name it, and changes nothing.
        RuleFile { text: String },
        /// Asks for a `file` reply. `format` is the id of one of the catalogue's formats.
        Export {
            format: String,
            /// Counts only for pictures. Without it, a picture is of the selection if there is one, or else the board.
            scope: Option<Scope>,
        },
        /// Like the Identify command, but follows the pattern for up to this many generations.
        Identify { budget: String },
        /// Asks for a `link` reply, or failing that `tooLargeToLink`.
        Share,
        /// Asks for a `saved` reply, after a `drawing` reply if one is due.
        Save,
        /// Brings back the payload of a `saved` reply, and answers `restored`.
        Restore { session: String },
        /// Does something with the payload of a `drawing` reply, which now has this name.
        Drawing { session: String, name: String, action: DrawingAction },
        /// Makes the board a drawing, even if it was not changed by hand, and has it handed out again.
        Keep,
        Rename { round: u32, name: String },
        /// Starts a soup search, or goes on with the same one. It sends `census` replies until it is paused.
        Search { rule: String, symmetry: String, prefix: String },
        PauseSearch,
        /// Brings back the payload of a `census` reply, paused.
        RestoreSearch { result: String },
        /// Asks for a `file` reply.
        ExportSearch,
        /// Starts a new round with the soup of a find.
        OpenSoup { soup: String },
        /// Asks for an `outcome` reply.
        Confirm,
    }

    #[derive(Copy, PartialEq)]
    pub enum Scope {
        Board,
        View,
        Selection,
    }

    #[derive(Copy, PartialEq)]
    pub enum DrawingAction {
        /// Answers `restored`.
        Open,
        Stamp,
        /// Answers `file`.
        Download,
        /// Answers `described`.
        Describe,
    }

    #[derive(Copy)]
    pub struct Viewport {
        pub width: u32,
        pub height: u32,
        /// Screen pixels to a CSS pixel. No raster pixel is drawn smaller than this.
        pub density: f64,
    }

    #[derive(Copy, PartialEq)]
    pub enum PointerPhase {
        Down,
        /// Pressed or not.
        Move,
        Up,
        /// Takes back what was done since `down`, as when a second finger starts a pinch.
        Cancel,
        Leave,
    }
}

wire! {
    Serialize:

    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Reply {
        /// Sent once, first.
        Catalogue(Box<Catalogue>),
        /// The payload is 256 RGB colours, then one colour index for each raster pixel, row by row.
        Frame(Box<Frame>),
        Notice { text: String, is_error: bool },
        /// What the selection, or else the whole board, does. `is_unknown` says that the budget ran out.
        /// `facts` are labels with their values. `settles_at` is a generation to come that is worth going to.
        Identified {
            text: String,
            is_unknown: bool,
            budget: String,
            answer: u32,
            facts: Vec<(&'static str, String)>,
            is_proved: bool,
            is_stopped: bool,
            settles_at: Option<String>,
        },
        /// Whether the board meets a challenge, and why.
        Verdict { challenge: &'static str, is_solved: bool, text: String, answer: u32 },
        /// The payload is text for the clipboard.
        Copied,
        /// The payload is a file to download.
        File { name: String, media_type: String },
        /// What follows the `#` in a URL. Pasting either opens the board. The payload is its pattern file.
        Link { fragment: String },
        /// `format` is the id of one that holds the board.
        TooLargeToLink { format: &'static str },
        /// The board is that of a link or a challenge for as long as the status has this revision.
        LinkOpened { revision: u32 },
        /// The payload is text to keep for `restore`.
        Saved { revision: u32, round: u32 },
        /// The payload is a round that was changed by hand, as it was left. It replaces any earlier one of that round.
        Drawing { round: u32, likeness: Likeness },
        Described(Likeness),
        /// Follows every `restore`. If `ok`, the board is as it was stored for as long as the status has this revision.
        Restored { ok: bool, round: u32, revision: u32, is_drawing: bool },
        /// Whether the request before `confirm` was carried out.
        Outcome { ok: bool },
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
        /// As many as were asked for.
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
        /// Whether it could take the board at all.
        pub has_run: bool,
        /// As many as it managed.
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

    pub struct Catalogue {
        pub commands: Vec<CommandInfo>,
        pub patterns: Vec<GalleryEntry>,
        /// The id of a rule is its notation.
        pub rules: Vec<Choice>,
        /// Those of the rules in which soups can be searched.
        pub soup_rules: Vec<Choice>,
        pub symmetries: Vec<Choice>,
        pub edges: Vec<Choice>,
        pub engines: Vec<Choice>,
        pub themes: Vec<Choice>,
        pub formats: Vec<Choice>,
        /// The ids of those formats that are pictures.
        pub picture_formats: Vec<&'static str>,
        pub lessons: Vec<Lesson>,
        pub challenges: Vec<ChallengeText>,
        /// The generations that the Identify command follows.
        pub usual_budget: String,
        /// The most bytes in a file or a request.
        pub largest_message: usize,
        /// Names the pattern and options that the program was started with, if any. A stored session that began
        /// from something else should not replace them.
        pub launch: Option<String>,
    }

    pub struct Choice {
        pub id: String,
        pub name: String,
        pub summary: String,
    }

    pub struct GalleryEntry {
        pub id: String,
        pub name: String,
        pub other_names: Vec<String>,
        pub category: String,
        /// Whether it is listed among the parts, whatever its category.
        pub is_part: bool,
        /// It comes from the user's folders, and so may fail to load.
        pub is_file: bool,
        pub summary: String,
        pub thumbnail: Sketch,
    }

    /// A small picture: a string for each row, `O` alive and `.` dead.
    pub struct Sketch(pub Vec<String>);

    /// One rule of Life, shown by what happens to the middle cell of a small board.
    pub struct Lesson {
        pub title: &'static str,
        pub text: &'static str,
        pub before: Sketch,
        pub after: Sketch,
    }

    /// Its round is named by its title.
    pub struct ChallengeText {
        pub id: &'static str,
        pub title: &'static str,
        pub task: &'static str,
        pub hint: &'static str,
        /// It is about cells that it provides, and so makes no sense on a cleared board.
        pub has_given_cells: bool,
    }

    pub struct Frame {
        pub raster: Raster,
        pub status: Status,
        /// The board, or the window of an infinite plane. Endless sides reach past the screen.
        pub board: Option<Area>,
        pub selection: Option<Area>,
        /// The outline of the held piece. Its cells are in the raster.
        pub stamp: Option<Area>,
        pub held: Option<Holding>,
        /// What would come of placing it there.
        pub foresight: Option<Foresight>,
        /// The x and y of the held piece's middle, or else of the cursor or the pointer.
        pub position: Option<(String, String)>,
        /// The width and height of the held piece, or else of the selection.
        pub extent: Option<(String, String)>,
        /// The cell under the keyboard cursor.
        pub cursor: Option<Area>,
        /// The cell under the cursor, or else the one that a lesson is about, or else the one under the pointer.
        pub cell: Option<CellReport>,
        /// Pairs of generation, counted from the first pair, and population.
        pub graph: Vec<(f64, f64)>,
        /// The places of the pairs that end a long stretch in which no generation was seen.
        pub graph_gaps: Vec<usize>,
        /// Whether every generation was seen, so that the pairs hold the least and the most.
        pub is_graph_complete: bool,
        /// The objects on the screen, while they are outlined.
        pub outlines: Option<Vec<Outline>>,
    }

    pub struct Foresight {
        pub text: String,
        pub tone: Tone,
    }

    #[derive(Copy, PartialEq)]
    pub enum Tone {
        /// It is still being worked out.
        Waiting,
        Good,
        Neutral,
        Bad,
    }

    pub struct Outline {
        pub area: Area,
        pub label: String,
    }

    #[derive(Copy, PartialEq)]
    pub enum Holding {
        /// Cells lifted off the board.
        Move,
        Copy,
        /// One that could be opened instead.
        Pattern,
    }

    /// Where the payload's pixels go on the screen.
    #[derive(Copy)]
    pub struct Raster {
        pub columns: u32,
        pub rows: u32,
        pub x: f64,
        pub y: f64,
        /// Screen pixels to a raster pixel: a whole number from 3 up.
        pub scale: f64,
        /// A raster pixel covers 2^shrink cells a side.
        pub shrink: u32,
    }

    /// A rectangle on the screen, cut off a little way beyond it.
    #[derive(Copy)]
    pub struct Area {
        pub x: f64,
        pub y: f64,
        pub width: f64,
        pub height: f64,
    }

    pub struct CellReport {
        pub x: String,
        pub y: String,
        pub area: Area,
        /// As it is drawn.
        pub alive: bool,
        pub neighbours: u32,
        /// Whether that number of live neighbours has a say in what happens.
        pub is_decided_by_count: bool,
        /// The cells that are its neighbours: nine bits, from the top left down to the bottom right.
        pub counted: u16,
        /// What happens to it next, and why, as a sentence.
        pub reason: String,
    }

    pub struct Status {
        pub generation: String,
        pub population: String,
        pub population_in_view: String,
        pub percent_alive: f64,
        pub percent_of: Region,
        pub name: Option<String>,
        pub comments: Vec<String>,
        pub rule: String,
        /// The birth and survival counts, if it is a B/S rule.
        pub rule_counts: Option<(Vec<u8>, Vec<u8>)>,
        /// The rule has B0, and so some or all generations are drawn with the dead cells for the live ones.
        pub is_drawn_inverted: bool,
        /// The states to draw in, if the rule has more than two.
        pub states: Vec<StateChoice>,
        /// The one that is chosen.
        pub pen: u8,
        /// Whether the rule is History or Super, unless it cannot be.
        pub shows_history: Option<bool>,
        pub width: u32,
        pub height: u32,
        pub edge: String,
        /// The engine asked for, which may be `auto`, and the one at work.
        pub engine_choice: &'static str,
        pub engine: &'static str,
        /// The ids of the engines that cannot run this board.
        pub unfit_engines: Vec<&'static str>,
        pub running: bool,
        /// Generations a second: asked for (null is unlimited), and measured while running.
        pub speed: Option<f64>,
        pub rate: Option<f64>,
        /// Long work that Stop cancels.
        pub task: Option<Task>,
        /// The picture being drawn, which has a command of its own to cancel it.
        pub picture: Option<Task>,
        pub fate: Option<Fate>,
        pub auto_stop: bool,
        pub density: f64,
        pub tool: Tool,
        pub theme: Theme,
        pub teaching: bool,
        pub keep_fitting: bool,
        pub can_undo: bool,
        pub can_redo: bool,
        /// Changes whenever Undo comes to mean something else.
        pub undo_moves: u32,
        pub can_go_back: bool,
        /// There are live cells, and the screen shows none of them.
        pub is_out_of_view: bool,
        /// Changes with every edit and every halt: whenever there is something new to `save`.
        pub revision: u32,
        /// Stays the same through edits, until another round takes its place.
        pub round: u32,
        /// The round was changed by hand.
        pub is_drawing: bool,
        /// The `answer` of each reply that is still true of the board.
        pub answers: Vec<u32>,
    }

    pub struct StateChoice {
        pub state: u8,
        pub name: String,
        pub colour: [u8; 3],
    }

    #[derive(Copy, PartialEq)]
    pub enum Region {
        Board,
        Window,
        View,
    }

    pub struct Task {
        pub label: String,
        /// From 0 to 1.
        pub progress: f64,
    }

    pub struct Fate {
        pub kind: FateKind,
        pub text: String,
    }

    #[derive(Copy, PartialEq)]
    pub enum FateKind {
        Died,
        Frozen,
        Repeats,
    }

    #[derive(Copy, Default, PartialEq)]
    pub enum Tool {
        /// A stroke draws, or erases if it starts on a cell in the state that it would draw.
        #[default]
        Draw,
        Erase,
        /// A drag selects, or moves the selection if it starts inside.
        Select,
        Pan,
    }
}

pub struct Message {
    pub reply: Reply,
    pub payload: Vec<u8>,
}

impl Message {
    pub fn notice(text: impl Into<String>) -> Self {
        Reply::Notice { text: text.into(), is_error: false }.into()
    }

    /// The length of the reply's JSON as four bytes, lowest first, then the JSON, then the payload.
    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_vec(&self.reply).expect("replies are plain data");
        [&(json.len() as u32).to_le_bytes(), json.as_slice(), &self.payload].concat()
    }
}

impl From<Reply> for Message {
    fn from(reply: Reply) -> Self {
        Self { reply, payload: Vec::new() }
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        Reply::Notice { text: error.for_player(), is_error: true }.into()
    }
}
