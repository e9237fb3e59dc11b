//! Pattern files on disk. A save either completes or leaves the old file as it was.

mod busy;
#[cfg(not(target_family = "wasm"))]
mod lock;
mod open_file;
pub mod rules;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::NamedTempFile;

use crate::base::limits::FILE_BYTES;
use crate::format::input_file::FileVersion;
use crate::format::{self, Document, Format, Loaded, ReadOptions, SIZE_ADVICE, cannot_write, gzip};
use crate::work::allowance::Allowance;
use crate::{Error, Result};
#[cfg(not(target_family = "wasm"))]
pub use lock::{LockedFile, in_turn};
pub use open_file::{OpenFile, file_and_entry};

/// The most symbolic links that are followed in one path, as on Linux.
const LINK_DEPTH: usize = 40;

/// Reads a pattern file, or a link given in place of its path. The rule may be in a file beside it, and `FILE#2` or
/// `FILE#name` picks one of a file's several patterns. Errors name the file.
pub fn load(path: impl AsRef<Path>, reading: ReadOptions) -> Result<Loaded> {
    let path = path.as_ref();
    let (file, wanted) = file_and_entry(path);
    let link = path.to_str().filter(|_| !file.exists()).and_then(|text| format::link::read(text, reading));
    link.unwrap_or_else(|| OpenFile::open(file, reading.memory)?.take(wanted, reading))
}

/// Describes a regular file as it is now, whichever of its names the path is.
pub fn file_version(path: &Path) -> Option<FileVersion> {
    let found = fs::metadata(path).ok().filter(|found| found.is_file())?;
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    Some(FileVersion { path, length: found.len(), modified: found.modified().ok() })
}

/// Reads the bytes of a file, within the memory allowed. Errors name the file.
pub fn read_within(path: &Path, memory: Allowance) -> Result<Vec<u8>> {
    let bytes = File::open(path).map_err(cannot_read).and_then(|file| read_all(file, memory));
    bytes.map_err(|error| error.within(path.display()))
}

/// Reads up to `most` of a file's first bytes. Errors name the file.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>> {
    read_unnamed_start(path, most).map_err(|error| error.within(path.display()))
}

/// Reads up to `most` of a file's first bytes, and leaves it to the caller to name the file in an error.
fn read_unnamed_start(path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)).map_err(cannot_read)?;
    Ok(bytes)
}

fn read_all(source: impl Read, memory: Allowance) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(FILE_BYTES.min(memory.left() as u64) + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    if bytes.len() as u64 > FILE_BYTES {
        return Err(Error::limit(format!(
            "the input is larger than {} MiB; {SIZE_ADVICE}",
            FILE_BYTES >> 20
        )));
    }
    memory.less(bytes.len())?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Saves in a given format, packed if the name ends in `.gz`, and returns warnings.
pub fn save_as(path: &Path, document: &Document, format: Format) -> Result<Vec<String>> {
    let write = |out: &mut dyn Write| format::write(document, format, out);
    write_atomically(path, |out| if is_packed(path) { gzip::pack(out, write) } else { write(out) })
}

/// Returns the extension that names a file's format, which comes before any `.gz`.
pub fn format_extension(path: &Path) -> Option<String> {
    let name = path.file_stem().filter(|_| is_packed(path)).map_or(path, Path::new);
    Some(name.extension()?.to_string_lossy().into_owned())
}

pub fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub fn save_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |out| out.write_all(bytes).map_err(cannot_write))
}

/// Replaces the file with what `write` produces, keeping its permissions and any links to its name.
/// A device or a pipe cannot be replaced, so it is written directly.
pub fn write_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    let outcome = match replaceable_target(path) {
        Some(target) => replace(&target, write),
        None => open_existing(path).map_err(cannot_write).and_then(|file| write_buffered(&file, write)),
    };
    outcome.map_err(|error| error.within(path.display()))
}

/// Whether a save replaces what the path holds, as it cannot for a device or a pipe.
pub fn is_replaceable(path: &Path) -> bool {
    replaceable_target(path).is_some()
}

/// Whether two paths lead to one file, present or not, however each is spelt.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let target = replaceable_target(path)?;
        // Most disks on Windows and macOS take names in any case for the same.
        Some((folder_of(&target).canonicalize().ok()?, target.file_name()?.to_string_lossy().to_lowercase()))
    };
    a == b || place(a).is_some_and(|a| Some(a) == place(b))
}

/// Returns the regular file, present or not, at the end of the path's links.
fn replaceable_target(path: &Path) -> Option<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..LINK_DEPTH {
        if names_device(&target) {
            return None;
        }
        let Ok(link) = fs::read_link(&target) else {
            return fs::metadata(&target).map_or(true, |found| found.is_file()).then_some(target);
        };
        target = folder_of(&target).join(link);
    }
    None
}

