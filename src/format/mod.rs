//! Reads documents from bytes, and writes them. Formats are told apart by their content, never by a file name.
//!
//! Each text format is a module with a reader, listed in [`detect`], and perhaps a writer, listed in [`Format`].

pub mod apgcode;
mod collection;
mod collector;
mod dblife;
mod detect;
mod document;
mod embedded_rule;
mod extended;
pub mod gzip;
pub mod image;
mod informal;
pub mod input_file;
pub mod kind;
mod life;
pub mod link;
pub mod losses;
mod macrocell;
mod matrix;
mod mcell;
mod opening;
mod overwriting;
mod plaintext;
mod reading;
mod rle;
mod rows;
pub mod rule_file;
pub mod script;
mod script_loading;
mod stated_rule;
mod states;
pub mod stored_challenge;
pub mod stored_view;
mod text;

use std::io;
use std::ops::Range;

use crate::base::text::printable;
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::rule::{RuleFile, RuleSources, RuleString};
use crate::{Error, Result};
pub use collection::Collection;
pub use detect::read_stored;
pub use document::{Document, name_of_file};
pub use opening::{Contents, collection_in, open};
pub use reading::{InputFormat, ReadOptions};
use text::TextLine;
pub use text::decode;

/// RLE of this many cells is small enough for any clipboard, however much it repeats.
const MODEST_POPULATION: u64 = 100_000;

/// Advice for a file that is too large.
pub const SIZE_ADVICE: &str = "macrocell (.mc) holds a large pattern in far less space";

/// A document fresh from a file. Its cells may overrun its grid: the caller checks the fit.
#[derive(Clone, Default)]
pub struct Loaded {
    pub document: Document,
    pub warnings: Vec<String>,
    /// What the reader assumed, where the file could have meant something else.
    pub notes: Vec<String>,
    /// Whether the file gave a position.
    pub positioned: bool,
    /// Whether the file is a list of pairs, which other programs count from the corner of their board.
    pub may_count_from_corner: bool,
    /// Whether the file gave a rule.
    pub has_rule: bool,
    /// The box that an RLE header gives. It is often wrong, so it only places the cells on a board that it fits.
    pub header_box: Option<Rect>,
    /// What the file holds that no save would write again, each as a phrase such as "the pattern at line 4".
    pub left_out: Vec<String>,
    /// The view and any challenge, if the document came in a link.
    pub link: Option<link::LinkHeader>,
    /// The rule file that was read, if it held no pattern.
    pub bare_rule: Option<RuleFile>,
}

impl Loaded {
    /// Wraps the cells of a format that holds nothing else.
    fn bare(cells: Cells) -> Self {
        Self { document: Document::untitled(cells), ..Self::default() }
    }

    /// Wraps the cells of a grid of this size, whose top-left cell is (0, 0).
    fn of_grid(cells: Cells, width: usize, height: usize) -> Self {
        let frame =
            Some(Rect::new(0, 0, width, height)).filter(|frame| cells.bounds().as_ref() != Some(frame));
        Self { document: Document { frame, ..Document::untitled(cells) }, ..Self::default() }
    }

    /// Makes the empty board that a rule file opens as.
    pub fn of_rule_file(file: &RuleFile, rules: &RuleSources) -> Result<Self> {
        Ok(Self {
            document: Document::untitled(Moment { rule: rules.rule_in(file)?, ..Moment::default() }),
            warnings: vec!["this is a rule file with no pattern, so the board is empty".into()],
            left_out: vec!["its rule table as it is written".into()],
            bare_rule: Some(file.clone()),
            ..Self::default()
        })
    }

    /// Wraps a document that is already in memory. Its cells stay where they are, unless it is a grid that has had no
    /// board yet.
    pub fn of(document: Document) -> Self {
        Self { positioned: document.frame.is_none(), document, ..Self::default() }
    }

    /// Gives the cells their rule and its board, and leaves them where they are.
    fn set_rule(&mut self, stated: RuleString) {
        self.warnings.extend(stated.warning());
        let moment = &mut self.document.moment;
        (moment.rule, moment.topology) = (stated.rule, stated.grid.unwrap_or_default());
    }

