//! Handing a front each drawing to keep, before anything can take its place for good.

use std::collections::HashMap;

use super::session;
use super::sketch::thumbnail;
use super::view::View;
use super::wire::{Likeness, Message, Reply, StartLikeness};
use super::workbench::{Round, Workbench};
use crate::Result;
use crate::text::printable;

#[derive(Default)]
pub struct Drawings {
    /// The edition that the front has of each round.
    handed_out: HashMap<u32, u32>,
    /// The drawing on the board, if the front has another edition of it or none.
    due: Option<Round>,
}

pub fn likeness(round: &Round) -> Likeness {
    let start = round.timeline.start();
    let has_other_start = start.generation < round.now.generation && !start.pattern.is_empty();
    Likeness {
        name: round.name.as_deref().map(printable),
        population: round.now.population().to_string(),
        thumbnail: thumbnail(&round.now.live_cells()),
        start: has_other_start.then(|| StartLikeness {
            generation: start.generation.to_string(),
            thumbnail: thumbnail(&start.live_cells()),
        }),
    }
}

impl Drawings {
    /// Notes a round that the front has just given back.
    pub fn note_kept(&mut self, round: &Round) {
        self.handed_out.insert(round.id, round.edition);
    }

    /// Catches up with the board. A drawing that has left it is handed out at once, as no `save` will find it.
    pub fn follow(&mut self, round: &Round, view: &View) -> Result<Option<Message>> {
        let is_due = round.is_drawing() && self.handed_out.get(&round.id) != Some(&round.edition);
        match std::mem::replace(&mut self.due, is_due.then(|| round.clone())) {
            Some(left) if left.id != round.id || !round.is_drawing() => self.hand_out(&left, view).map(Some),
            _ => Ok(None),
        }
    }

    /// The drawing if it is due, and then the board as it is now.
    pub fn save(&mut self, bench: &mut Workbench, view: &View) -> Result<Vec<Message>> {
        let (revision, round) = (bench.revision(), bench.finished_round());
        let drawing = self.due.take().map(|_| self.hand_out(round, view)).transpose()?;
        let payload = match &drawing {
            Some(drawing) if round.now.generation == round.timeline.last_edit().generation => {
                drawing.payload.clone()
            }
            _ => session::save(round, view)?,
        };
        let saved = Message { reply: Reply::Saved { revision, round: round.id }, payload };
        Ok(drawing.into_iter().chain([saved]).collect())
    }

    fn hand_out(&mut self, round: &Round, view: &View) -> Result<Message> {
        self.note_kept(round);
        let as_left = round.at_last_edit();
        let reply = Reply::Drawing { round: round.id, likeness: likeness(&as_left) };
        Ok(Message { reply, payload: session::save(&as_left, view)? })
    }
}
