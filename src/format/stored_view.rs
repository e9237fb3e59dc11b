//! The view of a board, as sessions and links spell it. Every later release must be able to read it.

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::cells::Rect;
use crate::{Error, Result};

/// Where a board is looked at from, with its big integers as decimal strings.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredView {
    /// The x, y, width and height of the window on an endless plane.
    window: Option<[String; 4]>,
    /// The middle of the view, in 1024ths of a cell.
    centre: [String; 2],
    /// The binary logarithm of CSS pixels to a cell.
    pub zoom: f64,
    /// Whether the view was fitted to the cells and not chosen by the user, so that it goes on following them. Old
    /// sessions and links lack this field.
    #[serde(default, rename = "isFitted")]
    pub is_fitted: bool,
}

impl StoredView {
    pub fn new(window: Option<&Rect>, (x, y): &(BigInt, BigInt), zoom: f64, is_fitted: bool) -> Self {
        let window =
            window.map(|w| [w.x.to_string(), w.y.to_string(), w.width.to_string(), w.height.to_string()]);
        Self { window, centre: [x.to_string(), y.to_string()], zoom, is_fitted }
    }

    /// Returns the part of an endless plane that counts as the board.
    pub fn window(&self) -> Result<Option<Rect>> {
        let Some([x, y, width, height]) = &self.window else { return Ok(None) };
        let side = |text: &str| {
            let side = text.parse::<u32>().ok().filter(|&side| side > 0);
            side.map(BigUint::from).ok_or_else(|| Error::invalid("bad window size"))
        };
        Ok(Some(Rect::new(parse_coordinate(x)?, parse_coordinate(y)?, side(width)?, side(height)?)))
    }

    pub fn centre(&self) -> Result<(BigInt, BigInt)> {
        Ok((parse_coordinate(&self.centre[0])?, parse_coordinate(&self.centre[1])?))
    }
}

/// Parses a coordinate in decimal.
pub fn parse_coordinate(text: &str) -> Result<BigInt> {
    let is_short = text.len() <= limits::TREE_DEPTH as usize;
    is_short.then(|| text.parse().ok()).flatten().ok_or_else(|| Error::invalid("a position is not a number"))
}
