//! Changing cells: the selection, the clipboard, stamps and the keyboard cursor.

use num_bigint::BigInt;

use super::camera::{Camera, Cell};
use super::piece::Piece;
use super::randomizer::Randomizer;
use super::view::View;
use super::wire::{Message, Reply, Tool};
use super::workbench::{Change, Commit, Round, Workbench};
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::pattern::{Pattern, Rect, Transformation};
use crate::{Error, Result};

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Option<Rect>,
    pub stamp: Option<Stamp>,
    pub cursor: Option<Cell>,
    /// Where the pointer is on the screen.
    pub hover: Option<(f64, f64)>,
    /// What was last copied, and the text that it was handed out as.
    clipboard: Option<(Piece, Vec<u8>)>,
    /// The corner of the selection that the keyboard is not moving.
    anchor: Option<Cell>,
}

/// A piece that hovers over the board.
pub struct Stamp {
    pub piece: Piece,
    /// The selection that it is being moved from, which is cleared when it lands.
    pub source: Option<Rect>,
}

pub fn rect_between(a: &Cell, b: &Cell) -> Rect {
    let side = |a: &BigInt, b: &BigInt| (a - b).magnitude() + 1u8;
    Rect::new((&a.0).min(&b.0).clone(), (&a.1).min(&b.1).clone(), side(&a.0, &b.0), side(&a.1, &b.1))
}

impl Editor {
    pub fn on_commit(&mut self, &Commit { change, has_new_grid, .. }: &Commit) {
        if change.begins_round() || change == Change::Undo || has_new_grid {
            self.cancel();
        }
    }

    /// Lets go of the stamp, the selection and the cursor.
    pub fn cancel(&mut self) {
        (self.stamp, self.selection, self.anchor, self.cursor) = (None, None, None, None);
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        (self.tool, self.stamp) = (tool, None);
    }

    pub fn select_all(&mut self, round: &Round) {
        self.selection = round.now.pattern.bounds();
        self.choose_tool(Tool::Select);
    }

    fn selected(&self, round: &Round) -> Result<Piece> {
        let outline = self.selection.clone().ok_or_else(|| Error::invalid("select some cells first"))?;
        Ok(Piece { cells: round.now.pattern.cropped(&outline), outline })
    }

    /// The selection, or else all the live cells.
    fn selected_or_all(&self, round: &Round) -> Option<Piece> {
        self.selected(round).ok().or_else(|| Piece::around(round.now.pattern.clone()))
    }

    pub fn delete(&self, bench: &mut Workbench) -> Result<()> {
        let piece = self.selected(bench.round())?;
        let round = bench.round().with_cells(|cells| cells.difference(&piece.cells));
        bench.commit(round, Change::Edit)
    }

    pub fn fill_selection(&self, bench: &mut Workbench, randomizer: &mut Randomizer) -> Result<()> {
        let piece = self.selected(bench.round())?;
        let soup = randomizer.fill(&piece.outline)?.moment.pattern;
        let round = bench.round().with_cells(|cells| cells.difference(&piece.cells).union(&soup));
        bench.commit(round, Change::Edit)
    }

    /// Turns or flips the stamp, or else the selection, or else all the live cells.
    pub fn transform(&mut self, bench: &mut Workbench, transformation: Transformation) -> Result<()> {
        if let Some(stamp) = &mut self.stamp {
            stamp.piece.transform(transformation);
            return Ok(());
        }
        let Some(before) = self.selected_or_all(bench.round()) else { return Ok(()) };
        let mut after = before.clone();
        after.transform(transformation);
        self.selection = self.selection.is_some().then_some(after.outline);
        let round = bench.round().with_cells(|cells| cells.difference(&before.cells).union(&after.cells));
        bench.commit(round, Change::Edit)
    }

    /// Copies the selection, or the whole board with its grid and notes.
    pub fn copy(&mut self, round: &Round) -> Result<Message> {
        let piece = self.selected_or_all(round).ok_or_else(|| Error::invalid("there is nothing to copy"))?;
        let mut document = round.document();
        if self.selection.is_some() {
            let pattern = piece.cells.moved_to(&0.into(), &0.into());
            document = Document::untitled(Moment { pattern, rule: round.now.rule, ..Moment::default() });
        }
        let text = format::write_exactly(&document)?;
        self.clipboard = Some((piece, text.clone()));
        Ok(Message { reply: Reply::Copied, payload: text })
    }

    pub fn cut(&mut self, bench: &mut Workbench) -> Result<Message> {
        self.selected(bench.round())?;
        let copied = self.copy(bench.round())?;
        self.delete(bench).map(|()| copied)
    }

