//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::backend::{CrosstermBackend, IntoCrossterm};
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::execute;
use ratatui::crossterm::style::{Attribute, ContentStyle};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};
use ratatui::{Frame, Terminal};

/// Whether there is anything to give back. Leaving the alternate screen twice would move the cursor.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Raw mode on the alternate screen, until it is dropped.
pub struct Session(Terminal<CrosstermBackend<io::BufWriter<io::Stdout>>>);

impl Session {
    pub fn open() -> io::Result<Self> {
        let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
        let session = Self(Terminal::new(backend)?);
        if session.size()?.width == 0 {
            return Err(io::Error::other("the terminal has no size"));
        }
        // A panic's message would vanish with the alternate screen, so that must go first.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(session)
    }

    pub fn size(&self) -> io::Result<Size> {
        self.0.size()
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // Each step is worth trying even if the other fails, and there is nowhere to report a failure.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    }
}

/// Prints `buffer` as ordinary lines, which scroll with the shell's own output.
pub fn print(buffer: &Buffer) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
        let length = row.iter().rposition(|cell| cell.symbol() != " ").map_or(0, |last| last + 1);
        for run in row[..length].chunk_by(|a, b| a.style() == b.style()) {
            write!(out, "{}", style_of(&run[0]).apply(run.iter().map(Cell::symbol).collect::<String>()))?;
        }
        writeln!(out)?;
    }
    out.flush()
}

fn style_of(cell: &Cell) -> ContentStyle {
    let mut style = ContentStyle::new();
    style.foreground_color = (cell.fg != Color::Reset).then(|| cell.fg.into_crossterm());
    for (modifier, attribute) in [(Modifier::BOLD, Attribute::Bold), (Modifier::DIM, Attribute::Dim)] {
        if cell.modifier.contains(modifier) {
            style.attributes.set(attribute);
        }
    }
    style
}
