//! Large input, tight limits, and other programs that get in the way.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::common::server::Server;
use crate::common::signals::send;
use crate::common::{Folder, GLIDER, Outcome};

/// Makes a command in which a shell runs `setup` and then `gol`.
fn gol_after(folder: &Folder, setup: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_gol")]);
    command.current_dir(folder.path("")).env("TMPDIR", folder.path(""));
    command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
    command
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Runs a command, and also returns the most memory that it was seen to hold. The figure that the system gives at the
/// end would include the memory of these tests.
fn with_peak_memory(folder: &Folder, arguments: &str) -> (Outcome, u64) {
    let (mut child, mut peak) = (folder.command(arguments).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = line.map_or(peak, |kilobytes| kilobytes.trim().parse::<u64>().unwrap() << 10);
        sleep(Duration::from_millis(1));
    }
    (child.wait_with_output().unwrap().into(), peak)
}

/// Returns RLE whose cells are so far apart that each takes many nodes: 2 MB of text for a tree of over 200 MB.
fn scattered() -> String {
    "o4000000b".repeat(200_000) + "!"
}

#[test]
fn each_tab_opens_or_refuses_a_pattern_within_its_share() {
    let folder = Folder::new();
    let server = Server::spawn(&mut gol_after(&folder, "ulimit -v 2097152", "serve --port 0 --no-open"));
    let mut tabs = [(); 3].map(|()| server.tab());
    tabs.iter_mut().for_each(|tab| tab.send(json!({"type": "paste", "text": "60000000o!"})));
    for tab in &mut tabs {
        tab.send(json!({"type": "link", "text": scattered()}));
    }
    for tab in &mut tabs {
        let refusal = std::iter::repeat_with(|| tab.reply("notice")).find(|notice| notice["isError"] == true);
        assert!(refusal.unwrap()["text"].as_str().unwrap().ends_with("128 MB of memory that are allowed"));
        assert_eq!(tab.status()["population"], "60000000");
    }
}

#[test]
fn the_memory_cap_covers_reading_and_random_fills() {
    let folder = Folder::with("row.rle", "60000000o!");
    fs::write(folder.path("far.rle"), scattered()).unwrap();
    for (start, code) in [("row.rle", 0), ("far.rle", 1), ("--random 50 --size 30000 --edge infinite", 1)] {
        let (end, peak) = with_peak_memory(&folder, &format!("run {start} -g 10 --memory 32M"));
        assert_eq!((end.code, end.stderr.contains("32 MB of memory")), (Some(code), code == 1), "{end:?}");
        assert!(peak < 56 << 20, "{start}: {peak} bytes");
    }
}

#[test]
fn the_memory_cap_covers_pictures_and_rule_tables() {
    let row =
        |n: u32| String::from_iter((0..10).map(|digit| format!("{},", (n * 7919 + 1) >> (2 * digit) & 3)));
    let rows = String::from_iter((0..200_000).map(|n| row(n) + "\n"));
    let table = format!("@RULE Long\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n{rows}");
    let folder = Folder::with("Long.rule", &table);
    fs::write(folder.path("own.rle"), format!("x = 1, y = 1, rule = Long\nA!\n{table}")).unwrap();
    for (arguments, code) in [
        ("render glider --size 8192 --scale 1 -o a.png", 1),
        ("render --random 50 --size 2000 --scale 1 -o a.svg", 1),
        ("render --random 50 --size 1000 --scale 1 -g 1000 -o a.gif", 1),
        ("render --random 50 --size 2000 --scale 1 -o a.png", 0),
        ("run glider --rule Long.rule -g 1", 1),
        ("run own.rle -g 1", 1),
    ] {
        let (end, peak) = with_peak_memory(&folder, &format!("{arguments} --memory 16M"));
        assert_eq!((end.code, end.stderr.contains("16 MB of memory")), (Some(code), code == 1), "{end:?}");
        assert!(peak < 36 << 20, "{arguments}: {peak} bytes");
    }
}

#[test]
fn a_game_reads_and_fills_within_its_memory() {
    let folder = Folder::with("far.rle", scattered());
    let builder = gol::Game::builder().memory(16 << 20);
    let random = builder.clone().size(30_000).edge(gol::Edge::Infinite).random(50.0, 1);
    for start in [builder.clone().file(folder.path("far.rle")), builder.text(scattered()), random] {
        assert!(start.build().unwrap_err().to_string().contains("the pattern needs more than the 16 MB"));
    }
}

#[test]
fn a_limit_on_file_size_is_an_error_and_leaves_no_litter() {
    let folder = Folder::with("old.rle", GLIDER);
    for arguments in ["run acorn -g 5000 -o old.rle", "run acorn -g 500 --history old.rle --force"] {
        Outcome::from(gol_after(&folder, "ulimit -f 1", arguments).output().unwrap())
            .assert_fails(1, "File too large");
        assert_eq!((files(&folder), folder.read("old.rle")), (vec!["old.rle".into()], GLIDER.into()));
    }
}

#[test]
fn a_hang_up_saves_unless_it_is_ignored() {
    for (setup, code) in [("true", 129), ("trap '' HUP", 143)] {
        let folder = Folder::new();
        let arguments = "run --random 40 --size 200 --engine naive -g 1e8 --history h.csv";
        let mut child = gol_after(&folder, setup, arguments).spawn().unwrap();
        // The seed is announced once gol is listening for signals.
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        send("HUP", &child);
        if code == 143 {
            sleep(Duration::from_millis(200));
            send("TERM", &child);
        }
        assert_eq!((child.wait().unwrap().code(), files(&folder)), (Some(code), vec!["h.csv".into()]));
    }
}

#[test]
fn a_run_goes_on_when_the_reader_of_its_history_has_gone() {
    let folder = Folder::new();
    let mut child = folder.command("run acorn -g 1e5 --history - -o p.rle").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(Outcome::from(child.wait_with_output().unwrap()).success(), "");
    assert_eq!(folder.run("p.rle -g 0")["generation"], "100000");
}
