//! A board anywhere in JSON or source code: an array of rows or of cells, or pattern text in a string. The code is
//! searched, never run. The rule and the name are those that share the most brackets with the board.

use super::entries::{CodeEntries, CodeEntry, EntryValue, may_be_pattern, scan};
use super::grid::{self, TextGrid};
use super::pairs::{self, PairList};
use crate::base::sorting;
use crate::base::text::printable;
use crate::format::life::not_a_pair;
use crate::format::{FoundPattern, InputFormat, Loaded, ReadOptions, TextLine, stated_rule};
use crate::rule::{Rule, RuleString};
use crate::{Error, Result};

/// Parts of the keys that name the places of cells.
const PAIR_KEYS: &str = "live living active coord point position pair location";
/// Parts of the keys that name rows.
const ROW_KEYS: &str = "grid matrix rows board";
/// Parts of the keys that name a pattern in any form.
const PATTERN_KEYS: &str = "cell pattern seed start init rle apgcode";
/// Parts of the keys that name a program's other arrays.
const OTHER_KEYS: &str = "size dimension origin bounds neighb direction dirs delta kernel colo dead rule";
const RULE_KEYS: [&str; 6] = ["rule", "rules", "rulestring", "rule_string", "ruleset", "rule_set"];

/// The most values that are tried as boards. Each costs a look at all the others.
const ATTEMPTS: usize = 100;

/// A function that reads the lines of a string, in whatever format they are.
type ReadString = fn(&[TextLine], ReadOptions) -> Option<Result<Loaded>>;

fn is_called(entry: &CodeEntry, keys: &[&str]) -> bool {
    keys.iter().flat_map(|keys| keys.split(' ')).any(|key| entry.key.contains(key))
}

pub fn read(
    lines: &[TextLine],
    reading: ReadOptions,
    read_string: ReadString,
) -> Option<Result<FoundPattern>> {
    lines.iter().find(|line| line.text.contains(['[', '{', '(', '"']))?;
    let entries = match scan(lines, reading.memory) {
        Ok(entries) => entries,
        Err(error) => return Some(Err(error)),
    };
    let is_named = |entry: &CodeEntry| is_called(entry, &[PAIR_KEYS, ROW_KEYS, PATTERN_KEYS]);
    let mut boards = Vec::from_iter(entries.all.iter().filter(|entry| match &entry.value {
        EntryValue::Text(text) => may_be_pattern(text) || ["rle", "pattern", "cells"].contains(&&*entry.key),
        EntryValue::Rows(_) | EntryValue::Broken(_) => !is_called(entry, &[OTHER_KEYS]),
        _ => false,
    }));
    sorting::sort_by_key(&mut boards, |entry| !is_named(entry));
    let read = |entry: &CodeEntry, memory| {
        read_board(entry, &entries, ReadOptions { memory, ..reading }, read_string)
    };
    let mut boards = boards.into_iter().take(ATTEMPTS);
    let (board, outcome) = boards.find_map(|entry| Some((entry, read(entry, entries.memory)?)))?;
    Some(outcome.map_err(|error| error.at_line(board.line)).and_then(|mut loaded| {
        if entries.is_unclosed && lines[0].text.trim_start().starts_with(['{', '[']) {
            return Err(lines[lines.len() - 1].fault("a bracket is not closed, so the file was cut short"));
        }
        // Other boards need only be noticed.
        let is_other_board = |other: &&CodeEntry| {
            is_named(other) == is_named(board) && read(other, ReadOptions::SMALL_MEMORY.memory).is_some()
        };
        if let Some(other) = boards.find(is_other_board) {
            loaded.leave_out_pattern(other.line);
            // A rule elsewhere in the text may be that of the other board.
            loaded.has_rule = true;
        }
        loaded.left_out.extend((entries.other_tokens > 1).then(|| "the text around its cells".into()));
        Ok(FoundPattern::new(loaded, 0..lines.len()))
    }))
}

fn read_board(
    board: &CodeEntry,
    entries: &CodeEntries,
    reading: ReadOptions,
    read_string: ReadString,
) -> Option<Result<Loaded>> {
    let stated = rule_of(board, &entries.all, reading);
    let outcome = match &board.value {
        EntryValue::Text(text) => {
            let lines =
                text.lines().map(|text| TextLine { text, number: board.line }).skip_while(TextLine::is_blank);
            read_string(Some(&Vec::from_iter(lines)).filter(|lines| !lines.is_empty())?, reading)?
        }
        EntryValue::Rows(rows) => {
            let lines =
                Vec::from_iter(rows.iter().map(|row| TextLine { number: row.number, text: &row.text }));
            // Code is full of pairs that nothing calls cells, so they count only in a text that has little else.
            let is_alone = entries.other_tokens <= 5 * rows.len();
            let rule = reading.rule_of_states(stated.clone().ok().flatten());
            read_array(board, &lines, is_alone, &rule, reading)?
        }
        &EntryValue::Broken(line) => Err(no_matrix().at_line(line)),
        _ => return None,
    };
    // Code that begins with a blank board goes on to fill it.
    let is_blank = outcome.as_ref().is_ok_and(|loaded| loaded.document.moment.cells.is_empty());
    if is_blank && entries.all.iter().any(|it| it.key == board.key && matches!(it.value, EntryValue::Other)) {
        return Some(Err(Error::invalid("the code fills this board later, and code is never run")));
    }
    Some(outcome.and_then(|mut loaded| {
        let is_name = |it: &CodeEntry| {
            ["name", "title"].contains(&&*it.key) && board.brackets.starts_with(&it.brackets)
        };
        if let Some(EntryValue::Text(name)) = nearest(board, &entries.all, is_name).map(|entry| &entry.value)
        {
            loaded.document.name = Some(printable(name.trim())).filter(|name| !name.is_empty());
        }
        if !loaded.has_rule {
            stated?.into_iter().for_each(|rule| stated_rule::adopt(rule, &mut loaded));
        }
        Ok(loaded)
    }))
}

