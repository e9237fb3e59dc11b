//! Waits out the moments in which Windows refuses a file because a reader or a virus scanner has it open.

use std::io;
use std::thread::sleep;
use std::time::Duration;

const ACCESS_DENIED: i32 = 5;
pub const SHARING_VIOLATION: i32 = 32;
pub const PAUSE: Duration = Duration::from_millis(5);
const MOST_PAUSES: usize = 400;

/// Makes an attempt, and on Windows repeats it for some seconds while the file is busy.
pub fn retry_while_busy<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_busy = |cause: &io::Error| matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    for _ in 0..MOST_PAUSES {
        match attempt() {
            Err(cause) if cfg!(windows) && is_busy(&cause) => sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}
