//! Exit codes and messages for what `gol` refuses.

use crate::common::{Folder, gol};

#[test]
fn wrong_usage_exits_with_2() {
    for (arguments, mention) in [
        ("run glider", "--generations"),
        ("run -g -5", "whole number"),
        ("run -g 1.5", "whole number"),
        ("run -g 2^99999999", "digits"),
        ("run -g 1 --size 0", "80x40"),
        ("run -g 1 --size 3x", "80x40"),
        ("run -g 1 --edge soft", "wrap, dead, infinite"),
        ("run -g 1 --engine fast", "auto, naive"),
        ("run -g 1 --threads 0", "--threads"),
        ("run -g 1 --random 101", "0 to 100"),
        ("run -g 1 --random nan", "0 to 100"),
        ("run -g 1 --random-seed 1", "--random"),
        ("run -g 1 --random 5 glider", "cannot be used with"),
        ("run -g 1 --json -o -", "standard output"),
        ("--size 30 run -g 1", "after the command"),
        ("--speed 0", "above 0"),
        ("--speed inf", "above 0"),
        ("--colour", "--colour"),
    ] {
        gol(arguments).assert_fails(2, mention);
    }
}

#[test]
fn bad_input_and_limits_exit_with_1_in_every_command() {
    let folder = Folder::with("bad.rle", "x = 1, y = 1\n99999999999999999999999o!\n");
    for (arguments, mention) in [
        ("glidr", "did you mean `glider`"),
        ("missing.rle", "missing.rle"),
        ("bad.rle", "bad.rle: line 2"),
        ("-", "standard input"),
        ("--rule Nonsense", "Nonsense"),
        ("gosper-gun --size 30", "36x9, larger than its 30x30 board"),
        ("gosper-gun --rule B3/S23:P0,8", "larger than"),
        ("--size 2e9 --engine dense", "memory"),
        ("--size 2e9 --random 50", "2000000000"),
        ("--size 2e9 --random 50 --edge infinite", "too large"),
    ] {
        for command in ["", "run"] {
            folder.gol(&format!("{command} {arguments} -g 1")).assert_fails(1, mention);
        }
    }
}

#[test]
fn a_file_cannot_send_commands_to_the_terminal() {
    let outcome = Folder::new().gol_reading("run - -g 1", "x = 1, y = 1, rule = Bad\x1b[2JRule\no!\n");
    outcome.assert_fails(1, "error: ");
    assert!(!outcome.stderr.contains('\x1b'));
}
