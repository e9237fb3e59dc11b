//! The round as text, for a front to keep between visits.
//!
//! Stored sessions must open in every later release: change the format only under a new version.

use serde::{Deserialize, Serialize};

use super::view::View;
use super::wire::{Message, Reply};
use super::workbench::{Change, Round, Workbench};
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

pub fn save(bench: &mut Workbench, view: &View) -> Result<Message> {
    let round = bench.round();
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
        stored: view.stored(round),
    };
    let payload = serde_json::to_vec(&session).map_err(damaged)?;
    Ok(Message { reply: Reply::Saved { revision: bench.revision() }, payload })
}

/// Answers whether it worked, and then why not.
pub fn restore(text: &str, bench: &mut Workbench, view: &mut View) -> Vec<Message> {
    let outcome = Session::parse(text).and_then(|session| {
        let (round, centre) = (session.round()?, session.stored.centre().map_err(damaged)?);
        bench.commit(round, Change::Resume)?;
        view.aim_at(centre, session.stored.zoom);
        Ok(())
    });
    let answer = Reply::Restored { ok: outcome.is_ok() }.into();
    [answer].into_iter().chain(outcome.err().map(Message::from)).collect()
}
