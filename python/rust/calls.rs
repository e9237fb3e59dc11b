//! Calling gol without the GIL, within the limits that are set, and until Ctrl+C.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use gol::{ErrorKind, Resources};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::integers::Int;

pyo3::import_exception!(gol_lab._errors, TooLargeError);
pyo3::import_exception!(gol_lab._errors, BuildError);

/// The time between two looks for a signal. Each takes the GIL, which another thread may keep for milliseconds.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The threads and the bytes of memory that `configure` set. 0 stands for gol's default.
static THREADS: AtomicUsize = AtomicUsize::new(0);
static MEMORY: AtomicUsize = AtomicUsize::new(0);
static IS_FORKED: AtomicBool = AtomicBool::new(false);

#[pyfunction]
pub fn configure(threads: Option<Int>, memory: Option<Int>) -> PyResult<()> {
    let threads = threads.map(|threads| threads.narrowed::<u16>("threads")).transpose()?;
    let memory = memory.map(|memory| memory.narrowed::<usize>("memory")).transpose()?;
    if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
        return Err(PyValueError::new_err("threads run from 1 to 1024"));
    }
    if memory.is_some_and(|bytes| bytes < 1 << 20) {
        return Err(PyValueError::new_err("memory is in bytes, and gol needs at least 2**20"));
    }
    THREADS.store(threads.map_or(0, usize::from), Relaxed);
    MEMORY.store(memory.unwrap_or(0), Relaxed);
    Ok(())
}

/// Holds a forked process to one thread. A fork leaves gol's pool of threads behind, and work that was handed to the
/// pool would wait for ever.
#[pyfunction]
pub fn note_fork() {
    IS_FORKED.store(true, Relaxed);
}

fn resources() -> Resources {
    let resources = Resources::new().threads(if IS_FORKED.load(Relaxed) { 1 } else { THREADS.load(Relaxed) });
    match MEMORY.load(Relaxed) {
        0 => resources,
        bytes => resources.memory(bytes),
    }
}

/// Does work that may take long, without the GIL. If a signal's handler raises an exception meanwhile, that ends the
/// work.
pub fn long_call<T: Send>(py: Python, work: impl FnOnce() -> gol::Result<T> + Send) -> PyResult<T> {
    let (raised, last_look) = (Arc::new(OnceLock::new()), Mutex::new(Instant::now()));
    let seen = Arc::clone(&raised);
    let resources = resources().stop_when(move || {
        let is_due = last_look.try_lock().is_ok_and(|mut last| {
            let is_due = last.elapsed() >= SIGNAL_INTERVAL;
            *last = if is_due { Instant::now() } else { *last };
            is_due
        });
        // There is nothing to attach to while the interpreter shuts down around a daemon thread.
        if is_due && let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
            let _ = seen.set(exception);
        }
        seen.get().is_some()
    });
    let outcome = py.detach(|| resources.apply(work));
    raised.get().map_or_else(|| outcome.map_err(to_exception), |exception| Err(exception.clone_ref(py)))
}

/// Makes a Python list in a way that Ctrl+C can end, since millions of Python objects take seconds to make.
pub fn long_list<'py>(
    py: Python<'py>,
    items: impl IntoIterator<Item: IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for item in items {
        py.check_signals()?;
        list.append(item)?;
    }
    Ok(list)
}

pub fn to_exception(error: gol::Error) -> PyErr {
    let sentence = error.to_string();
    if let Some(hindrance) = error.hindrance() {
        return BuildError::new_err((sentence, hindrance.to_string()));
    }
    match error.kind() {
        ErrorKind::Io => Python::attach(|py| to_os_error(py, &error).unwrap_or_else(|failure| failure)),
        ErrorKind::Limit => TooLargeError::new_err(sentence),
        _ => PyValueError::new_err(sentence),
    }
}

/// Makes an `OSError` with `errno` and `filename`. Python chooses the subclass by the number.
fn to_os_error(py: Python, error: &gol::Error) -> PyResult<PyErr> {
    let (sentence, file, code) = (error.to_string(), error.io_file(), error.raw_os_error());
    // Python itself prints the number and the file, so both are cut out of gol's sentence.
    let reason = file.and_then(|file| sentence.strip_prefix(&format!("{file}: "))).unwrap_or(&sentence);
    let reason = code.and_then(|code| reason.strip_suffix(&format!(" (os error {code})"))).unwrap_or(reason);
    let is_refused_save = error.io_kind() == Some(io::ErrorKind::AlreadyExists);
    let own_number =
        || py.import("errno")?.getattr(if is_refused_save { "EEXIST" } else { "EIO" })?.extract();
    // On Windows the fourth argument is the system's number, which Python turns into `errno`.
    let arguments = (code.map_or_else(own_number, Ok)?, reason, file, code);
    Ok(PyErr::from_value(py.get_type::<PyOSError>().call1(arguments)?))
}

/// Takes a time limit in seconds.
pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let limit = seconds.map(Duration::try_from_secs_f64).transpose();
    limit.map_err(|_| PyValueError::new_err("a time limit is a number of seconds, from 0 up"))
}
