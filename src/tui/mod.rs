//! Playing a pattern: on the screen of a terminal, or as plain frames in a pipe.

mod canvas;
mod pace;
mod plain;
mod playback;
mod screen;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

pub use canvas::centred_on;
pub use playback::Playback;
use terminal::Session;

/// The longest wait before looking for a signal again.
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// Faster speeds skip generations instead of drawing more often than this.
const FRAME_TIME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The last generation was reached, or the user quit.
    Finished,
    /// Ctrl+C was pressed or `interrupted` said so.
    Interrupted,
}

/// Plays to the end, and leaves the last board on standard output.
pub fn play(mut playback: Playback, interrupted: &dyn Fn() -> bool) -> Result<Ending> {
    let has_screen = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let Some(mut session) = has_screen.then(Session::open).and_then(io::Result::ok) else {
        return plain::play(&mut playback, &mut io::stdout().lock(), interrupted);
    };
    let ending = interact(&mut session, &mut playback, interrupted);
    let size = session.size();
    drop(session);
    terminal::print(&screen::last_board(&mut playback, size?))?;
    ending
}

fn interact(
    session: &mut Session,
    playback: &mut Playback,
    interrupted: &dyn Fn() -> bool,
) -> Result<Ending> {
    let mut stale = true;
    let mut next_frame = Instant::now();
    while !playback.is_over() {
        if stale && Instant::now() >= next_frame {
            session.draw(|frame| screen::draw(frame, playback))?;
            (stale, next_frame) = (false, Instant::now() + FRAME_TIME);
        }
        let mut wait = playback.rest(LONGEST_WAIT);
        while event::poll(std::mem::take(&mut wait))? {
            if let Event::Key(key) = event::read()?
                && let Some(ending) = press(key, playback)
            {
                return Ok(ending);
            }
            stale = true;
        }
        if interrupted() {
            return Ok(Ending::Interrupted);
        }
        stale |= playback.advance(u64::MAX)?;
    }
    Ok(Ending::Finished)
}

fn press(key: KeyEvent, playback: &mut Playback) -> Option<Ending> {
    match key.code {
        _ if key.is_release() => {}
        // In raw mode Ctrl+C arrives as a key, not as a signal.
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Some(Ending::Interrupted);
        }
        KeyCode::Char('q') | KeyCode::Esc => return Some(Ending::Finished),
        KeyCode::Enter => playback.toggle_pause(),
        KeyCode::Char(' ') => playback.pause_or_step(),
        KeyCode::Char('+' | '=') => playback.pace.scale(2.0),
        KeyCode::Char('-') => playback.pace.scale(0.5),
        _ => {}
    }
    None
}
