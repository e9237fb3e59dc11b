//! The pattern files in the folders that `GOL_PATTERNS` names. They join the built-in patterns, which keep their names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::report;
use crate::base::text::name_key;
use crate::format::{Document, Loaded, Reading, name_of_file};
use crate::player::Extra;
use crate::{Error, Result, library, storage};

const VARIABLE: &str = "GOL_PATTERNS";
/// Each may also end in `.gz`. Such folders also hold text and JSON files that are no patterns.
const EXTENSIONS: [&str; 6] = ["rle", "cells", "mc", "lif", "life", "mcl"];
/// Larger files are listed by their file's name, and read only when they are chosen.
const LARGEST_PREVIEWED: u64 = 32 << 10;

pub struct PatternFile {
    /// The file's name without its extensions.
    pub id: String,
    /// The name of the listed folder that it is in, at any depth.
    pub folder: String,
    pub path: PathBuf,
}

impl PatternFile {
    pub fn load(&self, reading: Reading) -> Result<Loaded> {
        load_named(&self.path, reading)
    }

    /// What a list shows of it. A file that cannot be read is listed with the reason.
    pub fn to_extra(&self) -> Extra {
        let is_small = fs::metadata(&self.path).is_ok_and(|file| file.len() <= LARGEST_PREVIEWED)
            && self.path.extension().is_some_and(|extension| extension != "gz");
        let (document, summary) = match is_small.then(|| {
            self.load(Reading {
                rules: &storage::rules::sources([], Default::default()),
                ..Reading::default()
            })
        }) {
            Some(Ok(Loaded { document, .. })) => {
                let summary = document.comments.first().cloned();
                (document, summary)
            }
            Some(Err(error)) => (Document::default(), Some(error.for_shell())),
            None => (Document::default(), None),
        };
        let path = self.path.clone();
        Extra {
            id: self.id.clone(),
            name: document.name.unwrap_or_else(|| self.id.clone()),
            category: self.folder.clone(),
            summary: summary.unwrap_or_else(|| path.display().to_string()),
            preview: document.moment.clone(),
            load: Arc::new(move |reading| load_named(&path, reading)),
        }
    }
}

fn load_named(path: &Path, reading: Reading) -> Result<Loaded> {
    let mut loaded = storage::load(path, reading)?;
    loaded.document.name_after(path);
    Ok(loaded)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// In the order of the folders, and by path within each. Warns of a folder that cannot be read.
pub fn list() -> Vec<PatternFile> {
    let folders = std::env::var_os(VARIABLE).unwrap_or_default();
    let mut files = Vec::new();
    for folder in std::env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
        let mut paths = Vec::new();
        collect(&folder, &mut paths);
        paths.sort();
        let folder = file_name(&fs::canonicalize(&folder).unwrap_or(folder));
        files.extend(
            paths.into_iter().filter_map(|path| {
                Some(PatternFile { id: name_of_file(&path)?, folder: folder.clone(), path })
            }),
        );
    }
    files
}

fn collect(folder: &Path, paths: &mut Vec<PathBuf>) {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(cause) => {
            return report::warnings(&[format!("{VARIABLE}: cannot read {}: {cause}", folder.display())]);
        }
    };
    for entry in entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        let extension = storage::format_extension(&path).unwrap_or_default().to_lowercase();
        // A link to a folder is not followed, as it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&path, paths);
        } else if EXTENSIONS.contains(&extension.as_str()) && path.is_file() {
            paths.push(path);
        }
    }
}

pub fn extras() -> Arc<[Extra]> {
    list().iter().map(PatternFile::to_extra).collect()
}

/// A built-in pattern, an apgcode or a soup, or else the one file that is called so or holds a pattern that is.
pub fn load_by_name(name: &str, reading: Reading) -> Result<Loaded> {
    library::load(name).or_else(|unknown| {
        let (files, wanted) = (list(), name_key(name));
        let is_wanted = |known: &str| !wanted.is_empty() && name_key(known) == wanted;
        let matching = |matches: &dyn Fn(&PatternFile) -> bool| {
            Some(files.iter().filter(|file| matches(file)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        let found = matching(&|file| file.id == name)
            .or_else(|| matching(&|file| is_wanted(&file.id)))
            .or_else(|| matching(&|file| is_wanted(&file.to_extra().name)));
        let Some(found) = found else { return crate::analysis::names::load(name).unwrap_or(Err(unknown)) };
        let is_first =
            |file: &&&PatternFile| fs::canonicalize(&file.path).ok() == fs::canonicalize(&found[0].path).ok();
        if let Some(other) = found.iter().find(|file| !is_first(file)) {
            let (first, other) = (found[0].path.display(), other.path.display());
            return Err(Error::invalid(format!("`{name}` could be {first} or {other}: give the path")));
        }
        found[0].load(reading)
    })
}
