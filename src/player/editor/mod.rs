//! Changing cells: the selection, the clipboard, the held piece and the keyboard cursor.

mod held;
mod piece;
mod selection;
mod snapper;

use num_bigint::{BigInt, BigUint};

use super::camera::{Camera, CellPosition, cell_area};
use super::randomizer::Randomizer;
use super::view::BoardView;
use super::wire::{Message, Reply, Tool};
use super::workbench::{Change, Commit, Round, Workbench};
use crate::cells::{Cells, Rect, Transform};
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::rule::Rule;
use crate::{Error, Result};
pub use held::{HeldFrom, HeldPiece};
pub use piece::BoardPiece;
pub use selection::BoardSelection;
use selection::{SelectionMove, SelectionMoves};
use snapper::Snapper;

/// The cells by which a pointer may stray on its way to a piece that has jumped.
const PIN_MARGIN: u8 = 4;

/// The tool, the selection, the held piece, the clipboard and the keyboard cursor.
#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    pub selection: Option<BoardSelection>,
    pub held: Option<HeldPiece>,
    pub cursor: Option<CellPosition>,
    /// The pointer's place on the screen.
    pub hover: Option<(f64, f64)>,
    /// The cell that a lesson is about. It is explained wherever the pointer is, until another cell is clicked.
    pub lesson_cell: Option<CellPosition>,
    pub clipboard: Option<CopiedPiece>,
    pub snapper: Snapper,
    /// The state to draw in, which counts only while the board has the rule that it was chosen for.
    pen: u8,
    pen_rule: Option<Rule>,
    /// The tool that the teaching view put away.
    tool_before_teaching: Option<Tool>,
    /// The corner of the selection that the keyboard is not moving.
    anchor: Option<CellPosition>,
    moves: SelectionMoves,
}

/// The contents of the player's own clipboard.
pub struct CopiedPiece {
    pub piece: BoardPiece,
    pub rule: Rule,
    /// The text that the front was given for the system's clipboard.
    pub text: Vec<u8>,
}

pub fn rect_between(a: &CellPosition, b: &CellPosition) -> Rect {
    let side = |a: &BigInt, b: &BigInt| (a - b).magnitude() + 1u8;
    Rect::new((&a.0).min(&b.0).clone(), (&a.1).min(&b.1).clone(), side(&a.0, &b.0), side(&a.1, &b.1))
}

impl Editor {
    pub fn on_commit(&mut self, commit: &Commit, bench: &mut Workbench) -> Result<()> {
        // In a generation before the piece was lifted it is still on the board, and placing it there would double it.
        if self.held.as_ref().and_then(HeldPiece::lifted_at) > Some(bench.generation()) {
            self.put_back(bench)?;
        }
        self.snapper.map = None;
        self.held.iter_mut().for_each(|held| held.jumps.clear());
        if commit.change.begins_round() || commit.change == Change::Undo || commit.change.is_by_hand() {
            self.lesson_cell = None;
        }
        if commit.has_new_rule {
            // The held piece and the selection may hold states that the rule lacks.
            self.held.take_if(|held| held.piece.cells.plane_count() > 0);
            self.selection = self.selection.take().map(|selection| BoardSelection::new(selection.outline));
        }
        if commit.change.begins_round() || commit.has_new_grid {
            self.let_go();
        } else if commit.change == Change::Undo && self.selection.is_some() {
            self.selection =
                self.moves.across(commit.old_edition, commit.new_edition).or(self.selection.take());
        }
        Ok(())
    }

    /// Lets go of the held piece, or else of the selection and the cursor.
    pub fn cancel(&mut self, bench: &mut Workbench) -> Result<()> {
        if self.held.is_none() {
            self.let_go();
        }
        self.put_back(bench)?;
        self.held = None;
        Ok(())
    }

    fn let_go(&mut self) {
        (self.held, self.selection, self.anchor, self.cursor) = (None, None, None, None);
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        (self.tool, self.held, self.tool_before_teaching) = (tool, None, None);
    }

