//! Which answers are still true of the board. Each has a number, and a front shows it while the status lists that.

use num_bigint::BigUint;

use super::workbench::{Change, Commit, Workbench};
use crate::pattern::Rect;

/// A new answer takes the place of the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Identity,
    Race,
    Verdict,
}

struct Answer {
    topic: Topic,
    number: u32,
    /// The selection that it is about, and when. One about the whole board stays true while that runs forward.
    part: Option<(Rect, BigUint)>,
}

#[derive(Default)]
pub struct Answers {
    standing: Vec<Answer>,
    last_number: u32,
}

impl Answers {
    /// Gives the number of an answer that is being worked out for the board as it is.
    pub fn expect(&mut self, topic: Topic, part: Option<(&Rect, &BigUint)>) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.standing.retain(|answer| answer.topic != topic);
        let part = part.map(|(area, generation)| (area.clone(), generation.clone()));
        self.standing.push(Answer { topic, number: self.last_number, part });
        self.last_number
    }

    pub fn on_commit(&mut self, commit: &Commit) {
        if commit.change != Change::Settled {
            self.standing.clear();
        }
    }

    pub fn standing(&mut self, bench: &Workbench, selection: Option<&Rect>) -> Vec<u32> {
        let is_as_it_was =
            |(area, when): &(Rect, BigUint)| Some(area) == selection && when == bench.generation();
        self.standing.retain(|answer| answer.part.as_ref().is_none_or(is_as_it_was));
        self.standing.iter().map(|answer| answer.number).collect()
    }
}
