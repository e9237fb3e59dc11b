//! `gol compose`, `gol diff`, and RLE as an argument.

use serde_json::json;

use crate::common::{Folder, GLIDER, bounds, cells, gol, run};

#[test]
fn an_eater_stops_the_gun_only_from_the_right_place() {
    let folder = Folder::new();
    for (x, expected) in [(33, ["49", "49"]), (32, ["81", "131"])] {
        let outcome = folder.gol(&format!("compose gosper-gun 2o$obo$2bo$2b2o!@{x},19 -o both.rle"));
        assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(0), "", ""));
        assert_eq!(
            [300, 600].map(|n| folder.run(&format!("both.rle -g {n}"))["population"].clone()),
            expected
        );
    }
}

#[test]
fn steps_apply_in_order_and_then_the_place() {
    for (steps, rle) in [
        ("rot90", "3o$o!"),
        ("rot180", "2o$bo$bo!"),
        ("rot270", "2bo$3o!"),
        ("flipx", "bo$bo$2o!"),
        ("flipy", "2o$o$o!"),
        ("rot90:flipx", "3o$2bo!"),
        ("flipx:rot90", "o$3o!"),
    ] {
        assert_eq!(cells(&gol(&format!("compose o$o$2o!:{steps}")).success()), cells(rle), "{steps}");
    }
    let placed = gol("compose glider:+1e6:rot90:+2@-9,3").success();
    let result = Folder::with("a", placed).run("a -g 0");
    assert_eq!((bounds(&result), &result["generation"]), ([-9, 3, 3, 3], &json!("0")));
}

#[test]
fn overlaps_are_warned_of_or_cancelled() {
    let outcome = gol("compose block block@1,1 block@9,9");
    assert_eq!(
        outcome.stderr,
        "warning: part 2 (block@1,1) overlaps an earlier part in 1 cell, near (1, 1)\n"
    );
    let outcome = gol("compose block block@1,1 --xor");
    assert_eq!((cells(&outcome.stdout), &*outcome.stderr), (cells("2o$obo$b2o!"), ""));
}

#[test]
fn a_huge_part_can_be_cropped_or_saved() {
    let folder = Folder::new();
    folder.gol("compose gosper-gun:+1e21 --crop -5,-5,40,14 -o near.rle").success();
    folder.gol("compose gosper-gun:+40 --crop=-5,-5,40x14 -o early.rle").success();
    folder.gol("diff near.rle early.rle").success();
    folder.gol("compose gosper-gun:+1e21 block@-1e30,0 -o far.mc").success();
    assert_eq!(folder.run("far.mc -g 0")["population"], "166666666666666666717");
}

#[test]
fn a_slip_is_never_taken_for_another_pattern_or_command() {
    let folder = Folder::new();
    for command in ["compose eater+2", "run eater:+2 -g 0", "identify eater@3"] {
        folder.gol(command).assert_fails(1, "as in eater:rot90:+2@40,26");
    }
    folder.gol("rotate glider").assert_fails(2, "`rotate` is not a command");
    folder.gol("compose glider block@12,12 --rule Life:P20,20").assert_fails(1, "corner at (12, 12)");
    assert!(folder.gol("compose jvn-ring:rot90").stderr.contains("JvN29 tells directions apart"));
}

#[test]
fn parts_need_one_rule() {
    let folder = Folder::with("high@home:a.rle", "x = 3, y = 1, rule = HighLife\n3o!");
    folder.gol("compose high@home:a.rle:rot90 block@9,9").assert_fails(1, "B36/S23 and B3/S23");
    assert!(folder.gol("compose high@home:a.rle block@9,9 --rule HighLife").success().contains("B36/S23"));
    folder.gol("compose block glidr@1,1 -o out.rle").assert_fails(1, "part 2 (glidr@1,1): no built-in");
    assert!(!folder.path("out.rle").exists());
}

#[test]
fn diff_exits_as_its_namesake_does() {
    for (arguments, code, said) in [
        ("glider bo$2bo$3o!", 0, "The patterns are the same: 5 cells in B3/S23."),
        ("block block:+9", 0, "the same"),
        ("glider glider:+4", 1, "B is A moved by (1, 1)."),
        ("glider glider:+4 --ignore-position", 0, "the same"),
        ("eater eater:flipx@7,0", 1, "A:flipx@7,0"),
        ("eater eater:flipx --ignore-position", 1, "differ"),
        ("3o! 2obo!", 1, "Only in B    1 cell, at (3, 0)\nIn both      2 cells\n\nooAB\n"),
        ("ABC! ACC! --rule WireWorld", 1, "Other state  1 cell, at (1, 0)"),
        ("gosper-gun:+3e20 gosper-gun:+300000000000000000030", 1, "Only in B    5 cells"),
    ] {
        let outcome = gol(&format!("diff {arguments}"));
        assert!(outcome.code == Some(code) && outcome.stdout.contains(said), "{arguments}: {outcome:?}");
    }
    let outcome = Folder::with("a", "x = 3, y = 1, rule = HighLife\n3o!").gol("diff a 3o!");
    assert!(outcome.code == Some(1) && outcome.stdout.contains("rules differ: B36/S23 and B3/S23"));
    gol("diff glider absent.rle").assert_fails(2, "absent.rle");
}

#[test]
fn diff_has_json() {
    let answer: serde_json::Value = serde_json::from_str(&gol("diff 3o! 3o!@1,0 --json").stdout).unwrap();
    let cell = |x| json!({ "cells": "1", "bounds": { "x": x, "y": "0", "width": "1", "height": "1" } });
    assert_eq!(
        [&answer["same"], &answer["only_in_a"], &answer["only_in_b"]],
        [&json!(false), &cell("0"), &cell("3")]
    );
    assert_eq!(answer["b_from_a"], json!({ "transform": "identity", "x": "1", "y": "0" }));
}

#[test]
fn rle_is_a_pattern_in_every_command() {
    let folder = Folder::new();
    for command in
        ["run -g 4", "identify", "compare -g 4", "render -o a.png", "play -g 0", "compose", "diff glider"]
    {
        for text in ["bo$2bo$3o!", "bo$2bo$3o", GLIDER, "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"] {
            let output = folder.command(command).arg(text).output().unwrap();
            assert!(output.status.success(), "{command} {text}: {output:?}");
        }
    }
    assert_eq!(gol("convert bo$2bo$3o! - --to cells").success(), ".O.\n..O\nOOO\n");
    assert_eq!(run(".A$3A! -g 0 --rule LifeHistory")["population"], "4");
    assert_eq!(Folder::with("3o!", "o!").run("3o! -g 0")["population"], "1");
    gol("run a$b/c.rle -g 0").assert_fails(1, "cannot read");
}
