//! Other programs that some tests need.

use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

pub fn has_bgolly() -> bool {
    may_run(Command::new("bgolly").output().is_ok(), "bgolly", "golly")
}

/// Runs `bgolly` with these space-separated arguments, and returns what it prints.
pub fn bgolly(folder: &super::Folder, arguments: &str) -> String {
    let golly =
        Command::new("bgolly").args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    assert!(golly.status.success(), "{arguments}: {golly:?}");
    String::from_utf8(golly.stdout).unwrap()
}

#[cfg(unix)]
pub fn has_gnu_parallel() -> bool {
    let version = Command::new("parallel").arg("--version").output();
    may_run(version.is_ok_and(|version| version.stdout.starts_with(b"GNU")), "GNU parallel", "parallel")
}

#[cfg(target_os = "linux")]
pub fn has_strace() -> bool {
    may_run(Command::new("strace").arg("-V").output().is_ok(), "strace", "strace")
}

/// Returns whether a test has the program that it needs. If not, the test says that it is skipped, or fails if `CI` is
/// set.
fn may_run(is_installed: bool, program: &str, package: &str) -> bool {
    if !is_installed {
        let advice = format!("{program} is missing; install the package `{package}`");
        assert!(env::var_os("CI").is_none(), "CI is set, and {advice}");
        // The harness hides what `eprintln!` prints in a test that passes.
        let note = format!("SKIPPED {}: {advice}\n", thread::current().name().unwrap_or_default());
        io::stderr().write_all(note.as_bytes()).unwrap();
    }
    is_installed
}

#[test]
fn a_comparison_without_golly_says_so_and_fails_in_ci() {
    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", "golly::every_grid_matches"]).env("PATH", "");
    let skipped = super::Outcome::from(test.env_remove("CI").output().unwrap());
    assert!(
        skipped.code == Some(0) && skipped.stderr.matches("bgolly is missing").count() == 1,
        "{skipped:?}"
    );
    let failed = super::Outcome::from(test.env("CI", "true").output().unwrap());
    assert!(
        failed.code != Some(0) && failed.stdout.contains("CI is set, and bgolly is missing"),
        "{failed:?}"
    );
}
