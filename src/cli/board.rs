//! The board that `--size` and `--edge` ask for, and the part of the open plane to watch.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use num_traits::ToPrimitive;

use crate::Edge;
use crate::base::count::parse_count;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::Rect;
use crate::format::Document;
use crate::topology::Topology;

/// The width and height of a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    pub width: u32,
    pub height: u32,
}

impl BoardSize {
    /// Returns the size of a grid, or `None` unless it is bounded both ways.
    pub fn of(topology: Topology) -> Option<Self> {
        Some(Self { width: topology.width()?, height: topology.height()? })
    }

    /// Returns the cells that a board of this size covers.
    pub fn area(self) -> Rect {
        Rect::centred(self.width, self.height)
    }
}

impl FromStr for BoardSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side =
            |text| parse_count(text).ok()?.to_u32().filter(|side| (1..=limits::GRID_SIDE).contains(side));
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        side(width).zip(side(height)).map(|(width, height)| Self { width, height }).ok_or_else(|| {
            format!(
                "expected a size such as 30 or 80x40, with sides from 1 to {}",
                grouped(limits::GRID_SIDE)
            )
        })
    }
}

/// Reads `--edge`.
pub fn edge_parser() -> impl TypedValueParser<Value = Edge> {
    const EDGES: [(Edge, &str, &str); 3] = [
        (Edge::Wrap, "wrap", "Opposite edges meet"),
        (Edge::Dead, "dead", "Nothing lives beyond the edges"),
        (
            Edge::Infinite,
            "infinite",
            "Life goes on outside; the size is only the window and the area of a random fill",
        ),
    ];
    PossibleValuesParser::new(EDGES.map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| EDGES.iter().find(|known| known.1 == name).map(|known| known.0).ok_or("not an edge"))
}

/// Chooses the part of the open plane to watch: where a board would be, or else around the pattern and its dead
/// margins.
pub fn window(size: BoardSize, document: &Document, positioned: bool) -> Rect {
    let area = size.area();
    let fits = |frame: &Rect| frame.width <= area.width && frame.height <= area.height;
    match document.frame.clone().filter(fits).or_else(|| document.moment.cells.bounds()) {
        Some(bounds) if !(positioned && area.encloses(&bounds)) => bounds.resized(area.width, area.height),
        _ => area,
    }
}
