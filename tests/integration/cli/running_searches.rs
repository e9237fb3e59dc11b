//! The files of a search while it runs, and after it is killed.

use std::collections::BTreeSet;
use std::fs;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::common::signals::press_ctrl_c;
use crate::common::{Folder, Outcome};

fn soups_done(folder: &Folder) -> Option<u64> {
    let saved = fs::read(folder.path("a.json")).ok()?;
    serde_json::from_slice::<Value>(&saved).expect("a checkpoint is always whole")["soups_done"].as_u64()
}

#[test]
fn a_new_result_is_whole_from_its_first_moment() {
    for _ in 0..10 {
        let folder = Folder::new();
        let child = folder.command("search --prefix k --soups 1e12 --threads 1 -o a.json").spawn();
        let mut child = child.unwrap();
        // A pause here would miss the moment at which the file appears.
        let mut saved = fs::read(folder.path("a.json"));
        while saved.is_err() && child.try_wait().unwrap().is_none() {
            saved = fs::read(folder.path("a.json"));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&saved.unwrap()).unwrap()["prefix"], "k");
    }
}

#[test]
fn a_search_that_is_killed_resumes_to_the_same_result() {
    let folder = Folder::new();
    for is_asked in [false, true] {
        let before = soups_done(&folder).unwrap_or(0);
        let child = folder.command("search --prefix k --soups 1e12 --threads 2 -o a.json --finds a").spawn();
        let mut child = child.unwrap();
        while soups_done(&folder).unwrap_or(0) == before {
            sleep(Duration::from_millis(20));
        }
        if is_asked {
            press_ctrl_c(&child);
        } else {
            child.kill().unwrap();
        }
        let killed = cfg!(windows).then_some(1);
        assert_eq!(child.wait().unwrap().code(), if is_asked { Some(130) } else { killed });
    }
    let search = format!("search --prefix k --json --soups {} --finds", soups_done(&folder).unwrap() + 5);
    let resumed = folder.gol(&format!("{search} a -o a.json")).success();
    assert_eq!(resumed, folder.gol(&format!("{search} b")).success());
    // The run that was killed may have got further than the one after it.
    assert!(folder.read("a").starts_with(&folder.read("b")));
    assert_eq!(folder.read("a").lines().count(), BTreeSet::from_iter(folder.read("a").lines()).len());
}

#[test]
fn two_searches_at_once_add_each_find_once() {
    let (folder, search) =
        (Folder::new(), "search --prefix demo --symmetry D8_1 --soups 300 --threads 1 --finds");
    let children = [(); 2].map(|()| folder.command(&format!("{search} shared")).spawn().unwrap());
    children.into_iter().for_each(|child| drop(Outcome::from(child.wait_with_output().unwrap()).success()));
    folder.gol(&format!("{search} alone")).success();
    assert_eq!(folder.read("shared"), folder.read("alone"));
}

#[test]
fn a_second_search_is_kept_from_the_file() {
    let folder = Folder::new();
    let mut first = folder.command("search --prefix a --soups 1e12 --threads 1 -o a.json").spawn().unwrap();
    // One search comes when the file is new, and one after a checkpoint, which the lock has had to follow.
    let mut seen = None;
    let others = [(); 2].map(|()| {
        while fs::read(folder.path("a.json")).ok() == seen {
            sleep(Duration::from_millis(10));
        }
        seen = fs::read(folder.path("a.json")).ok();
        folder.gol("search --prefix a --soups 1 -o a.json")
    });
    first.kill().unwrap();
    first.wait().unwrap();
    for other in others {
        other.assert_fails(1, "a.json: another search is using it");
    }
    folder.gol("search --prefix b --soups 1 -o a.json").assert_fails(1, "holds another search");
}

#[test]
fn a_running_search_can_be_drawn_and_goes_on_saving() {
    let folder = Folder::new();
    let mut search = folder.command("search --prefix a --soups 1e12 --threads 1 -o a.json").spawn().unwrap();
    let drawings = [(); 2].map(|()| {
        let before = soups_done(&folder).unwrap_or(0);
        while soups_done(&folder).unwrap_or(0) == before {
            sleep(Duration::from_millis(1));
        }
        folder.gol("render a.json -o a.svg")
    });
    search.kill().unwrap();
    assert_eq!(Outcome::from(search.wait_with_output().unwrap()).stderr, "");
    drawings.into_iter().for_each(|drawing| drop(drawing.success()));
    assert!(folder.read("a.svg").starts_with("<svg"));
    assert!(
        fs::read_dir(folder.path(""))
            .unwrap()
            .all(|file| !file.unwrap().path().ends_with(".gol-a.json.lock"))
    );
}

#[test]
fn finds_and_the_result_never_share_a_file() {
    let folder = Folder::new();
    for finds in ["a.json", "./a.json", "A.JSON"] {
        folder
            .gol(&format!("search --prefix a --soups 9 -o a.json --finds {finds}"))
            .assert_fails(1, "a file each");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}
