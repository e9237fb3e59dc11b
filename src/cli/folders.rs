//! The pattern files in the folders that `GOL_PATTERNS` names. They join the built-in patterns, which keep their names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::report;
use crate::base::text::name_key;
use crate::format::{Document, Loaded, ReadOptions, name_of_file};
use crate::player::UserPattern;
use crate::{Error, Result, library, storage};

const VARIABLE: &str = "GOL_PATTERNS";
/// The extensions of the files that are listed, each of which `.gz` may follow. Text and JSON files are left out, since
/// those in such folders are often no patterns.
const EXTENSIONS: [&str; 6] = ["rle", "cells", "mc", "lif", "life", "mcl"];
/// The size in bytes above which a file is listed by its file's name, and read only when it is chosen.
const LARGEST_PREVIEWED: u64 = 32 << 10;

/// A pattern file in one of the folders of `GOL_PATTERNS`.
pub struct PatternFile {
    /// The file's name without its extensions.
    pub id: String,
    /// The name of the folder of `GOL_PATTERNS` that the file is in, at any depth.
    pub folder: String,
    pub path: PathBuf,
}

impl PatternFile {
    pub fn load(&self, reading: ReadOptions) -> Result<Loaded> {
        load_named(&self.path, reading)
    }

    /// Reads the file, unless it is too large to be read only for a list.
    pub fn preview(&self) -> Option<Result<Document>> {
        let is_small = fs::metadata(&self.path).is_ok_and(|file| file.len() <= LARGEST_PREVIEWED)
            && self.path.extension().is_some_and(|extension| extension != "gz");
        let rules = &storage::rules::sources([], Default::default());
        is_small.then(|| Ok(self.load(ReadOptions { rules, ..ReadOptions::default() })?.document))
    }

    /// Returns what a list of patterns shows of the file. A file that cannot be read is listed with the reason.
    pub fn listing(&self) -> UserPattern {
        let (summary, document) = match self.preview() {
            Some(Ok(document)) => (document.comments.first().cloned(), document),
            Some(Err(error)) => (Some(error.for_shell()), Document::default()),
            None => (None, Document::default()),
        };
        let path = self.path.clone();
        UserPattern {
            id: self.id.clone(),
            name: document.name.unwrap_or_else(|| self.id.clone()),
            category: self.folder.clone(),
            summary: summary.unwrap_or_else(|| path.display().to_string()),
            preview: document.moment,
            load: Arc::new(move |reading| load_named(&path, reading)),
        }
    }
}

fn load_named(path: &Path, reading: ReadOptions) -> Result<Loaded> {
    let mut loaded = storage::load(path, reading)?;
    loaded.document.name_after(path);
    Ok(loaded)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Lists the files in the order of the folders, and by path within each. Warns of a folder that cannot be read.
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

pub fn listings() -> Arc<[UserPattern]> {
    list().iter().map(PatternFile::listing).collect()
}

/// Loads a built-in pattern, an apgcode or a soup. Failing those, it loads the one file that has this name or holds a
/// pattern of this name, or else the object that Identify calls so.
pub fn load_by_name(name: &str, reading: ReadOptions) -> Result<Loaded> {
    library::load(name).or_else(|unknown| {
        let (files, wanted) = (list(), name_key(name));
        let is_wanted = |known: &str| !wanted.is_empty() && name_key(known) == wanted;
        let matching = |matches: &dyn Fn(&PatternFile) -> bool| {
            Some(files.iter().filter(|file| matches(file)).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        let found = matching(&|file| file.id == name)
            .or_else(|| matching(&|file| is_wanted(&file.id)))
            .or_else(|| matching(&|file| is_wanted(&file.listing().name)));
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
