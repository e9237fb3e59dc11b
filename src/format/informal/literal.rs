//! A board anywhere in JSON or source code: a table of cells, or pattern text in a string. The code is searched, never
//! run. The rule and the name are those of the nearest object around the board that has them.

use super::table::{Certainty, NoTable, Table};
use super::tokens::{Token, Tokens, unescaped};
use crate::format::{Found, Line, Loaded, Reading, another_pattern, apgcode, stated_rule};
use crate::text::printable;
use crate::{Error, Result};

/// No board is sought within more brackets than this.
const DEPTH: usize = 64;

/// Reads the lines of a string, in whatever format they are.
type ReadString = fn(&[Line], Reading) -> Option<Result<Found>>;

/// What an object says besides its cells.
#[derive(Clone, Default)]
struct Facts<'a> {
    name: Option<&'a str>,
    rule: Option<Line<'a>>,
    /// The counts of neighbours for birth and for survival.
    counts: [Option<String>; 2],
    /// The line of a rule that is not a string.
    other_rule: Option<usize>,
}

/// An open bracket.
#[derive(Default)]
struct Scope<'a> {
    key: &'a str,
    facts: Facts<'a>,
    has_board: bool,
}

struct Board<'a> {
    certainty: Certainty,
    outcome: Result<Loaded>,
    line_number: usize,
    has_rule: bool,
    facts: Facts<'a>,
    /// How many of the scopes around it are still open.
    depth: usize,
}

struct Search<'a> {
    reading: Reading<'a>,
    scopes: Vec<Scope<'a>>,
    best: Option<Board<'a>>,
    /// The line of another board, and how sure that one is.
    rival: Option<(usize, Certainty)>,
    board_bytes: usize,
    broken_at: Option<usize>,
}

pub fn read(lines: &[Line], reading: Reading, read_string: ReadString) -> Option<Result<Found>> {
    let has_code =
        lines.iter().any(|line| ['[', '{', '(', '"'].into_iter().any(|mark| line.text.contains(mark)));
    let mut tokens = has_code.then(|| Tokens::new(lines))?;
    let mut search = Search {
        reading,
        scopes: vec![Scope::default()],
        best: None,
        rival: None,
        board_bytes: 0,
        broken_at: None,
    };
    let (mut last_word, mut key) = ("", "");
    while let Some(token) = tokens.next() {
        match token {
            Token::Bind => key = last_word,
            Token::Comma => key = "",
            Token::Semicolon | Token::Other => {}
            Token::Close if search.scopes.len() > 1 => search.close(),
            Token::Close => {}
            Token::Word(word) => last_word = word,
            Token::Text(text) => {
                last_word = text;
                search.take_string(
                    Line { number: tokens.line_number, text },
                    std::mem::take(&mut key),
                    read_string,
                );
            }
            Token::Open(_) if search.scopes.len() > DEPTH => return None,
            Token::Open(bracket) => {
                search.open(bracket, key, &mut tokens);
                // The key of `cells = np.array([...])` belongs to the array.
                key = if bracket == b'(' { key } else { "" };
            }
        }
    }
    while !search.scopes.is_empty() {
        search.close();
    }
    let is_mostly_boards = search.board_bytes * 3 >= tokens.bytes;
    let best = search.best.filter(|board| board.certainty > Certainty::Unnamed || is_mostly_boards);
    match (best, search.broken_at) {
        (Some(board), broken) if board.certainty == Certainty::Sure || broken.is_none() => {
            let rival = search.rival.filter(|(_, certainty)| *certainty >= board.certainty);
            Some(board.finish(rival.map(|(line, _)| line), lines.len()))
        }
        (_, broken) => broken.map(|line| Err(no_matrix().at_line(line))),
    }
}