/// Finds the wanted entry that shares the most brackets with the board, unless it is nearer to another entry with the
/// board's key.
fn nearest<'a>(
    board: &CodeEntry,
    all: &'a [CodeEntry],
    wanted: impl Fn(&CodeEntry) -> bool,
) -> Option<&'a CodeEntry> {
    let shared =
        |a: &CodeEntry, b: &CodeEntry| a.brackets.iter().zip(&b.brackets).take_while(|(a, b)| a == b).count();
    let found = all.iter().rev().filter(|entry| wanted(entry)).max_by_key(|entry| shared(entry, board))?;
    all.iter().all(|it| it.key != board.key || shared(it, found) <= shared(board, found)).then_some(found)
}

/// Reads the rule beside a board: a string, or lists of the counts for birth and survival.
fn rule_of(board: &CodeEntry, all: &[CodeEntry], reading: ReadOptions) -> Result<Option<RuleString>> {
    let counts = |names: &[&str], letter: &str| {
        let is_named = |it: &CodeEntry| it.key == letter || names.iter().any(|name| it.key.starts_with(name));
        let entry = nearest(board, all, is_named)?;
        let (EntryValue::Text(words) | EntryValue::Words(words)) = &entry.value else { return None };
        Some(words.replace([',', ' '], "")).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let is_spelled_out =
        |entry: &CodeEntry| matches!(&entry.value, EntryValue::Text(it) if stated_rule::is_spelled_out(it));
    let entry = nearest(board, all, |entry| RULE_KEYS.contains(&&*entry.key) || is_spelled_out(entry));
    let parse = |number, text: &str| stated_rule::parse(TextLine { number, text }, false, reading);
    match (entry, counts(&["birth", "born"], "b").filter(|it| !it.is_empty()), counts(&["surviv"], "s")) {
        (Some(CodeEntry { line, value: EntryValue::Text(text), .. }), ..) if !text.is_empty() => {
            parse(*line, text)
        }
        (_, Some(birth), Some(survival)) => parse(board.line, &format!("B{birth}/S{survival}")),
        (Some(CodeEntry { line, value, .. }), ..)
            if reading.rules.chosen.is_none() && !matches!(value, EntryValue::Text(_)) =>
        {
            let fault = "the rule is neither a string such as \"B3/S23\" nor lists for birth and survival";
            Err(Error::invalid(fault).at_line(*line).advising_rule("; give it"))
        }
        _ => Ok(None),
    }
}

/// Reads the items of an array as rows or as cells. Gives `None` if they are neither.
fn read_array(
    board: &CodeEntry,
    lines: &[TextLine],
    is_alone: bool,
    rule: &Rule,
    reading: ReadOptions,
) -> Option<Result<Loaded>> {
    let as_rows = || match reading.holding(lines.len() * grid::LINE_BYTES) {
        Ok(reading) => TextGrid::new(lines, rule, reading)?.read_all(),
        Err(error) => Some(Err(error)),
    };
    let noted = |mut loaded: Loaded, note: &str| {
        loaded.notes.push(note.into());
        loaded
    };
    let (list, stray) = match PairList::of_items(lines) {
        Ok(list) => list,
        Err(error) => return Some(Err(error)),
    };
    // An array with no key may be a file that gol wrote.
    let is_grid = reading.from == Some(InputFormat::Grid) || rule.states() > 2 && board.key.is_empty();
    let is_list =
        list.has_header() || is_called(board, &[PAIR_KEYS]) || reading.from == Some(InputFormat::Pairs);
    match (stray, list.as_binary(0)) {
        (None, _) if list.has_header() || is_list && !is_grid => Some(list.draw(reading)),
        (Some(stray), _) if list.has_header() => {
            Some(Err(not_a_pair("a cell", stray.text).at_line(stray.number)))
        }
        (None, None) if !is_grid => (is_alone || is_called(board, &[PATTERN_KEYS]))
            .then(|| Ok(noted(list.draw(reading)?, pairs::NOTE))),
        (None, Some(true)) if !is_grid && lines.len() > 2 && board.key.contains("cell") => {
            Some(Err(pairs::pairs_or_rows(&lines[0], "name their key \"live\" or \"rows\"")))
        }
        (None, Some(true)) if !is_grid && lines.len() > 1 && !is_called(board, &[ROW_KEYS]) => Some(
            as_rows()?.map(|it| noted(it, "the inner arrays are read as rows of 0 and 1, not as x, y pairs")),
        ),
        (stray, _) => as_rows().or_else(|| {
            let stray = stray.filter(|_| is_list || board.key.contains("cell"))?;
            Some(Err(not_a_pair("a cell", stray.text.trim_end_matches(',')).at_line(stray.number)))
        }),
    }
}

fn no_matrix() -> Error {
    Error::invalid(
        "found no literal matrix of 0 and 1, list of x, y pairs or pattern text; code is never run",
    )
}

/// Says why something that looks like code holds no board.
pub fn explain_damage(lines: &[TextLine]) -> Option<Error> {
    let last = lines.iter().rfind(|line| !line.is_blank())?.text.trim_end();
    let is_code = last.ends_with([';', ']', '}']) && lines.iter().any(|line| line.text.contains(['[', '{']));
    is_code.then(no_matrix)
}
