//! What a front draws, and the state of the board that it shows beside that.

use serde::Serialize;

use super::catalogue::Sketch;
use crate::format::stored_challenge::Author;
use crate::picture::Theme;

wire! {
    Serialize:

    /// One picture of the board, with all that is drawn over it and beside it.
    pub struct Frame {
        pub raster: Raster,
        /// The x and y of the cell at the raster's top left.
        pub corner: (String, String),
        pub status: Status,
        /// The board, or the window of an infinite plane. Endless sides reach past the screen.
        pub board: Option<ScreenArea>,
        pub selection: Option<ScreenArea>,
        /// The outline of the held piece. Its cells are in the raster.
        pub stamp: Option<ScreenArea>,
        pub held: Option<HeldKind>,
        /// The ports of the held piece, and the free ports on the board that it could join.
        pub ports: Vec<PortMark>,
        /// What would come of placing the held piece where it is.
        pub foresight: Option<ForecastLine>,
        /// The x and y of the held piece's middle, or else of the cursor or the pointer.
        pub position: Option<(String, String)>,
        /// The width and height of the held piece, or else of the selection.
        pub extent: Option<(String, String)>,
        /// The cell under the keyboard cursor.
        pub cursor: Option<ScreenArea>,
        /// The cell under the cursor, or else the one that a lesson is about, or else the one under the pointer.
        pub cell: Option<CellReport>,
        pub run: RunSoFar,
        /// The population graph, as pairs of generation, counted from the first of the run, and population.
        pub graph: Vec<(f64, f64)>,
        /// The places of the graph's pairs that end a long stretch in which no generation was seen.
        pub graph_gaps: Vec<usize>,
        /// Whether every generation was seen, so that the graph holds the least and the greatest population.
        pub is_graph_complete: bool,
        /// The objects on the screen, while they are outlined.
        pub outlines: Option<Vec<ScreenOutline>>,
        pub labels: Vec<ScreenLabel>,
        /// The text of the selection's label.
        pub selected_label: Option<String>,
    }

    /// Words on the board, and the place of their middle.
    pub struct ScreenLabel {
        pub x: f64,
        pub y: f64,
        pub lines: Vec<String>,
    }

    /// The generations that the board has been through in this round, and can go to again.
    pub struct RunSoFar {
        pub first: String,
        pub last: String,
        /// The board's generation, counted from the first.
        pub elapsed: f64,
        /// The generations after the first in which cells were changed by hand.
        pub edits: Vec<String>,
        /// The generation from which the board only repeats, if that is known and within the run.
        pub settles_at: Option<String>,
    }

    /// The challenge under way.
    pub struct ChallengeCard {
        /// The id of a built-in challenge. No other has an id, a hint or a solution.
        pub id: Option<&'static str>,
        pub hint: Option<&'static str>,
        pub title: String,
        pub task: String,
        /// The pattern that the board must become.
        pub target: Option<Sketch>,
        /// The number of live cells that every attempt starts with.
        pub given_population: String,
        pub author: Author,
    }

    /// What the rule does with each number of live neighbours, from none up.
    pub struct RuleCounts {
        pub birth: Vec<CountOutcome>,
        pub survival: Vec<CountOutcome>,
    }

    /// Whether a cell with some number of live neighbours is alive in the next generation.
    #[derive(Copy, PartialEq)]
    pub enum CountOutcome {
        Never,
        /// The outcome depends on where the live neighbours are.
        Sometimes,
        Always,
    }

    /// The line that says what the held piece would do where it is.
    pub struct ForecastLine {
        pub text: String,
        pub tone: Tone,
    }

    /// Whether a forecast is good or bad news, which decides its colour.
    #[derive(Copy, PartialEq)]
    pub enum Tone {
        /// The forecast is still being worked out.
        Waiting,
        Good,
        Neutral,
        Bad,
    }

    /// The box and the name that are drawn round an object.
    pub struct ScreenOutline {
        pub area: ScreenArea,
        pub label: String,
    }

    /// The place where a signal goes into a part or comes out.
    pub struct PortMark {
        pub area: ScreenArea,
        pub role: PortRole,
        /// The way that the signal goes, as steps to the right and down.
        pub heading: (i8, i8),
        /// Whether the signal is a glider, whose lane leads up to an input and away from any other port.
        pub has_lane: bool,
        /// Whether the port is the held piece's, and not the board's.
        pub is_held: bool,
    }

    /// What a signal does at a port.
    #[derive(Copy, PartialEq)]
    pub enum PortRole {
        In,
        Out,
        Spare,
        /// The held piece is itself the signal.
        Signal,
    }

    /// What the held piece is.
    #[derive(Copy, PartialEq)]
    pub enum HeldKind {
        /// The piece was lifted off the board.
        Move,
        Copy,
        /// The piece is a pattern that could be opened instead.
        Pattern,
    }

    /// The size of the payload's grid of pixels, and where that goes on the screen.
    #[derive(Copy)]
    pub struct Raster {
        pub columns: u32,
        pub rows: u32,
        pub x: f64,
        pub y: f64,
        /// The screen pixels across a raster pixel. From 3 up it is a whole number.
        pub scale: f64,
        /// A raster pixel covers 2^shrink cells a side.
        pub shrink: u32,
        /// The middle of the screen, if the cells are hexagons. Every place in the frame is then square, as
        /// `picture::hexagons` has it, and is to be slanted about this one.
        pub slanted_about: Option<[f64; 2]>,
    }

    /// A rectangle on the screen, cut off a little way beyond it.
    #[derive(Copy)]
    pub struct ScreenArea {
        pub x: f64,
        pub y: f64,
        pub width: f64,
        pub height: f64,
    }

    /// What the teaching view says about one cell.
    pub struct CellReport {
        pub area: ScreenArea,
        /// Whether the cell is drawn as alive.
        pub alive: bool,
        pub neighbours: u32,
        /// Whether that number of live neighbours has a say in what happens.
        pub is_decided_by_count: bool,
        /// The cells that count as neighbours: nine bits, from the top left down to the bottom right.
        pub counted: u16,
        /// What happens to the cell next, and why, as a sentence.
        pub reason: String,
    }

    /// The counts and the settings of the board, and the state of the controls.
    pub struct Status {
        pub generation: String,
        pub population: String,
        pub population_in_view: String,
        pub percent_alive: f64,
        pub percent_of: Region,
        pub name: Option<String>,
        pub comments: Vec<String>,
        pub rule: String,
        /// What the rule does with each count, or null for a rule that is a table or has a wider range.
        pub rule_counts: Option<RuleCounts>,
        /// Whether the rule has B0, so that some or all generations are drawn with the dead cells for the live ones.
        pub is_drawn_inverted: bool,
        /// The states to draw in, if the rule has more than two.
        pub states: Vec<StateChoice>,
        /// The state that is chosen to draw in.
        pub pen: u8,
        /// Whether the rule is History or Super, or null if it cannot be.
        pub shows_history: Option<bool>,
        pub width: u32,
        pub height: u32,
        pub edge: String,
        /// The engine that was asked for, which may be `auto`.
        pub engine_choice: &'static str,
        /// The engine at work.
        pub engine: &'static str,
        /// The ids of the engines that cannot run this board.
        pub unfit_engines: Vec<&'static str>,
        pub running: bool,
        /// The generations a second that were asked for, or null for no limit.
        pub speed: Option<f64>,
        /// Whether the speed is that of the pattern's script, and lasts only for this round.
        pub is_speed_scripted: bool,
        /// The generations a second that are measured while the board runs.
        pub rate: Option<f64>,
        /// The long work under way that Stop cancels.
        pub task: Option<TaskProgress>,
        /// The picture being drawn, which has a command of its own to cancel it.
        pub picture: Option<TaskProgress>,
        pub fate: Option<FateLine>,
        pub auto_stop: bool,
        pub density: f64,
        pub tool: Tool,
        pub theme: Theme,
        pub teaching: bool,
        pub keep_fitting: bool,
        pub can_undo: bool,
        pub can_redo: bool,
        /// A number that changes whenever Undo comes to mean something else.
        pub undo_moves: u32,
        /// Whether Back goes to an earlier generation, or offers to find one.
        pub can_go_back: bool,
        /// Whether there are live cells, and the screen shows none of them.
        pub is_out_of_view: bool,
        /// A number that changes with every edit and every halt: whenever there is something new to `save`.
        pub revision: u32,
        /// The round's id, which stays the same through edits, until another round takes its place.
        pub round: u32,
        /// Whether the round was changed by hand.
        pub is_drawing: bool,
        /// Whether the round is a random fill that nobody has changed.
        pub is_random: bool,
        pub challenge: Option<ChallengeCard>,
        /// The `answer` of each reply that is still true of the board.
        pub answers: Vec<u32>,
    }

    /// A state that can be drawn in.
    pub struct StateChoice {
        pub state: u8,
        pub name: String,
        pub colour: [u8; 3],
    }

    /// The area that the percentage alive is taken of.
    #[derive(Copy, PartialEq)]
    pub enum Region {
        Board,
        Window,
        View,
    }

    /// The label and the length of a progress bar.
    pub struct TaskProgress {
        pub label: String,
        /// The share of the task that is done, from 0 to 1.
        pub progress: f64,
    }

    /// The line that says that the board has died, frozen or begun to repeat.
    pub struct FateLine {
        pub kind: FateKind,
        pub text: String,
    }

    /// How a board has ended up.
    #[derive(Copy, PartialEq)]
    pub enum FateKind {
        Died,
        Frozen,
        Repeats,
    }

    /// What pressing and dragging on the board does.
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
