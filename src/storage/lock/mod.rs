//! Keeps two processes from writing to one file, and lets any other read it.
//!
//! The system lets go of a lock when its process ends, however it ends, and no file is left behind.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{LockedFile, in_turn};
#[cfg(windows)]
pub use windows::{LockedFile, in_turn};

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn a_file_has_one_owner_through_its_saves_and_anybody_may_read_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        let (mut owner, before) = LockedFile::open(&path, b"first").unwrap().unwrap();
        assert!(before.is_empty());
        for (held, next) in [("first", "second"), ("second", "third")] {
            assert!(LockedFile::open(&path, b"other").unwrap().is_none());
            assert_eq!(fs::read_to_string(&path).unwrap(), held);
            // Wine lets a locked file be read, as Windows does not.
            assert!(cfg!(unix) || File::open(&path).unwrap().try_lock().is_ok());
            owner.replace(next.as_bytes()).unwrap();
        }
        drop(owner);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn turns_never_overlap() {
        let folder = tempfile::tempdir().unwrap();
        let (path, is_taken) = (folder.path().join("finds"), AtomicBool::new(false));
        fs::write(&path, "").unwrap();
        let take_turn = || {
            assert!(!is_taken.swap(true, SeqCst));
            assert!(fs::read(&path).unwrap().is_empty());
            is_taken.store(false, SeqCst);
        };
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| (0..50).for_each(|_| in_turn(&File::open(&path).unwrap(), &path, take_turn)));
            }
        });
    }
}
