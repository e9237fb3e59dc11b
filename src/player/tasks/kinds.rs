//! The kinds of task, each with its rules for when it is cancelled, when it waits and where its progress shows.
//!
//! New work that suits one of these kinds needs nothing here. Other work needs one more entry.

use crate::player::workbench::Change;
use TaskEvent::*;

/// Something that has happened in the player, and may cancel tasks.
#[derive(Clone, Copy, PartialEq)]
pub enum TaskEvent {
    /// The workbench has committed this change, such as an edit or a new round.
    Committed(Change),
    /// The board has run on to a later generation.
    Advanced,
    /// The user has asked the board to run, or to go to another generation.
    Played,
    /// The user has stopped the board.
    Stopped,
    /// The user has pressed Cancel or Stop. If that cancels a task, the command does nothing else.
    Cancelled,
    /// The held piece has been changed, moved or let go, or a paused board has stepped beneath it.
    PieceChanged,
    /// A newer task of the same kind has started.
    Superseded,
}

/// A field of the status that shows a task's progress.
#[derive(Clone, Copy, PartialEq)]
pub enum ProgressBar {
    Task,
    Picture,
}

/// The rules that all tasks of one kind follow. Each kind is a `static`, and is told from the others by its address.
pub struct TaskKind {
    pub is_cancelled_by: fn(TaskEvent) -> bool,
    /// Whether the board is paused for the task, and gives up its engine's memory and its share of the time.
    pub pauses_board: bool,
    /// Whether the task waits while the pointer draws or drags cells.
    pub waits_for_pointer: bool,
    /// Another kind, whose tasks must all end before this one gets any time.
    pub waits_for: Option<&'static TaskKind>,
    pub bar: Option<ProgressBar>,
}

impl PartialEq for TaskKind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The rules of a task that runs unseen beside all else, and is cancelled only by name.
const UNSEEN: TaskKind = TaskKind {
    is_cancelled_by: |_| false,
    pauses_board: false,
    waits_for_pointer: false,
    waits_for: None,
    bar: None,
};

/// Work that reads the board while the user waits for its answer: Identify, the engine race, a challenge's check,
/// the solver or a build.
pub static ANALYSIS: TaskKind = TaskKind {
    is_cancelled_by: |event| matches!(event, Committed(_) | Played | Stopped | Superseded),
    pauses_board: true,
    waits_for_pointer: true,
    bar: Some(ProgressBar::Task),
    ..UNSEEN
};

/// The drawing of a picture. It has its own copy of the board, so the game goes on meanwhile.
pub static PICTURE: TaskKind =
    TaskKind { waits_for_pointer: true, bar: Some(ProgressBar::Picture), ..UNSEEN };

/// The search for a spot for the held piece. A spot is right for only one generation.
pub static SPOT_SEARCH: TaskKind = TaskKind {
    is_cancelled_by: |event| matches!(event, Committed(_) | Advanced | Cancelled | PieceChanged | Superseded),
    ..UNSEEN
};

/// The forecast for the held piece. It goes on while the board runs, or a fast run would never let one finish.
pub static FORECAST: TaskKind = TaskKind {
    is_cancelled_by: |event| matches!(event, Committed(_) | PieceChanged),
    waits_for: Some(&SPOT_SEARCH),
    ..UNSEEN
};

/// The mapping of the board's circuit, for the held piece to snap to.
pub static MAPPING: TaskKind = TaskKind { is_cancelled_by: |event| matches!(event, Committed(_)), ..UNSEEN };

/// A soup search, which has nothing to do with the board.
pub static SOUP_SEARCH: TaskKind = TaskKind { is_cancelled_by: |event| event == Superseded, ..UNSEEN };
