//! Which answers are still true of the board. Each has a number, and a front shows it while the status lists that.

use num_bigint::BigUint;

use super::workbench::{Change, Commit, Workbench};
use crate::cells::Rect;

/// A new answer takes the place of the last on its topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Identity,
    Race,
    Verdict,
    /// The board is too large for a link.
    Link,
}

struct Answer {
    topic: Topic,
    number: u32,
    /// The selection that it is about.
    area: Option<Rect>,
    /// The only generation that it is true of. Without one, it stays true while the board runs forward.
    generation: Option<BigUint>,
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
        let (area, generation) = part.map(|(area, generation)| (area.clone(), generation.clone())).unzip();
        self.standing.push(Answer { topic, number: self.last_number, area, generation });
        self.last_number
    }

    /// Ends the answer on a topic as soon as the board leaves this generation.
    pub fn limit_to(&mut self, topic: Topic, generation: &BigUint) {
        if let Some(answer) = self.standing.iter_mut().find(|answer| answer.topic == topic) {
            answer.generation = Some(generation.clone());
        }
    }

    pub fn on_commit(&mut self, commit: &Commit) {
        if commit.change != Change::Settled {
            self.standing.clear();
        }
    }

    pub fn standing(&mut self, bench: &Workbench, selection: Option<&Rect>) -> Vec<u32> {
        self.standing.retain(|Answer { area, generation, .. }| {
            area.as_ref().is_none_or(|area| Some(area) == selection)
                && generation.as_ref().is_none_or(|generation| generation == bench.generation())
        });
        self.standing.iter().map(|answer| answer.number).collect()
    }
}
