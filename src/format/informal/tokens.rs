//! Splits JSON and source code into words, strings and marks. No more of any language is understood, and nothing is
//! run.

use crate::format::TextLine;

/// An iterator over each word, each string with its quotes, and each other character, outside comments.
#[derive(Clone)]
pub struct Tokens<'a> {
    lines: &'a [TextLine<'a>],
    /// What is left of the line that the last token was on.
    pub rest: TextLine<'a>,
    pub has_comments: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(lines: &'a [TextLine<'a>]) -> Self {
        Self { lines, rest: TextLine { number: 0, text: "" }, has_comments: false }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let mut is_in_comment = false;
        loop {
            let text = self.rest.text.trim_ascii_start();
            let length = match text.as_bytes() {
                [] => {
                    (self.rest, self.lines) = self.lines.split_first().map(|(line, rest)| (*line, rest))?;
                    continue;
                }
                bytes if is_in_comment || matches!(bytes, [b'#' | b'!', ..] | [b'/', b'/' | b'*', ..]) => {
                    let end = (is_in_comment || text.starts_with("/*")).then(|| text.split_once("*/"));
                    (self.rest.text, is_in_comment) =
                        (end.flatten().unwrap_or_default().1, end == Some(None));
                    self.has_comments = true;
                    continue;
                }
                // A string that is not closed ends with its line.
                [quote @ (b'"' | b'\''), inside @ ..] => {
                    let mut is_escaped = false;
                    let is_end = |byte: &u8| {
                        let was_escaped = is_escaped;
                        is_escaped = *byte == b'\\' && !was_escaped;
                        byte == quote && !was_escaped
                    };
                    inside.iter().position(is_end).map_or(text.len(), |at| at + 2)
                }
                bytes => bytes.iter().position(|&byte| !is_in_word(byte)).unwrap_or(bytes.len()).max(1),
            };
            self.rest.text = &text[length..];
            return Some(&text[..length]);
        }
    }
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'+' | b'*' | b'@' | b'!' | 0x80..)
}

/// Returns a word as it is, and a string without its quotes and escapes.
pub fn unquoted(token: &str) -> std::borrow::Cow<'_, str> {
    let unescaped = token.contains('\\').then(|| serde_json::from_str::<String>(token).ok()).flatten();
    unescaped.map_or_else(|| token.trim_matches(['"', '\'']).into(), Into::into)
}
