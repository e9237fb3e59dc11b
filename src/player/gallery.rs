//! The patterns on offer: the built-in ones, and any that the front adds.

use std::sync::{Arc, LazyLock};

use super::Player;
use super::opening::IncomingPattern;
use super::sketch::thumbnail;
use super::wire::GalleryEntry;
use crate::base::text::printable;
use crate::format::{Loaded, ReadOptions};
use crate::moment::Moment;
use crate::{Result, library};

/// A pattern from the user's own folders. The player reads no files, so it comes with the way to load it.
#[derive(Clone)]
pub struct UserPattern {
    /// The name as a user would type it. Other patterns may have the same.
    pub id: String,
    pub name: String,
    pub category: String,
    pub summary: String,
    /// The pattern for its thumbnail, or an empty board if it is too large to load only for a picture.
    pub preview: Moment,
    pub load: Arc<dyn Fn(ReadOptions) -> Result<Loaded> + Send + Sync>,
}

/// The start of the id of a user's pattern, whose place in the list follows. No built-in id begins so.
const EXTRA_MARK: &str = "extra:";

/// The patterns that a newcomer is shown first. Each does something when Start is pressed.
const FAVOURITES: [&str; 12] = [
    "glider",
    "gosper-gun",
    "pulsar",
    "r-pentomino",
    "lwss",
    "pentadecathlon",
    "acorn",
    "diehard",
    "koks-galaxy",
    "space-rake",
    "copperhead",
    "sir-robin",
];

/// The entries of the built-in patterns. They are made once, since a server makes a player for every tab.
static BUILT_IN: LazyLock<Vec<GalleryEntry>> = LazyLock::new(|| {
    let entries = library::all().iter().map(|entry| GalleryEntry {
        id: entry.id.into(),
        name: entry.name.into(),
        other_names: [entry.id].iter().chain(&entry.aliases).map(|&name| name.into()).collect(),
        category: entry.category.to_string(),
        is_part: entry.is_part(),
        is_file: false,
        favourite: FAVOURITES.iter().position(|id| *id == entry.id),
        summary: entry.summary.into(),
        thumbnail: thumbnail(&entry.document().moment),
    });
    entries.collect()
});

pub fn entries(extras: &[UserPattern]) -> Vec<GalleryEntry> {
    let extras = extras.iter().enumerate().map(|(place, extra)| GalleryEntry {
        id: format!("{EXTRA_MARK}{place}"),
        name: printable(&extra.name),
        other_names: vec![printable(&extra.id)],
        category: printable(&extra.category),
        is_part: false,
        is_file: true,
        favourite: None,
        summary: printable(&extra.summary),
        thumbnail: thumbnail(&extra.preview),
    });
    BUILT_IN.iter().cloned().chain(extras).collect()
}

impl Player {
    /// Loads the pattern that has this id in the catalogue.
    pub(super) fn gallery_pattern(&self, id: &str) -> Result<IncomingPattern> {
        let place = id.strip_prefix(EXTRA_MARK).and_then(|place| place.parse::<usize>().ok());
        let Some(extra) = place.and_then(|place| self.extras.get(place)) else {
            return Ok(IncomingPattern::document(library::find(id)?.document(), true));
        };
        let loaded = (extra.load)(self.bench.reading())?;
        let adapts = loaded.document.moment.rule == Default::default();
        Ok(IncomingPattern::new(loaded, adapts))
    }
}
