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
pub(crate) use writing::print_rows;

use crate::api::resources;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::{Cells, PixelGrid, Rect};
use crate::format::Document;
use crate::moment::Moment;
use crate::rule::{Rule, spell_with_grid};
use crate::{Error, Result};

/// How many cells are listed between two checks for a stop.
const CELLS_BETWEEN_CHECKS: usize = 1 << 16;

/// A set of cells with their rule. A pattern never changes: each method gives a new one, which shares memory with the
/// old.
///
/// Columns (x) count rightwards and rows (y) downwards. A pattern lies on the infinite plane, unless its rule comes
/// with a [`Grid`]. Two patterns are equal if they have the same rule, the same grid, and the same cells in the same
/// places and states, whatever their generation or name.
///
/// Only the methods that return a list ever go through the cells one by one, so a pattern may be far too large for
/// that.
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
    /// The pattern's content. The cells always lie on the grid, in states that the rule has.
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

    /// Spells the rule with its board, as in `B3/S23:T30,20`.
    pub(crate) fn rule_with_grid(&self) -> String {
        spell_with_grid(&self.moment().rule, &self.moment().topology)
    }

    /// Returns every cell that is not in state 0, which includes the marks of History and Super.
    fn all_cells(&self) -> &Cells {
        &self.document.moment.cells
    }

    /// Returns this pattern at another moment, with the same name and comments.
    pub(crate) fn at(&self, moment: Moment) -> Self {
        Self::of(Document { moment, ..self.document.clone() })
    }

    /// Does what [`Self::at`] does for cells that have been moved or cut, and so drops the margins that they were read
    /// with.
    fn rearranged(&self, moment: Moment) -> Self {
        Self::of(Document { moment, frame: None, ..self.document.clone() })
    }

    fn with_cells(&self, cells: Cells) -> Self {
        self.rearranged(Moment { cells, ..self.moment().clone() })
    }

    /// Returns the rule that the pattern follows.
    pub fn rule(&self) -> Rule {
        self.moment().rule.clone()
    }

    /// Returns the board that the pattern lies on.
    pub fn grid(&self) -> Grid {
        Grid(self.moment().topology)
    }

    /// Returns the number of generations that the pattern has been advanced, counted on from the one that its file
    /// gave.
    pub fn generation(&self) -> BigUint {
        self.moment().generation.clone()
    }

    /// Returns the pattern's name, as its file holds it.
    pub fn name(&self) -> Option<&str> {
        self.document.name.as_deref()
    }

    /// Returns the pattern's comments, a line each, as its file holds them.
    pub fn comments(&self) -> &[String] {
        &self.document.comments
    }

    /// Lists what was odd or had to be assumed in the one call that made this pattern, as sentences for the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.all_cells().is_empty()
    }

    /// Returns the number of live cells. In History and Super those are the cells in odd states, and in other rules all
    /// that are not in state 0.
    pub fn population(&self) -> BigUint {
        self.moment().population()
    }

    /// Returns the smallest rectangle that holds the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.moment().live_cells().bounds().map(Bounds::of)
    }

    /// Returns the area that shows the whole pattern: its board, and along an endless axis every cell that is not in
    /// state 0.
    pub fn area(&self) -> Bounds {
        let cells = self.all_cells().bounds().unwrap_or_else(|| Rect::new(0, 0, 0u8, 0u8));
        Bounds::of(self.moment().topology.area(cells))
    }

    /// Returns whether the cell at (x, y) is alive.
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> bool {
        self.moment().rule.is_live(self.state(x, y))
    }

    /// Returns the state of the cell at (x, y), from 0 to one less than [`Rule::states`].
    pub fn state(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        self.all_cells().state(&x.into(), &y.into())
    }

    /// Counts the cells in each state that has any, apart from state 0.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        self.all_cells().state_counts()
    }

    /// Lists the live cells as (x, y), in reading order. `T` is any integer type, such as `i64` or [`BigInt`].
    ///
    /// # Errors
    /// Fails if there are more than 2^25 cells to list, or one lies beyond the range of `T`.
    pub fn cells<T: TryFrom<BigInt>>(&self) -> Result<Vec<(T, T)>> {
        list(&self.moment().live_cells(), |x, y, _| (x, y))
    }

    /// Lists every cell that is not in state 0 as (x, y, state), in reading order.
    ///
    /// # Errors
    /// Fails as [`cells`](Self::cells) does.
    pub fn states<T: TryFrom<BigInt>>(&self) -> Result<Vec<(T, T, u8)>> {
        list(self.all_cells(), |x, y, state| (x, y, state))
    }

    /// Returns the state of every cell in an area, row by row.
    ///
    /// # Errors
    /// Fails if the area has more than 2^31 cells.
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
        (&self.moment().rule, self.grid()) == (&other.moment().rule, other.grid())
            && self.all_cells().is_same_as(other.all_cells())
    }
}

impl Eq for Pattern {}

/// A pattern feeds a hasher the same data in every process.
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rule_with_grid(), self.all_cells().fingerprint()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule_with_grid())
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
