//! What `gol run -o` saves, and when.

use crate::common::{Folder, GLIDER, bounds, cells, gol, signals};

const ANNOTATED: &str = "\
#CXRLE Pos=-7,2 Gen=100000000000000000000000
#N Traveller
#C Heads south-east.
x = 3, y = 3, rule = B36/S23:T40,20
bo$2bo$3o!
";

#[test]
fn a_saved_file_keeps_everything_and_may_replace_its_source() {
    let folder = Folder::with("a.rle", ANNOTATED);
    folder.run("a.rle -g 8 -o a.rle");
    let saved = folder.read("a.rle");
    for part in ["#N Traveller\n", "#C Heads south-east.\n", "B36/S23:T40,20"] {
        assert!(saved.contains(part), "{saved}");
    }
    let result = folder.run("a.rle -g 4");
    assert_eq!(result["generation"], "100000000000000000000012");
    assert_eq!(bounds(&result), [-4, 5, 3, 3]);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1, "nothing else is left behind");
}

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new();
    folder.run("blinker -g 0 -o out.cells");
    assert!(folder.read("out.cells").ends_with("\nOOO\n"));
}

#[test]
fn a_dash_prints_only_rle() {
    assert_eq!(cells(&gol("run glider -g 4 -o -").success()), cells(GLIDER));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.rle")).unwrap();
    for output in ["missing/out.rle", "missing/", "folder.rle"] {
        let outcome = folder.gol(&format!("run --random 50 --size 999 --engine naive -g 1e15 -o {output}"));
        outcome.assert_fails(1, output);
    }
}

#[test]
fn a_result_that_its_format_cannot_hold_is_kept_elsewhere() {
    let folder = Folder::with("far.rle", "2o$2o9000000$9000000b2o$9000000b2o!");
    let outcome = folder.gol("run far.rle -g 1 -o far.cells");
    outcome.assert_fails(1, "far.cells");
    let spare = outcome.stderr.split_once("the result is in ").unwrap().1.trim_end_matches(" instead\n");
    assert_eq!(cells(&std::fs::read_to_string(spare).unwrap()), cells(&folder.read("far.rle")));
}

#[test]
fn bad_input_leaves_the_output_alone() {
    let folder = Folder::with("out.rle", GLIDER);
    folder.gol("run missing.rle -g 1 -o out.rle").assert_fails(1, "missing.rle");
    assert_eq!(folder.read("out.rle"), GLIDER);
}

#[test]
fn a_signal_saves_the_last_whole_generation_and_says_which() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Child;

    let start = "--random 40 --random-seed 1 --size 200";
    for (interrupt, code) in [
        (signals::press_ctrl_c as fn(&Child), 130),
        #[cfg(unix)]
        (|child| signals::send("TERM", child), 143),
        #[cfg(windows)]
        (|child| signals::send(windows_sys::Win32::System::Console::CTRL_CLOSE_EVENT, child), 129),
    ] {
        let folder = Folder::new();
        let arguments = format!("run {start} --engine naive -g 1e15 -o stopped.rle");
        let mut child = folder.command(&arguments).spawn().unwrap();
        // The seed is announced once gol is listening for signals.
        let (mut stderr, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut said).unwrap();
        interrupt(&child);
        stderr.read_to_string(&mut said).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code), "{said}");

        let saved = folder.run("stopped.rle -g 0");
        let generation = saved["generation"].as_str().unwrap();
        assert!(said.contains(&format!("generation {generation}, saved to stopped.rle")), "{said}");
        folder.run(&format!("{start} -g {generation} -o whole.rle"));
        assert_eq!(folder.read("stopped.rle"), folder.read("whole.rle"));
    }
}
