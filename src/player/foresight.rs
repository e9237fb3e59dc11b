//! The line that says what the held piece would do where it is, and the jump to where it does some good.
//!
//! Both are worked out a slice a tick, and dropped as soon as the piece or the board is another.

use std::time::Duration;

use num_bigint::BigUint;

use super::editor::Piece;
use super::wire::{self, Tone};
use super::workbench::Workbench;
use crate::analysis::foresight::fitting::fit;
use crate::analysis::foresight::{Effect, Ending, Forecast, Ships, foresee};
use crate::analysis::identify::objects_in_words;
use crate::analysis::job::Job;
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};

/// While the board runs, the line stands for this long before it is worked out again.
const REFRESH: Duration = Duration::from_millis(400);

/// With more cells a slice may be long enough to notice, so the work waits until the piece has rested.
const SMALL_BOARD: u64 = 2000;
const POINTER_REST: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Foresight {
    /// The piece, and the generation of the board, that the rest is about.
    subject: Option<(Piece, BigUint)>,
    forecast: Option<Job<Result<Forecast>>>,
    starts_at: Duration,
    /// With the time at which it came.
    line: Option<(Option<wire::Foresight>, Duration)>,
    fitting: Option<Job<Result<Option<Cells>>>>,
    /// The user has asked for the piece to be placed, before the spot was found.
    pub places_when_found: bool,
}

pub enum News {
    Line,
    /// Where the piece should go.
    Spot {
        piece: Box<Result<Piece>>,
        is_placed: bool,
    },
}

/// The board's own engine keeps its memory and the other cores.
fn inputs(piece: &Piece, bench: &mut Workbench) -> (Moment, Cells, Settings) {
    let settings =
        Settings { engine: None, threads: 1, memory: bench.settings().memory / 4, ..bench.settings() };
    let (board, mut piece) = (bench.round().now.clone(), piece.clone());
    piece.wrap_onto(board.topology);
    (board, piece.cells, settings)
}

impl Foresight {
    /// Starts afresh if this is another piece, or the board has moved on.
    pub fn follow(&mut self, held: Option<&Piece>, bench: &mut Workbench, is_running: bool, now: Duration) {
        let Some(piece) = held else { return *self = Self::default() };
        let same = self
            .subject
            .as_ref()
            .filter(|(it, _)| it.outline == piece.outline && it.cells.same_cells(&piece.cells));
        match same.map(|(_, generation)| generation == bench.generation()) {
            Some(true) => return,
            Some(false) if is_running => {
                self.stop_seeking();
                if self.forecast.is_some()
                    || self.line.as_ref().is_some_and(|(_, since)| now < *since + REFRESH)
                {
                    return;
                }
            }
            _ => *self = Self::default(),
        }
        self.subject = Some((piece.clone(), bench.generation().clone()));
        let (board, cells, settings) = inputs(piece, bench);
        // A stamp that has just been placed is still held, on top of itself.
        if board.topology.wrapped(&cells).difference(&board.cells).is_empty() {
            return self.line = Some((None, now));
        }
        let is_large = board.cells.root().population() > SMALL_BOARD;
        self.starts_at = if is_large { now + POINTER_REST } else { now };
        self.forecast = Some(Job::new(async move |meter| foresee(&meter, &board, &cells, settings).await));
    }

    /// Looks for a spot for the piece that it follows.
    pub fn seek_spot(&mut self, bench: &mut Workbench) -> Result<()> {
        let (piece, _) =
            self.subject.as_ref().ok_or_else(|| Error::invalid("pick up a piece first, such as an eater"))?;
        let (board, cells, settings) = inputs(piece, bench);
        self.fitting = Some(Job::new(async move |meter| fit(&meter, &board, &cells, settings).await));
        Ok(())
    }

    pub fn is_seeking(&self) -> bool {
        self.fitting.is_some()
    }

    pub fn stop_seeking(&mut self) {
        (self.fitting, self.places_when_found) = (None, false);
    }

    pub fn is_busy(&self) -> bool {
        self.forecast.is_some() || self.is_seeking()
    }

    /// How soon it has work to do, if it is busy.
    pub fn rest(&self, now: Duration) -> Duration {
        if self.is_seeking() { Duration::ZERO } else { self.starts_at.saturating_sub(now) }
    }

    /// Does one slice.
    pub fn work(&mut self, now: Duration) -> Option<News> {
        if let Some(fitting) = &mut self.fitting {
            let (found, is_placed) = (fitting.work()?, self.places_when_found);
            self.stop_seeking();
            let none = || Error::invalid("no spot was found near here in which it takes part and survives");
            let piece = found.and_then(|cells| cells.and_then(Piece::around).ok_or_else(none));
            return Some(News::Spot { piece: piece.into(), is_placed });
        }
        let forecast = self.forecast.as_mut().filter(|_| now >= self.starts_at)?.work()?;
        let (tone, text) = in_words(forecast.unwrap_or(Forecast::TooLarge));
        (self.forecast, self.line) = (None, Some((Some(wire::Foresight { text, tone }), now)));
        Some(News::Line)
    }

    pub fn line(&self) -> Option<wire::Foresight> {
        let waiting = |text: &str| Some(wire::Foresight { text: text.into(), tone: Tone::Waiting });
        match &self.line {
            _ if self.is_seeking() => waiting("Looking for a spot…"),
            Some((line, _)) => line.clone(),
            None => waiting("Looking ahead…").filter(|_| self.is_busy()),
        }
    }
}

fn in_words(forecast: Forecast) -> (Tone, String) {
    let ships = |ships: Ships, is_absorbed: bool| match ships {
        Ships::Stream { is_all: false } if is_absorbed => "a stream, though something still grows".into(),
        Ships::Stream { .. } => "the stream".into(),
        Ships::Few(ships) => objects_in_words(&ships),
    };
    match forecast {
        Forecast::Overlaps => (Tone::Bad, "Overlaps live cells".into()),
        Forecast::NeverMeets(Ending::GoesOn) => (Tone::Neutral, "Never touches anything".into()),
        Forecast::NeverMeets(Ending::Dies) => (Tone::Neutral, "Never touches anything, and dies out".into()),
        Forecast::NeverMeets(Ending::HitsEdge) => (Tone::Neutral, "Touches nothing but the edge".into()),
        Forecast::Destroyed { at } => (Tone::Bad, format!("Destroyed at generation {}", grouped(at))),
        Forecast::Meets { at } => (Tone::Neutral, format!("Meets other cells at generation {}", grouped(at))),
        Forecast::Survives { effect, meets_at } => match (effect, grouped(meets_at)) {
            (Effect::Absorbs(what), _) => (Tone::Good, format!("Absorbs {}", ships(what, true))),
            (Effect::Redirects(what), _) => (Tone::Good, format!("Redirects {}", ships(what, false))),
            (Effect::IsStopped, _) => (Tone::Good, "Goes on firing, and its stream is stopped".into()),
            (Effect::BreaksGun, _) => (Tone::Bad, "Survives, but breaks the gun".into()),
            (Effect::Nothing, at) => {
                (Tone::Neutral, format!("Touched at generation {at}, with no lasting effect"))
            }
            (Effect::Other, at) => {
                (Tone::Neutral, format!("Survives, but changes the rest from generation {at}"))
            }
        },
        Forecast::CannotTell { has_met, until } => {
            let so_far = if has_met { "survives" } else { "touches nothing" };
            (Tone::Neutral, format!("Cannot tell: it {so_far} up to generation {}", grouped(until)))
        }
        Forecast::TooLarge => (Tone::Neutral, "Cannot tell: there are too many cells to look ahead".into()),
    }
}