    pub fn pen(&self, rule: &Rule) -> u8 {
        if self.pen_rule.as_ref() == Some(rule) { self.pen } else { 1 }
    }

    pub fn choose_pen(&mut self, rule: &Rule, state: u8) -> Result<()> {
        match rule.last_state() {
            1 => return Err(Error::invalid("this rule has only live and dead cells")),
            last if !(1..=last).contains(&state) => {
                return Err(Error::invalid(format!("the states to draw in run from 1 to {last}")));
            }
            _ => (self.pen, self.pen_rule) = (state, Some(rule.clone())),
        }
        self.choose_tool(Tool::Draw);
        Ok(())
    }

    /// Chooses the state this many further on, round from the last to the first.
    pub fn cycle_pen(&mut self, rule: &Rule, by: i16) -> Result<()> {
        let state = (i16::from(self.pen(rule)) - 1 + by).rem_euclid(rule.last_state().into()) + 1;
        self.choose_pen(rule, state as u8)
    }

    /// Returns the state that drawing gives a cell: that of the pen, or 0 if the cell has that already.
    pub fn state_to_draw(&self, now: &Moment, (x, y): &CellPosition) -> u8 {
        Some(self.pen(&now.rule)).filter(|&pen| pen != now.cells.state(x, y)).unwrap_or(0)
    }

    /// Puts a drawing tool away for the teaching view, where a click asks about a cell and must not change it, or
    /// brings the tool back.
    pub fn suit_tool_to_teaching(&mut self, teaches: bool) {
        if !teaches {
            self.tool = self.tool_before_teaching.take().unwrap_or(self.tool);
        } else if matches!(self.tool, Tool::Draw | Tool::Erase) {
            self.tool_before_teaching = Some(std::mem::replace(&mut self.tool, Tool::Pan));
        }
    }

    pub fn select_all(&mut self, round: &Round) {
        self.selection = round.now.cells.bounds().map(BoardSelection::new);
        self.choose_tool(Tool::Select);
    }

    pub fn selected_area(&self) -> Option<&Rect> {
        self.selection.as_ref().map(|selection| &selection.outline)
    }

    /// Returns the selection, or fails with the advice to make one.
    pub fn selected(&self) -> Result<BoardSelection> {
        self.selection.clone().ok_or_else(|| Error::invalid("select some cells first"))
    }

    /// Throws away the held piece, or else the selected cells.
    pub fn delete(&mut self, bench: &mut Workbench) -> Result<()> {
        if self.held.take().is_some() {
            return bench.finish_draft();
        }
        let (_, rest) = self.selected()?.split(&bench.round().now.cells);
        bench.edit(rest)
    }

    /// Fills the selection at random. Like a piece, the fill wraps round a torus.
    pub fn fill_selection(&mut self, bench: &mut Workbench, randomizer: &mut Randomizer) -> Result<()> {
        let selection = self.selected()?;
        let Moment { cells: board, rule, topology, .. } = bench.round().now.clone();
        // A side that reaches all the way round covers the board once.
        let (mut outline, whole) = (selection.outline.clone(), topology.area(selection.outline.clone()));
        if outline.width > whole.width {
            (outline.x, outline.width) = (whole.x, whole.width);
        }
        if outline.height > whole.height {
            (outline.y, outline.height) = (whole.y, whole.height);
        }
        let mut fill = BoardPiece { cells: randomizer.fill(&outline, &rule)?.moment.cells, outline };
        fill.wrap_onto(topology);
        let covered =
            topology.wrapped(&Cells::random_within(&fill.outline, 100.0, 0, bench.reading().memory)?);
        self.land(selection, fill, board.difference(&covered), bench)
    }