    /// Whether this is the text that was last copied. A system clipboard may change its line ends.
    pub fn has_copied(&self, text: &str) -> bool {
        let pasted = text.bytes().filter(|&byte| byte != b'\r');
        self.clipboard.as_ref().is_some_and(|(_, copied)| pasted.eq(copied.iter().copied()))
    }

    pub fn paste(&mut self, camera: &Camera) -> Result<()> {
        let (piece, _) =
            self.clipboard.as_ref().ok_or_else(|| Error::invalid("nothing has been copied yet"))?;
        self.pick_up(piece.clone(), camera);
        Ok(())
    }

    pub fn pick_up(&mut self, mut piece: Piece, camera: &Camera) {
        piece.centre_on(&self.aim(camera).unwrap_or_else(|| camera.middle_cell()));
        (self.stamp, self.selection) = (Some(Stamp { piece, source: None }), None);
    }

    pub fn lift_selection(&mut self, round: &Round) -> Result<()> {
        let piece = self.selected(round)?;
        self.stamp = Some(Stamp { source: self.selection.take(), piece });
        Ok(())
    }

    /// Puts the stamp down and leaves it selected, ready to be nudged or turned.
    pub fn put_down(&mut self, bench: &mut Workbench) -> Result<()> {
        let Some(Stamp { piece, source }) = self.stamp.take() else { return Ok(()) };
        self.selection = (self.tool == Tool::Select).then(|| piece.outline.clone());
        let round = bench.round();
        if source.as_ref() == Some(&piece.outline)
            && round.now.pattern.cropped(&piece.outline).same_cells(&piece.cells)
        {
            return Ok(());
        }
        let round = round.with_cells(|cells| {
            source
                .map_or_else(|| cells.clone(), |source| cells.difference(&cells.cropped(&source)))
                .union(&piece.cells)
        });
        bench.commit(round, Change::Edit)
    }

    /// The cell under the keyboard cursor, or else under the pointer.
    pub fn aim(&self, camera: &Camera) -> Option<Cell> {
        self.cursor.clone().or_else(|| self.hover.map(|(x, y)| camera.lens().cell_at(x, y)))
    }

    /// A cursor that is not on the board yet appears on the stamp, or else in the middle of the screen.
    fn show_cursor(&mut self, camera: &Camera) -> &mut Cell {
        let start = || self.stamp.as_ref().map_or_else(|| camera.middle_cell(), |stamp| stamp.piece.centre());
        self.cursor.get_or_insert_with(start)
    }

    pub fn toggle_cursor(&mut self, camera: &Camera) {
        if self.cursor.take().is_none() {
            self.show_cursor(camera);
        }
    }

    /// Whether the arrow keys move the cursor rather than the view.
    pub fn is_aiming(&self) -> bool {
        self.cursor.is_some() || self.stamp.is_some()
    }

    /// Moves the cursor by one raster pixel, and the stamp with it.
    pub fn move_cursor(&mut self, view: &mut View, dx: i8, dy: i8) {
        let shrink = view.camera().lens().pixels.shrink;
        let (dx, dy) = (BigInt::from(dx) << shrink, BigInt::from(dy) << shrink);
        let cursor = self.show_cursor(view.camera());
        *cursor = (&cursor.0 + &dx, &cursor.1 + &dy);
        view.reveal(cursor);
        if let Some(stamp) = &mut self.stamp {
            stamp.piece.shift(&dx, &dy);
        }
        self.anchor = None;
    }

    pub fn extend_selection(&mut self, view: &mut View, dx: i8, dy: i8) {
        let anchor = self.anchor.clone().filter(|_| self.selection.is_some());
        let anchor = anchor.unwrap_or_else(|| self.show_cursor(view.camera()).clone());
        self.move_cursor(view, dx, dy);
        self.selection = Some(rect_between(&anchor, self.show_cursor(view.camera())));
        self.anchor = Some(anchor);
    }

    /// Puts the stamp down, or else toggles the cell under the cursor.
    pub fn act_at_cursor(&mut self, bench: &mut Workbench, camera: &Camera) -> Result<()> {
        if self.stamp.is_some() {
            return self.put_down(bench);
        }
        let (x, y) = self.show_cursor(camera);
        let cell = Pattern::from_cells([(0, 0)]).translated(x, y);
        let toggled =
            |cells: &Pattern| if cells.get(x, y) { cells.difference(&cell) } else { cells.union(&cell) };
        let round = bench.round().with_cells(toggled);
        bench.commit(round, Change::Edit)
    }
}
