//! Turns bytes into numbered lines, undoing what editors, forums and mail do to a pattern.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use memchr::{memchr, memchr_iter, memchr3};

use super::SIZE_ADVICE;
use crate::base::limits::{CODE_BLOCKS, FILE_LINES, NUMBER_DIGITS};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// DOS ends a file at Ctrl-Z, and pads it with anything.
const END_OF_FILE: char = '\x1a';

/// The bytes from which the encoding is told. Beyond its heading, a large pattern is ASCII.
const SAMPLE_BYTES: usize = 1 << 16;

/// The label that stands above or before a pattern that is copied from a forum's page.
const BLOCK_LABEL: &str = "Code: Select all";

/// A line without its ending, numbered from 1 as in the original file.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl TextLine<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Makes an error that blames this line.
    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::invalid(message).at_line(self.number)
    }
}

/// Decodes bytes into text in which every line ends in LF or CRLF. Only text that needs a change is copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    // A comment is too short to tell Latin-1 from its neighbours, so the detector is told to lean to the West.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    let text = if is_tidy(&text) { text } else { tidied(&text).into() };
    if memchr(0, text.as_bytes()).is_some() {
        return Err(Error::invalid("this is binary data, not a pattern"));
    }
    Ok(text)
}

/// Returns the most memory that [`decode`] takes for its copies.
pub fn decoding_bytes(bytes: &[u8]) -> usize {
    match str::from_utf8(bytes) {
        Ok(text) if is_tidy(text) => 0,
        Ok(_) => bytes.len(),
        Err(_) => bytes.len() * 4,
    }
}

fn is_tidy(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_lone_return = memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n'));
    let has_odd_space = !text.is_ascii() && text.contains(['\u{a0}', '\u{feff}', '\u{200b}']);
    !(has_lone_return || has_odd_space || memchr(END_OF_FILE as u8, bytes).is_some())
}

fn tidied(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for (at, symbol) in text.char_indices().take_while(|&(_, symbol)| symbol != END_OF_FILE) {
        match symbol {
            // Python on Windows ends the lines of a CSV file in CR CR LF.
            '\r' if text[at..].starts_with("\r\n") || text[at..].starts_with("\r\r\n") => {}
            '\r' => tidy.push('\n'),
            '\u{a0}' => tidy.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            _ => tidy.push(symbol),
        }
    }
    tidy
}

/// Splits text at `[code]` tags and Markdown fences, so that a pattern is parted from the prose around it.
/// Quoting is removed, and each passage starts with a line that is not blank. Also gives the memory that is left.
pub fn passages(text: &str, memory: Allowance) -> Result<(Vec<Vec<TextLine<'_>>>, Allowance)> {
    let count = memchr_iter(b'\n', text.as_bytes()).count() + 1;
    if count > FILE_LINES + 1 {
        return Err(Error::limit(format!("the file has more than {FILE_LINES} lines; {SIZE_ADVICE}")));
    }
    let memory = memory.less(count * size_of::<TextLine>())?;
    let may_have_marks = memchr3(b'[', b'`', b'~', text.as_bytes()).is_some();
    let mut passages = Vec::new();
    let mut current = Vec::new();
    for (number, line) in (1..).zip(lines_of(text)) {
        let mut rest = unquoted(line);
        rest = strip_word(rest, BLOCK_LABEL).map_or(rest, |after| after.trim_start_matches(' '));
        loop {
            let split = if may_have_marks { split_at_mark(rest) } else { None };
            let line = TextLine { number, text: split.map_or(rest, |(before, _)| before) };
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
    Ok((passages, memory))
}

/// Splits text into lines as `str::lines` does, but several times as fast.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let (mut start, unended) = (0, Some(text.len()).filter(|_| !text.ends_with('\n')));
    memchr_iter(b'\n', text.as_bytes()).chain(unended).map(move |end| {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        line.strip_suffix('\r').unwrap_or(line)
    })
}

/// Whether a line is one of those that stand above an RLE header, such as `#C` or `#N`.
pub fn is_note(line: &TextLine) -> bool {
    matches!(
        line.text.trim_ascii_start().as_bytes(),
        [b'#', b'C' | b'c' | b'N' | b'O' | b'P' | b'R' | b'r', ..]
    )
}

pub fn is_web_page(lines: &[TextLine]) -> bool {
    let start = lines.first().map_or("", |line| line.text.trim_start());
    ["<!DOCTYPE html", "<html", "<head", "<body"].iter().any(|tag| strip_word(start, tag).is_some())
}

/// Returns the indexes of the lines from the first signature up to the next.
pub fn span_from_signature(
    lines: &[TextLine],
    is_signature: impl Fn(&TextLine) -> bool,
) -> Option<Range<usize>> {
    let start = lines.iter().position(&is_signature)?;
    Some(start..start + 1 + lines[start + 1..].iter().take_while(|line| !is_signature(line)).count())
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// Returns the text on either side of a line's first tag or fence. A comment may mention one, so it is not split.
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

/// Splits what follows the `#` of a line into its first word, which is its tag, and the rest.
pub fn split_tag(remark: &str) -> (&str, &str) {
    remark.split_once([' ', '\t']).unwrap_or((remark, ""))
}

/// Returns what follows `word` at the start of `text`, whatever its case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Returns the character at a byte offset, quoted for a message.
pub fn symbol_at(text: &str, offset: usize) -> String {
    format!("{:?}", text.get(offset..).and_then(|rest| rest.chars().next()).unwrap_or('?'))
}

pub fn number<T: FromStr>(text: &str) -> Option<T> {
    (text.len() <= NUMBER_DIGITS).then(|| text.trim().parse().ok())?
}