/// Whether the name alone says that a path is no file, though it may look like one when it is opened.
fn names_device(path: &Path) -> bool {
    if cfg!(unix) {
        // These paths stand for open descriptors, even when a regular file is behind them.
        return path.starts_with("/proc") || path.starts_with("/dev/fd");
    }
    // Written in full, `NUL` is `\\.\NUL`, and a pipe is under `\\.\pipe`.
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

fn replace<T>(target: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
    let (temporary, value) = write_temporary(target, write)?;
    // Unlike `persist`, `rename` replaces a file that is being read, where Windows has a way to.
    let mut temporary = temporary.into_temp_path();
    busy::retry_while_busy(|| fs::rename(&temporary, target)).map_err(cannot_write)?;
    temporary.disable_cleanup(true);
    // The file is whole either way, and not every system can sync a folder.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(value)
}

/// Writes a temporary file to the disk beside the target, ready to take its name.
fn write_temporary<T>(
    target: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<(NamedTempFile, T)> {
    // Renaming would get round a read-only file, so ask for the right to write first.
    let permissions = match open_existing(target).and_then(|file| file.metadata()) {
        Ok(metadata) => Some(metadata.permissions()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cannot_write(cause)),
    };
    let folder = folder_of(target);
    let mut options = OpenOptions::new();
    options.read(true).write(true).create_new(true);
    // The new file is never open to more people than the old one was, even where it cannot be given permissions later.
    #[cfg(unix)]
    if let Some(permissions) = &permissions {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let temporary = tempfile::Builder::new().prefix(".gol-").make_in(folder, |path| options.open(path));
    let temporary = temporary.map_err(cannot_write)?;
    // Many network shares have no permissions to set.
    let _ = permissions.map(|permissions| temporary.as_file().set_permissions(permissions));
    let value = write_buffered(temporary.as_file(), write)?;
    flush_to_disk(temporary.as_file()).map_err(cannot_write)?;
    Ok((temporary, value))
}

/// Waits until the file is on the disk, unless its file system has no way to, as many network shares have not.
pub fn flush_to_disk(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| match cause.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        // macOS has a second error number for "unsupported", to which Rust gives no kind.
        #[cfg(unix)]
        _ if cause.raw_os_error() == Some(libc::ENOTSUP) => Ok(()),
        _ => Err(cause),
    })
}

fn write_buffered<T>(file: &File, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::new(file);
    let value = write(&mut out)?;
    out.flush().map_err(cannot_write)?;
    Ok(value)
}

fn open_existing(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_read(cause: io::Error) -> Error {
    Error::io("cannot read", &cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(path: &Path) -> Result<Loaded> {
        super::load(path, ReadOptions::default())
    }

    fn glider() -> Document {
        format::read(b"bo$2bo$3o!").unwrap().document
    }

    fn save(path: impl AsRef<Path>, document: &Document) -> Result<Vec<String>> {
        let format = format_extension(path.as_ref()).and_then(|extension| Format::from_extension(&extension));
        save_as(path.as_ref(), document, format.unwrap_or_default())
    }

    #[test]
    fn a_name_that_ends_in_gz_is_packed() {
        let folder = tempfile::tempdir().unwrap();
        for (name, start) in [("a.mc.gz", "[M2]"), ("a.cells.GZ", ".O."), ("a.gz", "#CX")] {
            let path = folder.path().join(name);
            assert!(save(&path, &glider()).unwrap().is_empty());
            assert!(
                gzip::unpack(&fs::read(&path).unwrap(), 1000, Allowance::default())
                    .unwrap()
                    .starts_with(start.as_bytes())
            );
            assert!(load(&path).unwrap().document.moment.cells.is_same_as(&glider().moment.cells));
        }
    }

    #[test]
    fn a_failed_save_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle");
        fs::write(&path, "old").unwrap();
        let outcome = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 100_000]).unwrap();
            Err::<(), _>(Error::limit("stopped"))
        });
        assert!(outcome.unwrap_err().to_string().ends_with("kept.rle: stopped"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn errors_name_the_path() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("absent").join("a.rle");
        assert!(load(&path).err().unwrap().to_string().contains("a.rle: cannot read"));
        assert!(save(&path, &glider()).unwrap_err().to_string().contains("a.rle: cannot write"));
        assert_eq!(save(folder.path(), &glider()).unwrap_err().kind(), crate::ErrorKind::Io);
    }

    #[test]
    fn a_file_that_is_being_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        let reading = std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(100));
            io::read_to_string(reader).unwrap()
        });
        save_bytes(&path, b"new").unwrap();
        assert_eq!([reading.join().unwrap(), fs::read_to_string(&path).unwrap()], ["old", "new"]);
    }

    #[test]
    fn a_device_is_written_to_and_not_replaced() {
        let nowhere = Path::new(if cfg!(windows) { "NUL" } else { "/dev/null" });
        assert!(!is_replaceable(nowhere) && is_replaceable(Path::new("null.rle")));
        save(nowhere, &glider()).unwrap();
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link.rle"), folder.path().join("file.rle"));
        symlink("file.rle", &link).unwrap();
        save(&link, &Document::default()).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        save(&link, &glider()).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(load(&file).unwrap().document.moment.cells.is_same_as(&glider().moment.cells));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_open_descriptor_is_appended_to() {
        use std::os::fd::AsRawFd;
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"earlier\n").unwrap();
        save(format!("/dev/fd/{}", log.as_raw_fd()), &glider()).unwrap();
        assert!(fs::read_to_string(log.path()).unwrap().starts_with("earlier\n#CXRLE"));
    }
}
