//! Changing cells: the selection, the clipboard, stamps and the keyboard cursor.

use num_bigint::BigInt;

use super::Player;
use super::camera::Cell;
use super::pointer::Gesture;
use super::wire::Tool;
use crate::pattern::{Pattern, Rect, Transformation};
use crate::{Error, Result};

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Option<Rect>,
    pub stamp: Option<Stamp>,
    /// What was last copied, and the text that it was handed out as.
    pub clipboard: Option<(Piece, Vec<u8>)>,
    pub cursor: Option<Cell>,
    /// The corner of the selection that the keyboard is not moving.
    anchor: Option<Cell>,
    /// Where the pointer is on the screen.
    pub pointer: Option<(f64, f64)>,
    pub gesture: Option<Gesture>,
}

/// Some cells, and the rectangle that was drawn round them.
#[derive(Clone)]
pub struct Piece {
    pub cells: Pattern,
    pub outline: Rect,
}

/// A piece that hovers over the board.
pub struct Stamp {
    pub piece: Piece,
    /// The selection that it is being moved from, which is cleared when it lands.
    pub source: Option<Rect>,
}

impl Piece {
    pub fn shift(&mut self, dx: &BigInt, dy: &BigInt) {
        self.cells = self.cells.translated(dx, dy);
        self.outline.x += dx;
        self.outline.y += dy;
    }

    pub fn centre_on(&mut self, (x, y): &Cell) {
        let (centre_x, centre_y) = self.centre();
        self.shift(&(x - centre_x), &(y - centre_y));
    }

    fn centre(&self) -> Cell {
        let Rect { x, y, width, height } = &self.outline;
        (x + BigInt::from(width / 2u8), y + BigInt::from(height / 2u8))
    }

    /// Turns it about its centre cell, so that four turns bring it back.
    fn transform(&mut self, transformation: Transformation) {
        let (centre, Rect { x, y, width, height }) = (self.centre(), self.outline.clone());
        self.cells = self.cells.translated(&-x, &-y).transformed(transformation);
        let (width, height) = if transformation.swaps_axes { (height, width) } else { (width, height) };
        let start =
            |length: &_, mirrored| if mirrored { -BigInt::from(Clone::clone(length)) } else { BigInt::ZERO };
        self.outline = Rect {
            x: start(&width, transformation.mirrors_x),
            y: start(&height, transformation.mirrors_y),
            width,
            height,
        };
        self.centre_on(&centre);
    }
}

pub fn rect_between(a: &Cell, b: &Cell) -> Rect {
    let side = |a: &BigInt, b: &BigInt| (a - b).magnitude() + 1u8;
    Rect::new((&a.0).min(&b.0).clone(), (&a.1).min(&b.1).clone(), side(&a.0, &b.0), side(&a.1, &b.1))
}

impl Editor {
    /// Lets go of the stamp, the selection and the cursor.
    pub fn cancel(&mut self) {
        (self.stamp, self.selection, self.anchor, self.cursor) = (None, None, None, None);
    }

    /// Whether the arrow keys move the cursor rather than the view.
    pub fn is_aiming(&self) -> bool {
        self.cursor.is_some() || self.stamp.is_some()
    }

    /// The game waits while cells are being drawn or dragged.
    pub fn is_mid_gesture(&self) -> bool {
        self.gesture.as_ref().is_some_and(Gesture::changes_cells)
    }
}

impl Player {
    /// Changes the cells, leaving undo to the caller. Returns whether any fell outside the board.
    pub(super) fn change_cells(&mut self, change: impl FnOnce(&Pattern) -> Pattern) -> bool {
        let mut round = self.simulation.round().clone();
        round.now.pattern = change(&round.now.pattern);
        round.last_edit = Some(self.revision);
        let overruns = round.crop_to_grid();
        round.timeline.record_edit(&round.now);
        self.show(round);
        // Refitting on a resize would pull the board from under the user's hand.
        self.view.hold_still();
        overruns
    }

    fn edit(&mut self, change: impl FnOnce(&Pattern) -> Pattern) {
        let before = self.simulation.round().clone();
        if self.change_cells(change) {
            self.tell("Some cells fell outside the board. Undo takes the change back.");
        }
        self.record(before);
    }

    pub(super) fn choose_tool(&mut self, tool: Tool) {
        (self.editor.tool, self.editor.stamp) = (tool, None);
    }

    pub(super) fn select_all(&mut self) {
        self.editor.selection = self.simulation.round().now.pattern.bounds();
        self.choose_tool(Tool::Select);
    }

    pub(super) fn selected(&mut self) -> Result<Piece> {
        let outline =
            self.editor.selection.clone().ok_or_else(|| Error::invalid("select some cells first"))?;
        Ok(Piece { cells: self.simulation.round().now.pattern.cropped(&outline), outline })
    }

