//! What a front asks of the player.

use serde::Deserialize;

use crate::format::stored_challenge::ChallengeTerms;
use crate::picture::Theme;
use crate::player::commands::Command;

wire! {
    Deserialize:

    /// A message from a front to the player.
    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Request {
        /// Asks for one frame. It comes as soon as something differs from the last frame, which may be never.
        Frame,
        /// Gives the size of the board's area. The first such request also sizes and fills a board that was not given a
        /// size.
        Viewport(Viewport),
        Command { command: Command },
        Pointer { phase: PointerPhase, x: f64, y: f64 },
        /// Makes a stroke through these cells again, as the Draw tool would with this pen. Pen 0 erases.
        Stroke { cells: Vec<(String, String)>, pen: u8 },
        /// Drags the board along by this many pixels.
        Pan { dx: f64, dy: f64 },
        /// Magnifies by `factor` around a point.
        Zoom { factor: f64, x: f64, y: f64 },
        /// Sets the most CSS pixels to a cell that fitting chooses.
        FitLimit { cell: f64 },
        /// Sets the generations a second. Null is as fast as the engine goes.
        Speed { rate: Option<f64> },
        /// Goes to a generation, which is a count such as `300`, `1e12` or `2^100`.
        GoTo { generation: String },
        /// Shows a cell, such as `40, -26`, and takes the held piece or else the cursor there.
        GoToCell { place: String },
        /// Pauses, and times every engine on this many generations from the current board, which stays as it is.
        /// Shows as the status's task and ends in a `comparison` reply, unless Stop or an edit cancels it.
        Compare { generations: String },
        /// Sets the percentage alive for Randomize and for random fills.
        Density { percent: f64 },
        /// Sets the rule from any notation or name, with or without a grid suffix.
        Rule { text: String },
        /// Chooses the state to draw in, which is one of the status's `states`.
        Pen { state: u8 },
        /// Sets whether a dead cell is born, or else a live one survives, with this many live neighbours.
        RuleCount { is_birth: bool, count: u8, lives: bool },
        /// Sets the board's size and edges. `edge` is the id of one of the catalogue's edges.
        Board { width: u32, height: u32, edge: String },
        /// Chooses one of the catalogue's engines by its id.
        Engine { id: String },
        Look { theme: Theme, dark: bool, reduced_motion: bool },
        /// Sets whether a run stops when the board dies or freezes.
        AutoStop { on: bool },
        /// Starts a new round with a pattern of the catalogue.
        Open { id: String },
        /// Picks up a pattern of the catalogue, to be put down with the pointer.
        Stamp { id: String },
        /// Starts a new round in Life with the lesson at this place in the catalogue.
        Lesson { place: usize },
        /// Starts a new round with a challenge of the catalogue, and answers `linkOpened`.
        Challenge { id: String },
        /// Starts a new round of the challenge under way, with its given cells or with its solution.
        RestartChallenge { is_solution: bool },
        /// Judges the board by the challenge under way. Shows as the status's task and ends in a `verdict` reply.
        Check,
        /// Ends the challenge under way, and leaves the board as it is.
        LeaveChallenge,
        /// Asks for a `link` reply that sets a challenge of the user's own, in the board's rule and edges.
        SetChallenge { terms: ChallengeTerms, is_board_given: bool },
        /// Picks up the pattern in this text, or opens it on a board with nothing to lose. A `question` reply may come
        /// instead.
        Paste { text: String },
        /// Takes one of the patterns that the last `choice` reply offered, by its name or its number from 1.
        Choose { wanted: String },
        /// Labels the selection, in place of any label that it has. An empty text only removes that.
        Label { text: String },
        /// Starts a new round with what a `link` reply gave.
        Link { text: String },
        /// Announces a file, which may be a `.rule` file. The request is carried out once the bytes have come.
        Upload(Upload),
        /// Keeps the text of a rule file for patterns that name its rule, and changes nothing.
        RuleFile { name: String, text: String },
        /// Asks for a `file` reply. `format` is the id of one of the catalogue's formats.
        Export {
            format: String,
            /// What a picture shows. Without a scope, that is the selection if there is one, or else the board.
            scope: Option<Scope>,
        },
        /// Does what the Identify command does, but follows the pattern for up to this many generations.
        Identify { budget: String },
        /// Does what the Identify command does, but first tests a period. If that fails, the board goes to the break.
        TestPeriod { period: String },
        /// Asks for a `link` reply, or failing that `tooLargeToLink`. In a challenge, the link is an answer to it.
        Share,
        /// Asks for a `saved` reply, after a `drawing` reply if one is due. Neither comes if the board has
        /// `unless_revision`.
        Save { unless_revision: Option<u32> },
        /// Brings back the payload of a `saved` reply, and answers `restored`.
        Restore { session: String },
        /// Does something with the payload of a `drawing` reply, which now has this name.
        Drawing { session: String, name: String, action: DrawingAction },
        /// Makes the board a drawing, even if it was not changed by hand, and has it handed out again.
        Keep,
        Rename { round: u32, name: String },
        /// Starts a new round with cells that become these words. The search for them shows as the status's task.
        WriteMessage { words: String },
        /// Looks for an oscillator that fits the selection, as the status's task, and holds it in place of that.
        FillWithOscillator { period: String },
        /// Does the same for a spaceship of a speed such as `c/4 diagonal`.
        FillWithShip { speed: String },
        /// Builds an oscillator, as the status's task, which then comes to the board as a paste does.
        BuildOscillator { period: String },
        /// Does the same for a glider gun.
        BuildGun { period: String },
        /// Adds the reflectors and the gliders that make the nearest track a loop of a period, as the status's task.
        CloseLoop { period: String },
        /// Starts a soup search, or goes on with the same one. It sends `census` replies until it is paused.
        Search { rule: String, symmetry: String, prefix: String },
        PauseSearch,
        /// Brings back the payload of a `census` reply, paused.
        RestoreSearch { result: String },
        /// Asks for the result of the soup search as a `file` reply.
        ExportSearch,
        /// Starts a new round with the soup of a find.
        OpenSoup { soup: String },
    }

    /// The id that any request may have besides its own fields.
    pub struct RequestNumber {
        pub request_id: Option<u32>,
    }

    /// The name and the purpose of a file whose bytes are about to come.
    #[derive(Default)]
    pub struct Upload {
        pub name: String,
        pub purpose: UploadPurpose,
    }

    /// What is to be done with a file.
    #[derive(Copy, Default, PartialEq)]
    pub enum UploadPurpose {
        #[default]
        Open,
        Paste,
        /// The board stays as it is, and the pattern comes back in a `described` reply, for the front to store.
        Store,
    }

    /// The part of the board that a picture shows.
    #[derive(Copy, PartialEq)]
    pub enum Scope {
        Board,
        View,
        Selection,
    }

    /// What is to be done with a stored drawing.
    #[derive(Copy, PartialEq)]
    pub enum DrawingAction {
        /// Puts the drawing on the board, and answers `restored`.
        Open,
        Stamp,
        /// Answers with the drawing as a `file`.
        Download,
        /// Answers with the drawing's preview, as `described`.
        Describe,
    }

    /// The size of the board's area on the screen.
    #[derive(Copy, PartialEq)]
    pub struct Viewport {
        pub width: u32,
        pub height: u32,
        /// The screen pixels across a CSS pixel. No raster pixel is drawn smaller than this.
        pub density: f64,
    }

    /// What the pointer has just done.
    #[derive(Copy, PartialEq)]
    pub enum PointerPhase {
        Down,
        /// The pointer has moved, whether it is pressed or not.
        Move,
        Up,
        /// What was done since `down` is taken back, as when a second finger starts a pinch.
        Cancel,
        /// The pointer has stayed where it last moved to for long enough to have been aimed there.
        Rest,
        Leave,
    }
}
