//! On Windows a lock keeps readers out too, and an open file cannot always be replaced. So the file stays closed, and
//! its owner holds a hidden one beside it, which nobody else can open. Windows deletes that when it is closed.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;

use crate::Result;
use crate::format::cannot_write;
use crate::storage::busy::{PAUSE, SHARING_VIOLATION, retry_while_busy};
use crate::storage::{read_within, replaceable_target, save_bytes};
use crate::work::allowance::Allowance;

const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

/// A file that one process at a time keeps saving.
pub struct LockedFile {
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    /// Locks a file, and returns it with what it held, or `None` if another process has it. A file that was not there
    /// appears whole, with `first` in it.
    pub fn open(path: &Path, first: &[u8]) -> Result<Option<(Self, Vec<u8>)>> {
        let lock = try_lock(path).map_err(|cause| cannot_write(cause).within(path.display()))?;
        let Some(_lock) = lock else { return Ok(None) };
        let held = match path.exists() {
            true => read_within(path, Allowance::default())?,
            false => save_bytes(path, first).map(|()| Vec::new())?,
        };
        Ok(Some((Self { path: path.into(), _lock }, held)))
    }

    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        save_bytes(&self.path, bytes)
    }
}

/// Waits until no other process has its turn at an open file, and then does some work on it.
pub fn in_turn<T>(_: &File, path: &Path, work: impl FnOnce() -> T) -> T {
    let mut lock = try_lock(path);
    while matches!(lock, Ok(None)) {
        sleep(PAUSE);
        lock = try_lock(path);
    }
    // A folder may take no new file, which is no reason to refuse the work.
    work()
}

/// Opens the file that stands for the lock, or gives `None` if another process has it open.
fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let target = replaceable_target(path).unwrap_or_else(|| path.into());
    let name =
        OsString::from_iter([".gol-".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()]);
    let mut options = OpenOptions::new();
    options.write(true).create(true).truncate(false).share_mode(0);
    options.attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is denied for a moment while the last owner's file is being deleted.
    retry_while_busy(|| match options.open(target.with_file_name(&name)) {
        Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        outcome => outcome.map(Some),
    })
}