    /// Turns or flips the held piece, or else the selection, or else all the live cells. It returns a notice in the
    /// last case.
    pub fn transform(&mut self, bench: &mut Workbench, transform: Transform) -> Result<Option<Message>> {
        let Moment { cells: board, topology, .. } = bench.round().now.clone();
        if let Some(HeldPiece { piece, is_turned, .. }) = &mut self.held {
            (*piece, *is_turned) = (piece.turned(transform, topology)?, true);
        } else if let Some(selection) = self.selection.clone() {
            let (piece, beneath) = selection.split(&board);
            self.land(selection, piece.turned(transform, topology)?, beneath, bench)?;
        } else if let Some(all) = BoardPiece::around(board) {
            let mut turned = all.turned(transform, topology)?;
            turned.move_within(&topology.area(turned.outline.clone()));
            bench.edit(turned.cells)?;
            let verb = if transform.swaps_axes() { "Turned" } else { "Flipped" };
            return Ok(Some(Message::notice(format!("{verb} the whole board, as nothing is selected."))));
        }
        Ok(None)
    }

    /// Puts what was selected down on the cells `beneath`, and leaves it selected there.
    fn land(
        &mut self,
        from: BoardSelection,
        mut piece: BoardPiece,
        beneath: Cells,
        bench: &mut Workbench,
    ) -> Result<()> {
        let (old_edition, grid) = (bench.round().edition, bench.round().now.topology);
        piece.wrap_onto(grid);
        bench.edit(beneath.union(&grid.wrapped(&piece.cells)))?;
        let round = bench.round();
        let landed = BoardSelection::landed(piece, beneath, round.now.cells.clone());
        self.moves.note(SelectionMove { old_edition, from, new_edition: round.edition, to: landed.clone() });
        (self.selection, self.anchor) = (Some(landed), None);
        Ok(())
    }

    /// Copies the selection, or the whole board with its grid and notes.
    pub fn copy(&mut self, round: &Round) -> Result<Message> {
        let (mut document, mut piece) = (round.document(), BoardPiece::around(round.now.cells.clone()));
        if let Some(selection) = &self.selection {
            let (selected, _) = selection.split(&round.now.cells);
            let cells = selected.cells.moved_to(&0.into(), &0.into());
            document =
                Document::untitled(Moment { cells, rule: round.now.rule.clone(), ..Moment::default() });
            piece = Some(selected).filter(|selected| !selected.cells.is_empty());
        }
        let piece = piece.ok_or_else(|| Error::invalid("there is nothing to copy"))?;
        let text = format::write_exactly(&document)?;
        self.clipboard = Some(CopiedPiece { piece, rule: round.now.rule.clone(), text: text.clone() });
        Ok(Message::new(Reply::Copied { is_cut: false }, text))
    }

    pub fn cut(&mut self, bench: &mut Workbench) -> Result<Message> {
        self.selected()?;
        let copied = self.copy(bench.round())?;
        self.delete(bench).map(|()| Message::new(Reply::Copied { is_cut: true }, copied.payload))
    }

    /// Holds a piece under the cursor or the pointer, or else in the middle, and brings all of it into view.
    pub fn pick_up(&mut self, mut piece: BoardPiece, source: HeldFrom, round: &Round, view: &mut BoardView) {
        let pointed = self.aimed_cell(view.camera());
        piece.centre_on(&pointed.clone().unwrap_or_else(|| view.camera().middle_cell()));
        view.make_room_for(&piece.outline);
        (self.held, self.selection) = (Some(HeldPiece::new(piece, source, pointed)), None);
        self.show_held(round, view.camera());
    }

    /// Takes the held piece back to where it was last aimed. The pointer's way to a button leads over the edge of the
    /// screen, and is not where the piece should go.
    pub fn pointer_left(&mut self, round: &Round, camera: &Camera) {
        let Some(held) = &mut self.held else { return };
        let shown = |centre: &Option<CellPosition>| centre.clone().filter(|it| camera.shows(&cell_area(it)));
        match shown(&held.nudged_to).or_else(|| shown(&held.rested_at)) {
            _ if held.pinned_within.is_some() => held.pointed = None,
            Some(centre) => held.piece.centre_on(&centre),
            None => self.show_held(round, camera),
        }
    }

