//! The round as text, for a front to keep between visits.
//!
//! Stored sessions must open in every later release: change the format only under a new version. Only the newest
//! version is written, and [`Session::parse`] turns every older one into it.

mod v1;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::challenges::ChallengeAttempt;
use super::view::BoardView;
use super::workbench::{
    Change, Checkpoint, CheckpointCause, ChosenSettings, Origin, Round, Timeline, Workbench,
};
use crate::base::count::parse_count;
use crate::format::Document;
use crate::format::stored_challenge::StoredAttempt;
use crate::format::stored_view::StoredView;
use crate::moment::Moment;
use crate::{Error, Result, format};

const VERSION: u32 = 4;
/// The room for marks other than the start and the last edit. It is small, since a session is written after every
/// stroke.
const BYTES_OF_OLDER_MARKS: usize = 1 << 20;

/// The one field that sessions of every version have.
#[derive(Deserialize)]
struct SessionHeader {
    version: u32,
}

/// A round and its view as they are stored, in the newest version.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    version: u32,
    /// The round's marks in order, from its start.
    marks: Vec<StoredMark>,
    /// The place of the first mark after those that were dropped, if any were.
    gap_before: Option<usize>,
    present: StoredPresent,
    /// The furthest generation of the run in decimal, if the board has gone back from there.
    reached: Option<String>,
    origin: Origin,
    chosen: ChosenSettings,
    challenge: Option<StoredAttempt>,
    #[serde(flatten)]
    stored: StoredView,
}

/// A [`Checkpoint`] that is a mark, with its cells as pattern files.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredMark {
    file: String,
    is_edit: bool,
    outside: Option<String>,
}

/// The board as it was when the session was stored.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPresent {
    /// The board is the mark at this place.
    Mark(usize),
    File(String),
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the saved board cannot be read: {cause}"))
}

fn read(file: &str) -> Result<Document> {
    Ok(format::read_stored(file, Default::default()).map_err(damaged)?.document)
}

impl StoredMark {
    fn new(round: &Round, Checkpoint { moment, cause, outside, .. }: &Checkpoint) -> Result<Self> {
        let outside = Moment { cells: outside.clone(), rule: moment.rule.clone(), ..Moment::default() };
        let outside = (!outside.cells.is_empty())
            .then(|| format::exact_text(&Document::untitled(outside)))
            .transpose()?;
        Ok(Self {
            file: format::exact_text(&round.document_at(moment))?,
            is_edit: *cause == CheckpointCause::Edit,
            outside,
        })
    }

    fn read(&self) -> Result<(Document, Checkpoint)> {
        let (document, cause) =
            (read(&self.file)?, if self.is_edit { CheckpointCause::Edit } else { CheckpointCause::Setup });
        let outside = self.outside.as_deref().map(read).transpose()?.unwrap_or_default().moment;
        let outside = document.moment.rule.convert_cells(&outside.cells, &outside.rule).0;
        let checkpoint = Checkpoint::new(document.moment.clone(), cause, outside);
        Ok((document, checkpoint))
    }
}

impl Session {
    pub fn parse(text: &str) -> Result<Self> {
        match serde_json::from_str::<SessionHeader>(text).map_err(damaged)?.version {
            1 => serde_json::from_str::<v1::SessionV1>(text).map(Self::from).map_err(damaged),
            // Versions 2 and 3 lack only optional fields: the challenge, the run ahead and whether the view is fitted.
            2..=VERSION => serde_json::from_str(text).map_err(damaged),
            later => Err(damaged(format_args!("it has version {later}, from a newer gol"))),
        }
    }

    pub fn round(&self) -> Result<Round> {
        let (documents, marks): (Vec<_>, Vec<_>) =
            self.marks.iter().map(StoredMark::read).collect::<Result<_>>()?;
        let present = match &self.present {
            StoredPresent::Mark(place) => documents.into_iter().nth(*place),
            StoredPresent::File(file) => Some(read(file)?),
        };
        let gap_end =
            self.gap_before.and_then(|place| marks.get(place)).map(|mark| mark.generation().clone());
        let is_in_order = marks.is_sorted_by(|a, b| a.generation() < b.generation());
        let mut marks = marks.into_iter();
        let (start, present) = marks.next().zip(present).ok_or_else(|| damaged("it holds no pattern"))?;
        if !is_in_order || present.moment.generation < *start.generation() {
            return Err(damaged("its generations are out of order"));
        }
        let mut timeline = Timeline::new(start);
        marks.for_each(|mark| timeline.mark(mark));
        timeline.gap_end = gap_end;
        let round = Round::new(present, self.stored.window().map_err(damaged)?);
        let attempt = self.challenge.as_ref().map(ChallengeAttempt::read).transpose().map_err(damaged)?;
        Ok(Round { timeline, origin: self.origin, chosen: self.chosen, attempt, ..round })
    }

    /// Puts the round on the board, with its view. Returns the generation that it has gone back from, if any.
    pub fn resume(&self, bench: &mut Workbench, view: &mut BoardView) -> Result<Option<BigUint>> {
        let reached = self.reached.as_deref().map(parse_count).transpose().map_err(damaged)?;
        let (round, centre) = (self.round()?, self.stored.centre().map_err(damaged)?);
        bench.commit(round, Change::Resume)?;
        view.aim_at(centre, self.stored.zoom, self.stored.is_fitted);
        Ok(reached)
    }
}

/// Writes a round as a session. `reached` is the generation that the board has gone back from, if any.
pub fn save(round: &Round, view: &BoardView, reached: Option<&BigUint>) -> Result<Vec<u8>> {
    let all: Vec<&Checkpoint> = round.timeline.marks().collect();
    let (mut marks, mut older_bytes) = (Vec::new(), 0);
    for mark in all[1..].iter().rev() {
        let is_older = *mark.generation() < round.timeline.last_edit().generation;
        // A cell takes about two bytes, so counting the cells spares writing out a large board only to drop it.
        let cells = usize::try_from(mark.moment.cells.root().population()).unwrap_or(usize::MAX);
        if is_older && cells.saturating_add(older_bytes) > BYTES_OF_OLDER_MARKS {
            break;
        }
        let written = StoredMark::new(round, mark)?;
        older_bytes += if is_older { written.file.len() } else { 0 };
        marks.push((mark.generation(), written));
    }
    let has_dropped = marks.len() + 1 < all.len();
    marks.push((all[0].generation(), StoredMark::new(round, all[0])?));
    marks.reverse();

    let place_of = |generation| marks.iter().position(|(own, _)| *own == generation);
    let gap_before = if has_dropped { Some(1) } else { round.timeline.gap_end.as_ref().and_then(place_of) };
    let present = match place_of(&round.now.generation) {
        Some(place) => StoredPresent::Mark(place),
        None => StoredPresent::File(format::exact_text(&round.document())?),
    };
    let session = Session {
        version: VERSION,
        marks: marks.into_iter().map(|(_, mark)| mark).collect(),
        gap_before,
        present,
        reached: reached.map(BigUint::to_string),
        origin: round.origin,
        chosen: round.chosen,
        challenge: round.attempt.as_ref().map(ChallengeAttempt::stored).transpose()?,
        stored: view.stored(round),
    };
    serde_json::to_vec(&session).map_err(damaged)
}
