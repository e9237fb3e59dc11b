//! Interrupts a running `gol`.

use std::process::Child;

/// Sends a signal such as `TERM`.
#[cfg(unix)]
pub fn send(signal: &str, child: &Child) {
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -{signal} {}", child.id())])
        .status()
        .unwrap();
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &Child) {
    send("INT", child);
}

#[cfg(windows)]
pub fn press_ctrl_c(child: &Child) {
    send(windows_sys::Win32::System::Console::CTRL_C_EVENT, child);
}

/// Delivers an event as a console does, by running `CtrlRoutine` in the child. The public call would reach the whole
/// console, with the other tests in it.
#[cfg(windows)]
#[allow(unsafe_code, reason = "no safe call sends an event to one process")]
pub fn send(event: u32, child: &Child) {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::{null, null_mut, without_provenance};

    use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};
    use windows_sys::Win32::System::Threading::{CreateRemoteThread, LPTHREAD_START_ROUTINE};
    use windows_sys::s;

    // SAFETY: the routine is a thread's start that takes the event, and has the same address in every process.
    let thread = unsafe {
        let routine = GetProcAddress(GetModuleHandleA(s!("kernel32")), s!("CtrlRoutine")).unwrap();
        let start =
            std::mem::transmute::<unsafe extern "system" fn() -> isize, LPTHREAD_START_ROUTINE>(routine);
        CreateRemoteThread(
            child.as_raw_handle(),
            null(),
            0,
            start,
            without_provenance(event as usize),
            0,
            null_mut(),
        )
    };
    assert!(!thread.is_null(), "{}", std::io::Error::last_os_error());
}
