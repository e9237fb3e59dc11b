//! What a front draws, and the state of the board that it shows beside that.

use serde::Serialize;

use super::catalogue::Sketch;
use crate::format::stored_challenge::Author;
use crate::picture::Theme;

wire! {
    Serialize:

    pub struct Frame {
        pub raster: Raster,
        /// The x and y of the cell at the raster's top left.
        pub corner: (String, String),
        pub status: Status,
        /// The board, or the window of an infinite plane. Endless sides reach past the screen.
        pub board: Option<Area>,
        pub selection: Option<Area>,
        /// The outline of the held piece. Its cells are in the raster.
        pub stamp: Option<Area>,
        pub held: Option<Holding>,
        /// What would come of placing it there.
        pub foresight: Option<ForecastLine>,
        /// The x and y of the held piece's middle, or else of the cursor or the pointer.
        pub position: Option<(String, String)>,
        /// The width and height of the held piece, or else of the selection.
        pub extent: Option<(String, String)>,
        /// The cell under the keyboard cursor.
        pub cursor: Option<Area>,
        /// The cell under the cursor, or else the one that a lesson is about, or else the one under the pointer.
        pub cell: Option<CellReport>,
        pub run: Run,
        /// Pairs of generation, counted from the first of the run, and population.
        pub graph: Vec<(f64, f64)>,
        /// The places of the pairs that end a long stretch in which no generation was seen.
        pub graph_gaps: Vec<usize>,
        /// Whether every generation was seen, so that the pairs hold the least and the most.
        pub is_graph_complete: bool,
        /// The objects on the screen, while they are outlined.
        pub outlines: Option<Vec<Outline>>,
    }

    /// The generations that the board has been through in this round, and can go to again.
    pub struct Run {
        pub first: String,
        pub last: String,
        /// The board's generation, counted from the first.
        pub elapsed: f64,
        /// The generations after the first in which cells were changed by hand.
        pub edits: Vec<String>,
        /// The generation from which it only repeats, if that is known and within the run.
        pub settles_at: Option<String>,
    }

    /// The challenge under way.
    pub struct ChallengeCard {
        /// Only a built-in one has an id, a hint and a solution.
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
        pub birth: Vec<Lives>,
        pub survival: Vec<Lives>,
    }

    #[derive(Copy, PartialEq)]
    pub enum Lives {
        Never,
        /// It depends on where the live neighbours are.
        Sometimes,
        Always,
    }

    pub struct ForecastLine {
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
        pub area: Area,
        /// Whether the cell is drawn as alive.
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
        /// Null for a rule that is a table or has a wider range.
        pub rule_counts: Option<RuleCounts>,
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
        pub task: Option<TaskProgress>,
        /// The picture being drawn, which has a command of its own to cancel it.
        pub picture: Option<TaskProgress>,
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
        /// The round is a random fill that nobody has changed.
        pub is_random: bool,
        pub challenge: Option<ChallengeCard>,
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

    pub struct TaskProgress {
        pub label: String,
        /// The share of the task that is done, from 0 to 1.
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
