//! JSON and source code as brackets, words and strings. No more of any language is understood, and nothing is run.

use crate::format::Line;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Open(u8),
    Close,
    Comma,
    Semicolon,
    /// `:` or `=`, between a key and its value.
    Bind,
    /// A number or a name.
    Word(&'a str),
    /// What stands between quotes, with its escapes.
    Text(&'a str),
    Other,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    lines: &'a [Line<'a>],
    rest: &'a str,
    /// Of the line that the last token was on.
    pub line_number: usize,
    /// The bytes of all tokens so far.
    pub bytes: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        Self { lines, rest: "", line_number: 0, bytes: 0 }
    }

    fn next_line(&mut self) -> Option<()> {
        let (line, lines) = self.lines.split_first()?;
        // The comments of plaintext may hold brackets too.
        let is_comment = line.text.trim_ascii_start().starts_with('!');
        (self.lines, self.rest, self.line_number) =
            (lines, if is_comment { "" } else { line.text }, line.number);
        Some(())
    }

    fn skip_block_comment(&mut self) -> Option<()> {
        loop {
            if let Some((_, after)) = self.rest.split_once("*/") {
                self.rest = after;
                return Some(());
            }
            self.rest = "";
            self.next_line()?;
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let (token, length) = match self.rest.as_bytes() {
                [] | [b'#', ..] | [b'/', b'/', ..] => {
                    self.rest = "";
                    self.next_line()?;
                    continue;
                }
                [b'/', b'*', ..] => {
                    self.skip_block_comment()?;
                    continue;
                }
                [bracket @ (b'[' | b'(' | b'{'), ..] => (Token::Open(*bracket), 1),
                [b']' | b')' | b'}', ..] => (Token::Close, 1),
                [b',', ..] => (Token::Comma, 1),
                [b';', ..] => (Token::Semicolon, 1),
                [b':' | b'=', ..] => (Token::Bind, 1),
                [quote @ (b'"' | b'\''), inside @ ..] => {
                    let length = string_length(inside, *quote);
                    (Token::Text(&self.rest[1..1 + length]), self.rest.len().min(length + 2))
                }
                bytes => match bytes.iter().position(|&byte| !is_in_word(byte)).unwrap_or(bytes.len()) {
                    0 => (Token::Other, 1),
                    length => (Token::Word(&self.rest[..length]), length),
                },
            };
            (self.rest, self.bytes) = (&self.rest[length..], self.bytes + length);
            return Some(token);
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'+' | b'*' | b'@' | 0x80..)
}

/// A string that is not closed ends with its line.
fn string_length(inside: &[u8], quote: u8) -> usize {
    let mut is_escaped = false;
    let is_end = |&byte: &u8| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    inside.iter().position(is_end).unwrap_or(inside.len())
}

/// What a string stands for.
pub fn unescaped(text: &str) -> String {
    serde_json::from_str(&format!("\"{text}\"")).unwrap_or_else(|_| text.into())
}
