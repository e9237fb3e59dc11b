//! Which answers are still true of the board. Each has a number, and a front shows it while the status lists that.

use num_bigint::BigUint;

use super::workbench::{Change, Commit};
use crate::analysis::identify::{ObjectOutline, Outliner};
use crate::cells::Rect;
use crate::moment::Moment;

/// The question that an answer is to. A new answer takes the place of the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum AnswerTopic {
    Identity,
    Race,
    Verdict,
    /// The board is too large for a link.
    Link,
}

/// The record of a reply that is true of the board, or that is being worked out for it.
pub struct Answer {
    topic: AnswerTopic,
    pub number: u32,
    /// The selection that the answer is about, and ends with.
    pub selection: Option<Rect>,
    /// The only generation that the answer is true of. Without one, it stays true while the board runs forward.
    pub generation: Option<BigUint>,
    /// The source of the outlines, which Identify's answer has once it is worked out.
    pub outliner: Option<Outliner>,
    /// What Identify has looked at, if its answer offers a recipe for that.
    pub recipe_for: Option<Moment>,
}

/// The answers that are still true of the board, at most one on each topic.
#[derive(Default)]
pub struct Answers {
    current: Vec<Answer>,
    last_number: u32,
}

impl Answers {
    /// Records an answer that is about to be worked out for the board as it is.
    pub fn expect(&mut self, topic: AnswerTopic) -> &mut Answer {
        self.last_number = self.last_number.wrapping_add(1);
        self.current.retain(|answer| answer.topic != topic);
        let (number, place) = (self.last_number, self.current.len());
        self.current.push(Answer {
            topic,
            number,
            selection: None,
            generation: None,
            outliner: None,
            recipe_for: None,
        });
        &mut self.current[place]
    }

    pub fn get_mut(&mut self, topic: AnswerTopic) -> Option<&mut Answer> {
        self.current.iter_mut().find(|answer| answer.topic == topic)
    }

    pub fn on_commit(&mut self, commit: &Commit) {
        if commit.change != Change::Settled {
            self.current.clear();
        }
    }

    /// Drops the answers that are about another generation or another selection.
    pub fn drop_outdated(&mut self, now: &BigUint, selected: Option<&Rect>) {
        self.current.retain(|Answer { selection, generation, .. }| {
            selection.as_ref().is_none_or(|area| Some(area) == selected)
                && generation.as_ref().is_none_or(|generation| generation == now)
        });
    }

    pub fn numbers(&self) -> Vec<u32> {
        self.current.iter().map(|answer| answer.number).collect()
    }

    /// Returns the outlines of the visible objects, or `None` if Identify has no answer that is still true.
    pub fn outlines(&mut self, now: &Moment, visible: &Rect, is_paused: bool) -> Option<Vec<ObjectOutline>> {
        let Answer { selection, outliner, .. } = self.get_mut(AnswerTopic::Identity)?;
        let selected =
            selection.as_ref().map(|area| Moment { cells: now.cells.cropped(area), ..now.clone() });
        Some(outliner.as_mut()?.within(
            selected.as_ref().unwrap_or(now),
            visible,
            is_paused || selected.is_some(),
        ))
    }
}
