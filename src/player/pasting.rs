//! What becomes of a pattern that is pasted or stamped: it is held, it opens at once, or the user is asked.

use super::editor::{BoardPiece, CopiedPiece, HeldFrom};
use super::opening::{IncomingPattern, board_name, rule_name};
use super::wire::{Message, Reply, UploadPurpose};
use super::workbench::Origin;
use super::{PatternChoice, Player, Replies, setup};
use crate::cells::Rect;
use crate::format::{self, Contents, Loaded};
use crate::rule::Rule;
use crate::{Error, circuit};

impl Player {
    pub(super) fn paste_text(&mut self, text: &str) -> Replies {
        // A system clipboard may change the line ends.
        let pasted = text.bytes().filter(|&byte| byte != b'\r');
        if self.editor.clipboard.as_ref().is_some_and(|copied| pasted.eq(copied.text.iter().copied())) {
            return self.paste_copied();
        }
        if text.trim().is_empty() {
            return Err(no_cells());
        }
        match format::open(text.as_bytes(), self.bench.reading())? {
            Contents::One(loaded) => self.paste(*loaded),
            Contents::Several(collection) => {
                Ok(vec![self.offer(PatternChoice::of(collection, UploadPurpose::Paste))])
            }
        }
    }

    /// Holds what was copied in this player. That keeps the margin that was selected round it, and never opens unasked.
    pub(super) fn paste_copied(&mut self) -> Replies {
        let CopiedPiece { piece, rule, text } =
            self.editor.clipboard.as_ref().ok_or_else(|| Error::invalid("nothing has been copied yet"))?;
        let round = self.bench.round();
        if piece.fits(round.now.topology) && *rule == round.now.rule {
            self.editor.pick_up(piece.clone(), HeldFrom::Clipboard, round, &mut self.view);
            self.in_question = None;
            return Ok(Vec::new());
        }
        let incoming = IncomingPattern::file(format::read_as(text, self.bench.reading())?);
        self.stamp(incoming)
    }

    /// Opens a pattern if the board has nothing to lose, and otherwise holds it or asks about it.
    pub(super) fn paste(&mut self, loaded: Loaded) -> Replies {
        if loaded.bare_rule.is_some() || loaded.link.as_ref().is_some_and(|link| link.challenge.is_some()) {
            return self.open(IncomingPattern::file(loaded));
        }
        let (round, pasted) = (self.bench.round(), &loaded.document.moment);
        let piece = BoardPiece::around(pasted.cells.clone()).ok_or_else(no_cells)?;
        let is_link = loaded.link.is_some();
        let is_idle = round.now.cells.is_empty() || round.origin == Origin::Random;
        let has_nothing_to_lose = is_idle && round.attempt.is_none();
        let suits_rule = pasted.rule.unmarked() == round.now.rule.unmarked();
        let suits_choices =
            (suits_rule || !round.chosen.rule) && (piece.fits(round.now.topology) || !round.chosen.grid);
        if has_nothing_to_lose && suits_choices {
            return self.open(IncomingPattern::new(loaded, !is_link));
        }
        self.stamp(IncomingPattern::new(loaded, suits_rule && !is_link))
    }

    /// Holds a pattern, or asks first if it is for another rule or larger than the board.
    pub(super) fn stamp(&mut self, incoming: IncomingPattern) -> Replies {
        let (round, moment) = (self.bench.round(), &incoming.loaded.document.moment);
        let piece = BoardPiece::around(moment.cells.clone()).ok_or_else(no_cells)?;
        let mut objections = Vec::new();
        let mut anyway = "Stamp it anyway";
        // Built-in patterns of Life go by the user's rule.
        let goes_by_any = incoming.adapts.rule && moment.rule == Rule::LIFE;
        if moment.rule.unmarked() != round.now.rule.unmarked() && !goes_by_any {
            let (own, running) = (rule_name(&moment.rule), rule_name(&round.now.rule));
            objections.push(format!("This pattern is for {own}, and the board runs {running}."));
        }
        if !piece.fits(round.now.topology) {
            let Rect { width, height, .. } = &piece.outline;
            objections.push(format!("At {width}x{height} it does not fit {}.", board_name(round)));
            anyway = "Make the board infinite";
        }
        if objections.is_empty() {
            return self.hold(incoming);
        }
        (self.in_question, self.editor.held) = (Some(incoming), None);
        Ok(vec![Reply::Question { text: objections.join(" "), anyway }.into()])
    }

    /// Holds a pattern whatever its rule. The pattern must fit the board.
    fn hold(&mut self, mut incoming: IncomingPattern) -> Replies {
        let (own, rule) = (&incoming.loaded.document.moment, &self.bench.round().now.rule);
        let (cells, has_lost) = rule.convert_cells(&own.cells, &own.rule);
        let loss = if has_lost {
            Some("Its cells in states that this rule lacks are left out.")
        } else {
            let has_marks = own.rule.is_marked() && own.cells.plane_count() > 0 && !rule.is_marked();
            has_marks.then_some(
                "Its marks are left out. To keep them, switch on History first, or open it instead.",
            )
        };
        let piece = BoardPiece::around(cells).ok_or_else(no_cells)?;
        let no_part = match circuit::declared(&incoming.loaded.document) {
            Ok(part) => {
                part.into_iter()
                    .filter(|part| part.id().is_none())
                    .for_each(|part| self.editor.snapper.learn(part));
                None
            }
            Err(error) => Some(format!("It has no ports here, because {}.", error.for_player())),
        };
        let warnings =
            incoming.loaded.take_remarks().into_iter().chain(loss.map(String::from)).chain(no_part);
        self.in_question = None;
        self.editor.pick_up(piece, HeldFrom::Pattern(Box::new(incoming)), self.bench.round(), &mut self.view);
        Ok(warnings.map(Message::notice).collect())
    }

    /// Holds the pattern in question, on an infinite plane if the board has no room for it.
    pub(super) fn stamp_anyway(&mut self) -> Replies {
        let incoming = self.in_question.take().ok_or_else(|| Error::invalid("paste a pattern first"))?;
        if !self.bench.round().now.topology.has_room_for(&incoming.loaded.document.moment.cells) {
            setup::make_infinite(&mut self.bench)?;
            // A new grid lets go of the held piece, so that must be over first.
            self.spread_commits();
        }
        self.hold(incoming)
    }

    /// Opens the pattern in question, or else the one that is held.
    pub(super) fn open_instead(&mut self) -> Replies {
        let incoming = self.in_question.take().or_else(|| self.editor.held.as_ref()?.pattern().cloned());
        self.open(incoming.ok_or_else(|| Error::invalid("paste a pattern first"))?)
    }
}

fn no_cells() -> Error {
    Error::invalid("there are no live cells in that, so the board is left as it is")
}
