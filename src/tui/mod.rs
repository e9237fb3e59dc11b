//! The player in a terminal: an editor on its screen, or plain frames in a pipe.
//!
//! Three threads share the work, so that keys are answered whatever the engine is doing. One reads the terminal, one
//! runs the player ([`player_thread`]), and the main thread passes what they send to the [`App`] and shows the result.

mod app;
mod colours;
mod keys;
mod mouse;
mod outlines;
mod panels;
mod picture;
mod plain;
mod play_plan;
mod player_thread;
mod ports;
mod regions;
mod screen;
mod signals;
mod state;
mod status;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use crossterm::event::{self, Event};

use crate::format::Document;
use crate::player::Launch;
use crate::player::wire::Request;
use crate::work::control::Control;
use app::App;
use colours::TerminalAbilities;
pub use play_plan::{PlayEnding, PlayPlan};
use player_thread::{HostOrder, HostReport, PlayerThread};
use signals::{LONGEST_WAIT, Signals};
use terminal::Terminal;
pub use words::parse_speed;

/// Faster speeds skip generations instead of drawing more often than this.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// How long Ctrl+C waits for the player to take in the last edits. The player may be stuck in a file.
const WAIT_FOR_LAST_EDITS: Duration = Duration::from_millis(500);

/// What the two other threads send to the main thread.
enum ThreadMessage {
    Terminal(io::Result<Event>),
    Player(Vec<HostReport>),
}

/// Plays to the end, and leaves the last board on standard output.
///
/// However the play ends, this also returns any edits that the user neither saved nor gave up.
pub fn play(launch: Launch, plan: PlayPlan, control: &Control) -> (Result<PlayEnding>, Option<Document>) {
    let has_screen = io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        && terminal::size().is_ok_and(|size| size.width > 0 && size.height > 0);
    if !has_screen {
        return (plain::play(launch, &plan, control), None);
    }
    let mut app = App::new(&plan, TerminalAbilities::detect(plan.ascii, |name| std::env::var(name).ok()));
    let ending = panic::catch_unwind(AssertUnwindSafe(|| edit(&mut app, launch, plan, control)));
    let ending = ending.unwrap_or_else(|_| Err(anyhow!("the editor failed")));
    (ending, app.state.unsaved.map(|edit| edit.document))
}

fn edit(app: &mut App, launch: Launch, plan: PlayPlan, control: &Control) -> Result<PlayEnding> {
    let (sender, channel) = mpsc::channel();
    let reporter = sender.clone();
    let player = PlayerThread::spawn(launch, plan, move |reports| {
        reporter.send(ThreadMessage::Player(reports)).is_ok()
    })?;
    let signals = Signals::catch().context("cannot listen for signals")?;
    let mut display = Terminal::open().context("cannot take over the terminal")?;
    thread::spawn(move || read_terminal(&sender));
    let ending = interact(app, &mut display, &player, &channel, &signals, control);
    drop(display);
    if !matches!(ending, Ok(PlayEnding::Finished)) {
        collect_last_edits(app, &player, &channel);
    }
    let ending = ending?;
    terminal::print(&screen::last_board(app))?;
    Ok(ending)
}

fn read_terminal(channel: &Sender<ThreadMessage>) {
    loop {
        let event = event::read();
        let has_failed = event.is_err();
        if channel.send(ThreadMessage::Terminal(event)).is_err() || has_failed {
            return;
        }
    }
}

fn interact(
    app: &mut App,
    display: &mut Terminal,
    player: &PlayerThread,
    channel: &Receiver<ThreadMessage>,
    signals: &Signals,
    control: &Control,
) -> Result<PlayEnding> {
    let (mut next_frame, mut is_stale) = (Instant::now(), true);
    loop {
        is_stale |= app.resize(terminal::size()?);
        if Instant::now() >= next_frame && std::mem::take(&mut app.state.needs_frame) {
            app.state.ask(Request::Frame);
            next_frame = Instant::now() + FRAME_TIME;
        }
        player.send(std::mem::take(&mut app.state.orders));
        if let Some(ending) = app.state.ending {
            return Ok(ending);
        }
        if control.is_stopped() || signals.has_hung_up() {
            return Ok(PlayEnding::Interrupted);
        }
        ensure!(player.is_alive(), "the player failed");
        if std::mem::take(&mut app.state.wants_suspending) {
            signals::suspend_job()?;
        }
        if signals.take_suspension() {
            terminal::restore();
            signals::wait_to_be_resumed()?;
            // A job that was woken only to be ended must not reach for the terminal, which would stop it again.
            thread::sleep(LONGEST_WAIT);
            continue;
        }
        if signals.take_resumption() | std::mem::take(&mut app.state.wants_redrawing) {
            display.take_over()?;
            is_stale = true;
        }
        if let Some(text) = app.state.clipboard.take() {
            display.copy(&text)?;
        }
        if std::mem::take(&mut is_stale) {
            display.show(screen::draw(app))?;
        }
        let until_frame = next_frame.saturating_duration_since(Instant::now());
        let wait = if app.state.needs_frame { until_frame } else { LONGEST_WAIT };
        for item in channel.recv_timeout(wait).into_iter().chain(channel.try_iter()) {
            match item {
                ThreadMessage::Terminal(event) => app.handle(event.context("cannot read the keyboard")?),
                ThreadMessage::Player(reports) => {
                    reports.into_iter().for_each(|report| app.take_report(report))
                }
            }
            is_stale = true;
        }
    }
}

fn collect_last_edits(app: &mut App, player: &PlayerThread, channel: &Receiver<ThreadMessage>) {
    app.state.orders.push(HostOrder::CatchUp);
    player.send(std::mem::take(&mut app.state.orders));
    let deadline = Instant::now() + WAIT_FOR_LAST_EDITS;
    while let Ok(item) = channel.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        let ThreadMessage::Player(reports) = item else { continue };
        for report in reports {
            match report {
                HostReport::Unsaved(edit) => app.state.unsaved = edit.map(|edit| *edit),
                HostReport::CaughtUp => return,
                _ => {}
            }
        }
    }
}
