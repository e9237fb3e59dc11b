//! The line that says what the held piece would do where it is, and the jump to a spot where it does some good.

use std::time::Duration;

use num_bigint::BigUint;

use super::Player;
use super::editor::BoardPiece;
use super::tasks::{FORECAST, SPOT_SEARCH, Task, TaskEvent};
use super::wire::{ForecastLine, Tone};
use super::workbench::Workbench;
use crate::analysis::foresight::{
    AffectedShips, CircuitForecast, Effect, EndingAlone, Forecast, foresee_in_circuit,
};
use crate::analysis::identify::objects_in_words;
use crate::analysis::job::Job;
use crate::analysis::names::of_part;
use crate::base::text::{grouped, joined};
use crate::build::snapping::next_spot;
use crate::cells::Cells;
use crate::circuit::Signal;
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};

/// While the board runs, the line stands for this long before it is worked out again.
const REFRESH: Duration = Duration::from_millis(400);

/// On a board of more cells than this a slice may be long enough to notice, so the work waits for the piece to rest.
const SMALL_BOARD: u64 = 2000;
const POINTER_REST: Duration = Duration::from_millis(150);

/// The line about the held piece, and the piece and the generation that it is about.
#[derive(Default)]
pub struct PieceForecast {
    piece: Option<BoardPiece>,
    generation: BigUint,
    line: Option<ForecastLine>,
    /// The time from which the line is worked out again, if the board has run on.
    refresh_at: Duration,
    /// Whether the user has asked for the piece to be placed while its spot is still being looked for.
    pub places_when_found: bool,
}

/// Returns the board, the piece's cells and the settings for a job that leaves the board's engine its memory and cores.
fn inputs(mut piece: BoardPiece, bench: &mut Workbench) -> (Moment, Cells, Settings) {
    let settings =
        Settings { engine: None, threads: 1, memory: bench.settings().memory / 4, ..bench.settings() };
    let board = bench.round().now.clone();
    piece.wrap_onto(board.topology);
    (board, piece.cells, settings)
}

fn waiting(text: &str) -> Option<ForecastLine> {
    Some(ForecastLine { text: text.into(), tone: Tone::Waiting })
}

impl Player {
    /// Starts a new forecast if the held piece is another, or the board has moved on.
    pub(super) fn follow_held_piece(&mut self) {
        let Self { forecast, bench, tasks, .. } = self;
        let held = self.editor.held.as_ref().map(|held| &held.piece);
        let is_same = match (held, &forecast.piece) {
            (None, None) => return,
            (Some(held), Some(last)) => held.outline == last.outline && held.cells.is_same_as(&last.cells),
            _ => false,
        };
        if is_same && forecast.generation == *bench.generation() {
            return;
        }
        if !is_same || self.playback.is_paused() {
            tasks.cancel_on(TaskEvent::PieceChanged);
            *forecast = PieceForecast { line: held.and(waiting("Looking ahead…")), ..Default::default() };
        }
        let now = (self.clock)();
        let Some(piece) = held.filter(|_| !tasks.has(&FORECAST) && now >= forecast.refresh_at) else {
            return;
        };
        (forecast.piece, forecast.generation) = (Some(piece.clone()), bench.generation().clone());
        let (board, cells, settings) = inputs(piece.clone(), bench);
        // A stamp that has just been placed is still held, on top of itself.
        if board.topology.wrapped(&cells).difference(&board.cells).is_empty() {
            return (forecast.line, forecast.refresh_at) = (None, now + REFRESH);
        }
        let starts_at = if board.cells.root().population() > SMALL_BOARD { now + POINTER_REST } else { now };
        let own_parts = self.editor.snapper.own_parts.clone();
        let job = Job::new(async move |context| {
            foresee_in_circuit(&context, &board, &cells, &own_parts, settings).await
        });
        let task = Task::new(&FORECAST, "", job, |Player { forecast, clock, .. }, result| {
            let (tone, text) = in_words(result.unwrap_or(Forecast::TooLarge));
            (forecast.line, forecast.refresh_at) = (Some(ForecastLine { text, tone }), clock() + REFRESH);
            Ok(Vec::new())
        });
        self.start_task(Task { starts_at, ..task });
    }