    /// The selection, or else all the live cells.
    pub(super) fn selected_or_all(&mut self) -> Option<Piece> {
        self.selected().ok().or_else(|| {
            let cells = self.simulation.round().now.pattern.clone();
            Some(Piece { outline: cells.bounds()?, cells })
        })
    }

    pub(super) fn delete(&mut self) -> Result<()> {
        let piece = self.selected()?;
        self.edit(|cells| cells.difference(&piece.cells));
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Result<()> {
        self.selected()?;
        self.copy()?;
        self.delete()
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let piece = self.selected()?;
        let soup = self.randomizer.fill(&piece.outline)?;
        self.edit(|cells| cells.difference(&piece.cells).union(&soup));
        Ok(())
    }

    pub(super) fn transform(&mut self, transformation: Transformation) {
        if let Some(stamp) = &mut self.editor.stamp {
            return stamp.piece.transform(transformation);
        }
        let Some(before) = self.selected_or_all() else { return };
        let mut after = before.clone();
        after.transform(transformation);
        self.edit(|cells| cells.difference(&before.cells).union(&after.cells));
        self.editor.selection = self.editor.selection.is_some().then_some(after.outline);
    }

    pub(super) fn paste(&mut self) -> Result<()> {
        let (piece, _) =
            self.editor.clipboard.clone().ok_or_else(|| Error::invalid("nothing has been copied yet"))?;
        self.pick_up(piece);
        Ok(())
    }

    pub(super) fn pick_up(&mut self, mut piece: Piece) {
        piece.centre_on(&self.aim().unwrap_or_else(|| self.view.camera.middle_cell()));
        (self.editor.stamp, self.editor.selection) = (Some(Stamp { piece, source: None }), None);
    }

    pub(super) fn lift_selection(&mut self) -> Result<()> {
        let piece = self.selected()?;
        self.editor.stamp = Some(Stamp { source: self.editor.selection.take(), piece });
        Ok(())
    }

    /// Puts the stamp down and leaves it selected, ready to be nudged or turned.
    pub(super) fn put_down(&mut self) {
        let Some(Stamp { piece, source }) = self.editor.stamp.take() else { return };
        if source.as_ref() != Some(&piece.outline)
            || !self.simulation.round().now.pattern.cropped(&piece.outline).same_cells(&piece.cells)
        {
            self.edit(|cells| {
                source
                    .map_or_else(|| cells.clone(), |source| cells.difference(&cells.cropped(&source)))
                    .union(&piece.cells)
            });
        }
        self.editor.selection = (self.editor.tool == Tool::Select).then_some(piece.outline);
    }

    /// The cell under the keyboard cursor, or else under the pointer.
    pub(super) fn aim(&self) -> Option<Cell> {
        self.editor
            .cursor
            .clone()
            .or_else(|| self.editor.pointer.map(|(x, y)| self.view.camera.lens().cell_at(x, y)))
    }

    fn cursor(&mut self) -> &mut Cell {
        let start = self
            .editor
            .stamp
            .as_ref()
            .map_or_else(|| self.view.camera.middle_cell(), |stamp| stamp.piece.centre());
        self.editor.cursor.get_or_insert(start)
    }

    pub(super) fn toggle_cursor(&mut self) {
        if self.editor.cursor.take().is_none() {
            self.cursor();
        }
    }

    /// Moves the cursor by one raster pixel, and the stamp with it.
    pub(super) fn move_cursor(&mut self, dx: i8, dy: i8) {
        let shrink = self.view.camera.lens().pixels.shrink;
        let (dx, dy) = (BigInt::from(dx) << shrink, BigInt::from(dy) << shrink);
        let (x, y) = self.cursor();
        (*x, *y) = (&*x + &dx, &*y + &dy);
        if let Some(stamp) = &mut self.editor.stamp {
            stamp.piece.shift(&dx, &dy);
        }
        self.editor.anchor = None;
        self.keep_cursor_in_view();
    }

    pub(super) fn keep_cursor_in_view(&mut self) {
        let Some((x, y)) = &self.editor.cursor else { return };
        let with_margin = Rect::new(x - 1, y - 1, 3u8, 3u8);
        if !self.view.camera.lens().visible().encloses(&with_margin) {
            self.view.by_hand().centre_on(&with_margin);
        }
    }

    pub(super) fn extend_selection(&mut self, dx: i8, dy: i8) {
        let anchor = self
            .editor
            .anchor
            .clone()
            .filter(|_| self.editor.selection.is_some())
            .unwrap_or_else(|| self.cursor().clone());
        self.move_cursor(dx, dy);
        self.editor.selection = Some(rect_between(&anchor, self.cursor()));
        self.editor.anchor = Some(anchor);
    }

    pub(super) fn act_at_cursor(&mut self) {
        if self.editor.stamp.is_some() {
            return self.put_down();
        }
        let (x, y) = self.cursor().clone();
        let cell = Pattern::from_cells([(0, 0)]).translated(&x, &y);
        self.edit(|cells| if cells.get(&x, &y) { cells.difference(&cell) } else { cells.union(&cell) });
    }
}
