//! Timing whole processes.

use std::error::Error;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

/// A result with an error of any type.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;
/// A program gets no further run once its runs add up to this many seconds.
const MOST_SECONDS: f64 = 20.0;
/// A run is cut off after this long.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The time, the peak memory and the standard output of one process.
pub struct TimedRun {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

/// Runs the command once. If it fails, the error is what it said on standard error.
pub fn once(command: &mut Command) -> Result<TimedRun> {
    within(command, TIME_LIMIT)
}

pub fn within(command: &mut Command, limit: Duration) -> Result<TimedRun> {
    // Standard error goes to a file, because a full pipe that nobody reads would stall the child.
    let complaints = tempfile::NamedTempFile::new()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(complaints.reopen()?);
    let start = Instant::now();
    let mut child = command.spawn()?;
    let (stdout, (sender, receiver)) = (child.stdout.take().ok_or("no standard output")?, mpsc::channel());
    thread::spawn(move || sender.send(read_to_string(stdout)));
    let Ok(output) = receiver.recv_timeout(limit) else {
        child.kill()?;
        child.wait()?;
        return Err(format!("not done after {} s", limit.as_secs()).into());
    };
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    if !end.status.success() {
        let said = read_to_string(complaints)?;
        return Err(said
            .trim_start()
            .lines()
            .next()
            .map_or_else(|| end.status.to_string(), str::to_owned)
            .into());
    }
    Ok(TimedRun { seconds, megabytes: end.rusage.maxrss as f64 / 1e6, output: output? })
}

/// Returns each command's fastest of a few runs, since other work on the machine only ever adds time. The commands take
/// turns, so that a busy spell slows them all.
pub fn best(commands: &mut [&mut Command]) -> Vec<Result<TimedRun>> {
    let mut best: Vec<_> = commands.iter_mut().map(|command| once(command)).collect();
    for done in 1..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let Some(seconds) = best.as_ref().ok().map(|run| run.seconds) else { continue };
            if seconds * (done as f64) < MOST_SECONDS {
                match once(command) {
                    Ok(run) if run.seconds >= seconds => {}
                    faster_or_failed => *best = faster_or_failed,
                }
            }
        }
    }
    best
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