    /// Pauses the board, and starts to look for a spot for the held piece, or else for the selection, which it lifts.
    pub(super) fn find_spot(&mut self) -> Result<()> {
        if self.editor.held.is_some() || self.editor.selection.is_some() {
            self.stop();
            if self.editor.held.is_none() {
                self.editor.lift(&mut self.bench)?;
            }
            self.spread_commits();
        }
        self.follow_held_piece();
        let no_piece = || Error::invalid("pick up a piece first, such as an eater");
        let (board, cells, settings) =
            inputs(self.forecast.piece.clone().ok_or_else(no_piece)?, &mut self.bench);
        let earlier = self.editor.held.as_ref().map(|held| held.jumps.clone()).unwrap_or_default();
        let mut jumps =
            if earlier.last().is_some_and(|last| last.is_same_as(&cells)) { earlier } else { vec![cells] };
        let own_parts = self.editor.snapper.own_parts.clone();
        let job = Job::new(async move |context| {
            let found = next_spot(&context, &board, &mut jumps, &own_parts, settings).await?;
            Ok((found, jumps))
        });
        self.forecast.places_when_found &= self.tasks.has(&SPOT_SEARCH);
        self.start_task(Task::new(&SPOT_SEARCH, "", job, |player, outcome: Result<_>| {
            let no_spot =
                || Error::invalid("no spot was found near here in which it takes part and survives");
            let (found, jumps) = outcome?;
            player.editor.jump_to(found.and_then(BoardPiece::around).ok_or_else(no_spot)?, &mut player.view);
            if let Some(held) = &mut player.editor.held {
                held.jumps = jumps;
            }
            if player.forecast.places_when_found {
                player.editor.place(&mut player.bench)?;
            }
            Ok(Vec::new())
        }));
        Ok(())
    }

    pub(super) fn forecast_line(&self) -> Option<ForecastLine> {
        if self.tasks.has(&SPOT_SEARCH) {
            waiting("Looking for a spot…")
        } else {
            self.forecast.line.clone()
        }
    }
}

fn in_words(forecast: Forecast) -> (Tone, String) {
    use Tone::{Bad, Good, Neutral};
    let ships = |ships: AffectedShips, is_absorbed: bool| match ships {
        AffectedShips::Stream { is_all: false } if is_absorbed => {
            "a stream, though something still grows".into()
        }
        AffectedShips::Stream { .. } => "the stream".into(),
        AffectedShips::Few(ships) => objects_in_words(&ships),
    };
    match forecast {
        Forecast::Overlaps => (Bad, "Overlaps live cells".into()),
        Forecast::NeverMeets(EndingAlone::GoesOn) => (Neutral, "Never touches anything".into()),
        Forecast::NeverMeets(EndingAlone::Dies) => (Neutral, "Never touches anything, and dies out".into()),
        Forecast::NeverMeets(EndingAlone::HitsEdge) => (Neutral, "Touches nothing but the edge".into()),
        Forecast::Destroyed { at } => (Bad, format!("Destroyed at generation {}", grouped(at))),
        Forecast::Meets { at } => (Neutral, format!("Meets other cells at generation {}", grouped(at))),
        Forecast::Survives { effect, meets_at } => match (effect, grouped(meets_at)) {
            (Effect::Absorbs(what), _) => (Good, format!("Absorbs {}", ships(what, true))),
            (Effect::Redirects(what), _) => (Good, format!("Redirects {}", ships(what, false))),
            (Effect::IsStopped, _) => (Good, "Goes on firing, and its stream is stopped".into()),
            (Effect::BreaksGun, _) => (Bad, "Survives, but breaks the gun".into()),
            (Effect::Nothing, at) => (Neutral, format!("Touched at generation {at}, with no lasting effect")),
            (Effect::Other, at) => (Neutral, format!("Survives, but changes the rest from generation {at}")),
        },
        Forecast::CannotTell { has_met, until } => {
            let so_far = if has_met { "survives" } else { "touches nothing" };
            (Neutral, format!("Cannot tell: it {so_far} up to generation {}", grouped(until)))
        }
        Forecast::TooLarge => (Neutral, "Cannot tell: there are too many cells to look ahead".into()),
        Forecast::InCircuit(forecast) => circuit_in_words(forecast),
    }
}

fn circuit_in_words(forecast: CircuitForecast) -> (Tone, String) {
    let the = |name: String| format!("the {}", of_part(&name));
    let text = match forecast {
        CircuitForecast::TooFast { gap, repeat_time } => {
            return (
                Tone::Bad,
                format!(
                    "Gliders come every {gap} generations, and {gap} is below its repeat time of {repeat_time}"
                ),
            );
        }
        CircuitForecast::Clashes { with } => {
            return (
                Tone::Bad,
                format!("Joins {}, but without an eater or more room no signal gets through", the(with)),
            );
        }
        CircuitForecast::Passes { part, input, outputs } => {
            let by = part.map(|name| format!(" by {}", the(name))).unwrap_or_default();
            match outputs[..] {
                [only] if only.is_glider() && input.is_glider() && only.heading() != input.heading() => {
                    format!("Reflected to the {}{by}", only.heading_in_words())
                }
                [only] if only.kind == input.kind => {
                    format!("Passed on to the {}{by}", only.heading_in_words())
                }
                _ => format!("Converted{by} to {}", joined(outputs.iter().map(Signal::to_string).collect())),
            }
        }
        CircuitForecast::Takes { input, is_reflector, is_stream } => {
            let what = if is_stream { "the stream".into() } else { format!("a {input}") };
            format!("{} {what}", if is_reflector { "Redirects" } else { "Takes in" })
        }
        CircuitForecast::Joins { after, before } => {
            let ends = [
                after.map(|name| format!("follows {}", the(name))),
                before.map(|name| format!("feeds {}", the(name))),
            ];
            format!("Joined: it {}", joined(ends.into_iter().flatten().collect()))
        }
    };
    (Tone::Good, text)
}
