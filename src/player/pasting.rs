//! What becomes of a pattern that is pasted or stamped: it is held, it opens at once, or the user is asked.

use super::editor::{Copied, Editor, Piece, Source};
use super::opening::{self, Incoming, board_name, rule_name};
use super::view::View;
use super::wire::{Message, Reply};
use super::workbench::{Origin, Workbench};
use crate::cells::Rect;
use crate::format::{self, Loaded};
use crate::rule::Rule;
use crate::{Error, Result};

/// The parts of the player that a paste concerns.
pub struct Pasting<'a> {
    pub bench: &'a mut Workbench,
    pub view: &'a mut View,
    pub editor: &'a mut Editor,
    /// The pattern that a question was asked about.
    pub in_question: &'a mut Option<Incoming>,
}

impl Pasting<'_> {
    pub fn paste_text(&mut self, text: &str) -> Result<Vec<Message>> {
        // A system clipboard may change the line ends.
        let pasted = text.bytes().filter(|&byte| byte != b'\r');
        if self.editor.clipboard.as_ref().is_some_and(|copied| pasted.eq(copied.text.iter().copied())) {
            return self.paste_copied();
        }
        if text.trim().is_empty() {
            return Err(no_cells());
        }
        self.paste(format::read_as(text.as_bytes(), self.bench.reading())?)
    }

    /// What was copied here keeps the margin that was selected round it, and never opens unasked.
    pub fn paste_copied(&mut self) -> Result<Vec<Message>> {
        let Copied { piece, rule, text } =
            self.editor.clipboard.as_ref().ok_or_else(|| Error::invalid("nothing has been copied yet"))?;
        let round = self.bench.round();
        if piece.fits(round.now.topology) && *rule == round.now.rule {
            self.editor.pick_up(piece.clone(), Source::Clipboard, round, self.view);
            *self.in_question = None;
            return Ok(Vec::new());
        }
        let incoming = Incoming::file(format::read_as(text, self.bench.reading())?);
        self.stamp(incoming)
    }

    pub fn paste(&mut self, loaded: Loaded) -> Result<Vec<Message>> {
        if loaded.bare_rule.is_some() || loaded.view.as_ref().is_some_and(|link| link.challenge.is_some()) {
            return opening::open(Incoming::file(loaded), self.bench, self.view);
        }
        let (round, pasted) = (self.bench.round(), &loaded.document.moment);
        let piece = Piece::around(pasted.cells.clone()).ok_or_else(no_cells)?;
        let is_link = loaded.view.is_some();
        let is_idle = round.now.cells.is_empty() || round.origin == Origin::Random;
        let has_nothing_to_lose = is_idle && round.attempt.is_none();
        let suits_rule = pasted.rule.unmarked() == round.now.rule.unmarked();
        let suits_choices =
            (suits_rule || !round.chosen.rule) && (piece.fits(round.now.topology) || !round.chosen.grid);
        if has_nothing_to_lose && suits_choices {
            return opening::open(Incoming::new(loaded, !is_link), self.bench, self.view);
        }
        self.stamp(Incoming::new(loaded, suits_rule && !is_link))
    }

    /// Holds a pattern, or asks first if it is for another rule or larger than the board.
    pub fn stamp(&mut self, incoming: Incoming) -> Result<Vec<Message>> {
        let (round, moment) = (self.bench.round(), &incoming.loaded.document.moment);
        let piece = Piece::around(moment.cells.clone()).ok_or_else(no_cells)?;
        let mut doubts = Vec::new();
        let mut anyway = "Stamp it anyway";
        // Built-in patterns of Life go by the user's rule.
        let goes_by_any = incoming.adapts.rule && moment.rule == Rule::LIFE;
        if moment.rule.unmarked() != round.now.rule.unmarked() && !goes_by_any {
            let (own, running) = (rule_name(&moment.rule), rule_name(&round.now.rule));
            doubts.push(format!("This pattern is for {own}, and the board runs {running}."));
        }
        if !piece.fits(round.now.topology) {
            let Rect { width, height, .. } = &piece.outline;
            doubts.push(format!("At {width}x{height} it does not fit {}.", board_name(round)));
            anyway = "Make the board infinite";
        }
        if doubts.is_empty() {
            return self.hold(incoming);
        }
        (*self.in_question, self.editor.held) = (Some(incoming), None);
        Ok(vec![Reply::Question { text: doubts.join(" "), anyway }.into()])
    }

    /// Holds a pattern whatever its rule. It must fit the board.
    pub fn hold(&mut self, mut incoming: Incoming) -> Result<Vec<Message>> {
        let (own, rule) = (&incoming.loaded.document.moment, &self.bench.round().now.rule);
        let (cells, has_lost) = rule.adopt(&own.cells, &own.rule);
        let loss = if has_lost {
            Some("Its cells in states that this rule lacks are left out.")
        } else {
            let has_marks = own.rule.is_marked() && own.cells.plane_count() > 0 && !rule.is_marked();
            has_marks.then_some(
                "Its marks are left out. To keep them, switch on History first, or open it instead.",
            )
        };
        let piece = Piece::around(cells).ok_or_else(no_cells)?;
        let warnings = incoming.loaded.take_remarks().into_iter().chain(loss.map(String::from));
        *self.in_question = None;
        self.editor.pick_up(piece, Source::Pattern(Box::new(incoming)), self.bench.round(), self.view);
        Ok(warnings.map(Message::notice).collect())
    }

    /// Opens the pattern in question, or else the one that is held.
    pub fn open_instead(&mut self) -> Result<Vec<Message>> {
        let incoming = self.in_question.take().or_else(|| self.editor.held.as_ref()?.pattern().cloned());
        opening::open(incoming.ok_or_else(|| Error::invalid("paste a pattern first"))?, self.bench, self.view)
    }
}

fn no_cells() -> Error {
    Error::invalid("there are no live cells in that, so the board is left as it is")
}
