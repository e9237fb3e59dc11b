//! The mouse, turned from characters into the player's dots.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::regions::Regions;
use super::state::AppState;
use crate::player::CHARACTER;
use crate::player::wire::{PointerPhase, Request, Tool};

/// The mouse's last place, and whether a stroke is under way.
#[derive(Default)]
pub struct Mouse {
    /// Where the mouse last was, in dots.
    last: (f64, f64),
    is_pressed: bool,
    /// Whether the user has been told that a character holds several cells.
    has_explained: bool,
}

impl Mouse {
    /// Ends a stroke that a panel has cut off.
    pub fn release(&mut self, state: &mut AppState) {
        if std::mem::take(&mut self.is_pressed) {
            state.ask(Request::Pointer { phase: PointerPhase::Leave, x: 0.0, y: 0.0 });
        }
    }

    pub fn handle(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent, state: &mut AppState) {
        use MouseEventKind::{Down, Drag, Moved, ScrollDown, ScrollLeft, ScrollRight, ScrollUp, Up};
        let board = Regions::of(state.size).board;
        // A terminal reports whole characters, so the button chooses the half.
        let is_lower =
            matches!(kind, Down(button) | Drag(button) | Up(button) if button == MouseButton::Right);
        let half = if is_lower { 0.75 } else { 0.25 };
        let x = (f64::from(column) - f64::from(board.x) + 0.25) * CHARACTER.0;
        let y = (f64::from(row) - f64::from(board.y) + half) * CHARACTER.1;
        let last = std::mem::replace(&mut self.last, (x, y));
        let pointer = |phase| Request::Pointer { phase, x, y };
        let request = match kind {
            Down(MouseButton::Middle) | Up(MouseButton::Middle) => return,
            Drag(MouseButton::Middle) => Request::Pan { dx: x - last.0, dy: y - last.1 },
            Drag(_) if self.is_pressed => pointer(PointerPhase::Move),
            Up(_) if std::mem::take(&mut self.is_pressed) => pointer(PointerPhase::Up),
            _ if !board.contains(Position::new(column, row)) => pointer(PointerPhase::Leave),
            Down(_) => {
                self.begin_stroke(state);
                pointer(PointerPhase::Down)
            }
            Moved | Drag(_) | Up(_) => pointer(PointerPhase::Move),
            ScrollUp => Request::Zoom { factor: 2.0, x, y },
            ScrollDown => Request::Zoom { factor: 0.5, x, y },
            ScrollLeft => Request::Pan { dx: CHARACTER.1, dy: 0.0 },
            ScrollRight => Request::Pan { dx: -CHARACTER.1, dy: 0.0 },
        };
        state.ask(request);
    }

    fn begin_stroke(&mut self, state: &mut AppState) {
        self.is_pressed = true;
        state.notices.clear();
        let Some(frame) = state.picture.as_ref().map(|picture| &picture.frame) else { return };
        let scale = frame.raster.scale;
        if frame.status.tool == Tool::Pan && frame.stamp.is_none() {
            return;
        }
        state.play_on();
        if scale < CHARACTER.1 && !std::mem::replace(&mut self.has_explained, true) {
            state.show_notice(if scale < CHARACTER.0 {
                "A character holds many cells here. Zoom in with ] to reach each one."
            } else {
                "A character holds two cells here: left-click the upper, right-click the lower."
            });
        }
    }
}
