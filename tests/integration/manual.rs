//! Runs the `gol` commands that the README and the manual show, each page in a folder of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::common::Folder;

const HEADLESS: [&str; 15] = [
    "build",
    "solve",
    "collide",
    "run",
    "identify",
    "compose",
    "diff",
    "search",
    "merge",
    "compare",
    "render",
    "convert",
    "patterns",
    "completions",
    "man",
];

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// Lists the lines of a page's code blocks that start `gol`. Those with a wildcard are left out, since they need files
/// from elsewhere.
fn commands(page: &str) -> Vec<&str> {
    let mut is_fenced = false;
    let code = page.lines().filter(|line| {
        is_fenced ^= line.starts_with("```");
        is_fenced || line.starts_with("    ")
    });
    let lines = code.map(|line| line.split(" # ").next().unwrap().trim().trim_start_matches("$ "));
    lines.filter(|line| (*line == "gol" || line.starts_with("gol ")) && !line.contains('*')).collect()
}

fn shell(folder: &Folder, line: &str) -> Command {
    let programs = Path::new(env!("CARGO_BIN_EXE_gol")).parent().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder.path("")).env("HOME", folder.path("")).stdin(Stdio::null());
    command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    command
}

/// Returns whether a player's command prints anything. That is the whole test of one, since it runs until it is
/// stopped.
fn starts(folder: &Folder, line: &str) -> bool {
    let is_server = line.starts_with("gol serve");
    let quietly = if is_server { " --no-open --port 0" } else { "" };
    let line = if is_server { line.split(" --port").next().unwrap() } else { line };
    let mut child = shell(folder, &format!("exec {line}{quietly}")).stdout(Stdio::piped()).spawn().unwrap();
    let has_spoken = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().is_some();
    child.kill().unwrap();
    child.wait().unwrap();
    has_spoken
}

#[test]
fn every_command_shown_works() {
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages() {
        let folder = Folder::new();
        for line in commands(&std::fs::read_to_string(&page).unwrap()) {
            count += 1;
            let is_player = !line.split(' ').nth(1).is_some_and(|word| HEADLESS.contains(&word));
            let works = match is_player {
                true => starts(&folder, line),
                false => shell(&folder, line).output().unwrap().status.success(),
            };
            if !works {
                failures.push(format!("{}: {line}", page.display()));
            }
        }
    }
    assert!(count > 20 && failures.is_empty(), "{count} commands; failed: {failures:#?}");
}

#[test]
fn every_notation_of_larger_than_life_shown_is_a_rule() {
    let rows =
        include_str!("../../docs/states.md").lines().skip_while(|line| !line.starts_with("| Notation"));
    let examples: Vec<_> = rows.skip(2).map_while(|row| row.split('`').nth(1)).collect();
    assert_eq!(examples.len(), 4);
    for example in examples {
        example.parse::<gol::Rule>().unwrap();
    }
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let folder = Folder::new();
    assert!(folder.gol("completions bash").stdout.contains("--random-seed"));
    assert!(folder.gol("man").stdout.contains(".TH gol 1"));
    assert_eq!(folder.gol("man pages").code, Some(0));
    assert!(folder.read("pages/gol-run.1").contains("generations"));
}
