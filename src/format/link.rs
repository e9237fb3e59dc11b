//! A board in the fragment of a URL.
//!
//! A link is `gol3=` and then base64url of gzip, whose checksum shows up any damage. Inside are a line of JSON for the
//! [`LinkHeader`], and an RLE or macrocell file with any rule table.
//!
//! Links must open in every later release: change the format only under a new version.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::stored_challenge::StoredAttempt;
use super::stored_view::StoredView;
use super::{Document, Format, Loaded, ReadOptions, detect, gzip, put, text};
use crate::base::limits::{LINK_CHARACTERS, LINK_UNPACKED_BYTES};
use crate::{Error, ErrorKind, Result};

const MARK: &str = "gol";
/// The version that is written.
const VERSION: &str = "3";
/// The versions that are only read. Their headers lack some fields, which take their defaults as they are parsed.
const OLD_VERSIONS: [&str; 2] = ["1", "2"];

/// What a link holds besides its pattern: what the sender saw, and any challenge.
#[derive(Clone, Serialize, Deserialize)]
pub struct LinkHeader {
    #[serde(flatten)]
    pub view: StoredView,
    /// The width and height of the view in CSS pixels.
    pub screen: [u32; 2],
    /// The challenge that the link sets or answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<StoredAttempt>,
}

/// Returns the fragment of a link, without its `#`, or `None` if the board is too large for one.
pub fn write(document: &Document, header: &LinkHeader) -> Result<Option<String>> {
    // A full buffer stops the writer, so a huge board is never written out whole.
    let mut plain = vec![0; LINK_UNPACKED_BYTES];
    let mut room = plain.as_mut_slice();
    let json = serde_json::to_string(header).expect("a header is plain data") + "\n";
    if put(&mut room, json.as_bytes()).is_err() {
        return Ok(None);
    }
    match super::write(document, Format::exact_for(document), &mut room) {
        Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::Limit) => return Ok(None),
        outcome => outcome?,
    };
    let length = LINK_UNPACKED_BYTES - room.len();
    Ok(Some(encode(VERSION, &plain[..length])?).filter(|fragment| fragment.len() <= LINK_CHARACTERS))
}

fn encode(version: &str, plain: &[u8]) -> Result<String> {
    let mut packed = Vec::new();
    gzip::pack(&mut packed, |out| put(out, plain))?;
    Ok(format!("{MARK}{version}={}", URL_SAFE_NO_PAD.encode(packed)))
}

/// Reads a whole URL or only its fragment. Gives `None` if the text is neither.
pub fn read(text: &str, reading: ReadOptions) -> Option<Result<Loaded>> {
    let (version, data) = recognise(text)?;
    Some(if version == VERSION || OLD_VERSIONS.contains(&version) || data.is_empty() {
        decode(data, ReadOptions { from: None, ..reading })
    } else {
        Err(Error::unsupported(format!("the link has version {}, from a newer gol", Error::excerpt(version))))
    })
}

