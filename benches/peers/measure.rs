//! Times whole processes.

use std::error::Error;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
/// No further run is started once they add up to about this many seconds.
const PATIENCE: f64 = 2.0;

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// Runs the command once. If it fails, the error is what it said on standard error.
pub fn once(command: &mut Command) -> Result<Run> {
    // A file, because a full pipe that nobody reads would stall the child.
    let complaints = tempfile::NamedTempFile::new()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.reopen()?);
    let start = Instant::now();
    let mut child = command.spawn()?;
    let output = read_to_string(child.stdout.take().ok_or("no standard output")?)?;
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    if !end.status.success() {
        let said = read_to_string(complaints)?;
        return Err(said.lines().next().map_or_else(|| end.status.to_string(), str::to_owned).into());
    }
    Ok(Run { seconds, megabytes: end.rusage.maxrss as f64 / 1e6, output })
}

/// The fastest of a few runs: other work on the machine only ever adds time.
pub fn best(command: &mut Command) -> Result<Run> {
    let mut best = once(command)?;
    for _ in 1..RUNS.min((PATIENCE / best.seconds).ceil() as usize) {
        let run = once(command)?;
        best = if run.seconds < best.seconds { run } else { best };
    }
    Ok(best)
}
