//! The signals of job control and of hanging up. Systems other than Unix have neither.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGTSTP};

/// The longest wait before looking for a signal again.
pub const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// The flags that the signals set as they arrive.
#[derive(Default)]
pub struct Signals {
    suspension: Arc<AtomicBool>,
    resumption: Arc<AtomicBool>,
    hang_up: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let signals = Self::default();
        #[cfg(unix)]
        for (signal, flag) in
            [(SIGTSTP, &signals.suspension), (SIGCONT, &signals.resumption), (SIGHUP, &signals.hang_up)]
        {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
        }
        Ok(signals)
    }

    pub fn take_suspension(&self) -> bool {
        self.suspension.swap(false, Ordering::Relaxed)
    }

    pub fn take_resumption(&self) -> bool {
        self.resumption.swap(false, Ordering::Relaxed)
    }

    pub fn has_hung_up(&self) -> bool {
        self.hang_up.load(Ordering::Relaxed)
    }
}

/// Does what Ctrl+Z does outside raw mode. The shell takes over only once the whole pipeline has stopped.
pub fn suspend_job() -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    Ok(())
}

pub fn wait_to_be_resumed() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
    Ok(())
}