impl<'a> Search<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the outermost is closed last")
    }

    /// Once there is a board, others need only be noticed.
    fn reading(&self) -> Reading<'a> {
        let is_settled = self.best.as_ref().is_some_and(|board| board.certainty == Certainty::Sure);
        if is_settled { Reading { memory: Reading::GLANCE.memory, ..self.reading } } else { self.reading }
    }

    fn open(&mut self, bracket: u8, key: &'a str, tokens: &mut Tokens<'a>) {
        let (mut ahead, reading) = (tokens.clone(), self.reading());
        match Table::parse(&mut ahead, bracket, reading.memory.left()).map(|table| table.read(key, reading)) {
            Ok(Some((certainty, outcome))) => {
                self.board_bytes += ahead.bytes - tokens.bytes;
                self.offer(certainty, outcome, tokens.line_number, false);
                return *tokens = ahead;
            }
            Err(NoTable { broken_at }) => self.broken_at = self.broken_at.or(broken_at),
            Ok(None) => {}
        }
        if is_rule_key(key) {
            self.scope().facts.other_rule = Some(tokens.line_number);
        }
        if let Some(side) = self.side_of_rule(key) {
            let words = tokens.clone().take_while(|token| matches!(token, Token::Word(_) | Token::Comma));
            let counts =
                words.filter_map(|token| if let Token::Word(count) = token { Some(count) } else { None });
            self.scope().facts.counts[side] = Some(counts.collect());
        }
        self.scopes.push(Scope { key, ..Scope::default() });
    }

    /// 0 for a key that lists the counts for birth, and 1 for survival.
    fn side_of_rule(&mut self, key: &str) -> Option<usize> {
        let key = key.to_lowercase();
        let is_short = |letter| key == letter;
        match is_rule_key(self.scope().key) {
            is_in_rule
                if key.starts_with("birth") || key.starts_with("born") || is_in_rule && is_short("b") =>
            {
                Some(0)
            }
            is_in_rule if key.starts_with("surviv") || is_in_rule && is_short("s") => Some(1),
            _ => None,
        }
    }

    fn take_string(&mut self, string: Line<'a>, key: &str, read_string: ReadString) {
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        if is_rule_key(key) {
            return self.scope().facts.rule = Some(string).filter(|rule| !rule.is_blank());
        } else if is(&["name", "title"]) {
            return self.scope().facts.name = Some(string.text);
        } else if let Some(side) = self.side_of_rule(key) {
            return self.scope().facts.counts[side] = Some(string.text.replace([',', ' '], ""));
        }
        if stated_rule::is_spelled_out(string.text) {
            let rule = &mut self.scope().facts.rule;
            return *rule = rule.or(Some(string));
        }
        // A word such as "O" or "10" is seldom meant as a pattern.
        let is_named = is(&["rle", "pattern", "cells", "apgcode"]);
        if !is_named
            && !string.text.contains('$')
            && !string.text.contains("\\n")
            && !apgcode::is_code(string.text)
        {
            return;
        }
        let text = unescaped(string.text);
        let lines = text.lines().map(|text| Line { text, ..string }).skip_while(Line::is_blank);
        let reading = self.reading().holding(text.len() + lines.clone().count() * size_of::<Line>());
        let found = match reading.map(|reading| (lines.collect::<Vec<_>>(), reading)) {
            Ok((lines, _)) if lines.is_empty() => None,
            Ok((lines, reading)) => read_string(&lines, reading),
            Err(error) => Some(Err(error)),
        };
        match found {
            Some(Ok(found)) => self.offer(Certainty::Sure, Ok(found.loaded), string.number, found.has_rule),
            Some(Err(error)) => {
                let certainty = if is_named { Certainty::Sure } else { Certainty::Doubtful };
                self.offer(certainty, Err(error), string.number, false);
            }
            None => {}
        }
    }

    fn offer(&mut self, certainty: Certainty, outcome: Result<Loaded>, line_number: usize, has_rule: bool) {
        self.scope().has_board = true;
        if self.best.as_ref().is_none_or(|best| certainty > best.certainty) {
            let (facts, depth) = (Facts::default(), self.scopes.len());
            self.best = Some(Board { certainty, outcome, line_number, has_rule, facts, depth });
        } else if self.rival.is_none_or(|(_, other)| certainty > other) {
            self.rival = Some((line_number, certainty));
        }
    }

    fn close(&mut self) {
        let depth = self.scopes.len();
        let Some(Scope { key, facts, has_board }) = self.scopes.pop() else { return };
        if let Some(board) = self.best.as_mut().filter(|board| board.depth == depth) {
            board.facts.name = board.facts.name.or(facts.name);
            board.facts.fill_in_rule(facts);
            board.depth -= 1;
        } else if let Some(outer) = self.scopes.last_mut().filter(|_| !has_board && !key.is_empty()) {
            // Such as the settings beside the board.
            outer.facts.fill_in_rule(facts);
        }
        self.scopes.last_mut().into_iter().for_each(|outer| outer.has_board |= has_board);
    }
}

impl<'a> Facts<'a> {
    fn fill_in_rule(&mut self, other: Self) {
        if self.rule.is_none() && self.counts[0].is_none() {
            *self = Self { name: self.name, other_rule: self.other_rule.or(other.other_rule), ..other };
        }
    }
}

impl Board<'_> {
    fn finish(self, rival: Option<usize>, length: usize) -> Result<Found> {
        let mut loaded = self.outcome.map_err(|error| error.at_line(self.line_number))?;
        let Facts { name, rule, counts, other_rule } = self.facts;
        let name = name.map(|name| printable(unescaped(name).trim())).filter(|name| !name.is_empty());
        loaded.document.name = name.or(loaded.document.name);
        loaded.warnings.extend(rival.map(another_pattern));
        let rule = match (rule, counts) {
            (Some(Line { number, text }), _) => Some((number, unescaped(text))),
            (None, [Some(birth), Some(survival)]) => {
                Some((self.line_number, format!("B{birth}/S{survival}")))
            }
            _ => None,
        };
        let has_rule = self.has_rule || rule.is_some();
        match (rule, other_rule) {
            _ if self.has_rule => {}
            (Some((number, text)), _) => {
                _ = stated_rule::adopt(Line { number, text: &text }, false, &mut loaded)?
            }
            (None, Some(line)) => loaded.warnings.push(format!(
                "line {line}: the rule is ignored, since it is not a string such as \"B3/S23\""
            )),
            (None, None) => {}
        }
        Ok(Found { loaded, span: 0..length, has_rule: has_rule || rival.is_some() })
    }
}

fn is_rule_key(key: &str) -> bool {
    let names = ["rule", "rules", "rulestring", "rule_string", "ruleset", "rule_set"];
    names.iter().any(|name| name.eq_ignore_ascii_case(key))
}

fn no_matrix() -> Error {
    Error::invalid(
        "found no literal matrix of 0 and 1, list of x, y pairs or pattern text; code is never run",
    )
}

/// Says why something that looks like code holds no board.
pub fn explain_damage(lines: &[Line]) -> Option<Error> {
    let last = lines.iter().rfind(|line| !line.is_blank())?.text.trim_end();
    let is_code = last.ends_with([';', ']', '}']) && lines.iter().any(|line| line.text.contains(['[', '{']));
    is_code.then(no_matrix)
}
