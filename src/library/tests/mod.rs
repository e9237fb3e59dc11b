//! Tests of the list of built-in patterns and the ways to find one. The modules prove what each pattern does.

mod figures;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::str::FromStr;

use super::{ALIASES, BuiltInPattern, all, find};
use crate::cells::Cells;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

fn comments(entry: &BuiltInPattern) -> impl Iterator<Item = &'static str> {
    entry.rle.lines().filter_map(|line| line.strip_prefix("#C "))
}

fn numbers_in<T: FromStr>(text: &str) -> Vec<T> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(|n| n.parse().ok()).collect()
}

/// Gives the pattern at each generation asked for, in rising order.
fn timeline(cells: Cells) -> impl FnMut(u64) -> Cells {
    timeline_from(&Moment { cells, ..Moment::default() })
}

fn timeline_from(start: &Moment) -> impl FnMut(u64) -> Cells + use<> {
    let mut universe = Universe::new(start, Settings::default()).unwrap();
    move |generation| {
        universe.advance_to(&generation.into()).unwrap();
        universe.cells()
    }
}

#[test]
fn the_list_and_the_folder_agree() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    let files: BTreeSet<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, all().iter().map(|entry| format!("{}.rle", entry.id)).collect());
    assert_eq!(files.len(), all().len(), "a pattern is listed twice");
}

#[test]
fn every_entry_reads_cleanly_and_is_found_by_id_and_name() {
    for entry in all() {
        let loaded = crate::format::read(entry.rle.as_bytes()).unwrap();
        assert!(loaded.warnings.is_empty(), "{}", entry.id);
        assert_eq!(loaded.document.name.as_deref(), Some(entry.name));
        assert!(entry.summary.ends_with('.'), "{}", entry.id);
        assert_eq!(find(entry.id).unwrap().id, entry.id);
        assert_eq!(find(entry.name).unwrap().id, entry.id);
    }
}

#[test]
fn no_two_patterns_share_a_key() {
    let mut owners = BTreeMap::new();
    for entry in all() {
        for key in entry.keys() {
            assert_eq!(*owners.entry(key).or_insert(entry.id), entry.id);
        }
    }
}

#[test]
fn every_alias_finds_its_pattern_and_stays_out_of_its_comments() {
    assert_eq!(find("eater").unwrap().aliases, ["fishhook", "eater 1"]);
    for entry in all() {
        let line = comments(entry).position(|comment| comment.starts_with(ALIASES));
        assert_eq!(line, (!entry.aliases.is_empty()).then_some(2), "{}", entry.id);
        for alias in &entry.aliases {
            assert_eq!(find(alias).unwrap().id, entry.id);
        }
        assert!(!entry.document().comments.concat().contains(ALIASES), "{}", entry.id);
    }
}

#[test]
fn case_and_punctuation_do_not_matter() {
    for typed in ["Gosper Gun", "GOSPER_GUN", " gospergun ", "gosper-glider-gun"] {
        assert_eq!(find(typed).unwrap().id, "gosper-gun");
    }
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    for (typed, meant) in
        [("glidr", "glider"), ("acron", "acorn"), ("gosper", "gosper-gun"), ("fishook", "eater")]
    {
        assert_eq!(
            find(typed).unwrap_err().to_string(),
            format!("no built-in pattern is called `{typed}`; did you mean `{meant}`?")
        );
    }
    for typed in ["", "xyzzy"] {
        assert!(find(typed).unwrap_err().for_shell().ends_with("`gol patterns` lists them"));
    }
}
