//! Catching the signals that would otherwise end the program in the middle of a run or a save.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

use crate::storage;
use crate::work::control::Control;
#[cfg(unix)]
pub use system::survive_file_size_limit;

const SIGINT: u8 = 2;
const CANNOT_LISTEN: &str = "cannot listen for Ctrl+C";

/// The number of the last signal that was caught, or 0.
static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Keeps Ctrl+C, SIGTERM and SIGHUP from ending the process, and returns a control whose work they stop instead.
pub fn catch() -> Result<Control> {
    system::catch().context(CANNOT_LISTEN)?;
    Ok(Control::stopping_when(|| LAST_SIGNAL.load(Ordering::Relaxed) != 0))
}

/// Returns the code that a shell reports for a program that the last signal ended. If no signal was caught, Ctrl+C came
/// as a key.
pub fn exit_code() -> ExitCode {
    let signal = LAST_SIGNAL.load(Ordering::Relaxed) as u8;
    ExitCode::from(128 + if signal == 0 { SIGINT } else { signal })
}

/// Lets a save finish before a signal takes effect. A save to a pipe is not waited for, since the pipe may never take
/// it all.
pub fn after_save(path: Option<&Path>, save: impl FnOnce() -> Result<()>) -> Result<ExitCode> {
    let control = if path.is_some_and(storage::is_replaceable) { catch()? } else { Control::default() };
    save()?;
    Ok(if control.is_stopped() { exit_code() } else { ExitCode::SUCCESS })
}

/// Makes Ctrl+C and SIGTERM end the process at once, with the code that a shell would report.
pub fn exit_on_signals() -> Result<()> {
    system::exit_on_signals().context(CANNOT_LISTEN)
}
