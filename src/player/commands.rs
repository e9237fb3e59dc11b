//! The one table of commands. Keys, buttons and help in every front come from it.

use serde::{Deserialize, Serialize};

/// A command, with its label, its group in the help and its keys.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandInfo {
    pub command: Command,
    pub label: &'static str,
    pub group: &'static str,
    /// The keys as `KeyboardEvent.key` spells them, after any `Ctrl+` or `Shift+`; the space bar is `Space`.
    pub keys: &'static [&'static str],
}

macro_rules! commands {
    ($($group:literal { $($command:ident $label:literal $keys:tt)* })*) => {
        /// Something that a key or a button asks of the player, and that takes no arguments.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        pub enum Command {
            $($($command,)*)*
        }

        pub const COMMANDS: &[CommandInfo] = &[
            $($(CommandInfo { command: Command::$command, label: $label, group: $group, keys: &$keys },)*)*
        ];
    };
}

commands! {
    "Play" {
        Start "Start" []
        Stop "Stop" []
        StartOrStop "Start, stop or place" ["Enter"]
        Step "Step" ["Space"]
        Back "Back" ["b"]
        BackOrDelete "Back, or delete" ["Backspace"]
        FindParent "Find a parent" ["B"]
        ShowRecipe "How to make it" []
        Reset "Reset" ["r"]
        Faster "Faster" ["+", "="]
        Slower "Slower" ["-"]
        Randomize "Randomize" ["n"]
        Clear "Clear" ["N"]
        Identify "Identify" ["i"]
        Outline "Outline the objects" ["I"]
        CancelPicture "Cancel the picture" []
    }
    // A front shows the panels itself, and the player ignores these commands.
    "Panels" {
        ShowPatterns "Patterns" ["p"]
        ShowDiscover "Discover" ["D"]
        ShowGoTo "Go to generation" ["g"]
        ShowGoToCell "Go to a cell" ["G"]
        ShowSettings "Settings" [","]
        ShowHelp "Help" ["?"]
    }
    "View" {
        ZoomIn "Zoom in" ["]"]
        ZoomOut "Zoom out" ["["]
        Left "Move left" ["ArrowLeft"]
        Right "Move right" ["ArrowRight"]
        Up "Move up" ["ArrowUp"]
        Down "Move down" ["ArrowDown"]
        Fit "Fit" ["f"]
        KeepFitting "Keep fitting" ["F"]
        Teach "Teaching view" ["l"]
        NextTheme "Next theme" ["T"]
        History "Show where it has been" ["H"]
    }
    "Draw" {
        DrawTool "Draw" ["d"]
        EraseTool "Erase" ["e"]
        SelectTool "Select" ["s"]
        PanTool "Pan" ["h"]
        Cursor "Keyboard cursor" ["c"]
        Toggle "Toggle cell, or place" ["t"]
        NextState "Next state to draw" ["k"]
        PreviousState "Previous state" ["K"]
        Undo "Undo" ["Ctrl+z", "u"]
        Redo "Redo" ["Ctrl+y", "U"]
    }
    "Selection" {
        SelectAll "Select all" ["Ctrl+a"]
        SelectLeft "Select leftwards" ["Shift+ArrowLeft"]
        SelectRight "Select rightwards" ["Shift+ArrowRight"]
        SelectUp "Select upwards" ["Shift+ArrowUp"]
        SelectDown "Select downwards" ["Shift+ArrowDown"]
        Cut "Cut" ["X"]
        Copy "Copy" ["C"]
        Paste "Paste" ["V"]
        Move "Move" ["m"]
        Delete "Delete" ["Delete"]
        Fill "Fill at random" ["R"]
        CompleteStillLife "Complete to a still life" []
        FindCatalyst "Find a catalyst" []
        RotateLeft "Rotate left" ["<"]
        RotateRight "Rotate right" [">"]
        FlipX "Flip left to right" ["x"]
        FlipY "Flip top to bottom" ["y"]
        NextPhase "Next phase" ["."]
        PreviousPhase "Previous phase" [";"]
        FindSpot "Find a spot for it" ["j"]
        Place "Place" []
        OpenInstead "Open a paste instead" ["O"]
        StampAnyway "Stamp it anyway" []
        Cancel "Let go, or deselect" ["Escape"]
    }
}

impl Command {
    pub fn only_changes_view_or_speed(self) -> bool {
        use Command::*;
        matches!(self, Faster | Slower | ZoomIn | ZoomOut | Left | Right | Up | Down)
            || matches!(self, Fit | KeepFitting | Teach | NextTheme)
    }
}
