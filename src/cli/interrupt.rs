//! Signals that would end the program in the middle of a save.

use std::ffi::c_int;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::storage;

/// Holds the number of the last signal, or 0, for a loop to find between its slices.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on Ctrl+C, SIGTERM and SIGHUP no longer end the process.
    pub fn catch() -> Result<Self> {
        let last = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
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

    /// Lets a save finish before a signal takes effect. A pipe may never take it all, so that is not waited for.
    pub fn after_save(path: Option<&Path>, save: impl FnOnce() -> Result<()>) -> Result<ExitCode> {
        let interrupt = path.is_some_and(storage::is_replaceable).then(Self::catch).transpose()?;
        save()?;
        Ok(interrupt.filter(Self::has_arrived).map_or(ExitCode::SUCCESS, |interrupt| interrupt.exit_code()))
    }
}

/// SIGHUP, unless `nohup` has had it ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells what a signal is set to do")]
fn hang_up() -> Option<c_int> {
    let mut action = std::mem::MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills in `action`, for which all zeros are valid too.
    let action = unsafe {
        libc::sigaction(libc::SIGHUP, std::ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