/// Splits a link into its version and its data, either of which may have been cut short.
fn recognise(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let first_word = text.split_whitespace().next()?;
    let start = first_word.find('#').map_or(0, |hash| hash + 1);
    let rest = text[start..].strip_prefix(MARK)?;
    let (version, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    match rest.strip_prefix('=').or_else(|| rest.strip_prefix("%3D")) {
        Some(data) => (!version.is_empty()).then_some((version, data)),
        None => (start > 0 && rest.is_empty()).then_some((version, rest)),
    }
}

/// Returns the base64 letters of a link's data. Mail wraps long lines, a sentence leaves its punctuation behind, and an
/// address bar turns both into `%` escapes.
fn letters_of(data: &str) -> String {
    let escape_length = |place: usize| if place == 0 { 0 } else { 2 };
    let unescaped =
        data.split('%').enumerate().flat_map(|(place, part)| part.chars().skip(escape_length(place)));
    let letters: String = unescaped.filter(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_').collect();
    // Gzip ends in the highest byte of the length, which is zero, so the last letter is always `A`.
    letters.trim_end_matches(['-', '_']).into()
}

fn decode(data: &str, reading: ReadOptions) -> Result<Loaded> {
    let damaged = || Error::invalid("the link is cut short or damaged: ask for it again, and copy all of it");
    let packed = URL_SAFE_NO_PAD.decode(letters_of(data)).map_err(|_| damaged())?;
    let plain = gzip::unpack(&packed, LINK_UNPACKED_BYTES as u64, reading.memory).map_err(|error| {
        if error.kind() == ErrorKind::Limit { error.within("the link") } else { damaged() }
    })?;
    let plain = text::decode(&plain).map_err(|_| damaged())?;
    let (json, file) = plain.split_once('\n').ok_or_else(damaged)?;
    let header: LinkHeader = serde_json::from_str(json).map_err(|_| damaged())?;
    let loaded =
        header.view.window().and(header.view.centre()).and_then(|_| detect::read_stored(file, reading));
    let loaded = loaded.map_err(|error| error.within("the link"))?;
    Ok(Loaded { positioned: true, link: Some(header), left_out: vec!["its link".into()], ..loaded })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::{Cells, Rect};
    use crate::format::tests::load;

    const HEADER: &str = r#"{"window":null,"centre":["0","0"],"zoom":3,"screen":[800,600]}"#;

    fn link_to(document: &Document) -> Option<String> {
        write(document, &serde_json::from_str(HEADER).unwrap()).unwrap()
    }

    fn glider_link() -> String {
        link_to(&load("bo$2bo$3o!").document).unwrap()
    }

    fn complaint(text: &str) -> String {
        crate::format::read(text.as_bytes()).err().unwrap().to_string()
    }

    #[test]
    fn a_link_loses_nothing() {
        for text in [
            "#CXRLE Pos=-7,3 Gen=41\n#N Größe\n#C A note\nx = 3, y = 3, rule = B36/S23:K30*,20\nbo$2bo$3o!",
            "x = 0, y = 0, rule = B2-a/S12:P5,4\n!",
            include_str!("../../tests/cases/files/mc-deep.mc"),
        ] {
            let document = load(text).document;
            let back = load(link_to(&document).unwrap()).document;
            assert!(back.moment.cells.is_same_as(&document.moment.cells));
            let rest =
                |d: Document| (d.moment.rule, d.moment.topology, d.moment.generation, d.name, d.comments);
            assert_eq!(rest(back), rest(document));
        }
    }

    #[test]
    fn a_link_is_read_however_it_was_passed_on() {
        let link = glider_link();
        let (start, end) = link.split_at(30);
        for text in [
            format!("#{link}"),
            format!(" https://example.org/life/?a=b#{link}\n"),
            format!("<https://example.org/#{start}\r\n  {end}>."),
            link.replace('=', "%3D"),
            format!("#{link}%20%20"),
            format!("#{start}%0A{end}%E2%80%9D!?"),
            format!("#{link}_];…"),
        ] {
            assert_eq!(load(&text).document.moment.cells.population(), 5u8.into(), "{text}");
        }
    }

    #[test]
    fn a_link_in_a_comment_is_only_a_comment() {
        for comment in [format!("#C https://example.org/#{}", glider_link()), "#golly".into(), "#gol".into()]
        {
            assert!(load(format!("{comment}\nx = 3, y = 1\n3o!")).link.is_none());
        }
    }

    #[test]
    fn a_cut_or_a_changed_letter_never_gives_another_board() {
        let link = format!("#{}", glider_link());
        for length in "#gol".len()..link.len() {
            assert!(complaint(&link[..length]).contains("cut short or damaged"), "{length}");
        }
        // The first 20 letters hold gzip's header, which says nothing about the board.
        for place in 20..link.len() {
            let letter = if link[place..].starts_with('g') { 'A' } else { 'g' };
            let changed = format!("{}{letter}{}", &link[..place], &link[place + 1..]);
            if let Ok(loaded) = read(&changed, ReadOptions::default()).unwrap() {
                assert_eq!(link_to(&loaded.document), Some(glider_link()), "{place}");
            }
        }
    }

    #[test]
    fn bad_contents_are_refused() {
        let holding = |header: &str, file: &str| {
            complaint(&encode("1", format!("{header}\n{file}").as_bytes()).unwrap())
        };
        assert!(complaint("#gol4=AAAA").contains("version 4, from a newer gol"));
        assert!(holding(HEADER, &"b".repeat(LINK_UNPACKED_BYTES)).contains("unpacks to more than 2 MiB"));
        assert!(holding(&HEADER.replace("\"0\"", "\"x\""), "o!").contains("not a number"));
        assert!(holding(HEADER, &glider_link()).starts_with("the link: "));
    }

    #[test]
    fn a_large_soup_has_no_link() {
        let soup =
            |side: u32| Document::untitled(Cells::random(&Rect::centred(side, side), 50.0, 1).unwrap());
        assert_eq!([256, 600, 2000].map(|side| link_to(&soup(side)).is_some()), [true, false, false]);
    }
}
