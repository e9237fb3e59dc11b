//! The built-in patterns, embedded from the `patterns/` folder.
//!
//! A file there opens with `#N` (its name), perhaps `#O` (its discoverer), and two `#C` lines: a summary,
//! then what it does in figures. The tests read that second line and prove it by running the pattern.

#[cfg(has_front)]
pub mod random;
pub mod soup;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use crate::error::{Error, Result};
use crate::format::{self, Document, Loaded};

/// The kind of thing that a built-in pattern does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
        })
    }
}

/// One built-in pattern.
#[derive(Debug)]
pub struct Entry {
    /// What a user types, and the stem of its file.
    pub id: &'static str,
    pub name: &'static str,
    #[cfg_attr(not(has_front), allow(dead_code, reason = "only galleries show it"))]
    pub category: Category,
    /// One line on what it does.
    #[cfg_attr(not(has_front), allow(dead_code, reason = "only galleries show it"))]
    pub summary: &'static str,
    rle: &'static str,
}

impl Entry {
    /// Reads only the heading: the cells wait until somebody asks for them.
    fn new(id: &'static str, category: Category, rle: &'static str) -> Self {
        let first = |tag| rle.lines().find_map(|line| line.strip_prefix(tag));
        Self { id, name: first("#N ").unwrap_or(id), category, summary: first("#C ").unwrap_or(""), rle }
    }

    /// The cells, with the name and comments.
    pub fn document(&self) -> Document {
        format::read(self.rle.as_bytes()).expect("the tests read every built-in pattern").document
    }

    fn keys(&self) -> [String; 2] {
        [key(self.id), key(self.name)]
    }
}

macro_rules! entries {
    ($($category:ident: $($id:literal)+;)+) => {
        vec![$($(
            Entry::new($id, Category::$category, include_str!(concat!("../../patterns/", $id, ".rle"))),
        )+)+]
    };
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    entries! {
        StillLife: "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "barge" "mango" "snake" "eater";
        Oscillator: "blinker" "toad" "beacon" "clock" "pulsar" "mold" "octagon-2" "unix" "figure-eight"
            "koks-galaxy" "tumbler" "pentadecathlon" "queen-bee-shuttle" "twin-bees-shuttle";
        Spaceship: "glider" "lwss" "mwss" "hwss" "loafer" "copperhead" "weekender" "canada-goose"
            "schick-engine";
        Gun: "gosper-gun" "simkin-gun";
        Puffer: "puffer-1" "puffer-2" "blinker-puffer" "space-rake" "block-layer";
        Methuselah: "r-pentomino" "acorn" "diehard" "century" "herschel" "b-heptomino" "pi-heptomino"
            "rabbits" "lidka";
    }
});

/// Every built-in pattern, grouped by category.
pub fn all() -> &'static [Entry] {
    &ENTRIES
}

/// A built-in pattern as [`find`] names it, or the soup `soup:NAME`.
pub fn document(name: &str) -> Result<Document> {
    name.strip_prefix(soup::MARK).map_or_else(|| Ok(find(name)?.document()), |soup| Ok(soup::document(soup)))
}

/// The pattern with this id or name, whatever the case, spaces and punctuation.
pub fn find(name: &str) -> Result<&'static Entry> {
    let wanted = key(name);
    all().iter().find(|entry| entry.keys().contains(&wanted)).ok_or_else(|| {
        let hint = match nearest(&wanted) {
            Some(entry) => format!("did you mean `{}`?", entry.id),
            None => "`gol patterns` lists them".to_owned(),
        };
        Error::invalid(format!("no built-in pattern is called `{}`; {hint}", name.escape_debug()))
    })
}

/// The object that an apgcode spells, or else the pattern that [`document`] gives.
pub fn load(name: &str) -> Result<Loaded> {
    format::apgcode::parse(name)
        .unwrap_or_else(|| Ok(Loaded { document: document(name)?, ..Loaded::default() }))
}

fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The entry that `wanted` is most likely a misspelling or a part of, unless none comes close.
fn nearest(wanted: &str) -> Option<&'static Entry> {
    const CLOSE: f64 = 0.6;
    let likeness = |known: &String| {
        let spelling = strsim::normalized_damerau_levenshtein(wanted, known);
        if wanted.len() >= 3 && known.contains(wanted) { spelling.max(CLOSE) } else { spelling }
    };
    all()
        .iter()
        .map(|entry| (entry, entry.keys().iter().map(likeness).fold(0.0, f64::max)))
        .filter(|&(_, score)| score >= CLOSE)
        // Ties go to the first listed, which is the better known.
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .map(|(entry, _)| entry)
}
