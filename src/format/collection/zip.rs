//! Lists the patterns of a zip archive, and takes its rules. All is unpacked in memory, and scripts not at all.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::{Collection, CollectionEntry, EntrySource, ReadMember};
use crate::base::limits::{ARCHIVE_FILES, FILE_BYTES};
use crate::base::text::{grouped, printable};
use crate::format::detect;
use crate::format::embedded_rule::TakenRules;
use crate::format::{ReadOptions, gzip, rule_file, text};
use crate::{Error, Result};

/// The extensions of files that are patterns, sound or not.
const PATTERNS: [&str; 10] = ["rle", "mc", "lif", "life", "cells", "mcl", "gz", "rle3", "sss", "apg"];
/// The extensions of files that go with patterns but are none. A file with any other is judged by its content.
const OTHERS: [&str; 16] = [
    "lua", "py", "pl", "js", "sh", "bat", "exe", "zip", "html", "htm", "md", "pdf", "png", "gif", "jpg",
    "icons",
];
/// The files by which the archives of office programs are known.
const OFFICE_FILES: [&str; 2] = ["[Content_Types].xml", "mimetype"];

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the zip archive cannot be read: {}", printable(&cause.to_string())))
}

/// Unpacks the files that may be patterns or rules, and returns each with its name. What they say of their sizes is
/// checked before any is unpacked, and none is read past its word.
fn members(bytes: &[u8], reading: ReadOptions) -> Result<Vec<(String, Vec<u8>)>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > ARCHIVE_FILES {
        return Err(Error::limit(format!("the zip archive has over {} files", grouped(ARCHIVE_FILES))));
    }
    let (mut wanted, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        let name = printable(&file.name().map_err(damaged)?);
        if OFFICE_FILES.contains(&name.as_str()) {
            return Err(Error::unsupported("this is a spreadsheet or a document; save it as CSV"));
        }
        let is_hidden =
            name.split('/').any(|part| part == "__MACOSX" || part.starts_with('.') && !part.ends_with('.'));
        if file.is_file() && !is_hidden && !has_extension(&name, &OTHERS) {
            total = total.saturating_add(file.size());
            wanted.push((index, name, file.size()));
        }
    }
    if total > FILE_BYTES {
        return Err(Error::limit(format!("the zip archive unpacks to more than {} MiB", FILE_BYTES >> 20)));
    }
    reading.holding(total as usize)?;
    let unpack = |(index, name, size): (usize, String, u64)| {
        let (mut bytes, in_file) = (Vec::new(), |error: Error| error.caused_by_file(&name));
        let file = archive.by_index(index).map_err(damaged).map_err(in_file)?;
        file.take(size + 1).read_to_end(&mut bytes).map_err(damaged).map_err(in_file)?;
        if bytes.len() as u64 > size {
            return Err(in_file(damaged("a file is longer than it says")));
        }
        Ok((name, bytes))
    };
    wanted.into_iter().map(unpack).collect()
}

/// Lists the patterns of an archive, which `read` reads when they are asked for.
pub fn open(bytes: &[u8], reading: ReadOptions, read: ReadMember) -> Result<Collection> {
    let members = members(bytes, reading)?;
    let reading = reading.holding(members.iter().map(|(_, bytes)| bytes.len()).sum())?;
    let (mut entries, mut rules) = (Vec::new(), TakenRules::default());
    for (name, bytes) in members {
        if rule_file::is_named_like_one(name.as_ref()) {
            let file = rule_file::read(&bytes, name.as_ref(), reading.memory);
            rules.files.push(file.map_err(|error| error.caused_by_file(&name))?.read_from(name).into());
        } else if let Some(parts) = parts_of(&bytes, reading) {
            entries.extend(
                parts
                    .into_iter()
                    .map(|part| CollectionEntry { name: format!("{name}/{}", part.name), ..part }),
            );
        } else if has_extension(&name, &PATTERNS) || looks_like_pattern(&bytes, read) {
            entries.push(CollectionEntry { name, line: None, source: EntrySource::Member(bytes, read) });
        }
    }
    // An archive of nothing but rules opens as a rule file does.
    if entries.is_empty() {
        let defining = rules.files.iter().filter(|file| file.definition().is_some());
        entries.extend(defining.map(|file| CollectionEntry {
            name: file.name.clone(),
            line: None,
            source: EntrySource::Rule(file.clone()),
        }));
    }
    if entries.is_empty() {
        return Err(Error::invalid(
            "the zip archive holds no pattern, and gol never runs the scripts in one",
        ));
    }
    Ok(Collection { entries, rules })
}

/// Returns the entries of a file that has several patterns itself, unless they need a rule that is written in it.
fn parts_of(bytes: &[u8], reading: ReadOptions) -> Option<Vec<CollectionEntry>> {
    // What is packed again would escape the limit on the archive's size.
    let parts = Collection::in_file(Some(bytes).filter(|bytes| !gzip::is_packed(bytes))?, reading)?;
    Some(parts.entries).filter(|entries| entries.len() > 1 && parts.rules.files.is_empty())
}

fn looks_like_pattern(bytes: &[u8], read: ReadMember) -> bool {
    let has_cells = || {
        read(bytes, ReadOptions::within(bytes.len() * 64 + (1 << 20))).is_ok_and(|it| it.bare_rule.is_none())
    };
    text::decode(bytes).is_ok_and(|text| detect::has_signature(&text) || has_cells())
}
