//! Runs the `gol` program in a folder of its own.

pub mod collection;
pub mod json;
pub mod peers;
pub mod server;
pub mod signals;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::mem::take;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// A temporary folder in which to run `gol`.
pub struct Folder(TempDir);

/// The exit code and the output of a process that has ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        fs::write(folder.path(name), content).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Makes a command that runs `gol` with these space-separated arguments, and all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("TMPDIR", self.0.path());
        command.env_remove("GOL_RULES");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn gol(&self, arguments: &str) -> Outcome {
        self.gol_reading(arguments, "")
    }

    pub fn gol_reading(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        // gol may refuse its arguments and end before it has read its input.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Returns the object that a successful `gol run --json` prints.
    pub fn run(&self, arguments: &str) -> Value {
        self.gol(&format!("run --json {arguments}")).json()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, code: i32, mention: &str) {
        assert!(self.code == Some(code) && self.stdout.is_empty(), "expected exit {code}: {self:?}");
        assert!(self.stderr.contains(mention), "expected {mention:?}: {self:?}");
    }
}

pub fn gol(arguments: &str) -> Outcome {
    Folder::new().gol(arguments)
}

pub fn run(arguments: &str) -> Value {
    Folder::new().run(arguments)
}

/// Returns the `x`, `y`, `width` and `height` in a run's JSON.
pub fn bounds(result: &Value) -> [i64; 4] {
    ["x", "y", "width", "height"].map(|key| result["bounds"][key].as_str().unwrap().parse().unwrap())
}

/// Reads the cells of tidy RLE with their states, counted from the corner of their box. This shares no code with gol's
/// reader.
pub fn states(rle: &str) -> BTreeMap<(i64, i64), u8> {
    let (mut x, mut y, mut count, mut high) = (0, 0, 0, 0);
    let mut cells = Vec::new();
    let symbols =
        rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x ")).flat_map(str::bytes);
    for symbol in symbols.take_while(|&symbol| symbol != b'!') {
        match symbol {
            b'0'..=b'9' => count = count * 10 + i64::from(symbol - b'0'),
            b'p'..=b'y' => high = (symbol - b'o') * 24,
            b'$' => (x, y) = (0, y + take(&mut count).max(1)),
            b'b' | b'.' => x += take(&mut count).max(1),
            b'o' | b'A'..=b'X' => {
                let state = take(&mut high) + if symbol == b'o' { 1 } else { symbol - b'@' };
                let run = take(&mut count).max(1);
                cells.extend((x..x + run).map(|x| (x, y, state)));
                x += run;
            }
            other => panic!("unexpected {:?} in RLE", char::from(other)),
        }
    }
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|&(x, y, state)| ((x - left, y - cells[0].1), state)).collect()
}

/// Reads the live cells of tidy RLE in two states, counted from the corner of their box.
pub fn cells(rle: &str) -> BTreeSet<(i64, i64)> {
    let cells = states(rle);
    assert!(cells.values().all(|&state| state == 1), "more than two states");
    cells.into_keys().collect()
}
