//! The places of tiles, and rectangles of them.

use crate::kernel::{TILE_HEIGHT, TILE_WIDTH};
use crate::shape::Track;

pub const WIDTH: i64 = TILE_WIDTH as i64;
pub const HEIGHT: i64 = TILE_HEIGHT as i64;

/// A tile's column and row.
pub type TilePlace = (i64, i64);

/// Returns the place at this position of the 3x3 around another, in reading order.
pub fn neighbour((column, row): TilePlace, position: usize) -> TilePlace {
    (column + position as i64 % 3 - 1, row + position as i64 / 3 - 1)
}

/// The smallest rectangle round some places, as its first and last place.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TileArea(Option<(TilePlace, TilePlace)>);

impl TileArea {
    pub const EMPTY: Self = Self(None);

    pub fn with(self, place: TilePlace) -> Self {
        let (first, last) = self.0.unwrap_or((place, place));
        Self(Some(((first.0.min(place.0), first.1.min(place.1)), (last.0.max(place.0), last.1.max(place.1)))))
    }

    pub fn contains(self, place: TilePlace) -> bool {
        self.with(place) == self
    }

    /// Returns the numbers of columns and rows.
    pub fn size(self) -> [i64; 2] {
        self.0.map_or([0; 2], |(first, last)| [last.0 - first.0 + 1, last.1 - first.1 + 1])
    }

    pub fn places(self) -> impl Iterator<Item = TilePlace> {
        let (first, last) = self.0.unwrap_or(((0, 0), (-1, -1)));
        (first.1..=last.1).flat_map(move |row| (first.0..=last.0).map(move |column| (column, row)))
    }

    /// Returns the cells of the area as a track that stands still, unless the area is empty.
    pub fn track(self) -> Option<Track> {
        let cell =
            |(column, row): TilePlace, by: i64| [column * WIDTH + by, row * HEIGHT + by].map(|at| at as f64);
        self.0.map(|(first, last)| Track::between(cell(first, 0), cell(neighbour(last, 8), -1)))
    }
}
