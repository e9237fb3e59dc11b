//! Saves a result, for every front and the library: what a file's name asks for, and whether the file may be replaced.
//!
//! An output replaces only an empty file or one of its own kind, and never its own input if that would lose something.

use std::io::{Error as IoError, ErrorKind as IoKind};
use std::path::Path;

use crate::cells::Rect;
use crate::format::kind::{self, FileKind};
use crate::format::{Document, Format, ReadOptions, losses};
use crate::render::{self, ImageFormat, RenderOptions};
use crate::rule::RuleSources;
use crate::universe::Settings;
use crate::work::allowance::Allowance;
use crate::work::control::Control;
use crate::{Error, Result, storage};

/// The bytes of a file that are looked at first. A longer file that begins as a pattern does is taken for one, and is
/// not read to its end.
const START_BYTES: usize = 1 << 20;

/// What a save writes.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    Pattern(Format),
    Picture(ImageFormat),
    History,
}

impl OutputKind {
    /// Returns the kind that a file's extension asks for, or RLE if it has none.
    pub fn of_path(path: &Path) -> Result<Self> {
        let Some(extension) = storage::format_extension(path) else { return Ok(Self::Pattern(Format::Rle)) };
        let picture = ImageFormat::of_path(path).map(Self::Picture);
        picture.or(Format::from_extension(&extension).map(Self::Pattern)).ok_or_else(|| {
            let known = Format::ALL.map(Format::extension).into_iter().chain(ImageFormat::ALL.map(|it| it.1));
            let (extension, known) = (Error::excerpt(&extension), Vec::from_iter(known).join(", ."));
            let packed = if storage::is_packed(path) { ".gz" } else { "" };
            Error::invalid(format!(".{extension}{packed} is not a format that gol writes; choose .{known}"))
                .within(path.display())
        })
    }
}

/// Saves a document in the format of the path's extension, and returns warnings. `force` lets it replace any file.
pub fn save(
    path: &Path,
    document: &Document,
    force: bool,
    settings: Settings,
    control: &Control,
) -> Result<Vec<String>> {
    let kind = OutputKind::of_path(path)?;
    if !force {
        check_overwrite(path, kind, document, settings.memory)?;
    }
    write(path, kind, document, None, settings, control)
}

/// Writes a pattern, or a picture of `area` or else of all its cells, whatever the file holds. Returns warnings.
pub fn write(
    path: &Path,
    kind: OutputKind,
    document: &Document,
    area: Option<Rect>,
    settings: Settings,
    control: &Control,
) -> Result<Vec<String>> {
    match kind {
        OutputKind::Pattern(format) => storage::save_as(path, document, format),
        OutputKind::Picture(format) => {
            let options = RenderOptions { area, ..RenderOptions::new(format) };
            let image = render::render(document.clone(), options, settings).run(control, "drawn")?;
            storage::save_bytes(path, &image.bytes).map(|()| Vec::new())
        }
        OutputKind::History => Err(Error::invalid("a history is written as its run goes")),
    }
}

/// Fails if writing what comes of a document would destroy something in the file that is at the path.
pub fn check_overwrite(path: &Path, kind: OutputKind, document: &Document, memory: usize) -> Result<()> {
    // A device, a pipe and a file that is not there have nothing to lose.
    let Some(version) = storage::file_version(path).filter(|_| storage::is_replaceable(path)) else {
        return Ok(());
    };
    let objection = match (document.inputs.iter().find(|input| input.version == version), kind) {
        (Some(input), OutputKind::Pattern(format)) => losses::listed(&input.lost_to(document, format), "and")
            .map(|lost| format!("it is the input, and saving over it would lose {lost}")),
        (Some(_), _) => Some("it is the input, and saving over it would lose the pattern".into()),
        (None, _) => {
            other_content(path, kind, document, Allowance::of(memory))?.map(|it| format!("it holds {it}"))
        }
    };
    objection.map_or(Ok(()), |objection| {
        let cause = IoError::new(IoKind::AlreadyExists, objection);
        Err(Error::io("not replaced", &cause)
            .within(path.display())
            .advising("; choose another file, or force the save")
            .advising_in_shell("; choose another file, or give --force"))
    })
}

/// Describes what a file holds, unless that is nothing or is of the output's own kind.
fn other_content(
    path: &Path,
    kind: OutputKind,
    document: &Document,
    memory: Allowance,
) -> Result<Option<String>> {
    let start = storage::read_start(path, START_BYTES + 1)?;
    let is_whole = start.len() <= START_BYTES;
    if is_whole && start.trim_ascii().is_empty() {
        return Ok(None);
    } else if let Some(is_own) = render::is_own_picture(&start) {
        let is_alike = is_own && matches!(kind, OutputKind::Picture(_));
        return Ok(
            (!is_alike).then(|| if is_own { "a picture" } else { "a picture that gol did not draw" }.into())
        );
    }
    // A CSV file of states is a pattern only in their rule.
    let rule = &document.moment.rule;
    let sources = RuleSources {
        chosen: Some(rule.clone()).filter(|rule| rule.states() > 2),
        known: Some(rule.clone()),
        ..RuleSources::NONE
    };
    let reading = ReadOptions { memory, rules: &sources, ..ReadOptions::default() };
    let found = match kind::begins_as(&start) {
        Some(found @ FileKind::Pattern) if !is_whole => found,
        Some(FileKind::Pattern) | None => kind::of(storage::read_within(path, memory), &start, reading),
        Some(found) => found,
    };
    Ok(match (found, kind) {
        (FileKind::Pattern, OutputKind::Pattern(_)) | (FileKind::History, OutputKind::History) => None,
        (FileKind::Pattern, _) => Some("a pattern".into()),
        (FileKind::History, _) => Some("a population history".into()),
        (FileKind::Other(phrase), _) => Some(phrase),
    })
}

#[cfg(test)]
mod tests;
