//! Ctrl+C and SIGTERM, noted for a loop to find between its slices.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Holds the number of the last signal, or 0.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on these signals no longer end the process. SIGHUP is left alone, so that `nohup` works.
    pub fn catch() -> Result<Self> {
        let last = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&last), signal as usize)
                .context("cannot listen for Ctrl+C")?;
        }
        Ok(Self(last))
    }

    pub fn has_arrived(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// What a shell reports for a program ended by the signal. With none, Ctrl+C came as a key.
    pub fn exit_code(&self) -> ExitCode {
        let signal = if self.has_arrived() { self.0.load(Ordering::Relaxed) as u8 } else { SIGINT as u8 };
        ExitCode::from(128 + signal)
    }
}
