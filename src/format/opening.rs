//! Opens a file: unpacks it, and hands it to the reader of archives, images, links or text.

use super::collection::{self, Collection};
use super::detect::PreparedText;
use super::{HISTORY_HEADER, Loaded, ReadOptions, gzip, image, is_json_of, is_search_result, link, text};
use crate::base::limits::FILE_BYTES;
use crate::base::text::name_key;
use crate::{Error, Result};

/// The first bytes of files that people mistake for patterns, each with what to tell them.
const MISTAKEN_FILES: [(&[u8], &str); 4] = [
    (b"\xff\xd8\xff", "this is a JPEG photograph, not a pattern; a board must be a PNG, PBM or PGM image"),
    (b"GIF8", "this is a GIF, not a pattern; a board must be a PNG, PBM or PGM image"),
    (br#"{"find":"#, "these are the finds of a search; each line has a `pattern` to open"),
    (HISTORY_HEADER.as_bytes(), "this is a population history, not a pattern"),
];

/// What a file holds.
pub enum Contents {
    One(Box<Loaded>),
    Several(Collection),
}

impl Contents {
    fn of(collection: Collection, reading: ReadOptions) -> Result<Self> {
        let is_single = collection.names().len() == 1;
        Ok(if is_single { Self::One(collection.read(0, reading)?.into()) } else { Self::Several(collection) })
    }

    /// Returns the pattern with this name or number, or else the first.
    pub fn take(self, wanted: Option<&str>, reading: ReadOptions) -> Result<Loaded> {
        match (self, wanted) {
            (Self::Several(collection), _) => collection.read_wanted(wanted, reading),
            (Self::One(loaded), None) => Ok(*loaded),
            (Self::One(loaded), Some(wanted)) => {
                let name = loaded.document.name.as_deref().map(name_key);
                let fault =
                    format!("there is no pattern #{} in it, since it holds only one", Error::excerpt(wanted));
                (wanted == "1" || name == Some(name_key(wanted)))
                    .then_some(*loaded)
                    .ok_or(Error::invalid(fault))
            }
        }
    }
}

/// Reads the pattern of a file, or lists its patterns if it has several. The bytes count against the memory allowed.
pub fn open(bytes: &[u8], reading: ReadOptions) -> Result<Contents> {
    match collection::zip::is_archive(bytes) {
        true => Contents::of(open_archive(bytes, reading)?, reading),
        false => open_file(bytes, reading),
    }
}

fn open_archive(bytes: &[u8], reading: ReadOptions) -> Result<Collection> {
    let read_member = |bytes: &[u8], reading: ReadOptions| open_file(bytes, reading)?.take(None, reading);
    collection::zip::open(bytes, reading.holding(bytes.len())?, read_member)
}

/// Lists the patterns of a file that has several, and reads none. Any fault is left for [`open`] to report.
pub fn collection_in(bytes: &[u8], reading: ReadOptions) -> Option<Collection> {
    let collection = match collection::zip::is_archive(bytes) {
        true => open_archive(bytes, reading).ok(),
        false => Collection::in_file(bytes, reading),
    };
    collection.filter(|collection| collection.names().len() > 1)
}

/// Opens anything but an archive.
fn open_file(bytes: &[u8], reading: ReadOptions) -> Result<Contents> {
    let mut reading = reading.holding(bytes.len())?;
    let unpacked =
        gzip::is_packed(bytes).then(|| gzip::unpack(bytes, FILE_BYTES, reading.memory)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    reading = reading.holding(unpacked.as_ref().map_or(0, Vec::len))?;
    if let Some((_, message)) = MISTAKEN_FILES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Error::unsupported(*message));
    }
    if is_search_result(bytes) {
        let error = Error::unsupported("this is the result of a search, not a pattern");
        return Err(error.advising_in_shell("; `gol search FILE` prints it, and `gol render` draws it"));
    }
    if is_json_of(bytes, "gol-boards") {
        let message = "this is a backup of My boards, not a pattern: restore it in the browser app";
        return Err(Error::unsupported(message));
    }
    let one = |loaded: Result<Loaded>| loaded.map(|loaded| Contents::One(loaded.into()));
    if let Some(image) = image::read(bytes, reading) {
        return one(image);
    }
    let reading = reading.holding(text::decoding_bytes(bytes))?;
    let text = text::decode(bytes)?;
    // A plain PBM is text, which an editor may have saved with a byte-order mark.
    if let Some(other) = image::read(text.as_bytes(), reading).or_else(|| link::read(&text, reading)) {
        return one(other);
    }
    let prepared = PreparedText::of(&text, reading.memory)?;
    match Collection::in_text(&prepared, reading)? {
        Some(collection) => Contents::of(collection, reading),
        None => one(prepared.read(reading)),
    }
}
