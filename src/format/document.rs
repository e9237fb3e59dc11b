//! A moment with a name and comments.

use crate::moment::Moment;
use crate::text::printable;

/// All that a pattern file can hold.
#[derive(Clone, Default)]
pub struct Document {
    pub moment: Moment,
    pub name: Option<String>,
    pub comments: Vec<String>,
}

/// A file's name without its extensions, unless that leaves nothing.
#[cfg(has_front)]
pub fn name_of_file(file: &std::path::Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
    let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
    Some(printable(stem.trim())).filter(|stem| !stem.is_empty())
}

impl Document {
    /// With no name and no comments.
    pub fn untitled(moment: impl Into<Moment>) -> Self {
        Self { moment: moment.into(), name: None, comments: Vec::new() }
    }

    /// Gives a document with no name that of its file.
    #[cfg(has_front)]
    pub fn name_after(&mut self, file: &std::path::Path) {
        self.name = self.name.take().or_else(|| name_of_file(file));
    }

    /// Keeps a `#` line that is only for people: the whole `remark`, which is a `tag` and then `text`.
    pub(super) fn add_note(&mut self, tag: &str, text: &str, remark: &str) {
        match tag {
            "N" if self.name.is_none() => {
                self.name = Some(printable(text.trim())).filter(|name| !name.is_empty())
            }
            "" | "C" | "c" | "D" | "N" | "O" => self.comments.push(printable(text)),
            _ => self.comments.push(printable(remark)),
        }
    }
}
