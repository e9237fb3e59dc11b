//! Pattern files coming in and going out.

use super::sharing;
use super::view::View;
use super::wire::{Message, Reply};
use super::workbench::{Change, Round, Workbench};
use crate::format::{self, Document, Format, Loaded};
use crate::placement::{Centring, Placement};
use crate::{Error, Result};

/// Starts a new round from a file, a link or a built-in pattern.
pub fn open(loaded: Loaded, bench: &mut Workbench, view: &mut View) -> Result<Vec<Message>> {
    let placement = Placement { centring: Centring::Everywhere, ..Placement::default() };
    let Loaded { document, warnings, view: linked_view, .. } = placement.place(loaded);
    let mut messages: Vec<Message> = warnings.into_iter().map(Message::notice).collect();
    match linked_view {
        Some(linked_view) => messages.push(sharing::open(document, &linked_view, bench, view)?),
        None => bench.commit(Round::new(document, None), Change::Open)?,
    }
    Ok(messages)
}

/// The file in the format with this id, after any warnings.
pub fn export(document: &Document, id: &str) -> Result<Vec<Message>> {
    let format = Format::from_extension(id)
        .ok_or_else(|| Error::invalid(format!("unknown format \"{}\"", Error::excerpt(id))))?;
    let (payload, warnings) = format::write_to_memory(document, format)?;
    let reply =
        Reply::File { name: file_name(document, format.extension()), media_type: "text/plain".into() };
    Ok(warnings.into_iter().map(Message::notice).chain([Message { reply, payload }]).collect())
}

/// The pattern's name, cut down to what is safe in any file system.
pub fn file_name(document: &Document, extension: &str) -> String {
    let name = document.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "pattern" } else { &stem })
}
