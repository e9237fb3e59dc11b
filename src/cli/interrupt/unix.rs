//! Signals on Unix.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use super::LAST_SIGNAL;

/// Makes each signal do nothing but leave its number in [`LAST_SIGNAL`].
pub fn catch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        flag::register_usize(signal, Arc::clone(&LAST_SIGNAL), signal as usize)?;
    }
    Ok(())
}

/// Makes SIGINT and SIGTERM end the process. Without a handler, the first process of a container would ignore them.
pub fn exit_on_signals() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 128 + signal, Arc::new(true.into()))?;
    }
    Ok(())
}

/// Returns SIGHUP, unless the process is set to ignore it, as under `nohup`.
#[allow(unsafe_code, reason = "no safe call tells what a signal is set to do")]
fn hang_up() -> Option<c_int> {
    let mut action = std::mem::MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills in `action`, for which all zeros are valid too.
    let action = unsafe {
        libc::sigaction(SIGHUP, std::ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(SIGHUP)
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process.
pub fn survive_file_size_limit() {
    let _ = flag::register(SIGXFSZ, Arc::default());
}
