//! The events of a Windows console, taken as signals. Ctrl+C and Ctrl+Break are SIGINT, and closing it is a hang-up.
//!
//! The C library's own signals would miss the last two, and under Wine `signal-hook` crashes on the first.

use std::sync::atomic::Ordering;
use std::{io, process, thread};

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use super::{LAST_SIGNAL, SIGINT};

const SIGHUP: u8 = 1;

/// Makes each signal do nothing but leave its number in [`LAST_SIGNAL`].
pub fn catch() -> io::Result<()> {
    extern "system" fn note(event: u32) -> BOOL {
        LAST_SIGNAL.store(signal_for(event).into(), Ordering::Relaxed);
        // After a hang-up Windows ends the process as soon as this returns. Waiting gives the save five seconds.
        if signal_for(event) == SIGHUP {
            loop {
                thread::park();
            }
        }
        true.into()
    }
    handle_with(note)
}

pub fn exit_on_signals() -> io::Result<()> {
    extern "system" fn exit(event: u32) -> BOOL {
        process::exit(128 + i32::from(signal_for(event)))
    }
    handle_with(exit)
}

fn signal_for(event: u32) -> u8 {
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) { SIGINT } else { SIGHUP }
}

#[allow(unsafe_code, reason = "no safe call lets a program save while its console closes")]
fn handle_with(handler: extern "system" fn(u32) -> BOOL) -> io::Result<()> {
    // SAFETY: the handler is a plain function, which Windows calls on a thread of its own.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(handler), true.into()) } != 0;
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}
