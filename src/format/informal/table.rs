//! An array of arrays, of objects or of strings, rewritten as a line for each item and read as a grid or as pairs.

use super::cell_line::is_state;
use super::pairs::{self, Items};
use super::tokens::{Token, Tokens, unescaped};
use super::{Rewritten, alphabet, grid, row};
use crate::format::{Line, Loaded, Reading, Source};
use crate::{Error, Result};

/// Parts of keys that say what the items are: the places of cells, rows, or one of a program's other arrays.
const PAIR_KEYS: &str = "live living active coord point position pair location";
const ROW_KEYS: &str = "grid matrix rows board";
const OTHER_KEYS: &str =
    "size dimension origin bounds neighb direction dirs delta kernel color colour dead rule";

#[derive(Default)]
pub struct Table {
    items: Rewritten,
    /// Items were left out for lack of memory.
    is_cut: bool,
    /// Its items are objects, which may be cells but are not rows.
    has_keys: bool,
}

/// Why what began with a bracket is no table.
pub struct NoTable {
    /// It began with a row of cells, and went wrong on this line.
    pub broken_at: Option<usize>,
}

/// How surely something is the board that was meant.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Certainty {
    /// Pairs that nothing calls cells. Code is full of those, so they count only in a text that is mostly such.
    Unnamed,
    Doubtful,
    Sure,
}

impl Table {
    /// Takes the tokens after an opening bracket, up to its closing one.
    pub fn parse(tokens: &mut Tokens, bracket: u8, memory: usize) -> Result<Self, NoTable> {
        let mut table = Self::default();
        // A call of a function with one array is no table.
        let least_items = if bracket == b'(' { 2 } else { 1 };
        let is_word = |token: &Token| matches!(token, Token::Word(_) | Token::Comma);
        // MATLAB and Julia part the rows with semicolons.
        if bracket == b'[' && tokens.clone().find(|token| !is_word(token)) == Some(Token::Semicolon) {
            return table.with_parted_rows(tokens, memory).ok_or(NoTable { broken_at: None });
        }
        loop {
            let start = table.items.text.len();
            let is_item = match tokens.next() {
                Some(Token::Comma) => continue,
                Some(Token::Close) if table.items.ends.len() >= least_items => return Ok(table),
                Some(Token::Open(_)) => table.add_values(tokens),
                Some(Token::Text(text)) => {
                    table.items.text += &unescaped(text);
                    true
                }
                _ => false,
            };
            if !is_item {
                let is_broken = bracket != b'(' && table.begins_with_cells();
                return Err(NoTable { broken_at: is_broken.then_some(tokens.line_number) });
            }
            table.is_cut |= table.items.bytes() > memory / 2 && table.items.ends.len() > least_items;
            if table.is_cut {
                table.items.text.truncate(start)
            } else {
                table.items.end_line(tokens.line_number)
            }
        }
    }

    fn with_parted_rows(mut self, tokens: &mut Tokens, memory: usize) -> Option<Self> {
        let mut has_cells = false;
        loop {
            match tokens.next()? {
                Token::Word(word) if !self.is_cut => {
                    self.items.text.extend([word, ","]);
                    (has_cells, self.is_cut) = (true, self.items.bytes() > memory / 2);
                }
                Token::Word(_) | Token::Comma => {}
                end @ (Token::Semicolon | Token::Close) => {
                    if std::mem::take(&mut has_cells) {
                        self.items.end_line(tokens.line_number);
                    }
                    if end == Token::Close {
                        return (self.items.ends.len() > 1 || self.is_cut).then_some(self);
                    }
                }
                _ => return None,
            }
        }
    }

    fn begins_with_cells(&self) -> bool {
        let Some(&(end, _)) = self.items.ends.first() else { return false };
        let row = row::Row::new(&self.items.text[..end]);
        row.width > 1 && row.symbols().all(|symbol| alphabet::liveliness(symbol) != 0)
    }

