//! One generation of a game, to read and print.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::api::pattern::print_rows;
use crate::base::limits;
use crate::cells::Rect;
use crate::topology::Topology;
use crate::{Bounds, Error, Pattern, Result};

/// One generation of a [`Game`](crate::Game). It never changes, and is cheap to clone.
///
/// A board prints as a line for each row, with `O` for a live cell and `.` for a dead one. A bounded board is printed
/// whole. On the infinite plane the area is the size given to the builder, or else the live cells' bounds. Printing
/// stops after 1,024 rows and columns, and a last line says so.
///
/// ```
/// let game: gol::Game = "3o!".parse()?;
/// let board = game.board();
/// assert_eq!(board.to_string(), "OOO\n");
/// assert_eq!(board.cells()?.collect::<Vec<_>>(), [(0, 0), (1, 0), (2, 0)]);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(super) pattern: Pattern,
    /// The area to print. Along an endless axis, printing follows the live cells.
    pub(super) window: Topology,
}

impl Board {
    /// Returns the number of this generation.
    pub fn generation(&self) -> BigUint {
        self.pattern.generation()
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> BigUint {
        self.pattern.population()
    }

    /// Returns the smallest rectangle that holds the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.pattern.bounds()
    }

    /// Returns whether the cell at (x, y) is alive. Cells outside a bounded board are dead.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.pattern.get(x, y)
    }

    /// Returns the state of the cell at (x, y). Cells outside a bounded board are in state 0.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.pattern.state(x, y)
    }

    /// Counts the cells in each state that has any, apart from state 0.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        self.pattern.state_counts()
    }

    /// Lists the live cells as (x, y), in reading order.
    ///
    /// # Errors
    /// Fails if there are more than 2^28 live cells, or one lies beyond the range of `i64`.
    pub fn cells(&self) -> Result<impl Iterator<Item = (i64, i64)> + use<>> {
        if self.population() > limits::LISTED_CELLS.into() {
            return Err(Error::limit(format!(
                "{} cells are too many to list: the limit is {}",
                self.population(),
                limits::LISTED_CELLS
            )));
        }
        let live = self.pattern.moment().live_cells();
        let area = live.bounds().unwrap_or_else(|| Rect::new(0, 0, 1u8, 1u8));
        let edges = [&area.x, &area.y, &(area.right() - 1), &(area.bottom() - 1)].map(BigInt::to_i64);
        let [Some(left), Some(top), Some(_), Some(_)] = edges else {
            return Err(Error::limit("some cells lie too far out to list as 64-bit coordinates"));
        };
        Ok(live.coordinates_from_corner()?.into_iter().map(move |(x, y)| (left + x, top + y)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print_rows(&self.pattern.moment().live_cells(), self.window, f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
