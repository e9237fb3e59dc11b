//! What pressing, dragging and releasing do.

use num_traits::ToPrimitive;

use super::camera::{Camera, CellPosition, cell_area};
use super::editor::{BoardSelection, Editor, rect_between};
use super::view::BoardView;
use super::wire::{PointerPhase, Tool};
use super::workbench::{Change, Workbench};
use crate::cells::Cells;
use crate::format::stored_view::parse_coordinate;
use crate::{Error, Result};

/// With more than 2^`COARSEST_DRAWING` cells across a pixel, a stroke would be a scatter that nobody meant.
const COARSEST_DRAWING: u32 = 4;
/// How far a finger may slip in a tap, in CSS pixels.
const CLICK_SLACK: f64 = 6.0;
const LONGEST_SEGMENT: i64 = 1 << 20;

/// The mouse or the finger on the board, with any gesture that it is making.
#[derive(Default)]
pub struct Pointer {
    gesture: Option<Gesture>,
}

/// What the pointer is doing between a press and its release.
enum Gesture {
    Stroke {
        /// The cell that was drawn last, or `None` until the first is drawn.
        last: Option<CellPosition>,
        /// The state that is drawn, of which 0 erases.
        state: u8,
    },
    Select {
        anchor: CellPosition,
        has_moved: bool,
    },
    /// The selection is dragged by the cell that was pressed.
    Drag {
        last: CellPosition,
    },
    /// The held piece follows the pointer and lands on release, so that a finger gets a preview too.
    Place,
    Pan {
        first: (f64, f64),
        last: (f64, f64),
    },
}

/// Returns the line of cells from `from` to `to`, with no gaps.
fn segment(from: &CellPosition, to: &CellPosition) -> Cells {
    let [dx, dy] = [&to.0 - &from.0, &to.1 - &from.1]
        .map(|d| d.to_i64().filter(|d| d.abs() <= LONGEST_SEGMENT).unwrap_or(0));
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    Cells::from_coordinates((0..=steps).map(|step| (-along(dx, step), -along(dy, step))))
        .translated(&to.0, &to.1)
}

/// Makes a whole stroke as one edit. Like the Draw tool, it erases if it starts on a cell in the pen's state.
pub fn repeat_stroke(cells: &[(String, String)], pen: u8, bench: &mut Workbench) -> Result<()> {
    let parse = |(x, y): &(String, String)| Ok((parse_coordinate(x)?, parse_coordinate(y)?));
    let (cells, now) = (cells.iter().map(parse).collect::<Result<Vec<CellPosition>>>()?, &bench.round().now);
    let Some(first) = cells.first() else { return Ok(()) };
    let state = if now.cells.state(&first.0, &first.1) == pen { 0 } else { pen.min(now.rule.last_state()) };
    let line =
        cells.windows(2).fold(segment(first, first), |line, ends| line.union(&segment(&ends[0], &ends[1])));
    now.cells.check_joinable(&line)?;
    let drawn = now.cells.with_state(&line, state);
    bench.edit(drawn)
}

fn is_click(from: (f64, f64), to: (f64, f64), view: &BoardView) -> bool {
    let camera = view.camera();
    let slack = if camera.is_stepwise { 0.0 } else { CLICK_SLACK * camera.viewport().density };
    (to.0 - from.0).hypot(to.1 - from.1) <= slack
}

