//! Exporting pattern files, and keeping a file that came in before its rule.

use super::wire::{Message, Reply, Upload, UploadPurpose};
use crate::format::{self, Document, Format};
use crate::{Error, Result};

/// A file that was refused for want of a rule file.
pub struct FileAwaitingRule {
    pub upload: Upload,
    pub bytes: Vec<u8>,
}

/// Returns the file if it is to be tried again once its rule has come, and then adds to the refusal that it waits.
pub fn awaiting_rule<T>(outcome: &mut Result<T>, upload: Upload, bytes: &[u8]) -> Option<FileAwaitingRule> {
    let error = outcome
        .as_mut()
        .err()
        .filter(|error| error.lacks_rule_file() && upload.purpose != UploadPurpose::Store)?;
    *error = error.clone().suffixed(". Open that file, and this pattern will follow");
    Some(FileAwaitingRule { upload, bytes: bytes.into() })
}

/// Returns the `file` reply in the format with this id, after any warnings.
pub fn export(document: &Document, id: &str) -> Result<Vec<Message>> {
    let format = Format::from_extension(id)
        .ok_or_else(|| Error::invalid(format!("unknown format \"{}\"", Error::excerpt(id))))?;
    let (payload, warnings) = format::write_to_memory(document, format)?;
    let reply =
        Reply::File { name: file_name(document, None, format.extension()), media_type: "text/plain".into() };
    Ok(warnings.into_iter().map(Message::notice).chain([Message::new(reply, payload)]).collect())
}

/// Makes a file name of the pattern's name, cut down to what is safe in any file system, and of the `part` of the board
/// that the file shows.
pub fn file_name(document: &Document, part: Option<&str>, extension: &str) -> String {
    let name = document.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(60).collect();
    let part = part.map(|part| format!("-{part}")).unwrap_or_default();
    format!("{}{part}.{extension}", if stem.is_empty() { "pattern" } else { &stem })
}
