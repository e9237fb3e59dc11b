//! What pressing, dragging and releasing do.

use num_traits::ToPrimitive;

use super::Player;
use super::camera::Cell;
use super::editing::rect_between;
use super::round::Round;
use super::wire::{PointerPhase, Tool};
use crate::pattern::{Pattern, Rect};
use crate::{Error, Result};

/// Further out than 2^this cells to a pixel, a stroke would be a scatter that nobody meant.
const COARSEST_DRAWING: u32 = 4;
const LONGEST_SEGMENT: i64 = 1 << 20;

pub enum Gesture {
    Stroke {
        last: Cell,
        draws: bool,
        before: Box<Round>,
    },
    Select {
        anchor: Cell,
        has_moved: bool,
    },
    /// Dragging the selection by the cell that was pressed.
    Drag {
        last: Cell,
    },
    /// A stamp follows the pointer and lands on release, so that a finger gets a preview too.
    Place,
    Pan {
        last: (f64, f64),
    },
}

impl Gesture {
    pub fn changes_cells(&self) -> bool {
        matches!(self, Self::Stroke { .. } | Self::Drag { .. })
    }
}

/// The cells from `from` to `to`, with no gaps.
fn segment(from: &Cell, to: &Cell) -> Pattern {
    let [dx, dy] = [&to.0 - &from.0, &to.1 - &from.1]
        .map(|d| d.to_i64().filter(|d| d.abs() <= LONGEST_SEGMENT).unwrap_or(0));
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    Pattern::from_cells((0..=steps).map(|step| (-along(dx, step), -along(dy, step)))).translated(&to.0, &to.1)
}

impl Player {
    pub(super) fn point(&mut self, phase: PointerPhase, x: f64, y: f64) -> Result<()> {
        self.editor.pointer = (phase != PointerPhase::Leave).then_some((x, y));
        let cell = self.view.camera.lens().cell_at(x, y);
        match phase {
            PointerPhase::Down => {
                self.end_gesture();
                self.editor.cursor = None;
                self.editor.gesture = self.begin_gesture(&cell, (x, y))?;
                self.continue_gesture(cell, (x, y), true);
            }
            PointerPhase::Move => self.continue_gesture(cell, (x, y), false),
            PointerPhase::Up => {
                self.continue_gesture(cell, (x, y), false);
                self.end_gesture();
            }
            PointerPhase::Cancel => self.take_gesture_back(),
            PointerPhase::Leave => self.end_gesture(),
        }
        Ok(())
    }

    fn begin_gesture(&mut self, cell: &Cell, position: (f64, f64)) -> Result<Option<Gesture>> {
        let spot = Rect::new(cell.0.clone(), cell.1.clone(), 1u8, 1u8);
        Ok(Some(match self.editor.tool {
            _ if self.editor.stamp.is_some() => Gesture::Place,
            Tool::Pan => Gesture::Pan { last: position },
            Tool::Select
                if self.editor.selection.as_ref().is_some_and(|selection| selection.encloses(&spot)) =>
            {
                self.lift_selection()?;
                Gesture::Drag { last: cell.clone() }
            }
            Tool::Select => {
                self.editor.selection = None;
                Gesture::Select { anchor: cell.clone(), has_moved: false }
            }
            _ if self.view.camera.lens().pixels.shrink > COARSEST_DRAWING => {
                return Err(Error::invalid("zoom in to draw"));
            }
            tool @ (Tool::Draw | Tool::Erase) => {
                let before = Box::new(self.simulation.round().clone());
                let draws = tool == Tool::Draw && !before.now.pattern.get(&cell.0, &cell.1);
                Gesture::Stroke { last: cell.clone(), draws, before }
            }
        }))
    }

    fn continue_gesture(&mut self, cell: Cell, (x, y): (f64, f64), is_first: bool) {
        match &mut self.editor.gesture {
            Some(Gesture::Stroke { last, draws, .. }) if is_first || *last != cell => {
                let (line, draws) = (segment(last, &cell), *draws);
                *last = cell;
                self.change_cells(|cells| if draws { cells.union(&line) } else { cells.difference(&line) });
            }
            Some(Gesture::Stroke { .. }) => {}
            Some(Gesture::Select { anchor, has_moved }) => {
                *has_moved |= *anchor != cell;
                self.editor.selection = has_moved.then(|| rect_between(anchor, &cell));
            }
            Some(Gesture::Drag { last }) => {
                if let Some(stamp) = &mut self.editor.stamp {
                    stamp.piece.shift(&(&cell.0 - &last.0), &(&cell.1 - &last.1));
                }
                *last = cell;
            }
            Some(Gesture::Pan { last }) => {
                self.view.by_hand().pan(x - last.0, y - last.1);
                *last = (x, y);
            }
            Some(Gesture::Place) | None => {
                if let Some(stamp) = &mut self.editor.stamp {
                    stamp.piece.centre_on(&cell);
                    self.editor.cursor = None;
                }
            }
        }
    }

    pub(super) fn end_gesture(&mut self) {
        match self.editor.gesture.take() {
            Some(Gesture::Stroke { before, .. })
                if !before.now.pattern.same_cells(&self.simulation.round().now.pattern) =>
            {
                self.record(*before)
            }
            Some(Gesture::Drag { .. } | Gesture::Place) => self.put_down(),
            _ => {}
        }
    }

    fn take_gesture_back(&mut self) {
        match self.editor.gesture.take() {
            Some(Gesture::Stroke { before, .. }) => self.show(*before),
            Some(Gesture::Drag { .. }) => {
                self.editor.selection = self.editor.stamp.take().and_then(|stamp| stamp.source)
            }
            _ => {}
        }
    }
}
