//! `gol render` and `gol run --history`.

use std::fs;

use crate::common::signals::press_ctrl_c;
use crate::common::{Folder, GLIDER, gol};

#[test]
fn the_extension_picks_the_format() {
    let folder = Folder::new();
    for (name, start) in [("a.PNG", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.gif", b"GIF89a")] {
        folder.gol(&format!("render glider -o {name}")).success();
        assert!(fs::read(folder.path(name)).unwrap().starts_with(start));
    }
    folder.gol("render glider -o a.jpg").assert_fails(2, ".png, .svg or .gif");
}

#[test]
fn a_vast_board_gives_the_picture_of_the_plane() {
    let folder = Folder::new();
    let svg = |board: &str| {
        folder.gol(&format!("render gosper-gun -g 100 -o a.svg {board}")).success();
        folder.read("a.svg")
    };
    for board in ["--size 2000000000", "--size 1000000 --edge dead", "--rule B3/S23:K10000*,20000"] {
        assert_eq!(svg(board), svg(""), "{board}");
    }
}

/// libxml2 refuses an attribute of over 10 MB.
#[test]
fn a_large_svg_is_made_of_short_paths_that_leave_nothing_out() {
    let folder = Folder::new();
    let soup = "--random 50 --random-seed 1 --size 1800";
    folder.gol(&format!("render {soup} --scale 1 -o a.svg")).success();
    let svg = folder.read("a.svg");
    assert!(svg.len() > 10_000_000 && svg.lines().all(|element| element.len() < 100_000));
    let widths =
        svg.split("v1h-").skip(1).map(|rest| rest.split_once('z').unwrap().0.parse::<u64>().unwrap());
    assert_eq!(folder.run(&format!("{soup} -g 0"))["population"], widths.sum::<u64>().to_string());
}

#[test]
fn options_shape_an_animation() {
    let folder = Folder::new();
    folder.gol("render glider --size 20x10 -g 30 --step 3 --scale 5 --delay 250 --dark -o a.gif").success();
    let mut decoder = gif::Decoder::new(fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height(), decoder.repeat()), (100, 50, gif::Repeat::Infinite));
    assert!(decoder.global_palette().unwrap()[0] < 128);
    let delays: Vec<u16> = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
    assert_eq!(delays, [25; 10]);
}

#[test]
fn an_image_too_large_is_refused_and_the_old_file_kept() {
    let folder = Folder::with("a.gif", "old");
    for (options, advice) in [
        ("--scale 1e30", "--scale"),
        ("--size 8000 --scale 2", "--scale"),
        ("--size 1000 --scale 4 -g 5000", "--scale"),
        ("-g 1e9", "--step 100000 or more"),
    ] {
        folder.gol(&format!("render glider -o a.gif --force {options}")).assert_fails(1, advice);
    }
    for options in ["--scale 0", "--scale 1/3", "--step 0", "--delay 0", "--theme neon"] {
        folder.gol(&format!("render glider -o a.gif {options}")).assert_fails(2, "invalid value");
    }
    assert_eq!(folder.read("a.gif"), "old");
}

#[test]
fn a_history_runs_from_the_first_generation_to_the_last() {
    let folder = Folder::with("t.rle", "#CXRLE Gen=10\nx = 3, y = 2\n3o$bo!");
    for (options, rows) in
        [("-g 3", "10,4\n11,7\n12,6\n13,6\n"), ("-g 3 --every 2", "10,4\n12,6\n13,6\n"), ("-g 0", "10,4\n")]
    {
        folder.run(&format!("t.rle --history h.csv {options}"));
        assert_eq!(folder.read("h.csv"), format!("generation,population\n{rows}"));
    }
    let printed = gol("run gosper-gun -g 1e21 --every 1e30 --history -").success();
    assert_eq!(printed, "generation,population\n0,36\n1000000000000000000000,166666666666666666713\n");
}

#[test]
fn a_history_is_the_same_from_every_engine_and_at_every_interval() {
    let history =
        |options: &str| gol(&format!("run acorn --size 90 -g 1500 --history - {options}")).success();
    let all = history("--engine naive");
    for (engine, every) in [("auto", 1), ("dense", 7), ("tiles", 3), ("hashlife", 256), ("tiles", 257)] {
        let is_kept = |row: &&str| {
            row.split(',')
                .next()
                .unwrap()
                .parse()
                .map_or(true, |at: u32| at.is_multiple_of(every) || at == 1500)
        };
        let expected: Vec<_> = all.lines().filter(is_kept).collect();
        assert_eq!(
            history(&format!("--engine {engine} --every {every}")).lines().collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn a_history_that_is_absurd_or_would_replace_a_pattern_is_refused() {
    let folder = Folder::with("g.rle", GLIDER);
    folder.gol("run -g 1e12 --history h.csv").assert_fails(1, "--every");
    folder.gol("run g.rle -g 1 --history ./g.rle").assert_fails(1, "a file of its own");
    folder.gol("run -g 1 --history h.csv -o h.csv").assert_fails(1, "a file of its own");
    folder.gol("run -g 1 --history h.csv -o H.CSV").assert_fails(1, "a file of its own");
    folder.gol("run -g 1 --history - --json").assert_fails(2, "standard output");
    folder.gol("run -g 1 --every 2").assert_fails(2, "--history");
    assert!(folder.read("g.rle") == GLIDER && !folder.path("h.csv").exists());
}

#[test]
fn an_interrupted_history_ends_at_the_generation_saved() {
    use std::io::{BufRead, BufReader};
    let folder = Folder::new();
    let arguments = "run --random 50 --size 64 --engine naive -g 1e12 --every 1e6 --history h.csv -o end.rle";
    let mut child = folder.command(arguments).spawn().unwrap();
    // The seed is printed once signals are being caught.
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    messages.read_line(&mut String::new()).unwrap();
    press_ctrl_c(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let end = folder.run("end.rle -g 0");
    let row = ["generation", "population"].map(|field| end[field].as_str().unwrap()).join(",");
    assert_eq!(folder.read("h.csv").lines().last(), Some(row.as_str()));
}

#[test]
fn a_shrunken_picture_is_the_same_from_every_engine() {
    let folder = Folder::new();
    for options in ["-g 500 --scale 1/32", "-g 77 --scale 1/4 --theme trails"] {
        let pictures = ["naive", "dense", "tiles", "hashlife"].map(|engine| {
            folder.gol(&format!("render soup:demo1 {options} --engine {engine} -o a.png")).success();
            fs::read(folder.path("a.png")).unwrap()
        });
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "{options}");
    }
}
