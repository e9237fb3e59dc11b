//! A file that one process at a time keeps saving.
//!
//! An atomic save puts another file in the old one's place, so each is locked before it gets there. The system lets go
//! when the process ends, however it ends, and there is no lock file to be left behind.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{read_all, write_atomically};
use crate::Result;
use crate::allowance::Allowance;
use crate::format::cannot_write;

pub struct LockedFile {
    path: PathBuf,
    file: File,
}

impl LockedFile {
    /// Makes an empty file if there is none. Gives `None` if another process has it.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path);
        let file = file.map_err(|cause| cannot_write(cause).within(path.display()))?;
        // Some network file systems have no locks, which is no reason to refuse the work.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || was_replaced(&file, path);
        Ok((!is_taken).then(|| Self { path: path.to_owned(), file }))
    }

    /// What it held when it was opened.
    pub fn read(&self) -> Result<Vec<u8>> {
        read_all(&self.file, Allowance::default()).map_err(|error| error.within(self.path.display()))
    }

    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        self.file = write_atomically(&self.path, |out| {
            let draft = out.get_ref().try_clone().map_err(cannot_write)?;
            let _ = draft.try_lock();
            out.write_all(bytes).map(|()| draft).map_err(cannot_write)
        })?;
        Ok(())
    }
}

/// Whether its owner saved between the opening of the file and its locking.
#[cfg(unix)]
fn was_replaced(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().map(|file| file.ino()).ok() != path.metadata().map(|file| file.ino()).ok()
}

#[cfg(not(unix))]
fn was_replaced(_: &File, _: &Path) -> bool {
    false
}
