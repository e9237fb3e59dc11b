//! Cutting standard input into soups, as they come.

use std::io::{self, BufReader, Read};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use crate::Error;
use crate::analysis::search::{SoupFeed, SoupText};
use crate::format::begins_as_header;
use crate::library;

/// The most soups that are read before the search takes them.
const SOUPS_AHEAD: usize = 4096;
/// The most bytes in the text of one soup.
const LONGEST_SOUP: usize = 1 << 20;

/// Starts a thread that reads soups from standard input. The thread is never waited for, since a read may never end.
pub fn feed(overrides_rule: bool) -> Result<SoupFeed> {
    let (sender, receiver) = mpsc::sync_channel(SOUPS_AHEAD);
    let read = move || {
        if let Err(error) = split(io::stdin().lock(), |soup| sender.send(Ok(soup)).is_ok()) {
            let _ = sender.send(Err(error.within("standard input")));
        }
    };
    thread::Builder::new().spawn(read).context("cannot start a thread")?;
    Ok(SoupFeed::new(receiver, overrides_rule))
}

fn is_rle_body(line: &str) -> bool {
    line.chars()
        .all(|symbol| matches!(symbol, '0'..='9' | 'b' | 'o' | '.' | 'A'..='X' | '$' | '!' | ' ' | '\t'))
}

fn unended_soup_error(SoupText { line, text }: SoupText) -> Error {
    let text = Error::excerpt(text.lines().next().unwrap_or_default());
    Error::invalid(format!("the soup that begins `{text}` has no `!` to end it")).at_line(line)
}

/// Hands each soup of the input to `take_soup`, until that returns `false`. A soup is RLE up to its `!`, or a line with
/// a name or an apgcode. Only comments and blank lines are passed over.
fn split(source: impl Read, mut take_soup: impl FnMut(SoupText) -> bool) -> crate::Result<()> {
    let (mut rle, mut line, mut number, mut previous) = (None::<SoupText>, Vec::new(), 1, 0);
    for byte in BufReader::new(DecodeReaderBytes::new(source)).bytes().chain([Ok(b'\n')]) {
        let byte = byte.map_err(|cause| Error::io("cannot read", &cause))?;
        if (std::mem::replace(&mut previous, byte), byte) == (b'\r', b'\n') {
            continue;
        }
        line.push(byte);
        if line.len() + rle.as_ref().map_or(0, |soup| soup.text.len()) > LONGEST_SOUP {
            return Err(Error::limit("no soup ends within a megabyte; RLE ends with `!`").at_line(number));
        }
        if !b"\r\n!".contains(&byte) {
            continue;
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
        let is_rle = begins_as_header(text)
            || is_rle_body(text)
            || byte == b'!' && library::after_scheme(text).is_none();
        let is_name = !is_rle && !text.starts_with('#');
        // The reader would take the lines before a header, and any others of a soup that has none, for remarks.
        if let Some(soup) =
            rle.take_if(|soup| begins_as_header(text) || is_name && !begins_as_header(&soup.text))
        {
            return Err(unended_soup_error(soup));
        }
        let is_name = is_name && rle.is_none();
        let whole = match byte {
            b'!' if is_name || text.starts_with('#') => continue,
            _ if is_name => Some(SoupText { line: number, text: text.into() }),
            _ if rle.is_none() && (text.is_empty() || text.starts_with('#')) => None,
            _ => {
                let soup = rle.get_or_insert_with(|| SoupText { line: number, text: String::new() });
                soup.text.extend([text, if byte == b'!' { "" } else { "\n" }]);
                rle.take_if(|_| byte == b'!')
            }
        };
        if whole.is_some_and(|soup| !take_soup(soup)) {
            return Ok(());
        }
        line.clear();
        number += usize::from(byte != b'!');
    }
    rle.map(unended_soup_error).map_or(Ok(()), Err)
}
