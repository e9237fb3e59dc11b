//! The round as text, for a front to keep between visits.
//!
//! Stored sessions must open in every later release: change the format only under a new version.

use serde::{Deserialize, Serialize};

use super::Player;
use super::camera::Cell;
use super::round::Round;
use super::wire::{Message, Reply};
use crate::format::stored_view::StoredView;
use crate::moment::Moment;
use crate::{Error, Result, format};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Session {
    version: u32,
    /// Pattern files of the round's start, its last edit and the present, leaving out those that coincide.
    moments: Vec<String>,
    /// How many of them were made by the user and do not follow from the one before.
    edits: usize,
    /// Whether no other edit lies between the first two, so that Back can replay from one to the other.
    is_whole_history: bool,
    #[serde(flatten)]
    stored: StoredView,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the saved board cannot be read: {cause}"))
}

impl Session {
    fn parse(text: &str) -> Result<Self> {
        match serde_json::from_str::<Header>(text).map_err(damaged)?.version {
            VERSION => serde_json::from_str(text).map_err(damaged),
            later => Err(damaged(format_args!("it has version {later}, from a newer gol"))),
        }
    }

    fn round(&self) -> Result<Round> {
        let window = self.stored.window().map_err(damaged)?;
        let read = |text: &String| {
            Ok(Round::new(format::read(text.as_bytes()).map_err(damaged)?.document, window.clone()))
        };
        let mut moments = self.moments.iter().map(read);
        let mut round: Round = moments.next().unwrap_or_else(|| Err(damaged("it holds no pattern")))?;
        for (index, later) in (1..).zip(moments) {
            let later = later?.now;
            if later.generation <= round.now.generation {
                return Err(damaged("its generations are out of order"));
            }
            round.now = later;
            if index < self.edits {
                round.timeline.record_edit(&round.now);
            }
        }
        if !self.is_whole_history {
            round.timeline.forget_before_last_edit();
        }
        Ok(round)
    }
}

impl Player {
    pub(super) fn stored_view(&mut self) -> StoredView {
        let camera = &self.view.camera;
        let zoom = camera.zoom - camera.viewport().density.log2();
        StoredView::new(self.simulation.round().window.as_ref(), &camera.centre, zoom)
    }

    pub(super) fn save(&mut self) -> Result<()> {
        let stored = self.stored_view();
        let round = self.simulation.round();
        let mut moments: Vec<&Moment> =
            [Some(&round.timeline.start), round.timeline.edits().next_back()].into_iter().flatten().collect();
        moments.dedup_by_key(|moment| &moment.generation);
        let kept_edits = moments.len();
        let is_whole_history = round.timeline.edits().count() == kept_edits
            && *round.timeline.earliest() == round.timeline.start.generation;
        moments.push(&round.now);
        moments.dedup_by_key(|moment| &moment.generation);
        let as_text = |moment: &Moment| {
            Ok(String::from_utf8_lossy(&format::write_exactly(&round.document_at(moment))?).into_owned())
        };
        let session = Session {
            version: VERSION,
            moments: moments.into_iter().map(as_text).collect::<Result<_>>()?,
            edits: kept_edits,
            is_whole_history,
            stored,
        };
        let payload = serde_json::to_vec(&session).map_err(damaged)?;
        self.outbox.push(Message { reply: Reply::Saved { revision: self.revision }, payload });
        Ok(())
    }

    pub(super) fn restore(&mut self, text: &str) -> Result<()> {
        let outcome = Session::parse(text).and_then(|session| self.resume(&session));
        self.outbox.push(Reply::Restored { ok: outcome.is_ok() }.into());
        outcome
    }

    fn resume(&mut self, session: &Session) -> Result<()> {
        self.take_over(session.round()?, session.stored.centre().map_err(damaged)?, session.stored.zoom)
    }

    /// Shows a round from elsewhere, paused, with 2^`zoom` CSS pixels to a cell.
    pub(super) fn take_over(&mut self, round: Round, centre: Cell, zoom: f64) -> Result<()> {
        let is_untouched = self.revision == 0;
        self.begin_round(round)?;
        self.stop();
        self.randomizer.fills_screen = false;
        if is_untouched {
            self.undo = Default::default();
        }
        let camera = self.view.by_hand();
        camera.centre = centre;
        camera.set_zoom(zoom + camera.viewport().density.log2());
        Ok(())
    }
}
