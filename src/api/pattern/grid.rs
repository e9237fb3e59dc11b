//! The board that a pattern lies on.

use std::fmt;
use std::str::FromStr;

use crate::base::limits::GRID_SIDE;
use crate::placement::Edge;
use crate::topology::Topology;
use crate::{Error, Result};

/// The infinite plane, or a board with edges. As in Golly, (0, 0) is the middle of a board: 30 cells run from -15 to
/// 14.
///
/// A grid prints and parses as it is written after a rule, which for the plane is nothing.
///
/// ```
/// let torus = gol::Grid::new(30, 20, gol::Edge::Wrap)?;
/// assert_eq!(torus.to_string(), ":T30,20");
/// assert_eq!(":K30*,20".parse::<gol::Grid>()?.width(), Some(30));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Grid(pub(crate) Topology);

impl Grid {
    /// The infinite plane.
    pub const PLANE: Self = Self(Topology::PLANE);

    /// Makes a board of this size. With [`Edge::Infinite`] the result is the plane.
    ///
    /// # Errors
    /// Fails if a side is 0 or over 2,000,000,000.
    pub fn new(width: u32, height: u32, edge: Edge) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > GRID_SIDE {
            return Err(Error::invalid(format!(
                "a board's sides run from 1 to {GRID_SIDE}, not {width}x{height}"
            )));
        }
        Ok(Self(match edge {
            Edge::Wrap => Topology::torus(width, height),
            Edge::Dead => Topology::walled(width, height),
            Edge::Infinite => Topology::PLANE,
        }))
    }

    /// Returns the number of columns, or `None` if there is no end to them.
    pub fn width(&self) -> Option<u32> {
        self.0.width()
    }

    /// Returns the number of rows, or `None` if there is no end to them.
    pub fn height(&self) -> Option<u32> {
        self.0.height()
    }
}

/// Reads a grid as it is written after a rule, such as `:T30,20`. The colon may be left out.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().trim_start_matches(':') {
            "" => Ok(Self::PLANE),
            suffix => suffix.parse().map(Self),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
