//! What can happen to the board.

/// Why one round takes the place of another. Undo, saving and refitting the view all follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Cells changed by hand. An edit also finishes the draft, if there is one.
    Edit,
    /// Part of an edit: some of a stroke, or a piece lifted off the board. Nothing is kept of it until it is finished.
    Draft,
    /// The board as it was before a draft that came to nothing.
    DraftCancelled,
    /// Another rule or grid under the same cells.
    Setup,
    /// An earlier generation.
    Rewind,
    /// An edit that the board had gone back past, and has now come to again.
    Replay,
    /// The last edit, or the start of the round.
    Reset,
    /// The same cells, at the generation in which they stopped changing.
    Settled,
    /// A new round on the same grid: cleared, or filled at random.
    Refill,
    /// A new round that the view is fitted to, such as a file or a stored drawing.
    Open,
    /// A round from a session or a link, which brings its own view.
    Resume,
    /// A round that undo or redo brings back.
    Undo,
}

impl Change {
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Edit | Self::Draft)
    }

    pub fn begins_round(self) -> bool {
        matches!(self, Self::Refill | Self::Open | Self::Resume)
    }

    pub fn is_undo_step(self) -> bool {
        matches!(self, Self::Edit | Self::Setup | Self::Reset) || self.begins_round()
    }
}

/// A change that has been made, for the rest of the player to catch up with.
pub struct Commit {
    pub change: Change,
    /// The [`super::Round::edition`] before the change.
    pub old_edition: u32,
    pub new_edition: u32,
    pub has_new_rule: bool,
    /// Whether the generations after the present one are no longer those that the board has been through.
    pub has_new_future: bool,
    /// Whether the grid or the window has changed.
    pub has_new_grid: bool,
    /// Whether the board covers other cells.
    pub has_new_area: bool,
    /// Whether the board has another name, and so is another pattern.
    pub has_new_name: bool,
    /// The notices that tell the user what else came of the change.
    pub notices: Vec<String>,
}