    /// Lets the held piece snap to a port or a lane, if it is where the pointer has put it.
    pub fn snap(&mut self, board: &Moment) {
        if let Some(held) = self.held.as_mut().filter(|held| held.pointed == Some(held.piece.centre())) {
            self.snapper.pull(held, board);
        }
    }

    pub fn pointer_rested(&mut self) {
        if let Some(held) = &mut self.held {
            held.rested_at = Some(held.piece.centre());
        }
    }

    /// Holds the piece in another place and form, where it stays while the pointer comes to it.
    pub fn jump_to(&mut self, piece: BoardPiece, view: &mut BoardView) {
        let Some(held) = &mut self.held else { return };
        view.widen_to(&piece.outline);
        self.cursor = self.cursor.as_ref().map(|_| piece.centre());
        held.pointed = self.hover.map(|(x, y)| view.camera().projection().cell_at(x, y));
        let area = held.pointed.iter().fold(piece.outline.clone(), |area, cell| area.hull(&cell_area(cell)));
        held.pinned_within =
            Some(area.grown(&(BigUint::from(PIN_MARGIN) << view.camera().projection().pixels.shrink)));
        (held.nudged_to, held.piece) = (Some(piece.centre()), piece);
    }

    /// Brings the held piece within the screen and the board.
    fn show_held(&mut self, round: &Round, camera: &Camera) {
        if let Some(HeldPiece { piece, .. }) = &mut self.held {
            piece.move_within(&camera.projection().whole_cells());
            piece.move_within(&round.now.topology.area(piece.outline.clone()));
        }
    }

    /// Takes the selected cells off the board, and holds them.
    pub fn lift(&mut self, bench: &mut Workbench) -> Result<()> {
        let (selection, round) = (self.selected()?, bench.round());
        let (piece, rest) = selection.split(&round.now.cells);
        let source =
            HeldFrom::Board { selection: selection.into(), generation: round.now.generation.clone() };
        let round = round.with_cells(|_| rest);
        (self.held, self.selection) = (Some(HeldPiece::new(piece, source, None)), None);
        bench.commit(round, Change::Draft)
    }

    pub fn has_lifted(&self) -> bool {
        self.held.as_ref().and_then(HeldPiece::lifted_at).is_some()
    }

    /// Gives up a move: the board is as it was when the piece was lifted.
    pub fn put_back(&mut self, bench: &mut Workbench) -> Result<()> {
        let lifted = self.held.take_if(|held| held.lifted_at().is_some()).map(|held| held.source);
        let Some(HeldFrom::Board { selection, .. }) = lifted else { return Ok(()) };
        self.selection = Some(*selection);
        bench.cancel_draft()
    }

    /// Ends a move, or stamps a copy and goes on holding it.
    pub fn place(&mut self, bench: &mut Workbench) -> Result<()> {
        let Moment { cells: board, topology, .. } = bench.round().now.clone();
        match self.held.take() {
            Some(HeldPiece { piece, source: HeldFrom::Board { selection, .. }, .. }) => {
                self.land(*selection, piece, board, bench)
            }
            Some(mut held) => {
                held.piece.wrap_onto(topology);
                (held.nudged_to, held.pinned_within, held.rested_at) =
                    (None, None, Some(held.piece.centre()));
                bench.edit(board.union(&topology.wrapped(&self.held.insert(held).piece.cells)))
            }
            None => Ok(()),
        }
    }

    /// Steps the held piece, or else the selected cells, by one generation either way while the rest stands still.
    pub fn step_phase(&mut self, bench: &mut Workbench, is_back: bool) -> Result<()> {
        let (settings, now) = (bench.settings(), bench.round().now.clone());
        let stepped = |piece: &BoardPiece| {
            if is_back { piece.stepped_back(&now, settings) } else { piece.stepped(&now, settings) }
        };
        if let Some(HeldPiece { piece, .. }) = &mut self.held {
            *piece = stepped(piece)?;
            return Ok(());
        }
        let selection = self.selected()?;
        let (piece, beneath) = selection.split(&now.cells);
        self.land(selection, stepped(&piece)?, beneath, bench)
    }

