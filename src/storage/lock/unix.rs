//! On Unix the file itself is locked, which holds up no reader.
//!
//! An atomic save puts another file in the old one's place, so each new file is locked before it gets there.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::format::cannot_write;
use crate::storage::{read_all, replaceable_target, write_atomically, write_temporary};
use crate::work::allowance::Allowance;

/// A file that one process at a time keeps saving.
pub struct LockedFile {
    path: PathBuf,
    file: File,
}

impl LockedFile {
    /// Locks a file, and returns it with what it held, or `None` if another process has it. A file that was not there
    /// appears whole, with `first` in it.
    pub fn open(path: &Path, first: &[u8]) -> Result<Option<(Self, Vec<u8>)>> {
        let own = |file| Self { path: path.to_owned(), file };
        if let Some(file) = create(path, first) {
            return Ok(Some((own(file), Vec::new())));
        }
        // A file system that cannot name a file without overwriting gets an empty one here.
        let file = OpenOptions::new().read(true).append(true).create(true).open(path);
        let file = file.map_err(|cause| cannot_write(cause).within(path.display()))?;
        // Some network file systems have no locks, which is no reason to refuse the work.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || was_replaced(&file, path) {
            return Ok(None);
        }
        let held = read_all(&file, Allowance::default()).map_err(|error| error.within(path.display()))?;
        Ok(Some((own(file), held)))
    }

    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        self.file = write_atomically(&self.path, |out| lock_and_write(out, bytes))?;
        Ok(())
    }
}

/// Makes the file, locked, unless there is one already or another process gets there first.
fn create(path: &Path, bytes: &[u8]) -> Option<File> {
    let target = replaceable_target(path).filter(|target| !target.exists())?;
    let (temporary, file) = write_temporary(&target, |out| lock_and_write(out, bytes)).ok()?;
    temporary.persist_noclobber(target).ok().and(Some(file))
}

/// Locks a new file and writes to it. The handle that is returned keeps the lock.
fn lock_and_write(out: &mut BufWriter<&File>, bytes: &[u8]) -> Result<File> {
    let temporary = out.get_ref().try_clone().map_err(cannot_write)?;
    let _ = temporary.try_lock();
    out.write_all(bytes).map(|()| temporary).map_err(cannot_write)
}

/// Whether the file's owner saved between the opening of the file and its locking.
fn was_replaced(file: &File, path: &Path) -> bool {
    file.metadata().map(|file| file.ino()).ok() != path.metadata().map(|file| file.ino()).ok()
}

/// Waits until no other process has its turn at an open file, and then does some work on it.
pub fn in_turn<T>(file: &File, _: &Path, work: impl FnOnce() -> T) -> T {
    // Some network file systems have no locks, which is no reason to refuse the work.
    let _ = file.lock();
    let outcome = work();
    let _ = file.unlock();
    outcome
}