impl Pointer {
    pub fn is_pressed(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether cells are being drawn or dragged. The game waits while they are.
    pub fn is_changing_cells(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke { .. } | Gesture::Drag { .. }))
    }

    pub fn handle(
        &mut self,
        phase: PointerPhase,
        position: (f64, f64),
        editor: &mut Editor,
        bench: &mut Workbench,
        view: &mut BoardView,
    ) -> Result<()> {
        editor.hover = (phase != PointerPhase::Leave).then_some(position);
        match phase {
            PointerPhase::Down => {
                self.end_gesture(editor, bench)?;
                editor.cursor = None;
                self.gesture = Some(begin_gesture(position, editor, bench, view.camera())?);
                self.move_to(position, editor, bench, view)
            }
            PointerPhase::Move => self.move_to(position, editor, bench, view),
            PointerPhase::Up => {
                self.move_to(position, editor, bench, view)?;
                self.end_gesture(editor, bench)
            }
            PointerPhase::Cancel => self.cancel_gesture(editor, bench),
            PointerPhase::Rest => {
                editor.pointer_rested();
                Ok(())
            }
            PointerPhase::Leave => {
                self.end_gesture(editor, bench)?;
                editor.pointer_left(bench.round(), view.camera());
                Ok(())
            }
        }
    }

    fn move_to(
        &mut self,
        (x, y): (f64, f64),
        editor: &mut Editor,
        bench: &mut Workbench,
        view: &mut BoardView,
    ) -> Result<()> {
        let cell = view.camera().projection().cell_at(x, y);
        match &mut self.gesture {
            Some(Gesture::Stroke { last, .. }) if last.as_ref() == Some(&cell) => {}
            Some(Gesture::Stroke { last, state }) => {
                let line = segment(last.as_ref().unwrap_or(&cell), &cell);
                *last = Some(cell);
                let round = bench.round().with_cells(|cells| cells.with_state(&line, *state));
                bench.commit(round, Change::Draft)?;
            }
            Some(Gesture::Select { anchor, has_moved }) => {
                *has_moved |= *anchor != cell;
                editor.selection = has_moved.then(|| BoardSelection::new(rect_between(anchor, &cell)));
            }
            Some(Gesture::Drag { last }) => {
                if let Some(held) = &mut editor.held {
                    held.piece.shift(&(&cell.0 - &last.0), &(&cell.1 - &last.1));
                }
                *last = cell;
            }
            // A click leaves the view as it is.
            Some(Gesture::Pan { first, last }) if first == last && is_click(*first, (x, y), view) => {}
            Some(Gesture::Pan { last, .. }) => {
                view.by_hand().pan(x - last.0, y - last.1);
                *last = (x, y);
            }
            gesture @ (Some(Gesture::Place) | None) => {
                if let Some(held) = &mut editor.held {
                    if held.follow(&cell, gesture.is_some()) {
                        editor.snap(&bench.round().now);
                    }
                    editor.cursor = None;
                }
            }
        }
        Ok(())
    }

    pub fn end_gesture(&mut self, editor: &mut Editor, bench: &mut Workbench) -> Result<()> {
        match self.gesture.take() {
            Some(Gesture::Stroke { .. }) => bench.finish_draft()?,
            Some(Gesture::Drag { .. } | Gesture::Place) => editor.place(bench)?,
            Some(Gesture::Pan { first, last }) if first == last => editor.lesson_cell = None,
            _ => {}
        }
        Ok(())
    }

    fn cancel_gesture(&mut self, editor: &mut Editor, bench: &mut Workbench) -> Result<()> {
        match self.gesture.take() {
            Some(Gesture::Stroke { .. }) => bench.cancel_draft()?,
            Some(Gesture::Drag { .. }) => editor.put_back(bench)?,
            _ => {}
        }
        Ok(())
    }
}

fn begin_gesture(
    position: (f64, f64),
    editor: &mut Editor,
    bench: &mut Workbench,
    camera: &Camera,
) -> Result<Gesture> {
    let projection = camera.projection();
    let cell = projection.cell_at(position.0, position.1);
    Ok(match editor.tool {
        _ if editor.held.is_some() => Gesture::Place,
        Tool::Pan => Gesture::Pan { first: position, last: position },
        Tool::Select if editor.selected_area().is_some_and(|area| area.encloses(&cell_area(&cell))) => {
            editor.lift(bench)?;
            Gesture::Drag { last: cell }
        }
        Tool::Select => {
            editor.selection = None;
            Gesture::Select { anchor: cell, has_moved: false }
        }
        _ if projection.pixels.shrink > COARSEST_DRAWING => return Err(Error::invalid("zoom in to draw")),
        Tool::Draw => Gesture::Stroke { last: None, state: editor.state_to_draw(&bench.round().now, &cell) },
        Tool::Erase => Gesture::Stroke { last: None, state: 0 },
    })
}
