//! From bytes to numbered lines, undoing what editors, forums and mail do to a pattern.

use std::borrow::Cow;
use std::str::FromStr;

use memchr::{memchr, memchr_iter, memchr3};

use super::SMALLER;
use crate::limits::{CODE_BLOCKS, FILE_LINES, NUMBER_DIGITS};
use crate::pattern::{NODE_BYTES, Node};
use crate::{Error, Result};

/// DOS ends a file at Ctrl-Z, and pads it with anything.
const END_OF_FILE: char = '\x1a';

/// The most that a reader keeps for a line, beyond its text: its place in up to three lists, and a node of macrocell.
const BYTES_PER_LINE: usize = 3 * size_of::<Line>() + NODE_BYTES + size_of::<Node>();

/// A line without its ending, numbered from 1 as in the original file.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::invalid(message).at_line(self.number)
    }
}

/// Gives text in which every line ends in LF or CRLF. Only text that needs a change is copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => tidied(utf16(rest, u16::from_le_bytes)?)?,
        [0xfe, 0xff, rest @ ..] => tidied(utf16(rest, u16::from_be_bytes)?)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) if is_tidy(text) => text.into(),
            Ok(text) => tidied(text.chars())?,
            Err(_) => tidied(rest.iter().copied().map(char::from))?,
        },
    };
    if memchr(0, text.as_bytes()).is_some() || text.starts_with("\u{89}PNG") {
        return Err(Error::invalid("this is binary data, not a pattern"));
    }
    let lines = memchr_iter(b'\n', text.as_bytes()).count();
    if lines > FILE_LINES {
        return Err(Error::limit(format!("the file has more than {FILE_LINES} lines; {SMALLER}")));
    }
    // A reader may keep one more copy of the text. Asking now turns an abort later into a refusal.
    let mut room = String::new();
    reserve(&mut room, lines.saturating_mul(BYTES_PER_LINE).saturating_add(text.len()))?;
    std::hint::black_box(room);
    Ok(text)
}

fn is_tidy(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_lone_return = memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    let has_odd_space = !text.is_ascii() && text.contains(['\u{a0}', '\u{feff}', '\u{200b}']);
    !(has_lone_return || has_odd_space || memchr(END_OF_FILE as u8, bytes).is_some())
}

fn tidied(symbols: impl Iterator<Item = char>) -> Result<Cow<'static, str>> {
    let mut text = String::new();
    let mut symbols = symbols.take_while(|&symbol| symbol != END_OF_FILE).peekable();
    while let Some(symbol) = symbols.next() {
        if text.capacity() - text.len() < symbol.len_utf8() {
            let growth = text.len() / 4 + 1024;
            reserve(&mut text, growth)?;
        }
        match symbol {
            '\r' if symbols.peek() == Some(&'\n') => {}
            '\r' => text.push('\n'),
            '\u{a0}' => text.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            _ => text.push(symbol),
        }
    }
    Ok(text.into())
}

fn reserve(text: &mut String, bytes: usize) -> Result<()> {
    text.try_reserve_exact(bytes)
        .map_err(|_| Error::limit(format!("there is not enough memory to read the file; {SMALLER}")))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<impl Iterator<Item = char>> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(Error::invalid("the UTF-16 text ends in the middle of a character"));
    };
    let units = pairs.iter().copied().map(unit);
    Ok(char::decode_utf16(units).map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)))
}

/// Splits text at `[code]` tags and Markdown fences, so that a pattern is parted from the prose around it.
/// Quoting is removed, and each passage starts with a line that is not blank.
pub fn passages(text: &str) -> Result<Vec<Vec<Line<'_>>>> {
    let may_have_marks = memchr3(b'[', b'`', b'~', text.as_bytes()).is_some();
    let mut passages = Vec::new();
    let mut current = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let mut rest = unquoted(line);
        loop {
            let split = if may_have_marks { split_at_mark(rest) } else { None };
            let line = Line { number, text: split.map_or(rest, |(before, _)| before) };
            if !(current.is_empty() && line.is_blank()) {
                current.push(line);
            }
            let Some((_, after)) = split else { break };
            passages.extend((!current.is_empty()).then(|| std::mem::take(&mut current)));
            if passages.len() > 2 * CODE_BLOCKS {
                let message =
                    format!("more than {CODE_BLOCKS} code blocks; keep only the one with the pattern");
                return Err(Error::limit(message).at_line(number));
            }
            rest = after;
        }
    }
    passages.extend((!current.is_empty()).then_some(current));
    Ok(passages)
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// The text on either side of the first tag or fence. A comment may mention either.
fn split_at_mark(line: &str) -> Option<(&str, &str)> {
    let start = line.trim_start();
    if matches!(start.as_bytes(), [b'!', ..] | [b'#', b'C' | b'c' | b'D' | b'N', ..]) {
        return None;
    }
    if let Some(after) = start.strip_prefix("```").or_else(|| start.strip_prefix("~~~")) {
        let names_language = after.trim_matches(['`', '~', ' ']).chars().all(char::is_alphabetic);
        return Some(("", if names_language { "" } else { after }));
    }
    line.match_indices(['[', '`']).find_map(|(at, _)| {
        let after = ["[code]", "[/code]", "```"].iter().find_map(|mark| strip_word(&line[at..], mark))?;
        Some((&line[..at], after))
    })
}

/// What follows `word` at the start of `text`, whatever its case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The character at a byte offset, quoted for a message.
pub fn symbol_at(text: &str, offset: usize) -> String {
    format!("{:?}", text.get(offset..).and_then(|rest| rest.chars().next()).unwrap_or('?'))
}

pub fn number<T: FromStr>(text: &str) -> Option<T> {
    (text.len() <= NUMBER_DIGITS).then(|| text.trim().parse().ok())?
}