    fn leave_out_pattern(&mut self, line: usize) {
        self.warnings.push(format!("only one pattern is read; the one at line {line} is left out"));
        self.left_out.push(format!("the pattern at line {line}"));
    }

    fn leave_out_text(&mut self, line: usize) {
        self.left_out.push(format!("the text at line {line}"));
    }

    /// Takes out the notes and then the warnings, for a front that shows both alike.
    pub fn take_remarks(&mut self) -> Vec<String> {
        self.notes.drain(..).chain(self.warnings.drain(..)).collect()
    }
}

/// A pattern that a reader found in some of the lines that it was given.
struct FoundPattern {
    loaded: Loaded,
    /// The indexes of the lines that the pattern takes up.
    span: Range<usize>,
    /// Whether the format takes any text after the pattern for comments.
    notes_may_follow: bool,
}

impl FoundPattern {
    fn new(loaded: Loaded, span: Range<usize>) -> Self {
        Self { loaded, span, notes_may_follow: false }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Rle,
    Plaintext,
    Macrocell,
    Life106,
    Matrix,
    Csv,
    Apgcode,
}

/// What users are told of a format.
struct FormatFacts {
    name: &'static str,
    /// The extensions of its files, with the usual one first.
    extensions: &'static [&'static str],
    /// A sentence on what the format is good for.
    summary: &'static str,
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Rle, Self::Plaintext, Self::Macrocell, Self::Life106, Self::Matrix, Self::Csv, Self::Apgcode];

    fn facts(self) -> FormatFacts {
        let (name, extensions, summary): (_, &[_], _) = match self {
            Self::Rle => ("RLE", &["rle"], "The usual format, which every Life program reads."),
            Self::Plaintext => {
                ("Plaintext", &["cells", "txt"], "A picture in dots and letters, easy to edit by hand.")
            }
            Self::Macrocell => ("Macrocell", &["mc"], "Golly's format for huge and repetitive patterns."),
            Self::Life106 => ("Life 1.06", &["lif", "life"], "The x and y of each live cell, a pair a line."),
            Self::Matrix => ("JSON matrix", &["json"], "Rows of 0 and 1, for your own programs."),
            Self::Csv => ("CSV", &["csv"], "Rows of 0 and 1, for a spreadsheet or NumPy."),
            Self::Apgcode => {
                ("apgcode", &["apgcode", "apg"], "The short name of a still life, an oscillator or a ship.")
            }
        };
        FormatFacts { name, extensions, summary }
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub fn extension(self) -> &'static str {
        self.facts().extensions[0]
    }

    pub fn summary(self) -> &'static str {
        self.facts().summary
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        let is_same = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::ALL.into_iter().find(|format| format.facts().extensions.iter().any(is_same))
    }

    /// Chooses a format that loses nothing: RLE, unless the pattern is too large for it or mostly repeats itself.
    pub fn exact_for(document: &Document) -> Self {
        let cells = &document.moment.cells;
        let population = cells.root().population();
        // A tree that shares no nodes holds fewer than four cells for each of its bytes.
        let is_modest = population <= MODEST_POPULATION
            || population / 4 <= crate::cells::Footprint::default().add(cells) as u64;
        if is_modest && rle::check_size(cells).is_ok() { Self::Rle } else { Self::Macrocell }
    }
}

/// The first line of the file that `gol run --history` writes.
pub const HISTORY_HEADER: &str = "generation,population";

