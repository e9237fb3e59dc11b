//! The library's patterns: cells with their rule, as values to build with.

mod algebra;
mod finding;
mod geometry;
mod grid;
mod making;
mod picture;
mod running;
#[cfg(test)]
mod tests;
mod writing;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

pub use algebra::Comparison;
pub use finding::{Match, Matching};
pub use geometry::Bounds;
pub use grid::Grid;
pub use picture::Picture;
pub(crate) use writing::print;

use crate::api::resources;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::{Cells, PixelGrid};
use crate::format::Document;
use crate::moment::Moment;
use crate::rule::{Rule, spell_with_grid};
use crate::{Error, Result};

const CELLS_BETWEEN_CHECKS: usize = 1 << 16;

/// Cells with their rule. A pattern never changes: each method gives a new one, which shares memory with the old.
///
/// Columns (x) count rightwards and rows (y) downwards. A pattern lies on the infinite plane, unless its rule comes with a
/// [`Grid`]. Two are equal if they have the same rule, that grid included, and the same cells in the same places and
/// states, whatever their generation or name.
///
/// Only the methods that return a list ever go through the cells one by one, so a pattern may be far too large for that.
///
/// ```
/// let glider: gol::Pattern = "glider".parse()?;
/// assert_eq!(glider.advance(4u8)?, glider.shift(1, 1)?);
///
/// let stream = "gosper-gun".parse::<gol::Pattern>()?.advance(10u128.pow(21))?;
/// assert_eq!(stream.population().to_string(), "166666666666666666713");
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    /// Its cells lie on its grid, in states that its rule has.
    document: Document,
    warnings: Vec<String>,
}

impl Pattern {
    pub(crate) fn of(document: Document) -> Self {
        Self { document, warnings: Vec::new() }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn moment(&self) -> &Moment {
        &self.document.moment
    }

    fn all_cells(&self) -> &Cells {
        &self.document.moment.cells
    }

    /// This pattern at another moment, with the same name and comments.
    pub(crate) fn at(&self, moment: Moment) -> Self {
        Self::of(Document { moment, ..self.document.clone() })
    }

    /// The same for cells that have been moved or cut, and so have left the frame of their grid.
    fn rearranged(&self, moment: Moment) -> Self {
        Self::of(Document { moment, frame: None, ..self.document.clone() })
    }

    fn with_cells(&self, pattern: Cells) -> Self {
        self.rearranged(Moment { cells: pattern, ..self.moment().clone() })
    }

    /// The rule that it follows.
    pub fn rule(&self) -> Rule {
        self.moment().rule.clone()
    }

    /// The board that it lies on.
    pub fn grid(&self) -> Grid {
        Grid(self.moment().topology)
    }

    /// The generations that it has been advanced, counted on from those that its file gave.
    pub fn generation(&self) -> BigUint {
        self.moment().generation.clone()
    }

    /// The name that a file would give it.
    pub fn name(&self) -> Option<&str> {
        self.document.name.as_deref()
    }

    /// The comments that a file would hold, a line each.
    pub fn comments(&self) -> &[String] {
        &self.document.comments
    }

    /// What was odd or had to be assumed in making this very pattern, as sentences for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.all_cells().is_empty()
    }

    /// The number of live cells. In History and Super those are the cells in odd states, and in other rules all that are
    /// not in state 0.
    pub fn population(&self) -> BigUint {
        self.moment().population()
    }

    /// Where the live cells are, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.moment().live_cells().bounds().map(Bounds::of)
    }

    /// The area that shows all of it: its board, and along an endless axis every cell that is not in state 0.
    pub fn area(&self) -> Bounds {
        let cells = self.all_cells().bounds().unwrap_or_else(|| Bounds::new(0, 0, 0u8, 0u8).rect());
        Bounds::of(self.moment().topology.area(cells))
    }

    /// Whether this cell is alive.
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> bool {
        self.rule().is_live(self.state(x, y))
    }

    /// The state of this cell, from 0 to one less than [`Rule::states`].
    pub fn state(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        self.all_cells().state(&x.into(), &y.into())
    }

    /// The number of cells in each state that has any, apart from state 0.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        self.all_cells().state_counts()
    }

    /// The live cells as (x, y), in reading order. `T` is any integer type, such as `i64` or [`BigInt`].
    ///
    /// # Errors
    /// If there are more than 2^25, or one lies beyond the range of `T`.
    pub fn cells<T: TryFrom<BigInt>>(&self) -> Result<Vec<(T, T)>> {
        list(&self.moment().live_cells(), |x, y, _| (x, y))
    }

    /// Every cell that is not in state 0 as (x, y, state), in reading order.
    ///
    /// # Errors
    /// As for [`cells`](Self::cells).
    pub fn states<T: TryFrom<BigInt>>(&self) -> Result<Vec<(T, T, u8)>> {
        list(self.all_cells(), |x, y, state| (x, y, state))
    }

    /// The state of every cell in an area, row by row.
    ///
    /// # Errors
    /// If the area has more than 2^31 cells.
    pub fn to_rows(&self, area: &Bounds) -> Result<Vec<u8>> {
        let Bounds { x, y, width, height } = area.clone();
        let fits = |cells: &BigUint| cells.to_usize().filter(|&cells| cells as u64 <= limits::ARRAY_CELLS);
        match [&width, &height, &(&width * &height)].map(fits) {
            [.., Some(0)] => Ok(Vec::new()),
            [Some(width), Some(height), Some(_)] => {
                Ok(self.all_cells().state_raster(&PixelGrid { x, y, shrink: 0, width, height }))
            }
            _ => Err(Error::limit(format!(
                "{} x {} cells are too many for an array: the limit is {}; choose a smaller area",
                grouped(width),
                grouped(height),
                grouped(limits::ARRAY_CELLS)
            ))),
        }
    }
}

fn check_listable(count: &BigUint, things: &str) -> Result<()> {
    if *count <= limits::LISTED_PLACES.into() {
        return Ok(());
    }
    let (count, most) = (grouped(count), grouped(limits::LISTED_PLACES));
    Err(Error::limit(format!(
        "{count} {things} are too many to list: the limit is {most}; crop the pattern first"
    )))
}

fn list<T: TryFrom<BigInt>, Item>(cells: &Cells, item: impl Fn(T, T, u8) -> Item) -> Result<Vec<Item>> {
    check_listable(&cells.population(), "cells")?;
    let narrowed = |at: BigInt| {
        let name = std::any::type_name::<T>();
        T::try_from(at).map_err(|_| Error::limit(format!("some cells lie outside the range of {name}")))
    };
    let mut items = Vec::with_capacity(cells.root().population() as usize);
    cells.for_each_cell(&mut |x, y, state| {
        items.push(item(narrowed(x)?, narrowed(y)?, state));
        if items.len() % CELLS_BETWEEN_CHECKS == 0 { resources::control().check() } else { Ok(()) }
    })?;
    Ok(items)
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.rule(), self.grid()) == (other.rule(), other.grid())
            && self.all_cells().same_cells(other.all_cells())
    }
}

impl Eq for Pattern {}

/// The same in every process.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (spell_with_grid(&self.rule(), &self.moment().topology), self.all_cells().fingerprint()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &spell_with_grid(&self.rule(), &self.moment().topology))
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