    /// Gives `None` if it is no board.
    pub fn read(&self, key: &str, reading: Reading) -> Option<(Certainty, Result<Loaded>)> {
        let key = key.to_lowercase();
        let is_called = |names: &str| names.split(' ').any(|name| key.contains(name));
        let reading = match reading.holding(self.items.bytes()) {
            Ok(reading) if !self.is_cut => reading,
            _ => return Some((Certainty::Sure, Err(reading.memory.refusal()))),
        };
        let lines = self.items.lines();
        let as_rows = || (!self.has_keys).then(|| grid::read_rows(&lines, reading)).flatten();
        let is_other = is_called(OTHER_KEYS);
        let items = pairs::survey_items(&lines).filter(|_| reading.from != Some(Source::Grid));
        if reading.from == Some(Source::Pairs) {
            let certainty = if is_other { Certainty::Doubtful } else { Certainty::Sure };
            return items.map(|(_, list)| (certainty, list.draw(reading)));
        }
        let is_list = is_called(PAIR_KEYS) || is_called("cell pattern seed start init");
        let as_list = if is_list { Certainty::Sure } else { Certainty::Unnamed };
        match items {
            Some(_) if is_other => None,
            Some((Items::Labelled, list)) => Some((Certainty::Sure, list.draw(reading))),
            Some((_, list)) if is_called(PAIR_KEYS) => Some((Certainty::Sure, list.draw(reading))),
            Some((Items::Numbers, list)) => Some((as_list, noted(list.draw(reading), pairs::NOTE))),
            Some((Items::Binary { are_distinct: true }, _)) if lines.len() > 1 && !is_called(ROW_KEYS) => {
                let rows = as_rows()?.map(|(loaded, _)| loaded);
                // With no key it may be a file that gol wrote.
                let is_open = lines.len() > 2 && is_called("cell");
                let note = "the inner arrays are read as rows of 0 and 1, not as x, y pairs";
                Some((
                    Certainty::Doubtful,
                    if is_open { Err(rows_or_pairs(&lines[0])) } else { noted(rows, note) },
                ))
            }
            _ => match as_rows() {
                Some(Ok((loaded, 2..))) if !is_other => Some((Certainty::Sure, Ok(loaded))),
                Some(rows) => Some((Certainty::Doubtful, rows.map(|(loaded, _)| loaded))),
                None if is_other => None,
                None => pairs::damaged_item(&lines).map(|error| (as_list, Err(error))),
            },
        }
    }

    /// Adds the words and strings up to the closing bracket, with a comma after each. Says whether that was all.
    fn add_values(&mut self, tokens: &mut Tokens) -> bool {
        let line = &mut self.items.text;
        let mut last = line.len();
        loop {
            let start = line.len();
            match tokens.next() {
                Some(Token::Close) => return true,
                Some(Token::Comma) => continue,
                Some(Token::Bind) => {
                    // pandas writes a row as an object, with the numbers of the columns for keys.
                    let is_number = line[last..].trim_end_matches(',').parse::<usize>().is_ok();
                    if is_number {
                        line.truncate(last)
                    } else {
                        self.has_keys = true
                    }
                    continue;
                }
                Some(Token::Word(word)) => *line += word,
                Some(Token::Text(text)) if text.contains('\\') => *line += &unescaped(text),
                Some(Token::Text(text)) => *line += text,
                Some(Token::Open(b'{')) => match [tokens.next(), tokens.next(), tokens.next(), tokens.next()]
                {
                    // A cell such as `{"alive": true}`.
                    [
                        Some(Token::Word(key) | Token::Text(key)),
                        Some(Token::Bind),
                        Some(Token::Word(value)),
                        Some(Token::Close),
                    ] if is_state(key) => *line += value,
                    _ => return false,
                },
                _ => return false,
            }
            line.push(',');
            last = start;
        }
    }
}

fn noted(outcome: Result<Loaded>, note: &str) -> Result<Loaded> {
    outcome.map(|loaded| Loaded { notes: [loaded.notes, vec![note.into()]].concat(), ..loaded })
}

fn rows_or_pairs(line: &Line) -> Error {
    line.fault("these could be x, y pairs or rows of 0 and 1: name their key \"live\" or \"rows\"")
        .advising(pairs::OPTION_ADVICE)
}