/// Whether a text begins as the header of RLE does.
pub fn begins_as_header(text: &str) -> bool {
    text.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether words that might be a name or a path are a pattern's own text: RLE, a script, an apgcode with a
/// rule, or anything of several lines.
pub fn is_pattern_text(words: &str) -> bool {
    let words = words.trim();
    let is_open_body = words.contains('$') && words.chars().all(|c| c.is_ascii_alphanumeric() || c == '$');
    words.contains(['\n', '\r'])
        || words.ends_with('!')
        || begins_as_header(words)
        || is_open_body
        || words.contains("[[ ") && words.ends_with(" ]]")
        || apgcode::has_rule(words)
}

/// Reads a pattern in any known format, from a file or from pasted text.
pub fn read(bytes: &[u8]) -> Result<Loaded> {
    read_as(bytes, ReadOptions::default())
}

/// Reads a pattern as the options say. Of several, it reads the first.
pub fn read_as(bytes: &[u8], reading: ReadOptions) -> Result<Loaded> {
    open(bytes, reading)?.take(None, reading)
}

/// Writes a document, and returns warnings on what the format cannot hold.
pub fn write(document: &Document, format: Format, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let write = match format {
        Format::Rle => rle::write,
        Format::Macrocell => macrocell::write,
        Format::Plaintext => plaintext::write,
        Format::Life106 => life::write,
        Format::Matrix => matrix::write_json,
        Format::Csv => matrix::write_csv,
        Format::Apgcode => apgcode::write,
    };
    let mut kept = document.clone();
    if !losses::keeps_states(format) {
        kept.moment.cells = document.moment.live_cells();
    }
    // Plaintext is read back with its corner at the origin.
    if format == Format::Plaintext
        && document.moment.topology.is_plane()
        && let Some(drawn) = document.frame.clone().or_else(|| kept.moment.cells.bounds())
    {
        script::shift(&mut kept.comments, &-drawn.x, &-drawn.y);
    }
    let warnings = write(&kept, out)?;
    Ok([losses::warnings(document, format), warnings].concat())
}

/// Writes cells of two states as one line of RLE with no header, which commands take as a PATTERN.
pub fn rle_line(cells: &Cells) -> Result<String> {
    let (bytes, _) = write_to_memory(&Document::untitled(cells.clone()), Format::Rle)?;
    let text = String::from_utf8_lossy(&bytes);
    let line: String = text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
    Ok(if cells.is_empty() { "b!".into() } else { line })
}

/// Whether a file begins as the JSON of `gol search` does.
pub fn is_search_result(bytes: &[u8]) -> bool {
    is_json_of(bytes, "gol-search")
}

/// Whether a file begins as the JSON in which `gol solve` keeps a search.
pub fn is_solver_record(bytes: &[u8]) -> bool {
    is_json_of(bytes, "gol-solve")
}

/// Whether a file begins as JSON whose field `format` has this value.
fn is_json_of(bytes: &[u8], format: &str) -> bool {
    let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(256)]);
    let start: String = start.split_whitespace().collect();
    start.starts_with('{') && start.contains(&format!(r#""format":"{format}""#))
}

/// Returns the bytes of a document in a format, and the warnings of [`write`].
pub fn write_to_memory(document: &Document, format: Format) -> Result<(Vec<u8>, Vec<String>)> {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes)?;
    Ok((bytes, warnings))
}

/// Returns the bytes of a document in a format that loses nothing.
pub fn write_exactly(document: &Document) -> Result<Vec<u8>> {
    Ok(write_to_memory(document, Format::exact_for(document))?.0)
}

/// Returns the text of a document in a format that loses nothing.
pub fn exact_text(document: &Document) -> Result<String> {
    Ok(String::from_utf8_lossy(&write_exactly(document)?).into_owned())
}

fn put(out: &mut dyn io::Write, bytes: &[u8]) -> Result<()> {
    out.write_all(bytes).map_err(cannot_write)
}

pub fn cannot_write(cause: io::Error) -> Error {
    Error::io("cannot write", &cause)
}

/// Spells a document's name and comments, a line each, behind the marks that a format gives them.
fn note_lines(document: &Document, name_mark: &str, comment_mark: &str) -> String {
    let name = document.name.iter().map(|name| (name_mark, name.as_str()));
    let comments = document.comments.iter().flat_map(|comment| comment.split('\n'));
    let lines = name.chain(comments.map(|comment| (comment_mark, comment)));
    lines.map(|(mark, note)| format!("{mark}{}", printable(note)).trim_end().to_owned() + "\n").collect()
}

#[cfg(test)]
pub mod tests;