    /// Shows a cell in the middle of the screen, and takes the held piece there, or else the cursor.
    pub fn go_to_cell(&mut self, cell: CellPosition, round: &Round, view: &mut BoardView) -> Result<()> {
        let area = cell_area(&cell);
        let board = round.now.topology.area(area.clone());
        if !board.encloses(&area) {
            let (x, y, right, bottom) = (&board.x, &board.y, board.right() - 1, board.bottom() - 1);
            return Err(Error::invalid(format!(
                "that cell is off the board, which runs from {x}, {y} to {right}, {bottom}"
            )));
        }
        view.close_in_on(&area);
        match self.held.as_ref().map(|held| held.piece.clone()) {
            Some(mut piece) => {
                piece.centre_on(&cell);
                self.jump_to(piece, view);
            }
            None => (self.cursor, self.anchor) = (Some(cell), None),
        }
        Ok(())
    }

    /// Returns the cell under the keyboard cursor, or else under the pointer.
    pub fn aimed_cell(&self, camera: &Camera) -> Option<CellPosition> {
        self.cursor.clone().or_else(|| self.hover.map(|(x, y)| camera.projection().cell_at(x, y)))
    }

    /// Returns the cursor, which appears in the middle of the screen if it is not on the board yet.
    fn show_cursor(&mut self, camera: &Camera) -> &mut CellPosition {
        self.cursor.get_or_insert_with(|| camera.middle_cell())
    }

    pub fn toggle_cursor(&mut self, camera: &Camera) {
        if self.cursor.take().is_none() {
            self.show_cursor(camera);
        }
    }

    /// Moves the held piece by one raster pixel, or else the cursor, or else scrolls.
    pub fn arrow(&mut self, round: &Round, view: &mut BoardView, dx: i8, dy: i8) {
        match &mut self.held {
            Some(HeldPiece { piece, nudged_to, .. }) => {
                let (dx, dy) = view.camera().projection().pixel_step(dx, dy);
                piece.shift(&dx, &dy);
                piece.wrap_onto(round.now.topology);
                *nudged_to = Some(piece.centre());
                self.cursor = self.cursor.as_ref().map(|_| piece.centre());
                // Where the piece wraps over an edge, only the whole board shows all of it.
                let board = round.now.topology.area(piece.outline.clone());
                let mut shown = piece.clone();
                shown.move_within(&board);
                view.reveal(&shown.outline);
            }
            None if self.cursor.is_some() => self.move_cursor(view, dx, dy),
            None => view.scroll(dx, dy),
        }
    }

    fn move_cursor(&mut self, view: &mut BoardView, dx: i8, dy: i8) {
        let (dx, dy) = view.camera().projection().pixel_step(dx, dy);
        let cursor = self.show_cursor(view.camera());
        *cursor = (&cursor.0 + &dx, &cursor.1 + &dy);
        view.reveal_cursor(cursor);
        self.anchor = None;
    }

    pub fn extend_selection(&mut self, view: &mut BoardView, dx: i8, dy: i8) {
        let anchor = self.anchor.clone().filter(|_| self.selection.is_some());
        let anchor = anchor.unwrap_or_else(|| self.show_cursor(view.camera()).clone());
        self.move_cursor(view, dx, dy);
        self.selection = Some(BoardSelection::new(rect_between(&anchor, self.show_cursor(view.camera()))));
        (self.anchor, self.held) = (Some(anchor), None);
    }

    /// Places the held piece, or else toggles the cell under the cursor.
    pub fn act_at_cursor(&mut self, bench: &mut Workbench, camera: &Camera) -> Result<()> {
        if self.held.is_some() {
            return self.place(bench);
        }
        let (cursor, now) = (self.show_cursor(camera).clone(), &bench.round().now);
        let cell = Cells::from_coordinates([(0, 0)]).translated(&cursor.0, &cursor.1);
        let toggled = now.cells.with_state(&cell, self.state_to_draw(now, &cursor));
        bench.edit(toggled)
    }
}
