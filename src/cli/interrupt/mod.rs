//! Signals that would end the program in the middle of a save.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use crate::storage;
#[cfg(unix)]
pub use system::survive_file_size_limit;

const SIGINT: u8 = 2;
const CANNOT_LISTEN: &str = "cannot listen for Ctrl+C";

/// Holds the number of the last signal, or 0, for a loop to find between its slices.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on Ctrl+C, SIGTERM and SIGHUP no longer end the process.
    pub fn catch() -> Result<Self> {
        system::catch().map(Self).context(CANNOT_LISTEN)
    }

    pub fn has_arrived(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// What a shell reports for a program ended by the signal. With none, Ctrl+C came as a key.
    pub fn exit_code(&self) -> ExitCode {
        let signal = if self.has_arrived() { self.0.load(Ordering::Relaxed) as u8 } else { SIGINT };
        ExitCode::from(128 + signal)
    }

    /// Lets a save finish before a signal takes effect. A pipe may never take it all, so that is not waited for.
    pub fn after_save(path: Option<&Path>, save: impl FnOnce() -> Result<()>) -> Result<ExitCode> {
        let interrupt = path.is_some_and(storage::is_replaceable).then(Self::catch).transpose()?;
        save()?;
        Ok(interrupt.filter(Self::has_arrived).map_or(ExitCode::SUCCESS, |interrupt| interrupt.exit_code()))
    }
}

/// From now on Ctrl+C and SIGTERM end the process at once, with the code that a shell would report.
pub fn exit_on_signals() -> Result<()> {
    system::exit_on_signals().context(CANNOT_LISTEN)
}
