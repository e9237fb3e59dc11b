//! Handing a front each drawing to keep, before anything can take its place for good.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use num_bigint::BigUint;

use super::session;
use super::sketch::thumbnail;
use super::view::BoardView;
use super::wire::{DrawingPreview, Message, Reply, StartPreview};
use super::workbench::{Round, Workbench};
use crate::Result;
use crate::base::text::printable;
use crate::moment::Moment;

/// The record of which rounds made by hand the front has yet to store.
#[derive(Default)]
pub struct Drawings {
    /// The edition that the front has of each round, by the round's id.
    handed_out: HashMap<u32, u32>,
    /// The drawing on the board, if the front has another edition of it or none.
    due: Option<Round>,
}

fn preview_of(round: &Round) -> DrawingPreview {
    let start = round.timeline.marks().map(|mark| &mark.moment).find(|start| !start.cells.is_empty());
    DrawingPreview {
        name: round.name.as_deref().map(printable),
        population: round.now.population().to_string(),
        thumbnail: thumbnail(&round.now),
        start: (start.filter(|start| start.generation < round.now.generation)).map(|start| StartPreview {
            generation: start.generation.to_string(),
            thumbnail: thumbnail(start),
        }),
    }
}

/// Returns the reply that has a stored drawing's preview, and the fingerprint that tells it from others.
pub fn describe(round: &Round) -> Reply {
    let mut hasher = DefaultHasher::new();
    for Moment { cells, rule, topology, generation } in round.timeline.marks().map(|mark| &mark.moment) {
        (cells.fingerprint(), rule.to_string(), rule.file_text(), topology.to_string(), generation)
            .hash(&mut hasher);
    }
    Reply::Described { likeness: preview_of(round).into(), fingerprint: hasher.finish().to_string() }
}

impl Drawings {
    /// Notes a round that the front has just given back.
    pub fn note_kept(&mut self, round: &Round) {
        self.handed_out.insert(round.id, round.edition);
    }

    /// Catches up with the board. A drawing that has left it is handed out at once, as no `save` will find it.
    pub fn follow(&mut self, round: &Round, view: &BoardView) -> Result<Option<Message>> {
        let is_due = round.is_drawing() && self.handed_out.get(&round.id) != Some(&round.edition);
        match std::mem::replace(&mut self.due, is_due.then(|| round.clone())) {
            Some(left) if left.id != round.id || !round.is_drawing() => self.hand_out(&left, view).map(Some),
            _ => Ok(None),
        }
    }

    /// Returns the drawing if it is due, and then the board as it is now, in a run that has reached `last`.
    pub fn save(&mut self, bench: &mut Workbench, view: &BoardView, last: &BigUint) -> Result<Vec<Message>> {
        let (revision, round) = (bench.revision(), bench.finished_round());
        let drawing = self.due.take().map(|_| self.hand_out(round, view)).transpose()?;
        let ahead = Some(last).filter(|last| **last > round.now.generation);
        let is_at_last_edit = round.now.generation == round.timeline.last_edit().generation;
        let payload = match &drawing {
            Some(drawing) if ahead.is_none() && is_at_last_edit => drawing.payload.clone(),
            _ => session::save(round, view, ahead)?,
        };
        let saved = Message::new(Reply::Saved { revision, round: round.id }, payload);
        Ok(drawing.into_iter().chain([saved]).collect())
    }

    fn hand_out(&mut self, round: &Round, view: &BoardView) -> Result<Message> {
        self.note_kept(round);
        let as_left = round.at_last_edit();
        let reply = Reply::Drawing { round: round.id, likeness: preview_of(&as_left).into() };
        Ok(Message::new(reply, session::save(&as_left, view, None)?))
    }
}
