//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, ContentStyle};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate,
    EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::{Backend, CrosstermBackend, IntoCrossterm};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};

/// Whether the terminal has been taken over, and so must be given back. Leaving the alternate screen twice would move
/// the cursor.
static TAKEN: Mutex<bool> = Mutex::new(false);

/// Locks `TAKEN`. The lock is held while writing, so that no picture follows the restoring done by another thread's
/// panic.
fn taken() -> MutexGuard<'static, bool> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn size() -> io::Result<Size> {
    terminal::size().map(Size::from)
}

/// The terminal in raw mode on the alternate screen, with the mouse, until this is dropped.
#[derive(Default)]
pub struct Terminal {
    shown: Buffer,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        // A panic's message would vanish with the alternate screen, so that must go first.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let mut display = Self::default();
        display.take_over()?;
        Ok(display)
    }

    /// Sets up the terminal afresh, since a shell may have changed the screen and the modes.
    pub fn take_over(&mut self) -> io::Result<()> {
        restore();
        self.shown = Buffer::default();
        let mut taken = taken();
        terminal::enable_raw_mode()?;
        *taken = true;
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap, EnableMouseCapture)?;
        // An old Windows console has no bracketed paste, and works without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Writes only what differs from the last picture, in one piece.
    pub fn show(&mut self, picture: Buffer) -> io::Result<()> {
        if picture == self.shown {
            return Ok(());
        }
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        if picture.area != self.shown.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(picture.area);
        }
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff(&picture).into_iter())?;
        queue!(bytes, EndSynchronizedUpdate)?;
        self.shown = picture;
        let taken = taken();
        if *taken {
            io::stdout().write_all(&bytes)?;
        }
        io::stdout().flush()
    }

    /// Puts text on the clipboard by OSC 52, which also works over SSH.
    pub fn copy(&mut self, text: &[u8]) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

pub fn restore() {
    let mut taken = taken();
    if std::mem::take(&mut *taken) {
        // Each step is worth trying even if another fails, and there is nowhere to report a failure.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Prints `buffer` as ordinary lines, which scroll with the shell's own output.
pub fn print(buffer: &Buffer) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
        let length = row.iter().rposition(|cell| *cell != Cell::EMPTY).map_or(0, |last| last + 1);
        for run in row[..length].chunk_by(|a, b| a.style() == b.style()) {
            write!(out, "{}", style_of(&run[0]).apply(run.iter().map(Cell::symbol).collect::<String>()))?;
        }
        writeln!(out)?;
    }
    out.flush()
}

fn style_of(cell: &Cell) -> ContentStyle {
    let colour = |colour: Color| (colour != Color::Reset).then(|| colour.into_crossterm());
    let mut style = ContentStyle::new();
    (style.foreground_color, style.background_color) = (colour(cell.fg), colour(cell.bg));
    if cell.modifier.contains(Modifier::BOLD) {
        style.attributes.set(Attribute::Bold);
    }
    style
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IS_CHILD: &str = "GOL_TEST_PANICS";

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal_before_its_message() {
        if std::env::var_os(IS_CHILD).is_some() {
            std::mem::forget(Terminal::open().unwrap());
            std::thread::spawn(|| panic!("on purpose")).join().unwrap_err();
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread_restores", "--nocapture"]);
        command.env(IS_CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let output = io::read_to_string(pty.master.try_clone_reader().unwrap()).unwrap();
        assert!(child.wait().unwrap().success());
        let (before, _) = output.split_once("on purpose").unwrap();
        for code in ["?1049h", "?1049l", "?25h", "?1000l", "?2004l"] {
            assert!(before.contains(code), "{code} is missing from {before:?}");
        }
        assert_eq!(pty.master.get_termios().unwrap().local_flags, modes.local_flags);
    }
}
