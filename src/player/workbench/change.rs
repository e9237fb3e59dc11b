//! What can happen to the board.

/// Why one round takes the place of another. Undo, saving and refitting the view all follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Cells changed by hand.
    Edit,
    /// Cells changed by a stroke of the pointer. Its parts become one step of undo when it ends.
    Stroke,
    /// The board as it was before a stroke that was not meant.
    StrokeCancelled,
    /// Another rule or grid under the same cells.
    Setup,
    /// An earlier generation. It is a step of undo only if an edit is left behind.
    Rewind,
    /// The start of the round.
    Reset,
    /// The same cells, at the generation in which they stopped changing.
    Settled,
    /// A new round on the same grid: cleared, or filled at random.
    Refill,
    /// A new round from a file or the gallery.
    Open,
    /// A round from a session or a link, which brings its own view.
    Resume,
    /// A round that undo or redo brings back.
    Undo,
}

impl Change {
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Edit | Self::Stroke)
    }

    pub fn begins_round(self) -> bool {
        matches!(self, Self::Refill | Self::Open | Self::Resume)
    }
}

/// A change that has been made, for the rest of the player to catch up with.
pub struct Commit {
    pub change: Change,
    /// The grid or the window is another.
    pub has_new_grid: bool,
    /// The board covers other cells.
    pub has_new_area: bool,
    /// What else came of it, for the user.
    pub notices: Vec<String>,
}

/// A change of cells by hand.
#[cfg(feature = "cli")]
pub struct Edit {
    /// Tells it from every other. Undo and redo bring it back too.
    pub number: u32,
    /// The board as the user left it, before it ran on.
    pub document: crate::format::Document,
    /// False once another round has taken its place.
    pub is_on_board: bool,
}
